import { z } from 'zod'
import type { MarkRecord } from '../corpus.ts'
import { fieldFilters } from '../fields.ts'
import type { RelationClass } from '../relations.ts'
import type { Span } from '../text.ts'

export interface ArgumentView {
  readonly mentionId: number
  /** Offsets into the excerpt's text. The two arguments may nest or overlap. */
  readonly spans: readonly Span[]
  readonly text: string
  readonly type: string
}

/** A pair in its sentence, or in its two sentences with " … " between them where others lie between. */
export interface Excerpt {
  readonly pairId: number
  readonly documentId: number
  readonly documentName: string
  /** The page on which its first sentence begins, in a document that has pages. */
  readonly page?: number
  readonly sentenceId: number
  readonly text: string
  readonly first: ArgumentView
  readonly second: ArgumentView
}

export interface PairView extends Excerpt {
  /** The sentences around it. */
  readonly before: string
  readonly after: string
  /** Of a pair across sentences: where the second sentence starts in `text`, and the sentences between the two. */
  readonly across?: { readonly secondStart: number; readonly between: readonly string[] }
  /** The name of an argument's entity, where that is not the argument's own text: "Marie Curie" for "she". */
  readonly entities?: Readonly<Partial<Record<'first' | 'second', string>>>
  /** Word boundaries in `text`, by which a span is moved. */
  readonly tokens: readonly Span[]
  /** It gets no suggestion: it is a test pair, or `independent`. */
  readonly blind: boolean
  /** Agreement may be measured on it, so nobody else's label is shown. */
  readonly independent?: true
  /** This annotator's labels. */
  readonly mine: readonly RelationClass[]
  /** Other annotators' labels. A label given in sight of them overrules them. */
  readonly others: readonly (RelationClass & { readonly annotator: string })[]
  readonly mark: Omit<MarkRecord, 'annotator'>
  /** Other annotators' doubts. */
  readonly doubts?: readonly Pick<MarkRecord, 'annotator' | 'note'>[]
}

export interface Suggestion {
  readonly relationClass: RelationClass
  /** The chance that it is right, or null while the labels are too few to tell. */
  readonly confidence: number | null
  /** The words of the excerpt that most support it. */
  readonly because: readonly Span[]
}

export const queue = z.discriminatedUnion('kind', [
  /** The pairs that the live model would learn most from, with blind test pairs mixed in. */
  z.object({ kind: z.literal('smart') }),
  /** Sentences whose mentions are to be checked. Its only pairs are those of a test sentence that was just checked. */
  z.object({ kind: z.literal('entities') }),
  z.object({ kind: z.literal('search'), query: z.string(), fields: fieldFilters.optional() }),
  z.object({ kind: z.literal('sample'), name: z.string() }),
  /** What was called "no relation" before this relation was added. */
  z.object({ kind: z.literal('revisit'), relation: z.string() }),
  /** The pairs whose annotators differ, until each has an adjudication. */
  z.object({ kind: z.literal('disagreements') }),
  /** The pairs of a share's overlap that need this annotator's own judgement. */
  z.object({ kind: z.literal('overlap') }),
  z.object({ kind: z.literal('skipped') }),
  z.object({ kind: z.literal('unsure') }),
])
export type Queue = z.infer<typeof queue>

/** A search may match most of the corpus, so its pairs are counted only until there are more than this. */
export const searchedAhead = 99

export interface QueueStep {
  /** Null when the queue is empty. */
  readonly pair: PairView | null
  /** How many are left, this one included; null for the smart queue. */
  readonly left: number | null
}

export interface SampleView {
  readonly name: string
  readonly size: number
  readonly done: number
}

export interface LabelCounts {
  /** Every stored label, and those of this annotator. */
  readonly all: number
  readonly mine: number
  /** The pairs of complete documents that have no label, and so count as "no relation". */
  readonly impliedNegatives: number
  readonly skipped: number
  readonly unsure: number
}
