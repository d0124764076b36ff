/** What the window and the command line exchange about imports, exports, documents and sentences. */
import { z } from 'zod'
import {
  split,
  type MarkupRecord,
  type Linker,
  type MentionForm,
  type MentionOrigin,
  type Split,
} from '../corpus.ts'
import type { Problem } from '../errors.ts'
import { fieldFilters } from '../fields.ts'
import { columnRoles, mapping, silence, type MappingPreview } from '../mapping.ts'
import type { RelationClass } from '../relations.ts'
import type { Span } from '../text.ts'
import type { Stats } from './project.ts'

/** The column of each role, from 0. Null leaves a role out, and the table decides those that are not listed. */
export const columnMapping = z.partialRecord(z.enum(columnRoles), z.int().nonnegative().nullable())
export type ColumnMapping = z.infer<typeof columnMapping>

/** The documents of an import that could have arrows. */
export interface SilenceCounts {
  readonly withArrows: number
  /** Without arrows, in an import that has none or in a stretch too long for chance. */
  readonly unannotated: number
  /** Without arrows, among documents that have some. Only the user knows what these mean. */
  readonly scattered: number
}

export const importRequest = z.object({
  /** Files, or folders to be searched for files. */
  paths: z.array(z.string()).min(1),
  format: z.string().optional(),
  split: split.optional(),
  annotator: z.string().optional(),
  encoding: z.string().optional(),
  columns: columnMapping.optional(),
  mapping: mapping.optional(),
  /** The features of WebAnno layers that hold types and labels. */
  features: z.array(z.string()).optional(),
  /** A file of `file<TAB>address` lines. */
  urls: z.string().optional(),
  /** Left out, the import as a whole decides. */
  silence: silence.optional(),
  /** Refuse everything if any record is broken. */
  strict: z.boolean().optional(),
})
export type ImportRequest = z.infer<typeof importRequest>

export interface FormatInfo {
  readonly id: string
  readonly name: string
  readonly extensions: readonly string[]
  readonly reads: boolean
  readonly writes: boolean
  readonly writesFolder: boolean
  /** Whether one split, or the labelled pairs, can be written in it. */
  readonly holdsPairs: boolean
}

export interface PreviewRecord {
  readonly text: string
  readonly mentions: readonly (Span & { readonly type: string })[]
  /** The ends are positions among the mentions. An unlabelled pair has no label. */
  readonly arcs: readonly { readonly head: number; readonly tail: number; readonly label: string | null }[]
}

/** Which feature of a WebAnno layer holds its types or labels. Features are named `Layer.feature`. */
export interface FeatureChoice {
  readonly layer: string
  readonly features: readonly string[]
  readonly chosen: string
}

export interface FilePreview {
  readonly path: string
  /** Null where the file cannot be read, which `failure` explains. */
  readonly format: string | null
  readonly failure: { readonly code: string; readonly message: string } | null
  /** Counted over the first records only, where `partial`. */
  readonly counts: Pick<Stats, 'documents' | 'mentions' | 'labels' | 'assertions' | 'facts'>
  readonly partial: boolean
  readonly relations: readonly string[]
  readonly records: readonly PreviewRecord[]
  /** For a table or for records, whose fields the user can give other roles. */
  readonly layout: MappingPreview | null
  readonly featureChoices: readonly FeatureChoice[]
  readonly problems: readonly Problem[]
  /** What its reader assumed and passed over, each a sentence. */
  readonly notes: readonly string[]
}

export interface SilencePreview extends SilenceCounts {
  /** Whether only the first documents were counted. */
  readonly partial: boolean
}

export interface ImportPreview {
  /** Previews of the first few of the `fileCount` files. */
  readonly files: readonly FilePreview[]
  readonly fileCount: number
  /** Sentences that name the files of a folder that will not be read. */
  readonly unread: readonly string[]
  /** The files that give names to relations' ids. They are not among the `files`. */
  readonly relationNames: readonly string[]
  readonly silence: SilencePreview
}

export interface ImportReport {
  readonly added: Stats
  /** The first few of the `problemCount` records that were left out. */
  readonly problems: readonly Problem[]
  readonly problemCount: number
  readonly silence?: SilenceCounts
  /** How many relations' ids were given names, if any were. */
  readonly namedRelations?: number
  /** Other things to know, each a sentence. */
  readonly notes: readonly string[]
}

export const exportSelection = z.object({
  /** Only this split, as runs use it. */
  split: split.optional(),
  /** Only the labelled pairs, and the documents that are labelled throughout. */
  labelled: z.boolean().optional(),
})
export type ExportSelection = z.infer<typeof exportSelection>

export interface ExportReport {
  readonly path: string
  /** What an export of a split, or of the labelled pairs, holds. Each is a sentence. */
  readonly notes?: readonly string[]
  /** What the format could not hold. */
  readonly losses: readonly { readonly what: string; readonly count: number }[]
  /** The paths of the files that the format's tool needs as well. */
  readonly companions?: readonly string[]
}

export interface DatasetInfo {
  readonly id: string
  readonly name: string
  readonly summary: string
  readonly credit: string
  readonly bytes: number
  readonly cached: boolean
}

export const sentenceFilter = z.object({
  /** Words, all of which must occur; "quoted words" must be adjacent, and a final * matches any ending. */
  query: z.string().optional(),
  /** A relation's name, or null for "no relation". */
  relation: z.string().nullable().optional(),
  annotator: z.string().optional(),
  split: split.optional(),
  /** Only sentences of the documents that pass all of these. */
  fields: fieldFilters.optional(),
  /** Only sentences with a labelled pair that the live model gets wrong. */
  disagrees: z.boolean().optional(),
})
export type SentenceFilter = z.infer<typeof sentenceFilter>

export interface Page<T> {
  readonly items: readonly T[]
  /** What to pass as `after` for the next page; null on the last. */
  readonly next: number | null
}

export interface MentionView {
  readonly id: number
  /** Offsets into the sentence's text. */
  readonly spans: readonly Span[]
  readonly text: string
  readonly type: string
  readonly origin: MentionOrigin
  /** These four are left out where the mention has none. See `MentionRecord`. */
  readonly confidence?: number
  readonly form?: MentionForm
  readonly value?: string
  readonly linkedBy?: Linker
  readonly entityId: number
  readonly entityName: string
}

export interface ArcEnd {
  readonly mentionId: number
  readonly text: string
  /** The position of its sentence in the document. */
  readonly position: number
}

/** A labelled pair with at least one end in a sentence. */
export interface ArcView extends RelationClass {
  readonly pairId: number
  readonly first: ArcEnd
  readonly second: ArcEnd
  readonly annotators: readonly string[]
}

export interface SentenceView {
  readonly id: number
  readonly documentId: number
  readonly documentName: string
  /** The page on which it begins, in a document that has pages. */
  readonly page?: number
  /** Its place in the document, from 0. */
  readonly position: number
  readonly opensParagraph: boolean
  readonly split: Split
  /** A sealed sentence's labels are not among its arcs. */
  readonly isSealed: boolean
  readonly text: string
  readonly markup: readonly MarkupRecord[]
  /** What a search matched. */
  readonly matches: readonly Span[]
  readonly mentions: readonly MentionView[]
  readonly arcs: readonly ArcView[]
}

export interface EntityView {
  readonly id: number
  readonly name: string
  readonly externalId: string | null
  readonly type: string
  readonly mentions: number
}

export interface CorpusSummary extends Stats {
  readonly mentionTypes: readonly string[]
  readonly annotators: readonly string[]
  readonly developmentDocuments: number
  /** Sentences that analysis has yet to reach. */
  readonly unanalysed: number
}
