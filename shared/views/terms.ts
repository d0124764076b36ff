/** Term-pair methods, their scores and their answers, as the window and the command line show them. */
import { z } from 'zod'
import type { TermScore, Grounds } from '../terms.ts'
import { plural } from '../text.ts'
import type { Listed, NamePair } from './facts.ts'
import type { SettingField } from './scores.ts'

export const role = z.enum(['head', 'tail'])
export type Role = z.infer<typeof role>

export const otherRole = (of: Role): Role => (of === 'head' ? 'tail' : 'head')

export type ByRole<Value> = Readonly<Record<Role, Value>>

export const byRole = <Value>(make: (argument: Role) => Value): ByRole<Value> => ({
  head: make('head'),
  tail: make('tail'),
})

/** The sources of vectors that are not files. */
export const vectorSources = ['spelling', 'lsa', 'word2vec', 'encoder'] as const
export const isVectorFile = (source: string) => !vectorSources.some((known) => known === source)

/** A method, with its vectors, settings and seed. */
export const termSetup = z.object({
  method: z.string(),
  /** One of `vectorSources`, or a file's path. */
  vectors: z.string().min(1).optional(),
  /** The method's own settings, and those that all methods share. */
  settings: z.record(z.string(), z.unknown()).default({}),
  seed: z.int().default(1),
})
export type TermSetup = z.output<typeof termSetup>

export interface TermMethods {
  readonly methods: readonly {
    readonly id: string
    readonly name: string
    readonly summary: string
    readonly needsVectors: boolean
    readonly settings: readonly SettingField[]
  }[]
  /** The settings that choose the terms and their vectors, whatever the method. */
  readonly settings: readonly SettingField[]
}

/** What the project can do for one relation. */
export interface TermChoices {
  /** The number of facts that there are to learn from. */
  readonly facts: number
  /** Why no method can be fitted, or null. */
  readonly obstacle: string | null
  /** Why vectors cannot be trained on the project's text, or null. */
  readonly textObstacle: string | null
  /** The setup that suits the project, and what it does in plain words. It needs no download. */
  readonly suggested: TermSetup
  readonly explanation: string
}

/** How much of a relation a method got to see. */
export interface Coverage {
  readonly heads: number
  readonly tails: number
  readonly facts: number
  readonly rejected: number
  /** The terms that were left out for want of a vector, and the number of facts that went with them. */
  readonly withoutVector: Listed<string>
  readonly factsLeftOut: number
  /** Says why the vectors were not used, or that the solver did not converge. */
  readonly note: string | null
}

export interface TermResult extends TermScore {
  readonly coverage: Coverage
}

/** The kept scores, with a row for each method and a column for each relation. */
export interface TermTable {
  readonly relations: readonly string[]
  readonly rows: readonly TermRow[]
}

export interface TermRow {
  readonly title: string
  /** The vectors, in a word or by their file's name. Empty where none were used. */
  readonly source: string
  readonly setup: TermSetup
  /** Whether its scores are from an earlier protocol, and cannot be compared with those of the other rows. */
  readonly outdated: boolean
  /** One for each relation. */
  readonly cells: readonly (TermCell | null)[]
  /** Null unless it has every cell. */
  readonly meanF1: number | null
}

export const outdatedNote =
  'Scores of the earlier protocol cannot be compared with others: it gave away the terms of the test facts. Score those methods again.'

/** Means over the seeds that were run on the same facts. */
export interface TermCell extends Pick<TermScore, 'precision' | 'recall' | 'f1' | 'fingerprint'> {
  readonly testFacts: number
  readonly seeds: readonly number[]
  /** Whether the relation's facts have changed since. */
  readonly stale: boolean
}

export interface TableReport {
  readonly scored: number
  /** A sentence for each thing that was left out. */
  readonly notes: readonly string[]
}

/** A method that has learnt from all of a relation's facts, and is waiting for questions. */
export interface TermFit {
  readonly relation: string
  readonly setup: TermSetup
  readonly title: string
  readonly coverage: Coverage
  /** Whether the terms have vectors, and whether the method maps heads and tails into a space of its own. */
  readonly hasVectors: boolean
  readonly hasSpace: boolean
  /** Whether the relation's facts have changed since. */
  readonly stale: boolean
}

/** A term as one argument of the relation. `id` is the id of its entity. */
export interface Term {
  readonly id: number
  readonly role: Role
  readonly name: string
  readonly type: string
  /** The number of known facts that have it in this role. */
  readonly facts: number
}

export const termRef = z.object({ id: z.int().positive(), role })
export type TermRef = z.infer<typeof termRef>

/** The terms' own vectors come `before`, and the method's space `after`. */
export const stage = z.enum(['before', 'after'])
export type Stage = z.infer<typeof stage>

export type Neighbours = Readonly<Record<Stage, readonly (Term & { readonly similarity: number })[] | null>>

export interface TermMap {
  /** Both coordinates are from 0 to 1. Those with the most facts come first. */
  readonly points: readonly (Term & { readonly x: number; readonly y: number })[]
  readonly terms: number
}

export interface ScoredPair extends NamePair {
  readonly headId: number
  readonly tailId: number
  /** From 0 to 1, and a half at the method's threshold. It only ranks one fit's pairs: it is no probability, so people are shown the rank. */
  readonly confidence: number
  /** Null for a pair that is no fact of the project. */
  readonly status: 'seed' | 'pending' | 'accepted' | 'rejected' | null
}

export type NewPair = ScoredPair & Pick<Grounds, 'nearest'>

/** Why a fit has no new pair to propose. */
export const nothingNew = 'Each pair that could be proposed is already a fact, whether reviewed or pending.'

export const describeNearest = ({ nearest }: Pick<Grounds, 'nearest'>): string =>
  nearest.map(({ head, tail }) => `${head} → ${tail}`).join('; ')

/** Empty where a method could have found every test fact. */
export function describeUnreachable({
  unreachableFacts = 0,
  testFacts,
}: Pick<TermScore, 'unreachableFacts' | 'testFacts'>): string {
  if (unreachableFacts === 0) return ''
  return `Counted as missed: ${unreachableFacts.toLocaleString('en')} of ${plural(testFacts, 'test fact')}, with a term that is in no training fact and so could not be proposed.`
}

/** Empty where every term was used, and there is no note. */
export function describeLeftOut({ withoutVector: { count, first }, factsLeftOut, note }: Coverage): string {
  if (count === 0) return note ?? ''
  const names = first.slice(0, 5).join(', ') + (count > 5 ? ', …' : '.')
  return `Left out ${plural(count, 'term')} with no vector, and ${plural(factsLeftOut, 'fact')} with them: ${names} ${note ?? ''}`.trim()
}
