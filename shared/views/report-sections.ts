/** One section of a report: a table of results, where they came from and, optionally, how to chart them. */
import type { Metric } from '../metrics/types.ts'
import type { Span } from '../text.ts'

export interface Provenance {
  /** In words, such as "half-directed macro F1, without no relation". */
  readonly metric: string
  /** In words, such as "test split, 2,717 pairs" or "5 folds of the training split". */
  readonly split: string
  /** Empty if nothing was random. */
  readonly seeds: readonly number[]
  readonly fingerprint: string
}

/** Each field but `kind` names a column of the table. */
export interface Drawing {
  readonly kind: 'lines' | 'bars'
  readonly x: string
  readonly y: string
  readonly series?: string
  /** The ends of a band or a whisker around `y`. */
  readonly low?: string
  readonly high?: string
}

/** A sentence with the places of a pair's two entities, which may nest, overlap or have several parts. */
export interface MarkedSentence {
  readonly text: string
  readonly first: readonly Span[]
  readonly second: readonly Span[]
}

export type Cell = string | number | MarkedSentence | null

export const isMarked = (cell: Cell | undefined): cell is MarkedSentence =>
  typeof cell === 'object' && cell !== null

export interface ReportSection {
  /** Fit for a file's name. */
  readonly id: string
  readonly title: string
  readonly provenance: Provenance
  readonly columns: readonly string[]
  readonly rows: readonly (readonly Cell[])[]
  readonly drawing?: Drawing
  /** Whether it is a confusion matrix: each row is a class's name and its counts, and the columns are the same classes. */
  readonly isMatrix?: boolean
  /** What readers need in order to interpret the table. */
  readonly note?: string
  /** A sentence for each thing that weakens the table's figures. */
  readonly warnings?: readonly string[]
}

const directionWords = { directed: 'directed', halfDirected: 'half-directed', undirected: 'undirected' }

/** Leave out `average` for the score of a single class. */
export function describeMetric(
  { direction, average, countOther }: Omit<Metric, 'average'> & Partial<Metric>,
  measure = 'F1',
): string {
  const name = [directionWords[direction], average, measure].filter(Boolean).join(' ')
  return `${name} given the entities, “no relation” ${countOther ? 'counted' : 'not counted'}`
}

export const describeProvenance = ({ metric, split, seeds, fingerprint }: Provenance): string =>
  `Metric: ${metric}. Split: ${split}. Seed${seeds.length > 1 ? 's' : ''}: ${seeds.join(', ') || 'none'}. Data fingerprint: ${fingerprint}.`

/** A section's note and warnings as one paragraph, for a format that has no better place for them. */
export const joinNotes = ({ note, warnings = [] }: ReportSection): string =>
  [note ?? [], warnings].flat().join(' ')
