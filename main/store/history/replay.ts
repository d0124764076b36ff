/** Undoes and redoes a recorded step, row by row. */
import { RelataError } from '../../../shared/errors.ts'
import { dependantsIn, type Dependant } from './dependants.ts'
import { getColumns, recordedTables } from './recorder.ts'
import { abandonedImports, isBeingWritten } from '../staging/imports.ts'
import { fromJson, type Json, type Row, type Store } from '../store.ts'
import { hiddenImports } from '../views.ts'

type Image = Row & { readonly id: number }

export interface Change {
  readonly table: string
  readonly before: Image | undefined
  readonly after: Image | undefined
}

/**
 * Rows that no action recorded may refer to a row that the step created: for example, an undone round's evidence for
 * a seed, or the pairs that analysis gave a mention. They are deleted too, and added to the step, so that redo restores them.
 */
export function undo(store: Store, historyId: number): void {
  const findDependants = dependantsIn(store, recordedTables)
  const abandoned = new Set<unknown>(abandonedImports(store))
  const taken: Dependant[] = []
  for (const { table, before, after } of listChanges(store, historyId).reverse()) {
    for (const dependant of after && !before ? findDependants(table, after.id) : []) {
      if (isBeingWritten(store, dependant.row.import_id))
        throw new RelataError('conflict', 'A running job rests on this step: wait for it, or cancel it.')
      replaceRow(store, dependant.table, dependant.row, undefined)
      // A row of an abandoned import is not kept for redo, since the other rows that it refers to are about to
      // be deleted.
      if (!abandoned.has(dependant.row.import_id)) taken.push(dependant)
    }
    replaceRow(store, table, after, before)
  }
  for (const { table, row } of taken.reverse())
    store.insert('changes', { history_id: historyId, table_name: table, after: row })
}

export function redo(store: Store, historyId: number): void {
  for (const { table, before, after } of listChanges(store, historyId))
    replaceRow(store, table, before, after)
  // The step forgets the rows of hidden imports, which may be deleted before it is next undone.
  store.run(
    `DELETE FROM changes WHERE history_id = ? AND before IS NULL AND after ->> 'import_id' IN ${hiddenImports}`,
    historyId,
  )
}

export function listChanges(store: Store, historyId: number): Change[] {
  const columns = new Map(recordedTables.map((table) => [table, getColumns(store, table)]))
  const rows = store.all<{ table_name: string; before: Json<Image> | null; after: Json<Image> | null }>(
    'SELECT * FROM changes WHERE history_id = ? ORDER BY id',
    historyId,
  )
  return rows.map((row) => {
    const change = { table: row.table_name, before: fromJson(row.before), after: fromJson(row.after) }
    // These names end up in SQL, and the file may come from anyone, so they are checked against the schema.
    const known = columns.get(change.table)
    if (!known || !Object.keys({ ...change.before, ...change.after }).every((name) => known.includes(name)))
      throw new RelataError('bad-file', `The history of ${store.path} is damaged.`)
    return change
  })
}

function replaceRow(store: Store, table: string, from: Image | undefined, to: Image | undefined): void {
  if (from && to) {
    // Only the columns that the action changed are written. Others may have been changed since, outside the history.
    const changed = Object.entries(to).filter(([name, value]) => from[name] !== value)
    store.update(table, to.id, Object.fromEntries(changed))
  } else if (!to) store.run(`DELETE FROM ${table} WHERE id = ?`, from?.id)
  else if (table !== 'stored_pairs' || hasItsMentions(store, to)) store.insert(table, to)
}

/** Re-marking may have removed a mention of a pair, if no step rests anything on that pair. The pair then stays away. */
const hasItsMentions = (store: Store, pair: Image): boolean =>
  store.count('stored_mentions WHERE id IN (?, ?)', pair.first_id, pair.second_id) === 2
