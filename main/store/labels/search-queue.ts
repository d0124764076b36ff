/** The Label screen's queue of the pairs that a search finds. */
import type { FieldFilter } from '../../../shared/fields.ts'
import { narrowByFields } from '../corpus/fields.ts'
import { matchingSentences, type Narrowing } from '../corpus/full-text.ts'
import { testSide } from './splits.ts'
import type { Store } from '../store.ts'
import { countFitting } from '../corpus/tallies.ts'

export const notSkipped = 'NOT EXISTS (SELECT 1 FROM marks WHERE pair_id = p.id AND skipped)'

function* hitsFrom(store: Store, query: string, narrowing: Narrowing, sentenceId: number): Generator<number> {
  const { sql, parameters } = matchingSentences(store, query, {
    ...narrowing,
    after: Math.max(sentenceId - 1, narrowing.after ?? 0),
  })
  for (const { id } of store.each<{ id: number }>(`SELECT id FROM (${sql})`, ...parameters)) yield id
}

const sentencesOfPair = (store: Store, pairId: number) =>
  store.get<{ opening: number; closing: number }>(
    `SELECT a.sentence_id AS opening, b.sentence_id AS closing
     FROM stored_pairs p JOIN stored_mentions a ON a.id = first_id JOIN stored_mentions b ON b.id = second_id WHERE p.id = ?`,
    pairId,
  )

/** Those with a mention in the sentence. Test pairs stay out, so that they remain a random sample. */
const waitingIn = (store: Store, sentenceId: number, tested: string) =>
  store.all<{ id: number; opening: number }>(
    `SELECT id, sentence_id AS opening FROM unlabelled p
     WHERE side <> ? AND ${notSkipped} AND id IN (
       SELECT q.id FROM stored_mentions m CROSS JOIN stored_pairs q ON first_id = m.id OR second_id = m.id
       WHERE m.sentence_id = ?)
     ORDER BY id`,
    tested,
    sentenceId,
  )

/** The waiting pairs after the given one, in the order of the text. Each comes with the first of its sentences that matches. */
export function* searchedPairs(
  store: Store,
  { query, fields }: { query: string; fields?: readonly FieldFilter[] },
  after: number,
): Generator<number> {
  if (countFitting(store) === 0) return
  const tested = testSide(store)
  const narrowing = narrowByFields(store, fields)
  const { opening: start = 0, closing = 0 } = sentencesOfPair(store, after) ?? {}
  const known = new Map<number, boolean>()
  function isHit(sentenceId: number) {
    if (sentenceId < start && !known.has(sentenceId)) {
      const [next] = hitsFrom(store, query, narrowing, sentenceId)
      known.set(sentenceId, next === sentenceId)
    }
    return known.get(sentenceId) ?? false
  }

  for (const sentenceId of hitsFrom(store, query, narrowing, start)) {
    known.set(sentenceId, true)
    const reached = isHit(start) ? start : closing
    if (sentenceId < reached) continue
    for (const { id, opening } of waitingIn(store, sentenceId, tested))
      if ((sentenceId > reached || id > after) && (opening === sentenceId || !isHit(opening))) yield id
  }
}
