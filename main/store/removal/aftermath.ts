/** What a removal changes in the rows that stay. The history records it like any other action. */
import type { RemovalTarget } from '../../../shared/views/documents.ts'
import { listChanges, type Change } from '../history/replay.ts'
import type { Row, Store } from '../store.ts'
import type { RemovalPlan } from './plan.ts'

/** To be called inside an action, once the planned rows have gone. */
export function settleRemoval(store: Store, target: RemovalTarget, plan: RemovalPlan): void {
  const importIds = JSON.stringify(plan.importIds)
  store.run(
    `UPDATE imports AS i SET removed = coalesce(removed, 'part'),
       has_test_split = has_test_split AND EXISTS (SELECT 1 FROM stored_documents WHERE import_id = i.id AND split = 'test')
     WHERE id IN (SELECT value FROM json_each(?)) AND id > 0`,
    importIds,
  )
  if ('importId' in target) {
    store.update('imports', target.importId, { removed: 'all' })
    revertRevisions(store, target.importId)
  }
  forgetUnusedEntities(store, plan.entityIds)
}

/**
 * An import may have replaced labels, changed mentions, or said that a document is complete. Without its labels, all of
 * that document's pairs would count as "no relation". So the rows go back to what the import's step found, except where
 * they have been changed since.
 */
function revertRevisions(store: Store, importId: number): void {
  const stepId = store.value(
    `SELECT id FROM history WHERE subject ->> 'kind' = 'import' AND subject ->> 'importId' = ?`,
    importId,
  )
  const changes = (stepId === undefined ? [] : listChanges(store, stepId)).reverse()
  for (const change of changes)
    if (['stored_documents', 'stored_mentions', 'stored_labels'].includes(change.table))
      revertUpdate(store, change)
  const replaced = changes.flatMap(({ table, before, after }) =>
    table === 'stored_labels' && before && !after && mayReturn(store, before) ? [before] : [],
  )
  for (const label of replaced) store.insert('stored_labels', label)
}

function revertUpdate(store: Store, { table, before, after }: Change): void {
  if (!before || !after) return
  for (const [column, value] of Object.entries(before)) {
    if (value === after[column]) continue
    const former =
      column === 'entity_id'
        ? store.value('SELECT coalesce(merged_into, id) FROM entities WHERE id = ?', value)
        : value
    store.run(
      `UPDATE ${table} SET "${column}" = ? WHERE id = ? AND "${column}" IS ?`,
      former,
      before.id,
      after[column],
    )
  }
}

const mayReturn = (store: Store, label: Row) =>
  store.count(
    `all_pairs p WHERE id = :pair_id
       AND NOT EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND annotator = :annotator)
       AND (:relation_id IS NULL OR :relation_id IN (SELECT id FROM relations))
       AND :import_id IN (SELECT id FROM imports WHERE published AND removed IS NOT 'all')`,
    label,
  ) > 0

/** An export lists merged entities, and those that were told apart, by names that only the removed text had. */
function forgetUnusedEntities(store: Store, entityIds: readonly number[]): void {
  const unused = store.column(
    `SELECT value FROM json_each(?) e
     WHERE NOT EXISTS (SELECT 1 FROM stored_mentions WHERE entity_id = e.value)
       AND NOT EXISTS (SELECT 1 FROM facts WHERE head_id = e.value OR tail_id = e.value)
       AND value NOT IN (SELECT head_id FROM assertions UNION SELECT tail_id FROM assertions)`,
    JSON.stringify(entityIds),
  )
  if (unused.length === 0) return
  const [among, ids] = ['IN (SELECT value FROM json_each(:ids))', { ids: JSON.stringify(unused) }]
  store.run(`UPDATE entities SET merged_into = NULL WHERE merged_into ${among}`, ids)
  store.run(`DELETE FROM stored_distinctions WHERE first_id ${among} OR second_id ${among}`, ids)
}
