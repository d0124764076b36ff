/** A stored document as the record that writers take. */
import type { AssertionRecord, DocumentRecord, MentionRecord, PairRecord } from '../../../shared/corpus.ts'
import { nameKey } from '../../../shared/names.ts'
import { flip } from '../../../shared/relations.ts'
import { shift, type Extra } from '../../../shared/text.ts'
import { dumpCampaignRecords } from '../campaigns/sentence-records.ts'
import { isInOverlap, readSharesWithPair } from '../campaigns/shares.ts'
import { isSkippedSentence, readCheck } from '../entities/checks.ts'
import { readEntityRecord } from '../entities/entities.ts'
import { requireRow } from '../database/errors.ts'
import { anonymous, listLabelRows, listMarks, toLabel } from '../labels/labels.ts'
import { mentionsOfSentence, listSpans, type MentionRow } from '../entities/mentions.ts'
import { sentenceRun } from '../corpus/browsing.ts'
import { readFields } from '../corpus/fields.ts'
import { listPages, readOriginal } from '../corpus/pages.ts'
import { listTokens } from '../corpus/sentences.ts'
import { testSide, toSplit, type Side } from '../labels/splits.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { isReviewed } from '../labels/suspects.ts'

export interface DumpOptions {
  /** Also what is set aside: rejected mentions, removed relations, and pairs that are not candidates. */
  readonly whole: boolean
  /** The number by which later records cite a pair, by its id. */
  readonly refs: ReadonlyMap<number, number>
}

interface DocumentRow extends Pick<DocumentRecord, 'text' | 'pairing'> {
  external_id: string | null
  name: string
  url: string | null
  complete: number
  split: DocumentRecord['split'] | null
  extra: Json<Extra> | null
  markup: Json<DocumentRecord['markup']> | null
  source: Json<DocumentRecord['source']> | null
}

interface PairRow extends Record<
  'id' | 'first_id' | 'second_id' | 'swapped' | 'proposed' | 'drawn' | 'shown',
  number
> {
  side: Side
  external_id: string | null
  extra: Json<Extra> | null
}

const flag = (cell: number) => cell === 1 || undefined

export function dumpDocument(store: Store, documentId: number, options: DumpOptions): DocumentRecord {
  const row = requireRow(
    store.get<DocumentRow>('SELECT * FROM stored_documents WHERE id = ?', documentId),
    'document',
  )
  const sentences = sentenceRun(store, documentId, 0, -1)
  // In the order in which they came, by which some formats refer to them.
  const mentions = sentences
    .flatMap(({ id, start }) => mentionsOfSentence(store, id).map((mention) => ({ mention, offset: start })))
    .filter(({ mention }) => options.whole || !mention.rejected)
    .sort((a, b) => a.mention.id - b.mention.id)
  const indexes = new Map(mentions.map(({ mention }, index) => [mention.id, index]))
  const assertions = dumpAssertions(store, documentId, options)
  return {
    id: row.external_id ?? undefined,
    name: row.name,
    url: row.url ?? undefined,
    fields: readFields(store, documentId),
    text: row.text,
    source: fromJson(row.source),
    markup: fromJson(row.markup),
    pages: listPages(store, documentId),
    original: options.whole ? readOriginal(store, documentId)?.toString('base64') : undefined,
    pairing: row.pairing,
    complete: flag(row.complete),
    split: row.split ?? undefined,
    sentences: sentences.map((sentence) => ({
      start: sentence.start,
      end: sentence.start + sentence.text.length,
      tokens: listTokens(sentence)?.map((token) => shift(token, sentence.start)),
      analysed: flag(sentence.analysed),
      check: readCheck(store, sentence.id),
      skipped: isSkippedSentence(store, sentence.id) || undefined,
      ...(options.whole && dumpCampaignRecords(store, sentence.id)),
      extra: fromJson(sentence.extra),
    })),
    mentions: mentions.map(({ mention, offset }) => dumpMention(store, mention, offset)),
    pairs: store
      .all<PairRow>(
        `SELECT * FROM ${options.whole ? 'all_pairs' : 'candidates'} WHERE document_id = ? ORDER BY id`,
        documentId,
      )
      .flatMap((pair) => dumpPair(store, pair, indexes, options)),
    assertions: assertions.length > 0 ? assertions : undefined,
    extra: fromJson(row.extra),
  }
}

