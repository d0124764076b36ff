/**
 * Every metric is a function of three counts per class: true positives (hits), predictions and gold items.
 * Each outcome is encoded once as the list of counts that it increments, called its marks. Resampling then
 * only adds marks up.
 */
import { noRelation, classKey, type RelationClass } from '../relations.ts'
import type { Average, ClassScore, Direction, Prf, ScoredItem } from './types.ts'

export type Counts = Pick<ClassScore, 'hits' | 'predicted' | 'gold'>

const offset = { hits: 0, predicted: 1, gold: 2 } as const
const countsPerClass = 3

export const byDirection = <T>(make: (direction: Direction) => T): Record<Direction, T> => ({
  directed: make('directed'),
  undirected: make('undirected'),
  halfDirected: make('halfDirected'),
})

export const withoutDirection = ({ relation }: RelationClass): RelationClass => ({
  relation,
  reversed: false,
})

const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b)

/** Orders classes by name, forwards before reversed, with "no relation" last. The order does not depend on the locale. */
export const byClass = (a: RelationClass, b: RelationClass): number =>
  Number(a.relation === null) - Number(b.relation === null) ||
  compareText(a.relation ?? '', b.relation ?? '') ||
  Number(a.reversed) - Number(b.reversed)

export const isSameClass = (a: RelationClass, b: RelationClass): boolean =>
  a.relation === b.relation && (a.relation === null || a.reversed === b.reversed)

/** A string that is equal for the same classes, in whatever order. */
export const classSetKey = (relationClasses: readonly RelationClass[]): string =>
  [...new Set(relationClasses.map(classKey))].sort().join('\n')

/** The distinct relations among some classes; "no relation" stands for the empty set. */
export function asSet(relationClasses: readonly RelationClass[]): RelationClass[] {
  const set: RelationClass[] = []
  for (const { relation, reversed } of relationClasses) {
    const relationClass = { relation, reversed }
    if (relation !== null && !set.some((other) => isSameClass(other, relationClass))) set.push(relationClass)
  }
  return set.length > 0 ? set : [noRelation]
}

/** Computes precision, recall and F1 as percentages. A ratio whose denominator is 0 is 0, as in scikit-learn. */
export function prf({ hits, predicted, gold }: Counts): Prf {
  const precision = predicted === 0 ? 0 : (100 * hits) / predicted
  const recall = gold === 0 ? 0 : (100 * hits) / gold
  return { precision, recall, f1: hits === 0 ? 0 : (2 * precision * recall) / (precision + recall) }
}

/** Micro pools all the given classes; macro is the plain mean of those that occur in gold. */
export function averages(classes: readonly Counts[]): Record<Average, Prf> {
  const pooled = { hits: 0, predicted: 0, gold: 0 }
  const sum = { precision: 0, recall: 0, f1: 0 }
  let inGold = 0
  for (const counts of classes) {
    pooled.hits += counts.hits
    pooled.predicted += counts.predicted
    pooled.gold += counts.gold
    if (counts.gold === 0) continue
    const { precision, recall, f1 } = prf(counts)
    sum.precision += precision
    sum.recall += recall
    sum.f1 += f1
    inGold++
  }
  const micro = prf(pooled)
  if (inGold === 0) return { micro, macro: micro }
  return {
    micro,
    macro: { precision: sum.precision / inGold, recall: sum.recall / inGold, f1: sum.f1 / inGold },
  }
}

/** The marks of some outcomes, under one treatment of direction. */
export interface Marking {
  /** In the order of `byClass`, so "no relation" is always there, and last. */
  readonly classes: readonly RelationClass[]
  /** For each outcome, the indices of the counts that it increments. */
  readonly marks: readonly (readonly number[])[]
  /** How often each of those marks is made. Left out, each is made once. */
  readonly repeats?: readonly (readonly number[])[]
}

/** Lists each outcome's equal marks once. A document's hundreds of unrelated pairs then cost one addition. */
export function condense({ classes, marks }: Marking): Marking {
  const groups = marks.map((own) => Map.groupBy(own, (place) => place))
  return {
    classes,
    marks: groups.map((group) => [...group.keys()]),
    repeats: groups.map((group) => Array.from(group.values(), ({ length }) => length)),
  }
}

export function mark(outcomes: readonly Omit<ScoredItem, 'group'>[], direction: Direction): Marking {
  const compared = (relationClasses: readonly RelationClass[]) =>
    asSet(direction === 'undirected' ? relationClasses.map(withoutDirection) : relationClasses)
  const toScoredClass = (relationClass: RelationClass) =>
    direction === 'directed' ? relationClass : withoutDirection(relationClass)

  const sets = outcomes.map(({ gold, predicted }) => ({
    gold: compared(gold),
    predicted: compared(predicted),
  }))
  const seen = new Map([[classKey(noRelation), noRelation]])
  for (const { gold, predicted } of sets)
    for (const relationClass of [...gold, ...predicted].map(toScoredClass))
      seen.set(classKey(relationClass), relationClass)
  const classes = [...seen.values()].sort(byClass)
  const places = new Map(
    classes.map((relationClass, index) => [classKey(relationClass), index * countsPerClass]),
  )

  const marks = sets.map(({ gold, predicted }, outcome) => {
    const findPlace = (relationClass: RelationClass) => places.get(classKey(toScoredClass(relationClass)))!
    if (outcomes[outcome]!.unpaired)
      return predicted.flatMap((relationClass) =>
        relationClass.relation === null ? [] : findPlace(relationClass) + offset.predicted,
      )
    const own = gold.map((relationClass) => findPlace(relationClass) + offset.gold)
    for (const relationClass of predicted) {
      const place = findPlace(relationClass)
      own.push(place + offset.predicted)
      if (gold.some((other) => isSameClass(other, relationClass))) own.push(place + offset.hits)
    }
    return own
  })
  return { classes, marks }
}

/** Adds up the counts of each class. `times` gives each outcome's weight, which is 1 by default. */
export function tally({ classes, marks, repeats }: Marking, times?: ArrayLike<number>): Counts[] {
  const counts = new Int32Array(classes.length * countsPerClass)
  for (let outcome = 0; outcome < marks.length; outcome++) {
    const weight = times ? times[outcome]! : 1
    if (weight === 0) continue
    const places = marks[outcome]!
    const own = repeats?.[outcome]
    for (let index = 0; index < places.length; index++)
      counts[places[index]!]! += own ? weight * own[index]! : weight
  }
  return classes.map((_, index) => ({
    hits: counts[index * countsPerClass + offset.hits]!,
    predicted: counts[index * countsPerClass + offset.predicted]!,
    gold: counts[index * countsPerClass + offset.gold]!,
  }))
}
