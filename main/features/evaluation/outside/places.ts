/**
 * Where a pair lies, in a way that a prediction file and the project share: by its text and the places of its mentions
 * in it. White space is not counted, since formats of tokens put their own between words.
 */
import { hash } from 'node:crypto'
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { byPosition, hull, slice, squeeze, straightened, type Span } from '../../../../shared/text.ts'
import { agreedGold } from '../../../formats/common/items.ts'
import { getContext, livePairs } from '../../../formats/common/pairs.ts'
import { inTextOrder } from './matching.ts'

export type PlacedPair = ReturnType<typeof placedPairs>[number]

/** Locates each pair twice, within its document and within its sentences, since a prediction file may hold either. */
export function placedPairs(document: DocumentRecord) {
  const pairs = livePairs(document)
  if (pairs.length === 0) return []
  const whole = { span: getWhole(document), key: textKey(document, getWhole(document)) }
  const visibleBefore = inkCounts(document.text)
  return pairs.map(({ pair, e1, e2 }) => {
    const [one, other] = [e1, e2].map(({ spans, type }) => ({ ...hull(spans), type })) as [
      TypedSpan,
      TypedSpan,
    ]
    const ends = byPosition(one, other) > 0 ? ([other, one] as const) : ([one, other] as const)
    const { context } = getContext(document, hull(ends))
    const frames = [whole, { span: context, key: textKey(document, context) }].map(({ span, key }) => ({
      key,
      /** The start and end of each mention, in visible characters from the start of the text that `key` stands for. */
      offsets: ends
        .flatMap(({ start, end }) => [start, end])
        .map((offset) => (visibleBefore[offset] ?? 0) - (visibleBefore[span.start] ?? 0)),
    }))
    return {
      document,
      ref: pair.ref,
      id: pair.id,
      ends,
      name: ends.map((span) => `“${squeeze(slice(document.text, span))}”`).join(' and '),
      said: agreedGold(pair, document).map((relationClass) => inTextOrder(relationClass, { e1, e2 })),
      frames,
      places: [...new Set(frames.map(({ key, offsets }) => [key, ...offsets].join()))],
    }
  })
}

type Text = Pick<DocumentRecord, 'text'>
type TypedSpan = Span & { readonly type: string }

export function byPlace(pairs: readonly PlacedPair[]): Map<string, PlacedPair[]> {
  const entries = pairs.flatMap((pair) => pair.places.map((place) => ({ place, pair })))
  const groups = Map.groupBy(entries, ({ place }) => place)
  return new Map(groups.entries().map(([place, own]) => [place, own.map(({ pair }) => pair)]))
}

export const getWhole = ({ text }: Text): Span => ({ start: 0, end: text.length })

/**
 * Hashes a text without its white space and with straight quotes, since a word processor or a tokeniser may
 * have changed either.
 */
export const textKey = ({ text }: Text, span: Span) =>
  hash('sha1', straightened(slice(text, span).replace(/\s+/g, '')).normalize(), 'base64')

/** A visible character is neither white space nor a combining accent. */
const isInk = (unit: string) => /[^\s\p{M}]/u.test(unit)

/** Counts the visible characters before each offset. */
export function inkCounts(text: string): Int32Array {
  let count = 0
  return Int32Array.from({ length: text.length + 1 }, (_, offset) =>
    isInk(text.charAt(offset)) ? count++ : count,
  )
}

/**
 * Returns a function that converts offsets in visible characters, counted from the start of `frame`, into a
 * span of the document.
 */
export function spanFinder({ text }: Text, frame: Span) {
  const visibleOffsets: number[] = []
  for (let offset = frame.start; offset < frame.end; offset++)
    if (isInk(text.charAt(offset))) visibleOffsets.push(offset)
  return (visibleStart: number, visibleEnd: number): Span => {
    const start = visibleOffsets[visibleStart] ?? frame.end
    let end = Math.max(start, (visibleOffsets[visibleEnd - 1] ?? frame.end - 1) + 1)
    while (/\p{M}/u.test(text.charAt(end))) end++
    return { start, end }
  }
}
