/**
 * Temperature scaling (Guo et al. 2017): the sharpness s for which softmax(s × scores) best predicts
 * examples that the scorer had not seen. A normal prior keeps it sensible while those are few.
 *
 *   maximise  Σ log softmax(s × scores)[truth] − (s − mean)² / (2 × spread²)
 *
 * That is concave in s, so bisection on its slope finds the top.
 */
import { softmax } from './simplex.ts'

export interface Forecast {
  readonly scores: Float64Array
  /** The index of the right class among the scores. */
  readonly truth: number
}

export interface Prior {
  readonly mean: number
  readonly spread: number
}

const halvings = 10

export function fitSharpness(forecasts: readonly Forecast[], { mean, spread }: Prior): number {
  const slopeAt = (sharpness: number) => {
    let slope = (mean - sharpness) / spread ** 2
    for (const { scores, truth } of forecasts) {
      const probabilities = softmax(scores, sharpness)
      slope += scores[truth]!
      for (let index = 0; index < scores.length; index++) slope -= probabilities[index]! * scores[index]!
    }
    return slope
  }
  let [low, high] = [0, mean + 8 * spread]
  for (let step = 0; step < halvings; step++) {
    const middle = (low + high) / 2
    if (slopeAt(middle) > 0) low = middle
    else high = middle
  }
  return (low + high) / 2
}
