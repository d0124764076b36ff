/** Stored sentences and their tokens. */
import type { MarkupRecord } from '../../../shared/corpus.ts'
import type { Extra, Token } from '../../../shared/text.ts'
import { requireRow } from '../database/errors.ts'
import { fromJson, type Json, type Store } from '../store.ts'

/** Tokens are the bulk of a project, so they are stored as lists rather than as objects. */
type PackedToken = [
  start: number,
  end: number,
  lemma?: string | null,
  upos?: string | null,
  xpos?: string | null,
  head?: number | null,
  deprel?: string | null,
  extra?: Extra | null,
]

export interface SentenceRow {
  readonly id: number
  readonly import_id: number
  readonly document_id: number
  readonly passage_id: number
  readonly position: number
  readonly start: number
  readonly opens_paragraph: number
  readonly analysed: number
  readonly text: string
  readonly markup: Json<MarkupRecord[]> | null
  readonly tokens: Json<PackedToken[]> | null
  readonly extra: Json<Extra> | null
}

export function packTokens(tokens: readonly Token[]): unknown[][] {
  return tokens.map(({ start, end, lemma, upos, xpos, head, deprel, extra }) => {
    const fields = [start, end, lemma, upos, xpos, head, deprel, extra]
    return fields.slice(0, fields.findLastIndex((field) => field !== undefined) + 1)
  })
}

export function listTokens({ tokens }: Pick<SentenceRow, 'tokens'>): Token[] | undefined {
  return fromJson(tokens)?.map(([start, end, lemma, upos, xpos, head, deprel, extra]) => ({
    start,
    end,
    lemma: lemma ?? undefined,
    upos: upos ?? undefined,
    xpos: xpos ?? undefined,
    head: head ?? undefined,
    deprel: deprel ?? undefined,
    extra: extra ?? undefined,
  }))
}

export function sentenceRow(store: Store, id: number): SentenceRow {
  return requireRow(store.get<SentenceRow>('SELECT * FROM stored_sentences WHERE id = ?', id), 'sentence')
}

export const sentencesOfPassage = (store: Store, passageId: number): SentenceRow[] =>
  store.all('SELECT * FROM stored_sentences WHERE passage_id = ? ORDER BY id', passageId)

export const iterateSentences = (store: Store): Iterable<SentenceRow> =>
  store.eachInPages<SentenceRow>('SELECT * FROM sentences', 'id')

/** A sentence's place in its document, from 0. */
export const findSentencePosition = (store: Store, sentenceId: number): number | undefined =>
  store.value('SELECT position FROM sentences WHERE id = ?', sentenceId)

/** The last sentence of a document that starts at or before an offset. */
export const findSentenceAt = (store: Store, documentId: number, offset: number): SentenceRow =>
  requireRow(
    store.get<SentenceRow>(
      'SELECT * FROM stored_sentences WHERE document_id = ? AND start <= ? ORDER BY position DESC LIMIT 1',
      documentId,
      offset,
    ),
    'sentence',
  )
