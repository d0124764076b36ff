/** Outside runs, comparisons and slices, as the window and the command line show them. */
import { z } from 'zod'
import type { PairedTest } from '../metrics/paired.ts'
import type { PrecisionRecall } from '../metrics/precision-recall.ts'
import type { Estimate, Metric } from '../metrics/types.ts'
import type { RelationClass } from '../relations.ts'
import { plural } from '../text.ts'
import type { DocumentScores } from './by-document.ts'
import type { PredictionExcerpt, RunView } from './scores.ts'

export interface OutsideRun extends RunView {
  /** Test pairs that the file does not answer, which count as "no relation". */
  readonly missing: number
  /** Relations that it predicts between spans that are no test pair, each a false positive. */
  readonly unpaired: number
  /** How many labelled pairs are sealed, and how many of them it answers. */
  readonly sealed: { readonly pairs: number; readonly answered: number }
  /** A sentence for each way in which the file's answers were not scored as given. */
  readonly warnings: readonly string[]
}

export function describeSealedAnswers({ sealed: { pairs, answered } }: Pick<OutsideRun, 'sealed'>): string {
  if (pairs === 0) return ''
  return answered === 0
    ? `It answers none of the ${plural(pairs, 'sealed pair')}, so it cannot be scored on them.`
    : `Its answers to ${answered.toLocaleString('en')} of the ${plural(pairs, 'sealed pair')} are kept out of sight, until you score it there.`
}

/** Which of two runs' differences to list: all, or those where only the first or only the second is right. */
export const differenceKind = z.enum(['all', 'first', 'second'])
export type DifferenceKind = z.infer<typeof differenceKind>

/** The number of rounds that the bootstrap and the randomisation test each take. */
export const comparisonRounds = { usual: 10_000, least: 100, most: 1_000_000 } as const

export interface Comparison {
  readonly metric: Metric
  readonly seed: number
  readonly rounds: number
  /** A hash of the test pairs that both runs predicted. Only those pairs are compared. */
  readonly fingerprint: string
  readonly testPairs: number
  /** Whether the test pairs are pairs of entities. `passages` then counts documents, which are resampled whole. */
  readonly byDocument: boolean
  readonly passages: number
  /** Test pairs that only one of the runs predicted. */
  readonly leftOut: number
  readonly skippedTestPairs: number
  readonly differing: Readonly<Record<DifferenceKind, number>>
  /** Null with too few test pairs. */
  readonly test: PairedTest | null
  /** Each class in gold, with its F1 in both runs. Empty with too few test pairs. */
  readonly classes: readonly (RelationClass & Readonly<Record<'gold' | 'first' | 'second', number>>)[]
}

export const describeGroups = ({
  passages,
  byDocument,
}: Pick<Comparison, 'passages' | 'byDocument'>): string =>
  plural(passages, byDocument ? 'document' : 'passage')

export interface Difference extends PredictionExcerpt {
  readonly gold: readonly RelationClass[]
  /**
   * The answers of the first run and of the second. `further` are the other relations that an outside system
   * gave the pair.
   */
  readonly answers: readonly {
    /** The predicted class. `compare --json` prints this key. */
    readonly verdict: RelationClass
    readonly further: readonly RelationClass[]
    readonly right: boolean
  }[]
}

export interface Slice {
  readonly name: string
  readonly testPairs: number
  /** How many of the test pairs have a relation. */
  readonly testRelations: number
  /** Null with too few test pairs. */
  readonly estimate: Estimate | null
}

export const sliceTitles = {
  distance: 'By words between the mentions',
  types: 'By argument types',
  seen: 'By entity pair, seen or unseen in training',
} as const
export type SliceKind = keyof typeof sliceTitles
export const sliceKinds = Object.keys(sliceTitles) as SliceKind[]

export const titleFieldSlices = (name: string): string => `By the field “${name}”`

export interface RelationCurve extends PrecisionRecall {
  /** Null for all relations together. */
  readonly of: RelationClass | null
  /** The number of gold relations. */
  readonly gold: number
}

export interface RunSlices {
  readonly metric: Metric
  readonly fingerprint: string
  readonly testPairs: number
  readonly skippedTestPairs: number
  readonly slices: Readonly<Record<SliceKind, readonly Slice[]>>
  /** By each field of the documents that divides the test pairs. */
  readonly fields: readonly { readonly name: string; readonly slices: readonly Slice[] }[]
  /** Given for a run that is scored by document. */
  readonly byDocument?: DocumentScores
  /** A caveat, if today's training split is not what the run was trained on. */
  readonly seenCaveat: string | null
  /**
   * A curve for all relations, then one for each that has enough pairs, the commonest first. Empty without
   * confidences or enough pairs.
   */
  readonly curves: readonly RelationCurve[]
}

export const reportFormat = z.enum(['html', 'csv', 'latex', 'svg'])
export type ReportFormat = z.infer<typeof reportFormat>

export const signed = (points: number, digits = 1): string =>
  points
    .toLocaleString('en', {
      signDisplay: 'exceptZero',
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    })
    .replace('-', '−')

export const formatP = (p: number): string => p.toLocaleString('en', { maximumSignificantDigits: 2 })

export const isSignificant = ({ p }: Pick<PairedTest, 'p'>): boolean => p < 0.05

/** States the test's conclusion. A large p is no evidence that the runs are alike. */
export function getConclusion(test: PairedTest, firstId: number, secondId: number): string {
  if (!isSignificant(test))
    return 'These test pairs cannot tell the runs apart: chance could give such a difference.'
  return `Run ${test.difference > 0 ? firstId : secondId} is better on these test pairs, by more than chance would give.`
}
