/** The live model's linear classifier: how it scores a pair, and how it is saved and loaded. */
import { z } from 'zod'
import { classKey, relation, relationClass, type RelationClass } from '../../../shared/relations.ts'
import { encoderOptions, type EncoderOptions } from '../../language/encoder/encoder.ts'
import type { VectorTable } from '../../language/vectors/table.ts'
import { argmax } from '../../math/arrays.ts'
import { applyPlatt, withTopProbability, type PlattScale } from '../../math/platt.ts'
import { softmax } from '../../math/simplex.ts'
import type { SparseVector, SparseWeights } from '../../math/sparse.ts'
import { orDamaged } from '../loading.ts'
import { stackingWeights } from './stacking.ts'
import { packWeights, unpackWeights } from './weights-file.ts'

export interface Classifier {
  readonly classes: readonly RelationClass[]
  /** Each class's column of the weights. A relation and its reverse have adjacent columns. */
  readonly columns: readonly number[]
  /** The number of columns, which is even. */
  readonly width: number
  readonly weights: SparseWeights
  /** Subtracted from the score of "no relation", whose column is 0. It is saved under the key `handicap`. */
  readonly noRelationBias: number
  /** The logits are multiplied by this before the softmax. It is saved under the key `sharpness`. */
  readonly inverseTemperature: number
  /**
   * Platt scaling, from the top class's softmax probability to its chance of being right. A saved model may have
   * none.
   */
  readonly calibration?: PlattScale
}

/**
 * The calibration group of a column: 0 for "no relation" and 1 for any relation. They are calibrated separately
 * because the bias makes "no relation" underconfident and the relations overconfident.
 */
export const kindOfColumn = (column: number): number => Number(column !== 0)

/**
 * Saved weights fit only the features they were trained on, so the file must tell of any change to the features.
 * Format 1 uses no dependency tree, and takes the arguments' vectors from the encoder's last layer. Format 2 uses the
 * tree and a middle layer. Format 3 adds word vectors, and format 4 an entailment model's judgements.
 */
export const formats = {
  unparsed: 'relata-live-1',
  parsed: 'relata-live-2',
  withVectors: 'relata-live-3',
  withJudgements: 'relata-live-4',
} as const

/** The entailment model, the relations whose readings it judges, and how its judgements are weighed. */
const savedEntailment = z.object({
  name: z.string(),
  relations: z.array(relation),
  weights: stackingWeights,
  /** The size of the training set, which decides that of a shortlist. */
  labels: z.int().nonnegative().default(0),
})

export interface Saved extends Classifier {
  readonly format: (typeof formats)[keyof typeof formats]
  /** The encoder whose vectors are among its features. */
  readonly encoder: string
  readonly encoderOptions?: EncoderOptions
  /** False for a model that was trained without the features of doubts and of the sentence's other mentions. */
  readonly readsWholeSentence: boolean
  /** The word vectors are saved with the model, so that it needs neither their file nor their corpus. */
  readonly table?: VectorTable
  readonly entailment?: z.output<typeof savedEntailment>
}

export function computeScores(
  { columns, width, weights, noRelationBias }: Classifier,
  vector: SparseVector,
): Float64Array {
  const byColumn = new Float64Array(width)
  weights.multiply(vector, byColumn)
  byColumn[0]! -= noRelationBias
  const scores = new Float64Array(columns.length)
  for (let index = 0; index < columns.length; index++) scores[index] = byColumn[columns[index]!]!
  return scores
}

/** The scores by class key. */
export function mapScores(classifier: Classifier, vector: SparseVector): Map<string, number> {
  const scores = computeScores(classifier, vector)
  return new Map(classifier.classes.map((each, index) => [classKey(each), scores[index]!]))
}

/**
 * Each logit is minus the square root of the class's distance from the top score. A softmax of the raw scores would
 * be underconfident in close calls and overconfident in clear ones.
 */
export function computeLogits(scores: Float64Array): Float64Array {
  const highest = Math.max(...scores)
  return scores.map((score) => -Math.sqrt(highest - score + 0.02))
}

export function computeProbabilities(
  classifier: Classifier & Partial<Saved>,
  vector: SparseVector,
): Float32Array {
  const scores = computeScores(classifier, vector)
  const logits = classifier.format === formats.unparsed ? scores : computeLogits(scores)
  const { inverseTemperature, calibration, columns } = classifier
  const probabilities = softmax(logits, inverseTemperature)
  if (!calibration) return new Float32Array(probabilities)
  const top = argmax(scores)
  const chance = applyPlatt(calibration, {
    confidence: probabilities[top]!,
    kind: kindOfColumn(columns[top]!),
  })
  return new Float32Array(withTopProbability(probabilities, top, chance))
}

const header = z
  .object({
    format: z.enum(formats),
    encoder: z.string(),
    encoderOptions: encoderOptions.optional(),
    readsWholeSentence: z.boolean().default(false),
    entailment: savedEntailment.optional(),
    classes: z.array(relationClass).min(1),
    columns: z.array(z.int().nonnegative()),
    width: z.int(),
    handicap: z.number(),
    sharpness: z.number().positive(),
    calibration: z.object({ slope: z.number(), intercepts: z.array(z.number()).length(2) }).optional(),
  })
  .refine(
    ({ classes, columns, width }) =>
      classes.length === columns.length && columns.every((each) => each < width),
  )

export const encode = ({ weights, table, noRelationBias, inverseTemperature, ...rest }: Saved): Uint8Array =>
  packWeights({ ...rest, handicap: noRelationBias, sharpness: inverseTemperature }, weights, table)

export const decode = (saved: Uint8Array): Saved =>
  orDamaged(() => {
    const { handicap, sharpness, ...rest } = unpackWeights(saved, header)
    return { ...rest, noRelationBias: handicap, inverseTemperature: sharpness }
  })
