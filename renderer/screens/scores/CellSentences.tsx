import { X } from 'lucide-react'
import type { Confusion } from '../../../shared/metrics/types.ts'
import { hasConfidences, type RunView } from '../../../shared/views/scores.ts'
import { useApiQuery } from '../../api/index.ts'
import { ClassLabel, nameOfClass } from '../../charts/index.ts'
import { useCommand } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { IconButton, MarkedText } from '../../widgets/index.ts'
import { Pager, usePage } from './Pager.tsx'

interface CellSentencesProps {
  readonly run: RunView | undefined
  readonly cell: Confusion
  readonly onClose: () => void
}

export function CellSentences({ run, cell: { gold, predicted, count }, onClose }: CellSentencesProps) {
  const { go } = useNavigation()
  const page = usePage(count)
  const excerpts = useApiQuery('scores.cell', { runId: run?.id, gold, predicted, ...page }).data
  useCommand('scores.mistakes', onClose)

  return (
    <section className="cell-sentences" aria-label="Sentences">
      <header>
        <dl>
          <dt>Labelled</dt>
          <dd>
            <ClassLabel verdict={gold} />
          </dd>
          <dt>Predicted</dt>
          <dd>
            <ClassLabel verdict={predicted} />
          </dd>
        </dl>
        <IconButton icon={X} label="Back to the commonest mistakes" command="scores.mistakes" />
      </header>
      <ul key={page.offset} className="scroll">
        {excerpts?.map((excerpt) => (
          <li key={excerpt.pairId}>
            <MarkedText excerpt={excerpt} />
            <div className="row muted small">
              <span className="grow truncate">
                {run && !hasConfidences(run)
                  ? excerpt.documentName
                  : `${Math.round(100 * excerpt.confidence)}% sure`}
                {excerpt.gold.length > 1 && ` · labelled ${excerpt.gold.map(nameOfClass).join(' and ')}`}
              </span>
              <button className="text-button" onClick={() => go({ screen: 'label', pairId: excerpt.pairId })}>
                Open in Label
              </button>
            </div>
          </li>
        ))}
      </ul>
      <Pager {...page} count={count} />
    </section>
  )
}