function dumpMention(store: Store, mention: MentionRow, offset: number): MentionRecord {
  const entity = readEntityRecord(store, mention.entity_id)
  return {
    spans: listSpans(mention).map((span) => shift(span, offset)),
    type: mention.type,
    entity: entity.id === undefined && nameKey(entity.name) === nameKey(mention.text) ? undefined : entity,
    origin: mention.origin === 'imported' ? undefined : mention.origin,
    confidence: mention.confidence ?? undefined,
    form: mention.form ?? undefined,
    value: mention.value ?? undefined,
    linkedBy: mention.linked_by ?? undefined,
    replaceable: flag(mention.replaceable),
    rejected: flag(mention.rejected),
    extra: fromJson(mention.extra),
  }
}

function dumpPair(
  store: Store,
  pair: PairRow,
  indexes: ReadonlyMap<number, number>,
  { whole, refs }: DumpOptions,
): PairRecord[] {
  const rows = listLabelRows(store, pair.id)
  const labels = rows
    .filter((row) => whole || !row.removed)
    .map((row) => ({ ...toLabel(row), annotator: row.annotator === anonymous ? undefined : row.annotator }))
  // Without its labels it would pass for unlabelled, or for "no relation".
  if (labels.length === 0 && rows.length > 0) return []
  const ends = [pair.first_id, pair.second_id].map((id) => requireRow(indexes.get(id), 'mention'))
  const [e1 = 0, e2 = 0] = pair.swapped ? ends.reverse() : ends
  const isSymmetric = (name: string | null) => store.count('relations WHERE name = ? AND symmetric', name) > 0
  const marks = listMarks(store, pair.id)
  const samples = store.column<string>('SELECT name FROM samples WHERE pair_id = ? ORDER BY id', pair.id)
  const shares = readSharesWithPair(store, pair.id)
  return [
    {
      e1,
      e2,
      id: pair.external_id ?? undefined,
      labels: labels.map((label) => (pair.swapped && !isSymmetric(label.relation) ? flip(label) : label)),
      marks: marks.length > 0 ? marks : undefined,
      samples: samples.length > 0 ? samples : undefined,
      shares: shares.length > 0 ? shares : undefined,
      overlap: isInOverlap(store, pair.id) || undefined,
      proposed: flag(pair.proposed),
      // A scratch project, such as a file's predictions, has no split of its own.
      split: whole || store.path === '' ? undefined : toSplit(pair.side, testSide(store)),
      drawn: flag(pair.drawn),
      shown: flag(pair.shown),
      reviewed: (whole && isReviewed(store, pair.id)) || undefined,
      ref: refs.get(pair.id),
      extra: fromJson(pair.extra),
    },
  ]
}

function dumpAssertions(store: Store, documentId: number, { whole }: DumpOptions): AssertionRecord[] {
  return store
    .all<{
      head_id: number
      name: string
      tail_id: number
      evidence: Json<number[]> | null
      extra: Json<Extra> | null
    }>(
      `SELECT a.*, r.name FROM assertions a JOIN stored_relations r ON r.id = a.relation_id
       WHERE document_id = ? AND (? OR NOT r.removed) ORDER BY a.id`,
      documentId,
      Number(whole),
    )
    .map((row) => ({
      head: readEntityRecord(store, row.head_id),
      relation: row.name,
      tail: readEntityRecord(store, row.tail_id),
      evidence: fromJson(row.evidence),
      extra: fromJson(row.extra),
    }))
}
