/**
 * The lines or bars of a report's chart, with their axes, drawn by Observable Plot into a small DOM.
 * Plot is slow to load, so import the report's writers only when a report is written.
 */
import {
  areaY,
  axisX,
  axisY,
  barX,
  dot,
  gridX,
  gridY,
  lineY,
  plot,
  ruleX,
  ruleY,
  text,
  tickX,
  type PlotOptions,
} from '@observablehq/plot'
import { parseHTML } from 'linkedom'
import { isMarked, type Drawing, type ReportSection } from '../../../shared/views/report-sections.ts'
import { numberWriter, printable } from './columns.ts'
import type { Markup } from './markup.ts'

export const page = { width: 640, margin: 16, ink: '#1b1c22', faint: '#565863', grid: '#e4e4e9' }

/** All but the first are Okabe and Ito's colours, which colour-blind readers can tell apart. */
const colours = ['#5348d0', '#d55e00', '#009e73', '#56b4e9', '#cc79a7', '#e69f00', '#000000']
const dashes = ['none', '7 3', '2 3', '10 3 2 3', '4 4', '14 4']

/** Lines differ in their dashes too, so that colour never carries the meaning alone. */
export const chooseSeriesStyle = (series: number) => ({
  colour: colours[series % colours.length],
  dash: dashes[series % dashes.length],
})

export interface DrawnPlot {
  readonly marks: Markup
  readonly height: number
  /** The names of the series, in the order of their styles. */
  readonly series: readonly string[]
}

/** A line with more points has a dot only at its end. */
const maxDots = 15
const maxNameLetters = 38
const barRowHeight = 22

const formatTick = (tick: number) => tick.toLocaleString('en', { maximumFractionDigits: 6 }).replace('-', '−')

const gridStyle = { ticks: 5, stroke: page.grid, strokeOpacity: 1 }
const styleAxis = (label: string) =>
  ({
    label: printable(label),
    labelAnchor: 'center',
    labelArrow: 'none',
    ticks: 5,
    tickSize: 0,
    tickPadding: 8,
    tickFormat: formatTick,
    fill: page.faint,
  }) as const

export function shortenName(name: string, maxLetters: number): string {
  const letters = Array.from(new Intl.Segmenter().segment(printable(name)), ({ segment }) => segment)
  // The end is kept, because a class's name may end in "reversed".
  return (
    letters.length > maxLetters ? [...letters.slice(0, maxLetters - 11), '…', ...letters.slice(-10)] : letters
  ).join('')
}

function readPoints({ columns, rows }: ReportSection, drawing: Drawing) {
  return rows.map((row) => {
    const cell = (name: string | undefined) => (name === undefined ? undefined : row[columns.indexOf(name)])
    const [x, y, low, high] = [drawing.x, drawing.y, drawing.low, drawing.high]
      .map(cell)
      .map((value) => (typeof value === 'number' && Number.isFinite(value) ? value : undefined))
    const getText = (name: string | undefined) => {
      const value = cell(name)
      return isMarked(value) ? value.text : String(value ?? '')
    }
    return {
      x,
      y,
      low,
      high,
      name: getText(drawing.x),
      series: getText(drawing.series),
    }
  })
}

/** The parts of an element that are used here. The main process is compiled without the DOM's types. */
interface SvgElement {
  readonly outerHTML: string
  querySelector(selector: string): { remove(): void } | null
  setAttribute(name: string, value: string): void
  removeAttribute(name: string): void
}

/** The DOM escapes users' text when it writes the element out. */
function renderPlot(options: PlotOptions): Markup {
  const { document } = parseHTML('<!doctype html><html></html>') as Required<Pick<PlotOptions, 'document'>>
  const svg = plot({ ...options, width: page.width, document }) as SvgElement
  // The enclosing SVG sets the font, and some programs cannot read a style sheet in an SVG file.
  svg.querySelector('style')?.remove()
  for (const attribute of ['class', 'font-family', 'font-size']) svg.removeAttribute(attribute)
  svg.setAttribute('fill', page.ink)
  return { source: svg.outerHTML }
}

