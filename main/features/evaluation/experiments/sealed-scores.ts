/** One use of the seal: scoring a system on the sealed pairs, or testing two against each other there. */
import { RelataError } from '../../../../shared/errors.ts'
import type { SealedScore, SealedSystem } from '../../../../shared/experiments.ts'
import { estimate } from '../../../../shared/metrics/bootstrap.ts'
import { comparePaired, type PairedItem } from '../../../../shared/metrics/paired.ts'
import { byDirection } from '../../../../shared/metrics/tally.ts'
import type { Metric } from '../../../../shared/metrics/types.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { seededRandom } from '../../../../shared/random.ts'
import { noRelation } from '../../../../shared/relations.ts'
import { trainingDetails } from '../../../../shared/run-details.ts'
import { plural } from '../../../../shared/text.ts'
import { comparisonRounds } from '../../../../shared/views/comparison.ts'
import { isOutside, titleOfRun, type RunView } from '../../../../shared/views/scores.ts'
import type { LackingAnswers } from '../../../../shared/views/seal.ts'
import type { Model } from '../../../models/learner.ts'
import { readRelations, type StoredRelation } from '../../../store/corpus/relations.ts'
import { readSealedGold, type GoldPair } from '../../../store/labels/gold.ts'
import { countPairsWithCopies, countSkippedTestPairs } from '../../../store/labels/overlap.ts'
import { findSealingTime, nextEventTime, recordSealEvent } from '../../../store/labels/seal.ts'
import { listPredictions, runWithId } from '../../../store/runs/runs.ts'
import { Store } from '../../../store/store.ts'
import { loadRunModel } from '../../training/run-model.ts'
import { testFingerprint } from '../comparison/outcomes.ts'
import { judgeRun, outcomeKey } from '../run-outcomes.ts'
import { countUnpaired, toScoredItem, type RunOutcome } from '../scoring.ts'
import { testModel } from '../test-model.ts'
import { refuseUnsealed } from './sealing.ts'
import { openStudy, refuseTooFew, refuseUnanswered, type LearnerChoice } from './study.ts'

/** A run, or a model that is fitted now. */
export type Candidate = { readonly runId: number } | LearnerChoice

interface SealedScoreInput {
  readonly project: string
  readonly candidate: Candidate
  readonly againstId?: number
  /** Whether an outside run may be scored although it has no answer for some sealed pairs. */
  readonly allowMissing: boolean
}

/** The sealed pairs, with the relations that their gold names. */
interface SealedSet {
  readonly test: readonly GoldPair[]
  readonly relations: StoredRelation[]
}

interface TestedSystem {
  readonly system: Omit<SealedSystem, 'estimates'>
  readonly outcomes: readonly RunOutcome[]
}

/** The use is saved before anybody can see a score. Whatever refuses it comes earlier, and counts no use. */
export async function scoreSealed(
  { project, candidate, againstId, allowMissing }: SealedScoreInput,
  context: WorkContext,
): Promise<SealedScore> {
  using store = new Store(project)
  refuseUnsealed(store)
  const runId = 'runId' in candidate ? candidate.runId : undefined
  if (againstId !== undefined && againstId === runId)
    throw new RelataError('bad-input', `Choose two runs: both are run ${againstId}.`)
  const { sealed, figures } = store.reading(() => readSealedSet(store))
  refuseTooFew(sealed.test, 'the sealed split', 'label more test pairs, or seal a larger share')
  const runIds = [runId, againstId].filter((id) => id !== undefined)
  const refusal = listLackingAnswers(store, runIds, sealed.test).find(({ canScore }) => !canScore || !allowMissing)
  if (refusal) throw new RelataError('bad-input', `${refusal.message} No use was counted.`)

  const first = await testCandidate(store, candidate, sealed, context)
  const second = againstId === undefined ? undefined : await testCandidate(store, { runId: againstId }, sealed, context)
  context.progress({ stage: 'Scoring' })
  const scored = { ...scoreSystem(first), ...figures, ...(second && { comparison: compareSystems(first, second) }) }
  return store.transaction(() => {
    const use = { kind: 'scored', at: nextEventTime(store), ...scored } as const
    recordSealEvent(store, use)
    return use
  })
}

function readSealedSet(store: Store) {
  const { test, disputed } = readSealedGold(store)
  return {
    sealed: { test, relations: readRelations(store) },
    figures: {
      testPairs: test.length,
      testFingerprint: testFingerprint(store, test),
      disputed,
      skippedTestPairs: countSkippedTestPairs(store, 'sealed'),
      shownAsEvidence: test.filter(({ shown }) => shown).length,
      alsoInTraining: countPairsWithCopies(store, test.map(({ pairId }) => pairId)),
    },
  }
}

