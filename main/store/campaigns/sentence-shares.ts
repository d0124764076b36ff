/** The sentences that a project has handed out to be checked for entities. */
import type { SentenceRecord, ShareRecord } from '../../../shared/corpus.ts'
import { inSealedPassage, readSeal } from '../labels/seal.ts'
import { inSight } from '../staging/imports.ts'
import type { Store } from '../store.ts'
import { isTestText } from '../views.ts'
import { internShare, keyByHashes, type OverlapRequest } from './shares.ts'

/** Who holds the sentence `s` in a share that has not been recalled. */
const holders = `SELECT held.annotator FROM share_sentences m CROSS JOIN stored_shares held ON held.id = m.share_id
  WHERE m.sentence_id = s.id AND NOT held.recalled`

const markers = 'SELECT annotator FROM markings WHERE sentence_id = s.id'

/** Everybody who holds the sentence `s`, or has said what its mentions are. */
const people = `(${holders} UNION ${markers} UNION SELECT annotator FROM checks WHERE sentence_id = s.id)`

const isUnsealed = `NOT ${inSealedPassage('s.passage_id')}`
const overlapIds = 'SELECT sentence_id FROM share_sentences WHERE overlap'

/** That no share has taken the sentence `s` from the Entities queue. In a share's own file, the others are only context. */
export const isLeftToQueue = `NOT EXISTS (${holders}) AND NOT EXISTS (${markers})
  AND (NOT EXISTS (SELECT 1 FROM share_heading) OR s.id IN (SELECT sentence_id FROM sentence_origins))`

/** That the sentence `s` is in an overlap, and that one person has it, who is not `:annotator`. */
const needsMarking = `s.id IN (${overlapIds})
  AND (SELECT count(*) = 1 AND NOT total(annotator = :annotator) FROM ${people})
  AND NOT EXISTS (SELECT 1 FROM checks WHERE sentence_id = s.id AND adjudicated)`

export const needsMarkingBy = (store: Store, sentenceId: number, annotator: string): boolean =>
  store.count(`sentences s WHERE s.id = :sentenceId AND ${needsMarking}`, { sentenceId, annotator }) > 0

export const findSentenceToMark = (store: Store, annotator: string): number | undefined =>
  store.value(
    `SELECT s.id FROM share_sentences own CROSS JOIN sentences s ON s.id = own.sentence_id
     WHERE own.overlap AND ${needsMarking} AND ${isUnsealed}
       AND NOT EXISTS (SELECT 1 FROM skipped_sentences WHERE sentence_id = s.id) ORDER BY own.id LIMIT 1`,
    { annotator, ...readSeal(store) },
  )

/** The first sentences in the random order that others have checked, or hold as part of an overlap. */
export const findSentencesForOverlap = (store: Store, { isTest, ...parameters }: OverlapRequest): number[] =>
  store.column(
    `SELECT s.id FROM sentences s
     WHERE s.id IN (${overlapIds} UNION SELECT sentence_id FROM markings UNION SELECT sentence_id FROM checks)
       AND (SELECT count(*) > 0 AND NOT total(annotator = :annotator) FROM ${people})
       AND ${isTest ? '' : 'NOT'} ${isTestText('s.id')} AND ${isUnsealed}
     ORDER BY (SELECT min(text_key) FROM sentence_keys WHERE sentence_id = s.id), s.id LIMIT :size`,
    { ...parameters, ...readSeal(store) },
  )

type SentenceShare = NonNullable<SentenceRecord['shares']>[number]

export function addSentenceToShare(
  store: Store,
  sentenceId: number,
  { overlap, ...share }: SentenceShare,
  importId = 0,
): void {
  const shareId = internShare(store, share, importId)
  const stored = `stored_share_sentences WHERE sentence_id = :sentenceId AND +share_id = :shareId AND ${inSight}`
  if (store.count(stored, { sentenceId, shareId, importId }) === 0)
    store.insert('stored_share_sentences', {
      import_id: importId,
      share_id: shareId,
      sentence_id: sentenceId,
      overlap,
    })
}

export const readSharesWithSentence = (store: Store, sentenceId: number): SentenceShare[] =>
  store
    .all<{ id: string; annotator: string; recalled: number; overlap: number }>(
      `SELECT s.key AS id, s.annotator, s.recalled, m.overlap FROM share_sentences m CROSS JOIN shares s ON s.id = m.share_id
       WHERE m.sentence_id = ? ORDER BY s.id`,
      sentenceId,
    )
    .map((row) => ({ ...row, recalled: row.recalled === 1, overlap: row.overlap === 1 }))

export const listSentencesOfShare = (store: Store, { id }: ShareRecord): number[] =>
  store.column(
    'SELECT sentence_id FROM shares s JOIN share_sentences m ON m.share_id = s.id WHERE s.key = ?',
    id,
  )

/** Maps the key under which a share's file knows each sentence to the sentence's id. */
export const keySentences = (store: Store, sentenceIds: readonly number[]): Map<string, number> =>
  keyByHashes(
    store.all(
      `SELECT s.id, d.fingerprint || s.start AS hashes FROM stored_sentences s JOIN stored_documents d ON d.id = s.document_id
       WHERE s.id IN (SELECT value FROM json_each(?)) ORDER BY s.id`,
      JSON.stringify(sentenceIds),
    ),
  )
