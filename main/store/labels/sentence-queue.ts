/** Which sentence is next in the Entities queue, and which pairs follow a test sentence that was checked there. */
import { RelataError } from '../../../shared/errors.ts'
import { textKey } from '../corpus/text-keys.ts'
import { isLeftToQueue } from '../campaigns/sentence-shares.ts'
import { isOut } from '../campaigns/shares.ts'
import { isChecked, isCheckedSentence, skipSentence } from '../entities/checks.ts'
import { isInsideSentence } from '../entities/tagging-examples.ts'
import type { Store } from '../store.ts'
import { isHeldOutText, isTestText } from '../views.ts'
import { sealedShare } from './seal.ts'
import { notSkipped } from './search-queue.ts'
import { testSide } from './splits.ts'

/** That the sentence `s` can be checked, and has not been checked, skipped or handed out. */
const isWaiting = `s.analysed AND (SELECT pairing FROM stored_documents WHERE id = s.document_id) <> 'given'
  AND NOT ${isChecked('s')} AND NOT EXISTS (SELECT 1 FROM skipped_sentences WHERE sentence_id = s.id)
  AND ${isLeftToQueue}`

/** A search looks at no more sentences than this, so that it is quick however many of them are annotated. */
const mostSearched = 50_000

/** The waiting sentences that meet a condition, in the order of their texts' hashes, which is random. */
function listWaiting(
  store: Store,
  condition: string,
  parameters: Record<string, unknown>,
  limit: number,
): number[] {
  const rows = store.each<{ id: number; text: string; text_key: number }>(
    `SELECT s.id, s.text, k.text_key FROM (SELECT * FROM sentence_keys ORDER BY text_key LIMIT ${mostSearched}) k
       CROSS JOIN sentences s ON s.id = k.sentence_id WHERE ${condition} AND ${isWaiting}`,
    parameters,
  )
  // A record of several sentences has a key for each of them too, and must not come up more often for that.
  return [
    ...Iterator.from(rows)
      .filter((row) => row.text_key === textKey(row.text))
      .take(limit),
  ].map(({ id }) => id)
}

export const listTrainingSentences = (store: Store, limit: number): number[] =>
  listWaiting(store, `NOT ${isHeldOutText('s.id')}`, {}, limit)

/** The next of the test passages' sentences. They come strictly in the random order, or their score would be no estimate. */
export const listTestSentences = (store: Store, limit: number): number[] =>
  listWaiting(
    store,
    'k.side = :side AND coalesce((SELECT lot FROM passages WHERE id = s.passage_id), 1) >= :sealed',
    { side: testSide(store), sealed: sealedShare(store) },
    limit,
  )

export const findNextTestSentence = (store: Store): number | undefined => listTestSentences(store, 1)[0]

export const isWaitingSentence = (store: Store, sentenceId: number): boolean =>
  store.count(`sentences s WHERE id = ? AND ${isWaiting}`, sentenceId) > 0

export const sentenceExists = (store: Store, sentenceId: number): boolean =>
  store.count('sentences WHERE id = ?', sentenceId) > 0

export const isTestSentence = (store: Store, sentenceId: number): boolean =>
  store.count(`stored_sentences s WHERE id = ? AND ${isTestText('s.id')}`, sentenceId) > 0

/** Whether the latest checks, of which there are at least `count`, were all of training sentences. */
export const areLatestChecksGuided = (store: Store, count: number): boolean =>
  store.count('(SELECT blind FROM checks ORDER BY id DESC LIMIT ?) WHERE NOT blind', count) === count

/** The sentences that the latest actions checked or skipped, the latest first. */
export const listLatestSentences = (store: Store, limit: number): number[] => [
  ...new Set(
    store.column(
      `SELECT subject ->> 'sentenceId' AS sentenceId FROM history
       WHERE undone = 0 AND EXISTS (SELECT 1 FROM sentences WHERE id = sentenceId) ORDER BY id DESC LIMIT ?`,
      limit,
    ),
  ),
]

/**
 * The first pair without a label inside a sentence that was checked blind: in any such sentence, the earliest check
 * first, or only in the sentence of the latest check.
 */
export const findBlindPair = (store: Store, among: 'all' | 'latest'): number | undefined =>
  store.count('relations WHERE NOT removed') === 0
    ? undefined
    : store.value(
        `SELECT p.id FROM (SELECT * FROM checks ORDER BY id DESC LIMIT ?) c
           CROSS JOIN mentions first ON first.sentence_id = c.sentence_id
           CROSS JOIN unlabelled p ON p.first_id = first.id
         WHERE c.blind AND +p.side = ? AND ${isInsideSentence} AND ${notSkipped} AND NOT ${isOut}
         ORDER BY c.id, first.start, (SELECT start FROM stored_mentions WHERE id = p.second_id) LIMIT 1`,
        among === 'all' ? -1 : 1,
        testSide(store),
      )

export const isInBlindSentence = (store: Store, pairId: number): boolean =>
  store.count(
    `pairs p WHERE id = ? AND ${isInsideSentence} AND EXISTS (SELECT 1 FROM checks WHERE sentence_id = p.sentence_id AND blind)`,
    pairId,
  ) > 0

/** Training sentences in which to look for more terms of a type: those that hold its examples, and a random sample. */
export function listSentencesToSearch(store: Store, type: string, limit: number): number[] {
  const isUsable = `s.analysed AND NOT ${isHeldOutText('s.id')}`
  const withExamples = store.column(
    `SELECT s.id FROM mentions m CROSS JOIN sentences s ON s.id = m.sentence_id
     WHERE m.origin = 'hand' AND m.type = ? AND ${isUsable} LIMIT ?`,
    type,
    limit,
  )
  const sample = store.column(
    `SELECT s.id FROM (SELECT * FROM sentence_keys ORDER BY text_key LIMIT ${mostSearched}) k
       CROSS JOIN sentences s ON s.id = k.sentence_id WHERE ${isUsable} LIMIT ?`,
    limit,
  )
  return [...new Set([...withExamples, ...sample])].sort((a, b) => a - b)
}

/**
 * Keeps the score honest when a term list is made from a sentence's words. A test sentence that has not been checked is
 * taken out of the queue, and one that has is refused. To be called inside an action.
 */
export function guardTestSentence(store: Store, sentenceId: number): void {
  if (!isTestSentence(store, sentenceId)) return
  if (isCheckedSentence(store, sentenceId))
    throw new RelataError(
      'conflict',
      'The entity F1 is measured on this sentence, so its words cannot join a list. Mark them here only.',
    )
  if (isWaitingSentence(store, sentenceId)) skipSentence(store, sentenceId)
}
