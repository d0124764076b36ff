/** Documents' fields: storing them, and finding the documents that pass a filter. */
import type { DocumentFields } from '../../../shared/corpus.ts'
import { RelataError } from '../../../shared/errors.ts'
import {
  describeBadBound,
  getFieldKey,
  getFilterKey,
  type FieldFilter,
  type FieldKind,
} from '../../../shared/fields.ts'
import type { FieldInfo } from '../../../shared/views/documents.ts'
import { bindSeal, isSealedRow } from '../labels/seal.ts'
import { inSight } from '../staging/imports.ts'
import type { Store } from '../store.ts'
import { indexDocument, joinConditions, type Condition } from './full-text.ts'

/** Adds the fields that the document lacks, and lets it be found by its name and fields. */
export function stageFields(
  store: Store,
  documentId: number,
  fields: DocumentFields | undefined,
  importId: number,
): void {
  const known = fields
    ? store.column<string>(
        `SELECT name FROM stored_document_fields WHERE document_id = :documentId AND +${inSight}`,
        { documentId, importId },
      )
    : []
  for (const [name, value] of Object.entries(fields ?? {})) {
    if (known.includes(name)) continue
    const { kind, key } = getFieldKey(value)
    const row = { import_id: importId, document_id: documentId, name, kind, sort_key: key, value }
    store.insert('stored_document_fields', row)
  }
  indexDocument(store, documentId)
}

/** Undefined where the document has none. */
export function readFields(store: Store, documentId: number): DocumentFields | undefined {
  const rows = store.all<{ name: string; value: string }>(
    'SELECT name, value FROM document_fields WHERE document_id = ? ORDER BY id',
    documentId,
  )
  return rows.length > 0 ? Object.fromEntries(rows.map(({ name, value }) => [name, value])) : undefined
}

/** The kinds of a field's values, the commonest first. */
export const listFieldKinds = (store: Store, name: string): FieldKind[] =>
  store.column(
    'SELECT kind FROM field_counts WHERE name = ? GROUP BY kind ORDER BY sum(total) DESC, kind',
    name,
  )

/** The names of the fields that an import has brought, published or not. */
export const listImportedFields = (store: Store, importId: number): string[] =>
  store.column('SELECT DISTINCT name FROM field_tallies WHERE import_id = ? ORDER BY name', importId)

const mostFieldsListed = 200

/** The project's fields, those that most documents have first. */
export const listFields = (store: Store): FieldInfo[] =>
  store
    .all<Omit<FieldInfo, 'kind'>>(
      `SELECT name, sum(total) AS documents FROM field_counts GROUP BY name
       ORDER BY documents DESC, name COLLATE NOCASE LIMIT ${mostFieldsListed}`,
    )
    .map((field) => ({ ...field, kind: listFieldKinds(store, field.name)[0] ?? 'text' }))

/** A field's first few different texts that start in some way, in alphabetical order. */
export function listFieldValues(store: Store, name: string, start: string, limit: number): string[] {
  const prefix = start.trim().toLowerCase()
  const findNext = (comparison: '>' | '>=', key: string) =>
    store.get<{ key: string; value: string }>(
      `SELECT sort_key AS key, value FROM document_fields
       WHERE name = ? AND kind = 'text' AND sort_key ${comparison} ? ORDER BY sort_key LIMIT 1`,
      name,
      key,
    )
  const values: string[] = []
  let row = findNext('>=', prefix)
  for (; row?.key.startsWith(prefix) && values.length < limit; row = findNext('>', row.key))
    values.push(row.value)
  return values
}

const compare = (comparison: string, key: unknown): Condition => ({
  sql: `sort_key ${comparison} ?`,
  parameters: [key],
})

/** Sorts after every key that starts with what it is added to. */
const anyEnding = '\u{10ffff}'

/** A date stands for all of its span, so that 2020 is the whole year. A bound must be of the field's own kind. */
function matchValues(store: Store, filter: FieldFilter): Condition {
  const { name, value, from, to } = filter
  const [ownKind] = listFieldKinds(store, name)
  if (!ownKind) return { sql: 'FALSE', parameters: [] }
  const problem = describeBadBound(filter, ownKind)
  if (problem) throw new RelataError('bad-input', problem)
  const readKey = (text: string) => getFilterKey(text, ownKind)
  const upTo = (key: string | number) => compare('<=', typeof key === 'string' ? key + anyEnding : key)

  const conditions: Condition[] = []
  const wanted = value ? readKey(value) : undefined
  if ([value, from, to].some(Boolean))
    conditions.push({ sql: 'kind = ?', parameters: [wanted?.kind ?? ownKind] })
  if (wanted?.kind === 'date') conditions.push(compare('>=', wanted.key), upTo(wanted.key))
  else if (wanted) conditions.push(compare('=', wanted.key))
  if (from) conditions.push(compare('>=', readKey(from).key))
  if (to) conditions.push(upTo(readKey(to).key))
  return joinConditions(conditions)
}

/** The condition that a document's fields may be shown, given the SQL for its id. */
export const hasOpenFields = (store: Store, documentId: string): Condition =>
  bindSeal(store, `NOT ${isSealedRow(documentId)}`)

/** Up to this many matches are listed at once. With more, reading in order soon finds one. */
export const fewMatches = 20_000

/** The condition that a document passes a test, given the SQL for its id. */
export type DocumentTest = (documentId: string) => Condition

/** `firstId` is the lowest id of a document that passes. */
export function createFieldTest(store: Store, filter: FieldFilter) {
  const values = matchValues(store, filter)
  const parameters = [filter.name, ...values.parameters]
  const matches = `document_fields WHERE name = ? AND ${values.sql}`
  const {
    count = 0,
    firstId = 0,
    lastId = 0,
  } = store.get<Record<'count' | 'firstId' | 'lastId', number>>(
    `SELECT count(*) AS count, coalesce(min(document_id), 0) AS firstId, coalesce(max(document_id), 0) AS lastId
       FROM ${matches}`,
    ...parameters,
  ) ?? {}
  const isNarrow = count < fewMatches
  // Files are often in the order of their dates, so the bounds spare most look-ups.
  const hasValue: DocumentTest = (id) =>
    isNarrow
      ? { sql: `${id} IN (SELECT document_id FROM ${matches})`, parameters }
      : {
          sql: `${id} BETWEEN ? AND ? AND EXISTS (
            SELECT 1 FROM document_fields tested WHERE tested.document_id = ${id} AND +name = ? AND ${values.sql})`,
          parameters: [firstId, lastId, ...parameters],
        }
  const test: DocumentTest = (id) => joinConditions([hasValue(id), hasOpenFields(store, id)])
  return { test, isNarrow, firstId }
}

/** Narrows a search of sentences to the documents that pass all the filters. */
export function narrowByFields(store: Store, filters: readonly FieldFilter[] = []) {
  const tests = filters.map((filter) => createFieldTest(store, filter))
  const narrow = tests.find(({ isNarrow }) => isNarrow)?.test('s.document_id')
  const firstId = Math.max(0, ...tests.map((each) => each.firstId))
  const after =
    narrow || firstId === 0
      ? 0
      : store.value('SELECT min(+id) - 1 FROM stored_sentences WHERE document_id >= ?', firstId)
  return {
    after: after ?? 0,
    among: narrow && { ...narrow, sql: `SELECT id FROM stored_sentences s WHERE ${narrow.sql}` },
    where: tests.map(({ test }) => test('+s.document_id')),
  }
}
