/** The captions and columns that the report's sections on runs share. */
import type { Estimate } from '../../../../shared/metrics/types.ts'
import { plural } from '../../../../shared/text.ts'
import type { RunSlices } from '../../../../shared/views/comparison.ts'
import { describeMetric, type Provenance } from '../../../../shared/views/report-sections.ts'
import { enough, isOutside, type RunView } from '../../../../shared/views/scores.ts'

export const intervals =
  'Low and high bound the 95% interval of F1, from 1,000 resamples of passages with seed 1.'
/** The same, for a table of some runs, which may be scored by document. */
export function describeIntervals(runs: readonly Pick<RunView, 'byDocument'>[]): string {
  const units = new Set(runs.map(({ byDocument }) => (byDocument ? 'documents' : 'passages')))
  return intervals.replace('passages', [...units].join(' or '))
}

export const tooFew = `Fewer than ${enough.testPairs} pairs, or ${enough.testRelations} with a relation, give no score.`
export const whiskers = { kind: 'bars', y: 'F1', low: 'Low', high: 'High' } as const
export const scoreColumns = ['Precision', 'Recall', 'F1', 'Low', 'High']
export const scoreCells = (estimate: Partial<Record<keyof Estimate, number | null>> | null | undefined) =>
  (['precision', 'recall', 'f1', 'low', 'high'] as const).map((key) => estimate?.[key] ?? null)

/** Describes where a section's figures come from. The seeds are those that the runs were trained with. */
export function getProvenance(
  runs: readonly RunView[],
  {
    metric,
    testPairs,
    skippedTestPairs,
    fingerprint,
  }: Pick<RunSlices, 'metric' | 'testPairs' | 'skippedTestPairs' | 'fingerprint'>,
): Provenance {
  const trained = runs.filter((run) => !isOutside(run))
  const trainings = [...new Set(trained.map((run) => run.fingerprint))].join(', ')
  return {
    metric: describeMetric(metric),
    split: `test split, ${plural(testPairs, 'pair')}${skippedTestPairs > 0 ? `, without ${skippedTestPairs.toLocaleString('en')} skipped` : ''}`,
    seeds: [...new Set(trained.map(({ seed }) => seed))],
    fingerprint: `test ${fingerprint}${trainings && `; training ${trainings}`}`,
  }
}
