/** A graph's connected components, as the layout works on them. */
import { nodeHeight, type Box, type Link } from './geometry.ts'

/** A graph in columns, to be sent to the layout's thread. */
export interface LayoutInput {
  readonly widths: Float32Array
  readonly heads: Int32Array
  readonly tails: Int32Array
  readonly labelWidths: Float32Array
  readonly labelHeights: Float32Array
  /** The width of the frame that the picture should fill, over its height. */
  readonly aspect: number
}

export interface Vertex extends Box {
  /** Its place in its component. */
  place: number
  readonly neighbours: Vertex[]
  readonly links: Link<Vertex>[]
}

export interface Component {
  readonly vertices: readonly Vertex[]
  readonly links: readonly Link<Vertex>[]
}

export function buildVertices({ widths, heads, tails, labelWidths, labelHeights }: LayoutInput): Vertex[] {
  const vertices = Array.from(widths, (width): Vertex => ({
    x: 0,
    y: 0,
    width,
    height: nodeHeight,
    place: -1,
    neighbours: [],
    links: [],
  }))
  heads.forEach((headPlace, place) => {
    const [head, tail] = [vertices[headPlace], vertices[tails[place] ?? -1]]
    if (!head || !tail) return
    const link = { x: 0, y: 0, width: labelWidths[place] ?? 0, height: labelHeights[place] ?? 0, head, tail }
    head.links.push(link)
    if (head === tail) return
    tail.links.push(link)
    head.neighbours.push(tail)
    tail.neighbours.push(head)
  })
  return vertices
}

export function listComponents(all: readonly Vertex[]): Component[] {
  const components: Component[] = []
  for (const first of all) {
    if (first.place >= 0) continue
    first.place = 0
    const vertices = [first]
    for (const { neighbours } of vertices)
      for (const neighbour of neighbours)
        if (neighbour.place < 0) neighbour.place = vertices.push(neighbour) - 1
    components.push({
      vertices,
      links: vertices.flatMap((vertex) => vertex.links.filter(({ head }) => head === vertex)),
    })
  }
  return components
}
