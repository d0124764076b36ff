/** Boxes, lines, arrowheads and the markers of types, as SVG paths. */
import type { Box, Point } from '../layout/geometry.ts'

type Corners = readonly (readonly [x: number, y: number])[]

const listCorners = (radii: readonly number[], count: number, turn = 0): Corners =>
  Array.from({ length: count }, (_, place) => {
    const [radius = 1, angle] = [radii[place % radii.length], (2 * Math.PI * (place + turn)) / count]
    return [radius * Math.sin(angle), -radius * Math.cos(angle)]
  })

/** They tell entity types apart, so that colour never has to. */
const shapes: readonly Corners[] = [
  listCorners([1], 16),
  listCorners([1.25], 4, 0.5),
  listCorners([1.3], 3).map(([x, y]) => [x, y + 0.25]),
  listCorners([1.25], 4),
  listCorners([1.35, 0.6], 10),
  listCorners([1.3], 3, 0.5).map(([x, y]) => [x, y - 0.25]),
  listCorners([1.25, 1.25, 0.5], 12, 1),
]
const dash: Corners = listCorners([1.1], 4, 0.5).map(([x, y]) => [x, y / 3])

export const round = (length: number): number => Math.round(10 * length) / 10

const spell = ({ x, y }: Point) => `${round(x)} ${round(y)}`

const tracePolygon = (corners: readonly Point[]) => `M${corners.map(spell).join('L')}Z`

/** A line through the points in turn. */
export const traceLine = (points: readonly Point[]): string => `M${points.map(spell).join('L')}`

/** `type` is the type's rank, or -1 for an entity that has none. */
export const traceMarker = (type: number, { x, y }: Point, radius: number): string =>
  tracePolygon(
    (shapes[type % shapes.length] ?? dash).map(([right, down]) => ({
      x: x + right * radius,
      y: y + down * radius,
    })),
  )

/** Once the shapes have run out, they come again in outline. */
export const isOutlined = (type: number): boolean => Math.floor(type / shapes.length) % 2 === 1

export function traceBox({ x, y, width, height }: Box, radius: number): string {
  const [across, down, r] = [round(width - 2 * radius), round(height - 2 * radius), round(radius)]
  const start = `M${round(x - width / 2 + r)} ${round(y - height / 2)}`
  if (r === 0) return `${start}h${across}v${down}h${-across}Z`
  const corner = (right: number, below: number) => `a${r} ${r} 0 0 1 ${right * r} ${below * r}`
  return `${start}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}Z`
}

/** An arrowhead with its tip at `to`, on a line that comes from `from`. */
export function traceArrowhead(from: Point, to: Point, length: number): string {
  const angle = Math.atan2(from.y - to.y, from.x - to.x)
  const getBarb = (turn: number) => ({
    x: to.x + length * Math.cos(angle + turn),
    y: to.y + length * Math.sin(angle + turn),
  })
  return tracePolygon([to, getBarb(0.42), getBarb(-0.42)])
}
