/** Which pair is next, in each of the Label screen's queues. */
import { searchedAhead, type Queue, type SampleView } from '../../../shared/views/labelling.ts'
import type { Condition } from '../corpus/full-text.ts'
import { disputed } from '../campaigns/annotations.ts'
import { isQueuedMark } from './labels.ts'
import { notSkipped, searchedPairs } from './search-queue.ts'
import { isOut, needsAnnotation } from '../campaigns/shares.ts'
import { testSide } from './splits.ts'
import type { Store } from '../store.ts'
import { countFitting } from '../corpus/tallies.ts'
import { mayTrain, takes } from '../views.ts'

/** A pair that is out with another annotator is left to them. */
const isFree = `${notSkipped} AND NOT ${isOut}`

/** False once the pair's import has been undone, or one of its mentions rejected. */
export const pairExists = (store: Store, pairId: number): boolean =>
  store.count('pairs WHERE id = ?', pairId) > 0

export const isTestPair = (store: Store, pairId: number): boolean =>
  store.count('stored_pairs WHERE id = ? AND side = ?', pairId, testSide(store)) > 0

/** Whether a training pair still waits for a label. */
export const isWaiting = (store: Store, pairId: number): boolean =>
  store.count(`unlabelled p WHERE id = ? AND side <> ? AND ${isFree}`, pairId, testSide(store)) > 0

/** A pair's place in the random order. */
export const getPlace = (store: Store, pairId: number): number =>
  store.value('SELECT shuffle FROM stored_pairs WHERE id = ?', pairId) ?? 0

/** Where no pair fits the schema, looking for one would read them all. */
const pool = (store: Store, side: string, size: number, from: number): number[] =>
  countFitting(store) === 0
    ? []
    : store.column(
        `SELECT id FROM unlabelled p WHERE ${side} AND shuffle >= ? AND ${isFree} ORDER BY shuffle, id LIMIT ?`,
        testSide(store),
        from,
        size,
      )

/** The first waiting training pairs in the random order, from a place in it. */
export const trainingPool = (store: Store, size: number, from = 0): number[] =>
  pool(store, `side <> ? AND ${mayTrain}`, size, from)

/** The same, of the test pairs. */
export const testPool = (store: Store, size: number, from = 0): number[] =>
  pool(store, 'side = ?', size, from)

type OrderedQueue = Exclude<Queue, { kind: 'smart' | 'entities' }>

/** The queue's pairs, as `p`. */
function listMembers(queue: Exclude<OrderedQueue, { kind: 'search' }>, annotator: string): Condition {
  const from = (view: string, { sql, parameters }: Condition) => ({
    sql: `${view} p WHERE ${sql}`,
    parameters,
  })
  switch (queue.kind) {
    case 'sample':
      return from('unlabelled', {
        sql: `id IN (SELECT pair_id FROM samples WHERE name = ?) AND ${notSkipped}`,
        parameters: [queue.name],
      })
    case 'revisit':
      return from('candidates', {
        sql: `(id IN (SELECT pair_id FROM labels WHERE relation_id IS NULL)
               OR document_id IN (SELECT id FROM stored_documents WHERE complete))
          AND EXISTS (SELECT 1 FROM relations r WHERE r.name = ? AND ${takes('r', 'p')} AND NOT EXISTS (
            SELECT 1 FROM labels WHERE pair_id = p.id AND (relation_id IS NOT NULL OR id > r.after_label_id)))`,
        parameters: [queue.relation],
      })
    case 'disagreements':
      return from('pairs', { sql: `id IN ${disputed}`, parameters: [] })
    case 'overlap':
      return from('pairs', { sql: needsAnnotation, parameters: [annotator] })
    case 'skipped':
    case 'unsure':
      return from('pairs', {
        sql: `id IN (SELECT pair_id FROM marks WHERE ${isQueuedMark[queue.kind]})`,
        parameters: [annotator],
      })
  }
}

/** The first pair of a queue after the given one, and how many there are from it on. */
export function stepThrough(store: Store, queue: OrderedQueue, annotator: string, after = 0) {
  if (queue.kind === 'search') {
    const ahead = [...searchedPairs(store, queue, after).take(searchedAhead + 1)]
    return { pairId: ahead.at(0), left: ahead.length }
  }
  const { sql, parameters } = listMembers(queue, annotator)
  const step = store.get<{ pairId: number | null; left: number }>(
    `SELECT min(id) AS pairId, count(*) AS left FROM ${sql} AND id > ?`,
    ...parameters,
    after,
  )
  return { pairId: step?.pairId ?? undefined, left: step?.left ?? 0 }
}

export const sampleViews = (store: Store): SampleView[] =>
  store.all(
    `SELECT name, count(*) AS size, sum(NOT EXISTS (SELECT 1 FROM unlabelled p WHERE id = s.pair_id AND ${notSkipped})) AS done
     FROM samples s GROUP BY name ORDER BY min(id)`,
  )

export function insertSample(store: Store, name: string, pairIds: readonly number[], importId = 0): void {
  for (const pairId of pairIds) store.insert('stored_samples', { import_id: importId, name, pair_id: pairId })
}
