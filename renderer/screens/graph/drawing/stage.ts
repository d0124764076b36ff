import type { GraphView } from '../../../../shared/views/graph.ts'
import type { LayoutInput } from '../layout/components.ts'
import { measureBounds, placeLabel, type Bounds, type Point } from '../layout/geometry.ts'
import { Canvases } from './canvases.ts'
import { project, smallestTextScale, type Camera } from './paint.ts'
import { createMeasure, readPalette } from './pens.ts'
import { findAt, findBoxed, findTowards } from './picking.ts'
import { buildScene, measureScene, toLayoutInput, type Node, type Scene, type Selection } from './scene.ts'

const fitMargin = 16
const largestFittedZoom = 1.15
const largestZoom = 3

function layOutInThread(input: LayoutInput, signal: AbortSignal): Promise<Float32Array> {
  const worker = new Worker(new URL('../layout/worker.ts', import.meta.url), { type: 'module' })
  return new Promise<Float32Array>((resolve, reject) => {
    worker.addEventListener('message', ({ data }: MessageEvent<Float32Array>) => resolve(data))
    worker.addEventListener('error', ({ message }) =>
      reject(new Error(`The graph could not be laid out: ${message}`)),
    )
    signal.addEventListener('abort', () => resolve(new Float32Array()))
    worker.postMessage(input)
  }).finally(() => worker.terminate())
}

const pause = () => new Promise((resolve) => setTimeout(resolve))

/** A drawn graph with its camera. It outlives its screen, so that a visit to a document returns to the same picture. */
export class Stage {
  readonly #canvases = new Canvases()
  #palette = readPalette()
  #camera: Camera = { left: 0, top: 0, zoom: 1, width: 0, height: 0 }
  #isFitted = true
  #selection: Selection = {}
  #view: GraphView | undefined
  #scene: Scene = { nodes: [], ranked: [], edges: [], bundles: [], types: [] }
  #bounds: Bounds = measureBounds([])
  /** The question that was last laid out, and where each of its entities is, including any that a review has taken away. */
  #layout = { question: '', places: new Map<number, Point>() }
  /** The place of the fact that was last stepped to, from which the next step goes on if that fact has gone. */
  #lastStep = 0

  get scene(): Scene {
    return this.#scene
  }

