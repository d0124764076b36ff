/** Hand-written rules. Each is kept as a pattern of round 0, so the facts that it finds cite it like any other. */
import type { PathTagRecord } from '../../../shared/patterns/rule.ts'
import { getSymmetricNames } from '../../../shared/relations.ts'
import type { RuleView } from '../../../shared/views/patterns.ts'
import type { WrittenRule } from '../../models/learner.ts'
import { allowPattern, findPattern } from './patterns.ts'
import { readRelations } from '../corpus/relations.ts'
import type { Store } from '../store.ts'

/** Lists the rules of one relation, or of all relations that have not been removed, in the order written. */
export const readRules = (store: Store, relationId?: number): RuleView[] =>
  store.all(
    `SELECT p.id, r.name AS relation, p.definition ->> 'source' AS source
     FROM patterns p JOIN stored_relations r ON r.id = p.relation_id
     WHERE p.definition ->> 'kind' = 'rule' AND coalesce(r.id = ?, NOT r.removed) ORDER BY p.id`,
    relationId ?? null,
  )

/** All the rules, in the form that the model `rules` takes. */
export function writtenRules(store: Store): WrittenRule[] {
  const symmetric = getSymmetricNames(readRelations(store))
  return readRules(store).map(({ relation, source }) => ({
    relation,
    source,
    symmetric: symmetric.has(relation),
  }))
}

/** Adds a rule and gives its id. If the rule exists it is kept, and is allowed again if it had been rejected. */
export function insertRule(store: Store, relationId: number, source: string): number {
  const row = { relation_id: relationId, definition: { kind: 'rule', source } } as const
  const id =
    findPattern(store, row) ??
    store.insert('stored_patterns', { ...row, method: 'rules', round: 0, specificity: 0 })
  allowPattern(store, id)
  return id
}

export const readPathTags = (store: Store, like?: string): PathTagRecord[] =>
  store
    .all<{ like: string; path: string; is_right: number }>(
      'SELECT like_path AS "like", path, is_right FROM path_tags WHERE coalesce(like_path = ?, 1) ORDER BY id',
      like ?? null,
    )
    .map(({ is_right: right, ...tag }) => ({ ...tag, right: right === 1 }))

export function clearPathTag(store: Store, like: string, path: string): void {
  store.run(
    'DELETE FROM stored_path_tags WHERE id IN (SELECT id FROM path_tags WHERE like_path = ? AND path = ?)',
    like,
    path,
  )
}

/** Tags a path, unless it has a tag already. */
export function insertPathTag(store: Store, { like, path, right }: PathTagRecord, importId = 0): void {
  if (store.count('path_tags WHERE like_path = ? AND path = ?', like, path) > 0) return
  store.insert('stored_path_tags', { import_id: importId, like_path: like, path, is_right: right })
}
