/** What the window shows of entity types, and of the Entities queue. */
import type { EntityType } from '../teaching.ts'
import type { Span } from '../text.ts'

export interface EntityTypeView extends Omit<EntityType, 'rejectedTerms'> {
  /** A user has defined it. Otherwise only mentions have it. */
  readonly defined: boolean
  /** It is defined, or came from a file, a list or a person. Otherwise only the built-in tagger uses it. */
  readonly own: boolean
  readonly mentions: number
}

export interface CheckCounts {
  /** The sentences that were checked in the Entities queue, to learn from and to test on. */
  readonly training: number
  readonly test: number
  readonly skipped: number
}

export interface MarkedSpan extends Span {
  readonly type: string
}

/** A sentence of the Entities queue. */
export interface SentenceToCheck {
  readonly sentenceId: number
  readonly documentId: number
  readonly documentName: string
  readonly page?: number
  readonly text: string
  /** The sentences around it. */
  readonly before: string
  readonly after: string
  readonly tokens: readonly Span[]
  /** It is a test sentence, so it comes with no guess. */
  readonly blind: boolean
  /** Agreement may be measured on it, so nobody else's mentions are shown. */
  readonly independent?: true
  readonly checked: boolean
  /** In text order, and without overlaps: the checked mentions, or else the guesses. */
  readonly mentions: readonly MarkedSpan[]
}

export interface TeachingStatus {
  /** The tagger is taking in a change. */
  readonly learning: boolean
  /** It has learned more than the corpus has been marked with. */
  readonly ahead: boolean
  readonly failure: string | null
}

export interface ProposedTerm {
  readonly term: string
  /** How often the text that was searched has it. */
  readonly count: number
  /** A sentence that holds it, and its place there. */
  readonly text: string
  readonly span: Span
}
