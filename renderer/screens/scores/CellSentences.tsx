import { ChevronLeft, ChevronRight, X } from 'lucide-react'
import { useState } from 'react'
import type { Confusion } from '../../../shared/metrics/types.ts'
import { useApiQuery } from '../../api/index.ts'
import { ClassLabel, formatCount, nameOfClass } from '../../charts/index.ts'
import { useCommand } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { IconButton, MarkedText } from '../../widgets/index.ts'

const pageSize = 20

interface CellSentencesProps {
  readonly runId: number | undefined
  readonly cell: Confusion
  readonly onClose: () => void
}

export function CellSentences({ runId, cell: { gold, predicted, count }, onClose }: CellSentencesProps) {
  const { go } = useNavigation()
  const [page, setPage] = useState(0)
  const lastPage = Math.ceil(count / pageSize) - 1
  // The live model may empty the page that is being read.
  const shown = Math.min(page, lastPage)
  const offset = shown * pageSize
  const excerpts = useApiQuery('scores.cell', { runId, gold, predicted, offset, limit: pageSize }).data

  useCommand('scores.mistakes', onClose)
  useCommand('scores.previousPage', () => setPage(shown - 1), shown > 0)
  useCommand('scores.nextPage', () => setPage(shown + 1), shown < lastPage)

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
      <ul key={offset} className="scroll">
        {excerpts?.map((excerpt) => (
          <li key={excerpt.pairId}>
            <MarkedText excerpt={excerpt} />
            <div className="row muted small">
              <span className="grow truncate">
                {Math.round(100 * excerpt.confidence)}% sure
                {excerpt.gold.length > 1 && ` · labelled ${excerpt.gold.map(nameOfClass).join(' and ')}`}
              </span>
              <button className="text-button" onClick={() => go({ screen: 'label', pairId: excerpt.pairId })}>
                Open in Label
              </button>
            </div>
          </li>
        ))}
      </ul>
      <footer className="row">
        <span className="grow muted small numeric">
          {formatCount(offset + 1)}–{formatCount(Math.min(offset + pageSize, count))} of {formatCount(count)}
        </span>
        <IconButton
          icon={ChevronLeft}
          label="Previous sentences"
          command="scores.previousPage"
          disabled={shown === 0}
        />
        <IconButton
          icon={ChevronRight}
          label="Next sentences"
          command="scores.nextPage"
          disabled={shown === lastPage}
        />
      </footer>
    </section>
  )
}
