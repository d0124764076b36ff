import { computeEstimate, type Estimates, type Metric } from '../../../shared/metrics/types.ts'
import { foundOwnMentions, scoreNames } from '../../../shared/views/extraction.ts'
import { isOutside, type Breakdown, type RunView } from '../../../shared/views/scores.ts'
import { useApiQuery } from '../../api/index.ts'
import { F1Curve, formatCount, formatScore } from '../../charts/index.ts'
import { Panel } from '../../widgets/index.ts'
import { DocumentScoresPanel } from './DocumentScoresPanel.tsx'
import { Headline, computeInterval } from './Headline.tsx'
import { MetricSwitches } from './MetricSwitches.tsx'
import { ClassTable, MetricTable } from './tables.tsx'
import { useMetric } from './useMetric.ts'

interface OverviewProps {
  readonly breakdown: Breakdown
  readonly estimates: Estimates
  readonly metric: Metric
  /** Left out for the live model. */
  readonly run: RunView | undefined
}

export function Overview({ breakdown, estimates, metric: saved, run }: OverviewProps) {
  const [metric, choose] = useMetric(saved)
  const curve = useApiQuery('live.curve', run ? null : {}).data
  const estimate = computeEstimate(estimates, metric)
  const outside = run !== undefined && isOutside(run)
  const figures = {
    Precision: formatScore(estimate.precision),
    Recall: formatScore(estimate.recall),
    'Test pairs': formatCount(breakdown.testPairs),
    Classes: formatCount(breakdown.classes.filter(({ gold }) => gold > 0).length),
    'Training pairs': outside ? 'Not known' : formatCount(breakdown.trainPairs),
    'Disputed, left out': formatCount(breakdown.disputed),
    'Shown as evidence': formatCount(breakdown.shownAsEvidence),
  }

  return (
    <div className="scores-overview scroll">
      <Headline
        label="Score"
        name={outside && foundOwnMentions(run.extraction) ? scoreNames.ownMentions : scoreNames.given}
        value={formatScore(estimate.f1)}
        note={computeInterval(estimate)}
        figures={figures}
      />
      <MetricSwitches metric={metric} onChange={choose} />
      <div className="scores-column">
        {breakdown.byDocument && <DocumentScoresPanel scores={breakdown.byDocument} />}
        {curve && curve.length > 0 && (
          <Panel title="F1 by training pairs">
            <F1Curve points={curve} metric={metric} height={210} />
          </Panel>
        )}
        <Panel title="F1 by every metric">
          <MetricTable estimates={estimates} metric={metric} onChoose={choose} />
        </Panel>
      </div>
      <div className="scores-column">
        <Panel title="By relation">
          <ClassTable classes={breakdown.classes} />
        </Panel>
      </div>
    </div>
  )
}
