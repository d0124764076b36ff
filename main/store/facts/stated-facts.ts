/**
 * How statements and reviews together give a fact its status. A row of `facts` holds a proposal and its review, and
 * a label never writes to it. So no review is lost, and what learns from those rows never sees a test label.
 *
 * - A review stands, whatever the labels say.
 * - An unreviewed fact that has a statement is accepted. It needs no row.
 * - An unreviewed fact is rejected if every pair in which it was found is labelled otherwise.
 */
import type { FactStatus } from '../../../shared/corpus.ts'
import type { Ends } from '../../bootstrap/method.ts'
import { tallied } from '../corpus/tallies.ts'
import { readSeal, inSealedPassage } from '../labels/seal.ts'
import type { Store } from '../store.ts'
import { isLabelled } from '../views.ts'
import {
  isLabelledOtherwise,
  listAssertionStatements,
  listLabelStatements,
  type DirectedRelation,
  type Statement,
} from './statements.ts'

export interface StatedFact extends Ends {
  /** The id of its row, or else `statedId`. */
  readonly id: number
  /** A negative number that names its first statement. */
  readonly statedId: number
  readonly statements: readonly Statement[]
}

export interface StatedFacts {
  /** The facts that have a statement, by id, the earliest first. */
  readonly stated: ReadonlyMap<number, StatedFact>
  /** The ids of those that have no row, the latest first. */
  readonly unstoredIds: readonly number[]
  /** The ids of those that have a row. */
  readonly storedIds: readonly number[]
  /** The facts with no statement that were found only in pairs that are labelled otherwise. */
  readonly unsupportedIds: ReadonlySet<number>
  readonly find: (ends: Ends) => StatedFact | undefined
}

/** Labels and assertions are numbered apart, so their facts take the even and the odd negative numbers. */
const toFactId = ({ kind, id }: Statement) => -(2 * id + Number(kind === 'assertion'))

/** The stated fact that a negative id names. It may have been given a row since. */
export function findStatedFact(store: Store, factId: number) {
  const [id, isAssertion] = [Math.floor(-factId / 2), -factId % 2 === 1]
  const row = store.get<Ends & { relationId: number | null }>(
    isAssertion
      ? 'SELECT relation_id AS relationId, head_id AS headId, tail_id AS tailId FROM assertions WHERE id = ?'
      : `SELECT l.relation_id AS relationId, iif(l.reversed, p.second_entity_id, p.first_entity_id) AS headId,
           iif(l.reversed, p.first_entity_id, p.second_entity_id) AS tailId
         FROM labels l CROSS JOIN pairs p ON p.id = l.pair_id WHERE l.id = ?`,
    id,
  )
  if (!row?.relationId) return undefined
  const fact = readStatedFacts(store, row.relationId).find(row)
  return fact && { ...fact, relationId: row.relationId }
}

const caches = new WeakMap<Store, { revision: unknown; byRelation: Map<number, StatedFacts> }>()

/** It takes one pass over the relation's labels, and is kept until something that it rests on changes. */
export function readStatedFacts(store: Store, relationId: number): StatedFacts {
  const revision = store.value('SELECT token FROM statement_revision')
  let cache = caches.get(store)
  if (!cache || cache.revision !== revision) caches.set(store, (cache = { revision, byRelation: new Map() }))
  const facts = cache.byRelation.get(relationId) ?? deriveStatedFacts(store, relationId)
  cache.byRelation.set(relationId, facts)
  return facts
}

