import { X } from 'lucide-react'
import type { Confusion } from '../../../shared/metrics/types.ts'
import { hasConfidences, type RunView } from '../../../shared/views/scores.ts'
import { useApiQuery } from '../../api/index.ts'
import { ClassLabel, useClassNamer } from '../../charts/index.ts'
import { useCommand } from '../../commands/index.ts'
import { IconButton, SpannedText } from '../../widgets/index.ts'
import { SentenceList } from '../common/SentenceList.tsx'
import { Pager, usePage } from './Pager.tsx'

interface CellSentencesProps {
  readonly run: RunView | undefined
  readonly cell: Confusion
  readonly onClose: () => void
}

export function CellSentences({ run, cell: { gold, predicted, count }, onClose }: CellSentencesProps) {
  const nameClass = useClassNamer()
  const page = usePage(count)
  const excerpts = useApiQuery('scores.cell', { runId: run?.id, gold, predicted, ...page }).data
  useCommand('scores.mistakes', onClose)

  return (
    <section className="cell-sentences" aria-label="Sentences">
      <header>
        <dl>
          <dt>Labelled</dt>
          <dd>
            <ClassLabel relationClass={gold} />
          </dd>
          <dt>Predicted</dt>
          <dd>
            <ClassLabel relationClass={predicted} />
          </dd>
        </dl>
        <IconButton icon={X} label="Back to the commonest mistakes" command="scores.mistakes" />
      </header>
      <SentenceList
        key={page.offset}
        label="The cell’s pairs"
        screen="scores"
        pairs={excerpts ?? []}
        sentence={({ text, first, second }) => (
          <SpannedText text={text} first={first.spans} second={second.spans} />
        )}
      >
        {({ pairId, documentName, confidence, gold }) => (
          <span className="muted truncate">
            {run && (!hasConfidences(run) || (run.byDocument && predicted.relation === null))
              ? documentName
              : run?.calibrated
                ? `${Math.round(100 * confidence)}% sure`
                : `Score ${confidence.toFixed(2)}`}
            {pairId === null && !run?.byDocument && ' · no test pair'}
            {gold.length > 1 && ` · labelled ${gold.map(nameClass).join(' and ')}`}
          </span>
        )}
      </SentenceList>
      <Pager {...page} count={count} />
    </section>
  )
}