  /** Puts the picture into an element, until the function that it gives is called. */
  attach(host: HTMLElement): () => void {
    const resize = () => {
      this.#camera = { ...this.#camera, width: host.clientWidth, height: host.clientHeight }
      if (this.#isFitted && !this.#findSelected()) this.fit()
      else this.#reveal()
    }
    const recolour = () => {
      this.#palette = readPalette()
      this.#redraw()
    }
    const observer = new ResizeObserver(resize)
    const theme = matchMedia('(prefers-color-scheme: dark)')
    host.append(this.#canvases.element)
    observer.observe(host)
    theme.addEventListener('change', recolour)
    resize()
    recolour()
    return () => {
      observer.disconnect()
      theme.removeEventListener('change', recolour)
      this.#canvases.element.remove()
    }
  }

  /** Shows the answer to a question. A new answer to the same question moves nothing, unless it has new entities. */
  async load(view: GraphView, question: string, signal: AbortSignal): Promise<void> {
    if (view === this.#view) return
    const titles = view.relations.map(({ title }) => title)
    const scene = buildScene(view, await createMeasure([...view.entities.names, ...titles]))
    await pause()
    const { places } = this.#layout
    const isLaidOut = question === this.#layout.question && scene.nodes.every(({ id }) => places.has(id))
    const aspect = Math.min(Math.max(this.#camera.width / this.#camera.height || 2, 1), 2.5)
    const positions =
      isLaidOut || signal.aborted ? undefined : await layOutInThread(toLayoutInput(scene, aspect), signal)
    if (signal.aborted) return

    if (positions) this.#layout = { question, places: new Map() }
    for (const node of scene.nodes) {
      node.x = positions?.[2 * node.place] ?? places.get(node.id)?.x ?? 0
      node.y = positions?.[2 * node.place + 1] ?? places.get(node.id)?.y ?? 0
      this.#layout.places.set(node.id, node)
    }
    scene.bundles.forEach(placeLabel)
    this.#view = view
    this.#scene = scene
    if (positions) {
      this.#canvases.clear()
      this.fit()
    } else this.#redraw()
  }

  select(selection: Selection): void {
    this.#selection = selection
    this.#reveal()
  }

  fit(): void {
    const { left, top, width, height } = (this.#bounds = measureScene(this.#scene))
    const zoom = this.#findFittedZoom()
    this.#centre({ x: left + width / 2, y: top + height / 2 }, zoom)
    this.#isFitted = true
  }

  /** Moves the picture by so many pixels of the screen. */
  pan(x: number, y: number): void {
    const { left, top, zoom } = this.#camera
    this.#moveCamera({ left: left - x / zoom, top: top - y / zoom, zoom })
  }

  /** Zooms about a point of the screen, or else about the selection or the middle. */
  zoom(factor: number, about?: Point): void {
    const { width, height } = this.#camera
    const selected = this.#findSelected()
    const pivot = about ?? (selected ? project(this.#camera, selected) : { x: width / 2, y: height / 2 })
    const { x, y } = this.#toScene(pivot)
    const zoom = Math.min(Math.max(this.#camera.zoom * factor, this.#findFittedZoom() / 2), largestZoom)
    this.#moveCamera({ left: x - pivot.x / zoom, top: y - pivot.y / zoom, zoom })
  }

  /** Moves a node by so many pixels of the screen. */
  drag(node: Node, x: number, y: number): void {
    node.x += x / this.#camera.zoom
    node.y += y / this.#camera.zoom
    this.#scene.bundles.forEach(placeLabel)
    this.#isFitted = false
    this.#redraw()
  }

  /** What lies under a point of the screen. */
  pick(point: Point): ReturnType<typeof findAt> {
    const { painted } = this.#canvases
    return painted ? findAt(painted, this.#toScene(point)) : {}
  }

  /** The node whose name is written at a point of the screen. */
  pickName(point: Point): Node | undefined {
    const { painted } = this.#canvases
    return painted && findBoxed(painted.names, project(painted.camera, this.#toScene(point)))
  }

  /** The node that an arrow key leads to. The first press leads to the one with the most edges. */
  findNextNode(direction: Point): Node | undefined {
    const from = this.#findSelected()
    return from ? findTowards(this.#scene.nodes, from, direction) : this.#scene.ranked[0]
  }

  /** The id of the next or the previous fact: of the selected entity if there is one, and else of the whole picture. */
  findNextFact(step: 1 | -1): number | undefined {
    const { entityId, factId } = this.#selection
    const edges = this.#scene.nodes.find(({ id }) => id === entityId)?.edges ?? this.#scene.edges
    const place = edges.findIndex(({ id }) => id === factId)
    const gone = factId === undefined ? 0 : this.#lastStep
    this.#lastStep = (place >= 0 ? place + step : gone + Math.min(step, 0)) % edges.length
    return edges.at(this.#lastStep)?.id
  }

  #findFittedZoom(): number {
    const { width, height } = this.#camera
    const fitted = Math.min(
      (width - 2 * fitMargin) / this.#bounds.width,
      (height - 2 * fitMargin) / this.#bounds.height,
    )
    // Names that have stopped shrinking stick out further than the bounds say.
    return Math.max(
      Math.min(fitted < smallestTextScale / 2 ? 0.92 * fitted : fitted, largestFittedZoom),
      1e-4,
    )
  }

  #findSelected(): Point | undefined {
    const { entityId, factId } = this.#selection
    const bundle =
      factId === undefined
        ? undefined
        : this.#scene.bundles.find(({ edges }) => edges.some(({ id }) => id === factId))
    if (bundle) return bundle
    return entityId === undefined ? undefined : this.#scene.nodes.find(({ id }) => id === entityId)
  }

  /** Pans just far enough for the selection to be in sight. */
  #reveal(): void {
    const selected = this.#findSelected()
    const { width, height } = this.#camera
    const { x, y } = selected ? project(this.#camera, selected) : { x: width / 2, y: height / 2 }
    const getShift = (at: number, size: number, margin: number) =>
      at < margin / 2 ? margin - at : at > size - margin / 2 ? size - margin - at : 0
    const shift = {
      x: getShift(x, width, Math.min(160, width / 2)),
      y: getShift(y, height, Math.min(40, height / 2)),
    }
    if (shift.x === 0 && shift.y === 0) this.#redraw()
    else this.pan(shift.x, shift.y)
  }

  #toScene({ x, y }: Point): Point {
    const { left, top, zoom } = this.#camera
    return { x: left + x / zoom, y: top + y / zoom }
  }

  #centre({ x, y }: Point, zoom: number): void {
    const { width, height } = this.#camera
    this.#moveCamera({ left: x - width / zoom / 2, top: y - height / zoom / 2, zoom })
  }

  #moveCamera(to: Pick<Camera, 'left' | 'top' | 'zoom'>): void {
    this.#camera = { ...this.#camera, ...to }
    this.#isFitted = false
    this.#redraw()
  }

  #redraw(): void {
    if (!this.#view) return
    this.#canvases.show({
      scene: this.#scene,
      camera: this.#camera,
      palette: this.#palette,
      selection: this.#selection,
    })
  }
}
