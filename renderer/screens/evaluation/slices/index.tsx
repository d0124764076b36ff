import type { Metric } from '../../../../shared/metrics/types.ts'
import {
  sliceTitles,
  titleFieldSlices,
  type Slice,
  type SliceKind,
} from '../../../../shared/views/comparison.ts'
import { enough, hasConfidences, type RunView } from '../../../../shared/views/scores.ts'
import { useApiQuery } from '../../../api/index.ts'
import { formatCount, ScoreBar } from '../../../charts/index.ts'
import { FigureTable, RowName } from '../../../widgets/FigureTable.tsx'
import { Panel } from '../../../widgets/index.ts'
import { DocumentScoresPanel } from '../DocumentScoresPanel.tsx'
import { MetricSwitches } from '../MetricSwitches.tsx'
import { NeedsRuns } from '../NeedsRuns.tsx'
import { Pending } from '../Pending.tsx'
import { ScoreCells } from '../tables.tsx'
import { useMetric } from '../useMetric.ts'
import { Curves } from './Curves.tsx'

const tooFew = `A score needs ${enough.testPairs} pairs, ${enough.testRelations} of them with a relation`

const columns = [
  '',
  'Pairs',
  ['Related', 'Pairs that bear a relation'],
  'Precision',
  'Recall',
  'F1',
  ['95%', 'The 95% interval of F1'],
  '',
] as const

function SliceTable({ label, slices }: { label: string; slices: readonly Slice[] }) {
  return (
    <FigureTable label={label} columns={columns} rows={slices}>
      {({ name, testPairs, testRelations, estimate }) => (
        <>
          <RowName title={name} />
          <td>{formatCount(testPairs)}</td>
          <td>{formatCount(testRelations)}</td>
          {estimate ? (
            <>
              <ScoreCells {...estimate} />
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
        </>
      )}
    </FigureTable>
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
        A run’s score is taken apart here: by its confidence, by distance, by argument types, by whether it
        has seen the entities together, and by the documents’ fields.
      </NeedsRuns>
    )

  const panel = (kind: SliceKind, caveat?: string | null) => (
    <Panel title={sliceTitles[kind]}>
      <SliceTable label={sliceTitles[kind]} slices={sliced?.slices[kind] ?? []} />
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
                    : run.byDocument
                      ? 'A curve needs confidences: give each DocRED result a “score”, or each PubTator relation a fifth column'
                      : 'A curve needs confidences: give them as a third column of the answers'}
                  .
                </p>
              </Panel>
            )}
          </div>
          <div className="scores-column">
            <p className="muted small">Each F1 here is given the entities.</p>
            {sliced.byDocument && <DocumentScoresPanel scores={sliced.byDocument} />}
            {panel('distance')}
            {panel('seen', sliced.seenCaveat)}
            {panel('types')}
            {sliced.fields.map(({ name, slices }) => (
              <Panel key={name} title={titleFieldSlices(name)}>
                <SliceTable label={titleFieldSlices(name)} slices={slices} />
              </Panel>
            ))}
          </div>
        </div>
      ) : (
        <Pending label="Scoring" error={error} />
      )}
    </>
  )
}
