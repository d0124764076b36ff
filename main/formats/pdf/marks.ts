/** Where on its page a span of a PDF's text stands. */
import type { PrintedLine } from '../../../shared/corpus.ts'
import type { Span } from '../../../shared/text.ts'
import type { PageBox } from '../../../shared/views/pages.ts'
import { unspaced } from '../../language/hyphenation.ts'
import { rightToLeft } from './cues.ts'

/** The usual widths of characters, in font sizes. Only whole lines have been measured. */
const widths: readonly (readonly [RegExp, number])[] = [
  [/[ijltfrI.,;:'’|!()[\]/ -]/, 0.29],
  [/[mwMW%—]/, 0.8],
  [/\p{Lu}/u, 0.67],
  [unspaced, 1],
]

const measure = (text: string) =>
  Array.from(text).reduce(
    (sum, character) => sum + (widths.find(([kind]) => kind.test(character))?.[1] ?? 0.48),
    0,
  )

/** The box of the part of a line that a span covers. */
export function cutLine(
  text: string,
  [start, end, left, top, width, height, turns]: PrintedLine,
  span: Span,
): PageBox {
  const line = text.slice(start, end)
  const getShare = (offset: number) =>
    measure(line.slice(0, Math.max(0, offset - start))) / (measure(line) || 1)
  const length = getShare(span.end) - getShare(span.start)
  const runsBack = turns >= 2 !== rightToLeft.test(line)
  const from = runsBack ? 1 - getShare(span.end) : getShare(span.start)
  return turns % 2 === 0
    ? { left: left + from * width, top, width: length * width, height }
    : { left, top: top + from * height, width, height: length * height }
}