/** Counts the pairs that a run has an answer for. It reads no answer, so it is no use of the seal. */
function countAnswered(store: Store, runId: number, pairs: readonly GoldPair[]): number {
  const answered = new Set(listPredictions(store, runId).flatMap(({ pairId, unanswered }) => (unanswered ? [] : pairId)))
  return pairs.filter(({ pairId }) => answered.has(pairId)).length
}

export const listLackingAnswers = (store: Store, runIds: readonly number[], sealed: readonly GoldPair[]): LackingAnswers[] =>
  runIds.flatMap((runId) => {
    const run = runWithId(store, runId)
    const missing = isOutside(run) ? sealed.length - countAnswered(store, runId, sealed) : 0
    if (missing === 0) return []
    const canScore = missing < sealed.length
    const message = canScore
      ? `${titleOfRun(run)} has no answer for ${missing.toLocaleString('en')} of the ${plural(sealed.length, 'sealed pair')}, which would be scored as “no relation”.`
      : `${titleOfRun(run)} has no answer for any sealed pair: add a prediction file that covers the whole test split.`
    return { message, canScore }
  })

async function testCandidate(store: Store, candidate: Candidate, { test, relations }: SealedSet, context: WorkContext): Promise<TestedSystem> {
  async function predict(model: Model) {
    const outcomes = await testModel(store, model, test, context, relations)
    refuseUnanswered(model)
    return outcomes
  }
  if (!('runId' in candidate)) {
    const { fit, train, training } = await openStudy(store, candidate)
    const model = await fit(train, candidate.seed, context)
    const system = { ...training, ...trainingDetails.parse({ converged: model.converged }) }
    return { system, outcomes: await predict(model) }
  }
  const run = runWithId(store, candidate.runId)
  const system = describeRun(store, run, test)
  if (!run.outside) return { system, outcomes: await predict(loadRunModel(store, run.id)) }

  const judged = judgeRun(store, run.id, { test }, 'sealed')
  const known = new Set(judged.map(({ pairId }) => pairId))
  const labelledLater = test.filter(({ pairId }) => !known.has(pairId))
  const missing = test.length - countAnswered(store, run.id, test)
  return {
    system: { ...system, outside: run.outside, missing, unpaired: countUnpaired(judged) },
    outcomes: [...judged, ...labelledLater.map((pair) => ({ ...pair, relationClass: noRelation, confidence: 1 }))],
  }
}

function describeRun(store: Store, run: RunView, sealed: readonly GoldPair[]): TestedSystem['system'] {
  const { model, settings, seed, fingerprint, trainPairs, at: runAt } = run
  const isEarlier = runAt < (findSealingTime(store) ?? '')
  return {
    ...{ model, settings, seed, fingerprint, trainPairs, runAt },
    ...trainingDetails.parse(run),
    emptyPrecision: 0,
    scoredBefore: isEarlier ? countAnswered(store, run.id, sealed) : 0,
  }
}

const scoreSystem = ({ system, outcomes }: TestedSystem): SealedSystem => ({
  ...system,
  estimates: estimate(outcomes.map(toScoredItem), seededRandom(1)),
})

/** Tests the difference under every metric, since the test cannot be made again without another use. */
function compareSystems(first: TestedSystem, second: TestedSystem): SealedScore['comparison'] {
  const [seed, rounds] = [1, comparisonRounds.usual]
  const [ones, others] = [indexOutcomes(first), indexOutcomes(second)]
  const listPredicted = (outcome: RunOutcome | undefined) => (outcome ? toScoredItem(outcome).predicted : [noRelation])
  const items = [...new Map([...ones, ...others])].map(
    ([key, outcome]): PairedItem => ({
      ...toScoredItem(outcome),
      first: listPredicted(ones.get(key)),
      second: listPredicted(others.get(key)),
    }),
  )
  const testBy = (metric: Metric) => {
    const { difference, low, high, p } = comparePaired(items, metric, seededRandom(seed), rounds)
    return { difference, low, high, p }
  }
  const testAll = (countOther: boolean) =>
    byDirection((direction) => ({
      micro: testBy({ direction, countOther, average: 'micro' }),
      macro: testBy({ direction, countOther, average: 'macro' }),
    }))
  return {
    against: scoreSystem(second),
    seed,
    rounds,
    passages: new Set(items.map(({ group }) => group)).size,
    tests: { withOther: testAll(true), withoutOther: testAll(false) },
  }
}

const indexOutcomes = ({ outcomes }: TestedSystem) => new Map(outcomes.map((outcome) => [outcomeKey(outcome), outcome]))
