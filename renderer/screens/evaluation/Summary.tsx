import { Files, TriangleAlert } from 'lucide-react'
import type { Metric } from '../../../shared/metrics/types.ts'
import { describeOwnMentions, scoreNames } from '../../../shared/views/extraction.ts'
import { describeMetric } from '../../../shared/views/report-sections.ts'
import {
  describeSkipped,
  describeUnpaired,
  isOutside,
  shownScores,
  testedOnAssertions,
  unansweredBy,
  type LiveStatus,
  type RunView,
} from '../../../shared/views/scores.ts'
import { useApiQuery } from '../../api/index.ts'
import { formatScore } from '../../charts/index.ts'
import { EmptyState, Notice } from '../../widgets/index.ts'
import { Confusions } from './Confusions.tsx'
import { NoScore } from './NoScore.tsx'
import { Overview } from './Overview.tsx'
import { formatPrecision } from './tables.tsx'

interface SummaryProps {
  readonly view: 'overview' | 'confusions'
  /** Left out for the live model. */
  readonly run: RunView | undefined
  readonly live: LiveStatus | undefined
  readonly metric: Metric
}

/** The Overview and Confusions tabs, for a run or for the live model. */
export function Summary({ view, run, live, metric }: SummaryProps) {
  const ofRun = useApiQuery('scores.run', run ? { runId: run.id } : null).data
  const breakdown = run ? ofRun : live?.evaluation
  const outside = run !== undefined && isOutside(run)
  if (breakdown === undefined) return null
  const kept = run && shownScores(run)
  if (kept && run.assertions !== null && !run.byDocument && breakdown?.testPairs === 0) {
    const { precision, recall, f1 } = kept[metric.direction][metric.average]
    return (
      <EmptyState icon={Files} title={`${scoreNames.given} ${formatScore(f1)}`}>
        Precision {formatPrecision(precision)} and recall {formatScore(recall)}, by{' '}
        {describeMetric({ ...metric, countOther: false })}. {testedOnAssertions(run)}
      </EmptyState>
    )
  }
  if (!breakdown?.estimates)
    return (
      <NoScore
        evaluation={breakdown}
        ofRun={run !== undefined && !outside}
        learning={live?.learning ?? false}
      />
    )
  const caveats = [
    run && unansweredBy(run),
    outside && describeOwnMentions(run.extraction, run.byDocument !== undefined),
    describeUnpaired(breakdown.unpaired, breakdown.byDocument),
    describeSkipped(breakdown.skippedTestPairs),
  ]
    .filter(Boolean)
    .join(' ')
  return (
    <>
      {caveats && (
        <div className="scores-failure">
          <Notice tone="warn" icon={TriangleAlert}>
            {caveats}
          </Notice>
        </div>
      )}
      {view === 'overview' ? (
        <Overview breakdown={breakdown} estimates={breakdown.estimates} metric={metric} run={run} />
      ) : (
        <Confusions key={run?.id} run={run} confusions={breakdown.confusions} />
      )}
    </>
  )
}
