/**
 * Trains a network to classify pairs, by minimising cross-entropy. In multi-instance learning, each bag is trained on
 * only the sentence that gives the bag's label the highest probability (Zeng et al. 2015).
 */
import { seededRandom } from '../../../shared/random.ts'
import { classKey, type RelationClass } from '../../../shared/relations.ts'
import { argmax, filled, toRow, type Matrices } from '../../math/arrays.ts'
import { crossEntropy } from '../../math/autodiff/layers.ts'
import type { Feeds } from '../../math/autodiff/program.ts'
import { input } from '../../math/autodiff/tensor.ts'
import type { Example, FitContext } from '../learner.ts'
import { buildBags, heldOutF1, holdOut } from '../examples.ts'
import { drawSeed, listSteps, minimise, type Optimisation } from './loop.ts'
import { buildPredictor, type Encoded, type Network } from './network.ts'

export interface Recipe extends Optimisation {
  readonly heldOut: number
  /** Training stops after this many epochs without a better held-out score. */
  readonly patience: number
  readonly bags: boolean
}

interface EncodedExample<Input> {
  readonly input: Input
  readonly target: number
}

type Bag<Input> = readonly EncodedExample<Input>[]

/** The training schedule: the bags of every step, and the held-out examples. Both depend only on the seed. */
export function buildTrainingSchedule<Input extends Encoded>(
  network: Network<Input>,
  classes: readonly RelationClass[],
  examples: readonly Example[],
  recipe: Recipe,
  seed: number,
) {
  const random = seededRandom(seed)
  const targets = new Map(classes.map((relationClass, target) => [classKey(relationClass), target]))
  const { trainingBags, heldOut } = holdOut(
    recipe.bags ? buildBags(examples) : examples.map((one) => [one]),
    recipe.heldOut,
    random,
  )
  const bags = trainingBags.map((bag) =>
    bag.map(({ instance, relationClass }) => ({
      input: network.encode(instance),
      target: targets.get(classKey(relationClass))!,
    })),
  )
  const lengths = bags.map((bag) => bag.reduce((longest, { input }) => Math.max(longest, input.length), 0))
  return { steps: listSteps(bags, lengths, recipe, random), heldOut }
}

/** The cross-entropy of a batch, and its inputs. */
export const buildLoss = <Input extends Encoded>(
  network: Network<Input>,
  classes: number,
  recipe: Optimisation,
) => ({
  loss: crossEntropy(network.scores(classes, true), input('targets', ['batch', classes])),
  feeds(batch: readonly EncodedExample<Input>[]): Feeds {
    const targets = filled([batch.length, classes])
    batch.forEach(({ target }, row) => (toRow(targets, row)[target] = 1 / recipe.batch.items))
    return new Map([...network.feeds(batch.map(({ input }) => input)), ['targets', targets]])
  },
})

/** Changes the weights in place. It stops early on the development split, or else on training pairs that it holds out. */
export async function trainNetwork<Input extends Encoded>(
  network: Network<Input>,
  { classes, weights }: { classes: readonly RelationClass[]; weights: Matrices },
  examples: readonly Example[],
  recipe: Recipe,
  context: FitContext,
): Promise<void> {
  if (classes.length < 2) return
  context.progress({ stage: 'Reading the pairs' })
  const seed = drawSeed(context.random)
  const { development } = context
  const schedule = buildTrainingSchedule(
    network,
    classes,
    examples,
    development ? { ...recipe, heldOut: 0 } : recipe,
    seed,
  )
  const { steps } = schedule
  const heldOut = development?.examples ?? schedule.heldOut
  development?.noteUse('stopping')
  const heldOutInputs = heldOut.map(({ instance }) => network.encode(instance))
  const predict = buildPredictor(network, classes.length, weights)
  const objective = buildLoss(network, classes.length, recipe)

  async function pickLikeliestInstance(bag: Bag<Input>): Promise<EncodedExample<Input>> {
    if (bag.length === 1) return bag[0]!
    const rows = await predict(bag.map(({ input }) => input))
    const probabilities = bag.map(({ target }, index) => rows[index]![target]!)
    return bag[argmax(probabilities)]!
  }

  async function feeds(bags: readonly Bag<Input>[]) {
    const batch = []
    for (const bag of bags) batch.push(await pickLikeliestInstance(bag))
    return objective.feeds(batch)
  }

  const computeF1 = async () => heldOutF1(heldOut, classes, await predict(heldOutInputs))
  const validation = heldOut.length > 0 ? { patience: recipe.patience, computeF1 } : undefined
  await minimise({ loss: objective.loss, steps, seed, feeds, validation }, weights, recipe, context)
}