export function drawLines(section: ReportSection, drawing: Drawing): DrawnPlot {
  const height = 312
  const points = readPoints(section, drawing).flatMap(({ x, y, low, high, series }) =>
    x === undefined || y === undefined ? [] : [{ x, y, low: low ?? y, high: high ?? y, series }],
  )
  const bySeries = Map.groupBy(points, ({ series }) => series)
  const lines = [...bySeries.values()].map((unsorted, index) => {
    const line = unsorted.toSorted((a, b) => a.x - b.x)
    const { colour, dash } = chooseSeriesStyle(index)
    return [
      drawing.low === undefined
        ? null
        : areaY(line, { x: 'x', y1: 'low', y2: 'high', fill: colour, fillOpacity: 0.14 }),
      lineY(line, {
        x: 'x',
        y: 'y',
        stroke: colour,
        strokeDasharray: dash,
        strokeLinecap: 'butt',
        strokeWidth: 1.75,
      }),
      dot(line.length <= maxDots ? line : line.slice(-1), { x: 'x', y: 'y', r: 3, fill: colour }),
    ]
  })
  const marks = renderPlot({
    height,
    marginTop: 8,
    marginRight: 28,
    marginBottom: 44,
    marginLeft: 64,
    x: { type: 'linear', nice: 5 },
    y: { type: 'linear', nice: 5 },
    marks: [
      gridY(gridStyle),
      axisX({ ...styleAxis(drawing.x), labelOffset: 38 }),
      axisY({ ...styleAxis(drawing.y), labelOffset: 64 - page.margin }),
      lines,
    ],
  })
  return { marks, height, series: [...bySeries.keys()] }
}

/** Bars are horizontal, so that any number of names can be read. Those of one name stand together. */
export function drawBars(section: ReportSection, drawing: Drawing): DrawnPlot {
  const points = readPoints(section, drawing)
  const series = [...new Set(points.map((point) => point.series))]
  const bars = [...Map.groupBy(points, ({ name }) => name).values()]
    .flatMap((group) =>
      group.map((point, index) => ({
        ...point,
        name: index === 0 || series.length === 1 ? shortenName(point.name, maxNameLetters) : '',
        colour: chooseSeriesStyle(series.indexOf(point.series)).colour,
      })),
    )
    .map((bar, row) => ({ ...bar, row }))
  const measured = bars.filter(({ y }) => y !== undefined)
  const intervals = bars.filter(({ low, high }) => low !== undefined && high !== undefined)
  const formatValue = numberWriter(
    bars.flatMap(({ y }) => y ?? []),
    drawing.y,
  )
  const longestName = bars.reduce(
    (most, { name }) => Math.max(most, Math.min(name.length, maxNameLetters)),
    0,
  )
  const [marginRight, marginBottom] = [80, 42]
  const height = barRowHeight * bars.length + marginBottom
  const marks = renderPlot({
    height,
    marginTop: 0,
    marginRight,
    marginBottom,
    marginLeft: page.margin + 12 + 7 * longestName,
    x: { type: 'linear', zero: true, nice: 5 },
    y: { type: 'band', domain: [...bars.keys()], axis: null, paddingInner: 0.4, paddingOuter: 0.2 },
    color: { type: 'identity' },
    marks: [
      gridX(gridStyle),
      axisX({ ...styleAxis(drawing.y), labelOffset: 36 }),
      ruleX([0], { stroke: page.faint }),
      barX(measured, { x1: 0, x2: 'y', y: 'row', fill: 'colour', fillOpacity: 0.7 }),
      ruleY(intervals, { x1: 'low', x2: 'high', y: 'row', stroke: page.ink }),
      ['low', 'high'].map((end) => tickX(intervals, { x: end, y: 'row', inset: 2.5, stroke: page.ink })),
      text(bars, { y: 'row', text: 'name', frameAnchor: 'left', textAnchor: 'end', dx: -10 }),
      text(bars, {
        y: 'row',
        text: bars.map(({ y }) => formatValue(y ?? null)),
        frameAnchor: 'right',
        dx: marginRight - page.margin,
      }),
    ],
  })
  return { marks, height, series }
}
