/** Which pair is next, in each of the Label screen's queues. */
import type { Queue, SampleView } from '../../shared/views/labelling.ts'
import { allOf, matchesQuery, type Condition } from './full-text.ts'
import { disputed } from './opinions.ts'
import { isNamedByUser, isOut, wantsOpinion } from './shares.ts'
import { testSide } from './splits.ts'
import type { Store } from './store.ts'
import { takes } from './views.ts'

const notSkipped = 'NOT EXISTS (SELECT 1 FROM marks WHERE pair_id = p.id AND skipped)'
/** A pair that is out with another annotator is left to them. */
const isFree = `${notSkipped} AND NOT ${isOut}`

export const isTestPair = (store: Store, pairId: number): boolean =>
  store.count('stored_pairs WHERE id = ? AND side = ?', pairId, testSide(store)) > 0

/** Whether a training pair still waits for a label. */
export const isWaiting = (store: Store, pairId: number): boolean =>
  store.count(`unlabelled p WHERE id = ? AND side <> ? AND ${isFree}`, pairId, testSide(store)) > 0

/** The first waiting training pairs in the random order. */
export const trainingPool = (store: Store, size: number): number[] =>
  store.column(
    `SELECT id FROM unlabelled p WHERE side <> ? AND ${isFree} ORDER BY shuffle, id LIMIT ?`,
    testSide(store),
    size,
  )

/** The same, of the test pairs. */
export const testPool = (store: Store, size: number): number[] =>
  store.column(
    `SELECT id FROM unlabelled p WHERE side = ? AND ${isFree} ORDER BY shuffle, id LIMIT ?`,
    testSide(store),
    size,
  )

export const nextTestPair = (store: Store): number | undefined => testPool(store, 1)[0]

/**
 * To be called before a pair is labelled or skipped. If the random test queue has come to it, it joins the
 * test sample, and so do the pairs that the queue passed over because they had been labelled by hand.
 */
export function noteDrawn(store: Store, pairId: number): void {
  if (!isTestPair(store, pairId) || nextTestPair(store) !== pairId) return
  store.run(
    `UPDATE stored_pairs AS p SET drawn = 1
     WHERE NOT drawn AND side = :side AND shuffle <= (SELECT shuffle FROM stored_pairs WHERE id = :pairId)
       AND (id = :pairId OR EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin <> 'imported'))`,
    { side: testSide(store), pairId },
  )
}

type OrderedQueue = Exclude<Queue, { kind: 'smart' }>

/** The queue's pairs, as `p`. */
function membersOf(store: Store, queue: OrderedQueue, annotator: string): Condition {
  const from = (view: string, { sql, parameters }: Condition) => ({
    sql: `${view} p WHERE ${sql}`,
    parameters,
  })
  switch (queue.kind) {
    case 'search':
      // Test pairs stay out, so that they remain a random sample.
      return from(
        'unlabelled',
        allOf([
          { sql: `side <> ? AND ${notSkipped}`, parameters: [testSide(store)] },
          eitherSentenceMatches(queue.query),
        ]),
      )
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
      return from('pairs', { sql: wantsOpinion, parameters: [annotator] })
    case 'skipped':
    case 'unsure':
      return from('pairs', {
        sql: `id IN (SELECT pair_id FROM marks WHERE annotator = ? AND ${queue.kind})`,
        parameters: [annotator],
      })
  }
}

function eitherSentenceMatches(query: string): Condition {
  const { sql, parameters } = matchesQuery('m.sentence_id', query)
  const mentions = `(SELECT m.id FROM stored_mentions m WHERE ${sql})`
  return {
    sql: `first_id IN ${mentions} OR second_id IN ${mentions}`,
    parameters: [...parameters, ...parameters],
  }
}

/** The first pair of a queue after the given one, and how many there are from it on. */
export function stepThrough(store: Store, queue: OrderedQueue, annotator: string, after = 0) {
  const { sql, parameters } = membersOf(store, queue, annotator)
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
     FROM samples s WHERE ${isNamedByUser} GROUP BY name ORDER BY min(id)`,
  )

export function insertSample(store: Store, name: string, pairIds: readonly number[], importId = 0): void {
  for (const pairId of pairIds) store.insert('stored_samples', { import_id: importId, name, pair_id: pairId })
}
