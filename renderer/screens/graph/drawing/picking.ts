/** Finding the node or edge that a pointer or an arrow key means. */
import { findNearest, measureDistance, overlap, type Box, type Point } from '../layout/geometry.ts'
import { project, type Painted } from './paint.ts'
import type { Bundle, Edge, Node } from './scene.ts'

/** How far from a marker or a line the pointer may be, in pixels of the screen. */
const reach = 7

function findLeast<Item>(
  items: readonly Item[],
  getCost: (item: Item) => number,
  most: number,
): Item | undefined {
  let [best, least]: [Item | undefined, number] = [undefined, most]
  for (const item of items) {
    const cost = getCost(item)
    if (cost < least) [best, least] = [item, cost]
  }
  return best
}

export const findBoxed = <Item>(boxes: ReadonlyMap<Item, Box>, point: Point): Item | undefined =>
  boxes.entries().find(([, box]) => overlap(box, { ...point, width: 1, height: 1 }))?.[0]

/** What was painted at a point of the scene. Names come first, then labels, markers and lines. */
export function findAt(painted: Painted, point: Point): { node?: Node; edge?: Edge } {
  const { camera, names, labels, nodes, bundles } = painted
  const named = findBoxed(names, project(camera, point))
  if (named) return { node: named }
  const labelled = findBoxed(labels, project(camera, point))
  if (labelled) return { edge: labelled }
  const node = findLeast(nodes, (each) => measureDistance(each, point), reach / camera.zoom)
  if (node) return { node }
  const measureToLine = ({ head, tail }: Bundle) => measureDistance(point, findNearest(point, head, tail))
  return { edge: findLeast(bundles, measureToLine, reach / camera.zoom)?.edges[0] }
}

/** The nearest node in a direction, where one that lies to the side counts as further off. */
export const findTowards = (nodes: readonly Node[], from: Point, direction: Point): Node | undefined =>
  findLeast(
    nodes,
    ({ x, y }) => {
      const ahead = (x - from.x) * direction.x + (y - from.y) * direction.y
      const aside = Math.abs((x - from.x) * direction.y - (y - from.y) * direction.x)
      return ahead > 1 ? ahead + 2 * aside : Infinity
    },
    Infinity,
  )
