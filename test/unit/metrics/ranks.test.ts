import { describe, expect, test } from 'vitest'
import { filteredRanks, rankScores } from '../../support/ranks.ts'

describe('filtered ranks', () => {
  // Heads by tails. The test fact is (0, 1), which scores 5.
  const table = [
    [9, 5, 7, 5, 5],
    [0, 5, 0, 0, 0],
    [0, 8, 0, 0, 0],
    [0, 6, 0, 0, 0],
    [0, 1, 0, 0, 0],
  ]
  const score = (head: number, _: number, tail: number) => table[head][tail]

  test('a better rival costs a place, and a tie half of one', () => {
    // Tails: 9 and 7 are better, and two tie. Heads: 8 and 6 are better, and one ties.
    expect(filteredRanks(score, 5, [[0, 0, 1]], [])).toEqual([4, 3.5])
  })

  test('known facts of the same relation are no rivals', () => {
    const known = [
      [0, 0, 2],
      [0, 0, 3],
      [2, 0, 1],
      [0, 1, 0],
      [1, 0, 0],
    ] as const
    expect(filteredRanks(score, 5, [[0, 0, 1]], known)).toEqual([2.5, 2.5])
  })

  test('nor are the other test facts', () => {
    expect(
      filteredRanks(
        score,
        5,
        [
          [0, 0, 1],
          [0, 0, 2],
        ],
        [],
      ),
    ).toEqual([3, 3.5, 2, 1])
  })

  test('one score for all earns the middle, and no score at all the last place', () => {
    expect(filteredRanks(() => 0, 5, [[0, 0, 1]], [])).toEqual([3, 3])
    expect(filteredRanks(() => NaN, 5, [[0, 0, 1]], [])).toEqual([5, 5])
  })

  test('are summed up by their reciprocals, and by the share in the first ten', () => {
    expect(rankScores([1, 2, 10, 12.5])).toEqual({ mrr: expect.closeTo(1.68 / 4), hitsAt10: 0.75 })
    expect(rankScores([])).toBeNull()
  })
})
