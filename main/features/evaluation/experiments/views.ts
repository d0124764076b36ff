/** A stored experiment under one metric. */
import { withTruePrecision, type Fit, type FitsRecord } from '../../../../shared/experiments.ts'
import { computeSpread } from '../../../../shared/metrics/spread.ts'
import { computeEstimate, type Metric } from '../../../../shared/metrics/types.ts'
import { plural } from '../../../../shared/text.ts'
import type { ExperimentSummary, ExperimentView, SizeSpread } from '../../../../shared/views/experiments.ts'
import { getOutlook } from './forecast.ts'

type StoredFits = FitsRecord & { readonly id: number }

const getPrf = ({ scores }: Fit, { countOther, direction, average }: Metric) =>
  scores[countOther ? 'withOther' : 'withoutOther'][direction][average]

const spreadOver = (fits: readonly Fit[], metric: Metric) =>
  computeSpread(fits.map((fit) => getPrf(fit, metric).f1))

const listPoints = (fits: readonly Fit[], metric: Metric): SizeSpread[] =>
  [...Map.groupBy(fits, ({ trainPairs }) => trainPairs)]
    .map(([trainPairs, draws]) => ({ trainPairs, ...spreadOver(draws, metric) }))
    .sort((a, b) => a.trainPairs - b.trainPairs)

export function buildSummary(experiment: StoredFits, metric: Metric): ExperimentSummary {
  const { id, kind, model, at, trainPairs, fits } = experiment
  const f1 =
    experiment.kind === 'folds'
      ? computeEstimate(experiment.pooled, metric).f1
      : (listPoints(fits, metric).at(-1)?.mean ?? 0)
  return { id, kind, model, at, trainPairs, f1 }
}

function getSplit(record: FitsRecord): string {
  if (record.kind === 'folds')
    return `${record.fits.length} folds of the training split, ${plural(record.trainPairs, 'pair')}`
  const pairs = plural(record.fits[0]?.testPairs ?? 0, 'pair')
  return record.kind === 'curve' && record.heldOut
    ? `held-out folds of the training split, about ${pairs} each`
    : `test split, ${pairs}`
}

/** Presents an experiment under one metric. A curve's forecast is for `more` further labels. */
export function buildView(experiment: StoredFits, metric: Metric, more: number): ExperimentView {
  const { settings, converged, fingerprint, seconds, fits } = experiment
  const common = {
    ...buildSummary(experiment, metric),
    settings,
    converged,
    fingerprint,
    seconds,
    metric,
    seeds: [...new Set(fits.map(({ seed }) => seed))],
    split: getSplit(experiment),
    fits: fits.map((fit) => ({
      seed: fit.seed,
      trainPairs: fit.trainPairs,
      testPairs: fit.testPairs,
      ...withTruePrecision(getPrf(fit, metric), experiment, metric),
    })),
  }
  switch (experiment.kind) {
    case 'folds': {
      const pooled = withTruePrecision(computeEstimate(experiment.pooled, metric), experiment, metric)
      return { ...common, kind: 'folds', spread: spreadOver(fits, metric), pooled }
    }
    case 'seeds':
      return { ...common, kind: 'seeds', spread: spreadOver(fits, metric) }
    case 'curve': {
      const points = listPoints(fits, metric)
      return { ...common, kind: 'curve', points, ...getOutlook(points, experiment.trainPairs, more) }
    }
  }
}
