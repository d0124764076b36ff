/** While an action runs, triggers copy every row that it writes, before and after, into `changes`. */
import type { Store } from '../store.ts'
import { hiddenImports } from '../views.ts'

export const recordedTables = [
  'settings',
  'imports',
  'removals',
  'entities',
  'stored_documents',
  'stored_relations',
  'relation_merges',
  'stored_entity_types',
  'stored_type_renamings',
  'stored_mention_rules',
  'stored_distinctions',
  'stored_checks',
  'stored_skipped_sentences',
  'stored_mentions',
  'stored_pairs',
  'stored_labels',
  'stored_marks',
  'stored_samples',
  'stored_shares',
  'stored_share_pairs',
  'stored_share_sentences',
  'stored_markings',
  'stored_fixes',
  'stored_overlap_pairs',
  'stored_reviews',
  'stored_assertions',
  'stored_facts',
  'stored_patterns',
  'stored_evidence',
  'stored_path_tags',
]

export const getColumns = (store: Store, table: string) =>
  store.column<string>('SELECT name FROM pragma_table_info(?)', table)

/** The triggers are this connection's alone, so bulk writes by jobs are not recorded. */
export function installRecorder(store: Store): void {
  if (store.count(`temp.sqlite_schema WHERE name = 'recording'`) > 0) return
  store.exec('CREATE TEMP TABLE recording (history_id INTEGER)')
  for (const table of recordedTables) {
    // A document's text never changes, and is too large to copy.
    const columns = table === 'stored_documents' ? ['id', 'pairing', 'complete'] : getColumns(store, table)
    const image = (row: string) => `json_object(${columns.map((name) => `'${name}', ${row}.${name}`).join()})`
    const record = (event: string, before: string, after: string, when = 'TRUE') => {
      store.exec(`
        CREATE TEMP TRIGGER record_${event}_${table} AFTER ${event} ON ${table} WHEN ${when} BEGIN
          INSERT INTO changes (history_id, table_name, before, after)
          SELECT history_id, '${table}', ${before}, ${after} FROM recording WHERE ${before} IS NOT ${after};
        END`)
    }
    record('update', image('old'), image('new'))
    // An entity is only a name, which others may come to use: it stays once it is made.
    if (table === 'entities') continue
    // A document comes and goes only with its import.
    if (table === 'stored_documents') continue
    record('insert', 'NULL', image('new'))
    // A hidden row is bound to be swept, with what it rests on, so it must not be put back.
    const isInSight = columns.includes('import_id') ? `old.import_id NOT IN ${hiddenImports}` : undefined
    record('delete', image('old'), 'NULL', isInSight)
  }
}
