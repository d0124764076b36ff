/**
 * Percentile bootstrap (Efron 1979): draw as many groups as there are, with replacement; score them;
 * repeat; and take the middle 95% of each F1. Pairs of one passage err together, so they are drawn together.
 */
import type { Random } from '../random.ts'
import { classKey } from '../relations.ts'
import { proportion } from './proportion.ts'
import { computeAverages } from './scores.ts'
import { byDirection, condense, mark, tally, type Marking } from './tally.ts'
import type { Average, Direction, Estimate, Estimates, Prf, ScoredItem } from './types.ts'

export function estimate(outcomes: readonly ScoredItem[], random: Random, resamples = 1000): Estimates {
  const { kinds, kindOfGroup } = listKinds(
    Map.groupBy(outcomes, ({ group }) => group).values(),
    listRelationClasses,
  )
  const markings = byDirection((direction) => markKinds(kinds, direction))

  const times = new Int32Array(kinds.length)
  const scoreAll = () =>
    byDirection((direction) => {
      const counts = tally(markings[direction], times)
      return { withOther: computeAverages(counts, true), withoutOther: computeAverages(counts, false) }
    })

  for (const kind of kindOfGroup) times[kind]!++
  const observed = scoreAll()
  const drawn = Array.from({ length: resamples }, () => {
    redraw(times, kindOfGroup, random)
    return scoreAll()
  })

  const related = new Set(
    outcomes.filter(({ gold }) => gold.some(({ relation }) => relation !== null)).map(({ group }) => group),
  )
  const collectEstimates = (other: keyof Estimates) =>
    byDirection((direction) => {
      const of = (average: Average) =>
        withInterval(
          observed[direction][other][average],
          Float64Array.from(drawn, (scores) => scores[direction][other][average].f1),
          other === 'withOther' ? kindOfGroup.length : related.size,
        )
      return { micro: of('micro'), macro: of('macro') }
    })
  return { withOther: collectEstimates('withOther'), withoutOther: collectEstimates('withoutOther') }
}

/** Sorts groups into kinds by a key. Each kind is tallied once and weighted, however often its groups are drawn. */
export function listKinds<Group>(groups: Iterable<Group>, keyOf: (group: Group) => string) {
  const kinds: Group[] = []
  const known = new Map<string, number>()
  const kindOfGroup = Int32Array.from(groups, (group) => {
    const key = keyOf(group)
    if (!known.has(key)) known.set(key, kinds.push(group) - 1)
    return known.get(key)!
  })
  return { kinds, kindOfGroup }
}

const listRelationClasses = (group: readonly ScoredItem[]) =>
  JSON.stringify(
    group.map(({ gold, predicted, unpaired }) => [unpaired, gold.map(classKey), predicted.map(classKey)]),
  )

function markKinds(kinds: readonly (readonly ScoredItem[])[], direction: Direction): Marking {
  const { classes, marks } = mark(kinds.flat(), direction)
  let end = 0
  return condense({ classes, marks: kinds.map(({ length }) => marks.slice(end, (end += length)).flat()) })
}

/** Fills `times` with how often each kind comes up in one resample. */
export function redraw(times: Int32Array, kindOfGroup: Int32Array, random: Random): void {
  times.fill(0)
  const groups = kindOfGroup.length
  for (let draw = 0; draw < groups; draw++) times[kindOfGroup[Math.floor(random() * groups)]!]!++
}

/**
 * Where all is right, or all wrong, so is every resample. The interval would then claim certainty, so it is Wilson's
 * for that many `groups` with something to find.
 */
export function withInterval(observed: Prf, resampled: Float64Array, groups: number): Estimate {
  const exact = observed.f1 % 100 === 0 ? proportion((groups * observed.f1) / 100, groups) : null
  const bounds = exact ? Float64Array.of(exact.low, exact.high) : resampled
  return { ...observed, ...intervalAround(bounds, observed.f1) }
}

/** The interval is widened to hold the score: a resample lacks some rare classes, which shifts macro F1. */
export function intervalAround(
  resampled: Float64Array,
  observed: number,
  tail?: number,
): Pick<Estimate, 'low' | 'high'> {
  const [low = observed, high = observed] = getMiddle(resampled, tail)
  return { low: Math.min(observed, low), high: Math.max(observed, high) }
}

/** Returns the least and the greatest value that remain when the share `tail` is cut off each end. */
export function getMiddle(values: Float64Array, tail = 0.025) {
  const sorted = values.toSorted()
  const cut = Math.floor(tail * sorted.length)
  return [sorted.at(cut), sorted.at(-1 - cut)] as const
}
