import type { Metric } from '../../../../shared/metrics/types.ts'
import { sliceTitles, type Slice, type SliceKind } from '../../../../shared/views/comparison.ts'
import { enough, hasConfidences, type RunView } from '../../../../shared/views/scores.ts'
import { useApiQuery } from '../../../api/index.ts'
import { formatCount, formatScore, ScoreBar } from '../../../charts/index.ts'
import { Panel } from '../../../widgets/index.ts'
import { MetricSwitches } from '../MetricSwitches.tsx'
import { NeedsRuns } from '../NeedsRuns.tsx'
import { Pending } from '../Pending.tsx'
import { useMetric } from '../useMetric.ts'
import { Curves } from './Curves.tsx'

const tooFew = `A score needs ${enough.testPairs} pairs, ${enough.testRelations} of them with a relation`

function SliceTable({ slices }: { slices: readonly Slice[] }) {
  return (
    <table className="figures class-table slice-table">
      <thead>
        <tr>
          <td />
          <th>Pairs</th>
          <th title="Pairs that bear a relation">Related</th>
          <th>Precision</th>
          <th>Recall</th>
          <th>F1</th>
          <th>95%</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {slices.map(({ name, testPairs, testRelations, estimate }) => (
          <tr key={name}>
            <th scope="row" className="truncate" title={name}>
              {name}
            </th>
            <td>{formatCount(testPairs)}</td>
            <td>{formatCount(testRelations)}</td>
            {estimate ? (
              <>
                <td>{formatScore(estimate.precision)}</td>
                <td>{formatScore(estimate.recall)}</td>
                <td>
                  <strong>{formatScore(estimate.f1)}</strong>
                </td>
                <td className="muted small">
                  {estimate.low.toFixed()}–{estimate.high.toFixed()}
                </td>
                <td>
                  <ScoreBar percentage={estimate.f1} />
                </td>
              </>
            ) : (
              <td colSpan={5} className="muted" title={tooFew}>
                {testPairs < enough.testPairs ? 'Too few pairs' : 'Too few with a relation'}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function Slices({ run, metric: saved }: { run: RunView | undefined; metric: Metric }) {
  const [metric, choose] = useMetric(saved)
  const { data: sliced, error } = useApiQuery('scores.slices', run ? { runId: run.id, metric } : null, {
    quiet: true,
  })
  if (!run)
    return (
      <NeedsRuns title="No runs yet">
        A run’s score is taken apart here: by its confidence, by distance, by argument types, and by whether
        it has seen the entities together.
      </NeedsRuns>
    )

  const panel = (kind: SliceKind, caveat?: string | null) => (
    <Panel title={sliceTitles[kind]}>
      <SliceTable slices={sliced?.slices[kind] ?? []} />
      {caveat && <p className="muted small">{caveat}</p>}
    </Panel>
  )
  return (
    <>
      <MetricSwitches metric={metric} onChange={choose} brief />
      {sliced ? (
        <div className="scores-overview scroll">
          <div className="scores-column">
            {sliced.curves.length > 0 ? (
              <Curves curves={sliced.curves} />
            ) : (
              <Panel title="Precision and recall">
                <p className="muted">
                  {hasConfidences(run)
                    ? tooFew
                    : 'A curve needs confidences: give them as a third column of the answers'}
                  .
                </p>
              </Panel>
            )}
          </div>
          <div className="scores-column">
            {panel('distance')}
            {panel('seen', sliced.seenCaveat)}
            {panel('types')}
          </div>
        </div>
      ) : (
        <Pending label="Scoring" error={error} />
      )}
    </>
  )
}
