/** Finds all the rows that would be deleted with some rows, by the schema's foreign keys. A new table needs no code here. */
import { joinConditions, type Condition } from '../corpus/full-text.ts'
import type { Store } from '../store.ts'
import { hiddenImports } from '../views.ts'

interface Reference {
  readonly column: string
  readonly parent: string
  readonly cascades: number
}

export interface Table {
  readonly name: string
  readonly columns: readonly { readonly name: string; readonly type: string }[]
  readonly references: readonly Reference[]
  /** Whether rows of other tables go with its own. */
  readonly isParent: boolean
  /** Its key, if SQLite may give a deleted row's key to a new row. */
  readonly reusedKey: string | undefined
}

/** Names end up in SQL, and another program may have added tables to the file. */
const isPlain = (name: string) => /^\w+$/.test(name)

/** The project's tables, each after those whose rows take its own with them. */
export function readTables(store: Store): Table[] {
  const tables = store
    .all<{ name: string; sql: string }>(`SELECT name, sql FROM sqlite_schema WHERE sql LIKE 'CREATE TABLE %'`)
    .map(({ name, sql }) => {
      const columns = store.all<{ name: string; type: string; pk: number }>(
        'SELECT name, type, pk FROM pragma_table_info(?)',
        name,
      )
      const references = store.all<Reference>(
        `SELECT "from" AS column, "table" AS parent, on_delete = 'CASCADE' AS cascades FROM pragma_foreign_key_list(?)`,
        name,
      )
      const key = columns.find(({ pk }) => pk)?.name ?? 'rowid'
      const isLasting =
        /AUTOINCREMENT|WITHOUT ROWID/.test(sql) || references.some(({ column }) => column === key)
      return { name, columns, references, reusedKey: isLasting ? undefined : key }
    })
    .filter(({ name, columns, references }) =>
      [name, ...columns.map((column) => column.name), ...references.map(({ parent }) => parent)].every(
        isPlain,
      ),
    )
  const parents = new Set(tables.flatMap(({ references }) => listParents(references)))
  const ordered = new Map<string, Table>()
  const seen = new Set<string>()
  const visit = (name: string) => {
    const table = tables.find((each) => each.name === name)
    if (!table || seen.has(name)) return
    seen.add(name)
    listParents(table.references).forEach(visit)
    ordered.set(name, { ...table, isParent: parents.has(name) })
  }
  for (const { name } of tables) visit(name)
  return [...ordered.values()]
}

const listParents = (references: readonly Reference[]) =>
  references.flatMap(({ parent, cascades }) => (cascades ? [parent] : []))

/** Some rows of one table, which leave in one transaction with all that rests on them. */
export interface Batch {
  readonly table: string
  readonly ids: readonly number[]
}

export interface Selection {
  readonly table: Table
  readonly all: Condition
  /** Leaves out the rows of hidden imports. */
  readonly inSight: Condition
}

/** The rows of a batch and those that go with them, table by table in the order of `tables`. */
export function selectCascade(store: Store, tables: readonly Table[], batch: Batch): Selection[] {
  const idLists = new Map<string, string>()
  return tables.flatMap((table) => {
    const links =
      table.name === batch.table
        ? [{ column: 'id', ids: JSON.stringify(batch.ids) }]
        : table.references.flatMap(({ column, parent, cascades }) =>
            cascades && idLists.has(parent) ? [{ column, ids: idLists.get(parent) }] : [],
          )
    if (links.length === 0) return []
    const all = {
      sql: links.map(({ column }) => `"${column}" IN (SELECT value FROM json_each(?))`).join(' OR '),
      parameters: links.map(({ ids }) => ids),
    }
    const ids = table.isParent
      ? store.column(`SELECT id FROM "${table.name}" WHERE ${all.sql}`, ...all.parameters)
      : []
    if (ids.length > 0) idLists.set(table.name, JSON.stringify(ids))
    const isStaged = table.columns.some(({ name }) => name === 'import_id')
    const published = { sql: `import_id NOT IN ${hiddenImports}`, parameters: [] }
    return [{ table, all, inSight: isStaged ? joinConditions([all, published]) : all }]
  })
}
