import fc from 'fast-check'
import { expect, it } from 'vitest'
import { dot, mirror, mirrorDot, sparseVector, SparseWeights } from '../../../main/math/sparse.ts'

const width = 6
const entries = (keys: number) =>
  fc.array(fc.tuple(fc.nat(keys - 1), fc.integer({ min: -4, max: 4 }))).map((pairs) => new Map(pairs))
const anyEntries = entries(12)
const mirrored = (given: Map<number, number>) =>
  new Map([...given].map(([key, value]) => [mirror(key), value]))
const plainDot = (a: Map<number, number>, b: Map<number, number>) =>
  [...a].reduce((sum, [key, value]) => sum + value * (b.get(key) ?? 0), 0)

it('multiplies vectors, and a vector by its mirror image', () => {
  fc.assert(
    fc.property(anyEntries, anyEntries, (a, b) => {
      expect(dot(sparseVector(a), sparseVector(b))).toBe(plainDot(a, b))
      expect(mirrorDot(sparseVector(a))).toBe(plainDot(a, mirrored(a)))
    }),
  )
})

it('scores a column by the vectors added to it, and by the mirror images of those added to its twin', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(anyEntries, entries(width))), anyEntries, (additions, query) => {
      const weights = new SparseWeights()
      const expected = new Float64Array(width)
      for (const [added, multiples] of additions) {
        weights.add(sparseVector(added), multiples, 2)
        for (const [column, multiple] of multiples) {
          expected[column]! += 2 * multiple * plainDot(added, query)
          expected[column ^ 1]! += 2 * multiple * plainDot(mirrored(added), query)
        }
      }
      const scores = new Float64Array(width)
      weights.multiply(sparseVector(query), scores)
      expect(scores).toEqual(expected)
    }),
  )
})
