import { describe, expect, it } from 'vitest'
import { minimise } from '../../../main/math/lbfgs.ts'
import { entropyProblem, fitByGis, fitByLbfgs } from '../../../main/math/maximum-entropy.ts'
import { product, rowAt, stacked } from '../../../main/math/rows.ts'
import { softmax } from '../../../main/math/simplex.ts'
import { seededRandom } from '../../../shared/random.ts'
import { finish } from '../../support/solvers.ts'

const [features, classes] = [6, 3]
const random = seededRandom(1)
/** Rows of unequal length, with labels that lean on the features but are not decided by them. */
const rows = Array.from({ length: 150 }, () => {
  const columns = [...Array(features).keys()].filter((feature) => feature === 0 || random() < 0.4)
  return { columns, values: columns.map(() => 1) }
})
const labels = Int32Array.from(rows, ({ columns }) =>
  random() < 0.5 ? columns.at(-1)! % classes : Math.floor(random() * classes),
)
const problem = entropyProblem(stacked(rows, features), labels, classes)

describe.each([0, 2])('maximum entropy with a smoothing of %i', (smoothing) => {
  function fitted(fit: typeof fitByGis) {
    const solution = finish(fit(problem, { smoothing, tolerance: 1e-5, mostPasses: 10_000 }))
    const weights = { ...problem.constraints, values: Float32Array.from(solution.weights) }
    return {
      converged: solution.converged,
      weights,
      distributions: rows.map((row) => softmax(product(row, weights))),
    }
  }
  const solutions = { GIS: fitted(fitByGis), 'L-BFGS': fitted(fitByLbfgs) }

  it('is one distribution, whether by GIS or by L-BFGS', () => {
    const [one, other] = Object.values(solutions).map(({ distributions }) =>
      distributions.flatMap((each) => [...each]),
    )
    expect(Math.max(...one)).toBeGreaterThan(0.6)
    expect(one).toEqual(other.map((probability) => expect.closeTo(probability, 4)))
  })

  it.each(Object.entries(solutions))(
    'by %s expects each feature as often as the data has it, less the prior’s pull',
    (_, { converged, weights, distributions }) => {
      expect(converged).toBe(true)
      expect(weights.values).toHaveLength(features * classes)
      for (let feature = 0; feature < features; feature++) {
        const having = [...rows.keys()].filter((row) => rows[row].columns.includes(feature))
        const { columns, values } = rowAt(weights, feature)
        for (const [index, label] of columns.entries()) {
          const observed = having.filter((row) => labels[row] === label).length
          const expected = having.reduce((sum, row) => sum + distributions[row][label], 0)
          expect(expected).toBeCloseTo(observed - smoothing * values[index], 3)
        }
      }
    },
  )

  it.each([fitByGis, fitByLbfgs])('says when it ran out of passes', (fit) => {
    expect(finish(fit(problem, { smoothing, tolerance: 1e-5, mostPasses: 3 })).converged).toBe(false)
  })
})

it('minimises a narrow valley in few passes', () => {
  const curvatures = [1, 30, 1000]
  function evaluate(point: Float64Array, gradient: Float64Array) {
    gradient.set(curvatures.map((curvature, at) => curvature * (point[at] - at)))
    return gradient.reduce((sum, slope, at) => sum + (slope * (point[at] - at)) / 2, 0)
  }
  const { weights, converged } = finish(
    minimise({ evaluate, scales: Float64Array.of(1, 1, 1) }, { tolerance: 1e-6, mostPasses: 40 }),
  )
  expect(converged).toBe(true)
  expect([...weights]).toEqual([0, 1, 2].map((value) => expect.closeTo(value, 5)))
})
