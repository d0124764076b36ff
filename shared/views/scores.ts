import type { ClassScore, Confusion, Estimates, Scores } from '../metrics/types.ts'
import type { Verdict } from '../relations.ts'
import type { Excerpt } from './labelling.ts'

/** With fewer test pairs than this, or fewer that bear a relation, no score is shown. */
export const enough = { testPairs: 30, testRelations: 5 } as const

export interface Evaluation {
  readonly trainPairs: number
  readonly testPairs: number
  /** The test pairs that bear a relation. */
  readonly testRelations: number
  /** Test pairs left out because their annotators disagree. */
  readonly disputed: number
  /** Test pairs that were shown as a fact's evidence. */
  readonly shownAsEvidence: number
  /** Null while there are too few test pairs. */
  readonly estimates: Estimates | null
}

/** An evaluation in full. `classes` follows the project's metric; both lists are empty while there is no score. */
export interface Breakdown extends Evaluation {
  readonly classes: readonly ClassScore[]
  readonly confusions: readonly Confusion[]
}

export interface CurvePoint {
  readonly trainPairs: number
  readonly testPairs: number
  readonly estimates: Estimates
}

export interface LiveStatus {
  /** Whether the model has yet to take in the latest change. */
  readonly learning: boolean
  /** Null until the model has first been fitted. */
  readonly evaluation: Breakdown | null
  /** Why the model stopped, if it did. It starts again with the next label. */
  readonly failure: string | null
}

export interface ScoredExcerpt extends Excerpt {
  readonly gold: readonly Verdict[]
  readonly predicted: Verdict
  readonly confidence: number
}

export interface ModelInfo {
  readonly id: string
  readonly name: string
  readonly summary: string
  readonly settings: readonly SettingField[]
}

export interface SettingField {
  readonly key: string
  readonly description: string
  readonly type: 'number' | 'boolean' | 'string'
  readonly default: unknown
  readonly choices?: readonly string[]
}

export interface RunView {
  readonly id: number
  readonly model: string
  readonly settings: Readonly<Record<string, unknown>>
  readonly seed: number
  /** Equal for runs that trained on the same examples. */
  readonly fingerprint: string
  readonly at: string
  readonly seconds: number
  readonly trainPairs: number
  readonly testPairs: number
  /** "No relation" not counted; null where there was no test pair. */
  readonly scores: Scores | null
}

export interface TrainResult extends RunView {
  /** Only where the Label queue was replayed. */
  readonly curve?: readonly { readonly labels: number; readonly scores: Scores | null }[]
}
