/**
 * The kept scores of term-pair methods. Like runs, they are outside the history. A score belongs to its relation by id,
 * because the name in its record may later be changed, or given to another relation.
 */
import type { TermScore } from '../../../shared/terms.ts'
import { findRelation, readRelations, type StoredRelation } from '../corpus/relations.ts'
import { resolveBindings } from '../runs/run-relations.ts'
import { inSight } from '../staging/imports.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { factsFingerprint } from './known-facts.ts'

export function saveTermScore(store: Store, relationId: number, score: TermScore): void {
  store.insert('stored_term_scores', { relation_id: relationId, record: score })
}

/** Stages an imported score, unless the project has it already. `bindStagedTermScores` gives it its relation. */
export function insertTermScore(store: Store, score: TermScore, importId: number): void {
  const same = `record ->> 'at' = :at AND record ->> 'fingerprint' = :fingerprint AND record ->> 'seconds' = :seconds`
  const { at, fingerprint, seconds } = score
  if (
    store.count(`stored_term_scores WHERE ${same} AND ${inSight}`, { at, fingerprint, seconds, importId }) ===
    0
  )
    store.insert('stored_term_scores', { import_id: importId, record: score })
}

/** An export lists its scores before its relations, so they are bound by name once the whole file is staged. */
export function bindStagedTermScores(
  store: Store,
  relations: readonly StoredRelation[],
  importId: number,
): void {
  const unbound = store.all<{ id: number; name: string }>(
    `SELECT id, record ->> 'relation' AS name FROM stored_term_scores WHERE import_id = ? AND relation_id IS NULL`,
    importId,
  )
  for (const { id, name } of unbound)
    store.update('stored_term_scores', id, { relation_id: findRelation(relations, name)?.id ?? null })
}

const readRows = (store: Store) =>
  store
    .all<{ id: number; relationId: number | null; record: Json<TermScore> }>(
      'SELECT id, relation_id AS relationId, record FROM term_scores ORDER BY id',
    )
    .map(({ record, ...row }) => ({ ...row, score: fromJson(record) }))

/**
 * Lists the scores, the earliest first, under their relations' present names. A score whose relation is unknown or gone
 * is listed only if a relation that has had its name has exactly the facts that it was measured on.
 */
export function listTermScores(store: Store): TermScore[] {
  const rows = readRows(store)
  const bound = resolveBindings(
    store,
    rows.flatMap(({ id, relationId }) =>
      relationId === null ? [] : [{ name: String(id), relationId, reversed: false }],
    ),
  )
  const relations = readRelations(store)
  const fingerprints = new Map<number, string>()
  function hasSameFacts({ id, name, aliases }: StoredRelation, score: TermScore): boolean {
    if (![name, ...aliases].includes(score.relation)) return false
    if (!fingerprints.has(id)) fingerprints.set(id, factsFingerprint(store, id))
    return fingerprints.get(id) === score.fingerprint
  }
  return rows.flatMap(({ id, score }) => {
    const binding = bound.get(String(id))
    const relation =
      binding && !binding.reversed ? binding.relation : relations.find((each) => hasSameFacts(each, score))
    return relation ? [{ ...score, relation: relation.name }] : []
  })
}

export function deleteTermScores(store: Store, isMeant: (score: TermScore) => boolean): void {
  store.transaction(() => {
    for (const { id, score } of readRows(store))
      if (isMeant(score)) store.run('DELETE FROM stored_term_scores WHERE id = ?', id)
  })
}
