import type { SvmProblem, SvmSettings } from '../../main/math/linear-svm.ts'
import type { Steps } from '../../main/math/steps.ts'

/** Takes every step at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** What `fitSvm` minimises. */
export function svmObjective(
  { rows, signs, costs }: SvmProblem,
  loss: SvmSettings['loss'],
  weights: Float64Array,
) {
  const power = loss === 'hinge' ? 1 : 2
  return costs.reduce(
    (sum, cost, row) => sum + cost * Math.max(0, 1 - signs[row]! * rows.dot(row, weights)) ** power,
    weights.reduce((sum, weight) => sum + weight ** 2 / 2, 0),
  )
}
