/**
 * Paints a scene, with as much detail as there is room for. Names and labels never shrink past what can be read. Where
 * they would then overlap, those of the selection and of the nodes with the most edges are kept, and the other nodes are
 * drawn as markers. The painting pauses often, so that its caller can spread it over frames.
 */
import { getShareInside, labelHeight, overlap, type Box, type Point } from '../layout/geometry.ts'
import type { Ink, Palette, Pen } from './pens.ts'
import {
  labelArrowWidth,
  labelSize,
  nameSize,
  nodePadding,
  type Bundle,
  type Edge,
  type Node,
  type Scene,
  type Selection,
} from './scene.ts'
import { isOutlined, traceArrowhead, traceBox, traceLine, traceMarker } from './shapes.ts'

/** The part of the scene that is in sight: its top left corner, the zoom, and the frame's size on the screen. */
export interface Camera {
  readonly left: number
  readonly top: number
  readonly zoom: number
  readonly width: number
  readonly height: number
}

export interface Picture {
  readonly scene: Scene
  readonly camera: Camera
  readonly palette: Palette
  readonly selection: Selection
  /** Keeps every detail however many nodes are in sight, as a file should. */
  readonly whole?: boolean
}

/** What a painting showed, with the boxes of its names and labels on the screen. */
export interface Painted {
  readonly camera: Camera
  readonly nodes: readonly Node[]
  readonly bundles: readonly Bundle[]
  readonly names: ReadonlyMap<Node, Box>
  readonly labels: ReadonlyMap<Edge, Box>
}

export const smallestTextScale = 0.7
/** With more nodes in sight than this, names would hide the picture, so only the first few are written. */
const crowd = { nodes: 500, names: 20 }
/** With more lines in sight than these, they lose their weight, and then their labels, arrowheads and dashes. */
const mostLines = { weighted: 300, detailed: 1200 }
const linesPerStroke = 50
const markersPerFill = 200
const textsPerPause = 20

export const project = ({ left, top, zoom }: Camera, { x, y }: Point): Point => ({
  x: (x - left) * zoom,
  y: (y - top) * zoom,
})

/** A painting in progress. */
interface Easel extends Picture {
  readonly pen: Pen
  /** The scale of names and labels. */
  readonly scale: number
  readonly markerRadius: number
  readonly names: Map<Node, Box>
  /** Takes the room for a name or a label, and says whether it was free. */
  readonly claim: (box: Box) => boolean
  readonly isChosen: (edge: Edge) => boolean
}

export function* paint(pen: Pen, picture: Picture): Generator<undefined, Painted> {
  const { scene, camera, palette, selection, whole = false } = picture
  const { left, top, zoom, width, height } = camera
  const { entityId, factId } = selection
  const easel: Easel = {
    ...picture,
    pen,
    scale: Math.max(zoom, smallestTextScale),
    markerRadius: Math.min(Math.max(26 * zoom, 0.8), 4.5),
    names: new Map(),
    claim: createRoom(),
    isChosen: ({ id, head, tail }) =>
      factId === undefined ? head.id === entityId || tail.id === entityId : id === factId,
  }
  const { scale, names, claim, isChosen } = easel
  pen.path(traceBox({ x: width / 2, y: height / 2, width, height }, 0), { fill: palette.background })

  const [right, bottom] = [left + width / zoom, top + height / zoom]
  const isInSight = (node: Node) =>
    node.x + node.width > left &&
    node.x - node.width < right &&
    node.y + node.height > top &&
    node.y - node.height < bottom
  const nodes = scene.ranked.filter(isInSight)
  yield
  // In a large graph, the lines that only pass through would bury those that end here, and so may those that leave.
  const touching =
    scene.bundles.length <= mostLines.weighted
      ? scene.bundles
      : scene.bundles.filter(({ head, tail }) => isInSight(head) || isInSight(tail))
  yield
  const { bundles = [], leaving = [] } = Object.groupBy(touching, ({ head, tail }) =>
    touching.length <= mostLines.weighted || (isInSight(head) && isInSight(tail)) ? 'bundles' : 'leaving',
  )
  yield
  const chosen =
    (entityId ?? factId) === undefined ? [] : touching.filter(({ edges }) => edges.some(isChosen))
  const marked = chosen.length > mostLines.weighted ? [] : chosen
  const chosenNodes =
    factId === undefined || chosen.length === 0
      ? nodes.filter(({ id }) => id === entityId)
      : chosen.flatMap(({ head, tail }) => [head, tail])

  const isCrowded = nodes.length > crowd.nodes && !whole
  for (const node of new Set([...chosenNodes, ...(isCrowded ? nodes.slice(0, crowd.nodes) : nodes)])) {
    if (isCrowded && names.size >= crowd.names) break
    const box = { ...project(camera, node), width: node.width * scale, height: node.height * scale }
    if (claim(box)) names.set(node, box)
  }
  yield

  yield* paintLines(easel, leaving, 'leaving')
  yield* paintLines(easel, bundles, 'plain')
  yield* paintLines(easel, marked, 'marked')
  yield* paintMarkers(
    easel,
    nodes.filter((node) => !names.has(node)),
  )
  const isLabelled = whole || (bundles.length <= mostLines.detailed && !isCrowded)
  const labelled = [...(isCrowded && factId === undefined ? [] : marked), ...(isLabelled ? bundles : [])]
  const labels = yield* paintLabels(easel, new Set(labelled))
  for (const batch of inBatches([...names], textsPerPause)) {
    for (const [node, box] of batch) {
      const border = chosenNodes.includes(node)
        ? { stroke: palette.accent, width: 2 }
        : { stroke: palette.border }
      pen.path(traceBox(box, 6 * scale), { fill: palette.node, ...border })
      paintName(pen, picture, node, box, scale)
    }
    yield
  }
  return { camera, nodes, bundles: touching, names, labels }
}

