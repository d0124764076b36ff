/** The strips of white space that run down between columns of text, or between the columns of a table. */
import { divide, findCommonSize, getWidth, listAsDrawn, listLines, type Band, type Line } from './geometry.ts'

/** It runs through the bands from `from` up to, but not including, `to`. */
export interface Gutter {
  readonly left: number
  readonly right: number
  readonly from: number
  readonly to: number
}

/** In font sizes. A gutter narrower than `wide` may be no more than spaces that chance has put below each other. */
const [narrowest, wide] = [0.25, 1.5]

export const isLeft = (line: Line, gutter: Gutter): boolean => line.left < gutter.left
export const hasBothSides = ({ left, right }: Band, gutter: Gutter): boolean =>
  left < gutter.left && right > gutter.right

/** How often the file's drawing passes from one side of the gutter to the other. */
export const countCrossings = (bands: readonly Band[], gutter: Gutter): number =>
  divide(listAsDrawn(bands), (line, last) => isLeft(line, gutter) !== isLeft(last, gutter)).length - 1

/** The white stretches of a band, with the margins on either side. */
function listGaps({ lines }: Band): { left: number; right: number }[] {
  let reached = -Infinity
  const gaps = lines.map(({ left, right }) => {
    const gap = { left: reached, right: left }
    reached = Math.max(reached, right)
    return gap
  })
  return [...gaps, { left: reached, right: Infinity }]
}

/** Follows each gap down for as long as some of it stays white. Of those that narrow to the same strip, the longest is kept. */
function* listStrips(bands: readonly Band[], width: number): Generator<Gutter> {
  let open: Omit<Gutter, 'to'>[] = []
  for (const [index, band] of bands.entries()) {
    const gaps = listGaps(band).filter((gap) => getWidth(gap) >= width)
    const next = new Map<string, Omit<Gutter, 'to'>>()
    const keep = (strip: Omit<Gutter, 'to'>) => {
      const key = `${strip.left} ${strip.right}`
      if (!next.has(key)) next.set(key, strip)
    }
    for (const strip of open) {
      const parts = gaps
        .map(({ left, right }) => ({
          ...strip,
          left: Math.max(left, strip.left),
          right: Math.min(right, strip.right),
        }))
        .filter((part) => getWidth(part) >= width)
      parts.forEach(keep)
      if (!parts.some((part) => getWidth(part) > getWidth(strip) / 2)) yield { ...strip, to: index }
    }
    for (const gap of gaps) keep({ ...gap, from: index })
    open = [...next.values()]
  }
  for (const strip of open) yield { ...strip, to: bands.length }
}

/** The height of text that a strip has on both its sides, or 0 if it is no gutter. */
function measure(strip: Gutter, bands: readonly Band[], size: number): number {
  if (!Number.isFinite(getWidth(strip))) return 0
  const own = bands.slice(strip.from, strip.to)
  const onLeft = own.filter(({ left }) => left < strip.left)
  const onRight = own.filter(({ right }) => right > strip.right)
  const [fewer, more] = [Math.min(onLeft.length, onRight.length), Math.max(onLeft.length, onRight.length)]
  const top = Math.max(onLeft[0]?.top ?? Infinity, onRight[0]?.top ?? Infinity)
  const bottom = Math.min(onLeft.at(-1)?.bottom ?? 0, onRight.at(-1)?.bottom ?? 0)
  const flush = onRight.filter(({ lines }) =>
    lines.some(({ left }) => Math.abs(left - strip.right) < 0.05 * size),
  )
  const isWide = getWidth(strip) >= wide * size
  if (bottom <= top) return 0
  // The last column of a text may have one line only, and so may a cell beside a long one.
  const isBesideFirst = more >= 3 && own[0] && hasBothSides(own[0], strip)
  const isGutter =
    fewer >= 5 ||
    (fewer >= 2 && (isWide || flush.length >= 3)) ||
    ((fewer >= 2 || isBesideFirst) && countCrossings(own, strip) === 1)
  return isGutter ? bottom - top + fewer + own.length / 100 : 0
}

const mostGutters = 16

/** The tallest gutter, and after it those that are nearly as tall. */
export function listGutters(bands: readonly Band[]): Gutter[] {
  const size = findCommonSize(listLines(bands))
  const measured = Array.from(listStrips(bands, narrowest * size), (strip) => ({
    strip,
    height: measure(strip, bands, size),
  }))
    .filter(({ height }) => height > 0)
    .sort((a, b) => b.height - a.height)
  const gutters: Gutter[] = []
  for (const { strip, height } of measured) {
    if (height < 0.6 * (measured[0]?.height ?? 0) || gutters.length === mostGutters) break
    if (!gutters.some(({ left, right }) => left < strip.right && strip.left < right)) gutters.push(strip)
  }
  return gutters
}
