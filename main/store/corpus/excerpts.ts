/** A pair in its sentences: as people see it, and as models do. */
import { hull, shift, type Span, type Token } from '../../../shared/text.ts'
import type { ArgumentView, Excerpt } from '../../../shared/views/labelling.ts'
import type { Instance } from '../../models/learner.ts'
import { readEntityRecord } from '../entities/entities.ts'
import { requireRow } from '../database/errors.ts'
import { mentionRow, mentionsOfSentence, listSpans, type MentionRow } from '../entities/mentions.ts'
import { findSentencePage } from './pages.ts'
import { sentenceRow, listTokens, type SentenceRow } from './sentences.ts'
import type { Store } from '../store.ts'

export interface PairContext {
  readonly pairId: number
  readonly text: string
  readonly first: ArgumentView
  readonly second: ArgumentView
  /** One, or two for a pair across sentences, each with its offset in `text`. */
  readonly sentences: readonly [Placed, ...Placed[]]
}

type Placed = SentenceRow & { readonly offset: number }

function mentionsOfPair(store: Store, pairId: number): [MentionRow, MentionRow] {
  const pair = requireRow(
    store.get<{ first_id: number; second_id: number }>(
      'SELECT first_id, second_id FROM stored_pairs WHERE id = ?',
      pairId,
    ),
    'pair',
  )
  return [mentionRow(store, pair.first_id), mentionRow(store, pair.second_id)]
}

/** The sentences of two mentions, as one text. */
function joinSentences(store: Store, first: MentionRow, second: MentionRow) {
  const opening = { ...sentenceRow(store, first.sentence_id), offset: 0 }
  const sentences: [Placed, ...Placed[]] = [opening]
  let { text } = opening
  let closing: Placed = opening
  if (second.sentence_id !== first.sentence_id) {
    const row = sentenceRow(store, second.sentence_id)
    text += row.position === opening.position + 1 ? ' ' : ' … '
    sentences.push((closing = { ...row, offset: text.length }))
    text += row.text
  }
  return { text, sentences, opening, closing }
}

export function readPairContext(store: Store, pairId: number): PairContext {
  const [first, second] = mentionsOfPair(store, pairId)
  const { text, sentences, opening, closing } = joinSentences(store, first, second)
  return { pairId, text, sentences, first: getArgument(first, opening), second: getArgument(second, closing) }
}

function getArgument(mention: MentionRow, sentence: Placed): ArgumentView {
  // An imported mention may run over the end of its imported sentence.
  const inside = (offset: number) => Math.min(Math.max(offset, 0), sentence.text.length) + sentence.offset
  const spans = listSpans(mention).map(({ start, end }): Span => ({ start: inside(start), end: inside(end) }))
  return { mentionId: mention.id, spans, text: mention.text, type: mention.type }
}

export function buildExcerpt(
  store: Store,
  { pairId, text, first, second, sentences: [sentence] }: PairContext,
): Excerpt {
  const documentName =
    store.value<string>('SELECT name FROM stored_documents WHERE id = ?', sentence.document_id) ?? ''
  return {
    pairId,
    documentId: sentence.document_id,
    documentName,
    page: findSentencePage(store, sentence.id),
    sentenceId: sentence.id,
    text,
    first,
    second,
  }
}

/** The tokens of a pair's sentences, with offsets into their joined text. Undefined if any sentence lacks tokens. */
export function getContextTokens({ sentences }: Pick<PairContext, 'sentences'>): Token[] | undefined {
  const all: Token[] = []
  for (const sentence of sentences) {
    const tokens = listTokens(sentence)
    if (!tokens) return undefined
    const before = all.length
    for (const token of tokens) {
      const head = token.head === undefined || token.head < 0 ? token.head : token.head + before
      all.push({ ...shift(token, sentence.offset), head })
    }
  }
  return all
}

/**
 * Returns a function that makes the instance of any two mentions from the same sentences as these two. The instances
 * share one text and one list of tokens.
 */
export function createInstanceBuilder(store: Store, one: MentionRow, other: MentionRow) {
  const { text, sentences, opening, closing } = joinSentences(store, one, other)
  const tokens = getContextTokens({ sentences })
  const getSpan = (mention: MentionRow, sentence: Placed) => ({
    ...hull(getArgument(mention, sentence).spans),
    type: mention.type,
    form: mention.form ?? undefined,
  })
  const mentions = new Map(
    sentences.flatMap((sentence) =>
      mentionsOfSentence(store, sentence.id)
        .filter(({ rejected }) => !rejected)
        .map((mention) => [
          mention.id,
          { ...getSpan(mention, sentence), entity: readEntityRecord(store, mention.entity_id).name },
        ]),
    ),
  )
  const topics = store.column(
    `SELECT entity_id FROM mentions
     WHERE sentence_id = (SELECT id FROM stored_sentences WHERE document_id = ? ORDER BY position LIMIT 1)`,
    opening.document_id,
  )
  return (first: MentionRow, second: MentionRow): Instance => ({
    text,
    tokens,
    first: mentions.get(first.id) ?? getSpan(first, opening),
    second: mentions.get(second.id) ?? getSpan(second, closing),
    others: [...mentions].flatMap(([id, mention]) => (id === first.id || id === second.id ? [] : [mention])),
    place: {
      document: opening.document_id,
      sentencesApart: closing.position - opening.position,
      topical: [topics.includes(first.entity_id), topics.includes(second.entity_id)],
    },
  })
}

export function readInstance(store: Store, pairId: number): Instance {
  const [first, second] = mentionsOfPair(store, pairId)
  return createInstanceBuilder(store, first, second)(first, second)
}

/** A string that changes whenever one of the pair's mentions does. */
export const readArgumentsKey = (store: Store, pairId: number): string =>
  store.value<string>(
    `SELECT concat_ws(' ', a.start, a.end, a.type, b.start, b.end, b.type)
     FROM stored_pairs p JOIN stored_mentions a ON a.id = p.first_id JOIN stored_mentions b ON b.id = p.second_id
     WHERE p.id = ?`,
    pairId,
  ) ?? ''
