/**
 * A section's chart as an SVG document: its plot, with a legend, a title and a caption around it. Plot makes those
 * three as HTML, which an SVG file cannot hold, so they are laid out here. The result uses no style sheet, script or
 * font file, so any program can open it.
 */
import {
  describeProvenance,
  joinNotes,
  type Drawing,
  type ReportSection,
} from '../../../shared/views/report-sections.ts'
import { printable } from './columns.ts'
import { markup, type Markup } from './markup.ts'
import { chooseSeriesStyle, drawBars, drawLines, page, shortenName } from './plots.ts'

interface Block {
  readonly marks: Markup
  readonly height: number
}

/** With `alone`, the chart is a file of its own, and includes its title and provenance. */
export function svgChart(section: ReportSection, drawing: Drawing, { alone }: { alone: boolean }): Markup {
  const plot = (drawing.kind === 'lines' ? drawLines : drawBars)(section, drawing)
  const about = `${describeProvenance(section.provenance)} ${joinNotes(section)}`
  const blocks = [
    alone && drawParagraph(section.title, 14, markup`font-weight="bold"`),
    plot.series.length > 1 && drawLegend(plot.series, drawing.kind),
    plot,
    alone && drawParagraph(about, 10, markup`fill="${page.faint}"`),
  ].filter((block) => block !== false)

  let height = page.margin
  const stacked = blocks.map((block) => {
    const top = height
    height += block.height + 8
    return markup`<g transform="translate(0 ${top})">${block.marks}</g>\n`
  })
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${page.width}" height="${height}" viewBox="0 0 ${page.width} ${height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="${page.ink}">
<title>${section.title}</title>
<rect width="100%" height="100%" fill="#fff"/>
${stacked}</svg>\n`
}

/** SVG does not wrap text, so lines are cut by a generous guess at the width of a letter. */
function drawParagraph(text: string, size: number, style: Markup): Block {
  const letters = Math.floor((page.width - 2 * page.margin) / (0.56 * size))
  const lines = printable(text).match(new RegExp(`\\S.{0,${letters - 1}}(?= |$)|\\S{${letters}}`, 'gu')) ?? []
  const leading = 1.35 * size
  const marks = lines.map(
    (line, index) => markup`<text x="${page.margin}" y="${size + index * leading}">${line}</text>\n`,
  )
  return { marks: markup`<g font-size="${size}" ${style}>${marks}</g>`, height: lines.length * leading }
}

function drawLegend(series: readonly string[], kind: Drawing['kind']): Block {
  const [perRow, rowHeight] = [2, 18]
  const marks = series.map((name, index) => {
    const x = page.margin + ((index % perRow) * (page.width - 2 * page.margin)) / perRow
    const y = (Math.floor(index / perRow) + 0.5) * rowHeight
    const { colour, dash } = chooseSeriesStyle(index)
    return markup`<path d="M${x} ${y}h28" stroke-width="${kind === 'lines' ? 2 : 10}" stroke="${colour}" stroke-dasharray="${kind === 'lines' ? dash : 'none'}"/><text x="${x + 34}" y="${y + 4}">${shortenName(name, 40)}</text>\n`
  })
  return { marks: markup`${marks}`, height: Math.ceil(series.length / perRow) * rowHeight }
}
