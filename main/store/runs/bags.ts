/** What scoring by bag reads: the entities of test pairs, and the facts that the project was given. */
import type { EntityRecord } from '../../../shared/corpus.ts'
import type { Ends } from '../facts/facts.ts'
import type { Store } from '../store.ts'

export interface PairEntities {
  readonly pairId: number
  readonly firstId: number
  readonly secondId: number
}

export const listPairEntities = (store: Store, pairIds: readonly number[]): PairEntities[] =>
  store.all(
    `SELECT p.id AS pairId, p.first_entity_id AS firstId, p.second_entity_id AS secondId
     FROM json_each(?) wanted CROSS JOIN pairs p ON p.id = wanted.value`,
    JSON.stringify(pairIds),
  )

/** The ways to refer to some entities: their own records, those of the entities merged into them, and their mentions' names. */
export const listEntitySpellings = (
  store: Store,
  entityIds: readonly number[],
): (EntityRecord & { readonly entityId: number })[] =>
  store
    .all<{ entityId: number; name: string; id: string | null }>(
      `WITH wanted AS (SELECT value FROM json_each(?))
       SELECT coalesce(merged_into, id) AS entityId, name, external_id AS id FROM entities
       WHERE coalesce(merged_into, id) IN wanted
       UNION SELECT e.id, m.text, e.external_id FROM mentions m JOIN entities e ON e.id = m.entity_id
       WHERE m.entity_id IN wanted AND m.form IS NULL`,
      JSON.stringify(entityIds),
    )
    .map(({ id, ...spelling }) => ({ ...spelling, id: id ?? undefined }))

/** A relation's seeds and imported facts. Those that a run or a pattern found are left out, even once accepted. */
export const listGivenFacts = (store: Store, relationId: number): Ends[] =>
  store.all(
    `SELECT head_id AS headId, tail_id AS tailId FROM facts
     WHERE relation_id = ? AND status IN ('seed', 'accepted') AND round IS NULL AND scorer IN ('patterns', 'import')`,
    relationId,
  )
