/** Pieces of lines on a page, and the measures by which they are arranged. Lengths are in points. */

export interface Box {
  readonly left: number
  readonly right: number
  readonly top: number
  readonly bottom: number
}

/** Words on one baseline. Its own box is in a frame that is turned, or mirrored, so that the text runs to the right. */
export interface Line extends Box {
  readonly text: string
  readonly baseline: number
  /** The font size of most of its text. */
  readonly size: number
  /** Whether all of it is bold. */
  readonly isBold: boolean
  /** Its place in the order in which the file draws the page. */
  readonly order: number
  readonly page: number
  /** Where it is on the page as that is shown. */
  readonly shown: Box
  readonly turns: number
}

/** Lines that stand side by side, from left to right. */
export interface Band extends Box {
  readonly lines: readonly Line[]
}

export const getWidth = ({ left, right }: Pick<Box, 'left' | 'right'>): number => right - left

export const enclose = (boxes: readonly Box[]): Box =>
  boxes.reduce(
    (all, box) => ({
      left: Math.min(all.left, box.left),
      right: Math.max(all.right, box.right),
      top: Math.min(all.top, box.top),
      bottom: Math.max(all.bottom, box.bottom),
    }),
    { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity },
  )

export const overlapsAcross = (a: Box, b: Box): boolean => a.left < b.right && b.left < a.right

export const isSameSize = (a: number, b: number): boolean => Math.abs(a - b) <= 0.06 * Math.max(a, b)

/** Divides a list before each item that `starts` a new group. */
export function divide<Item>(
  items: readonly Item[],
  starts: (item: Item, last: Item, group: readonly Item[]) => boolean,
): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = []
  for (const item of items) {
    const group = groups.at(-1)
    const last = group?.at(-1)
    if (group && last !== undefined && !starts(item, last, group)) group.push(item)
    else groups.push([item])
  }
  return groups
}

/** The value with the greatest sum of weights. */
export function findMode<Item>(
  items: readonly Item[],
  getValue: (item: Item) => number,
  weigh: (item: Item) => number = () => 1,
): number | undefined {
  const weights = new Map<number, number>()
  for (const item of items) weights.set(getValue(item), (weights.get(getValue(item)) ?? 0) + weigh(item))
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0]
}

export const findCommonSize = (lines: readonly Pick<Line, 'size' | 'text'>[]): number =>
  findMode(
    lines,
    ({ size }) => Math.round(size * 10) / 10,
    ({ text }) => text.length,
  ) ?? 0

export const countCharacters = (lines: readonly Pick<Line, 'text'>[]): number =>
  lines.reduce((sum, { text }) => sum + text.length, 0)

/** From the top down. Lines are in one band if their baselines are less than half a line apart. */
export function listBands(lines: readonly Line[]): Band[] {
  const isLower = (line: Line, last: Line, [first = last]: readonly Line[]) =>
    line.baseline - first.baseline > 0.5 * Math.max(line.size, first.size)
  return divide(
    lines.toSorted((a, b) => a.baseline - b.baseline),
    isLower,
  ).map((band) => ({
    ...enclose(band),
    lines: band.sort((a, b) => a.left - b.left),
  }))
}

export const listLines = (bands: readonly Band[]): Line[] => bands.flatMap(({ lines }) => lines)

export const listAsDrawn = (bands: readonly Band[]): Line[] =>
  listLines(bands).sort((a, b) => a.order - b.order)

/** Pieces of one line, as one. */
export function mergeLines(pieces: readonly [Line, ...Line[]], text: string): Line {
  const size = findCommonSize(pieces)
  return {
    ...(pieces.find((piece) => isSameSize(piece.size, size)) ?? pieces[0]),
    ...enclose(pieces),
    shown: enclose(pieces.map(({ shown }) => shown)),
    isBold:
      pieces.every((piece) => piece.isBold || !/\p{L}/u.test(piece.text)) &&
      pieces.some(({ isBold }) => isBold),
    text,
  }
}
