/** A whole scene as an SVG or a PNG file, with a key to its types below it. */
import { nodeHeight, type Box } from '../layout/geometry.ts'
import { paint, paintName, type Camera } from './paint.ts'
import { createCanvasPen, createMeasure, createSvgPen, openContext, readPalette, type Pen } from './pens.ts'
import { traceBox } from './shapes.ts'
import { measureScene, nameSize, nodePadding, type Scene } from './scene.ts'

export type PictureFormat = 'svg' | 'png'

const margin = 24
/** A PNG has two pixels for each of the scene's, and the scene is scaled down to at most so many on a side. */
const png = { pixelRatio: 2, longestSide: 3000 }

/** The entries of the key, in rows below the graph. */
async function layOutKey({ nodes, types }: Scene, { width: frameWidth, height: top }: Camera) {
  const used = new Set(nodes.map(({ type }) => type))
  const measure = await createMeasure(types.map(({ name }) => name))
  let [x, y] = [margin, top + nodeHeight / 2]
  return types.flatMap(({ name: text }, type) => {
    if (!used.has(type)) return []
    const width = nodePadding.start + nameSize * measure(text) + nodePadding.end
    if (x > margin && x + width > frameWidth - margin) [x, y] = [margin, y + nodeHeight]
    const box: Box = { x: x + width / 2, y, width, height: nodeHeight }
    x += width
    return [{ text, type, box }]
  })
}

export async function drawFile(scene: Scene, format: PictureFormat): Promise<Uint8Array<ArrayBuffer>> {
  const bounds = measureScene(scene)
  const zoom = format === 'svg' ? 1 : Math.min(1, png.longestSide / Math.max(bounds.width, bounds.height))
  const camera = {
    left: bounds.left - margin / zoom,
    top: bounds.top - margin / zoom,
    zoom,
    width: Math.ceil(bounds.width * zoom + 2 * margin),
    height: Math.ceil(bounds.height * zoom + 2 * margin),
  }
  const picture = {
    scene,
    camera,
    palette: readPalette(),
    selection: {},
    whole: zoom === 1 || scene.nodes.length < 3000,
  }
  const key = await layOutKey(scene, camera)
  const size = {
    width: camera.width,
    height: Math.ceil((key.at(-1)?.box.y ?? camera.height - margin) + margin),
  }

  async function draw(pen: Pen, flush?: () => void) {
    pen.path(traceBox({ x: size.width / 2, y: size.height / 2, ...size }, 0), {
      fill: picture.palette.background,
    })
    const steps = paint(pen, picture)
    for (let paused = performance.now(); !steps.next().done;) {
      flush?.()
      if (performance.now() - paused < 30) continue
      await new Promise((resolve) => setTimeout(resolve))
      paused = performance.now()
    }
    for (const entry of key) paintName(pen, picture, entry, entry.box, 1)
  }

  if (format === 'svg') {
    const pen = createSvgPen(size)
    await draw(pen)
    return new TextEncoder().encode(pen.finish())
  }
  const canvas = Object.assign(document.createElement('canvas'), {
    width: size.width * png.pixelRatio,
    height: size.height * png.pixelRatio,
  })
  const context = openContext(canvas)
  context.scale(png.pixelRatio, png.pixelRatio)
  await draw(createCanvasPen(context, png.pixelRatio), () => context.getImageData(0, 0, 1, 1))
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve))
  if (!blob) throw new Error('The picture is too large for a PNG file. Save it as SVG.')
  return new Uint8Array(await blob.arrayBuffer())
}
