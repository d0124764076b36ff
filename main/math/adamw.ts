/**
 * Adam with decoupled weight decay (Loshchilov and Hutter 2019), after clipping the gradient's length:
 *
 *     m ← β₁ m + (1 − β₁) g      v ← β₂ v + (1 − β₂) g²      w ← w − rate (m̂ / (√v̂ + ε) + decay w)
 *
 * where m̂ and v̂ are corrected for having started at zero. A table's rows move only when they are read.
 */
import { toRow, type Dense, type Matrices } from './arrays.ts'
import type { Gradient } from './autodiff/learning.ts'
import { simdRows, type AdamWFactors, type SimdRows } from './simd-rows.ts'

const beta1 = 0.9
const beta2 = 0.999
const epsilon = 1e-8

/**
 * The SIMD kernels reach only their own memory, so the numbers pass through it in blocks that fit the processor's
 * second cache.
 */
const blockSize = 8064
let scratch: { kernels: SimdRows; rows: Float32Array[] } | undefined

function getScratch() {
  if (scratch) return scratch
  const kernels = simdRows(4, blockSize)
  return (scratch = { kernels, rows: [0, 1, 2, 3].map(kernels.row) })
}

export interface Update {
  /** The step's number, from 1. */
  readonly step: number
  readonly rateOf: (name: string) => number
  /** The weight decay of matrices. Biases and gains do not decay. */
  readonly decay: number
  /** The norm to which the whole gradient is clipped. */
  readonly longestGradient: number
}

/** Changes the weights in place. `moments` is the optimiser's whole state, and starts empty. */
export function adamW(
  weights: Matrices,
  moments: Map<string, Dense>,
  gradients: readonly Gradient[],
  { step, rateOf, decay, longestGradient }: Update,
): void {
  const length = Math.sqrt(gradients.reduce((sum, { values }) => sum + sumSquares(values), 0))
  const clipping = Math.min(1, longestGradient / length)
  const correction = Math.sqrt(1 - beta2 ** step)

  for (const { name, rows, values } of gradients) {
    const weight = weights.get(name)!
    const getMoment = (key: string) => {
      if (!moments.has(key)) moments.set(key, { ...weight, values: new Float32Array(weight.values.length) })
      return moments.get(key)!
    }
    const [mean, square] = [getMoment(`${name}/mean`), getMoment(`${name}/square`)]
    const rate = rateOf(name)
    const factors: AdamWFactors = [
      beta1,
      (1 - beta1) * clipping,
      beta2,
      (1 - beta2) * clipping ** 2,
      (rate * correction) / (1 - beta1 ** step),
      epsilon * correction,
      weight.shape.length > 1 ? 1 - rate * decay : 1,
    ]
    const state = [weight.values, mean.values, square.values]
    if (!rows) move(state, 0, values, factors)
    rows?.forEach((row, index) => {
      const gradient = toRow({ shape: [rows.length], values }, index)
      move(state, row * gradient.length, gradient, factors)
    })
  }
}

/** Updates the weights, means and squares from `start` on, for as far as the gradient reaches. */
function move(
  state: readonly Float32Array[],
  start: number,
  gradient: Float32Array,
  factors: AdamWFactors,
): void {
  const { kernels, rows } = getScratch()
  for (let done = 0; done < gradient.length; done += blockSize) {
    const [from, count] = [start + done, Math.min(blockSize, gradient.length - done)]
    state.forEach((values, row) => rows[row]!.set(values.subarray(from, from + count)))
    rows[3]!.set(gradient.subarray(done, done + count))
    kernels.adamW(count, ...factors)
    state.forEach((values, row) => values.set(rows[row]!.subarray(0, count), from))
  }
}

function sumSquares(values: Float32Array): number {
  const { kernels, rows } = getScratch()
  let sum = 0
  for (let done = 0; done < values.length; done += blockSize) {
    const block = values.subarray(done, done + blockSize)
    rows[0]!.fill(0, block.length).set(block)
    sum += kernels.dot(0, 0)
  }
  return sum
}

/**
 * The learning rate's multiplier at a step, counted from 1. It rises linearly during the warm-up, then falls linearly
 * to 0.
 */
export function warmUpAndDecay(step: number, steps: number, warmUpFraction: number): number {
  const warmUp = Math.ceil(steps * warmUpFraction)
  return step <= warmUp ? step / warmUp : (steps + 1 - step) / (steps + 1 - warmUp)
}
