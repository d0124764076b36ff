import { describe, expect, it } from 'vitest'
import { cohensKappa, krippendorffsAlpha, meanKappa, type Unit } from '../../../shared/metrics/agreement.ts'

/** A row for each rater and a character for each unit, with a full stop where there is no rating. */
const unitsOf = (...rows: string[]): Unit[] =>
  Array.from(rows[0]!, (_, unit) => ({
    ratings: rows.map((row) => row[unit]!.replace('.', '') || null),
    times: 1,
  }))

/** Two raters' counts, with the first's categories down the side. */
const crossTable = (...rows: number[][]): Unit[] =>
  rows.flatMap((row, first) => row.map((times, second) => ({ ratings: [`${first}`, `${second}`], times })))

const fourObservers = unitsOf('123321412...', '1233224125.3', '.3332342251.', '12332441251.')

describe('Cohen’s κ', () => {
  it('is the agreement beyond what each rater’s own frequencies give by chance', () => {
    // Observed 0.7, and by chance 0.5 × 0.6 + 0.5 × 0.4.
    expect(cohensKappa(crossTable([20, 5], [10, 15]), 0, 1)).toEqual({ units: 50, agreed: 35, kappa: 0.4 })
    expect(meanKappa(crossTable([0, 4], [4, 0]))).toBe(-1)
  })

  it('counts only the units that both rated, and is averaged by their number', () => {
    const units = unitsOf('aabb..', 'aabbab', '....ba')
    expect(cohensKappa(units, 1, 2)).toEqual({ units: 2, agreed: 0, kappa: -1 })
    expect(meanKappa(units)).toBeCloseTo((4 * 1 + 2 * -1) / 6, 12)
  })
})

describe('Krippendorff’s α', () => {
  it('gives the figure of his example with four observers and missing data', () => {
    expect(krippendorffsAlpha(fourObservers)).toBeCloseTo(0.743, 3)
  })

  it('gives the figure of Wikipedia’s example', () => {
    const units = unitsOf('.....34121133.3', '1.213343.......', '..21344.21133.4')
    expect(krippendorffsAlpha(units)).toBeCloseTo(0.691, 3)
  })
})

it.each([meanKappa, krippendorffsAlpha])(
  '%o is null with nothing shared, or only one category',
  (measure) => {
    for (const units of [[], unitsOf('ab..', '..ab'), unitsOf('aaab', 'aaa.')])
      expect(measure(units)).toBeNull()
    expect(measure(unitsOf('aab', 'aab'))).toBe(1)
  },
)
