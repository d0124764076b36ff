/** Checks on a relation's pending facts: an audit of a random sample, and pairs that another relation claims. */
import type { AuditPlace, FactStatus } from '../../shared/corpus.ts'
import { proportion } from '../../shared/metrics/proportion.ts'
import { seededRandom, shuffled } from '../../shared/random.ts'
import type { Audit, Rival } from '../../shared/views/facts.ts'
import type { Store } from './store.ts'

/** Takes the place of the relation's last sample. To be called inside an action. */
export function drawAudit(store: Store, relationId: number, size: number, seed: number): void {
  const pending = store.column(
    `SELECT f.id FROM facts f JOIN entities h ON h.id = f.head_id JOIN entities t ON t.id = f.tail_id
     WHERE f.relation_id = ? AND f.status = 'pending' ORDER BY h.key, t.key`,
    relationId,
  )
  store.run('UPDATE stored_facts SET audit = NULL WHERE relation_id = ? AND audit IS NOT NULL', relationId)
  for (const [place, id] of shuffled(pending, seededRandom(seed)).slice(0, size).entries())
    store.update('stored_facts', id, { audit: { place, population: pending.length } satisfies AuditPlace })
}

const sampleOf = (store: Store, relationId: number) =>
  store.all<{ id: number; status: FactStatus; population: number }>(
    `SELECT id, status, audit ->> 'population' AS population FROM facts
     WHERE relation_id = ? AND audit IS NOT NULL ORDER BY audit ->> 'place'`,
    relationId,
  )

/** In the order drawn. */
export const unauditedIds = (store: Store, relationId: number): number[] =>
  sampleOf(store, relationId).flatMap(({ id, status }) => (status === 'pending' ? [id] : []))

/** Only the verdicts up to the first gap are a random sample: those after it were chosen, or were the easy ones. */
export function readAudit(store: Store, relationId: number): Audit | null {
  const sample = sampleOf(store, relationId)
  if (!sample[0]) return null
  const gap = sample.findIndex(({ status }) => status === 'pending')
  const counted = gap < 0 ? sample : sample.slice(0, gap)
  const accepted = counted.filter(({ status }) => status !== 'rejected').length
  return {
    population: sample[0].population,
    size: sample.length,
    pending: sample.filter(({ status }) => status === 'pending').length,
    judged: counted.length,
    accepted,
    precision: proportion(accepted, counted.length),
  }
}

/** That the fact `g` gives the two entities of `f`, in either order, another relation. */
const isRival = `
  (g.head_id = f.head_id AND g.tail_id = f.tail_id OR g.head_id = f.tail_id AND g.tail_id = f.head_id)
  AND +g.status <> 'rejected' AND +g.relation_id <> f.relation_id
  AND NOT (SELECT removed FROM stored_relations WHERE id = g.relation_id)`

export function contestedIds(store: Store, relationId: number): number[] {
  const others = 'facts WHERE relation_id IN (SELECT id FROM relations WHERE id <> ?)'
  if (!store.value(`SELECT EXISTS (SELECT 1 FROM ${others})`, relationId)) return []
  return store.column(
    `SELECT id FROM facts f WHERE relation_id = ? AND status = 'pending'
       AND EXISTS (SELECT 1 FROM facts g WHERE ${isRival}) ORDER BY id`,
    relationId,
  )
}

export const rivalsOf = (store: Store, factId: number): Rival[] =>
  store.all(
    `SELECT g.id, h.name AS head, r.name AS relation, t.name AS tail, g.status
     FROM stored_facts f CROSS JOIN facts g ON ${isRival} JOIN stored_relations r ON r.id = g.relation_id
       JOIN entities h ON h.id = g.head_id JOIN entities t ON t.id = g.tail_id
     WHERE f.id = ? ORDER BY g.id`,
    factId,
  )
