/**
 * Whether two systems differ on the same test pairs, by δ = F1(first) − F1(second). Pairs of one passage
 * err together, so both methods move whole passages.
 *
 * Paired bootstrap (Koehn 2004): draw as many passages as there are, with replacement; score both systems
 * on that one draw; repeat; and take the middle 95% of δ.
 *
 * Approximate randomisation (Noreen 1989; Yeh 2000): if the systems were alike, it would not matter which
 * gave which answers. So exchange their answers in each passage at the toss of a coin. If c of R rounds give
 * a |δ| as large as the observed one, p = (c + 1) / (R + 1), since the observed assignment is a round too.
 */
import type { Random } from '../random.ts'
import type { RelationClass } from '../relations.ts'
import { intervalAround, listKinds, redraw } from './bootstrap.ts'
import { computeAverages } from './scores.ts'
import { condense, mark, tally } from './tally.ts'
import type { Metric, Prf, ScoredItem } from './types.ts'

export interface PairedItem extends Omit<ScoredItem, 'predicted'> {
  readonly first: readonly RelationClass[]
  readonly second: readonly RelationClass[]
}

export interface PairedTest {
  readonly first: Prf
  readonly second: Prf
  /** The first system's F1 minus the second's, in points, with its 95% interval. */
  readonly difference: number
  readonly low: number
  readonly high: number
  /** The two-sided p-value. */
  readonly p: number
}

/** Differences that are mathematically equal may differ by a rounding error. */
const tolerance = 1e-9

export function comparePaired(
  outcomes: readonly PairedItem[],
  { direction, average, countOther }: Metric,
  random: Random,
  rounds: number,
): PairedTest {
  const { marking, kindOfGroup } = markGroups(outcomes, direction)
  const kinds = marking.marks.length / 2
  const times = new Int32Array(2 * kinds)
  /** The score of the first system's answers to some groups, and the second's to others. */
  const scoreMixture = (ofFirst: Int32Array, ofSecond: Int32Array) => {
    times.set(ofFirst)
    times.set(ofSecond, kinds)
    return computeAverages(tally(marking, times), countOther)[average]
  }
  const computeDifference = (kept: Int32Array, exchanged: Int32Array) =>
    scoreMixture(kept, exchanged).f1 - scoreMixture(exchanged, kept).f1

  const [kept, exchanged] = [new Int32Array(kinds), new Int32Array(kinds)]
  for (const kind of kindOfGroup) kept[kind]!++
  const [first, second] = [scoreMixture(kept, exchanged), scoreMixture(exchanged, kept)]
  const difference = first.f1 - second.f1

  const resampled = Float64Array.from({ length: rounds }, () => {
    redraw(kept, kindOfGroup, random)
    return computeDifference(kept, exchanged)
  })

  let asLarge = 0
  for (let round = 0; round < rounds; round++) {
    kept.fill(0)
    exchanged.fill(0)
    for (const kind of kindOfGroup) (random() < 0.5 ? kept : exchanged)[kind]!++
    if (Math.abs(computeDifference(kept, exchanged)) >= Math.abs(difference) - tolerance) asLarge++
  }
  return {
    first,
    second,
    difference,
    ...intervalAround(resampled, difference),
    p: (asLarge + 1) / (rounds + 1),
  }
}

/** Groups with the same marks are of one kind. The marking has each kind by the first system, then by the second. */
function markGroups(outcomes: readonly PairedItem[], direction: Metric['direction']) {
  const { classes, marks } = mark(
    outcomes.flatMap(({ first, second, ...outcome }) =>
      [first, second].map((predicted) => ({ ...outcome, predicted })),
    ),
    direction,
  )
  const groups = Map.groupBy(outcomes.keys(), (outcome) => outcomes[outcome]!.group)
    .values()
    .map((members) => [0, 1].map((system) => members.flatMap((outcome) => marks[2 * outcome + system]!)))
  const { kinds, kindOfGroup } = listKinds(groups, (group) => group.join(';'))
  const marking = condense({ classes, marks: [0, 1].flatMap((system) => kinds.map((kind) => kind[system]!)) })
  return { marking, kindOfGroup }
}
