/** Two runs on the test pairs that both predicted, against today's gold. */
import { RelataError } from '../../../shared/errors.ts'
import { comparePaired } from '../../../shared/metrics/paired.ts'
import { classScores } from '../../../shared/metrics/scores.ts'
import type { Direction, Metric } from '../../../shared/metrics/types.ts'
import { seededRandom } from '../../../shared/random.ts'
import type { Comparison, Difference, DifferenceKind } from '../../../shared/views/comparison.ts'
import { excerptOf, sceneOf } from '../../store/excerpts.ts'
import { readGold } from '../../store/gold.ts'
import type { Store } from '../../store/store.ts'
import { areEnough, judgeRun, trialOf, type Judged } from '../evaluation.ts'
import { areAlike, isRight, runWithPredictions, testFingerprint } from './judged.ts'

export interface Rivals {
  readonly runId: number
  readonly againstId: number
  readonly metric: Metric
}

export type Resampling = Pick<Comparison, 'seed' | 'rounds'>

/** One pair, as the first run and the second judged it. */
type Both = readonly [Judged, Judged]

function judgeBoth(store: Store, { runId, againstId }: Rivals) {
  if (runId === againstId) throw new RelataError('bad-input', `Choose two runs: both are run ${runId}.`)
  const gold = readGold(store)
  const judge = (id: number) => judgeRun(store, runWithPredictions(store, id).id, gold)
  const [first, second] = [judge(runId), new Map(judge(againstId).map((pair) => [pair.pairId, pair]))]
  const common = first.flatMap((pair): Both[] => {
    const other = second.get(pair.pairId)
    return other ? [[pair, other]] : []
  })
  return { common, leftOut: first.length + second.size - 2 * common.length }
}

function differing(common: readonly Both[], direction: Direction): Record<DifferenceKind, Both[]> {
  const all = common.filter(([first, second]) => !areAlike(first.verdict, second.verdict, direction))
  const beats = (one: Judged, other: Judged) => isRight(one, direction) && !isRight(other, direction)
  return {
    all,
    first: all.filter(([first, second]) => beats(first, second)),
    second: all.filter(([first, second]) => beats(second, first)),
  }
}

export function compareRuns(store: Store, { seed, rounds, ...rivals }: Rivals & Resampling): Comparison {
  const { metric } = rivals
  const { common, leftOut } = judgeBoth(store, rivals)
  const pairs = common.map(([first]) => first)
  const { all, first, second } = differing(common, metric.direction)
  const trials = common.map(([one, other]) => ({
    gold: one.verdicts,
    group: one.passageId,
    first: [one.verdict],
    second: [other.verdict],
  }))
  return {
    metric,
    seed,
    rounds,
    fingerprint: testFingerprint(store, pairs),
    testPairs: pairs.length,
    passages: new Set(pairs.map(({ passageId }) => passageId)).size,
    leftOut,
    differing: { all: all.length, first: first.length, second: second.length },
    test: areEnough(pairs) ? comparePaired(trials, metric, seededRandom(seed), rounds) : null,
    classes: areEnough(pairs) ? classesOf(common, metric) : [],
  }
}

function classesOf(common: readonly Both[], metric: Metric): Comparison['classes'] {
  // The runs share their gold, so both lists have the same classes in the same order.
  const inGold = (run: 0 | 1) =>
    classScores(
      common.map((both) => trialOf(both[run])),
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

export function differencesOf(
  store: Store,
  { kind, offset, limit, ...rivals }: Rivals & { kind: DifferenceKind; offset: number; limit: number },
): Difference[] {
  const { direction } = rivals.metric
  const pairs = differing(judgeBoth(store, rivals).common, direction)[kind]
  return pairs.slice(offset, offset + limit).map((both) => ({
    ...excerptOf(store, sceneOf(store, both[0].pairId)),
    gold: both[0].verdicts,
    answers: both.map((pair) => ({ verdict: pair.verdict, right: isRight(pair, direction) })),
  }))
}
