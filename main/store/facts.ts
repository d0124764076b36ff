import type { FactStatus, Rejection } from '../../shared/corpus.ts'
import type { FactSummary, FactView, NamePair, Tally } from '../../shared/views/facts.ts'
import type { Ends } from '../bootstrap/method.ts'
import { confidence, isOfRun, nearTheTop, precisions } from './confidence.ts'
import { entitiesCalled, internEntity } from './entities.ts'
import type { StoredRelation } from './relations.ts'
import { testSide } from './splits.ts'
import { inSight } from './staging/imports.ts'
import type { Store } from './store.ts'
import { tallied } from './tallies.ts'

export type { Ends }

/** An entity with an imported id may be written in many ways, so a fact that was found reads as its first sentence does. */
const spelt = (entity: string) => `coalesce(iif(${entity}.external_id IS NULL OR f.round IS NULL, NULL, (
  SELECT m.text FROM evidence e CROSS JOIN stored_pairs p ON p.id = e.pair_id
    CROSS JOIN stored_mentions m ON m.id IN (p.first_id, p.second_id)
  WHERE e.fact_id = f.id AND +m.entity_id = ${entity}.id ORDER BY e.id LIMIT 1
)), ${entity}.name)`

/** Facts as views, with the confidences of relation `:relationId`. */
const factViews = `
  WITH ${precisions}
  SELECT f.id, ${spelt('h')} AS head, r.name AS relation, ${spelt('t')} AS tail, f.status, f.reason,
    ${confidence} AS confidence, f.round
  FROM facts f JOIN entities h ON h.id = f.head_id JOIN entities t ON t.id = f.tail_id
    JOIN stored_relations r ON r.id = f.relation_id`

export interface FactPage {
  readonly status: FactStatus
  readonly patternId?: number
  readonly offset: number
  readonly limit: number
}

export function listFacts(
  store: Store,
  relationId: number,
  { status, patternId, offset, limit }: FactPage,
): FactView[] {
  const order =
    status === 'pending' ? 'confidence DESC, h.normal_name, t.normal_name' : 'f.judged_at DESC, f.id'
  const isWholeQueue = status === 'pending' && patternId === undefined
  const among = isWholeQueue && limit >= 0 ? nearTheTop : 'f.relation_id = :relationId AND f.status = :status'
  return store.all(
    `${factViews} WHERE ${among}
       AND (:patternId IS NULL OR f.id IN (SELECT fact_id FROM evidence WHERE pattern_id = :patternId))
     ORDER BY ${order} LIMIT :limit OFFSET :offset`,
    { relationId, status, patternId: patternId ?? null, offset, limit },
  )
}

export const factsById = (store: Store, relationId: number, ids: readonly number[]): FactView[] =>
  store.all(
    `${factViews} WHERE +f.relation_id = :relationId AND f.id IN (SELECT value FROM json_each(:ids))`,
    {
      relationId,
      ids: JSON.stringify(ids),
    },
  )

export type FactRow = Ends & {
  id: number
  relationId: number
  relation: string
  status: FactStatus
  round: number | null
}

export const factRow = (store: Store, factId: number): FactRow | undefined =>
  store.get(
    `SELECT f.id, head_id AS headId, tail_id AS tailId, r.id AS relationId, r.name AS relation, status, round
     FROM facts f JOIN stored_relations r ON r.id = f.relation_id WHERE f.id = ?`,
    factId,
  )

export function factSummary(store: Store, relationId: number): FactSummary {
  const count = (status: FactStatus) =>
    tallied(store, 'fact_counts WHERE relation_id = ? AND status = ?', relationId, status)
  const lastRound = (table: string) =>
    store.value(`SELECT max(round) FROM ${table} WHERE relation_id = ?`, relationId) ?? 0
  return {
    counts: {
      seed: count('seed'),
      pending: count('pending'),
      accepted: count('accepted'),
      rejected: count('rejected'),
    },
    rounds: Math.max(lastRound('fact_counts'), lastRound('patterns')),
  }
}

export function reviewedFacts(store: Store, relationId: number): Tally {
  const count = (status: FactStatus) =>
    store.count(
      'facts WHERE relation_id = ? AND status = ? AND coalesce(round, judged_at) IS NOT NULL',
      relationId,
      status,
    )
  const accepted = count('accepted')
  return { accepted, judged: accepted + count('rejected') }
}

/** A symmetric relation's fact is found from either end. */
export function findFact(store: Store, relation: StoredRelation, { headId, tailId }: Ends, importId = 0) {
  const find = (head: number, tail: number) =>
    store.get<Pick<FactRow, 'id' | 'status' | 'round'>>(
      `SELECT id, status, round FROM stored_facts INDEXED BY facts_by_head
       WHERE head_id = :head AND tail_id = :tail AND relation_id = :relationId AND ${inSight}`,
      { head, tail, relationId: relation.id, importId },
    )
  return find(headId, tailId) ?? (relation.symmetric ? find(tailId, headId) : undefined)
}

