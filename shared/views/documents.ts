/** The lists of documents and of imports, and their removal, as the window and the command line show them. */
import { z } from 'zod'
import type { DocumentFields } from '../corpus.ts'
import { fieldFilters, type FieldKind } from '../fields.ts'
import { plural } from '../text.ts'

export interface FieldInfo {
  readonly name: string
  /** That of most of its values. */
  readonly kind: FieldKind
  readonly documents: number
}

export const documentOrder = z.enum(['added', 'name', 'sentences', 'labelled', 'checked'])
export type DocumentOrder = z.infer<typeof documentOrder>

export const documentQuery = z.object({
  /** Words that must all occur in one sentence, or in the name and the fields. It is written like a search of sentences. */
  query: z.string().optional(),
  fields: fieldFilters.optional(),
  importId: z.int().positive().optional(),
  /** By a field, the documents that lack it come last either way. */
  sort: z.union([documentOrder, z.object({ field: z.string() })]).optional(),
  descending: z.boolean().optional(),
})
export type DocumentQuery = z.infer<typeof documentQuery>

export interface DocumentView {
  readonly id: number
  readonly name: string
  readonly url: string | null
  readonly fields: DocumentFields
  readonly sentences: number
  readonly complete: boolean
}

/** A document's pairs are counted up to this many. */
export const mostPairsCounted = 1000

export interface ListedDocument extends DocumentView {
  /** Its first words. Null where they are sealed. */
  readonly opening: string | null
  /** Its candidates, or `mostPairsCounted` where it has at least as many. */
  readonly pairs: number
  readonly labelledPairs: number
  /** All of its sentences, where it was imported with its mentions. */
  readonly checkedSentences: number
}

export const describeLabelled = ({ labelledPairs, pairs }: ListedDocument): string =>
  `${labelledPairs.toLocaleString('en')} of ${Math.max(pairs, labelledPairs).toLocaleString('en')}${pairs < mostPairsCounted ? '' : '+'}`

export interface ImportView {
  readonly id: number
  /** In ISO 8601. Null for an import of an earlier release. */
  readonly at: string | null
  /** The names of the first few of its `fileCount` files. */
  readonly files: readonly string[]
  readonly fileCount: number
  /** What the project still has of it. */
  readonly documents: number
  readonly labels: number
  readonly facts: number
}

export function nameImport({ files, fileCount }: Pick<ImportView, 'files' | 'fileCount'>): string {
  const [first] = files
  // The files of an earlier release's import share one name.
  if (first === undefined || (files.length === 1 && fileCount > 1)) return first ?? plural(fileCount, 'file')
  const others = fileCount - files.length
  return files.join(', ') + (others > 0 ? ` and ${plural(others, 'other file')}` : '')
}

export const removalTarget = z.union([
  z.object({ documentIds: z.array(z.int().positive()).min(1) }),
  z.object({ importId: z.int().positive() }),
])
export type RemovalTarget = z.infer<typeof removalTarget>

export interface RemovalPreview {
  /** A phrase that follows "remove", such as "3 documents". */
  readonly what: string
  readonly documents: number
  readonly sentences: number
  readonly labels: number
  /** Those of the labels that were given in Relata. */
  readonly ownLabels: number
  readonly checkedSentences: number
  readonly assertions: number
  /** The pairs that facts cite as evidence. */
  readonly evidence: number
  /** The facts that lose their last evidence, and those that a removed import brought. */
  readonly facts: number
  readonly reviewedFacts: number
  /** The first few of the facts. */
  readonly factExamples: readonly {
    readonly head: string
    readonly relation: string
    readonly tail: string
  }[]
  /** Learned patterns that have no other evidence. */
  readonly patterns: number
  /** Test pairs and test documents, and the runs that were scored on any of them. */
  readonly scoredPairs: number
  readonly scoredDocuments: number
  readonly runs: number
  readonly sealedPassages: number
  /** Pairs and sentences that were handed out in a share. */
  readonly sharedPairs: number
  readonly sharedSentences: number
}

/** What goes with a removal, a line for each kind of thing that there is any of. */
export function describeRemoval(preview: RemovalPreview): string[] {
  const { documents, sentences, labels, ownLabels, facts, reviewedFacts, scoredPairs, runs } = preview
  const line = (count: number, noun: string, more: string | false = false) =>
    count > 0 && plural(count, noun) + (more || '')
  return [
    line(documents, 'document', `, with ${plural(sentences, 'sentence')}`),
    line(labels, 'label', ownLabels > 0 && `, of which ${ownLabels.toLocaleString('en')} given in Relata`),
    line(preview.checkedSentences, 'checked sentence'),
    line(preview.assertions, 'assertion'),
    line(preview.evidence, 'pair', ' cited as evidence'),
    line(
      facts,
      'fact',
      ` with no other source${reviewedFacts > 0 ? `, of which ${reviewedFacts.toLocaleString('en')} reviewed` : ''}`,
    ),
    line(preview.patterns, 'learned pattern', ' with no other evidence'),
    line(
      scoredPairs,
      'test pair',
      ` scored by ${plural(runs, 'run')}, so scores will rest on the test pairs that remain`,
    ),
    line(
      scoredPairs === 0 ? preview.scoredDocuments : 0,
      'test document',
      ` scored by ${plural(runs, 'run')}, so scores will rest on the test documents that remain`,
    ),
    line(preview.sealedPassages, 'sealed passage'),
    line(preview.sharedPairs, 'pair', ' handed out in a share, whose labels can then not be merged'),
    line(preview.sharedSentences, 'sentence', ' handed out in a share, whose checks can then not be merged'),
  ].filter((text) => text !== false)
}