/** A node on the screen: its name's box if that is written, and else its marker's. */
function getBox({ camera, names, markerRadius }: Easel, node: Node): Box {
  const { x, y } = project(camera, node)
  return names.get(node) ?? { x, y, width: 2 * markerRadius, height: 2 * markerRadius }
}

/** A line is dashed if all its facts are pending. */
function* paintLines(easel: Easel, bundles: readonly Bundle[], kind: 'leaving' | 'plain' | 'marked') {
  const { pen, palette, scale, whole = false } = easel
  const colour = kind === 'marked' ? palette.accent : palette.line
  const hasDetail = kind !== 'leaving' && (whole || bundles.length <= mostLines.detailed)
  const width = !hasDetail || bundles.length > mostLines.weighted ? pen.hairline : kind === 'marked' ? 2 : 1.2
  // The more lines there are, the fainter each is, so that they add up to shades and not to a blot.
  const strength = kind === 'leaving' ? 12 : whole ? 900 : 90
  const opacity = kind === 'marked' ? 1 : Math.min(0.8, strength / bundles.length ** 0.75 / pen.hairline)
  for (const [dashed, alike] of Map.groupBy(
    bundles,
    ({ edges }) => hasDetail && edges.every(({ pending }) => pending),
  ))
    for (const batch of inBatches(alike, linesPerStroke)) {
      const routes = batch.map((bundle) => ({ bundle, points: findRoute(easel, bundle) }))
      pen.path(routes.map(({ points }) => traceLine(points)).join(''), {
        stroke: colour,
        width,
        opacity,
        dashed,
      })
      const arrowheads = (hasDetail ? routes : []).flatMap(({ bundle: { head, edges }, points }) =>
        [...new Set(edges.filter(({ symmetric }) => !symmetric).map((edge) => edge.head))].map((start) => {
          const [to, from] = start === head ? points.toReversed() : points
          return to && from ? traceArrowhead(from, to, 8 * scale) : ''
        }),
      )
      if (arrowheads.length > 0) pen.path(arrowheads.join(''), { fill: colour })
      yield
    }
}

/** A line's corners on the screen, from the border of its head to that of its tail. */
function findRoute(easel: Easel, bundle: Bundle): Point[] {
  const [head, tail] = [getBox(easel, bundle.head), getBox(easel, bundle.tail)]
  if (bundle.head !== bundle.tail) return [findBorder(head, tail), findBorder(tail, head)]
  const { x, y } = project(easel.camera, bundle)
  const [side, top] = [12 * easel.camera.zoom, head.y - head.height / 2]
  return [
    { x: x - side, y: top },
    { x: x - side, y },
    { x: x + side, y },
    { x: x + side, y: top },
  ]
}

