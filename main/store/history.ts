/**
 * Undo, written once for all actions. While an action runs, triggers copy every row that it writes, before
 * and after, into `changes`, in the action's own transaction. Undo puts the rows back, and redo forward.
 */
import { RelataError } from '../../shared/errors.ts'
import type { HistoryEntry, Subject } from '../../shared/views/project.ts'
import { fromJson, type Json, type Row, type Store } from './store.ts'

const recordedTables = [
  'settings',
  'imports',
  'entities',
  'stored_relations',
  'stored_mentions',
  'stored_pairs',
  'stored_labels',
  'stored_marks',
  'stored_samples',
  'stored_reviews',
  'stored_assertions',
  'stored_facts',
  'stored_patterns',
  'stored_evidence',
  'stored_path_tags',
]

/** Runs `work` as one transaction and one step of the history. Work that changes nothing leaves no step. */
export function act<Result>(store: Store, entry: HistoryEntry, work: () => Result): Result {
  installRecorder(store)
  return store.transaction(() => {
    const id = store.insert('history', { ...entry })
    store.insert('temp.recording', { history_id: id })
    const result = work()
    store.run('DELETE FROM temp.recording')
    if (store.count('changes WHERE history_id = ?', id) === 0)
      store.run('DELETE FROM history WHERE id = ?', id)
    else forgetUndone(store)
    return result
  })
}

/** What has been undone can no longer be redone. */
export function forgetUndone(store: Store): void {
  store.run('DELETE FROM history WHERE undone = 1')
}

export type Step = 'undo' | 'redo'

/** What the step would undo or redo. */
export function peek(store: Store, step: Step): (HistoryEntry & { id: number }) | null {
  const row = store.get<{ id: number; title: string; subject: Json<Subject> }>(
    step === 'undo'
      ? 'SELECT id, title, subject FROM history WHERE undone = 0 ORDER BY id DESC LIMIT 1'
      : 'SELECT id, title, subject FROM history WHERE undone = 1 ORDER BY id LIMIT 1',
  )
  return row ? { ...row, subject: fromJson(row.subject) } : null
}

export function travel(store: Store, step: Step): HistoryEntry | null {
  return store.transaction(() => {
    const entry = peek(store, step)
    if (!entry) return null
    store.exec('PRAGMA defer_foreign_keys = ON')
    const changes = store.all<{ table_name: string; before: Json<Image> | null; after: Json<Image> | null }>(
      'SELECT * FROM changes WHERE history_id = ? ORDER BY id',
      entry.id,
    )
    const columns = new Map(recordedTables.map((table) => [table, columnsOf(store, table)]))
    for (const { table_name: table, before, after } of step === 'undo' ? changes.reverse() : changes) {
      const [from, to] = step === 'undo' ? [after, before] : [before, after]
      replaceRow(store, columns, table, fromJson(from), fromJson(to))
    }
    store.update('history', entry.id, { undone: step === 'undo' })
    return entry
  })
}

/** The pairs that the latest actions dealt with, the latest first. */
export function latestPairs(store: Store, limit: number): number[] {
  const pairIds = new Set<number>()
  const rows = store.each<{ pairId: number }>(
    `SELECT subject ->> 'pairId' AS pairId FROM history WHERE undone = 0 AND pairId IS NOT NULL ORDER BY id DESC`,
  )
  for (const { pairId } of rows) if (pairIds.add(pairId).size === limit) break
  return [...pairIds]
}

type Image = Row & { readonly id: number }

const columnsOf = (store: Store, table: string) =>
  store.column<string>('SELECT name FROM pragma_table_info(?)', table)

function replaceRow(
  store: Store,
  known: ReadonlyMap<string, string[]>,
  table: string,
  from: Image | undefined,
  to: Image | undefined,
): void {
  // These names become SQL, and the file may be a stranger's.
  const columns = known.get(table)
  if (!columns || !Object.keys(to ?? {}).every((name) => columns.includes(name)))
    throw new RelataError('bad-file', `The history of ${store.path} is damaged.`)
  if (from && to) {
    // Only what the action changed: other columns may have moved on outside the history.
    const changed = Object.entries(to).filter(([name, value]) => from[name] !== value)
    store.update(table, to.id, Object.fromEntries(changed))
  } else if (to) store.insert(table, to)
  else store.run(`DELETE FROM ${table} WHERE id = ?`, from?.id)
}

/** The triggers are this connection's alone, so bulk writes by jobs are not recorded. */
function installRecorder(store: Store): void {
  if (store.count(`temp.sqlite_schema WHERE name = 'recording'`) > 0) return
  store.exec('CREATE TEMP TABLE recording (history_id INTEGER)')
  for (const table of recordedTables) {
    const columns = columnsOf(store, table)
    const image = (row: string) => `json_object(${columns.map((name) => `'${name}', ${row}.${name}`).join()})`
    const record = (event: string, before: string, after: string) => {
      store.exec(`
        CREATE TEMP TRIGGER record_${event}_${table} AFTER ${event} ON ${table} BEGIN
          INSERT INTO changes (history_id, table_name, before, after)
          SELECT history_id, '${table}', ${before}, ${after} FROM recording WHERE ${before} IS NOT ${after};
        END`)
    }
    record('update', image('old'), image('new'))
    // An entity is only a name, which others may come to use: it stays once it is made.
    if (table === 'entities') continue
    record('insert', 'NULL', image('new'))
    record('delete', image('old'), 'NULL')
  }
}
