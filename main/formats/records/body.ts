/** A record's text, which it may give whole, in passages, as tokens, or as sentences of tokens. */
import type { MentionRecord, SentenceRecord } from '../../../shared/corpus.ts'
import type { Roles } from '../../../shared/mapping.ts'
import { hull, type Span } from '../../../shared/text.ts'
import { readTypeTags } from '../common/type-tags.ts'
import { joinWords } from '../common/words.ts'
import { mostly } from '../tables/contents.ts'
import { isScalar, select } from './paths.ts'

export interface Body {
  readonly text: string
  /** Only where the record gives its tokens. */
  readonly tokens?: readonly Span[]
  /** The sentences or passages that the record gives. */
  readonly parts: readonly SentenceRecord[]
  /** The mentions that inline tags mark. */
  readonly tagged: readonly MentionRecord[]
}

export function readBody(record: unknown, { text: path, taggedText, title }: Roles): Body {
  const found = [title, path ?? taggedText].flatMap((field) =>
    field === undefined ? [] : select(record, field),
  )
  const pieces = found.map(({ value }) => (isScalar(value) ? String(value) : ''))
  const joined = joinWords(pieces)
  if (path === undefined) {
    const { text, mentions } = readTypeTags(joined.text)
    return { text, parts: [], tagged: mentions }
  }
  const areTokens = found[0]?.row.length !== 0 && mostly(pieces, (piece) => !/\S\s+\S|。./.test(piece))
  if (!areTokens) return { text: joined.text, parts: joined.tokens, tagged: [] }
  const sentences = Map.groupBy(joined.tokens, (_, at) => found[at]?.row.slice(0, -1).join())
  const parts = Array.from(sentences.values(), (tokens) => ({ ...hull(tokens), tokens }))
  return { ...joined, parts, tagged: [] }
}

/** Remembers what is worked out from a body, since inference asks for it under every way of counting. */
export function cachedByBody<T>(compute: (body: Body) => T): (body: Body) => T {
  const cache = new WeakMap<Body, T>()
  return (body) => {
    if (!cache.has(body)) cache.set(body, compute(body))
    return cache.get(body) as T
  }
}

const listMatches = (pattern: RegExp) =>
  cachedByBody(({ text }) =>
    Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
      start: index,
      end: index + found.length,
    })),
  )

export const splitAtSpaces = listMatches(/\S+/g)
export const splitAtPunctuation = listMatches(/[\p{L}\p{N}\p{M}]+|\S/gu)
export const splitIntoCharacters = listMatches(/[^]/gu)
