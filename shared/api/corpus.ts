/** Importing, reading and exporting the corpus, and editing its relations. */
import { z } from 'zod'
import * as views from '../views/corpus.ts'
import * as documents from '../views/documents.ts'
import type * as project from '../views/project.ts'
import { languageTag } from '../languages.ts'
import { mapping, type Mapping } from '../mapping.ts'
import { relation } from '../relations.ts'
import { action, allTopics, contents, count, id, name, nothing, path, query } from './method.ts'

const schemaEdit = ['schema', 'labels', 'facts', 'corpus', 'history'] as const
const removal = z.object({ target: documents.removalTarget })

export const corpus = {
  'formats.list': query<views.FormatInfo[]>()(nothing),
  'import.preview': query<views.ImportPreview>()(views.importRequest),
  'import.loadMapping': action<Mapping>()(path),
  'import.saveMapping': action()(path.extend({ mapping })),
  /** Analysis of what came in starts by itself afterwards. */
  'import.run': action<views.ImportReport>('project', ...contents)(views.importRequest),
  'export.run': action<views.ExportReport>()(
    path.extend({ format: z.string(), ...views.exportSelection.shape }),
  ),
  'datasets.list': query<views.DatasetInfo[]>('project')(nothing),
  /** Downloads a public data set unless it is cached, and opens it as a new project at `path`. */
  'datasets.open': action(...allTopics)(path.extend({ id: z.string() })),

  /** Removed relations included. */
  'relations.list': query<project.RelationView[]>('schema')(nothing),
  /** Gives the number of "no relation" pairs that the new relation could apply to. */
  'relations.add': action<{ revisit: number }>(...schemaEdit)(relation),
  /** Renames, edits, removes or restores. A key that another relation had is taken from it. */
  'relations.update': action(...schemaEdit)(z.object({ name, relation })),
  /** `reversed` says that the first relation's head is the second's tail. */
  'relations.merge': action(...schemaEdit)(z.object({ name, into: name, reversed: z.boolean() })),

  'corpus.summary': query<views.CorpusSummary>('corpus', 'facts', 'labels')(nothing),
  'corpus.documents': query<views.Page<documents.ListedDocument>>(
    'corpus',
    'labels',
    'schema',
  )(z.object({ filter: documents.documentQuery.optional(), after: id.optional(), limit: count })),
  'corpus.document': query<documents.DocumentView | null>('corpus')(z.object({ documentId: id })),
  'corpus.fields': query<documents.FieldInfo[]>('corpus')(nothing),
  /** Some of a field's texts that start in a given way, to choose from. */
  'corpus.fieldValues': query<string[]>('corpus')(
    z.object({ name: z.string(), start: z.string(), limit: count }),
  ),
  'corpus.imports': query<documents.ImportView[]>('corpus', 'labels', 'facts')(nothing),
  'corpus.previewRemoval': query<documents.RemovalPreview>()(removal),
  /** Gives what went. */
  'corpus.remove': action<documents.RemovalPreview>(...contents)(removal),
  /** A run of a document's sentences, by position. */
  'corpus.read': query<views.SentenceView[]>(
    'corpus',
    'labels',
  )(z.object({ documentId: id, from: z.int().nonnegative(), limit: count })),
  /** A sentence's place in its document. */
  'corpus.position': query<number | null>()(z.object({ sentenceId: id })),
  'corpus.search': query<views.Page<views.SentenceView>>(
    'corpus',
    'labels',
  )(z.object({ filter: views.sentenceFilter, after: id.optional(), limit: count })),
  /** Resumes analysis after it was cancelled. */
  'corpus.analyse': action('corpus')(nothing),
  /** Divides and analyses the text anew. `keptDocuments` keep their sentences, since the user's work rests on those. */
  'corpus.setLanguage': action<{ keptDocuments: number }>(
    'project',
    'corpus',
    'labels',
    'live',
  )(z.object({ language: languageTag })),
  /** Labels two mentions of one document, which need not be a candidate pair yet. Null clears this annotator's label, or with `denies` says "no relation". */
  'corpus.link': action<{ pairId: number; isSealed: boolean }>(
    'corpus',
    'labels',
    'history',
  )(z.object({ headId: id, tailId: id, relation: z.string().nullable(), denies: z.boolean().optional() })),
}
