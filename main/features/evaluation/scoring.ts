/** Scoring predictions against gold, in the same way for the live model and for every run. */
import { estimate } from '../../../shared/metrics/bootstrap.ts'
import { listCells, classScores, confusions, type Cell } from '../../../shared/metrics/scores.ts'
import type { Estimates, Metric, ScoredItem } from '../../../shared/metrics/types.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom } from '../../../shared/random.ts'
import {
  accepts,
  noRelation,
  classKey,
  type Relation,
  type RelationClass,
} from '../../../shared/relations.ts'
import type { UnpairedSpans } from '../../../shared/runs.ts'
import { hasEnoughTestPairs, type Breakdown, type Evaluation } from '../../../shared/views/scores.ts'
import { best, type Decision } from '../../models/decide.ts'
import type { Example, Instance, Model } from '../../models/learner.ts'
import { readInstance } from '../../store/corpus/excerpts.ts'
import type { LocatedMention } from '../../store/entities/whole-document.ts'
import type { TestDocument } from '../../store/runs/test-documents.ts'
import type { GoldPair } from '../../store/labels/gold.ts'
import type { Store } from '../../store/store.ts'

/** A test pair with a model's prediction. */
export interface PredictedPair extends GoldPair, Decision {
  /** The other relations that an outside system gave the pair. */
  readonly further?: readonly Decision[]
}

/** An outside system's prediction for two spans of the test text that do not form a test pair. */
export interface PredictedSpans extends Omit<PredictedPair, 'pairId'> {
  readonly pairId: null
  readonly spans: UnpairedSpans & { readonly sentenceId: number }
}

/** An entity of a test document, or one that only a run names. */
export interface EntityEnd {
  readonly key: string
  readonly name: string
  readonly mentions: readonly LocatedMention[]
  /** Set if the gold document lacks it. */
  readonly isStranger?: boolean
  /** Its mention that is closest to the other entity. */
  readonly shown?: LocatedMention
}

/** A prediction for two entities of a document. `passageId` is the document's id, since intervals resample documents. */
export interface PredictedEntities extends Omit<PredictedPair, 'pairId'> {
  readonly pairId: null
  readonly entities: {
    readonly document: TestDocument
    readonly first: EntityEnd
    readonly second: EntityEnd
    /** False if one has no mention, or if no relation takes their types. */
    readonly isTestPair: boolean
  }
}

export type RunOutcome = PredictedPair | PredictedSpans | PredictedEntities

export const isOfEntities = (outcome: GoldPair | RunOutcome): outcome is PredictedEntities =>
  'entities' in outcome

export const isTestPair = (outcome: GoldPair | RunOutcome): boolean =>
  isOfEntities(outcome) ? outcome.entities.isTestPair : outcome.pairId !== null

export const testPairsAmong = (outcomes: readonly RunOutcome[]): (PredictedPair | PredictedEntities)[] =>
  outcomes.filter((outcome): outcome is PredictedPair | PredictedEntities => isTestPair(outcome))

/** Whether only a run speaks of it, so that what it predicts there is false and nothing else counts. */
export const isUnpaired = (outcome: RunOutcome): boolean =>
  !isTestPair(outcome) && countRelated([outcome]) === 0

type Decisions = Pick<PredictedPair, 'relationClass' | 'confidence' | 'further'>

/**
 * Merges several answers for one pair into a set. A repeated relation counts once, and any relation overrides
 * "no relation".
 */
export function asDecisions(answers: readonly Decision[]): Decisions {
  const related = answers.filter(({ relationClass }) => relationClass.relation !== null)
  const [first = answers[0] ?? { relationClass: noRelation, confidence: 1 }, ...further] = Map.groupBy(
    related,
    ({ relationClass }) => classKey(relationClass),
  )
    .values()
    .flatMap((same) => same.slice(0, 1))
  return further.length > 0 ? { ...first, further } : first
}

export const toDecisions = ({ relationClass, confidence, further = [] }: Decisions): Decision[] => [
  { relationClass, confidence },
  ...further,
]

export type Decide = (
  instance: Instance,
  classes: readonly RelationClass[],
  probabilities: Float32Array,
  allow?: (relationClass: RelationClass) => boolean,
) => Decision

/**
 * Returns a function that picks the likeliest class that the argument types allow. Its confidence is
 * normalised over those classes.
 */
