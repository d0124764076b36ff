import { useRelationTitle } from '../../../api/index.ts'
import { stageNames, type ExtractionReport } from '../../../../shared/views/extraction.ts'
import { formatCount } from '../../../charts/index.ts'
import { SpannedText } from '../../../widgets/index.ts'
import { SentenceList } from '../../common/SentenceList.tsx'
import { Pager, usePage } from '../Pager.tsx'
import type { StageCell } from './StageTable.tsx'

/** The sentences behind one count of missed or false facts. */
export function ErrorSentences({
  report,
  cell: { result, stage },
}: {
  report: ExtractionReport
  cell: StageCell
}) {
  const errors = report.errors.filter((error) => error.result === result && error.stage === stage)
  const count = report.scores[result][stage]
  const getTitle = useRelationTitle()
  const page = usePage(errors.length)
  return (
    <section className="cell-sentences" aria-label="Sentences">
      <header>
        <h2 className="grow">
          {result === 'missed' ? 'Missed' : 'False'} at the {stageNames[stage].toLowerCase()} stage
        </h2>
        <span className="muted small numeric">
          {errors.length < count && `The first ${errors.length} of `}
          {formatCount(count)}
        </span>
      </header>
      <SentenceList
        key={page.offset}
        label="The facts"
        screen="scores"
        pairs={errors
          .slice(page.offset, page.offset + page.limit)
          .map((error) => ({ ...error, pairId: null }))}
        sentence={({ text, headSpan, tailSpan }) => (
          <SpannedText text={text} first={headSpan ? [headSpan] : []} second={tailSpan ? [tailSpan] : []} />
        )}
      >
        {({ head, relation, tail, explanation, document }) => (
          <p title={document}>
            <bdi>{head}</bdi> <strong>{getTitle(relation)}</strong> <bdi>{tail}</bdi>
            <span className="muted"> · {explanation}</span>
          </p>
        )}
      </SentenceList>
      <Pager {...page} count={errors.length} />
    </section>
  )
}
