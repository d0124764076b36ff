/**
 * Estimates the time and memory of training a network, from the tensor shapes in its graph and a short benchmark of
 * this computer.
 */
import type { TrainingCost } from '../../../shared/views/scores.ts'
import { filled, getSize } from '../../math/arrays.ts'
import { sum } from '../../math/autodiff/operations.ts'
import { isQuantised } from '../../math/autodiff/quantise-training.ts'
import {
  computeGradients,
  inOrder,
  listOperands,
  getParameters,
  type Shape,
  type Tensor,
} from '../../math/autodiff/tensor.ts'
import { matrixProduct } from '../../math/matrix-product.ts'
import type { Example } from '../learner.ts'
import { listClasses } from '../examples.ts'
import type { Encoded, Network } from './network.ts'
import type { Recipe } from './training.ts'

const floatBytes = 4
/** The memory of the process, the runtime and the examples. */
const fixedBytes = 400e6
/**
 * Copies of each trained weight: itself, AdamW's two moments, its gradient in the runtime and in JavaScript, and its
 * best value so far.
 */
const copiesOfLearnt = 6
/** The share of the forward pass's results that is still held when the backward pass begins. */
const heldShare = 0.5
/**
 * Costs relative to one multiply-add in a large matrix product: writing one element of any other result, updating one
 * weight, and a multiply-add in 8 bits with its share of the rounding.
 */
const relativeCost = { element: 60, update: 300, quantised: 0.65 }

export async function computeCost<Input extends Encoded>(
  network: Network<Input>,
  sample: readonly Example[],
  count: number,
  { batch, epochs, rateOf, quantised }: Recipe,
): Promise<Required<TrainingCost>> {
  const lengths = sample.map(({ instance }) => network.encode(instance).length)
  const meanLength = lengths.reduce((total, length) => total + length, 0) / Math.max(1, lengths.length)
  const scores = network.scores(listClasses(sample).length, true)
  const parameters = [...getParameters(scores)]
  const numbersIn = (some: typeof parameters) => some.reduce((total, [, shape]) => total + getSize(shape), 0)
  const learnt = parameters.filter(([name]) => rateOf(name) > 0)

  const wanted = [...computeGradients(sum(scores))].filter(([tensor]) => learns(tensor, rateOf))
  const step = inOrder([scores, ...wanted.map(([, gradient]) => gradient)], listOperands).filter(isComputed)
  const updated = wanted.reduce((total, [{ shape }]) => total + sizeAt(shape, batch.items, meanLength), 0)
  const work =
    step.reduce(
      (total, tensor) =>
        total +
        getWork(tensor, batch.items, meanLength) *
          (isQuantised(tensor.source, quantised) ? relativeCost.quantised : 1),
      0,
    ) +
    relativeCost.update * updated

  const longest = Math.max(1, ...lengths)
  const fullest = Math.max(1, Math.min(batch.items, count, batch.places / longest))
  const activations = inOrder([scores], listOperands)
    .filter(isComputed)
    .reduce((total, { shape }) => total + sizeAt(shape, fullest, longest), 0)
  const numbers =
    2 * numbersIn(parameters) + (copiesOfLearnt - 2) * numbersIn(learnt) + heldShare * activations
  return {
    seconds: (epochs * (count / batch.items) * work) / (await multiplyAddsPerSecond()),
    bytes: fixedBytes + floatBytes * numbers,
  }
}

const buildOperator = ({ source }: Tensor) => (source.kind === 'operation' ? source.operator : undefined)
const isComputed = (tensor: Tensor) => ![undefined, 'Reshape'].includes(buildOperator(tensor))

function learns(tensor: Tensor, rateOf: Recipe['rateOf']): boolean {
  const { source } = buildOperator(tensor) === 'Gather' ? listOperands(tensor)[0]! : tensor
  return source.kind === 'parameter' && rateOf(source.name) > 0
}

const sizeAt = (shape: Shape, batch: number, length: number) =>
  getSize(shape.map((dim) => (typeof dim === 'number' ? dim : dim === 'batch' ? batch : length)))

function getWork(tensor: Tensor, batch: number, length: number): number {
  const size = ({ shape }: Tensor) => sizeAt(shape, batch, length)
  if (buildOperator(tensor) !== 'Gemm') return relativeCost.element * size(tensor)
  // The sizes of the operands (m × k, k × n) and of the result (m × n) multiply to (m k n)².
  const [a, b] = listOperands(tensor)
  return Math.sqrt(size(a!) * size(b!) * size(tensor))
}

async function multiplyAddsPerSecond(): Promise<number> {
  const side = 1024
  const square = filled([side, side], 1)
  let shortest = Infinity
  for (let trial = 0; trial < 5; trial++) {
    const started = performance.now()
    await matrixProduct(square, square)
    shortest = Math.min(shortest, performance.now() - started)
  }
  return side ** 3 / (shortest / 1000)
}