function deriveStatedFacts(store: Store, relationId: number): StatedFacts {
  const row = store.get<{ name: string; symmetric: number }>(
    'SELECT name, symmetric FROM stored_relations WHERE id = ?',
    relationId,
  )
  const relation = { id: relationId, name: row?.name ?? '', symmetric: row?.symmetric === 1 }
  const getKey = ({ headId, tailId }: Ends) =>
    relation.symmetric && tailId < headId ? `${tailId} ${headId}` : `${headId} ${tailId}`
  const hasRows = tallied(store, 'fact_counts WHERE relation_id = ?', relationId) > 0
  const findRow = (headId: number, tailId: number) =>
    store.get<Ends & { id: number }>(
      `SELECT id, head_id AS headId, tail_id AS tailId FROM facts
       WHERE head_id = ? AND tail_id = ? AND +relation_id = ?`,
      headId,
      tailId,
      relationId,
    )

  const byEnds = new Map<string, StatedFact>()
  const all = [...listAssertionStatements(store, relationId), ...listLabelStatements(store, relation)]
  for (const [key, statements] of Map.groupBy(all, getKey)) {
    const [first] = statements
    if (!first) continue
    const { headId, tailId } = first
    const statedId = toFactId(first)
    const stored = hasRows
      ? (findRow(headId, tailId) ?? (relation.symmetric ? findRow(tailId, headId) : undefined))
      : undefined
    byEnds.set(key, { id: statedId, statedId, headId, tailId, ...stored, statements })
  }
  const stated = new Map(byEnds.values().map((fact) => [fact.id, fact]))
  const ids = [...stated.keys()]
  return {
    stated,
    unstoredIds: ids.filter((id) => id < 0).reverse(),
    storedIds: ids.filter((id) => id > 0),
    unsupportedIds: new Set(hasRows ? listUnsupported(store, relation).filter((id) => !stated.has(id)) : []),
    find: (ends) => byEnds.get(getKey(ends)),
  }
}

function listUnsupported(store: Store, relation: DirectedRelation): number[] {
  // The search starts from the labelled pairs or from the evidence, whichever there are fewer of.
  const labelledPairs = tallied(store, 'label_counts') + tallied(store, 'complete_pair_tallies')
  const cited =
    labelledPairs < tallied(store, 'fact_counts WHERE relation_id = ?', relation.id)
      ? `(SELECT pair_id AS id FROM labels
          UNION SELECT p.id FROM stored_documents d CROSS JOIN stored_pairs p ON p.document_id = d.id WHERE d.complete) p
         CROSS JOIN evidence e ON e.pair_id = p.id CROSS JOIN facts f ON f.id = e.fact_id WHERE +f.relation_id = ?`
      : `facts f CROSS JOIN evidence e ON e.fact_id = f.id CROSS JOIN stored_pairs p ON p.id = e.pair_id
         WHERE f.relation_id = ? AND ${isLabelled}`
  const seal = readSeal(store)
  return store
    .column(`SELECT DISTINCT f.id FROM ${cited} AND +e.role = 'found'`, relation.id)
    .filter((id) => {
      const pairs = store.all<{ pairId: number; headFirst: number; isSealed: number }>(
        `SELECT DISTINCT p.id AS pairId, p.first_entity_id = f.head_id OR p.second_entity_id = f.tail_id AS headFirst,
         ${inSealedPassage('p.passage_id')} AS isSealed
       FROM stored_facts f CROSS JOIN evidence e ON e.fact_id = f.id CROSS JOIN pairs p ON p.id = e.pair_id
       WHERE f.id = :id AND +e.role = 'found'`,
        { id, ...seal },
      )
      return (
        pairs.length > 0 &&
        pairs.every((pair) => !pair.isSealed && isLabelledOtherwise(store, relation, pair))
      )
    })
}

/** A fact's status as people see it, from that of its row. */
export function getShownStatus(
  { stated, unsupportedIds }: StatedFacts,
  id: number,
  own: FactStatus,
): FactStatus {
  if (own !== 'pending') return own
  return stated.has(id) ? 'accepted' : unsupportedIds.has(id) ? 'rejected' : own
}

const withStatus = (store: Store, ids: readonly number[], status: FactStatus) =>
  ids.length === 0
    ? []
    : store.column(
        `SELECT f.id FROM json_each(?) wanted CROSS JOIN stored_facts f ON f.id = wanted.value
         WHERE +f.status = ? ORDER BY f.id DESC`,
        JSON.stringify(ids),
        status,
      )

/** The ids of the facts whose rows are pending, but which labels accept or reject. */
export function listDecidedByLabels(store: Store, relationId: number) {
  const { storedIds, unsupportedIds } = readStatedFacts(store, relationId)
  const accepted = withStatus(store, storedIds, 'pending')
  const rejected = withStatus(store, [...unsupportedIds], 'pending')
  return { accepted, rejected, all: new Set([...accepted, ...rejected]) }
}

/** The ids of the facts whose review the labels contradict. */
export function listContradictedReviews(store: Store, relationId: number): number[] {
  const { storedIds, unsupportedIds } = readStatedFacts(store, relationId)
  return [...withStatus(store, storedIds, 'rejected'), ...withStatus(store, [...unsupportedIds], 'accepted')]
}
