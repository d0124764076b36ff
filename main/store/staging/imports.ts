/**
 * The life of an import. Its rows are written in short bursts, out of sight; one small action publishes
 * them all, and undoing that action hides them again. What can no longer be published is swept away.
 */
import { RelataError } from '../../../shared/errors.ts'
import { isRunning } from '../database/owners.ts'
import type { Store } from '../store.ts'

export const beginImport = (store: Store): number =>
  store.transaction(() => store.insert('imports', { owner_pid: process.pid }))

/** A program in a container, or on another computer, cannot see that the import's owner is alive, and may sweep it. */
export function publishImport(store: Store, importId: number): void {
  if (store.run('UPDATE imports SET published = 1 WHERE id = ? AND owner_pid IS NOT NULL', importId) === 0)
    throw new RelataError(
      'conflict',
      'Another program that has the project open discarded this work: try again.',
    )
}

/** Says that nobody is writing the import any more. To be called outside an action, which undo would reverse. */
export function releaseImport(store: Store, importId: number): void {
  // If it has been swept meanwhile, what was written since must be hidden and swept too.
  store.transaction(() =>
    store.run('INSERT INTO imports (id) VALUES (?) ON CONFLICT DO UPDATE SET owner_pid = NULL', importId),
  )
}

export const isBeingWritten = (store: Store, importId: unknown): boolean =>
  store
    .column('SELECT owner_pid FROM imports WHERE id = ? AND NOT published AND owner_pid', importId)
    .some(isRunning)

/** Imports that are neither published, nor being written, nor waiting to be redone. */
export function abandonedImports(store: Store): number[] {
  return store
    .all<{ id: number; owner_pid: number | null }>(
      `SELECT id, owner_pid FROM imports i WHERE NOT published
         AND NOT EXISTS (SELECT 1 FROM history WHERE undone = 1 AND subject ->> 'importId' = i.id)`,
    )
    .filter(({ owner_pid: pid }) => pid === null || !isRunning(pid))
    .map(({ id }) => id)
}

/** Dependants first, so that no one deletion cascades far. */
const stagedTables = [
  'stored_term_scores',
  'stored_experiments',
  'stored_runs',
  'stored_path_tags',
  'stored_evidence',
  'stored_facts',
  'stored_patterns',
  'stored_assertions',
  'stored_reviews',
  'stored_overlap_pairs',
  'stored_fixes',
  'stored_markings',
  'stored_share_sentences',
  'stored_share_pairs',
  'stored_shares',
  'stored_samples',
  'stored_marks',
  'stored_labels',
  'stored_pairs',
  'stored_entity_types',
  'stored_type_renamings',
  'stored_mention_rules',
  'stored_distinctions',
  'stored_taggers',
  'stored_checks',
  'stored_skipped_sentences',
  'stored_mentions',
  'stored_sentences',
  'stored_document_fields',
  'stored_documents',
  'stored_relations',
]

export function sweepImports(store: Store): void {
  for (const importId of abandonedImports(store)) {
    // Its owner may have published it just before ending. From here on, nobody can.
    const disown = 'UPDATE imports SET owner_pid = NULL WHERE id = ? AND NOT published'
    if (store.transaction(() => store.run(disown, importId)) === 0) continue
    for (const table of stagedTables) {
      const ids = store.column(`SELECT id FROM ${table} WHERE import_id = ?`, importId)
      store.inBursts((mayPause) => {
        for (const id of ids) {
          store.run(`DELETE FROM ${table} WHERE id = ?`, id)
          mayPause()
        }
      })
    }
    store.transaction(() => {
      store.run('DELETE FROM imported_files WHERE import_id = ?', importId)
      store.run('DELETE FROM imports WHERE id = ?', importId)
    })
  }
}

/** The condition that a row of a `stored_…` table is published, or belongs to the import `:importId`. */
export const inSight = `import_id IN (SELECT id FROM imports WHERE published OR id = :importId)`

/** Notes a file's digest, and says whether it is new to the project. It is new again once any of it has been removed. */
export function claimFile(store: Store, importId: number, digest: string, name: string): boolean {
  const isIntact = '(SELECT removed FROM imports WHERE id = import_id) IS NULL'
  if (
    store.count(`imported_files WHERE digest = :digest AND +${inSight} AND ${isIntact}`, {
      digest,
      importId,
    }) > 0
  )
    return false
  const at = new Date().toISOString()
  store.transaction(() => store.insert('imported_files', { import_id: importId, digest, name, at }))
  return true
}

/** Forgets a file that could not be read after all, so that it can be tried again. */
export function releaseFile(store: Store, importId: number, digest: string): void {
  store.transaction(() =>
    store.run('DELETE FROM imported_files WHERE import_id = ? AND digest = ?', importId, digest),
  )
}

/** Whether an import that was published while this one was out of sight has brought one of its files or texts. */
export function hasBeenOvertaken(
  store: Store,
  importId: number,
  earlierImportIds: readonly number[],
): boolean {
  const earlier = new Set(earlierImportIds)
  const shares = (table: string, column: string, otherId: number) =>
    store.value(
      `SELECT EXISTS (SELECT 1 FROM ${table} own CROSS JOIN ${table} other ON other.${column} = own.${column}
       WHERE own.import_id = ? AND other.import_id = ?)`,
      importId,
      otherId,
    ) === 1
  return store
    .column('SELECT DISTINCT i.id FROM imports i JOIN imported_files f ON f.import_id = i.id WHERE published')
    .filter((id) => !earlier.has(id))
    .some((id) => shares('imported_files', 'digest', id) || shares('sentence_keys', 'text_key', id))
}

/** An import cannot join what was out of sight while it was read, so it has to be read again. */
export class OvertakenError extends RelataError {
  constructor() {
    super('conflict', 'Another import brought the same text meanwhile, so this one added nothing: try again.')
  }
}
