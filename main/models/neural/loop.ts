/**
 * The training loop of every network: minimises a loss with AdamW (Loshchilov and Hutter 2019), and keeps the epoch
 * with the best held-out F1. Every random choice follows from the seed and the step, so a fit that is resumed from a
 * checkpoint ends exactly as it would have.
 */
import { RelataError } from '../../../shared/errors.ts'
import { computeMean } from '../../../shared/metrics/spread.ts'
import type { TrainingPoint, WorkContext } from '../../../shared/progress.ts'
import { seededRandom, type Random } from '../../../shared/random.ts'
import { adamW, warmUpAndDecay } from '../../math/adamw.ts'
import type { Dense, Matrices } from '../../math/arrays.ts'
import { compileLearning } from '../../math/autodiff/learning.ts'
import type { Feeds } from '../../math/autodiff/program.ts'
import type { QuantisedPasses } from '../../math/autodiff/quantise-training.ts'
import type { Tensor } from '../../math/autodiff/tensor.ts'
import { shuffledBatches, type BatchLimits } from '../../math/batches.ts'
import type { Checkpoints } from '../learner.ts'

export interface Optimisation {
  readonly epochs: number
  readonly batch: BatchLimits
  /** The peak learning rate of a parameter; at 0 it is frozen. */
  readonly rateOf: (name: string) => number
  readonly warmUp: number
  readonly weightDecay: number
  /** The passes whose large matrix products are 8-bit ones. */
  readonly quantised?: QuantisedPasses
}

export interface Step<Item> {
  readonly batch: readonly Item[]
  /** The number of epochs that are done after this step, with a fraction. */
  readonly epoch: number
}

export interface Objective<Item> {
  /** The sum over a batch, divided by the full batch size, so that a short batch's items weigh no more than others. */
  readonly loss: Tensor
  readonly steps: readonly Step<Item>[]
  readonly seed: number
  /** The loss's inputs, other than the weights. */
  feeds(batch: readonly Item[]): Feeds | Promise<Feeds>
  /** Scores the current weights. Training stops after `patience` epochs without a better score. */
  readonly validation?: { readonly patience: number; computeF1(): Promise<number> }
}

/** The training state that a checkpoint stores as JSON. The weights and the optimiser's moments are stored as arrays. */
interface State {
  step: number
  history: TrainingPoint[]
  /** The losses since the last point of the history. */
  losses: number[]
  best: { f1: number; epoch: number } | null
}

const longestGradient = 1
const curvePoints = 100

export const drawSeed = (random: Random) => Math.floor(random() * 2 ** 30)

/** The batch of every step. `lengths` are the items' sequence lengths. */
export const listSteps = <Item>(
  items: readonly Item[],
  lengths: readonly number[],
  { epochs, batch: limits }: Optimisation,
  random: Random,
): Step<Item>[] =>
  Array.from({ length: epochs }).flatMap((_, epoch) =>
    shuffledBatches(lengths, limits, random).map((batch, index, { length }) => ({
      batch: batch.map((item) => items[item]!),
      epoch: epoch + (index + 1) / length,
    })),
  )

/** Changes the weights in place. */
export async function minimise<Item>(
  objective: Objective<Item>,
  weights: Matrices,
  optimisation: Optimisation,
  { signal, progress, checkpoints }: WorkContext & { readonly checkpoints?: Checkpoints },
): Promise<void> {
  const { steps, seed, validation } = objective
  const learnt = new Map(weights.entries().filter(([name]) => optimisation.rateOf(name) > 0))
  await using learning = await compileLearning(
    objective.loss,
    (name) => learnt.has(name),
    optimisation.quantised,
  )

  const saved = checkpoints?.load()
  const state = saved ? (JSON.parse(saved.state) as State) : { step: 0, history: [], losses: [], best: null }
  /** The optimiser's moments, and the best weights so far. */
  const stateArrays = saved?.arrays ?? new Map<string, Dense>()
  for (const [name, weight] of learnt) {
    weight.values.set(stateArrays.get(name)?.values ?? [])
    stateArrays.set(name, weight)
  }

  async function trainStep(batch: readonly Item[], step: number): Promise<number> {
    const feeds = new Map([...weights, ...(await objective.feeds(batch))])
    const { loss, gradients } = await learning.run(feeds, seededRandom(seed + step))
    if (!Number.isFinite(loss))
      throw new RelataError('bad-input', 'Training diverged: lower the learning rate.')
    const share = warmUpAndDecay(step, steps.length, optimisation.warmUp)
    adamW(weights, stateArrays, gradients, {
      step,
      rateOf: (name) => share * optimisation.rateOf(name),
      decay: optimisation.weightDecay,
      longestGradient,
    })
    // Left to the garbage collector, so much memory would set off a full collection at every other step.
    for (const { values } of gradients) (values.buffer as ArrayBuffer).transfer(0)
    return (loss * optimisation.batch.items) / batch.length
  }

  /** On a tie the later weights are kept, but the count towards early stopping is not reset. */
  function keepIfBest(f1: number, epoch: number): void {
    if (f1 > (state.best?.f1 ?? 0)) state.best = { f1, epoch }
    if (f1 !== state.best?.f1) return
    for (const [name, { shape, values }] of learnt)
      stateArrays.set(`${name}/best`, { shape, values: values.slice() })
  }

  for (const { batch, epoch } of steps.slice(state.step)) {
    const stage = `Epoch ${Math.ceil(epoch)} of ${optimisation.epochs}`
    progress({ stage, fraction: state.step / steps.length, history: state.history })
    signal.throwIfAborted()
    state.losses.push(await trainStep(batch, ++state.step))
    const f1 = Number.isInteger(epoch) ? await validation?.computeF1() : undefined
    if (f1 !== undefined) keepIfBest(f1, epoch)
    if (Number.isInteger(epoch) || state.losses.length >= steps.length / curvePoints) {
      const losses = state.losses.splice(0)
      state.history = [...state.history, { epoch, loss: computeMean(losses), f1 }]
    }
    if (validation && state.best && epoch - state.best.epoch >= validation.patience) break
    checkpoints?.offer(JSON.stringify(state), stateArrays)
  }
  progress({ stage: 'Trained', fraction: 1, history: state.history })
  if (state.best) for (const [name, { values }] of learnt) values.set(stateArrays.get(`${name}/best`)!.values)
}
