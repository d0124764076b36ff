/**
 * A BioC document's text, and its annotations' places in it. Offsets run through the whole document, but what lies
 * between two passages is not given, so each annotation is placed from the start of its own passage or sentence.
 */
import { byPosition, hull, slice, type Span } from '../../../shared/text.ts'
import { countWhile, unitConverters, type OffsetUnit } from '../common/offsets.ts'
import { broken, checkedSpan } from '../common/records.ts'
import type { Annotation, Document, Passage, Sentence } from './document.ts'

/** A passage or a sentence that has text. */
export interface Piece extends Span {
  /** Where the file says that it starts. */
  readonly offset: number
  readonly passage: Passage
  readonly part: Sentence
}

/** Passages become paragraphs, so that a title does not run on into the next sentence. */
export function joinPieces({ passages }: Document): { text: string; pieces: Piece[] } {
  const pieces: Piece[] = []
  let text = ''
  for (const passage of passages) {
    for (const part of passage.text?.trim() ? [passage] : passage.sentences) {
      if (!part.text?.trim()) continue
      const last = pieces.at(-1)
      if (last) text += last.passage === passage ? ' ' : '\n\n'
      const offset = part.offset ?? (last ? last.offset + last.end - last.start + 1 : 0)
      pieces.push({ start: text.length, end: (text += part.text).length, offset, passage, part })
    }
  }
  return { text, pieces }
}

/** An annotation with the passage or the sentence that lists it. */
export interface Listed {
  readonly annotation: Annotation
  readonly passage?: Passage
  readonly part?: Sentence
}

interface Counting {
  readonly unit: OffsetUnit
  /** Whether offsets start again in each passage or sentence, as some scripts write them. */
  readonly isLocal: boolean
}

const countings: readonly Counting[] = [false, true].flatMap((isLocal) =>
  (['codePoints', 'bytes', 'units'] as const).map((unit) => ({ unit, isLocal })),
)

const bare = (words: string) => words.replace(/\s/g, '')

/** The text of an annotation with several locations is all that they span, or their words with anything between. */
function agrees(text: string, spans: readonly Span[], quote: string): boolean {
  if (bare(slice(text, hull(spans))) === bare(quote)) return true
  const letters = (words: string) => words.replace(/[^\p{L}\p{N}]/gu, '')
  const spells = (order: readonly Span[]) =>
    letters(order.map((span) => slice(text, span)).join('')) === letters(quote)
  return spans.length > 1 && (spells(spans) || spells(spans.toSorted(byPosition)))
}

/** Returns a function that finds an annotation's spans, by the counting under which most annotations spell their text. */
export function createLocator(text: string, pieces: readonly Piece[], all: readonly Listed[]) {
  const inOrder = pieces.toSorted((a, b) => a.offset - b.offset)
  const byPassage = Map.groupBy(inOrder, ({ passage }): Passage | undefined => passage).set(
    undefined,
    inOrder,
  )
  const byPart = new Map(pieces.map((piece): [Sentence | undefined, Piece] => [piece.part, piece]))
  const converters = new Map<string, (offset: number) => number>()

  const place = ({ annotation, passage, part }: Listed, { unit, isLocal }: Counting): Span[] =>
    annotation.locations.map(({ offset, length }) => {
      const near = byPassage.get(passage) ?? inOrder
      const own = byPart.get(part)
      const piece =
        own && (isLocal || annotation.locations.length === 1)
          ? own
          : near[isLocal ? 0 : countWhile(near, (each) => each.offset <= offset) - 1]
      const from = offset - (isLocal ? 0 : (piece?.offset ?? 0))
      if (!piece || from < 0) return { start: -1, end: -1 }
      const key = `${unit} ${piece.start}`
      const toUnits = converters.get(key) ?? unitConverters[unit](slice(text, piece))
      converters.set(key, toUnits)
      return { start: piece.start + toUnits(from), end: piece.start + toUnits(from + length) }
    })

  const quoted = all.filter(({ annotation }) => annotation.text?.trim() && annotation.locations.length > 0)
  // White space counts here, or a counting that is off by one space would do as well as the right one.
  const spellsExactly = (listed: Listed, counting: Counting) =>
    place(listed, counting)
      .map((span) => slice(text, span))
      .join(' ') === listed.annotation.text
  const ranked = countings
    .map((counting) => ({
      counting,
      fitting: quoted.filter((listed) => spellsExactly(listed, counting)).length,
    }))
    .sort((a, b) => b.fitting - a.fitting)

  return (listed: Listed): Span[] => {
    const { id, text: quote } = listed.annotation
    const what = id === undefined ? 'an annotation' : `annotation ${id}`
    const candidates = ranked.map(({ counting }) => place(listed, counting))
    const fitting = candidates.find((spans) => !quote?.trim() || agrees(text, spans, quote))
    const spans = (fitting ?? candidates[0] ?? []).map((span) => checkedSpan(text, span, what))
    if (fitting) return spans.sort(byPosition)
    const found = spans.map((span) => slice(text, span)).join(' ')
    return broken(
      `${what} should be "${quote?.slice(0, 60) ?? ''}", but the text there is "${found.slice(0, 60)}".`,
    )
  }
}
