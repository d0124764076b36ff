import type { z } from 'zod'
import type { PatternDefinition } from '../../shared/patterns/index.ts'
import type { Relation } from '../../shared/relations.ts'

/** Two entities side by side in a sentence. Flat, because a corpus has millions. */
export interface Sighting {
  readonly pairId: number
  /** A text's address or else its path; empty for a data set's record. */
  readonly url: string
  readonly text: string
  readonly firstStart: number
  readonly firstEnd: number
  readonly firstType: string
  readonly firstEntity: number
  readonly secondStart: number
  readonly secondEnd: number
  readonly secondType: string
  readonly secondEntity: number
}

/** A sighting of a known fact. */
export interface Occurrence extends Sighting {
  readonly factId: number
  readonly headFirst: boolean
}

/** A pattern, with the occurrences that it was learned from and all the pairs that it matches. */
export interface Finding<Definition = PatternDefinition> {
  readonly definition: Definition
  readonly specificity: number
  readonly support: readonly Pick<Occurrence, 'factId' | 'pairId'>[]
  readonly matches: readonly { readonly pairId: number; readonly headId: number; readonly tailId: number }[]
}

export interface Round {
  readonly relation: Relation
  readonly occurrences: readonly Occurrence[]
  /** The whole corpus. */
  readonly sightings: Iterable<Sighting>
}

export interface BootstrapMethod<Settings = unknown> {
  readonly id: string
  /** An object schema whose every field has a default and a description. */
  readonly settings: z.ZodType<Settings>
  run(round: Round, settings: Settings): Finding[]
}
