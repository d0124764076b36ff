/** Lays out each component by itself, and packs them together. The same graph always gives the same picture. */
import { seededRandom } from '../../../../shared/random.ts'
import { buildVertices, listComponents, type LayoutInput } from './components.ts'
import { measureBounds, placeLabel } from './geometry.ts'
import { layOutLarge } from './large.ts'
import { pack } from './packing.ts'
import { fewestSweeps, layOutSmall } from './small.ts'

const gap = { x: 32, y: 20 }
const annealingEffort = 3e6
const mostSweeps = 300
/** A component with at most so many vertices and links is laid out as a small one in a graph of any size. */
const alwaysSmall = 7

/** Gives x and y for each vertex in turn. */
export function layOut(input: LayoutInput): Float32Array {
  const vertices = buildVertices(input)
  // Annealing takes the square of a component's size, so the larger the graph, the less of it there is.
  const effort = annealingEffort / (vertices.length + input.heads.length)
  const placed = listComponents(vertices).map((component) => {
    const size = component.vertices.length + component.links.length
    const random = seededRandom(size)
    const sweeps = Math.min(Math.round(effort / size), mostSweeps)
    if (size <= alwaysSmall || sweeps >= fewestSweeps) layOutSmall(component, input.aspect, sweeps, random)
    else layOutLarge(component, input.aspect, random)
    component.links.forEach(placeLabel)
    const { left, top, width, height } = measureBounds([...component.vertices, ...component.links])
    return { component, left, top, width: width + gap.x, height: height + gap.y }
  })
  for (const [{ component, left, top }, corner] of pack(placed, input.aspect))
    for (const vertex of component.vertices) {
      vertex.x += corner.x - left
      vertex.y += corner.y - top
    }
  return Float32Array.from(vertices.flatMap(({ x, y }) => [x, y]))
}
