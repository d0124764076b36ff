import { expect, it } from 'vitest'
import { levelsFor } from '../../../renderer/charts/levels.ts'

it.each([
  { scores: [78.2, 81.5], levels: [75, 80, 85] },
  { scores: [52, 88], levels: [40, 60, 80, 100] },
  { scores: [3, 97], levels: [0, 50, 100] },
  { scores: [0], levels: [0, 5] },
  { scores: [100], levels: [95, 100] },
  { scores: [], levels: [0, 50, 100] },
])('a curve of $scores is drawn on the levels $levels', ({ scores, levels }) => {
  expect(levelsFor(scores, 3)).toEqual(levels)
})
