/** The facts of all relations as a graph and as one table, and an entity's page. */
import { z } from 'zod'
import { factStatus, type FactStatus } from '../corpus.ts'
import type { Span } from '../text.ts'
import type { FactView } from './facts.ts'

const entityId = z.int().positive()

export const factFilter = z.object({
  statuses: z.array(factStatus),
  /** None listed allows any. */
  relations: z.array(z.string()).default([]),
  minConfidence: z.number().min(0).max(1).default(0),
})
export type FactFilter = z.output<typeof factFilter>

export const acceptedStatuses: readonly FactStatus[] = ['seed', 'accepted']

/** The part of the graph to show. With neither field, that is all of it. */
export const graphFocus = z.object({
  /** Entities whose facts are shown. */
  around: z.array(entityId).default([]),
  /** Two entities, the shortest paths between which are shown. */
  between: z.tuple([entityId, entityId]).optional(),
})
export type GraphFocus = z.output<typeof graphFocus>

export const factColumn = z.enum(['head', 'relation', 'tail', 'status', 'confidence'])
export type FactColumn = z.infer<typeof factColumn>

export const factSearch = z.object({
  filter: factFilter,
  /** Words that must each be in the head's name, the relation's or the tail's. */
  query: z.string().default(''),
  entityId: entityId.optional(),
  sort: factColumn.default('confidence'),
  /** Confidence is sorted from the highest down and the other columns from A up, unless reversed. */
  reversed: z.boolean().default(false),
})
export type FactSearch = z.output<typeof factSearch>

export interface GraphEntity {
  readonly id: number
  readonly name: string
  /** The type of most of its mentions. Empty if it has none. */
  readonly type: string
}

export interface GraphFact extends Pick<
  FactView,
  'id' | 'relation' | 'status' | 'confidence' | 'calibrated'
> {
  readonly head: GraphEntity
  readonly tail: GraphEntity
}

export interface FactTablePage {
  readonly total: number
  readonly offset: number
  readonly rows: readonly (GraphFact & { readonly source?: FactSource })[]
}

/** Where a fact's first sentence stands. */
export interface FactSource {
  readonly document: string
  readonly page?: number
}

export interface GraphSummary {
  readonly counts: Readonly<Record<FactStatus, number>>
  /** By a relation's name, how many of its facts are not rejected. */
  readonly relations: readonly (readonly [name: string, facts: number])[]
}

/** A graph in columns, which cross from one process to another far sooner than 50,000 records would. */
export interface GraphView {
  /** The types of all the facts' entities, the commonest first, so that no filter changes a type's place. */
  readonly types: readonly { readonly name: string; readonly colour: number }[]
  readonly relations: readonly { readonly title: string; readonly symmetric: boolean }[]
  readonly entities: {
    readonly ids: Int32Array
    readonly names: readonly string[]
    /** Places in `types`; -1 for none. */
    readonly types: Int32Array
    /** How many of an entity's facts pass the filter but are not shown. */
    readonly unshown: Int32Array
  }
  readonly facts: {
    readonly ids: Int32Array
    /** Places in `entities`. */
    readonly heads: Int32Array
    readonly tails: Int32Array
    /** Places in `relations`. */
    readonly relations: Int32Array
    readonly pending: Uint8Array
  }
  /** How many facts were asked for. Past a limit, only the most confident are given. */
  readonly total: number
  /** The number of facts along each path that was found. */
  readonly pathLengths: readonly number[]
}

export interface EntityPage extends GraphEntity {
  readonly externalId: string | null
  /** How the text names it, the commonest first. Pronouns and descriptions are left out. */
  readonly names: readonly { readonly name: string; readonly mentions: number }[]
  readonly types: readonly { readonly name: string; readonly mentions: number }[]
  readonly mentions: number
  readonly documents: number
}

export interface EntityMention {
  readonly id: number
  readonly documentId: number
  readonly documentName: string
  readonly page?: number
  readonly sentenceId: number
  /** The sentence, and the mention's place in it. */
  readonly text: string
  readonly spans: readonly Span[]
}

export const describeSource = ({ document, page }: FactSource): string =>
  page === undefined ? document : `${document}, p. ${page}`

/** A percentage, marked as rough unless reviews have calibrated it. Empty if nothing scored the fact. */
export const describeConfidence = ({ confidence, calibrated }: GraphFact): string =>
  confidence === null ? '' : `${calibrated ? '' : '~'}${Math.round(100 * confidence)}%`
