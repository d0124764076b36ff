/**
 * Calibrates the live model by prequential evaluation (Dawid 1984): each new label is predicted before it is learnt,
 * and Platt scaling (Platt 1999) is fitted to those predictions.
 */
import { argmax } from '../../math/arrays.ts'
import type { Forecast } from '../../math/calibration.ts'
import { fitPlatt } from '../../math/platt.ts'
import { softmax } from '../../math/simplex.ts'
import type { SparseVector } from '../../math/sparse.ts'
import { kindOfColumn, computeLogits, computeScores, type Classifier } from './classifier.ts'

export interface LiveExample {
  readonly id: number
  readonly vector: SparseVector
  /** The columns of its classes. */
  readonly targets: readonly number[]
}

export const forecastsKept = 300

/** The model's latest predictions of labels that it had not yet learnt, by pair id. */
export type Forecasts = Map<number, Forecast & { readonly kind: number }>

export function forecast(
  forecasts: Forecasts,
  classifier: Classifier,
  examples: readonly LiveExample[],
): void {
  if (classifier.classes.length < 2) return
  for (const { id, vector, targets } of examples) {
    const scores = computeScores(classifier, vector)
    const choice = classifier.columns[argmax(scores)]!
    forecasts.set(id, {
      scores: computeLogits(scores),
      right: targets.includes(choice),
      kind: kindOfColumn(choice),
    })
  }
  for (const id of forecasts.keys()) if (forecasts.size > forecastsKept) forecasts.delete(id)
}

/** The constants were chosen on slices of the training sets of SemEval, CoNLL04 and Wiki80. */
export function calibrate(
  forecasts: Forecasts,
  labels: number,
  { classes, noRelationBias }: Classifier,
): Pick<Classifier, 'inverseTemperature' | 'calibration'> {
  // At equal accuracy, scores lie closer together when there are few labels or many classes.
  const inverseTemperature = Math.log(classes.length + 2) * (1.9 + 1.5 / (1 + labels / 200))
  const answers = Array.from(forecasts.values(), ({ scores, right, kind }) => ({
    confidence: Math.max(...softmax(scores, inverseTemperature)),
    right,
    kind,
  }))
  const prior = { slope: 1, intercepts: [0.5, -2 * noRelationBias], slopeSpread: 0.1, interceptSpread: 0.4 }
  return { inverseTemperature, calibration: fitPlatt(answers, prior) }
}

/**
 * The bias against "no relation". With few labels a model predicts the majority class, and if that is "no relation"
 * it finds nothing. So the bias grows with that class's share of the labels, and shrinks as the other classes gain
 * labels. A project with many relations keeps it longer, since each of them has fewer.
 */
export function computeNoRelationBias(labels: readonly (readonly number[])[]): number {
  if (labels.length === 0) return 0
  const related = labels.filter((targets) => targets[0] !== 0)
  const perClass = related.length / Math.max(1, new Set(related.flat()).size)
  return (0.45 * (1 - related.length / labels.length)) / (1 + perClass / 30)
}
