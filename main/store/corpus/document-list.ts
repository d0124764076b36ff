/** The list of documents, searched, filtered and sorted. Every order has an index, so a page costs little at any size. */
import { squeeze } from '../../../shared/text.ts'
import type { Page } from '../../../shared/views/corpus.ts'
import {
  mostPairsCounted,
  type DocumentQuery,
  type DocumentView,
  type ListedDocument,
} from '../../../shared/views/documents.ts'
import { requireRow } from '../database/errors.ts'
import { isAnnotated } from '../entities/checks.ts'
import { inSealedPassage, isSealedRow, readSeal } from '../labels/seal.ts'
import type { Store } from '../store.ts'
import { fitsSchema } from '../views.ts'
import {
  createFieldTest,
  fewMatches,
  hasOpenFields,
  listFieldKinds,
  readFields,
  type DocumentTest,
} from './fields.ts'
import { joinConditions, toIndexQuery, type Condition } from './full-text.ts'

export const listDocumentIds = (store: Store): number[] =>
  store.column('SELECT id FROM documents ORDER BY id')

export function findDocument(store: Store, documentId: number): DocumentView | undefined {
  const row = store.get<Omit<DocumentView, 'complete' | 'fields'> & { complete: number }>(
    `SELECT id, name, url, complete, sentences FROM documents d CROSS JOIN document_progress ON document_id = d.id
     WHERE id = ?`,
    documentId,
  )
  const isSealed = store.value(`SELECT ${isSealedRow(':documentId')}`, { documentId, ...readSeal(store) })
  const fields = isSealed ? undefined : readFields(store, documentId)
  return row && { ...row, complete: row.complete === 1, fields: fields ?? {} }
}

/** `after` is the number of documents on the earlier pages. */
export function listDocuments(
  store: Store,
  query: DocumentQuery,
  { after, limit }: { after: number; limit: number },
): Page<ListedDocument> {
  const ids = [
    ...listInOrder(store, query)
      .drop(after)
      .take(limit + 1),
  ]
  const [seal, fittingTypes] = [readSeal(store), listFittingTypes(store)]
  return {
    items: ids.slice(0, limit).map((id) => describeDocument(store, id, seal, fittingTypes)),
    next: ids.length > limit ? after + limit : null,
  }
}

function* listInOrder(store: Store, query: DocumentQuery): Generator<number> {
  const tests = [
    ...(query.fields ?? []).map((filter) => createFieldTest(store, filter).test),
    ...(query.query?.trim() ? [createWordTest(store, query.query)] : []),
  ]
  const ofImport = query.importId ? [{ sql: 'd.import_id = ?', parameters: [query.importId] }] : []
  for (const { from, id, where = [], order } of listSections(store, query)) {
    const { sql, parameters } = joinConditions([...where, ...tests.map((test) => test(id)), ...ofImport])
    const orderBy = order.map((key) => (query.descending ? `${key} DESC` : key)).join()
    for (const row of store.each<{ id: number }>(
      `SELECT d.id FROM ${from} WHERE ${sql} ORDER BY ${orderBy}`,
      ...parameters,
    ))
      yield row.id
  }
}

/** A stretch of the list that one index gives in order. `id` is the document's id in that index. */
interface Section {
  readonly from: string
  readonly id: string
  readonly where?: readonly Condition[]
  readonly order: readonly string[]
}

function listSections(store: Store, { sort = 'added' }: DocumentQuery): Section[] {
  const asAdded = { from: 'documents d', id: 'd.id', order: ['d.id'] }
  const through = (table: string, key: string) => ({
    from: `${table} k CROSS JOIN documents d ON d.id = k.document_id`,
    id: 'k.document_id',
    order: [`k.${key}`, 'k.document_id'],
  })
  if (sort === 'added') return [asAdded]
  if (sort === 'name') return [{ ...asAdded, order: ['d.name COLLATE NOCASE', 'd.id'] }]
  if (typeof sort === 'string') return [through('document_progress', sort)]
  const isOpen = hasOpenFields(store, 'd.id')
  const hasField = joinConditions([
    {
      sql: 'EXISTS (SELECT 1 FROM document_fields WHERE document_id = d.id AND +name = ?)',
      parameters: [sort.field],
    },
    isOpen,
  ])
  return [
    ...listFieldKinds(store, sort.field).map((kind) => ({
      ...through('document_fields', 'sort_key'),
      where: [{ sql: 'k.name = ? AND k.kind = ?', parameters: [sort.field, kind] }, isOpen],
    })),
    { ...asAdded, where: [{ ...hasField, sql: `NOT (${hasField.sql})` }] },
  ]
}

