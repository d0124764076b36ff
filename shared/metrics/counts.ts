/** Precision, recall and F1 of items that are simply right, false or missed, with a bootstrap interval. */
import { seededRandom } from '../random.ts'
import { listKinds, redraw, withInterval } from './bootstrap.ts'
import { prf, type Counts } from './tally.ts'
import type { Estimate, Prf } from './types.ts'

/** A true positive, a false positive or a false negative. */
export interface Outcome {
  readonly result: 'hit' | 'false' | 'missed'
  /** The id of its passage. Intervals resample whole groups. */
  readonly group: number
}

export function countOutcomes(outcomes: readonly Pick<Outcome, 'result'>[]): Counts {
  const count = (wanted: Outcome['result']) => outcomes.filter(({ result }) => result === wanted).length
  const hits = count('hit')
  return { hits, predicted: hits + count('false'), gold: hits + count('missed') }
}

export const estimateOutcomes = (outcomes: readonly Outcome[]): Estimate =>
  estimateGroups(
    Array.from(Map.groupBy(outcomes, ({ group }) => group).values(), countOutcomes),
    { hits: 0, predicted: 0, gold: 0 },
    prf,
  )

/** Adds up the counts that `zero` names. `times` gives each term's weight, which is 1 by default. */
export function sumCounts<Key extends string>(
  terms: readonly Readonly<Record<NoInfer<Key>, number>>[],
  zero: Readonly<Record<Key, number>>,
  times?: ArrayLike<number>,
): Record<Key, number> {
  const sum: Record<Key, number> = { ...zero }
  for (const key of Object.keys(zero) as Key[])
    sum[key] = terms.reduce<number>((total, term, at) => total + term[key] * (times?.[at] ?? 1), 0)
  return sum
}

const resamples = 1000

/** Scores the sum of some groups' counts, and resamples the groups. The seed is fixed, so the interval moves only when they do. */
export function estimateGroups<Key extends string>(
  groups: readonly Readonly<Record<NoInfer<Key>, number>>[],
  zero: Readonly<Record<Key, number>>,
  score: (sum: Record<Key, number>) => Prf,
): Estimate {
  const { kinds, kindOfGroup } = listKinds(groups, (group) => Object.values(group).join())
  const random = seededRandom(1)
  const times = new Int32Array(kinds.length)
  const resampled = Float64Array.from({ length: resamples }, () => {
    redraw(times, kindOfGroup, random)
    return score(sumCounts(kinds, zero, times)).f1
  })
  const filled = groups.filter((group) => Object.values(group).some(Boolean))
  return withInterval(score(sumCounts(groups, zero)), resampled, filled.length)
}
