/** A report as one page that needs nothing else. It has no date, so the same results give the same file. */
import { escapeUTF8 } from 'entities/escape'
import { plural } from '../../../shared/text.ts'
import {
  describeProvenance,
  type MarkedSentence,
  type ReportSection,
} from '../../../shared/views/report-sections.ts'
import { getColumns } from './columns.ts'
import { markup } from './markup.ts'
import { fitMatrix } from './matrix.ts'
import { cutSentence } from './sentences.ts'
import { svgChart } from './svg.ts'

/** A table with more rows is folded away if a chart shows the same figures. */
const rowsBesideChart = 25

/** A column with a cell longer than this is taken to hold sentences, and is made wider. */
const proseLetters = 150

const style = markup`
body { max-width: 960px; margin: 40px auto; padding: 0 24px; background: #fff; color: #1b1c22; font: 14px/1.5 system-ui, sans-serif; }
h1, h2, p, li { overflow-wrap: anywhere; }
h1 { font-size: 26px; }
h2 { margin: 0 0 4px; font-size: 17px; }
nav ol { columns: 2 320px; column-gap: 48px; }
a, summary { color: #5348d0; text-decoration: none; cursor: pointer; }
section { margin-top: 28px; padding-top: 20px; border-top: 1px solid #cdced6; }
p { margin: 4px 0; color: #565863; font-size: 13px; }
section > svg { display: block; max-width: 100%; height: auto; break-inside: avoid; }
table { margin-top: 12px; border-collapse: collapse; font-size: 13px; }
th, td { padding: 4px 10px; border-bottom: 1px solid #e4e4e9; text-align: start; vertical-align: top; overflow-wrap: break-word; }
td { max-width: 420px; unicode-bidi: plaintext; }
th { color: #565863; font-weight: 500; vertical-align: bottom; }
.number { text-align: end; font-variant-numeric: tabular-nums; }
.prose { min-width: min(420px, 45vw); }
.warnings { margin: 12px 0 0; padding: 8px 12px 8px 28px; border-inline-start: 3px solid #b86e00; background: #fdf6e7; font-size: 13px; }
.repeated { margin-top: 8px; font-size: 13px; }
.repeated summary { color: #8a5300; }
mark { color: inherit; font-weight: 600; }
mark.e1 { background: #dfe7ff; }
mark.e2 { background: #ffe6c7; }
sub { margin-inline-start: 1px; color: #565863; font-size: 10px; line-height: 0; }
.matrix { font-size: 12px; font-variant-numeric: tabular-nums; }
.matrix td, .matrix th { min-width: 22px; padding: 3px 4px; text-align: center; vertical-align: middle; }
.matrix th:first-child { max-width: 300px; text-align: start; overflow-wrap: anywhere; }
.matrix td { background: rgb(213 94 0 / var(--share, 0%)); }
.matrix td.hit { background: rgb(83 72 208 / var(--share)); font-weight: 600; }
.matrix td.empty { color: #b4b5bf; }
@media print { nav { display: none; } h2, p { break-after: avoid; } }
`

export function reportPage(project: string, sections: readonly ReportSection[]): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${project}: a Relata report</title>
<style>${style}</style>
</head>
<body>
<h1>${project}</h1>
<p>A Relata report. Precision, recall and F1 are percentages, and a dash stands where there is no figure.</p>
<nav><ol>
${sections.map(({ title }, index) => markup`<li><a href="#section-${index + 1}">${title}</a></li>\n`)}</ol></nav>
${sections.map(fitMatrix).map(buildSection)}</body>
</html>
`.source
}

function buildSection(section: ReportSection, index: number, sections: readonly ReportSection[]) {
  const { title, provenance, note, drawing, rows, isMatrix } = section
  const table = isMatrix ? buildMatrix(section) : buildTable(section)
  return markup`<section id="section-${index + 1}">
<h2>${index + 1}. ${title}</h2>
<p>${describeProvenance(provenance)}</p>
${note !== undefined && markup`<p>${note}</p>\n`}${drawing && svgChart(section, drawing, { alone: false })}${
    drawing && rows.length > rowsBesideChart
      ? markup`<details><summary>The figures</summary>${table}</details>`
      : table
  }
${buildWarnings(section, sections.slice(0, index))}</section>\n`
}

/** A warning is in sight where it first applies. Later sections fold it away. */
function buildWarnings({ warnings = [] }: ReportSection, earlier: readonly ReportSection[]) {
  const { fresh, repeated } = Object.groupBy(warnings, (warning) =>
    earlier.some((section) => section.warnings?.includes(warning)) ? 'repeated' : 'fresh',
  )
  const list = (some: readonly string[]) =>
    markup`<ul class="warnings" aria-label="Warnings">${some.map((warning) => markup`<li>${warning}</li>`)}</ul>\n`
  return [
    fresh && list(fresh),
    repeated &&
      markup`<details class="repeated"><summary>${plural(repeated.length, 'earlier warning applies', 'earlier warnings apply')} here too</summary>${list(repeated)}</details>\n`,
  ]
}

const markSentence = (sentence: MarkedSentence) =>
  cutSentence(sentence).map(({ text, within, closes }) => {
    const escaped = { source: escapeUTF8(text) }
    return within.length === 0
      ? escaped
      : markup`<mark class="${within.map((entity) => `e${entity}`).join(' ')}">${escaped}</mark>${closes.map((entity) => markup`<sub>${entity}</sub>`)}`
  })

/** A cell is shaded by its share of its row. */
function buildMatrix({ columns, rows }: ReportSection) {
  const body = rows.map(([name, ...cells], row) => {
    const counts = cells.map(Number)
    const total = counts.reduce((sum, count) => sum + count, 0)
    const shaded = counts.map((count, column) =>
      count === 0
        ? markup`<td class="empty">0</td>`
        : markup`<td${row === column && markup` class="hit"`} style="--share: ${10 + (45 * count) / total}%">${count.toLocaleString('en')}</td>`,
    )
    return markup`<tr><th scope="row">${typeof name === 'string' && name}</th>${shaded}</tr>\n`
  })
  return markup`<table class="matrix">
<thead><tr>${columns.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>
${body}</tbody>
</table>`
}

function buildTable(section: ReportSection) {
  const columns = getColumns(section).map((column) => ({
    ...column,
    kind: column.numeric
      ? markup` class="number"`
      : column.cells.some((cell) => cell.length > proseLetters) && markup` class="prose"`,
  }))
  const buildCell = ({ cells, sentences, kind }: (typeof columns)[number], row: number) =>
    markup`<td${kind}>${sentences[row] ? markSentence(sentences[row]) : cells[row]}</td>`
  const rows = section.rows.map(
    (_, row) => markup`<tr>${columns.map((column) => buildCell(column, row))}</tr>\n`,
  )
  return markup`<table>
<thead><tr>${columns.map(({ name, kind }) => markup`<th scope="col"${kind}>${name}</th>`)}</tr></thead>
<tbody>
${rows}</tbody>
</table>`
}
