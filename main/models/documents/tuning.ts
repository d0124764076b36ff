/** Sets the threshold of a model of documents on the development split. */
import { isSameClass } from '../../../shared/metrics/tally.ts'
import { pause } from '../../math/pacing.ts'
import type { FitContext, Model } from '../learner.ts'
import { chooseThreshold } from './stacking.ts'

/** Undefined if there is no development split. */
export async function tuneThreshold(model: Model, context: FitContext): Promise<number | undefined> {
  const { development } = context
  if (!development) return undefined
  const pairs = Map.groupBy(development.examples, ({ instance }) => instance)
  const answers: { probability: number; holds: boolean }[] = []
  for (const [done, [instance, own]] of [...pairs].entries()) {
    if (done % 1000 === 0)
      await pause(context, { stage: 'Setting the threshold', fraction: done / pairs.size })
    const [row] = await model.predict([instance])
    model.classes.forEach((relationClass, index) => {
      const probability = row![index]!
      if (relationClass.relation === null || probability === 0) return
      answers.push({
        probability,
        holds: own.some((example) => isSameClass(example.relationClass, relationClass)),
      })
    })
  }
  development.noteUse('threshold')
  const facts = development.examples.filter(({ relationClass }) => relationClass.relation !== null)
  return chooseThreshold(facts.length, answers)
}
