import type { FactStatus, Rejection } from '../corpus.ts'
import type { PatternDefinition } from '../patterns/index.ts'
import type { Excerpt } from './labelling.ts'

export interface FactView {
  readonly id: number
  readonly head: string
  readonly relation: string
  readonly tail: string
  readonly status: FactStatus
  readonly reason: Rejection | null
  /** From 0 to 1; null for a fact that no pattern found. */
  readonly confidence: number | null
  readonly round: number | null
}

export interface PatternView {
  readonly id: number
  readonly method: string
  readonly round: number
  readonly definition: PatternDefinition
  readonly specificity: number
  /** The known facts that it was learned from. */
  readonly support: number
  /** The other facts that it found, by what became of them. */
  readonly pending: number
  readonly accepted: number
  readonly rejected: number
}

export interface EvidenceView extends Excerpt {
  /** Whether the fact's head is the excerpt's first mention. */
  readonly headFirst: boolean
  /** The patterns that matched here. None where the sentence merely holds both entities. */
  readonly patternIds: readonly number[]
}

export interface FactDetail extends FactView {
  readonly evidence: readonly EvidenceView[]
  /** The patterns that found it, each with some of the known facts that it was learned from. */
  readonly ancestry: readonly { readonly pattern: PatternView; readonly parents: readonly FactView[] }[]
}

export interface FactSummary {
  readonly counts: Readonly<Record<FactStatus, number>>
  /** The number of rounds that have been run. */
  readonly rounds: number
}

export interface NamePair {
  readonly head: string
  readonly tail: string
}

export interface RoundResult {
  readonly round: number
  /** The seeds and accepted facts, and how often they occur in the corpus. */
  readonly known: number
  readonly occurrences: number
  /** Seeds that occur in no sentence. */
  readonly unmatchedSeeds: readonly NamePair[]
  readonly newPatterns: number
  readonly newFacts: number
}
