import { ScreenHeader } from '../../widgets/index.ts'

export function CorpusScreen() {
  return (
    <div className="screen">
      <ScreenHeader title="Corpus" />
    </div>
  )
}
