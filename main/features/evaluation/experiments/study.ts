/** The step that every experiment repeats: fitting a learner to some labelled pairs, and testing it on others. */
import { RelataError } from '../../../../shared/errors.ts'
import type { Fit } from '../../../../shared/experiments.ts'
import { describeUnanswered } from '../../../../shared/llm.ts'
import { score } from '../../../../shared/metrics/scores.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { seededRandom } from '../../../../shared/random.ts'
import { plural } from '../../../../shared/text.ts'
import { enough } from '../../../../shared/views/scores.ts'
import { getLearner } from '../../../models/catalogue.ts'
import type { Example, Model } from '../../../models/learner.ts'
import { readGold, type GoldPair } from '../../../store/labels/gold.ts'
import { bindRelations } from '../../../store/runs/run-relations.ts'
import type { Store } from '../../../store/store.ts'
import { areEnough, countRelated, readExamples, toScoredItem } from '../scoring.ts'
import { offerDevelopment, readTuningExamples } from '../../training/development.ts'
import { computeFingerprint } from '../../training/fingerprint.ts'
import { readFitBackground, nothingToLearn } from '../../training/fitting.ts'
import { testModel, type PairWithLikelihood } from '../test-model.ts'
import { parseSettings } from '../../common/settings.ts'
import { refuseTooLarge } from '../../training/estimate.ts'

export interface LearnerChoice {
  readonly model: string
  readonly settings: Readonly<Record<string, unknown>>
  readonly seed: number
}

export interface TrainingPair extends GoldPair {
  readonly text: string
  readonly examples: readonly Example[]
}

export type Study = Awaited<ReturnType<typeof openStudy>>

/** The labels are read once, so that all fits see the same ones, however long they take. */
export async function openStudy(store: Store, choice: LearnerChoice) {
  const learner = getLearner(choice.model)
  const settings = parseSettings(learner, choice.settings) as LearnerChoice['settings']
  const { train, test, background, bindings } = store.reading(() => {
    const gold = readGold(store)
    const train = gold.train.map((pair): TrainingPair => {
      const examples = readExamples(store, [pair])
      return { ...pair, examples, text: examples[0]?.instance.text ?? '' }
    })
    const background = {
      ...readFitBackground(store),
      development: offerDevelopment(readTuningExamples(store, gold.dev)),
    }
    return { train, test: gold.test, background, bindings: bindRelations(store) }
  })
  if (train.length === 0) throw nothingToLearn()
  await refuseTooLarge(store, learner, settings, train)
  const examplesIn = (pairs: readonly TrainingPair[]) => pairs.flatMap(({ examples }) => examples)

  return {
    train,
    test,
    /** The relations that its labels name, which may be renamed or merged before it ends. */
    bindings,
    training: {
      model: choice.model,
      settings,
      seed: choice.seed,
      fingerprint: computeFingerprint(examplesIn(train)),
      trainPairs: train.length,
      emptyPrecision: 0 as const,
    },
    fit: (pairs: readonly TrainingPair[], seed: number, context: WorkContext) =>
      learner.fit(examplesIn(pairs), settings, { ...context, ...background, random: seededRandom(seed) }),
    predict: (model: Model, pairs: readonly GoldPair[], context: WorkContext) =>
      testModel(store, model, pairs, context, background.relations),
  }
}

/** One model to fit and to test. */
export interface Round {
  readonly title: string
  readonly seed: number
  readonly train: readonly TrainingPair[]
  readonly test: readonly GoldPair[]
}

/** Runs the fits in turn, under one progress bar. */
export async function runRounds(
  study: Study,
  plans: readonly Round[],
  { signal, progress, openServer }: WorkContext,
) {
  const countPairs = ({ train, test }: Round) => train.length + test.length
  const total = plans.reduce((sum, plan) => sum + countPairs(plan), 0)
  const fits: Fit[] = []
  const predictions: PairWithLikelihood[][] = []
  let converged = true
  let done = 0
  for (const plan of plans) {
    signal.throwIfAborted()
    const { title, seed, train, test } = plan
    // A learner's stages each count from 0, so the bar only follows the furthest of them.
    let reached = 0
    const context: WorkContext = {
      signal,
      openServer,
      progress({ stage, fraction = 0 }) {
        reached = Math.max(reached, fraction)
        progress({ stage: `${title}: ${stage}`, fraction: (done + reached * train.length) / total })
      },
    }
    const model = await study.fit(train, seed, context)
    const tested = await study.predict(model, test, context)
    refuseUnanswered(model)
    const outcomes = tested.map(toScoredItem)
    const scores = {
      withOther: score(outcomes, { countOther: true }),
      withoutOther: score(outcomes, { countOther: false }),
    }
    fits.push({ seed, trainPairs: train.length, testPairs: test.length, scores })
    predictions.push(tested)
    converged &&= model.converged !== false
    done += countPairs(plan)
  }
  return { fits, predictions: predictions.flat(), converged }
}

/** Only a run records the pairs that a language model left unanswered. Any other score would hide them. */
export function refuseUnanswered(model: Model): void {
  const unanswered = model.getUnanswered?.()
  if (unanswered)
    throw new RelataError(
      'bad-input',
      `The language model gave ${describeUnanswered(unanswered)}, and this score needs them all: try again to ask about only those.`,
    )
}

/** `place` names where the pairs are, as in "the test split". */
export function refuseTooFew(pairs: Parameters<typeof areEnough>[0], place: string, advice: string): void {
  if (areEnough(pairs)) return
  throw new RelataError(
    'bad-input',
    `A score needs ${enough.testPairs} labelled pairs, ${enough.testRelations} of them with a relation, and ${place} has ${plural(pairs.length, 'pair')}, ${countRelated(pairs)} with a relation: ${advice}.`,
  )
}
