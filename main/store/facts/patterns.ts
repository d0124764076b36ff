/** Stored patterns, the evidence that links them to facts, and their figures. */
import type { EvidenceRole, FactStatus, Rejection } from '../../../shared/corpus.ts'
import type { PatternDefinition } from '../../../shared/patterns/index.ts'
import type { PatternView } from '../../../shared/views/facts.ts'
import { computeDrift } from '../../bootstrap/drift.ts'
import { isRewording } from '../../bootstrap/rewording.ts'
import { isReviewed } from './confidence.ts'
import { createPatternDescriber } from './pattern-wordings.ts'
import { listDecidedByLabels } from './stated-facts.ts'
import { inSight } from '../staging/imports.ts'
import { fromJson, type Json, type Store } from '../store.ts'

/** Finds the id of a stored pattern by its definition, whichever method learned it. */
export function findPattern(
  store: Store,
  { relation_id: relationId, definition }: { relation_id: number; definition: PatternDefinition },
  importId = 0,
): number | undefined {
  return store.value(
    `SELECT id FROM stored_patterns
     WHERE relation_id = :relationId AND definition = :definition AND ${inSight}`,
    { relationId, definition: JSON.stringify(definition), importId },
  )
}

/** Gives a test of whether a person has rejected a pattern or a near variant of it, whichever method learned it. */
export function rejectedPatternTest(store: Store, relationId: number): (found: PatternDefinition) => boolean {
  const rejected = store
    .column<Json<PatternDefinition>>(
      'SELECT definition FROM all_patterns WHERE relation_id = ? AND rejected',
      relationId,
    )
    .map((definition) => fromJson(definition))
  return (found) => rejected.some((definition) => isRewording(definition, found))
}

export interface Evidence {
  readonly factId: number
  readonly patternId: number
  readonly pairId: number
  readonly role: EvidenceRole
  readonly similarity?: number
}

/** Existing evidence keeps its role, so a fact that a pattern found never becomes its support. */
export function insertEvidence(
  store: Store,
  { factId, patternId, pairId, role, similarity }: Evidence,
): void {
  if (
    store.count('evidence WHERE fact_id = ? AND pattern_id = ? AND pair_id = ?', factId, patternId, pairId) >
    0
  )
    return
  store.insert('stored_evidence', {
    fact_id: factId,
    pattern_id: patternId,
    pair_id: pairId,
    role,
    similarity,
  })
}

type PatternRow = Omit<PatternView, 'definition' | 'pattern' | 'barred' | 'reviewed' | 'drift'> & {
  definition: Json<PatternDefinition>
  barred: number
}

/**
 * Lists a relation's patterns, rejected ones included, or only those in `ids`. Those with the most pending facts come
 * first.
 */
export function listPatterns(store: Store, relationId: number, ids?: readonly number[]): PatternView[] {
  const facts = (condition: string) =>
    `(SELECT coalesce(sum(total), 0) FROM pattern_counts WHERE pattern_id = p.id AND ${condition})`
  const found = (statuses: string) => facts(`role = 'found' AND status IN (${statuses})`)
  const describe = createPatternDescriber(store, relationId)
  const reviews = reviewsByPattern(store, relationId)
  const decided = listDecidedByLabels(store, relationId)
  const [acceptedByLabels, rejectedByLabels] = [
    countByPattern(store, decided.accepted),
    countByPattern(store, decided.rejected),
  ]
  return store
    .all<PatternRow>(
      `SELECT p.id, p.method, p.round, p.definition, p.specificity, p.rejected AS barred,
         ${facts(`role = 'support' AND status <> 'rejected'`)} AS support,
         ${found(`'pending'`)} AS pending, ${found(`'seed', 'accepted'`)} AS accepted, ${found(`'rejected'`)} AS rejected
       FROM all_patterns p
       WHERE p.relation_id = :relationId ${ids ? 'AND p.id IN (SELECT value FROM json_each(:ids))' : ''}
       ORDER BY pending DESC, support DESC, p.definition`,
      { relationId, ids: JSON.stringify(ids ?? []) },
    )
    .map((row) => {
      const own = reviews.get(row.id) ?? []
      // Only false facts count towards drift: a wrong boundary says nothing about the pattern's meaning.
      const meanings = own.filter(({ reason }) => (reason ?? 'false') === 'false').map(isAccepted)
      const [accepted, rejected] = [acceptedByLabels.get(row.id) ?? 0, rejectedByLabels.get(row.id) ?? 0]
      const definition = fromJson(row.definition)
      const pending = row.pending - accepted - rejected
      return {
        ...row,
        pending,
        accepted: row.accepted + accepted,
        rejected: row.rejected + rejected,
        definition,
        pattern: describe(row.id, definition),
        barred: row.barred === 1,
        reviewed: { accepted: own.filter(isAccepted).length, judged: own.length },
        drift: pending > 0 ? computeDrift(meanings) : null,
      }
    })
}

