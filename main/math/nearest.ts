/**
 * Every row's exact nearest neighbours. Distances come from matrix products, a square tile at a time:
 *
 *   −‖x − y‖² = [2x, −‖x‖², −1] · [y, 1, ‖y‖²]
 *
 * Reading every cell would take longer than making it. So rows are put in small groups, and the runtime
 * gives only each row's distance to the nearest member of each group. A row's k nearest rows are in its k
 * nearest groups, whose members are then measured one by one. Distance is symmetric, so a tile serves its
 * columns as well as its rows.
 */
import type { WorkContext } from '../../shared/progress.ts'
import { filled, rowOf, squaredLength, type Dense } from './arrays.ts'
import { max, reshape } from './autodiff/operations.ts'
import { Program } from './autodiff/program.ts'
import { input, operation } from './autodiff/tensor.ts'

/** Row i's neighbours are at i·k up to (i + 1)·k, the nearest first. No row is its own neighbour. */
export interface Nearest {
  /** As asked, or the number of other rows if that is less. */
  readonly k: number
  readonly rows: Int32Array
}

const groupSize = 16
const mostGroupsInBand = 128
/** The squared length of the rows that fill up the last band. */
const beyondAll = 1e30

export async function nearestRows(points: Dense, most: number, context: WorkContext): Promise<Nearest> {
  const height = points.shape[0]!
  const k = Math.max(0, Math.min(most, height - 1))
  if (k === 0) return { k, rows: new Int32Array() }
  // A group is every `stride`th row of a band, so that its members' cells can be compared many at a time.
  const stride = Math.min(mostGroupsInBand, Math.ceil(height / groupSize))
  // One of a row's nearest groups is its own.
  const groups = await nearestGroups(points, k + 1, stride, context)
  const nearest = shortlists(height, k)
  for (let row = 0; row < height; row++)
    for (const first of groups.subarray(row * (k + 1), (row + 1) * (k + 1))) {
      const end = first < 0 ? first : Math.min(first + groupSize * stride, height)
      for (let other = first; other < end; other += stride)
        if (other !== row) offer(nearest, row, other, -squaredDistance(points, row, other))
    }
  return { k, rows: nearest.members }
}

/** Each group is named by its first row, and −1 fills a list that has too few. */
async function nearestGroups(points: Dense, count: number, stride: number, context: WorkContext) {
  const [height, width] = points.shape as [number, number]
  const side = groupSize * stride
  const sides = [input('queries', [side, width + 2]), input('keys', [side, width + 2])]
  const tile = operation('Gemm', sides, [side, side], { transB: 1 })
  await using program = await Program.compile({
    ofRows: max(reshape(tile, [side, groupSize, stride]), 1),
    ofColumns: max(reshape(tile, [groupSize, stride * side]), 0),
  })
  const bands = Array.from({ length: Math.ceil(height / side) }, (_, band) =>
    bandOf(points, band * side, side),
  )
  const lists = shortlists(bands.length * side, count)
  for (const [top, { queries }] of bands.entries())
    for (const [left, { keys }] of bands.slice(0, top + 1).entries()) {
      context.signal.throwIfAborted()
      if (left === 0) context.progress({ stage: 'Finding neighbours', fraction: (top / bands.length) ** 2 })
      const { ofRows, ofColumns } = await program.run(new Map(Object.entries({ queries, keys })))
      for (let row = 0; row < side; row++)
        for (let group = 0; group < stride; group++)
          offer(lists, top * side + row, left * side + group, ofRows.values[row * stride + group]!)
      for (let group = 0; left < top && group < stride; group++)
        for (let row = 0; row < side; row++)
          offer(lists, left * side + row, top * side + group, ofColumns.values[group * side + row]!)
    }
  return lists.members
}

/** Some rows, in the two forms of the formula above. */
function bandOf(points: Dense, start: number, side: number) {
  const [height, width] = points.shape as [number, number]
  const [queries, keys] = [filled([side, width + 2]), filled([side, width + 2])]
  for (let row = 0; row < side; row++) {
    const point = rowOf(points, start + row)
    const length = start + row < height ? squaredLength(point) : beyondAll
    rowOf(queries, row).set(point.map((x) => 2 * x))
    rowOf(queries, row).set([-length, -1], width)
    rowOf(keys, row).set(point)
    rowOf(keys, row).set([1, length], width)
  }
  return { queries, keys }
}

function squaredDistance({ shape, values }: Dense, one: number, other: number): number {
  const width = shape[1]!
  let sum = 0
  for (let column = 0; column < width; column++) {
    const gap = values[one * width + column]! - values[other * width + column]!
    sum += gap * gap
  }
  return sum
}

/** For each row, the `size` members of highest score so far, from the best. */
interface Shortlists {
  readonly size: number
  readonly members: Int32Array
  readonly scores: Float32Array
  /** Each list's last score, kept apart because it is nearly all that is read. */
  readonly bars: Float32Array
}

const shortlists = (height: number, size: number): Shortlists => ({
  size,
  members: new Int32Array(height * size).fill(-1),
  scores: new Float32Array(height * size).fill(-Infinity),
  bars: new Float32Array(height).fill(-Infinity),
})

function offer(lists: Shortlists, row: number, member: number, score: number) {
  if (score > lists.bars[row]!) insert(lists, row, member, score)
}

function insert({ size, members, scores, bars }: Shortlists, row: number, member: number, score: number) {
  let place = (row + 1) * size - 1
  for (; place > row * size && scores[place - 1]! < score; place--) {
    members[place] = members[place - 1]!
    scores[place] = scores[place - 1]!
  }
  members[place] = member
  scores[place] = score
  bars[row] = scores[(row + 1) * size - 1]!
}