export function deciderFor(relations: readonly Relation[]): Decide {
  const byName = new Map(relations.map((relation) => [relation.name, relation]))
  return ({ first, second }, classes, probabilities, allow = () => true) => {
    const fits = ({ relation: name, reversed }: RelationClass) => {
      const relation = name === null ? undefined : byName.get(name)
      const [head, tail] = reversed ? [second, first] : [first, second]
      return !relation || (!relation.removed && accepts(relation, head.type, tail.type))
    }
    const decision = best(
      classes,
      probabilities,
      (relationClass) => fits(relationClass) && allow(relationClass),
    )
    if (!decision) return { relationClass: noRelation, confidence: 0 }
    const possible = probabilities.filter((_, index) => fits(classes[index] ?? noRelation))
    // If only one class is possible, normalising would wrongly make it certain.
    const total = possible.length > 1 ? possible.reduce((sum, each) => sum + each) : 1
    return { ...decision, confidence: decision.confidence / (total || 1) }
  }
}

export const readExamples = (store: Store, pairs: readonly GoldPair[]): Example[] =>
  pairs.flatMap(({ pairId, relationClasses }) => {
    const instance = readInstance(store, pairId)
    return relationClasses.map((relationClass) => ({ instance, relationClass }))
  })

export const toScoredItem = (outcome: RunOutcome): ScoredItem => ({
  gold: outcome.relationClasses,
  predicted: toDecisions(outcome).map(({ relationClass }) => relationClass),
  group: outcome.passageId,
  unpaired: isUnpaired(outcome),
})

export const countRelated = (pairs: readonly Pick<GoldPair, 'relationClasses'>[]): number =>
  pairs.filter(({ relationClasses }) => relationClasses.some(({ relation }) => relation !== null)).length

export const countUnpaired = (outcomes: readonly RunOutcome[]): number =>
  outcomes.filter(isUnpaired).flatMap(toDecisions).length

/** Whether a score of these pairs may be shown. */
export const areEnough = (pairs: readonly (GoldPair | RunOutcome)[]): boolean =>
  hasEnoughTestPairs({
    testPairs: pairs.filter(isTestPair).length,
    testRelations: countRelated(pairs),
  })

/**
 * Computes the scores and their intervals, or null with too few pairs. The seed is fixed, so an interval moves
 * only when predictions do.
 */
export const computeEstimates = (predictions: readonly RunOutcome[]): Estimates | null =>
  areEnough(predictions) ? estimate(predictions.map(toScoredItem), seededRandom(1)) : null

export function computeBreakdown(
  predictions: readonly RunOutcome[],
  counts: Pick<Evaluation, 'trainPairs' | 'disputed' | 'skippedTestPairs'>,
  metric: Metric,
): Breakdown {
  const outcomes = areEnough(predictions) ? predictions.map(toScoredItem) : null
  return {
    trainPairs: counts.trainPairs,
    testPairs: testPairsAmong(predictions).length,
    testRelations: countRelated(predictions),
    disputed: counts.disputed,
    skippedTestPairs: counts.skippedTestPairs,
    unpaired: countUnpaired(predictions),
    shownAsEvidence: predictions.filter(({ shown }) => shown).length,
    estimates: computeEstimates(predictions),
    classes: outcomes ? classScores(outcomes, metric) : [],
    confusions: outcomes ? confusions(outcomes) : [],
  }
}

/** The pairs in a cell of the confusion matrix, the most confident first. */
export function inCell<Outcome extends RunOutcome>(predictions: readonly Outcome[], cell: Cell): Outcome[] {
  const getKey = ({ gold, predicted }: Cell) => `${classKey(gold)}\n${classKey(predicted)}`
  return predictions
    .filter((pair) => listCells(toScoredItem(pair)).some((other) => getKey(other) === getKey(cell)))
    .sort((a, b) => b.confidence - a.confidence)
}

const predictionBatch = 1000

/** The context for predicting `size` pairs after `done` others. Its progress becomes progress through all `total`. */
export const watchBatch = (context: WorkContext, done: number, size: number, total: number): WorkContext => ({
  ...context,
  progress: ({ stage, fraction = 0 }) =>
    context.progress({ stage, fraction: (done + fraction * size) / total }),
})

/** Predicts some pairs, reading them a batch at a time. */
export async function predictAll<Pair extends { readonly pairId: number }>(
  store: Store,
  model: Model,
  pairs: readonly Pair[],
  decide: (pair: Pair, instance: Instance, probabilities: Float32Array) => Decision,
  context: WorkContext,
): Promise<(Pair & Decision)[]> {
  const decided: (Pair & Decision)[] = []
  for (let done = 0; done < pairs.length; done += predictionBatch) {
    context.progress({ stage: 'Predicting', fraction: done / pairs.length })
    const batch = pairs
      .slice(done, done + predictionBatch)
      .map((pair) => ({ pair, instance: readInstance(store, pair.pairId) }))
    const probabilities = await model.predict(
      batch.map(({ instance }) => instance),
      watchBatch(context, done, batch.length, pairs.length),
    )
    batch.forEach(({ pair, instance }, index) => {
      decided.push({ ...pair, ...decide(pair, instance, probabilities[index] ?? new Float32Array()) })
    })
  }
  return decided
}
