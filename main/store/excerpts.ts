/** A pair in its sentences: as people see it, and as models do. */
import { hull, shift, type Span, type Token } from '../../shared/text.ts'
import type { ArgumentView, Excerpt } from '../../shared/views/labelling.ts'
import type { Instance } from '../models/learner.ts'
import { entityRecordOf } from './entities.ts'
import { found } from './errors.ts'
import { mentionRow, mentionsOfSentence, spansOf, type MentionRow } from './mentions.ts'
import { sentenceRow, tokensOf, type SentenceRow } from './sentences.ts'
import type { Store } from './store.ts'

export interface Scene {
  readonly pairId: number
  readonly text: string
  readonly first: ArgumentView
  readonly second: ArgumentView
  /** One, or two for a pair across sentences, each with its offset in `text`. */
  readonly sentences: readonly [Placed, ...Placed[]]
}

type Placed = SentenceRow & { readonly offset: number }

export function sceneOf(store: Store, pairId: number): Scene {
  const pair = found(
    store.get<{ first_id: number; second_id: number }>(
      'SELECT first_id, second_id FROM stored_pairs WHERE id = ?',
      pairId,
    ),
    'pair',
  )
  const [first, second] = [mentionRow(store, pair.first_id), mentionRow(store, pair.second_id)]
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
  return { pairId, text, sentences, first: argumentOf(first, opening), second: argumentOf(second, closing) }
}

function argumentOf(mention: MentionRow, sentence: Placed): ArgumentView {
  // An imported mention may run over the end of its imported sentence.
  const inside = (offset: number) => Math.min(Math.max(offset, 0), sentence.text.length) + sentence.offset
  const spans = spansOf(mention).map(({ start, end }): Span => ({ start: inside(start), end: inside(end) }))
  return { mentionId: mention.id, spans, text: mention.text, type: mention.type }
}

export function excerptOf(
  store: Store,
  { pairId, text, first, second, sentences: [sentence] }: Scene,
): Excerpt {
  const documentName =
    store.value<string>('SELECT name FROM stored_documents WHERE id = ?', sentence.document_id) ?? ''
  return {
    pairId,
    documentId: sentence.document_id,
    documentName,
    sentenceId: sentence.id,
    text,
    first,
    second,
  }
}

/** Undefined unless every sentence of the scene has tokens. */
export function sceneTokens({ sentences }: Scene): Token[] | undefined {
  const all: Token[] = []
  for (const sentence of sentences) {
    const tokens = tokensOf(sentence)
    if (!tokens) return undefined
    const before = all.length
    for (const token of tokens) {
      const head = token.head === undefined || token.head < 0 ? token.head : token.head + before
      all.push({ ...shift(token, sentence.offset), head })
    }
  }
  return all
}

export function instanceOf(store: Store, pairId: number): Instance {
  const scene = sceneOf(store, pairId)
  const mentions = new Map(
    scene.sentences.flatMap((sentence) =>
      mentionsOfSentence(store, sentence.id)
        .filter(({ rejected }) => !rejected)
        .map((mention) => {
          const { spans, type } = argumentOf(mention, sentence)
          return [mention.id, { ...hull(spans), type, entity: entityRecordOf(store, mention.entity_id).name }]
        }),
    ),
  )
  const argument = ({ mentionId, spans, type }: ArgumentView) =>
    mentions.get(mentionId) ?? { ...hull(spans), type }
  const isOther = (id: number) => id !== scene.first.mentionId && id !== scene.second.mentionId
  return {
    text: scene.text,
    tokens: sceneTokens(scene),
    first: argument(scene.first),
    second: argument(scene.second),
    others: [...mentions].flatMap(([id, mention]) => (isOther(id) ? [mention] : [])),
  }
}

/** A string that changes whenever one of the pair's mentions does. */
export const argumentsOf = (store: Store, pairId: number): string =>
  store.value<string>(
    `SELECT concat_ws(' ', a.start, a.end, a.type, b.start, b.end, b.type)
     FROM stored_pairs p JOIN stored_mentions a ON a.id = p.first_id JOIN stored_mentions b ON b.id = p.second_id
     WHERE p.id = ?`,
    pairId,
  ) ?? ''
