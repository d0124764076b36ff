import { useApiQuery } from '../../api/index.ts'
import { Button, ScreenHeader } from '../../widgets/index.ts'
import { RelationsTab } from './relations/RelationsTab.tsx'
import './corpus.css'

export function CorpusScreen() {
  const summary = useApiQuery('corpus.summary', {}).data
  return (
    <div className="screen">
      <ScreenHeader title="Corpus" actions={<Button command="corpus.import">Import…</Button>} />
      {summary && <RelationsTab summary={summary} />}
    </div>
  )
}
