/**
 * Every row's exact nearest neighbours, by ‖x − y‖² = ‖x‖² + ‖y‖² − 2 x·y. The products come a square
 * tile at a time, and as distance is symmetric, a tile serves its columns as well as its rows.
 */
import type { WorkContext } from '../../shared/progress.ts'
import { rowOf, type Dense } from './arrays.ts'
import { matrixProduct } from './matrix-product.ts'

/** Row i's neighbours are at i·k up to (i + 1)·k, the nearest first. No row is its own neighbour. */
export interface Nearest {
  /** As asked, or the number of other rows if that is less. */
  readonly k: number
  readonly rows: Int32Array
  readonly squaredDistances: Float32Array
}

/** A tile of this side stays in the processor's cache between being made and being read. */
const tileSide = 768

export async function nearestRows(points: Dense, most: number, context: WorkContext): Promise<Nearest> {
  const [height, width] = points.shape as [number, number]
  const k = Math.max(0, Math.min(most, height - 1))
  const search: Search = {
    k,
    rows: new Int32Array(height * k),
    squaredDistances: new Float32Array(height * k).fill(Infinity),
    lengths: new Float32Array(height).map((_, row) => rowOf(points, row).reduce((sum, x) => sum + x * x, 0)),
    farthest: new Float32Array(height).fill(Infinity),
  }
  const band = (start: number): Dense => {
    const values = points.values.subarray(start * width, (start + tileSide) * width)
    return { shape: [values.length / width, width], values }
  }
  for (let top = 0; k > 0 && top < height; top += tileSide) {
    context.signal.throwIfAborted()
    context.progress({ stage: 'Finding neighbours', fraction: (top / height) ** 2 })
    for (let left = 0; left <= top; left += tileSide)
      readTile(search, await matrixProduct(band(top), band(left), { transposeB: true }), top, left)
  }
  return { k, rows: search.rows, squaredDistances: search.squaredDistances }
}

interface Search extends Nearest {
  /** Each row's squared length. */
  readonly lengths: Float32Array
  /** The squared distance that a new neighbour of each row has to beat. */
  readonly farthest: Float32Array
}

function readTile(search: Search, { shape, values }: Dense, top: number, left: number) {
  const { lengths, farthest } = search
  const [height, width] = shape as [number, number]
  for (let row = top; row < top + height; row++) {
    const [length, end] = [lengths[row]!, Math.min(left + width, row)]
    let bound = farthest[row]!
    for (let other = left, at = (row - top) * width; other < end; other++, at++) {
      const distance = length + lengths[other]! - 2 * values[at]!
      if (distance < bound) bound = admit(search, row, other, distance)
      if (distance < farthest[other]!) admit(search, other, row, distance)
    }
  }
}

/** Inserts a neighbour in order, and gives the row's new bound. */
function admit(
  { k, rows, squaredDistances, farthest }: Search,
  row: number,
  other: number,
  distance: number,
) {
  let place = (row + 1) * k - 1
  for (; place > row * k && squaredDistances[place - 1]! > distance; place--) {
    rows[place] = rows[place - 1]!
    squaredDistances[place] = squaredDistances[place - 1]!
  }
  rows[place] = other
  squaredDistances[place] = distance
  return (farthest[row] = squaredDistances[(row + 1) * k - 1]!)
}