export function judgeFact(
  store: Store,
  factId: number,
  status: FactStatus,
  reason: Rejection = 'false',
): void {
  store.update('stored_facts', factId, {
    status,
    reason: status === 'rejected' ? reason : null,
    judged_at: status === 'pending' ? null : new Date().toISOString(),
  })
}

/**
 * Gives a status to a fact that somebody typed, making the fact if it is new. To seed one that a round found is to
 * accept it. Gives the ids of the facts that changed.
 */
export function stateFact(
  store: Store,
  relation: StoredRelation,
  names: NamePair,
  status: FactStatus,
): number[] {
  return endsCalled(store, names).flatMap((ends) => {
    const fact = findFact(store, relation, ends)
    const next = status === 'seed' && fact && fact.round !== null ? 'accepted' : status
    if (fact?.status === next) return []
    const row = { head_id: ends.headId, relation_id: relation.id, tail_id: ends.tailId, status }
    const factId = fact?.id ?? store.insert('stored_facts', row)
    judgeFact(store, factId, next)
    return [factId]
  })
}

/** Several entities may share a name: those that share a sentence are meant, else the first known, else new ones. */
function endsCalled(store: Store, { head, tail }: NamePair): Ends[] {
  const [heads, tails] = [entitiesCalled(store, head), entitiesCalled(store, tail)]
  const together = heads
    .flatMap((headId) => tails.map((tailId) => ({ headId, tailId })))
    .filter((ends) => pairsOf(store, ends, 1).length > 0)
  if (together.length > 0) return together
  return [
    {
      headId: heads[0] ?? internEntity(store, { name: head }),
      tailId: tails[0] ?? internEntity(store, { name: tail }),
    },
  ]
}

/** The pairs that hold both entities, in either order. They are looked for among the mentions of the rarer one. */
export function pairsOf(
  store: Store,
  { headId, tailId }: Ends,
  limit: number,
): { pairId: number; headFirst: number }[] {
  const mentionsOf = (entityId: number) => tallied(store, 'entity_counts WHERE entity_id = ?', entityId)
  // A plus keeps a column from being looked up.
  const [head, tail] = mentionsOf(headId) <= mentionsOf(tailId) ? ['', '+'] : ['+', '']
  return store.all(
    `SELECT id AS pairId, 1 AS headFirst FROM pairs WHERE ${head}first_entity_id = :headId AND ${tail}second_entity_id = :tailId
     UNION ALL SELECT id, 0 FROM pairs
     WHERE ${tail}first_entity_id = :tailId AND ${head}second_entity_id = :headId AND :headId <> :tailId
     LIMIT :limit`,
    { headId, tailId, limit },
  )
}

/** That the pair `p` has the head of a fact first. A seed may be cited under another name, so one end will do. */
export const hasHeadFirst = (headId: string, tailId: string) =>
  `(p.first_entity_id = ${headId} OR p.second_entity_id = ${tailId})`

/** The pairs in which a pattern found the fact, or was learned from it. */
export const citedPairsOf = (
  store: Store,
  { id, headId, tailId }: Ends & { id: number },
  limit: number,
  { runs = true } = {},
) =>
  store.all<{ pairId: number; headFirst: number }>(
    `SELECT DISTINCT p.id AS pairId, ${hasHeadFirst(':headId', ':tailId')} AS headFirst
     FROM evidence e CROSS JOIN pairs p ON p.id = e.pair_id 
     WHERE e.fact_id = :id ${runs ? '' : `AND NOT ${isOfRun}`} LIMIT :limit`,
    { id, headId, tailId, limit },
  )

export const labelledButNoFact = (store: Store, relationId: number, limit: number): NamePair[] =>
  store.all(
    `SELECT h.name AS head, t.name AS tail
     FROM labels l JOIN pairs p ON p.id = l.pair_id
       JOIN entities h ON h.id = iif(l.reversed, p.second_entity_id, p.first_entity_id)
       JOIN entities t ON t.id = iif(l.reversed, p.first_entity_id, p.second_entity_id)
     WHERE l.relation_id = :relationId AND p.side <> :tested
       AND NOT EXISTS (SELECT 1 FROM facts WHERE head_id = h.id AND tail_id = t.id AND +relation_id = :relationId)
     GROUP BY h.id, t.id ORDER BY count(*) DESC, min(p.shuffle) LIMIT :limit`,
    { relationId, tested: testSide(store), limit },
  )