/** Sealed sentences and rows are not searched, since a hit would tell what they say. */
function createWordTest(store: Store, query: string): DocumentTest {
  const words = toIndexQuery(query)
  if (!words) return () => ({ sql: 'FALSE', parameters: [] })
  const hits = (index: string) => `SELECT rowid FROM ${index} WHERE ${index} MATCH ?`
  const written = hits('sentence_index')
  const isNarrow =
    store.count(`(${hits('document_index')} UNION ALL ${written} LIMIT ${fewMatches})`, words, words) <
    fewMatches
  const named = `${hits('document_index')} AND NOT ${isSealedRow('document_index.rowid')}`
  const isOpen = `NOT ${inSealedPassage('s.passage_id')}`
  return (id) => ({
    parameters: [words, words, readSeal(store)],
    sql: isNarrow
      ? `${id} IN (${named} UNION SELECT s.document_id FROM stored_sentences s WHERE s.id IN (${written}) AND ${isOpen})`
      : `+${id} IN (${named}) OR EXISTS (
            SELECT 1 FROM stored_sentences s WHERE s.document_id = ${id} AND +s.id IN (${written}) AND ${isOpen})`,
  })
}

const opening = { sentences: 4, characters: 200 }

function readOpening(store: Store, documentId: number, seal: ReturnType<typeof readSeal>): string | null {
  const sentences = store.all<{ text: string; isSealed: number }>(
    `SELECT substr(text, 1, ${opening.characters + 1}) AS text, ${inSealedPassage('s.passage_id')} AS isSealed
     FROM stored_sentences s WHERE document_id = :documentId ORDER BY position LIMIT ${opening.sentences}`,
    { documentId, ...seal },
  )
  const firstSealed = sentences.findIndex(({ isSealed }) => isSealed)
  if (firstSealed === 0) return null
  const open = firstSealed < 0 ? sentences : sentences.slice(0, firstSealed)
  const text = squeeze(open.map((sentence) => sentence.text).join(' '))
  if (text.length <= opening.characters) return text
  return `${text.slice(0, opening.characters).replace(/ \S{0,20}$|\p{Surrogate}$/u, '')}…`
}

/** The pairs of types that fit a relation, as JSON. Looking a pair's types up here is far quicker than asking `candidates`. */
const listFittingTypes = (store: Store) =>
  store.value<string>(
    `SELECT json_group_array(DISTINCT json_array(first_type, second_type))
     FROM pair_counts p WHERE proposed AND ${fitsSchema('relations')}`,
  )

function describeDocument(
  store: Store,
  id: number,
  seal: ReturnType<typeof readSeal>,
  fittingTypes: string | undefined,
): ListedDocument {
  // The stored progress includes what is out of sight, so it only tells whether there is anything to count.
  const progress = store.get<Pick<ListedDocument, 'pairs' | 'labelledPairs' | 'checkedSentences'>>(
    `SELECT (SELECT count(*) FROM (SELECT 1 FROM pairs p WHERE document_id = :id AND (
           NOT proposed OR (first_type, second_type) IN (SELECT value ->> 0, value ->> 1 FROM json_each(:fittingTypes))
           OR labelled AND EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id)) LIMIT ${mostPairsCounted})) AS pairs,
       iif(labelled, (SELECT count(*) FROM pairs p WHERE document_id = :id
         AND EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin <> 'fact')), 0) AS labelledPairs,
       iif(${isAnnotated(':id')}, sentences, iif(checked, (SELECT count(*) FROM stored_sentences s WHERE document_id = :id
         AND EXISTS (SELECT 1 FROM checks WHERE sentence_id = s.id)), 0)) AS checkedSentences
     FROM document_progress WHERE document_id = :id`,
    { id, fittingTypes },
  )
  return {
    ...requireRow(findDocument(store, id), 'document'),
    opening: readOpening(store, id, seal),
    ...requireRow(progress, 'document'),
  }
}
