/** Training a run: choosing what it learns from, fitting it, testing it and keeping it. */
import { noEncoder } from '../../../shared/encoders.ts'
import { noEntailment } from '../../../shared/entailment.ts'
import { llmModel } from '../../../shared/llm.ts'
import { score } from '../../../shared/metrics/scores.ts'
import { givesProbabilities } from '../../../shared/probabilities.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom } from '../../../shared/random.ts'
import { classKey, type RelationClass } from '../../../shared/relations.ts'
import type { DevelopmentUse } from '../../../shared/run-details.ts'
import type { TrainResult } from '../../../shared/views/scores.ts'
import { getLearner } from '../../models/catalogue.ts'
import { saveExtractor } from '../../models/extractor/file.ts'
import type { Checkpoints, Development, Model } from '../../models/learner.ts'
import { live } from '../../models/live/learner.ts'
import { readGold } from '../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../store/labels/overlap.ts'
import { findRelation, readRelations } from '../../store/corpus/relations.ts'
import { bindRelations, classTranslator, type RelationBinding } from '../../store/runs/run-relations.ts'
import { keepRun, runWithId } from '../../store/runs/runs.ts'
import { Store } from '../../store/store.ts'
import { assertedExamples, assertionsToLearn, testOnAssertions } from './assertions.ts'
import { fitExtractor } from '../entities/extractor/fit.ts'
import { scoreByDocument } from '../evaluation/by-document/scores.ts'
import { countRelated, readExamples, testPairsAmong, toScoredItem } from '../evaluation/scoring.ts'
import { offerDevelopment, readTuningExamples, scoreDevelopment } from './development.ts'
import { computeFingerprint } from './fingerprint.ts'
import {
  adaptToDocuments,
  getEntailment,
  getReplayEntailment,
  readFitBackground,
  readsNoLabels,
  nothingToLearn,
  silverPairs,
} from './fitting.ts'
import { scoreFromText } from '../evaluation/from-text/score.ts'
import { testModel } from '../evaluation/test-model.ts'
import { liveEncoder } from '../labelling/live/model.ts'
import { parseSettings } from '../common/settings.ts'
import { getCheckpoints, discardPlan, newPlan, readPlan, type Plan } from './unfinished.ts'
import { refuseTooLarge } from './estimate.ts'
import { milestones, replayQueue } from './replay.ts'
import type { TrainInput } from './request.ts'

/** Training on more examples than this is not checkpointed: they are saved as one string, which would grow too long. */
const mostCheckpointed = 100_000

export async function train(
  { project, model, seed, replay, silver = false, tagger, ...input }: TrainInput,
  context: WorkContext,
): Promise<TrainResult> {
  const started = Date.now()
  const learner = getLearner(model)
  const given = parseSettings(learner, input.settings) as Plan['settings']
  using store = new Store(project)
  const { gold, bindings } = store.reading(() => ({ gold: readGold(store), bindings: bindRelations(store) }))
  const extra = silver ? silverPairs(store) : []
  const asserted = assertionsToLearn(store, gold, { ...input, replay })
  const settings = asserted?.pairs.length ? adaptToDocuments({ ...input, model }, given) : given
  const tuningExamples = readTuningExamples(store, gold.dev, asserted !== undefined)
  const isUntrained = readsNoLabels(model, settings, tuningExamples.length > 0)
  const labelled = isUntrained ? [] : (asserted?.labelled ?? gold.train)
  const derived = isUntrained ? [] : (asserted?.pairs ?? [])
  const needsLabels = !learner.written && getEntailment(settings) === noEntailment
  if (labelled.length + extra.length + derived.length === 0 && needsLabels) throw nothingToLearn()
  await refuseTooLarge(store, learner, settings, [...labelled.slice(0, replay?.labels), ...extra], derived)
  // The live model orders the queue, whichever model is then trained on it.
  const encoder = model === live.id ? String(settings.encoder) : liveEncoder(store)
  const entailment = getReplayEntailment(store, settings)
  const chosen = replay
    ? await replayQueue(store, gold, { ...replay, seed, encoder, entailment }, context)
    : labelled
  const makePlan = (pairs: typeof chosen): Plan => ({
    ...newPlan({
      model,
      settings,
      seed,
      started,
      trainPairs: pairs.length + derived.length,
      silverPairs: extra.length,
      examples: [...assertedExamples(store, derived, context), ...readExamples(store, [...pairs, ...extra])],
    }),
    tuningExamples,
    assertions: asserted?.assertions,
    bindings,
    tagger,
  })

  const curve = []
  for (const labels of replay ? milestones(replay.labels) : [])
    curve.push({
      labels,
      scores: (await fitAndTest(store, makePlan(chosen.slice(0, labels)), context)).scores,
    })
  const run = await complete(store, makePlan(chosen), context)
  return { ...run, ...(replay && { curve: [...curve, { labels: chosen.length, scores: run.scores }] }) }
}

