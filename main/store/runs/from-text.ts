/** What the scores from bare text read: of the project for the gold, and of a scratch project for the predictions. */
import type { MarkupRecord } from '../../../shared/corpus.ts'
import { getGold } from '../../../shared/gold.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import type { Span } from '../../../shared/text.ts'
import { requireRow } from '../database/errors.ts'
import type { MentionRow } from '../entities/mentions.ts'
import { listLabelRows, toLabel } from '../labels/labels.ts'
import { fromJson, type Json, type Store } from '../store.ts'

/** False if the project surely has no checked test sentence. It reads only indexes. */
export const mayHaveCheckedTestText = (store: Store): boolean =>
  store.value(
    `SELECT EXISTS (SELECT 1 FROM checks WHERE blind) OR EXISTS (SELECT 1 FROM documents WHERE pairing = 'all')`,
  ) === 1

/** The sentences that were checked blind, the earliest check first. */
export const listBlindCheckedIds = (store: Store): number[] =>
  store.column('SELECT sentence_id FROM checks WHERE blind ORDER BY id')

export interface PlacedSentence extends Span {
  readonly id: number
  readonly passageId: number
}

export interface DocumentText {
  readonly name: string
  readonly externalId: string | null
  readonly text: string
  readonly markup: readonly MarkupRecord[]
  readonly complete: boolean
  readonly sentences: readonly PlacedSentence[]
}

export function readDocumentText(store: Store, documentId: number): DocumentText {
  const { text, markup, complete, ...names } = requireRow(
    store.get<{
      name: string
      externalId: string | null
      text: string
      markup: Json<MarkupRecord[]> | null
      complete: number
    }>(
      'SELECT name, external_id AS externalId, text, markup, complete FROM stored_documents WHERE id = ?',
      documentId,
    ),
    'document',
  )
  const sentences = store
    .all<{ id: number; passageId: number; start: number; text: string }>(
      'SELECT id, passage_id AS passageId, start, text FROM stored_sentences WHERE document_id = ? ORDER BY position',
      documentId,
    )
    .map(({ text, ...sentence }) => ({ ...sentence, end: sentence.start + text.length }))
  return { ...names, text, markup: fromJson(markup) ?? [], complete: complete === 1, sentences }
}

/** `offset` is where its sentence starts in the document. */
export type PlacedMention = MentionRow & { readonly offset: number }

/** A document's mentions in the sentences that start inside a span, in text order. */
export const readMentionsIn = (store: Store, documentId: number, { start, end }: Span): PlacedMention[] =>
  store.all(
    `SELECT m.*, s.start AS offset FROM stored_sentences s CROSS JOIN mentions m ON m.sentence_id = s.id
     WHERE s.document_id = ? AND s.start >= ? AND s.start < ? ORDER BY s.position, m.start, m.end, m.id`,
    documentId,
    start,
    end,
  )

export interface PairEnds {
  readonly firstId: number
  readonly secondId: number
}

export const readPairEnds = (store: Store, pairId: number): PairEnds & { readonly documentId: number } =>
  requireRow(
    store.get(
      'SELECT first_id AS firstId, second_id AS secondId, document_id AS documentId FROM stored_pairs WHERE id = ?',
      pairId,
    ),
    'pair',
  )

export interface SentencePair extends PairEnds {
  readonly isInside: boolean
  /** Its gold, without removed relations. A pair that has none is unsettled if it was skipped or is disputed. */
  readonly gold: readonly RelationClass[] | 'unsettled' | 'unlabelled'
}

/** The candidate pairs whose first mention is in a sentence. */
export function readSentencePairs(store: Store, sentenceId: number, complete: boolean): SentencePair[] {
  const rows = store.all<PairEnds & { id: number; isInside: number; skipped: number }>(
    `SELECT p.id, first_id AS firstId, second_id AS secondId,
       (SELECT sentence_id FROM stored_mentions WHERE id = p.second_id) = p.sentence_id AS isInside,
       EXISTS (SELECT 1 FROM marks WHERE pair_id = p.id AND skipped) AS skipped
     FROM candidates p WHERE p.sentence_id = ?`,
    sentenceId,
  )
  return rows.map(({ id, isInside, skipped, ...ends }) => {
    const pair = { ...ends, isInside: isInside === 1 }
    const labels = listLabelRows(store, id)
    const gold = getGold(labels.map(toLabel), complete)
    if (gold === 'disputed') return { ...pair, gold: 'unsettled' }
    if (gold.length === 0) return { ...pair, gold: skipped ? 'unsettled' : 'unlabelled' }
    const isRemoved = (relation: string | null) =>
      labels.some((row) => row.removed && row.relation === relation)
    return { ...pair, gold: gold.filter(({ relation }) => !isRemoved(relation)) }
  })
}

/** A document's assertions, by their entities' ids. */
export const readAssertedFacts = (
  store: Store,
  documentId: number,
): { head: number; relation: string; tail: number }[] =>
  store.all(
    `SELECT head_id AS head, r.name AS relation, tail_id AS tail
     FROM assertions a JOIN stored_relations r ON r.id = a.relation_id
     WHERE document_id = ? AND NOT r.removed ORDER BY a.id`,
    documentId,
  )
