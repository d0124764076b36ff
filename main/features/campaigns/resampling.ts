/** The percentile bootstrap of a measure of agreement, over passages as for F1. */
import { getMiddle } from '../../../shared/metrics/bootstrap.ts'
import { seededRandom } from '../../../shared/random.ts'
import type { Interval } from '../../../shared/views/campaigns.ts'

export const resampling = { seed: 1, times: 1000, fewestPassages: 10 }

/** The measure of each resample. There is none if the passages are too few. */
export function resamplePassages<Passage, Measure>(
  passages: readonly Passage[],
  measure: (drawn: readonly Passage[]) => Measure,
): Measure[] {
  if (passages.length < resampling.fewestPassages) return []
  const random = seededRandom(resampling.seed)
  return Array.from({ length: resampling.times }, () =>
    measure(passages.map((passage) => passages[Math.floor(random() * passages.length)] ?? passage)),
  )
}

/** There is no interval if the resamples do not vary, as when nobody disagreed, since it would claim false certainty. */
export function computeInterval(values: readonly (number | null)[]): Interval | null {
  const [low = 0, high = 0] = getMiddle(Float64Array.from(values.filter((value) => value !== null)))
  return low < high ? { low, high } : null
}
