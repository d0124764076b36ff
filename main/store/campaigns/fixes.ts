/** Annotators' fixes to mentions and the pairs that they added, which wait here until they are taken or declined. */
import type { FixChange, FixRecord } from '../../../shared/campaigns.ts'
import { inSight } from '../staging/imports.ts'
import { fromJson, type Json, type Store } from '../store.ts'

export interface StoredFix extends FixRecord {
  readonly id: number
  readonly sentenceId: number
}

/** In the order of the text. A sentence's pairs come after the fixes to its mentions. */
const readFixes = (store: Store, condition: string, ...parameters: unknown[]): StoredFix[] =>
  store
    .all<Omit<StoredFix, 'change'> & { change: Json<FixChange> }>(
      `SELECT id, sentence_id AS sentenceId, share_key AS share, annotator, change, state, merged_at AS mergedAt
       FROM fixes WHERE ${condition} ORDER BY sentence_id, change ->> 'kind' = 'pair', id`,
      ...parameters,
    )
    .map((row) => ({ ...row, change: fromJson(row.change) }))

export const listOpenFixes = (store: Store) => readFixes(store, `state = 'open'`)

export const listFixesOfShare = (store: Store, shareId: string) => readFixes(store, 'share_key = ?', shareId)

export const listFixesOfSentence = (store: Store, sentenceId: number): FixRecord[] =>
  readFixes(store, 'sentence_id = ?', sentenceId).map(({ id: _id, sentenceId: _sentenceId, ...fix }) => fix)

/** Adds a fix, unless its share has brought the same one before, whatever became of that. */
export function addFix(store: Store, sentenceId: number, fix: FixRecord, importId = 0): void {
  const { share, annotator, state, mergedAt } = fix
  const change = JSON.stringify(fix.change)
  const same = `stored_fixes WHERE sentence_id = :sentenceId AND share_key = :share AND change = :change AND ${inSight}`
  if (store.count(same, { sentenceId, share, change, importId }) > 0) return
  store.insert('stored_fixes', {
    import_id: importId,
    sentence_id: sentenceId,
    share_key: share,
    annotator,
    change,
    state,
    merged_at: mergedAt,
  })
}

export function deleteFix(store: Store, id: number): void {
  store.run('DELETE FROM stored_fixes WHERE id = ?', id)
}

export function closeFix(store: Store, id: number, state: 'taken' | 'declined'): void {
  store.update('stored_fixes', id, { state })
}
