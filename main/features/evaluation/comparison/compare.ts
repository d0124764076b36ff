/** Two runs on the test pairs that both predicted, against today's gold. */
import { RelataError } from '../../../../shared/errors.ts'
import { comparePaired } from '../../../../shared/metrics/paired.ts'
import { classScores } from '../../../../shared/metrics/scores.ts'
import type { Direction, Metric } from '../../../../shared/metrics/types.ts'
import { seededRandom, shuffled } from '../../../../shared/random.ts'
import { noRelation } from '../../../../shared/relations.ts'
import type { Comparison, Difference, DifferenceKind } from '../../../../shared/views/comparison.ts'
import { readTestGold } from '../../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../../store/labels/overlap.ts'
import type { Store } from '../../../store/store.ts'
import {
  areEnough,
  isOfEntities,
  isUnpaired,
  testPairsAmong,
  toScoredItem,
  type RunOutcome,
} from '../scoring.ts'
import { excerptOfOutcome, judgeRun, outcomeKey } from '../run-outcomes.ts'
import { giveSameAnswer, isRight, runWithPredictions, testFingerprint } from './outcomes.ts'

export interface RunPair {
  readonly runId: number
  readonly againstId: number
  readonly metric: Metric
}

export type Resampling = Pick<Comparison, 'seed' | 'rounds'>

/** The first run's and the second run's prediction of one pair. */
type Both = readonly [RunOutcome, RunOutcome]

function judgeBoth(store: Store, { runId, againstId }: RunPair) {
  if (runId === againstId) throw new RelataError('bad-input', `Choose two runs: both are run ${runId}.`)
  const gold = readTestGold(store)
  const readRun = (id: number) =>
    new Map(judgeRun(store, runWithPredictions(store, id).id, gold).map((each) => [outcomeKey(each), each]))
  const [first, second] = [readRun(runId), readRun(againstId)]
  const common: Both[] = []
  let leftOut = 0
  for (const [key, outcome] of new Map([...first, ...second])) {
    // A run that has no prediction for spans outside the test pairs is taken to predict no relation there.
    const unanswered = isUnpaired(outcome)
      ? { ...outcome, relationClass: noRelation, further: [] }
      : undefined
    const [one, other] = [first.get(key) ?? unanswered, second.get(key) ?? unanswered]
    if (one && other) common.push([one, other])
    else leftOut++
  }
  return { common, leftOut }
}

function differing(common: readonly Both[], direction: Direction): Record<DifferenceKind, Both[]> {
  const all = common.filter(([first, second]) => !giveSameAnswer(first, second, direction))
  const beats = (one: RunOutcome, other: RunOutcome) => isRight(one, direction) && !isRight(other, direction)
  return {
    all,
    first: all.filter(([first, second]) => beats(first, second)),
    second: all.filter(([first, second]) => beats(second, first)),
  }
}

export function compareRuns(store: Store, { seed, rounds, ...runPair }: RunPair & Resampling): Comparison {
  const { metric } = runPair
  const { common, leftOut } = judgeBoth(store, runPair)
  const pairs = testPairsAmong(common.map(([first]) => first))
  const { all, first, second } = differing(common, metric.direction)
  const outcomes = common.map(([one, other]) => {
    const { predicted, ...trial } = toScoredItem(one)
    return { ...trial, first: predicted, second: toScoredItem(other).predicted }
  })
  return {
    metric,
    seed,
    rounds,
    fingerprint: testFingerprint(store, pairs),
    testPairs: pairs.length,
    byDocument: pairs.some(isOfEntities),
    passages: new Set(pairs.map(({ passageId }) => passageId)).size,
    leftOut,
    skippedTestPairs: countSkippedTestPairs(store),
    differing: { all: all.length, first: first.length, second: second.length },
    test: areEnough(pairs) ? comparePaired(outcomes, metric, seededRandom(seed), rounds) : null,
    classes: areEnough(pairs) ? listClasses(common, metric) : [],
  }
}

function listClasses(common: readonly Both[], metric: Metric): Comparison['classes'] {
  // The runs share their gold, so both lists have the same classes in the same order.
  const inGold = (run: 0 | 1) =>
    classScores(
      common.map((both) => toScoredItem(both[run])),
      metric,
    ).filter(({ gold }) => gold > 0)
  const second = inGold(1)
  return inGold(0).map(({ relation, reversed, gold, f1 }, index) => ({
    relation,
    reversed,
    gold,
    first: f1,
    second: second[index]?.f1 ?? 0,
  }))
}

export function computeDifferences(
  store: Store,
  { kind, offset, limit, ...runPair }: RunPair & { kind: DifferenceKind; offset: number; limit: number },
): Difference[] {
  const { direction } = runPair.metric
  const all = differing(judgeBoth(store, runPair).common, direction)[kind]
  // Labelled pairs come in a random order already, but pairs of entities come a document at a time.
  const pairs = all.some(([outcome]) => isOfEntities(outcome)) ? shuffled(all, seededRandom(1)) : all
  return pairs.slice(offset, offset + limit).map((both) => ({
    ...excerptOfOutcome(store, both[0]),
    gold: both[0].relationClasses,
    answers: both.map((pair) => ({
      verdict: pair.relationClass,
      further: (pair.further ?? []).map(({ relationClass }) => relationClass),
      right: isRight(pair, direction),
    })),
  }))
}
