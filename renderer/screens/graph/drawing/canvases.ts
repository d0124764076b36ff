import { paint, type Camera, type Painted, type Picture } from './paint.ts'
import { createCanvasPen, openContext } from './pens.ts'

/** How long each frame may paint for, in milliseconds. */
const slice = 8

/**
 * Two canvases: one in sight, and one on which the next picture is painted a slice at a time. Meanwhile the one in sight
 * is moved and scaled to follow the camera, so the window keeps its frame rate whatever the size of the graph.
 */
export class Canvases {
  readonly element = document.createElement('div')
  #front = this.element.appendChild(document.createElement('canvas'))
  #back = this.element.appendChild(document.createElement('canvas'))
  #wanted: Picture | undefined
  #painting:
    { picture: Picture; context: CanvasRenderingContext2D; steps: ReturnType<typeof paint> } | undefined
  #shown: { picture: Picture; painted: Painted } | undefined
  #frame: number | undefined

  /** What is in sight. */
  get painted(): Painted | undefined {
    return this.#shown?.painted
  }

  show(picture: Picture): void {
    this.#wanted = picture
    this.element.dataset.state = 'painting'
    if (this.#frame !== undefined) return
    this.#frame = requestAnimationFrame(() => this.#advance())
  }

  /** Takes away a picture that the camera no longer refers to. */
  clear(): void {
    this.#wanted = this.#painting = this.#shown = undefined
    this.#front.hidden = this.#back.hidden = true
    this.element.dataset.state = 'empty'
  }

  #advance(): void {
    this.#frame = undefined
    const wanted = this.#wanted
    if (!wanted) return
    // A painting is finished even if the camera has moved on, or a long drag would never show anything new.
    const { picture, context, steps } = (this.#painting ??= this.#begin(wanted))
    const deadline = performance.now() + slice
    let step = steps.next()
    while (!step.done) {
      // A canvas only records what it is told, until it is read.
      context.getImageData(0, 0, 1, 1)
      if (performance.now() > deadline) break
      step = steps.next()
    }
    if (step.done) {
      this.#shown = { picture, painted: step.value }
      this.#painting = undefined
      ;[this.#front, this.#back] = [this.#back, this.#front]
      this.#front.hidden = false
      this.#back.hidden = true
    }
    if (this.#shown) this.#follow(this.#shown.picture.camera, wanted.camera)
    if (this.#shown?.picture === wanted) this.element.dataset.state = 'painted'
    else this.show(wanted)
  }

  #begin(picture: Picture) {
    const canvas = this.#back
    const ratio = devicePixelRatio
    const [width, height] = [
      Math.ceil(picture.camera.width * ratio) || 1,
      Math.ceil(picture.camera.height * ratio) || 1,
    ]
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    canvas.style.width = `${width / ratio}px`
    const context = openContext(canvas)
    context.setTransform(ratio, 0, 0, ratio, 0, 0)
    return { picture, context, steps: paint(createCanvasPen(context, ratio), picture) }
  }

  #follow(painted: Camera, { left, top, zoom }: Camera): void {
    const [x, y] = [(painted.left - left) * zoom, (painted.top - top) * zoom]
    this.#front.style.transform = `translate(${x}px, ${y}px) scale(${zoom / painted.zoom})`
  }
}
