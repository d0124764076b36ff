/** The rows and cells of a table, from the places of its words and the order in which the file draws them. */
import { dangles } from '../../language/lines.ts'
import { startsInLowerCase } from './cues.ts'
import {
  divide,
  enclose,
  listAsDrawn,
  listBands,
  listLines,
  overlapsAcross,
  type Band,
  type Line,
} from './geometry.ts'
import { joinBands } from './lines.ts'

/** Its cells from left to right, each with its lines. */
export type Row = readonly (readonly Line[])[]

/**
 * Most programs draw a table cell by cell. Where the drawing goes up and to the right, from the end of one cell to the
 * start of the next, the bands that it passes are one row. Gives all but the first of each such row.
 */
function findInnerBands(bands: readonly Band[]): Set<Band> {
  const levels = new Map(bands.flatMap(({ lines }, level) => lines.map((line) => [line, level] as const)))
  const drawn = listAsDrawn(bands)
  const moves = drawn.slice(1).map((line, index) => {
    const last = drawn[index] ?? line
    return { last, line, from: levels.get(last) ?? 0, to: levels.get(line) ?? 0 }
  })
  const returns = moves.filter(({ last, line, from, to }) => to > from && line.right < last.left)
  // A table that is drawn column by column goes up too, but never returns to the left.
  if (returns.length === 0) return new Set()
  return new Set(
    moves.flatMap(({ last, line, from, to }) => {
      if (to >= from || line.left < last.right) return []
      const spansRows = returns.some((move) => move.from >= to && move.to <= from)
      return spansRows ? [] : bands.slice(to + 1, from + 1)
    }),
  )
}

/** Whether a band holds the next lines of a row's cells, to judge by its place and its words. */
function continuesRow(band: Band, last: Band, row: readonly Band[]): boolean {
  const size = band.lines[0]?.size ?? 1
  const gap = (band.top - last.bottom) / size
  const findAbove = (line: Line) => last.lines.find((above) => overlapsAcross(above, line))
  // Cells that are centred on their row begin half a line apart.
  if (gap < -0.15) return !band.lines.some(findAbove)
  const isWrapped = (line: Line) => {
    const above = findAbove(line)
    if (!above) return false
    const isLastCell =
      line.left > enclose(row).left + 3 * size && listAsDrawn([...row, band]).at(-2) === above
    return isLastCell || dangles(above.text) || (above.text.includes(' ') && startsInLowerCase(line.text))
  }
  const cells = Math.max(...row.map(({ lines }) => lines.length))
  return gap < 0.5 && band.lines.length < cells && band.lines.every(isWrapped)
}

/** The bands of each row. */
export function groupRows(bands: readonly Band[]): Band[][] {
  const inner = findInnerBands(bands)
  return divide(bands, (band, last, row) => !inner.has(band) && !continuesRow(band, last, row))
}

export function listCells(row: readonly Band[]): Row {
  const pieces = listLines(row).sort((a, b) => a.left - b.left)
  return divide(pieces, (piece, _, cell) => piece.left > enclose(cell).right + 0.1 * piece.size).map((cell) =>
    joinBands(listBands(cell)),
  )
}
