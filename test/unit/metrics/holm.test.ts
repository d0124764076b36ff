import { expect, it } from 'vitest'
import { holm } from '../../../shared/metrics/holm.ts'

it('multiplies each p by the tests that are left, keeps their order, and stops at 1', () => {
  expect(holm([0.04, 0.01, 0.03, 0.9, 0.6])).toEqual([0.12, 0.05, 0.12, 1, 1])
  expect(holm([0.2])).toEqual([0.2])
})