/** How many of these facts each pattern found. */
const countByPattern = (store: Store, factIds: readonly number[]) =>
  new Map(
    store
      .all<{ patternId: number; facts: number }>(
        `SELECT e.pattern_id AS patternId, count(DISTINCT e.fact_id) AS facts
         FROM json_each(?) wanted CROSS JOIN evidence e ON e.fact_id = wanted.value WHERE +e.role = 'found' GROUP BY 1`,
        JSON.stringify(factIds),
      )
      .map(({ patternId, facts }) => [patternId, facts]),
  )

const isAccepted = ({ status }: { status: FactStatus }) => status === 'accepted'

/** For each pattern, the reviews that were given one by one to the facts that it found, the earliest first. */
const reviewsByPattern = (store: Store, relationId: number) =>
  Map.groupBy(
    store.all<{ patternId: number; status: FactStatus; reason: Rejection | null }>(
      `SELECT DISTINCT f.id, e.pattern_id AS patternId, f.status, f.reason FROM facts f CROSS JOIN evidence e ON e.fact_id = f.id
       WHERE f.relation_id = ? AND ${isReviewed} AND +e.role = 'found' ORDER BY f.judged_at, f.id`,
      relationId,
    ),
    ({ patternId }) => patternId,
  )

/** The ids of a pattern's pending facts. Those in an audit are left out, since each of them must be read on its own. */
export function listPendingFacts(store: Store, patternId: number): number[] {
  const relationId = store.value('SELECT relation_id FROM stored_patterns WHERE id = ?', patternId) ?? 0
  const decided = listDecidedByLabels(store, relationId).all
  return store
    .column(
      `SELECT DISTINCT f.id FROM evidence e JOIN facts f ON f.id = e.fact_id
     WHERE e.pattern_id = ? AND e.role = 'found' AND f.status = 'pending' AND f.audit IS NULL`,
      patternId,
    )
    .filter((id) => !decided.has(id))
}

export const relationOfPattern = (store: Store, patternId: number): string | undefined =>
  store.value<string>(
    'SELECT r.name FROM all_patterns p JOIN stored_relations r ON r.id = p.relation_id WHERE p.id = ?',
    patternId,
  )

/**
 * Marks a pattern as rejected. It loses its evidence for pending facts, and keeps that for reviewed ones as a record.
 */
export function rejectPattern(store: Store, patternId: number): void {
  store.update('stored_patterns', patternId, { rejected: true })
  store.run(
    `DELETE FROM stored_evidence AS e WHERE pattern_id = ? AND (SELECT status FROM facts WHERE id = e.fact_id) = 'pending'`,
    patternId,
  )
}

export function allowPattern(store: Store, patternId: number): void {
  store.update('stored_patterns', patternId, { rejected: false })
}

/** Counts a relation's patterns, rejected ones included. */
export const countPatterns = (store: Store, relationId: number): number =>
  store.count('all_patterns WHERE relation_id = ?', relationId)

/** Marks pairs as shown to the user, and gives the number that had not been shown before. */
export function noteShown(store: Store, pairIds: readonly number[]): number {
  const unseen = pairIds.filter(
    (pairId) => store.count('stored_pairs WHERE id = ? AND NOT shown', pairId) > 0,
  )
  if (unseen.length > 0)
    store.transaction(() => unseen.forEach((id) => store.update('stored_pairs', id, { shown: true })))
  return unseen.length
}
