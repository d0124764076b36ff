import { countUnanswered } from '../../../shared/llm.ts'
import type { Estimate, Metric } from '../../../shared/metrics/types.ts'
import { describeTrainingDetails } from '../../../shared/run-details.ts'
import { plural } from '../../../shared/text.ts'
import { scoreNames, shownExtraction } from '../../../shared/views/extraction.ts'
import {
  describeSkipped,
  isOutside,
  shownScores,
  getSystem,
  unansweredBy,
  type ModelInfo,
  type RunView,
} from '../../../shared/views/scores.ts'
import { formatCount, formatInterval, formatScore } from '../../charts/index.ts'
import type { Selection } from '../../commands/useRow.ts'
import { FigureTable } from '../../widgets/FigureTable.tsx'
import { fileName } from '../corpus/paths.ts'
import { ScoreCells } from '../evaluation/tables.tsx'
import { getText, getTitle } from './settings.ts'

/** What sets a run apart: the settings that are not its model's defaults, and its seed. Paths are cut short. */
function getSettings(run: RunView, model: ModelInfo | undefined): string {
  const { settings, seed } = run
  if (run.outside) return `an outside system’s predictions, from ${run.outside.file}`
  const changed = Object.entries(settings)
    .filter(([key, value]) => value !== model?.settings.find((field) => field.key === key)?.default)
    .map(
      ([key, value]) =>
        `${getTitle(key).toLowerCase()} ${key === 'endpoint' ? getText(value) : fileName(getText(value))}`,
    )
  return [...changed, ...describeTrainingDetails(run), `seed ${seed}`].join(', ')
}

const getTime = ({ seconds }: RunView) =>
  seconds < 100 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`

interface RunTableProps {
  readonly runs: readonly RunView[]
  readonly models: readonly ModelInfo[]
  readonly metric: Metric
  readonly selection: Selection
  readonly onOpen: (run: RunView) => void
}

const columns = [
  'Run',
  'Trained on',
  'Tested on',
  'Precision',
  'Recall',
  scoreNames.given,
  scoreNames.entities,
  scoreNames.fromText,
  'Time',
]

const EstimateCell = ({ estimate }: { estimate: Estimate | null }) =>
  estimate ? (
    <td>
      <strong>{formatScore(estimate.f1)}</strong>
      <p className="muted small" title="95% interval">
        {formatInterval(estimate)}
      </p>
    </td>
  ) : (
    <td className="muted" title="Too few checked test sentences when it was trained">
      –
    </td>
  )

export function RunTable({ runs, models, metric, ...table }: RunTableProps) {
  return (
    <FigureTable label="Runs" columns={columns} rows={runs} {...table}>
      {(run) => {
        const model = models.find(({ id }) => id === run.model)
        const score = shownScores(run)?.[metric.direction][metric.average]
        const { entities, fromText } = shownExtraction(run.extraction)
        return (
          <>
            <th scope="row" title={new Date(run.at).toLocaleString()}>
              <strong>Run {run.id}</strong> · {model?.name ?? getSystem(run)}
              <p className="muted small">{getSettings(run, model)}</p>
              {run.development?.scores && (
                <p className="small">
                  Development micro F1 {formatScore(run.development.scores.f1)}, on{' '}
                  {plural(run.development.pairs, 'pair')}
                </p>
              )}
            </th>
            <td>{isOutside(run) ? '–' : formatCount(run.trainPairs)}</td>
            <td title={describeSkipped(run.skippedTestPairs)}>
              {formatCount(run.testPairs)}
              {!!run.skippedTestPairs && (
                <p className="muted small">{formatCount(run.skippedTestPairs)} skipped</p>
              )}
              {run.unanswered && (
                <p className="small" title={unansweredBy(run)}>
                  {formatCount(countUnanswered(run.unanswered))} unanswered
                </p>
              )}
            </td>
            {score ? (
              <ScoreCells {...score} />
            ) : (
              <td colSpan={3} className="muted">
                Too few test pairs
              </td>
            )}
            <EstimateCell estimate={entities} />
            <EstimateCell estimate={fromText} />
            <td className="muted">{isOutside(run) ? '–' : getTime(run)}</td>
          </>
        )
      }}
    </FigureTable>
  )
}
