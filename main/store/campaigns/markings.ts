/** Markings: the mentions that each annotator found in a sentence independently. Agreement on spans is measured on them. */
import type { MarkingRecord } from '../../../shared/campaigns.ts'
import { createTypeTranslator, type TypeTranslator } from '../entities/type-renamings.ts'
import { inSight } from '../staging/imports.ts'
import { fromJson, type Json, type Store } from '../store.ts'

interface Row extends Omit<MarkingRecord, 'types' | 'mentions'> {
  readonly types: Json<MarkingRecord['types']>
  readonly mentions: Json<MarkingRecord['mentions']>
}

/** As they were stored, sorted by annotator. */
export const listMarkingRecords = (store: Store, sentenceId: number): MarkingRecord[] =>
  store
    .all<Row>(
      'SELECT annotator, types, mentions, at, merged_at AS mergedAt FROM markings WHERE sentence_id = ? ORDER BY annotator',
      sentenceId,
    )
    .map((row) => ({ ...row, types: fromJson(row.types), mentions: fromJson(row.mentions) }))

/** Gives a marking's types other names. A type that gets none is left out, with its mentions. */
export const renameTypes = <Marked extends Pick<MarkingRecord, 'types' | 'mentions'>>(
  marking: Marked,
  rename: (type: string) => string | undefined,
): Marked => ({
  ...marking,
  types: [...new Set(marking.types.flatMap((type) => rename(type) ?? []))],
  mentions: marking.mentions.flatMap((mention) => {
    const type = rename(mention.type)
    return type === undefined ? [] : [{ ...mention, type }]
  }),
})

/** Gives a function that reads a sentence's markings, in the types' present names. */
export function createMarkingReader(store: Store): (sentenceId: number) => MarkingRecord[] {
  const translators = new Map<string, TypeTranslator>()
  return (sentenceId) =>
    listMarkingRecords(store, sentenceId).map((marking) => {
      const translator = translators.get(marking.mergedAt) ?? createTypeTranslator(store, marking.mergedAt)
      translators.set(marking.mergedAt, translator)
      return renameTypes(marking, translator.toCurrent)
    })
}

/** Adds a marking, unless its annotator has one of that sentence. */
export function addMarking(store: Store, sentenceId: number, marking: MarkingRecord, importId = 0): void {
  const { annotator, types, mentions, at, mergedAt } = marking
  const same = `stored_markings WHERE sentence_id = :sentenceId AND annotator = :annotator AND ${inSight}`
  if (store.count(same, { sentenceId, annotator, importId }) > 0) return
  store.insert('stored_markings', {
    import_id: importId,
    sentence_id: sentenceId,
    annotator,
    types,
    mentions,
    at,
    merged_at: mergedAt,
  })
}

export function deleteMarking(store: Store, sentenceId: number, annotator: string): void {
  store.run(
    'DELETE FROM stored_markings WHERE id IN (SELECT id FROM markings WHERE sentence_id = ? AND annotator = ?)',
    sentenceId,
    annotator,
  )
}

export const hasMarkings = (store: Store, sentenceId: number): boolean =>
  store.count('markings WHERE sentence_id = ?', sentenceId) > 0

export const hasMarkingsBy = (store: Store, annotator: string): boolean =>
  store.count('markings WHERE annotator = ?', annotator) > 0

const markedBySeveral =
  'sentences s WHERE id IN (SELECT sentence_id FROM markings GROUP BY sentence_id HAVING count(*) > 1)'

export const listSharedSentences = (store: Store) =>
  store.all<{ sentenceId: number; passageId: number }>(
    `SELECT id AS sentenceId, passage_id AS passageId FROM ${markedBySeveral} ORDER BY id`,
  )

/** A sentence with markings is checked, unless they differ and nobody has adjudicated. */
export const listDisputedSentences = (store: Store): number[] =>
  store.column(
    `SELECT id FROM ${markedBySeveral} AND NOT EXISTS (SELECT 1 FROM checks WHERE sentence_id = s.id) ORDER BY id`,
  )
