/** The project's experiments, as a report shows them. */
import { unconvergedWarning } from '../../../../shared/convergence.ts'
import type { Metric } from '../../../../shared/metrics/types.ts'
import { plural } from '../../../../shared/text.ts'
import { describeMetric, type ReportSection } from '../../../../shared/views/report-sections.ts'
import {
  experimentTitles,
  usualMoreLabels,
  type ExperimentView,
} from '../../../../shared/views/experiments.ts'
import { listExperiments } from '../../../store/runs/experiments.ts'
import { findSealingTime } from '../../../store/labels/seal.ts'
import type { Store } from '../../../store/store.ts'
import { buildView } from '../experiments/views.ts'
import { addWarnings } from './warnings.ts'

/** Lists the experiments, the earliest first. */
export function experimentsSections(store: Store, metric: Metric): ReportSection[] {
  const sealedAt = findSealingTime(store) ?? ''
  return listExperiments(store)
    .filter((experiment) => experiment.kind !== 'episodes')
    .reverse()
    .flatMap((experiment) => {
      const usedTestSplit =
        experiment.kind === 'seeds' || (experiment.kind === 'curve' && !experiment.heldOut)
      return addWarnings(listSections(buildView(experiment, metric, usualMoreLabels)), [
        !experiment.converged && unconvergedWarning,
        usedTestSplit &&
          experiment.at < sealedAt &&
          'It ran before the seal, so its test split may hold pairs that are sealed now.',
      ])
    })
}

function listSections(view: ExperimentView): ReportSection[] {
  const { id, kind, model, split, seeds, fingerprint, fits } = view
  const provenance = { metric: describeMetric(view.metric), split, seeds, fingerprint }
  const section = (
    name: string,
    title: string,
    table: Pick<ReportSection, 'columns' | 'rows' | 'drawing'>,
  ) => ({
    id: `experiment-${id}-${name}`,
    title: `${title}: ${model} (experiment ${id})`,
    provenance,
    ...table,
  })
  const title = experimentTitles[kind]

  if (view.kind === 'curve') {
    const { points, forecast } = view
    const curve = section(kind, title, {
      columns: ['Training pairs', 'Mean F1', 'Standard deviation', 'Lowest', 'Highest'],
      rows: points.map(({ trainPairs, mean, deviation, min, max }) => [
        trainPairs,
        mean,
        deviation,
        min,
        max,
      ]),
      drawing: { kind: 'lines', x: 'Training pairs', y: 'Mean F1', low: 'Lowest', high: 'Highest' },
    })
    if (!forecast) return [{ ...curve, note: view.refusal }]
    return [
      curve,
      section('forecast', `Forecast for ${plural(forecast.more, 'more label')}`, {
        columns: ['Training pairs', 'Expected F1', 'Gain', '90% range from', '90% range to'],
        rows: [[forecast.trainPairs, forecast.f1, forecast.gain, forecast.low, forecast.high]],
      }),
    ]
  }

  const unit = view.kind === 'folds' ? 'Fold' : 'Seed'
  const { mean, deviation, min, max } = view.spread
  const pooled = view.kind === 'folds' ? [view.pooled.f1, view.pooled.low, view.pooled.high] : []
  return [
    section(kind, title, {
      columns: [unit, 'Training pairs', 'Test pairs', 'Precision', 'Recall', 'F1'],
      rows: fits.map(({ seed, trainPairs, testPairs, precision, recall, f1 }, index) => [
        String(view.kind === 'folds' ? index + 1 : seed),
        trainPairs,
        testPairs,
        precision,
        recall,
        f1,
      ]),
      drawing: { kind: 'bars', x: unit, y: 'F1' },
    }),
    section('summary', `${title}, in all`, {
      columns: ['Mean F1', 'Standard deviation', 'Lowest', 'Highest'].concat(
        pooled.length > 0 ? ['Pooled F1', '95% interval from', '95% interval to'] : [],
      ),
      rows: [[mean, deviation, min, max, ...pooled]],
    }),
  ]
}
