/** Gathers a run's test pairs into bags, and pools their answers into facts. */
import { sum } from '../../../../shared/metrics/spread.ts'
import {
  getSymmetricNames,
  getUnorderedKey,
  type Relation,
  type RelationClass,
} from '../../../../shared/relations.ts'
import type { Pooling } from '../../../../shared/views/bags.ts'
import { listPairEntities, type PairEntities } from '../../../store/runs/bags.ts'
import type { Store } from '../../../store/store.ts'
import { toDecisions, type PredictedPair } from '../scoring.ts'

export type BagPair = PredictedPair & PairEntities

/**
 * The test pairs of the same two entities, by `getUnorderedKey`. A class has a direction, so each sentence speaks for both
 * orders of the two, whichever it mentions first.
 */
export type Bags = ReadonlyMap<string, readonly BagPair[]>

export function gatherBags(store: Store, pairs: readonly PredictedPair[]): Bags {
  const byId = new Map(pairs.map((pair) => [pair.pairId, pair]))
  const placed = listPairEntities(store, [...byId.keys()]).flatMap((entities) => {
    const pair = byId.get(entities.pairId)
    return pair ? [{ ...pair, ...entities }] : []
  })
  return Map.groupBy(placed, ({ firstId, secondId }) => getUnorderedKey(firstId, secondId))
}

export type MakeFactKey = (headId: number, relation: string, tailId: number) => string

/** Gives a function that makes equal keys for equal facts. A symmetric relation's two directions are one fact. */
export function createFactKeyMaker(relations: readonly Relation[]): MakeFactKey {
  const symmetric = getSymmetricNames(relations)
  return (headId, relation, tailId) =>
    `${symmetric.has(relation) ? getUnorderedKey(headId, tailId) : `${headId} ${tailId}`} ${relation}`
}

/** The fact that a class states of a pair. "No relation" states none. */
export function listFactKeys(
  { firstId, secondId }: PairEntities,
  { relation, reversed }: RelationClass,
  makeKey: MakeFactKey,
): string[] {
  if (relation === null) return []
  return [reversed ? makeKey(secondId, relation, firstId) : makeKey(firstId, relation, secondId)]
}

/** Rounding keeps equal means equal, in whatever order they were summed. */
const meanDigits = 12

/** The score of each fact that some sentence of the bag is said to state. */
export function poolAnswers(bag: readonly BagPair[], pooling: Pooling, makeKey: MakeFactKey) {
  const answers = bag.flatMap((pair) =>
    toDecisions(pair).flatMap(({ relationClass, confidence }) =>
      listFactKeys(pair, relationClass, makeKey).map((fact) => ({ fact, confidence })),
    ),
  )
  return [...Map.groupBy(answers, ({ fact }) => fact)].map(([fact, same]) => {
    const confidences = same.map(({ confidence }) => confidence)
    const confidence =
      pooling === 'max'
        ? confidences.reduce((a, b) => Math.max(a, b))
        : Number((sum(confidences) / bag.length).toFixed(meanDigits))
    return { fact, confidence }
  })
}
