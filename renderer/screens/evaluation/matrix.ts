import { byClass } from '../../../shared/metrics/tally.ts'
import type { Confusion } from '../../../shared/metrics/types.ts'
import { classKey, type RelationClass } from '../../../shared/relations.ts'

export interface Cell extends Confusion {
  /** Identifies the cell, and stays the same when other classes are added or removed. */
  readonly key: string
  readonly row: number
  readonly column: number
  /** The cell's share of its row, from 0 to 1. */
  readonly share: number
}

/** A confusion matrix that keeps only its filled cells, since 161 classes would make 26,000. */
export interface Matrix {
  readonly classes: readonly RelationClass[]
  /** For each class as gold, its cells from left to right. */
  readonly rows: readonly (readonly Cell[])[]
}

export function buildMatrix(confusions: readonly Confusion[]): Matrix {
  const seen = confusions.flatMap(({ gold, predicted }) => [gold, predicted])
  const classes = [
    ...new Map(seen.map((relationClass) => [classKey(relationClass), relationClass])).values(),
  ].sort(byClass)
  const byGold = Map.groupBy(confusions, ({ gold }) => classKey(gold))
  const keys = classes.map(classKey)
  const rows = keys.map((key, row) => {
    const own = byGold.get(key) ?? []
    const total = own.reduce((sum, { count }) => sum + count, 0)
    return own
      .map((confusion) => {
        const column = keys.indexOf(classKey(confusion.predicted))
        return {
          ...confusion,
          key: `${key}\n${classKey(confusion.predicted)}`,
          row,
          column,
          share: confusion.count / total,
        }
      })
      .sort((a, b) => a.column - b.column)
  })
  return { classes, rows }
}

/** More classes than this do not fit on a small screen. */
export const mostClassesShown = 16

/** The cells off the diagonal, the fullest first. */
export const listMistakes = ({ rows }: Matrix): Cell[] =>
  rows
    .flat()
    .filter(({ row, column }) => row !== column)
    .sort((a, b) => b.count - a.count)

/**
 * Keeps a large matrix to the classes of its commonest mistakes, and to those of the cell `first`. A cell's share is
 * still of its whole row.
 */
export function keepConfused(matrix: Matrix, first?: Cell): Matrix {
  const mistakes = listMistakes(matrix)
  if (matrix.classes.length <= mostClassesShown || mistakes.length === 0) return matrix
  let kept = new Set<number>()
  for (const { row, column } of first ? [first, ...mistakes] : mistakes) {
    const wider = kept.union(new Set([row, column]))
    if (wider.size <= mostClassesShown) kept = wider
  }
  const places = [...kept].sort((a, b) => a - b)
  return {
    classes: matrix.classes.filter((_, place) => kept.has(place)),
    rows: places.map((place, row) =>
      (matrix.rows[place] ?? [])
        .filter(({ column }) => kept.has(column))
        .map((cell) => ({ ...cell, row, column: places.indexOf(cell.column) })),
    ),
  }
}

export function cellBeside({ rows }: Matrix, from: Cell, step: -1 | 1): Cell {
  const row = rows[from.row] ?? []
  return row[row.indexOf(from) + step] ?? from
}

/** The nearest cell of the next row that has any. */
export function cellAcross({ rows }: Matrix, from: Cell, step: -1 | 1): Cell {
  const ahead = step > 0 ? rows.slice(from.row + 1) : rows.slice(0, from.row).reverse()
  const distance = ({ column }: Cell) => Math.abs(column - from.column)
  return ahead.find((row) => row.length > 0)?.toSorted((a, b) => distance(a) - distance(b))[0] ?? from
}