/** Resumes from the last checkpoint, with the examples that the training began with. */
export async function resume(
  { project, id }: { project: string; id: string },
  context: WorkContext,
): Promise<TrainResult> {
  using store = new Store(project)
  return await complete(store, readPlan(project, id), context)
}

async function complete(store: Store, plan: Plan, context: WorkContext) {
  const { assertions, examples, tagger = noEncoder } = plan
  const uses = new Set<DevelopmentUse>()
  const noteUse = (use: DevelopmentUse) => void uses.add(use)
  using extractor = await fitExtractor(
    store,
    { tagger, noteUse },
    { ...context, random: seededRandom(plan.seed) },
  )
  const checkpoints =
    assertions && examples.length > mostCheckpointed ? undefined : getCheckpoints(store.path, plan)
  const { model, renamed, predictions, documents, ...tested } = await fitAndTest(store, plan, context, {
    checkpoints,
    noteUse,
  })
  const byEntity = assertions !== undefined
  // A language model's server would be asked about every development pair, and nothing is chosen by them.
  const development =
    plan.model === llmModel
      ? undefined
      : await scoreDevelopment(store, renamed, { byDocument: byEntity, uses }, context)
  const extraction = await scoreFromText(store, extractor, { model: renamed, byEntity }, context)
  context.progress({ stage: 'Saving the run' })
  const run = {
    model: plan.model,
    settings: plan.settings,
    tagger: tagger === noEncoder ? null : tagger,
    seed: plan.seed,
    fingerprint: computeFingerprint(plan.examples),
    at: new Date().toISOString(),
    seconds: (Date.now() - plan.started) / 1000,
    trainPairs: plan.trainPairs,
    silverPairs: plan.silverPairs ?? 0,
    assertions: assertions ?? null,
    converged: model.converged !== false,
    calibrated: givesProbabilities(plan) && getEntailment(plan.settings) === noEntailment,
    outside: null,
    unanswered: model.getUnanswered?.(),
    extraction,
    development,
    ...tested,
  }
  const runId = keepRun(store, run, predictions, model.save(), {
    bindings: listBindings(store, plan),
    documents,
    savedExtractor: saveExtractor(extractor),
  })
  discardPlan(store.path, plan.id)
  return runWithId(store, runId)
}

/** Labelling may go on during a long fit, so the model is tested on the gold and the relations as they are when it ends. */
async function fitAndTest(
  store: Store,
  plan: Plan,
  context: WorkContext,
  { checkpoints, noteUse }: { checkpoints?: Checkpoints; noteUse?: Development['noteUse'] } = {},
) {
  const development = offerDevelopment(plan.tuningExamples, noteUse)
  const fitting = {
    ...context,
    ...readFitBackground(store),
    random: seededRandom(plan.seed),
    checkpoints,
    development,
  }
  const model = await getLearner(plan.model).fit(plan.examples, plan.settings, fitting)
  const classes = model.classes.map(classTranslator(store, listBindings(store, plan)))
  const renamed = { ...model, classes }
  const onDocuments =
    plan.assertions === undefined ? undefined : await testOnAssertions(store, renamed, context)
  const { predicted, skippedTestPairs } = onDocuments
    ? { predicted: [], skippedTestPairs: 0 }
    : await testOnLabels(store, renamed, context)
  const outcomes = onDocuments?.outcomes ?? predicted
  // A run's predictions are kept in its model's names.
  const ownClasses = new Map(
    classes.map((relationClass, index) => [classKey(relationClass), model.classes[index]]),
  )
  const getOwnClass = (relationClass: RelationClass) =>
    ownClasses.get(classKey(relationClass)) ?? relationClass
  return {
    model,
    renamed,
    predictions: predicted.map((pair) => ({ ...pair, relationClass: getOwnClass(pair.relationClass) })),
    documents: onDocuments?.predictions.map(({ documentId, facts }) => ({
      documentId,
      facts: facts.map((fact) => ({ ...fact, ...getOwnClass(fact) })),
    })),
    byDocument: onDocuments && scoreByDocument(store, onDocuments.outcomes),
    testPairs: testPairsAmong(outcomes).length,
    testRelations: countRelated(outcomes),
    skippedTestPairs,
    scores: outcomes.length > 0 ? score(outcomes.map(toScoredItem), { countOther: false }) : null,
  }
}

function listBindings(store: Store, { bindings, examples }: Plan): readonly RelationBinding[] {
  if (bindings) return bindings
  const relations = readRelations(store)
  return [...new Set(examples.flatMap(({ relationClass }) => relationClass.relation ?? []))].flatMap(
    (name) => {
      const relationId = findRelation(relations, name)?.id
      return relationId === undefined ? [] : [{ name, relationId, reversed: false }]
    },
  )
}

async function testOnLabels(store: Store, model: Model, context: WorkContext) {
  const { test, relations, skippedTestPairs } = store.reading(() => ({
    ...readGold(store),
    relations: readRelations(store),
    skippedTestPairs: countSkippedTestPairs(store),
  }))
  return { predicted: await testModel(store, model, test, context, relations), skippedTestPairs }
}
