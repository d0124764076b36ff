/**
 * Moves rows out of their tables into `removed_rows`, and back. They are really deleted, so that every count, index and
 * query is right without knowing of removals.
 */
import { indexDocument, indexSentence } from '../corpus/full-text.ts'
import type { Store } from '../store.ts'
import { selectCascade, type Batch, type Table } from './cascade.ts'

/** Where a batch is kept. */
export interface Shelf {
  readonly removalId: number
  readonly batch: number
}

const onShelf = 'removal_id = :removalId AND batch = :batch'

const findBytesColumn = ({ columns }: Table) => columns.find(({ type }) => type === 'BLOB')?.name

/** JSON would round a real number, so that is kept as text, which its column turns back. */
function spellImage(table: Table): string {
  const cells = table.columns
    .filter(({ name }) => name !== findBytesColumn(table))
    .map(
      ({ name, type }) => `'${name}', ${type === 'REAL' ? `nullif(quote("${name}"), 'NULL')` : `"${name}"`}`,
    )
  return `json_object(${[...cells, ...(table.reusedKey === 'rowid' ? [`'rowid', rowid`] : [])].join()})`
}

/** The rows of hidden imports are only deleted, since they are bound to be swept. To be called inside a transaction. */
export function archiveBatch(store: Store, tables: readonly Table[], batch: Batch, shelf: Shelf): void {
  // Dependants go first, so that the triggers which keep the counts still find what those rest on.
  for (const { table, all, inSight } of selectCascade(store, tables, batch).reverse()) {
    const bytes = findBytesColumn(table)
    store.run(
      `INSERT INTO removed_rows (removal_id, batch, table_name, image, bytes)
       SELECT ?, ?, ?, ${spellImage(table)}, ${bytes ? `"${bytes}"` : 'NULL'} FROM "${table.name}" WHERE ${inSight.sql}`,
      shelf.removalId,
      shelf.batch,
      table.name,
      ...inSight.parameters,
    )
    store.run(`DELETE FROM "${table.name}" WHERE ${all.sql}`, ...all.parameters)
  }
  indexShelvedDocuments(store, shelf)
}

/** To be called inside a transaction, for the latest batch first. */
export function restoreBatch(store: Store, tables: readonly Table[], shelf: Shelf): void {
  const shelved = new Set(
    store.column<string>(`SELECT DISTINCT table_name FROM removed_rows WHERE ${onShelf}`, shelf),
  )
  for (const table of tables) if (shelved.has(table.name)) restoreRows(store, table, shelf)
  const sentences = store.all<{ id: number; text: string }>(
    `SELECT image ->> 'id' AS id, image ->> 'text' AS text FROM removed_rows
     WHERE ${onShelf} AND table_name = 'stored_sentences'`,
    shelf,
  )
  for (const { id, text } of sentences) indexSentence(store, id, text)
  indexShelvedDocuments(store, shelf)
  store.run(`DELETE FROM removed_rows WHERE ${onShelf}`, shelf)
}

/** Indexes anew the documents of the project that a batch holds, or whose fields it holds. */
function indexShelvedDocuments(store: Store, shelf: Shelf): void {
  const documentIds = store.column(
    `SELECT id FROM stored_documents WHERE id IN (
       SELECT coalesce(image ->> 'document_id', image ->> 'id') FROM removed_rows
       WHERE ${onShelf} AND table_name IN ('stored_documents', 'stored_document_fields'))`,
    shelf,
  )
  for (const id of documentIds) indexDocument(store, id)
}

/** A row stays away if what it rests on has gone meanwhile, as a prediction does with a deleted run. */
function restoreRows(store: Store, table: Table, shelf: Shelf): void {
  const { name, references, reusedKey } = table
  const rows = `removed_rows r WHERE ${onShelf} AND table_name = '${name}'`
  const cell = (column: string) =>
    column === findBytesColumn(table) ? 'r.bytes' : `(r.image ->> '${column}')`
  // A column that a later migration has added takes its default.
  const kept = new Set([
    findBytesColumn(table),
    ...store.column<string>(`SELECT key FROM json_each((SELECT image FROM ${rows} LIMIT 1))`, shelf),
  ])
  const columns = ['rowid', ...table.columns.map((column) => column.name)].filter((column) =>
    kept.has(column),
  )
  const hasParents = references.map(
    ({ column, parent }) =>
      `(${cell(column)} IS NULL OR EXISTS (SELECT 1 FROM "${parent}" WHERE id = ${cell(column)}))`,
  )
  const displacedIds = reusedKey
    ? store.column(
        `SELECT r.id FROM ${rows} AND EXISTS (SELECT 1 FROM "${name}" WHERE rowid = ${cell(reusedKey)})`,
        shelf,
      )
    : []
  const insert = (written: readonly string[], among: 'IN' | 'NOT IN') =>
    store.run(
      `INSERT INTO "${name}" (${written.map((column) => `"${column}"`).join()})
       SELECT ${written.map(cell).join()} FROM ${rows}
         AND ${[...hasParents, `+r.id ${among} (SELECT value FROM json_each(:displaced))`].join(' AND ')} ORDER BY r.id`,
      { ...shelf, displaced: JSON.stringify(displacedIds) },
    )
  insert(columns, 'NOT IN')
  if (displacedIds.length > 0)
    insert(
      columns.filter((column) => column !== reusedKey),
      'IN',
    )
}
