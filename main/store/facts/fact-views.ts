/** Facts as people see them: with their entities' names and their confidences. */
import type { FactStatus } from '../../../shared/corpus.ts'
import type { FactView } from '../../../shared/views/facts.ts'
import { confidenceEstimator, scoreColumns, type ScoreRow } from './confidence.ts'
import { queuedFactIds } from './queue.ts'
import {
  getShownStatus,
  listDecidedByLabels,
  readStatedFacts,
  type StatedFact,
  type StatedFacts,
} from './stated-facts.ts'
import { readEntityRecord } from '../entities/entities.ts'
import type { Store } from '../store.ts'

/**
 * SQL for an entity's name. One with an imported id may have many spellings, so a found fact uses that of its first
 * sentence.
 */
const spelt = (entity: string) => `coalesce(iif(${entity}.external_id IS NULL OR f.round IS NULL, NULL, (
  SELECT m.text FROM evidence e CROSS JOIN stored_pairs p ON p.id = e.pair_id
    CROSS JOIN stored_mentions m ON m.id IN (p.first_id, p.second_id)
  WHERE e.fact_id = f.id AND +m.entity_id = ${entity}.id ORDER BY e.id LIMIT 1
)), ${entity}.name)`

/** Reads facts in the order of `ids`, skipping those that were deleted or belong to another relation. */
export function factsById(
  store: Store,
  relationId: number,
  ids: readonly number[],
  estimator = confidenceEstimator(store, relationId),
): FactView[] {
  const statedFacts = readStatedFacts(store, relationId)
  const relation = store.value<string>('SELECT name FROM stored_relations WHERE id = ?', relationId) ?? ''
  const rows = new Map(
    store
      .all<ScoreRow & Pick<FactView, 'head' | 'tail' | 'round'>>(
        `SELECT ${scoreColumns}, ${spelt('h')} AS head, ${spelt('t')} AS tail, f.round
         FROM json_each(?) wanted CROSS JOIN facts f ON f.id = wanted.value
           JOIN entities h ON h.id = f.head_id JOIN entities t ON t.id = f.tail_id
         WHERE +f.relation_id = ?`,
        JSON.stringify(ids),
        relationId,
      )
      .map((row) => [row.id, row]),
  )
  const describeUnstored = ({ headId, tailId }: StatedFact) => ({
    head: readEntityRecord(store, headId).name,
    tail: readEntityRecord(store, tailId).name,
    round: null,
  })
  return ids.flatMap((id): FactView[] => {
    const [row, stated] = [rows.get(id), statedFacts.stated.get(id)]
    const named = row ?? (stated && describeUnstored(stated))
    if (!named) return []
    const { head, tail, round } = named
    const standing = getStanding(statedFacts, estimator, id, row)
    return [{ id, head, relation, tail, round, isStated: stated !== undefined, ...standing }]
  })
}

/** A fact's status and confidence, from its row if it has one, and from what the labels say of it. */
export function getStanding(
  statedFacts: StatedFacts,
  estimator: ReturnType<typeof confidenceEstimator>,
  id: number,
  row: ScoreRow | undefined,
): Pick<FactView, 'status' | 'reason' | 'confidence' | 'calibrated' | 'inBulk' | 'byLabels'> {
  const status = getShownStatus(statedFacts, id, row?.status ?? 'pending')
  if (row?.status !== status) {
    const isAccepted = status === 'accepted'
    const reason = isAccepted ? null : 'unsupported'
    return { status, reason, confidence: Number(isAccepted), calibrated: true, inBulk: false, byLabels: true }
  }
  const { confidence, calibrated } = estimator.estimate(row)
  return { status, reason: row.reason, confidence, calibrated, inBulk: row.inBulk === 1, byLabels: false }
}

export interface FactPage {
  readonly status: FactStatus
  readonly patternId?: number
  readonly offset: number
  /** A negative limit lists them all. */
  readonly limit: number
}

/** Pending facts come by falling confidence. Of others, the reviewed come before those that labels decide, the latest first. */
export function listFacts(
  store: Store,
  relationId: number,
  { status, patternId, offset, limit }: FactPage,
): FactView[] {
  return store.reading(() => {
    const estimator = confidenceEstimator(store, relationId)
    const count = limit < 0 ? Infinity : offset + limit
    const decided = listDecidedByLabels(store, relationId)
    const listPending = () =>
      queuedFactIds(store, estimator, { relationId, patternId, count: count + decided.all.size }).filter(
        (id) => !decided.all.has(id),
      )
    const listReviewed = () =>
      store.column(
        `SELECT id FROM facts WHERE relation_id = :relationId AND status = :status
           AND (:patternId IS NULL OR id IN (SELECT fact_id FROM evidence WHERE pattern_id = :patternId))
         ORDER BY judged_at DESC, id LIMIT :limit`,
        { relationId, status, patternId: patternId ?? null, limit: limit < 0 ? limit : count },
      )
    const byLabels =
      status === 'accepted'
        ? [...decided.accepted, ...readStatedFacts(store, relationId).unstoredIds]
        : status === 'rejected'
          ? decided.rejected
          : []
    const isOfPattern = (id: number) =>
      patternId === undefined ||
      store.count('evidence WHERE fact_id = ? AND pattern_id = ?', id, patternId) > 0
    const ids = status === 'pending' ? listPending() : [...listReviewed(), ...byLabels.filter(isOfPattern)]
    return factsById(store, relationId, ids.slice(offset, count), estimator)
  })
}
