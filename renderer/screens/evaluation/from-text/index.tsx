/** The From text tab: the scores of the whole way from bare text, and where facts are lost along it. */
import { FileText, Info } from 'lucide-react'
import { useState } from 'react'
import { prf } from '../../../../shared/metrics/tally.ts'
import {
  describeExtractionShortfall,
  describeSkippedSentences,
  enoughGold,
  scoreNames,
  shownExtraction,
  type ExtractionReport,
  type ExtractionScores,
} from '../../../../shared/views/extraction.ts'
import { isOutside, type LiveStatus, type RunView } from '../../../../shared/views/scores.ts'
import { useApiQuery } from '../../../api/index.ts'
import { formatCount, formatInterval, formatScore, ScoreBar } from '../../../charts/index.ts'
import { useNavigation } from '../../../navigation.tsx'
import { FigureTable, RowName } from '../../../widgets/FigureTable.tsx'
import { Button, EmptyState, Notice, Panel } from '../../../widgets/index.ts'
import { computeInterval, Headline } from '../Headline.tsx'
import { Pending } from '../Pending.tsx'
import { ScoreCells } from '../tables.tsx'
import { ErrorSentences } from './ErrorSentences.tsx'
import { findWorstStage, StageTable, type StageCell } from './StageTable.tsx'
import './from-text.css'

function NoScoreFromText({ scores }: { scores: ExtractionScores | null }) {
  const { go } = useNavigation()
  return (
    <EmptyState
      icon={FileText}
      title="No score from text yet"
      actions={
        <Button variant="primary" onClick={() => go({ screen: 'label', queue: { kind: 'entities' } })}>
          Check sentences
        </Button>
      }
    >
      The {scoreNames.given} knows nothing of the entities that are missed in bare text. The Entities queue on
      Label mixes in test sentences, where you mark the mentions and then label their pairs. The real score
      appears once those hold {enoughGold.mentions} mentions and {enoughGold.facts} facts.{' '}
      {scores
        ? describeExtractionShortfall(scores)
        : 'An annotated file that you import as the test split serves too.'}
    </EmptyState>
  )
}

function TypeTable({ types }: Pick<ExtractionScores, 'types'>) {
  return (
    <FigureTable
      label="Entity types"
      columns={['Type', 'In gold', 'Precision', 'Recall', 'F1', '']}
      rows={types}
    >
      {(row) => (
        <>
          <RowName title={row.type || 'No type'} />
          <td>{formatCount(row.gold)}</td>
          <ScoreCells {...prf(row)} />
          <td>
            <ScoreBar percentage={prf(row).f1} />
          </td>
        </>
      )}
    </FigureTable>
  )
}

const criteria = {
  strict: 'The relation, both spans and both types are right',
  boundaries: 'The relation and both spans are right',
} as const

function RelationTable({ scores }: { scores: ExtractionScores }) {
  const rows = (['strict', 'boundaries'] as const).flatMap((key) => {
    const estimate = scores[key]
    return estimate ? [{ key, ...estimate }] : []
  })
  return (
    <FigureTable
      label="Relations between mentions"
      columns={[
        'Between mentions',
        'In gold',
        'Precision',
        'Recall',
        'F1',
        ['95%', 'The 95% interval of F1'],
      ]}
      rows={rows}
    >
      {({ key, ...row }) => (
        <>
          <th scope="row" title={criteria[key]}>
            {scoreNames[key]}
          </th>
          <td>{formatCount(row.gold)}</td>
          <ScoreCells {...row} />
          <td className="muted small">{formatInterval(row)}</td>
        </>
      )}
    </FigureTable>
  )
}

function Report({ report }: { report: ExtractionReport }) {
  const { scores } = report
  const [chosen, select] = useState<StageCell>()
  const cell = chosen ?? findWorstStage(scores)
  const shown = shownExtraction(scores)
  const { fromText } = shown
  const caveat = describeExtractionShortfall(scores) ?? describeSkippedSentences(scores)
  const headlines = [
    { key: 'fromText', estimate: fromText, gold: 'Gold facts', sentences: scores.factSentences },
    { key: 'entities', estimate: shown.entities, gold: 'Gold mentions', sentences: scores.sentences },
  ] as const
  return (
    <div className="from-text panes">
      <div className="from-text-scores scroll">
        {caveat && <Notice icon={Info}>{caveat}</Notice>}
        {headlines.map(
          ({ key, estimate, gold, sentences }) =>
            estimate && (
              <Headline
                key={key}
                label={scoreNames[key]}
                name={scoreNames[key]}
                value={formatScore(estimate.f1)}
                note={computeInterval(estimate)}
                figures={{
                  Precision: formatScore(estimate.precision),
                  Recall: formatScore(estimate.recall),
                  [gold]: formatCount(scores[key]?.gold ?? 0),
                  Sentences: formatCount(sentences),
                }}
              />
            ),
        )}
        {shown.strict && <RelationTable scores={scores} />}
        {fromText && (
          <Panel title="Where facts are lost">
            <StageTable scores={scores} selected={cell} onSelect={select} />
          </Panel>
        )}
        <Panel title="Entity F1 by type">
          <TypeTable types={scores.types} />
        </Panel>
      </div>
      {fromText && <ErrorSentences key={cell.result + cell.stage} report={report} cell={cell} />}
    </div>
  )
}

export function FromText({ run, live }: { run: RunView | undefined; live: LiveStatus | undefined }) {
  const outside = run !== undefined && isOutside(run)
  const ofRun = useApiQuery('scores.runFromText', run ? { runId: run.id } : null, { quiet: true })
  const ofLive = useApiQuery('scores.liveFromText', run ? null : {})
  const { data: report, error } = run ? ofRun : ofLive
  const failure = !run && live?.extraction.failure ? new Error(live.extraction.failure) : error
  if (failure || report === undefined || (run ? ofRun.isFetching : !report && live?.extraction.scoring))
    return <Pending label="Reading the bare test text" error={failure} />
  if (outside && (!report || report.scores.givenMentions))
    return (
      <EmptyState icon={FileText} title="This run has no score from text">
        {report
          ? describeExtractionShortfall(report.scores)
          : 'That needs a prediction file with mentions of its own, and test sentences whose mentions are checked or imported.'}
      </EmptyState>
    )
  if (!report || !shownExtraction(report.scores).entities)
    return <NoScoreFromText scores={report?.scores ?? null} />
  return <Report key={run?.id} report={report} />
}
