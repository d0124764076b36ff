/** A graph as nodes and edges with sizes, ready to be laid out and painted. */
import type { GraphView } from '../../../../shared/views/graph.ts'
import type { LayoutInput } from '../layout/components.ts'
import {
  labelHeight,
  measureBounds,
  nodeHeight,
  type Bounds,
  type Box,
  type Link,
} from '../layout/geometry.ts'

export const nameSize = 13
export const labelSize = 11.5
/** The room in a node before its name, where its type's marker is, and after it. */
export const nodePadding = { start: 22, end: 9 }

/** The room after a label for an arrow of its own. */
export const labelArrowWidth = 12

export interface Node extends Box {
  readonly id: number
  readonly place: number
  readonly name: string
  /** The name as it is drawn: cut short if it is long, and with the number of its facts that are not shown. */
  readonly text: string
  /** Its type's place in the scene's; -1 for none. */
  readonly type: number
  readonly edges: Edge[]
}

/** A fact. Its label is one line of its bundle's. */
export interface Edge {
  readonly id: number
  readonly head: Node
  readonly tail: Node
  readonly text: string
  readonly width: number
  readonly symmetric: boolean
  readonly pending: boolean
}

/** All the facts between two nodes, which share one line. */
export interface Bundle extends Link<Node> {
  readonly edges: readonly Edge[]
  /** Whether its facts run both ways, so that each one's label needs an arrow of its own. */
  readonly isMixed: boolean
}

export interface Scene {
  readonly nodes: readonly Node[]
  /** The nodes with the most edges first, which is the order in which they get room for their names. */
  readonly ranked: readonly Node[]
  readonly edges: readonly Edge[]
  readonly bundles: readonly Bundle[]
  readonly types: GraphView['types']
}

/** The width of a text at a font size of 1. */
export type Measure = (text: string) => number

const graphemes = new Intl.Segmenter()

function shorten(text: string, size: number, most: number, measure: Measure): string {
  if (size * measure(text) <= most) return text
  let kept = ''
  let left = most / size - measure('…')
  for (const { segment } of graphemes.segment(text)) {
    left -= measure(segment)
    if (left < 0) break
    kept += segment
  }
  return `${kept.trimEnd()}…`
}

export function buildScene({ entities, facts, relations, types }: GraphView, measure: Measure): Scene {
  const widestName = entities.names.length > 200 ? 190 : 280
  const nodes = entities.names.map((name, place): Node => {
    const unshown = entities.unshown[place] ?? 0
    const text = shorten(name, nameSize, widestName, measure) + (unshown > 0 ? ` +${unshown}` : '')
    return {
      id: entities.ids[place] ?? 0,
      place,
      name,
      text,
      type: entities.types[place] ?? -1,
      x: 0,
      y: 0,
      width: nodePadding.start + nameSize * measure(text) + nodePadding.end,
      height: nodeHeight,
      edges: [],
    }
  })
  const labels = relations.map(({ title, symmetric }) => {
    const text = shorten(title, labelSize, 170, measure)
    return { text, symmetric, width: labelSize * measure(text) }
  })

  const edges: Edge[] = []
  facts.ids.forEach((id, place) => {
    const head = nodes[facts.heads[place] ?? -1]
    const tail = nodes[facts.tails[place] ?? -1]
    const label = labels[facts.relations[place] ?? -1]
    if (!head || !tail || !label) return
    const { text, width, symmetric } = label
    const edge = { id, head, tail, text, width, symmetric, pending: facts.pending[place] === 1 }
    edges.push(edge)
    head.edges.push(edge)
    if (tail !== head) tail.edges.push(edge)
  })
  return {
    nodes,
    ranked: nodes.toSorted((a, b) => b.edges.length - a.edges.length),
    edges,
    bundles: bundle(edges, nodes.length),
    types,
  }
}

function bundle(all: readonly Edge[], nodeCount: number): Bundle[] {
  const getEnds = ({ head, tail }: Edge) =>
    Math.min(head.place, tail.place) * nodeCount + Math.max(head.place, tail.place)
  const bundles: Bundle[] = []
  for (const edges of Map.groupBy(all, getEnds).values()) {
    const [first] = edges
    if (!first) continue
    const { head, tail } = first
    const isMixed = edges.some((edge) => edge.head !== head)
    const width =
      edges.reduce((widest, edge) => Math.max(widest, edge.width), 0) + (isMixed ? 2 * labelArrowWidth : 0)
    bundles.push({ x: 0, y: 0, width, height: edges.length * labelHeight, head, tail, edges, isMixed })
  }
  return bundles
}

export const toLayoutInput = ({ nodes, bundles }: Scene, aspect: number): LayoutInput => ({
  widths: Float32Array.from(nodes.map(({ width }) => width)),
  heads: Int32Array.from(bundles.map(({ head }) => head.place)),
  tails: Int32Array.from(bundles.map(({ tail }) => tail.place)),
  labelWidths: Float32Array.from(bundles.map(({ width }) => width)),
  labelHeights: Float32Array.from(bundles.map(({ height }) => height)),
  aspect,
})

export const measureScene = ({ nodes, bundles }: Scene): Bounds => measureBounds([...nodes, ...bundles])

/** An entity, one of its facts, or a fact by itself. */
export interface Selection {
  readonly entityId?: number
  readonly factId?: number
}
