import { ScreenHeader } from '../../widgets/index.ts'

export function ScoresScreen() {
  return (
    <div className="screen">
      <ScreenHeader title="Scores" />
    </div>
  )
}
