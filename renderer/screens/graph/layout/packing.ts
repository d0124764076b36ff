/** Packs rectangles into a frame of a given shape. Each, the tallest first, goes to the highest place where it fits. */
import type { Point } from './geometry.ts'

interface Size {
  readonly width: number
  readonly height: number
}

/** The skyline is kept as the heights of at most so many columns. */
const mostColumns = 400

function packToWidth<Item extends Size>(items: readonly Item[], frameWidth: number) {
  const step = Math.max(8, frameWidth / mostColumns)
  const skyline = new Float64Array(Math.ceil(frameWidth / step))
  let [width, height] = [0, 0]
  const corners = items.map((item): [Item, Point] => {
    const span = Math.ceil(item.width / step)
    let [best, top] = [0, Infinity]
    for (let first = 0; first + span <= skyline.length; first++) {
      let highest = 0
      for (let column = first; column < first + span && highest < top; column++)
        highest = Math.max(highest, skyline[column] ?? 0)
      if (highest < top) [best, top] = [first, highest]
    }
    skyline.fill(top + item.height, best, best + span)
    width = Math.max(width, best * step + item.width)
    height = Math.max(height, top + item.height)
    return [item, { x: best * step, y: top }]
  })
  return { corners, width, height }
}

/** Gives each item with its top left corner. */
export function pack<Item extends Size>(items: readonly Item[], aspect: number): [Item, Point][] {
  const sorted = items.toSorted((a, b) => b.height - a.height || b.width - a.width)
  const area = items.reduce((sum, { width, height }) => sum + width * height, 0)
  const widest = items.reduce((most, { width }) => Math.max(most, width), 0)
  const widenings = items.length > 200 ? [1.05] : [1, 1.05, 1.1, 1.15, 1.2, 1.3, 1.4, 1.6]
  const getScale = ({ width, height }: Size) => Math.max(width / aspect, height)
  return widenings
    .map((widening) => packToWidth(sorted, Math.max(widest, widening * Math.sqrt(area * aspect))))
    .reduce((best, next) => (getScale(next) < getScale(best) ? next : best)).corners
}
