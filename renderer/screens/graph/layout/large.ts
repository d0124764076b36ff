/**
 * Lays out a large component in time that grows about linearly. Each vertex takes the free cell of a grid that is nearest
 * to where stress would have it, so no two names overlap. A vertex with one neighbour takes a cell beside that neighbour.
 */
import type { Random } from '../../../../shared/random.ts'
import type { Component, Vertex } from './components.ts'
import type { Point } from './geometry.ts'
import { lowerStress, rotate } from './stress.ts'

const cellHeight = 64
/** How many cells there are for each vertex where they are most crowded. */
const slack = 2
/** The length of a link, in cells' widths, where there is no crowd. */
const linkLength = 1.2

const isLeaf = ({ neighbours }: Vertex) => neighbours.length === 1

export function layOutLarge(component: Component, aspect: number, random: Random): void {
  const { vertices } = component
  const isHuge = vertices.length > 5000
  lowerStress(component, { pivotCount: isHuge ? 24 : 60, epochs: isHuge ? 12 : 25, random })
  rotate(component, 0)

  const cellWidth = vertices.reduce((widest, { width }) => Math.max(widest, width), 0) + 50
  const unit = { x: linkLength * cellWidth, y: (linkLength * cellWidth) / aspect }
  const families = vertices
    .filter((vertex) => !isLeaf(vertex))
    .map((parent) => ({
      parent,
      leaves: new Set(parent.neighbours.filter(isLeaf)),
      radius: Math.hypot(parent.x, parent.y),
    }))

  // The middle is spread outwards, until each disc about it has room for all that lie within it.
  let inside = 0
  for (const { parent, leaves, radius } of families.toSorted((a, b) => a.radius - b.radius)) {
    const needed = Math.sqrt((inside * slack * cellWidth * cellHeight) / (Math.PI * unit.x * unit.y))
    const growth = Math.max(1, needed / (radius || 1))
    parent.x *= growth * unit.x
    parent.y *= growth * unit.y
    inside += 1 + leaves.size
  }

  const takeCell = createGrid(vertices.length, cellWidth, aspect)
  for (const { parent, leaves } of families.toSorted(
    (a, b) => b.parent.neighbours.length - a.parent.neighbours.length,
  )) {
    const centre = takeCell(parent)
    for (const vertex of [parent, ...leaves]) {
      const cell = vertex === parent ? centre : takeCell(centre)
      // A little disorder keeps links from running along one another.
      vertex.x = cell.x + (random() - 0.5) * (cellWidth - vertex.width - 30)
      vertex.y = cell.y + (random() - 0.5) * (cellHeight - vertex.height - 14)
    }
  }
}

/** Gives a function that takes the free cell nearest to a point, and gives its centre. It may be called `count` times. */
function createGrid(count: number, cellWidth: number, aspect: number): (wanted: Point) => Point {
  const rowsPerColumn = cellWidth / cellHeight / aspect
  const columns = Math.ceil(Math.sqrt(count / rowsPerColumn) / 1.5) + 1
  const rows = Math.ceil(columns * rowsPerColumn)
  const offsets: { column: number; row: number; distance: number }[] = []
  for (let row = -rows; row <= rows; row++)
    for (let column = -columns; column <= columns; column++)
      offsets.push({ column, row, distance: Math.hypot(column, row / rowsPerColumn) })
  offsets.sort((a, b) => a.distance - b.distance)

  const getKey = (column: number, row: number) => column * 2 ** 20 + row
  const taken = new Set<number>()
  // Cells are never freed, so a search goes on from where the last one from its cell ended.
  const searched = new Map<number, number>()
  return ({ x, y }) => {
    const [fromColumn, fromRow] = [Math.round(x / cellWidth), Math.round(y / cellHeight)]
    const from = getKey(fromColumn, fromRow)
    for (let place = searched.get(from) ?? 0; ; place++) {
      const offset = offsets[place]
      if (!offset) throw new Error('The grid is full.')
      const key = from + getKey(offset.column, offset.row)
      if (taken.has(key)) continue
      taken.add(key)
      searched.set(from, place + 1)
      // The rows are staggered like bricks, by less than would round to another cell.
      const row = fromRow + offset.row
      return {
        x: (fromColumn + offset.column + (row % 2 === 0 ? -0.25 : 0.25)) * cellWidth,
        y: row * cellHeight,
      }
    }
  }
}
