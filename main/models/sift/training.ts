/**
 * Trains SIFT's two models by counting. The sentence model's inverse temperature is then fitted on held-back
 * sentences, and the cross-sentence model's threshold on the development split, or else with each pair's own document left out.
 */
import { isSameClass } from '../../../shared/metrics/tally.ts'
import { shuffled } from '../../../shared/random.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import { argmax } from '../../math/arrays.ts'
import { fitInverseTemperature, computeForecast } from '../../math/calibration.ts'
import { mapPaced } from '../../math/pacing.ts'
import type { Example, FitContext } from '../learner.ts'
import { placesAmong } from '../examples.ts'
import {
  acrossScorer,
  bestThreshold,
  countPrior,
  featureCounter,
  isAcross,
  type Across,
  type Guess,
} from './across.ts'
import { noCounts } from './counts.ts'
import { listFacts } from './facts.ts'
import { countTree, noTables } from './grammar.ts'
import type { Sift } from './saved.ts'
import { getClaim, sentenceScorer } from './sentence.ts'
import type { SiftSettings } from './settings.ts'
import { buildTree } from './trees.ts'

/** The share of the sentences that is held back for calibration, and the most pairs. They are counted afterwards too. */
const heldBack = { share: 0.2, pairs: 1000 }
const inverseTemperaturePrior = { mean: 0.4, spread: 0.2 }
const thresholdPairs = 20_000

export async function fitSentences(
  examples: readonly Example[],
  classes: readonly RelationClass[],
  settings: SiftSettings,
  context: FitContext,
): Promise<Pick<Sift, 'tables' | 'inverseTemperature'>> {
  const share = Math.min(heldBack.share, heldBack.pairs / examples.length)
  // A sentence's pairs stay together, so that it is parsed once and is not tested on itself.
  const sentences = [...Map.groupBy(examples, ({ instance }) => instance.text).values()]
  const { first = [], later = [] } = Object.groupBy(sentences, () =>
    context.random() < share ? 'later' : 'first',
  )
  const tables = noTables()
  const countAll = (stage: string, some: readonly Example[]) =>
    mapPaced(
      some,
      ({ instance, relationClass }) =>
        countTree(tables, buildTree(instance), getClaim(instance, relationClass)),
      { context, stage },
    )

  await countAll('Counting the trees', first.flat())
  const scoreClasses = sentenceScorer(tables, classes, { ...settings, beam: 0 })
  const calibrationExamples = classes.length > 1 ? later.flat() : []
  const targets = placesAmong(classes, calibrationExamples)
  const forecasts = await mapPaced(
    calibrationExamples,
    ({ instance }, at) => computeForecast(scoreClasses(instance), targets[at]!),
    {
      context,
      stage: 'Calibrating',
    },
  )
  await countAll('Counting the last trees', later.flat())
  return { tables, inverseTemperature: fitInverseTemperature(forecasts, inverseTemperaturePrior) }
}

/** Groups the examples by pair. A pair that has no document counts as a document by itself. */
const listPairs = (examples: readonly Example[]) =>
  Array.from(
    Map.groupBy(examples, ({ instance }) => instance),
    ([instance, own], index) => ({
      instance,
      relationClasses: own.map(({ relationClass }) => relationClass),
      document: instance.place?.document ?? -1 - index,
    }),
  )

/** Trains the cross-sentence model. It also uses the pairs within sentences, since distance is one of its features. */
export async function fitAcross(
  examples: readonly Example[],
  classes: readonly RelationClass[],
  settings: SiftSettings,
  context: FitContext,
): Promise<Across> {
  const pairs = listPairs(examples)
  const facts = pairs.flatMap(({ instance, relationClasses, document }) =>
    relationClasses.flatMap((relationClass) => listFacts(instance, relationClass, document)),
  )
  const across = { priors: noCounts(), features: noCounts(), facts, threshold: 0 }
  for (const example of examples) countPrior(across, example)
  const countFeatures = featureCounter(across, classes, settings)
  await mapPaced(
    pairs,
    ({ instance, relationClasses, document }) => {
      for (const relationClass of relationClasses) countFeatures({ instance, relationClass }, document)
    },
    { context, stage: 'Counting across sentences' },
  )

  const none = classes.findIndex(({ relation }) => relation === null)
  if (none < 0 || classes.length === 1) return across
  const listAcross = (some: typeof pairs) => some.filter(({ instance }) => isAcross(instance))
  // No fact was counted in a development pair's document, so none needs to be left out.
  const development = listAcross(listPairs(context.development?.examples ?? [])).map((pair) => ({
    ...pair,
    document: Infinity,
  }))
  const usesDevelopment = development.some(({ relationClasses }) =>
    relationClasses.some(({ relation }) => relation !== null),
  )
  if (usesDevelopment) context.development?.noteUse('threshold')
  const sample = shuffled(usesDevelopment ? development : listAcross(pairs), context.random).slice(
    0,
    thresholdPairs,
  )
  const scoreClasses = acrossScorer(across, classes, settings)
  function predictBestRelation({ instance, relationClasses, document }: (typeof pairs)[number]): Guess {
    const scores = scoreClasses(instance, document)
    const likeliest = argmax(scores.with(none, -Infinity))
    const right = relationClasses.some(
      (relationClass) => relationClass.relation !== null && isSameClass(relationClass, classes[likeliest]!),
    )
    return { odds: scores[likeliest]! - scores[none]!, right }
  }
  const predictions = await mapPaced(sample, predictBestRelation, { context, stage: 'Setting the threshold' })
  const gold = sample
    .flatMap(({ relationClasses }) => relationClasses)
    .filter(({ relation }) => relation !== null)
  return { ...across, threshold: bestThreshold(predictions, gold.length) }
}
