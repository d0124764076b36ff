/** The corpus as the Corpus screen reads it: a page at a time. */
import { classKey } from '../../../shared/relations.ts'
import type { Span } from '../../../shared/text.ts'
import type { ArcEnd, ArcView, Page, SentenceFilter, SentenceView } from '../../../shared/views/corpus.ts'
import { readEntityRecord } from '../entities/entities.ts'
import { requireRow } from '../database/errors.ts'
import { narrowByFields } from './fields.ts'
import { joinConditions, matchedSpans, matchingSentences, type Condition } from './full-text.ts'
import { listLabels } from '../labels/labels.ts'
import { mentionsOfSentence, listSpans } from '../entities/mentions.ts'
import { findSentencePage } from './pages.ts'
import type { SentenceRow } from './sentences.ts'
import { bindSeal, inSealedPassage, isSealedPassage } from '../labels/seal.ts'
import { listSides, testSide, toSplit, type Side } from '../labels/splits.ts'
import { fromJson, type Store } from '../store.ts'
import { tallied } from './tallies.ts'

function getPage<Row extends { id: number }, Item>(
  rows: Row[],
  limit: number,
  view: (row: Row) => Item,
): Page<Item> {
  return {
    items: rows.slice(0, limit).map(view),
    next: rows.length > limit ? (rows[limit - 1]?.id ?? null) : null,
  }
}

export const sentenceRun = (store: Store, documentId: number, from: number, limit: number): SentenceRow[] =>
  store.all(
    'SELECT * FROM sentences WHERE document_id = ? AND position >= ? ORDER BY position LIMIT ?',
    documentId,
    from,
    limit,
  )

/**
 * With at most this many labels, a search by label starts from the labelled sentences. With more, scanning the
 * sentences in order soon finds a match.
 */
const fewLabels = 5000

/** Where the filter asks for `disagrees`, `among` lists the pairs that the live model gets wrong. */
export function searchSentences(
  store: Store,
  { query = '', relation, annotator, split, fields }: SentenceFilter,
  { among, after, limit }: { among?: readonly number[]; after: number; limit: number },
): Page<SentenceView> {
  const when = (value: unknown, sql: string): Condition[] =>
    value === undefined ? [] : [{ sql, parameters: [value] }]
  const relationId =
    typeof relation === 'string'
      ? (store.value('SELECT id FROM relations WHERE name = ?', relation) ?? -1)
      : relation
  const ofLabels = (column: string) => [...when(relationId, column), ...when(annotator, 'annotator = ?')]
  const counted = joinConditions(ofLabels('relation_id = coalesce(?, 0)'))
  const labelled = joinConditions([
    ...ofLabels('relation_id IS ?'),
    ...when(among && JSON.stringify(among), 'p.id IN (SELECT value FROM json_each(?))'),
  ])
  const isByLabel = counted.parameters.length > 0
  const isFew =
    !isByLabel || tallied(store, `label_counts WHERE ${counted.sql}`, ...counted.parameters) <= fewLabels
  const pairs = isByLabel ? 'labels l CROSS JOIN pairs p ON p.id = l.pair_id' : 'pairs p'
  // A search by label would tell the labels of sealed pairs.
  const found = joinConditions([labelled, bindSeal(store, `NOT ${inSealedPassage('p.passage_id')}`)])
  const theirSentences = { ...found, sql: `SELECT p.sentence_id FROM ${pairs} WHERE ${found.sql}` }
  const hasOne = {
    ...found,
    sql: `EXISTS (SELECT 1 FROM pairs p CROSS JOIN labels l ON l.pair_id = p.id WHERE p.sentence_id = s.id AND ${found.sql})`,
  }
  const inSplit = (split ? [split] : []).map((each) => ({
    sql: `(SELECT side FROM passages WHERE id = s.passage_id) IN ${listSides(testSide(store), each)}`,
    parameters: [],
  }))

  const byFields = narrowByFields(store, fields)
  const { sql, parameters } = matchingSentences(store, query, {
    after: Math.max(after, byFields.after),
    among: isFew && labelled.parameters.length > 0 ? theirSentences : byFields.among,
    where: [...inSplit, ...(isFew ? [] : [hasOne]), ...byFields.where],
  })
  const rows = store.all<SentenceRow>(`${sql} LIMIT ?`, ...parameters, limit + 1)
  return getPage(rows, limit, (row) => sentenceView(store, row, matchedSpans(row.text, query)))
}

export function sentenceView(
  store: Store,
  sentence: SentenceRow,
  matches: readonly Span[] = [],
): SentenceView {
  const side = store.value<Side>('SELECT side FROM passages WHERE id = ?', sentence.passage_id)
  return {
    id: sentence.id,
    documentId: sentence.document_id,
    documentName:
      store.value<string>('SELECT name FROM stored_documents WHERE id = ?', sentence.document_id) ?? '',
    page: findSentencePage(store, sentence.id),
    position: sentence.position,
    opensParagraph: sentence.opens_paragraph === 1,
    split: toSplit(requireRow(side, 'passage'), testSide(store)),
    isSealed: isSealedPassage(store, sentence.passage_id),
    text: sentence.text,
    markup: fromJson(sentence.markup) ?? [],
    matches,
    mentions: mentionsOfSentence(store, sentence.id)
      .filter((mention) => !mention.rejected)
      .map((mention) => ({
        id: mention.id,
        spans: listSpans(mention),
        text: mention.text,
        type: mention.type,
        origin: mention.origin,
        confidence: mention.confidence ?? undefined,
        form: mention.form ?? undefined,
        value: mention.value ?? undefined,
        linkedBy: mention.linked_by ?? undefined,
        entityId: mention.entity_id,
        entityName: readEntityRecord(store, mention.entity_id).name,
      })),
    arcs: listArcs(store, sentence.id),
  }
}

/** The labels of sealed pairs are left out. */
function listArcs(store: Store, sentenceId: number): ArcView[] {
  const here = '(SELECT id FROM stored_mentions WHERE sentence_id = :sentenceId)'
  const pairs = store.all<{ id: number; first_id: number; second_id: number; passage_id: number }>(
    `SELECT id, first_id, second_id, passage_id FROM pairs p
     WHERE (first_id IN ${here} OR second_id IN ${here}) AND EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id)`,
    { sentenceId },
  )
  const end = (mentionId: number) =>
    requireRow(
      store.get<ArcEnd>(
        `SELECT m.id AS mentionId, m.text, s.position
         FROM stored_mentions m JOIN stored_sentences s ON s.id = m.sentence_id WHERE m.id = ?`,
        mentionId,
      ),
      'mention',
    )
  return pairs.flatMap((pair) => {
    if (isSealedPassage(store, pair.passage_id)) return []
    const labels = listLabels(store, pair.id)
    const adjudications = labels.filter((label) => label.adjudicated)
    return [...Map.groupBy(adjudications.length > 0 ? adjudications : labels, classKey).values()].map(
      (alike) => ({
        pairId: pair.id,
        first: end(pair.first_id),
        second: end(pair.second_id),
        relation: alike[0]?.relation ?? null,
        reversed: alike[0]?.reversed ?? false,
        annotators: alike.map(({ annotator }) => annotator),
      }),
    )
  })
}
