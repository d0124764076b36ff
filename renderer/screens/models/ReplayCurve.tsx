import type { Metric } from '../../../shared/metrics/types.ts'
import type { TrainResult } from '../../../shared/views/scores.ts'
import { Curve } from '../../charts/index.ts'
import { Panel } from '../../widgets/index.ts'

export interface Replay {
  readonly runId: number
  readonly order: 'random' | 'smart'
  readonly curve: NonNullable<TrainResult['curve']>
}

export function ReplayCurve({ replay: { runId, order, curve }, metric }: { replay: Replay; metric: Metric }) {
  const steps = curve.flatMap(({ labels, scores }) =>
    scores ? [{ size: labels, f1: scores[metric.direction][metric.average].f1 }] : [],
  )
  return (
    <Panel title={`Run ${runId}: F1 by labels, in ${order} order`} boxed>
      {steps.length > 0 ? (
        <Curve steps={steps} unit="label" height={160} />
      ) : (
        <p className="muted">A curve needs test pairs.</p>
      )}
    </Panel>
  )
}