/** Where the line from a box's centre towards a point leaves the box. */
function findBorder(box: Box, towards: Point): Point {
  const [across, down] = [towards.x - box.x, towards.y - box.y]
  const share = getShareInside(box, across, down)
  return { x: box.x + share * across, y: box.y + share * down }
}

function* paintMarkers(easel: Easel, nodes: readonly Node[]) {
  const radius = easel.markerRadius
  for (const [type, alike] of Map.groupBy(nodes, (node) => node.type))
    for (const batch of inBatches(alike, markersPerFill)) {
      const boxes = batch.map((node) => getBox(easel, node))
      const shapes = boxes.map((box) => (radius < 2 ? traceBox(box, 0) : traceMarker(type, box, radius)))
      easel.pen.path(shapes.join(''), getMarkerInk(easel, type))
      yield
    }
}

/** Writes the labels that have room and a named end, and gives the box of each fact's. */
function* paintLabels(easel: Easel, bundles: Iterable<Bundle>): Generator<undefined, Map<Edge, Box>> {
  const { pen, camera, palette, scale, names, claim, isChosen } = easel
  const labels = new Map<Edge, Box>()
  const screen = { x: camera.width / 2, y: camera.height / 2, width: camera.width, height: camera.height }
  let written = 0
  for (const bundle of bundles) {
    const box = {
      ...project(camera, bundle),
      width: (bundle.width + 4) * scale,
      height: bundle.height * scale,
    }
    if (!(names.has(bundle.head) || names.has(bundle.tail)) || !overlap(box, screen) || !claim(box)) continue
    pen.path(traceBox(box, 3), { fill: palette.background })
    for (const [place, edge] of bundle.edges.entries()) {
      const y = box.y + (place - (bundle.edges.length - 1) / 2) * labelHeight * scale
      const [width, colour] = [edge.width * scale, isChosen(edge) ? palette.accent : palette.label]
      labels.set(edge, { ...box, y, height: labelHeight * scale })
      pen.text(edge.text, { x: box.x - width / 2, y }, { size: labelSize * scale, width, colour })
      if (!bundle.isMixed || edge.symmetric) continue
      const angle = Math.atan2(edge.tail.y - edge.head.y, edge.tail.x - edge.head.x)
      const centre = { x: box.x + (width + (labelArrowWidth + 2) * scale) / 2, y }
      const tip = { x: centre.x + 4 * scale * Math.cos(angle), y: y + 4 * scale * Math.sin(angle) }
      pen.path(traceArrowhead(centre, tip, 8 * scale), { fill: colour })
    }
    if (++written % textsPerPause === 0) yield
  }
  return labels
}

/** Writes a name in a box, after the marker of its type. */
export function paintName(
  pen: Pen,
  picture: Pick<Picture, 'scene' | 'palette'>,
  { text, type }: Pick<Node, 'text' | 'type'>,
  { x, y, width }: Box,
  scale: number,
): void {
  const start = x - width / 2
  pen.path(traceMarker(type, { x: start + 12 * scale, y }, 4.5 * scale), getMarkerInk(picture, type))
  pen.text(
    text,
    { x: start + nodePadding.start * scale, y },
    {
      size: nameSize * scale,
      width: width - (nodePadding.start + nodePadding.end) * scale,
      colour: picture.palette.name,
    },
  )
}

function getMarkerInk({ scene, palette }: Pick<Picture, 'scene' | 'palette'>, type: number): Ink {
  const colour = palette.types[scene.types[type]?.colour ?? -1] ?? palette.line
  return isOutlined(type) ? { stroke: colour, width: 1.5 } : { fill: colour }
}

function* inBatches<Item>(items: readonly Item[], size: number) {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size)
}

/** Gives a function that takes the room for a box, unless another has some of it. */
function createRoom(): (box: Box) => boolean {
  const cellSize = 128
  const cells = new Map<number, Box[]>()
  return (box) => {
    const toCell = (length: number) => Math.floor(length / cellSize)
    const keys: number[] = []
    for (let column = toCell(box.x - box.width / 2); column <= toCell(box.x + box.width / 2); column++)
      for (let row = toCell(box.y - box.height / 2); row <= toCell(box.y + box.height / 2); row++)
        keys.push(column * 2 ** 16 + row)
    if (keys.some((key) => cells.get(key)?.some((other) => overlap(box, other)))) return false
    for (const key of keys) cells.set(key, [...(cells.get(key) ?? []), box])
    return true
  }
}
