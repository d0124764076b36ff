/** What a graph is painted with: a canvas for the screen and for PNG, or the elements of an SVG file. */
import { typeColours } from '../../../../shared/teaching.ts'
import type { Point } from '../layout/geometry.ts'
import type { Measure } from './scene.ts'
import { round } from './shapes.ts'

export interface Ink {
  readonly fill?: string
  readonly stroke?: string
  readonly width?: number
  readonly dashed?: boolean
  readonly opacity?: number
}

export interface Pen {
  /** The width of a line that is one pixel of the device wide. A canvas draws such a line many times faster. */
  readonly hairline: number
  readonly path: (data: string, ink: Ink) => void
  /** Writes from `start`, at the text's middle height. */
  readonly text: (text: string, start: Point, look: { size: number; width: number; colour: string }) => void
}

const fontFamily = `'Inter Variable', Inter, system-ui, sans-serif`
const dashes = [5, 3]
/** How far below its middle a text's baseline is, for a font size of 1. */
const baseline = 0.35

export const createCanvasPen = (context: CanvasRenderingContext2D, pixelRatio: number): Pen => ({
  hairline: 1 / pixelRatio,
  path(data, { fill, stroke, width = 1, dashed, opacity = 1 }) {
    const path = new Path2D(data)
    context.globalAlpha = opacity
    if (fill) {
      context.fillStyle = fill
      context.fill(path)
    }
    if (!stroke) return
    context.strokeStyle = stroke
    context.lineWidth = width
    context.setLineDash(dashed ? dashes : [])
    context.stroke(path)
  },
  text(text, { x, y }, { size, width, colour }) {
    context.globalAlpha = 1
    context.font = `${round(size)}px ${fontFamily}`
    context.fillStyle = colour
    context.fillText(text, x, y + baseline * size, width + 2)
  },
})

/** XML has no way to write most control characters. */
const escapeXml = (text: string) =>
  text
    .toWellFormed()
    .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)

export function createSvgPen(size: { width: number; height: number }): Pen & { finish: () => string } {
  const elements: string[] = []
  const spell = (attributes: Record<string, string | number | undefined>) =>
    Object.entries(attributes)
      .flatMap(([name, value]) => (value === undefined ? [] : [` ${name}="${value}"`]))
      .join('')
  return {
    hairline: 1,
    path(d, { fill = 'none', stroke, width, dashed, opacity }) {
      const line = {
        stroke,
        'stroke-width': width,
        'stroke-dasharray': dashed ? dashes.join(' ') : undefined,
      }
      elements.push(`<path${spell({ d, fill, ...line, opacity })}/>`)
    },
    text(text, { x, y }, { size, width, colour }) {
      // Where the font is missing, another is fitted to the same width.
      const fitted = { textLength: round(width), lengthAdjust: 'spacingAndGlyphs' }
      const attributes = {
        x: round(x),
        y: round(y + baseline * size),
        'font-size': size,
        fill: colour,
        ...fitted,
      }
      elements.push(`<text${spell(attributes)}>${escapeXml(text)}</text>`)
    },
    finish() {
      const frame = { ...size, viewBox: `0 0 ${size.width} ${size.height}`, 'font-family': fontFamily }
      return [`<svg xmlns="http://www.w3.org/2000/svg"${spell(frame)}>`, ...elements, '</svg>\n'].join('\n')
    },
  }
}

export function openContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  // Such a canvas is painted on this thread, so the time that a slice of the painting takes can be measured.
  const context = canvas.getContext('2d', { willReadFrequently: true })
  if (!context) throw new Error('There is too little memory to draw the graph.')
  return context
}

/** Loads the font for these texts. Their widths are summed from their characters', which is far quicker than shaping. */
export async function createMeasure(texts: readonly string[]): Promise<Measure> {
  const font = `100px ${fontFamily}`
  const characters = [...new Set(`${texts.join('')}…+0123456789`)]
  await document.fonts.load(font, characters.join(''))
  const context = openContext(document.createElement('canvas'))
  context.font = font
  const widths = new Map<string, number>()
  return (text) => {
    let total = 0
    for (const character of text) {
      if (!widths.has(character)) widths.set(character, context.measureText(character).width / 100)
      total += widths.get(character) ?? 0
    }
    return total
  }
}

export type Palette = ReturnType<typeof readPalette>

/** The style sheet's colours in the present theme. */
export function readPalette() {
  const probe = document.body.appendChild(document.createElement('i'))
  const read = (token: string) => {
    probe.style.color = `var(--${token})`
    return getComputedStyle(probe).color
  }
  const palette = {
    background: read('surface'),
    node: read('raised'),
    border: read('border-strong'),
    name: read('text'),
    label: read('text-muted'),
    line: read('text-faint'),
    accent: read('accent'),
    types: Array.from({ length: typeColours }, (_, colour) => {
      probe.dataset.colour = String(colour)
      return read('colour')
    }),
  }
  probe.remove()
  return palette
}
