import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { estimate } from '../../../shared/metrics/bootstrap.ts'
import { estimateOutcomes } from '../../../shared/metrics/counts.ts'
import { score } from '../../../shared/metrics/scores.ts'
import type { ScoredItem } from '../../../shared/metrics/types.ts'
import { seededRandom } from '../../../shared/random.ts'
import { anyTrials, trial } from './trials.ts'

const accuracyOf = (trials: ScoredItem[]) => estimate(trials, seededRandom(1)).withOther.directed.micro
const halfRight = Array.from({ length: 400 }, (_, index) => trial('a', index % 2 ? 'a' : 'b', index))

describe('estimate', () => {
  it('gives the plain scores, each inside its interval', () => {
    fc.assert(
      fc.property(anyTrials(3), (trials) => {
        const { withOther, withoutOther } = estimate(trials, seededRandom(1), 40)
        expect(withOther).toMatchObject(score(trials, { countOther: true }))
        expect(withoutOther).toMatchObject(score(trials, { countOther: false }))
        for (const { low, f1, high } of Object.values(withoutOther).flatMap(({ micro, macro }) => [
          micro,
          macro,
        ]))
          expect([low, f1, high]).toEqual([low, f1, high].sort((a, b) => a - b))
      }),
    )
  })

  it('agrees with the normal approximation to a proportion', () => {
    const halfWidth = 100 * 1.96 * Math.sqrt(0.25 / halfRight.length)
    const { low, high } = accuracyOf(halfRight)
    expect(low).toBeCloseTo(50 - halfWidth, 0)
    expect(high).toBeCloseTo(50 + halfWidth, 0)
  })

  it('is made no surer by copies within a group', () => {
    expect(accuracyOf([...halfRight, ...halfRight, ...halfRight])).toEqual(accuracyOf(halfRight))
  })

  it('claims no certainty where every answer is right, or every one wrong', () => {
    const answering = (answer: string) => Array.from({ length: 18 }, (_, index) => trial('a', answer, index))
    expect(accuracyOf(answering('a'))).toMatchObject({ f1: 100, low: expect.closeTo(82.4, 1), high: 100 })
    expect(accuracyOf(answering('b'))).toMatchObject({ f1: 0, low: 0, high: expect.closeTo(17.6, 1) })
    const hits = Array.from({ length: 18 }, (_, group) => ({ result: 'hit', group }) as const)
    expect(estimateOutcomes(hits).low).toBeCloseTo(82.4, 1)
  })

  it('scores no trials as 0', () => {
    expect(accuracyOf([])).toMatchObject({ f1: 0, low: 0, high: 0 })
  })
})
