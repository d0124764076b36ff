/** The first of Soares et al.'s two axes: how the entities are shown to the encoder. */
import { shift, type Span } from '../../../shared/text.ts'
import type { Sequence } from '../../language/encoder/bert.ts'
import {
  sequenceAround,
  windowed,
  type MarkedSequence,
  type Tokeniser,
} from '../../language/encoder/pieces.ts'
import type { Instance } from '../learner.ts'
import type { TransformerSettings } from './settings.ts'

export interface PairSequence extends Sequence, MarkedSequence {
  readonly length: number
}

/** `markers` are the ids that open and close the first entity, and then the second. */
export function pairSequence(
  { text, first, second }: Instance,
  tokeniser: Tokeniser,
  {
    entities,
    window,
    markers,
  }: Pick<TransformerSettings, 'entities' | 'window'> & { markers: readonly number[] },
): PairSequence {
  const whole = sequenceAround(text, [first, second], (part) => tokeniser.pieces(part))
  const isMarked = entities === 'markers'
  const kept = windowed(whole, window - 2 - (isMarked ? markers.length : 0))
  const inner = isMarked ? withMarkers(kept, markers) : kept
  const ids = [tokeniser.opening, ...inner.ids, tokeniser.closing]
  // An entity of white space has no piece, and is read at the next one.
  const placed = ({ start, end }: Span) => shift({ start, end: Math.max(end, start + 1) }, 1)
  const spans = [placed(inner.spans[0]), placed(inner.spans[1])] as const
  const typeAt = (place: number) => 1 + spans.findLastIndex(({ start, end }) => start <= place && place < end)
  const types = entities === 'types' ? ids.map((_, place) => typeAt(place)) : undefined
  return { ids, types, spans, length: ids.length }
}

/** Each span then includes its markers. */
function withMarkers(
  { ids, spans: [first, second] }: MarkedSequence,
  markers: readonly number[],
): MarkedSequence {
  // The sort is stable, so the first entity closes before a second that touches it opens.
  const insertions = [first.start, first.end, second.start, second.end]
    .map((place, marker) => ({ place, marker }))
    .sort((a, b) => a.place - b.place)
  const marked = [...ids]
  const places: number[] = []
  insertions.forEach(({ place, marker }, earlier) =>
    marked.splice((places[marker] = place + earlier), 0, markers[marker]!),
  )
  const spanFrom = (marker: number) => ({ start: places[marker]!, end: places[marker + 1]! + 1 })
  return { ids: marked, spans: [spanFrom(0), spanFrom(2)] }
}
