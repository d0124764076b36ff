import { Matrix, SingularValueDecomposition } from 'ml-matrix'
import { describe, expect, it } from 'vitest'
import { simdRows } from '../../../main/math/simd-rows.ts'
import { truncatedSvd } from '../../../main/math/truncated-svd.ts'
import { seededRandom } from '../../../shared/random.ts'

const random = seededRandom(1)

describe('rows with SIMD', () => {
  it.each([1, 4, 7, 100, 520])(
    'multiply, add and clear at a width of %i, and leave their neighbours',
    (width) => {
      const { row, dot, add, clear } = simdRows(300, width)
      const [a, b] = [0, 1].map(() => Float32Array.from({ length: width }, () => random() - 0.5))
      row(298).set(a)
      row(299).set(b)
      expect(dot(298, 299)).toBeCloseTo(
        a.reduce((sum, value, at) => sum + value * b[at], 0),
        4,
      )
      add(298, 299, -2)
      expect(row(298)).toEqual(a.map((value, at) => value - 2 * b[at]))
      clear(298)
      expect([row(298), row(299)]).toEqual([new Float32Array(width), b])
    },
  )
})

describe('the truncated SVD', () => {
  const svdOf = (matrix: Matrix, rank: number) => {
    const columns = matrix
      .transpose()
      .to2DArray()
      .map((column) => ({
        rows: [...column.keys()].filter((row) => column[row]),
        values: column.filter(Boolean),
      }))
    return truncatedSvd(matrix.rows, () => columns, rank, random)
  }

  it('gives the leading values and vectors of the exact one', async () => {
    const sparse = Matrix.rand(80, 120, { random: () => (random() < 0.1 ? random() : 0) })
    const matrix = sparse.mulColumnVector(Array.from({ length: 80 }, (_, row) => 1 / Math.sqrt(1 + row)))
    const exact = new SingularValueDecomposition(matrix, { autoTranspose: true })
    const { values, left } = await svdOf(matrix, 5)
    const cosines = Matrix.from1DArray(80, 5, [...left.values])
      .transpose()
      .mmul(exact.leftSingularVectors)
    expect(values).toHaveLength(5)
    values.forEach((value, axis) => {
      expect(value).toBeCloseTo(exact.diagonal[axis], 4)
      expect(Math.abs(cosines.get(axis, axis))).toBeCloseTo(1, 3)
    })
  })

  it.each([0, 1, 3])('stops at the rank of a matrix, when that is %i', async (rank) => {
    const factors = [Matrix.rand(40, rank || 1, { random }), Matrix.rand(rank || 1, 30, { random })]
    const matrix = factors[0].mmul(factors[1]).mul(Math.sign(rank))
    const { values, left } = await svdOf(matrix, 100)
    expect(left.shape).toEqual([40, rank])
    expect(Math.hypot(...values)).toBeCloseTo(matrix.norm(), 2)
  })
})
