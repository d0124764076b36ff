import { expect, it } from 'vitest'
import { DualSolver, type Point } from '../../../main/math/dual.ts'
import { projectOntoSimplex } from '../../../main/math/simplex.ts'
import { sparseVector, SparseWeights } from '../../../main/math/sparse.ts'
import { seededRandom } from '../../../shared/random.ts'

const width = 4
const random = seededRandom(1)
const below = (count: number) => Math.floor(random() * count)
const points: Point[] = Array.from({ length: 40 }, (_, index) => ({
  vector: sparseVector(new Map(Array.from({ length: 4 }, () => [below(60), random()]))),
  targets: index % 10 === 0 ? [0, 3] : [index % width],
  cost: 0.2 + random() / 2,
}))

function settle(solver: DualSolver) {
  for (let sweep = 0; sweep < 30; sweep++) solver.sweep(random)
}

function scoresOf(weights: SparseWeights, { vector }: Point) {
  const scores = new Float64Array(width)
  weights.multiply(vector, scores)
  return scores
}

/** The objective's gradient is zero where W = Σ C (y − sparsemax(Wx)) xᵀ. */
function expectOptimal({ weights }: DualSolver, learnt: readonly Point[]) {
  const implied = new SparseWeights()
  for (const point of learnt) {
    const { vector, targets, cost } = point
    const predicted = scoresOf(weights, point)
    projectOntoSimplex(predicted)
    const residual = predicted.map(
      (value, column) => Number(targets.includes(column)) / targets.length - value,
    )
    implied.add(vector, new Map(residual.entries()), cost)
  }
  for (const point of points) {
    const actual = scoresOf(weights, point)
    scoresOf(implied, point).forEach((score, column) => expect(actual[column]).toBeCloseTo(score, 1))
  }
}

it('reaches the optimum, and again from there when points leave', () => {
  const solver = new DualSolver()
  points.forEach((point, id) => solver.add(id, point))
  expect(solver.sweep(random)).toBeCloseTo(1)
  settle(solver)
  expectOptimal(solver, points)
  expect(solver.sweep(random)).toBeLessThan(0.01)

  for (let id = 25; id < points.length; id++) solver.remove(id)
  settle(solver)
  expectOptimal(solver, points.slice(0, 25))
})

it('drops a column with its last point', () => {
  const solver = new DualSolver()
  points.slice(0, 3).forEach((point, id) => solver.add(id, point))
  solver.remove(1)
  expect(solver.columns).toEqual([0, 2, 3])
})
