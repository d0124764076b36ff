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
import { isOutside, titleOfRun } from '../../../../shared/views/scores.ts'
import type { LackingAnswers } from '../../../../shared/views/seal.ts'
import type { Model } from '../../../models/learner.ts'
import { findShareSealedBy, nextEventTime, recordSealEvent } from '../../../store/labels/seal.ts'
import { runWithId } from '../../../store/runs/runs.ts'
import { Store } from '../../../store/store.ts'
import { loadRunModel } from '../../training/run-model.ts'
import { scoreByDocument } from '../by-document/scores.ts'
import { scoreSealedFromText } from '../from-text/score.ts'
import { outcomeKey } from '../run-outcomes.ts'
import { countUnpaired, isOfEntities, toScoredItem, type RunOutcome } from '../scoring.ts'
import { readSealedSet, type SealedSet } from './sealed-sets.ts'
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
  const chosen = againstId === undefined ? [runId] : [runId, againstId]
  const { sealed, figures } = store.reading(() => {
    const sealed = readSealedSet(store, chosen)
    return { sealed, figures: { testPairs: sealed.test.length, ...sealed.describe() } }
  })
  refuseTooFew(sealed.test, 'the sealed split', 'label more test pairs, or seal a larger share')
  const runIds = chosen.filter((id) => id !== undefined)
  const refusal = listLackingAnswers(store, runIds, sealed).find(({ canScore }) => !canScore || !allowMissing)
  if (refusal) throw new RelataError('bad-input', `${refusal.message} No use was counted.`)

  const first = await testCandidate(store, candidate, sealed, context)
  const second =
    againstId === undefined ? undefined : await testCandidate(store, { runId: againstId }, sealed, context)
  context.progress({ stage: 'Scoring' })
  const scored = {
    ...scoreSystem(first),
    ...figures,
    ...(second && { comparison: compareSystems(first, second) }),
  }
  return store.transaction(() => {
    const use = { kind: 'scored', at: nextEventTime(store), ...scored } as const
    recordSealEvent(store, use)
    return use
  })
}

export const listLackingAnswers = (
  store: Store,
  runIds: readonly number[],
  sealed: SealedSet,
): LackingAnswers[] =>
  runIds.flatMap((runId) => {
    const run = runWithId(store, runId)
    const pairs = sealed.test.length
    const missing = isOutside(run) ? pairs - sealed.countAnswered(runId) : 0
    if (missing === 0) return []
    const canScore = missing < pairs
    const message = canScore
      ? `${titleOfRun(run)} has no answer for ${missing.toLocaleString('en')} of the ${plural(pairs, 'sealed pair')}, which would be scored as “no relation”.`
      : `${titleOfRun(run)} has no answer for any sealed pair: add a prediction file that covers the whole test split.`
    return { message, canScore }
  })

async function testCandidate(
  store: Store,
  candidate: Candidate,
  sealed: SealedSet,
  context: WorkContext,
): Promise<TestedSystem> {
  async function predict(model: Model) {
    const outcomes = await sealed.testModel(model, context)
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
  const outcomes = run.outside ? sealed.judgeOutside(run.id) : await predict(loadRunModel(store, run.id))
  const { model, settings, seed, fingerprint, trainPairs, at: runAt } = run
  const system: TestedSystem['system'] = {
    ...{ model, settings, seed, fingerprint, trainPairs, runAt },
    ...trainingDetails.parse(run),
    emptyPrecision: 0,
    scoredBefore: sealed.countAnswered(run.id, findShareSealedBy(store, runAt)),
    ...(run.outside && {
      outside: run.outside,
      missing: sealed.test.length - sealed.countAnswered(run.id),
      unpaired: countUnpaired(outcomes),
    }),
    byDocument: sealed.byDocument ? scoreByDocument(store, outcomes.filter(isOfEntities)) : undefined,
    extraction: await scoreSealedFromText(store, run.id, context),
  }
  return { system, outcomes }
}

const scoreSystem = ({ system, outcomes }: TestedSystem): SealedSystem => ({
  ...system,
  estimates: estimate(outcomes.map(toScoredItem), seededRandom(1)),
})

/** Tests the difference under every metric, since the test cannot be made again without another use. */
function compareSystems(first: TestedSystem, second: TestedSystem): SealedScore['comparison'] {
  const [seed, rounds] = [1, comparisonRounds.usual]
  const [ones, others] = [indexOutcomes(first), indexOutcomes(second)]
  const listPredicted = (outcome: RunOutcome | undefined) =>
    outcome ? toScoredItem(outcome).predicted : [noRelation]
  const items = [...new Map([...ones, ...others])].map(([key, outcome]): PairedItem => ({
    ...toScoredItem(outcome),
    first: listPredicted(ones.get(key)),
    second: listPredicted(others.get(key)),
  }))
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

const indexOutcomes = ({ outcomes }: TestedSystem) =>
  new Map(outcomes.map((outcome) => [outcomeKey(outcome), outcome]))
