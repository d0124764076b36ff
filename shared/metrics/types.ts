/** The types of metrics, scores and their intervals. */
import { z } from 'zod'
import type { RelationClass } from '../relations.ts'

/** The three axes along which relation extractors are scored. */
export const metric = z.object({
  direction: z.enum(['directed', 'undirected', 'halfDirected']),
  average: z.enum(['micro', 'macro']),
  /** Whether "no relation" counts as a class of its own. */
  countOther: z.boolean(),
})
export type Metric = z.infer<typeof metric>
export type Direction = Metric['direction']
export type Average = Metric['average']

/** Percentages, unrounded. */
export interface Prf {
  readonly precision: number
  readonly recall: number
  readonly f1: number
}

export type Scores = Record<Direction, Record<Average, Prf>>

const keptPrf = z.object({ precision: z.number().nullable(), recall: z.number(), f1: z.number() })
const keptAverages = z.object({ micro: keptPrf, macro: keptPrf })

/**
 * Scores as a project stores them. An early release overstated macro precision, which is null where it cannot
 * be recomputed.
 */
export const keptScores = z.object({
  directed: keptAverages,
  undirected: keptAverages,
  halfDirected: keptAverages,
})
export type KeptScores = z.infer<typeof keptScores>
export type KeptPrf = z.infer<typeof keptPrf>

/** A score with its 95% bootstrap interval. */
export interface Estimate extends Prf {
  readonly low: number
  readonly high: number
}

const [figure, count] = [z.number(), z.int().nonnegative()]

/** An estimate with the counts behind it, as a run keeps it. */
export const countedEstimate = z.object({
  precision: figure,
  recall: figure,
  f1: figure,
  low: figure,
  high: figure,
  hits: count,
  predicted: count,
  gold: count,
})
export type CountedEstimate = z.infer<typeof countedEstimate>

/** A value for each of the twelve metrics. */
export type ByMetric<Value> = Record<'withOther' | 'withoutOther', Record<Direction, Record<Average, Value>>>
export type Estimates = ByMetric<Estimate>

export const computeEstimate = <Value>(
  estimates: ByMetric<Value>,
  { direction, average, countOther }: Metric,
): Value => estimates[countOther ? 'withOther' : 'withoutOther'][direction][average]

/** The gold and predicted classes of one test pair. They are compared as sets, since a pair may have several relations. */
export interface ScoredItem {
  readonly gold: readonly RelationClass[]
  readonly predicted: readonly RelationClass[]
  /** The id of its passage. Intervals resample whole groups. */
  readonly group: number
  /**
   * True for two spans that do not form a test pair. A relation predicted there is a false positive, and
   * nothing else counts.
   */
  readonly unpaired?: boolean
}

/** One class under a metric. `reversed` is false unless the metric is directed. */
export interface ClassScore extends RelationClass, Prf {
  readonly hits: number
  readonly predicted: number
  readonly gold: number
}

/** A cell of the confusion matrix that is not empty. */
export interface Confusion {
  readonly gold: RelationClass
  readonly predicted: RelationClass
  readonly count: number
}
