/** The sizes and shapes that the layout and the drawing must agree on. Lengths are in pixels at a zoom of 1. */

export interface Point {
  x: number
  y: number
}

export interface Bounds {
  readonly left: number
  readonly top: number
  readonly width: number
  readonly height: number
}

/** A rectangle, by its centre. */
export interface Box extends Point {
  readonly width: number
  readonly height: number
}

export const nodeHeight = 24
/** The height of one line of a label. */
export const labelHeight = 14

/** The line between two nodes. Its box is its label's, which has a line for each fact that joins the two. */
export interface Link<End extends Box = Box> extends Box {
  readonly head: End
  readonly tail: End
}

/** How much of a step of (`across`, `down`) from a box's centre lies within the box. */
export const getShareInside = ({ width, height }: Box, across: number, down: number): number =>
  Math.min(width / 2 / Math.abs(across), height / 2 / Math.abs(down), 1)

/** Puts a link's label half way along the part of it that shows, or above its node if it is a loop. */
export function placeLabel(link: Link): void {
  const { head, tail } = link
  const [across, down] = [tail.x - head.x, tail.y - head.y]
  const share = (1 + getShareInside(head, across, down) - getShareInside(tail, across, down)) / 2
  link.x = head.x + share * across
  link.y = head === tail ? head.y - nodeHeight - 10 - link.height / 2 : head.y + share * down
}

export function measureBounds(boxes: readonly Box[]): Bounds {
  if (boxes.length === 0) return { left: 0, top: 0, width: 0, height: 0 }
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x - width / 2)
    right = Math.max(right, x + width / 2)
    top = Math.min(top, y - height / 2)
    bottom = Math.max(bottom, y + height / 2)
  }
  return { left, top, width: right - left, height: bottom - top }
}

export const overlap = (a: Box, b: Box): boolean =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height

/** The point of the segment from `from` to `to` that is nearest to `point`. */
export function findNearest(point: Point, from: Point, to: Point): Point {
  const [x, y] = [to.x - from.x, to.y - from.y]
  const share = ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y || 1)
  const along = Math.min(Math.max(share, 0), 1)
  return { x: from.x + along * x, y: from.y + along * y }
}

export const measureDistance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)
