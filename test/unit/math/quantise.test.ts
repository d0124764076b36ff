import { describe, expect, it } from 'vitest'
import { filled, padded, randomised, squaredLength, toRow, type Dense } from '../../../main/math/arrays.ts'
import { dense } from '../../../main/math/autodiff/layers.ts'
import { compileLearning } from '../../../main/math/autodiff/learning.ts'
import * as op from '../../../main/math/autodiff/operations.ts'
import { Program, type CompileOptions } from '../../../main/math/autodiff/program.ts'
import type { QuantisedPasses } from '../../../main/math/autodiff/quantise-training.ts'
import { input, parameter } from '../../../main/math/autodiff/tensor.ts'
import { seededRandom } from '../../../shared/random.ts'

const width = 130
const random = seededRandom(1)
const y = dense('layer', input('x', ['batch', width]), 128)
const withMatrix = (matrix: Dense) =>
  new Map([
    ['layer.weight', matrix],
    ['layer.bias', randomised([128], 1, random)],
  ])

const toSample = (x: Dense) => ({ sample: new Map([['x', x]]) })

async function apply(x: Dense, options: CompileOptions): Promise<Float32Array> {
  await using program = await Program.compile({ y }, options)
  return (await program.run(new Map([['x', x]]))).y.values
}

const compare = (rounded: Float32Array, exact: Float32Array) =>
  Math.sqrt(squaredLength(rounded.map((value, at) => value - exact[at])) / squaredLength(exact))

async function computeError(x: Dense, matrix: Dense, sample = filled([1, width])): Promise<number> {
  const quantised = toSample(sample)
  const weights = withMatrix(matrix)
  const [exact, rounded] = [await apply(x, { weights }), await apply(x, { weights, quantised })]
  return compare(rounded, exact)
}

describe('8-bit products', () => {
  it('are near the exact ones', async () => {
    const error = await computeError(randomised([5, width], 1, random), randomised([128, width], 1, random))
    expect(error).toBeGreaterThan(1e-4)
    expect(error).toBeLessThan(0.02)
  })

  it('keep their precision beside a huge channel that the sample shows', async () => {
    const [x, sample] = [randomised([5, width], 1, random), randomised([20, width], 1, random)]
    const matrix = randomised([128, width], 1, random)
    for (const { values } of [x, sample]) for (let at = 0; at < values.length; at += width) values[at] += 100
    for (let output = 0; output < 128; output++) toRow(matrix, output)[0] = 0
    expect(await computeError(x, matrix)).toBeGreaterThan(0.1)
    expect(await computeError(x, matrix, sample)).toBeLessThan(0.02)
  })

  it.each([1, -1])('do not saturate where every weight is %i and every input the largest', async (weight) => {
    expect(await computeError(filled([2, width], 3), filled([128, width], weight))).toBeLessThan(0.02)
  })

  it('give a row the same result beside a much larger row and a row of zeros', async () => {
    const options = {
      weights: withMatrix(randomised([128, width], 1, random)),
      quantised: toSample(filled([1, width])),
    }
    const x = randomised([3, width], 1, random)
    toRow(x, 1).fill(1000)
    toRow(x, 2).fill(0)
    const together = { shape: [3], values: await apply(x, options) }
    expect(toRow(together, 0)).toEqual(await apply({ shape: [1, width], values: toRow(x, 0) }, options))
    expect(toRow(together, 2)).toEqual(options.weights.get('layer.bias')!.values)
  })
})

describe('8-bit training', () => {
  const shape = [3, 7, width]
  const layer = dense('layer', parameter('x', shape), 128)
  const loss = op.sum(op.multiply(layer, input('probe', layer.shape)))

  /** The relative errors of the loss, and of the gradients of x and of the matrix. */
  async function computeErrors(passes: QuantisedPasses, x: Dense, matrix: Dense, probe: Dense) {
    const feeds = new Map([...withMatrix(matrix), ['x', x], ['probe', probe]])
    async function learn(quantised: QuantisedPasses) {
      await using learning = await compileLearning(loss, (name) => name !== 'layer.bias', quantised)
      const result = await learning.run(feeds, random)
      return [Float32Array.of(result.loss), ...result.gradients.map(({ values }) => values)]
    }
    const [exact, rounded] = [await learn('none'), await learn(passes)]
    return rounded.map((values, index) => compare(values, exact[index]))
  }

  it.each(['backward', 'both'] as const)('is near the exact step, with %s rounded', async (passes) => {
    // A mean of 1 keeps the loss far from 0.
    const [x, matrix, probe] = [shape, [128, width], [3, 7, 128]].map((sizes) => {
      const { values } = randomised(sizes, 1, random)
      return { shape: sizes, values: values.map((value) => value + 1) }
    })
    // Padding has no gradient.
    toRow(probe, 2).fill(0)
    const [lossError, ...errors] = await computeErrors(passes, x, matrix, probe)
    expect(lossError > 0).toBe(passes === 'both')
    expect(lossError).toBeLessThan(0.02)
    expect(errors.map((error) => error > 1e-4 && error < 0.02)).toEqual([true, true])
  })

  it.each([1, -1])('does not saturate where every number is %i', async (value) => {
    const [x, matrix, probe] = [shape, [128, width], [3, 7, 128]].map((sizes) => filled(sizes, value))
    expect(Math.max(...(await computeErrors('both', x, matrix, probe)))).toBeLessThan(1e-4)
  })
})

it('feeds a large embedding table by itself', async () => {
  const table = filled([2 ** 20, 3])
  toRow(table, 7).set([1, 2, 3])
  const rows = op.lookup(parameter('table', table.shape), input('ids', ['batch', 'length'], 'int64'))
  await using program = await Program.compile({ rows }, { weights: new Map([['table', table]]) })
  expect([...(await program.run(new Map([['ids', padded([[7]])]]))).rows.values]).toEqual([1, 2, 3])
})
