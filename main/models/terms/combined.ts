/**
 * The joint space together with popularity, graph neighbours and sentence evidence (clues.ts), weighed by
 * a linear SVM.
 *
 * A fact that had a part in its own features would look surer in training than any new fact can. So the
 * space is learnt from the second training set and the SVM from the first, which is dealt into folds: a
 * pair's precedents are counted without the facts of its fold. Folds go by the pair alone, not by its label.
 */
import type { z } from 'zod'
import { filled, type Dense } from '../../math/arrays.ts'
import { operatorOf } from '../../math/operator.ts'
import { pause } from '../../math/pacing.ts'
import { closeness, graphLinks, precedents, sentenceEvidence } from './clues.ts'
import { fitDetector } from './detector.ts'
import { featuresOf } from './features.ts'
import { jointSpace, neighbourhoodsOf } from './joint-space.ts'
import type { Lesson, Pairs, TermContext, TermMethod } from './method.ts'
import { bothSets, factsOf, joined, pairsAmong, pairsWhere } from './pairs.ts'
import { positiveWeightSetting, spaceSettings, typesSetting } from './settings.ts'

const schema = spaceSettings.extend({ types: typesSetting, positiveWeight: positiveWeightSetting(3) })
type Settings = z.infer<typeof schema>

const folds = 8

/** The features of the first training set, and a way to those of any new pairs. */
export async function combinedFeatures(lesson: Lesson, settings: Settings, context: TermContext) {
  const [first, second] = lesson.sets
  const features = featuresOf(lesson, settings.types)
  const nearest = await neighbourhoodsOf(features, settings.k, context)
  const rejected = pairsAmong(lesson, lesson.rejected, second)
  const space = await jointSpace({ features, nearest, facts: factsOf(second), rejected }, settings, context)
  const clues = [closeness(space), closeness(features), graphLinks(lesson), sentenceEvidence(lesson)]
  const fixed = (pairs: Pairs) => clues.flatMap((clue) => clue(pairs))
  const precedentsIn = precedents(lesson, nearest)

  const foldOf = first.heads.map(() => Math.floor(context.random() * folds))
  const counted: Float32Array[] = []
  for (let fold = 0; fold < folds; fold++) {
    await pause(context, { stage: 'Counting precedents', fraction: fold / folds })
    const others = pairsWhere(first, (pair) => foldOf[pair] !== fold && first.holds[pair] === 1)
    const places = foldOf.map((_, pair) => pair).filter((pair) => foldOf[pair] === fold)
    const columns = precedentsIn(joined(others, factsOf(second)))(
      pairsWhere(first, (pair) => foldOf[pair] === fold),
    )
    for (const [index, column] of columns.entries()) {
      const whole = (counted[index] ??= new Float32Array(foldOf.length))
      places.forEach((pair, place) => (whole[pair] = column[place]!))
    }
  }
  const ofAllFacts = precedentsIn(factsOf(bothSets(lesson)))
  return {
    space,
    training: tableOf([...fixed(first), ...counted]),
    of: (pairs: Pairs) => tableOf([...fixed(pairs), ...ofAllFacts(pairs)]),
  }
}

function tableOf(columns: readonly Float32Array[]): Dense {
  const [height, width] = [columns[0]!.length, columns.length]
  const table = filled([height, width])
  for (const [index, column] of columns.entries())
    for (let row = 0; row < height; row++) table.values[row * width + index] = column[row]!
  return table
}

export const combined: TermMethod<Settings> = {
  id: 'combined',
  name: 'Combined',
  summary:
    'Weighs the joint space with popularity, the facts of similar terms, and any sentences that the two share.',
  settings: schema,
  async fit(lesson, settings, context) {
    const { space, training, of } = await combinedFeatures(lesson, settings, context)
    const detector = await fitDetector(
      operatorOf(training),
      lesson.sets[0].holds,
      settings.positiveWeight,
      context,
    )
    return { ...detector, score: (pairs) => detector.score(operatorOf(of(pairs))), space }
  },
}
