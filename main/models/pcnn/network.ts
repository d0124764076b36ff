/**
 * The piecewise convolutional network (Zeng et al. 2015). A word is its vector and those of its distances to
 * the two entities. Filters slide over the sentence; each is max-pooled before, between and after the entities;
 * and the three pieces, through tanh, are classified.
 *
 * The convolution is one linear layer over each place's window of words, which is looked up whole.
 */
import { z } from 'zod'
import type { Span } from '../../../shared/text.ts'
import { sequenceAround, windowed } from '../../language/encoder/pieces.ts'
import { tokenise } from '../../language/tokens.ts'
import { padded } from '../../math/arrays.ts'
import { barrier, dense } from '../../math/autodiff/layers.ts'
import * as op from '../../math/autodiff/operations.ts'
import { input, integers, parameter } from '../../math/autodiff/tensor.ts'
import type { Instance } from '../learner.ts'
import type { Architecture } from '../neural/network.ts'
import { layout } from './settings.ts'

const blueprint = z.object({
  ...layout,
  words: z.array(z.string()),
  width: z.int().positive(),
  dropout: z.number(),
})
export type Blueprint = z.output<typeof blueprint>

/** In every table, row 0 is what a window sees beyond an edge. */
const edge = 0
const unknownWord = 1
export const firstWord = 2
export const wordTable = 'words.weight'
const positionWidth = 10
const farthest = 30
const longest = 160

/** Each list has `window` numbers a place, but `pieces`, which has one: 1, 2 or 3, or 0 for none. */
interface Windows extends Record<'words' | 'from_first' | 'from_second' | 'pieces', number[]> {
  readonly length: number
}

export const wordsIn = (text: string) =>
  tokenise(text).map(({ start, end }) => text.slice(start, end).toLowerCase())

function windowsOf(
  { text, first, second }: Instance,
  rows: ReadonlyMap<string, number>,
  { convolution, window }: Blueprint,
): Windows {
  const rowsOf = (part: string) => wordsIn(part).map((word) => rows.get(word) ?? unknownWord)
  const { ids, spans } = windowed(sequenceAround(text, [first, second], rowsOf), longest)
  const distanceTo = ({ start, end }: Span, place: number) =>
    Math.min(0, place - start) + Math.max(0, place + 1 - end)
  const distanceRow = (span: Span) => (place: number) =>
    1 + farthest + Math.max(-farthest, Math.min(farthest, distanceTo(span, place)))
  const pieces = ids.map((_, place) => {
    if (convolution === 'apart' && spans.some((span) => distanceTo(span, place) === 0)) return 0
    return 1 + spans.filter(({ end }) => end <= place).length
  })
  const sees = (place: number, other: number) =>
    convolution === 'whole' ? other in ids : pieces[other] === pieces[place]
  const around = (rowAt: (place: number) => number) =>
    ids.flatMap((_, place) =>
      Array.from({ length: window }, (_, offset) => {
        const other = place + offset - (window >> 1)
        return sees(place, other) ? rowAt(other) : edge
      }),
    )
  return {
    words: around((place) => ids[place]!),
    from_first: around(distanceRow(spans[0])),
    from_second: around(distanceRow(spans[1])),
    pieces,
    length: ids.length,
  }
}

export const pcnnArchitecture: Architecture<Blueprint, Windows> = {
  format: 'relata-pcnn-1',
  blueprint,
  build(plan) {
    const { words, width, window, filters, convolution } = plan
    const rows = new Map(words.map((word, index) => [word, firstWord + index]))
    return {
      encode: (instance) => windowsOf(instance, rows, plan),
      feeds(batch) {
        // One place at least, for a text of white space.
        const length = Math.max(1, ...batch.map(({ length }) => length))
        const feed = (name: Exclude<keyof Windows, 'length'>, ...depth: number[]) =>
          [
            name,
            {
              shape: [batch.length, length, ...depth],
              values: padded(
                batch.map((pair) => pair[name]),
                length * (depth[0] ?? 1),
              ).values,
            },
          ] as const
        return new Map([
          feed('words', window),
          feed('from_first', window),
          feed('from_second', window),
          feed('pieces'),
        ])
      },
      scores(classes, training) {
        const dropout = training ? plan.dropout : 0
        const embedded = (name: string, size: number, columns: number) =>
          op.reshape(
            op.lookup(
              parameter(`${name}.weight`, [size, columns]),
              input(name, ['batch', 'length', window], 'int64'),
            ),
            ['batch', 'length', window * columns],
          )
        const seen = op.concat(
          [
            op.dropout(embedded('words', firstWord + words.length, width), dropout / 2),
            embedded('from_first', 2 * farthest + 2, positionWidth),
            embedded('from_second', 2 * farthest + 2, positionWidth),
          ],
          2,
        )
        const filtered = op.reshape(dense('filters', seen, filters), ['batch', 1, 'length', filters])
        const pieces = op.reshape(input('pieces', ['batch', 'length'], 'int64'), ['batch', 1, 'length', 1])
        const inPiece = op.indicator('Equal', pieces, op.reshape(integers([1, 2, 3]), [3, 1, 1]))
        const pooled = op.reshape(op.max(op.add(filtered, barrier(inPiece)), 2), ['batch', 3 * filters])
        return dense('classifier', op.dropout(op.tanh(pooled), dropout), classes)
      },
      manual: () => ({
        files: { 'vocabulary.json': JSON.stringify(Object.fromEntries(rows)) },
        inputs: { convolution, window, longest, farthest, edge, unknownWord },
      }),
    }
  },
}
