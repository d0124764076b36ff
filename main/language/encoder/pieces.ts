/** Text as an encoder's word pieces. */
import { Tokenizer } from '@huggingface/tokenizers'
import { z } from 'zod'
import { RelataError } from '../../../shared/errors.ts'
import { slice, type Span } from '../../../shared/text.ts'

/** The contents of a `tokenizer.json`. */
export const tokeniserDefinition = z.looseObject({ model: z.looseObject({}) })
export type TokeniserDefinition = z.infer<typeof tokeniserDefinition>

export interface Tokeniser {
  /** The pieces that begin and end a sequence: [CLS] and [SEP]. */
  readonly opening: number
  readonly closing: number
  pieces(text: string): number[]
  vocabulary(): string[]
}

export function tokeniserOf(definition: TokeniserDefinition): Tokeniser {
  // With no added tokens, a "[SEP]" in a user's text is text like any other.
  const tokenizer = new Tokenizer({ ...definition, added_tokens: [] }, {})
  const [opening = 0, closing = 0] = tokenizer.encode('').ids
  return {
    opening,
    closing,
    pieces: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
    vocabulary: () => [...tokenizer.get_vocab().keys()],
  }
}

/** Throws unless a definition works, and gives only ids that the encoder's table has. Its library checks neither. */
export function checkTokeniser(definition: TokeniserDefinition, rows: number): void {
  const tokenizer = new Tokenizer({ ...definition, added_tokens: [] }, {})
  // A list of pieces gives their ids by their places. Of a table, the library passes on whatever it finds.
  const { vocab } = definition.model
  const listed: unknown[] = Array.isArray(vocab) ? [...vocab.keys()] : Object.values(vocab ?? {})
  const ids = [...listed, ...tokenizer.encode('A trial, with an unknown 𓀀.').ids]
  if (!ids.every((id) => Number.isInteger(id) && Number(id) >= 0 && Number(id) < rows))
    throw new RangeError(`its tokeniser has pieces that are not among the ${rows} of its weights`)
}

/** What older checkpoints mean by a bare `vocab.txt`. */
export function wordPieceDefinition(vocabulary: readonly string[], lowercase: boolean): TokeniserDefinition {
  const special = (token: string) => [token, vocabulary.indexOf(token)]
  return {
    version: '1.0',
    added_tokens: [],
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: true,
      strip_accents: null,
      lowercase,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: special('[CLS]'), sep: special('[SEP]') },
    decoder: { type: 'WordPiece', prefix: '##', cleanup: true },
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 100,
      vocab: Object.fromEntries(vocabulary.map((piece, id) => [piece, id])),
    },
  }
}

/** A sequence of ids, and where two arguments lie in it. */
export interface MarkedSequence {
  readonly ids: readonly number[]
  readonly spans: readonly [Span, Span]
}

/** Cuts a text at its arguments' edges and turns each part into ids, so that no id straddles an edge. */
export function sequenceAround(
  text: string,
  [first, second]: readonly [Span, Span],
  idsOf: (part: string) => readonly number[],
): MarkedSequence {
  const edges = [0, first.start, first.end, second.start, second.end, text.length].sort((a, b) => a - b)
  const places = new Map([[0, 0]])
  let ids: number[] = []
  for (const [index, end] of edges.entries()) {
    const start = edges[index - 1] ?? 0
    if (end > start) ids = ids.concat(idsOf(slice(text, { start, end })))
    places.set(end, ids.length)
  }
  const placed = ({ start, end }: Span) => ({ start: places.get(start)!, end: places.get(end)! })
  return { ids, spans: [placed(first), placed(second)] }
}

/** Attention's memory grows with the square of the length. */
const longestArguments = 2048

/** Keeps both arguments whole and, while there is room, what lies nearest to either. */
export function windowed({ ids, spans }: MarkedSequence, room: number): MarkedSequence {
  if (ids.length <= room) return { ids, spans }
  const distances = ids.map((_, place) =>
    Math.min(...spans.map(({ start, end }) => Math.max(0, start - place, place + 1 - end))),
  )
  const kept = [...ids.keys()]
    .sort((a, b) => distances[a]! - distances[b]!)
    .filter((place, rank) => rank < room || distances[place] === 0)
    .sort((a, b) => a - b)
  if (kept.length > longestArguments)
    throw new RelataError(
      'too-large',
      `A pair's two mentions come to ${kept.length} tokens, and a network reads ${longestArguments}; shorten them.`,
    )
  const before = (place: number) => kept.filter((other) => other < place).length
  const moved = ({ start, end }: Span) => ({ start: before(start), end: before(end) })
  return { ids: kept.map((place) => ids[place]!), spans: [moved(spans[0]), moved(spans[1])] }
}
