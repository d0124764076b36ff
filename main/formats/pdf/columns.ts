/**
 * A page's reading order, by recursive cuts in the manner of the XY-cut. The tallest gutter divides a region into what
 * is above it, its two sides, and what is below it. Where the two sides are the cells of rows, they are read as a table.
 */
import { endsSentence, isLong, startsInLowerCase } from './cues.ts'
import { countCharacters, enclose, listBands, listLines, type Band, type Box, type Line } from './geometry.ts'
import { countCrossings, hasBothSides, isLeft, listGutters, type Gutter } from './gutters.ts'
import { joinBands } from './lines.ts'
import { groupRows, listCells, type Row } from './tables.ts'

/** `column` is the box of all the text of the column that the lines are in. */
export type Region =
  { readonly lines: readonly Line[]; readonly column: Box } | { readonly rows: readonly Row[] }

/** A page of more pieces than this is a map or a chart, in which a search for columns would take long and find none. */
const mostPieces = 3000
const deepest = 40

const splitSides = (bands: readonly Band[], gutter: Gutter): [Line[], Line[]] => {
  const lines = listLines(bands)
  return [lines.filter((line) => isLeft(line, gutter)), lines.filter((line) => !isLeft(line, gutter))]
}

const isProse = (lines: readonly Line[]) =>
  countCharacters(lines.filter(isLong)) > 0.7 * countCharacters(lines)

/** Whether sentences run on from line to line. */
const runsOn = (lines: readonly Line[]) =>
  isProse(lines) &&
  lines.filter(({ text }) => startsInLowerCase(text)).length >= Math.max(2, lines.length / 4)

const isNumeric = (lines: readonly Line[]) =>
  lines.filter(({ text }) => !/\p{L}/u.test(text)).length > 0.6 * lines.length

function areColumns(bands: readonly Band[], gutter: Gutter): boolean {
  const sides = splitSides(bands, gutter)
  const [fewer = 0, more = 0] = sides.map((side) => listBands(side).length).sort((a, b) => a - b)
  const crossings = countCrossings(bands, gutter)
  // A footnote under the first column may be drawn after the second.
  if (crossings <= Math.max(sides.every(isProse) && fewer > 1 ? 2 : 1, fewer / 6)) {
    const isGrid = bands.filter((band) => hasBothSides(band, gutter)).length > 0.9 * more
    return !(isGrid && sides.some(isNumeric) && !sides.some(runsOn))
  }
  // The file draws the two sides in turns. Turns of several lines are cells, and turns of one line tell nothing.
  if (crossings < more / 2) return sides.every(runsOn) && fewer > 4 * crossings
  const areSentences = (side: readonly Line[]) =>
    isProse(side) && side.every(({ text }) => endsSentence(text))
  return (
    (sides.every(isProse) && (sides.some(runsOn) || sides.every(areSentences))) ||
    (sides.every(runsOn) && fewer > 2)
  )
}

const getGap = (bands: readonly Band[], index: number) =>
  (bands[index]?.top ?? Infinity) - (bands[index - 1]?.bottom ?? -Infinity)

/**
 * A gutter may run on through a table or a list of authors that spans the page. Gives the band at which that ends or
 * begins: there is white space across the page, and the file has drawn all that is above it first.
 */
function findSeam(bands: readonly Band[], gutter: Gutter): number | undefined {
  const { from, to } = gutter
  if (countCrossings(bands.slice(from, to), gutter) < 3) return undefined
  for (let seam = from + 1; seam < to; seam++) {
    if (getGap(bands, seam) < 1.2 * (bands[seam]?.lines[0]?.size ?? 0)) continue
    const parts = [bands.slice(from, seam), bands.slice(seam, to)]
    const [above = [], below = []] = parts.map((part) => listLines(part).map(({ order }) => order))
    const isText = (part: readonly Band[]) =>
      countCrossings(part, gutter) === 1 &&
      splitSides(part, gutter).every((side) => side.length > 7 && isProse(side))
    if (Math.max(...above) < Math.min(...below) && parts.some(isText)) return seam
  }
  return undefined
}

/** Short lines above and below columns lie beside the gutter by chance, if they are closer to the text outside it. */
function trimColumns(bands: readonly Band[], gutter: Gutter): [number, number] {
  let { from, to } = gutter
  const isOneSided = (index: number) =>
    bands.slice(index, index + 1).some((band) => !hasBothSides(band, gutter))
  for (let last = to - 1; last > from && last >= gutter.to - 3 && isOneSided(last); last--)
    if (getGap(bands, last) > getGap(bands, to) + 1) to = last
  for (let first = from; first < to - 1 && first < gutter.from + 3 && isOneSided(first); first++)
    if (getGap(bands, first + 1) > getGap(bands, from) + 1) from = first + 1
  return [from, to]
}

/** A table reaches from its first row with a cell to the right of the gutter, or with several cells, to its last. */
function findTable(bands: readonly Band[], gutter: Gutter) {
  const all = groupRows(bands.slice(gutter.from, gutter.to))
  const isRow = (row: readonly Band[]) =>
    row.some(({ lines, right }) => lines.length > 1 || right > gutter.right)
  const rows = all.slice(all.findIndex(isRow), all.findLastIndex(isRow) + 1)
  const from = gutter.from + all.slice(0, all.findIndex(isRow)).flat().length
  return { from, to: from + rows.flat().length, rows: rows.map(listCells) }
}

function cut(bands: readonly Band[], column: Box, depth: number): Region[] {
  if (bands.length === 0) return []
  const gutters = depth < deepest ? listGutters(bands) : []
  // A table may stand in one column, beside another.
  const between = gutters.find((each) => areColumns(bands.slice(...trimColumns(bands, each)), each))
  const gutter = between ?? gutters[0]
  if (!gutter) return [{ lines: joinBands(bands), column }]
  const cutPart = (from: number, to?: number) => cut(bands.slice(from, to), column, depth + 1)
  const seam = findSeam(bands, gutter)
  if (seam !== undefined) return [...cutPart(0, seam), ...cutPart(seam)]

  if (!between) {
    const { from, to, rows } = findTable(bands, gutter)
    return [...cutPart(0, from), { rows }, ...cutPart(to)]
  }
  const [from, to] = trimColumns(bands, gutter)
  const columns = splitSides(bands.slice(from, to), gutter).flatMap((side) =>
    cut(listBands(side), enclose(side), depth + 1),
  )
  return [...cutPart(0, from), ...columns, ...cutPart(to)]
}

export const listRegions = (pieces: readonly Line[]): Region[] =>
  cut(listBands(pieces), enclose(pieces), pieces.length > mostPieces ? deepest : 0)
