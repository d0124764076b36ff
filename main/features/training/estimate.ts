/** Estimating the time and memory that training will take, before it starts. */
import { totalmem } from 'node:os'
import { noEntailment } from '../../../shared/entailment.ts'
import { RelataError } from '../../../shared/errors.ts'
import { llmModel } from '../../../shared/llm.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { seededRandom, shuffled } from '../../../shared/random.ts'
import { gigabytes, type TrainingEstimate } from '../../../shared/views/scores.ts'
import { getLearner } from '../../models/catalogue.ts'
import { entailment } from '../../models/entailment/learner.ts'
import { openJudge } from '../../models/entailment/judge.ts'
import type { Learner } from '../../models/learner.ts'
import { forecastsKept } from '../../models/live/confidence.ts'
import { readInstance } from '../../store/corpus/excerpts.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import {
  assertingDocuments,
  instanceReader,
  readAsserted,
  type AssertedPair,
} from '../../store/entities/entity-pairs.ts'
import { readGold, type GoldPair } from '../../store/labels/gold.ts'
import { writtenRules } from '../../store/facts/rules.ts'
import { Store } from '../../store/store.ts'
import { assertedExamples, assertionsToLearn } from './assertions.ts'
import { readExamples } from '../evaluation/scoring.ts'
import { parseSettings } from '../common/settings.ts'
import {
  adaptToDocuments,
  getEntailment,
  getReplayEntailment,
  readsNoLabels,
  silverPairs,
} from './fitting.ts'
import { estimateExtractor, measureSeconds } from './estimate-extractor.ts'
import { countReplayJudged } from './replay.ts'
import { secondsForVectors } from './vectors.ts'
import type { TrainInput } from './request.ts'

const sampleSize = 300
/** The share of the memory that training may use. The rest is left for the window and the system. */
const memoryShare = 0.75

const getSample = (store: Store, pairs: readonly GoldPair[], derived: readonly AssertedPair[]) =>
  derived.length > 0
    ? assertedExamples(store, derived.slice(0, sampleSize))
    : readExamples(store, pairs.slice(0, sampleSize))

/** Returns the learner's own estimate, if it makes one. Throws if the computer has too little memory for it. */
export async function refuseTooLarge(
  store: Store,
  learner: Learner,
  settings: unknown,
  pairs: readonly GoldPair[],
  derived: readonly AssertedPair[] = [],
) {
  const cost = await learner.estimate?.(
    getSample(store, pairs, derived),
    pairs.length + derived.length,
    settings,
  )
  const room = memoryShare * Math.min(totalmem(), process.constrainedMemory() || Infinity)
  if (!cost || cost.bytes <= room) return cost
  throw new RelataError(
    'too-large',
    `Training this needs about ${gigabytes(cost.bytes)} of memory, and this computer can spare ${gigabytes(room)}: choose a smaller model or batch size, or fine-tune fewer layers.`,
  )
}

/** The time that an entailment model takes over some pairs beside so many labels, from a sample of them. */
async function estimateJudging(
  store: Store,
  name: string,
  pairs: readonly (GoldPair | AssertedPair)[],
  labels: number,
): Promise<number> {
  using judge = pairs.length > 0 ? openJudge(name) : undefined
  if (!judge) return 0
  const readEntityPair = instanceReader(store)
  const drawn = new Set(shuffled(pairs, seededRandom(1)).slice(0, sampleSize))
  // In their own order, the pairs of one document are read together.
  const sample = pairs
    .filter((pair) => drawn.has(pair))
    .map((pair) => ('pairId' in pair ? readInstance(store, pair.pairId) : readEntityPair(pair)))
  return ((await judge.estimateSeconds(sample, readRelations(store), labels)) * pairs.length) / sample.length
}

/** Estimates the cost of training, by timing a small fit if the learner has no estimate. Null with nothing to train on. */
export async function estimateTraining(
  { project, model, ...input }: Omit<TrainInput, 'seed'>,
  context: WorkContext,
): Promise<TrainingEstimate | null> {
  const learner = getLearner(model)
  const given = parseSettings(learner, input.settings) as Record<string, unknown>
  using store = new Store(project)
  const gold = store.reading(() => readGold(store))
  if (model === llmModel) return { seconds: 0, questions: gold.test.length }
  const asserted = assertionsToLearn(store, gold, input)
  const labelled = (asserted?.labelled ?? gold.train).slice(0, input.replay?.labels)
  const derived = asserted?.pairs ?? []
  const settings = derived.length > 0 ? adaptToDocuments({ ...input, model }, given) : given
  const pairs = [...labelled, ...(input.silver ? silverPairs(store) : [])]
  const count = pairs.length + derived.length
  // Judging the test pairs is most of such a run's time. Of the training pairs, only a few hundred are judged.
  const name = getEntailment(settings)
  const tested =
    asserted && name !== noEntailment ? readAsserted(store, assertingDocuments(store).test).pairs : []
  const judged = [
    ...(tested.length > 0 ? tested : [...gold.test, ...gold.dev]),
    ...(readsNoLabels(model, settings) ? [] : pairs.slice(0, forecastsKept)),
  ]
  const replayed = input.replay ? gold.train.slice(0, countReplayJudged(input.replay)) : []
  const judgingSeconds =
    (await estimateJudging(store, name, judged, model === entailment.id ? 0 : count)) +
    (await estimateJudging(store, getReplayEntailment(store, settings), replayed, count / 2))
  if (count === 0 || model === entailment.id)
    return name === noEntailment
      ? null
      : { seconds: judgingSeconds + (await estimateExtractor(store, context)) }
  const own = await refuseTooLarge(store, learner, settings, pairs, derived)
  // Word vectors may take minutes whatever the number of pairs, so their time is estimated separately.
  const { vectors, ...others } =
    'entailment' in settings ? { ...input.settings, entailment: noEntailment } : input.settings
  const vectorSeconds = typeof vectors === 'string' ? secondsForVectors(store, vectors) : 0
  const besidesFit = judgingSeconds + vectorSeconds + (await estimateExtractor(store, context))
  if (own) return { ...own, seconds: own.seconds + besidesFit }

  // The first fit also loads whatever the learner needs, which real training does once as well.
  const sample = getSample(store, pairs, derived)
  const timeFit = (examples: typeof sample) =>
    measureSeconds(() =>
      learner.fit(examples, parseSettings(learner, others), {
        ...context,
        random: seededRandom(1),
        rules: writtenRules(store),
      }),
    )
  const loading = await timeFit(sample.slice(0, 1))
  return { seconds: besidesFit + loading + ((await timeFit(sample)) * count) / sample.length }
}
