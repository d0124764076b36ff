/** Checked sentences: those whose mentions a person, or an annotated file, has said to be complete. */
import type { SentenceRecord } from '../../../shared/corpus.ts'
import type { CheckRecord } from '../../../shared/teaching.ts'
import type { CheckCounts } from '../../../shared/views/teaching.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { isHeldOutText, isTestText } from '../views.ts'

/** That a document was imported with all its mentions. */
export const isAnnotated = (documentId: string): string => `EXISTS (
  SELECT 1 FROM stored_documents annotated
  WHERE annotated.id = ${documentId} AND annotated.pairing = 'all' AND (annotated.complete OR EXISTS (
    SELECT 1 FROM stored_sentences part CROSS JOIN mentions given ON given.sentence_id = part.id
    WHERE part.document_id = annotated.id AND +given.origin = 'imported')))`

/** That a sentence is checked. `sentence` is the name of a row of `sentences` in the query. */
export const isChecked = (sentence: string): string =>
  `(EXISTS (SELECT 1 FROM checks WHERE sentence_id = ${sentence}.id) OR ${isAnnotated(`${sentence}.document_id`)})`

export const isCheckedSentence = (store: Store, sentenceId: number): boolean =>
  store.count(`stored_sentences s WHERE s.id = ? AND ${isChecked('s')}`, sentenceId) > 0

interface CheckRow extends Pick<CheckRecord, 'annotator' | 'at'> {
  readonly blind: number
  readonly adjudicated: number
  readonly types: Json<string[]>
}

/** The check that a person made of a sentence, if any. */
export function readCheck(store: Store, sentenceId: number): CheckRecord | undefined {
  const row = store.get<CheckRow>('SELECT * FROM checks WHERE sentence_id = ? ORDER BY id DESC', sentenceId)
  return (
    row && {
      annotator: row.annotator,
      blind: row.blind === 1,
      types: fromJson(row.types),
      at: row.at,
      ...(row.adjudicated === 1 && { adjudicated: true }),
    }
  )
}

export function insertCheck(store: Store, sentenceId: number, check: CheckRecord, importId = 0): void {
  store.insert('stored_checks', {
    ...check,
    adjudicated: check.adjudicated ?? false,
    import_id: importId,
    sentence_id: sentenceId,
  })
}

/** Records that a sentence's mentions are complete, in place of any earlier check or skip. To be called inside an action. */
export function checkSentence(store: Store, sentenceId: number, check: Omit<CheckRecord, 'at'>): void {
  for (const table of ['checks', 'skipped_sentences'])
    store.run(
      `DELETE FROM stored_${table} WHERE id IN (SELECT id FROM ${table} WHERE sentence_id = ?)`,
      sentenceId,
    )
  insertCheck(store, sentenceId, { ...check, at: new Date().toISOString() })
}

/** The sentence's mentions stay, but are no longer known to be complete. To be called inside an action. */
export function withdrawCheck(store: Store, sentenceId: number): void {
  store.run('DELETE FROM stored_checks WHERE id IN (SELECT id FROM checks WHERE sentence_id = ?)', sentenceId)
}

export const isSkippedSentence = (store: Store, sentenceId: number): boolean =>
  store.count('skipped_sentences WHERE sentence_id = ?', sentenceId) > 0

export function skipSentence(store: Store, sentenceId: number, importId = 0): void {
  if (!isSkippedSentence(store, sentenceId))
    store.insert('stored_skipped_sentences', { import_id: importId, sentence_id: sentenceId })
}

export function countChecks(store: Store): CheckCounts {
  const standing = 'c CROSS JOIN sentences s ON s.id = c.sentence_id'
  const test = store.count(`checks ${standing} WHERE ${isTestText('s.id')}`)
  return {
    training: store.count(`checks ${standing} WHERE NOT ${isHeldOutText('s.id')}`),
    test,
    skipped: store.count(`skipped_sentences ${standing}`),
  }
}

/** Puts all skipped sentences back in the queue. To be called inside an action. */
export function unskipSentences(store: Store): void {
  store.run('DELETE FROM stored_skipped_sentences WHERE id IN (SELECT id FROM skipped_sentences)')
}

/** The sentences of bare text that nobody has checked, so that their mentions are only guesses. */
export const countUncheckedSentences = (store: Store): number =>
  store.count(
    `documents d CROSS JOIN stored_sentences s ON s.document_id = d.id
     WHERE d.pairing = 'raw' AND NOT EXISTS (SELECT 1 FROM checks WHERE sentence_id = s.id)`,
  )

/** Adds what an imported record says of a sentence, unless the project has checked that sentence itself. */
export function stageCheck(
  store: Store,
  sentenceId: number,
  { check, skipped }: Pick<SentenceRecord, 'check' | 'skipped'>,
  importId: number,
): void {
  if ((!check && !skipped) || readCheck(store, sentenceId)) return
  if (check) insertCheck(store, sentenceId, check, importId)
  else skipSentence(store, sentenceId, importId)
}
