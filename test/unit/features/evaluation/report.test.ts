import { parse as parseCsv } from 'csv-parse/sync'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, type DefaultTreeAdapterMap } from 'parse5'
import { Parser } from 'saxen'
import { describe, expect, it } from 'vitest'
import { reportPage } from '../../../../main/formats/report/html.ts'
import { sectionFiles } from '../../../../main/formats/report/index.ts'
import { escapeLatex } from '../../../../main/formats/report/latex.ts'
import { fitMatrix } from '../../../../main/formats/report/matrix.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import { scratchFolder } from '../../../support/files.ts'

const hostile = `=<b a="1">&\\x{$}`

const sectionOf = (text: string, kind: 'bars' | 'lines' = 'bars'): ReportSection => ({
  id: `../${text}`,
  title: text,
  provenance: { metric: 'macro F1', split: 'test split', seeds: [4, 5], fingerprint: 'c0ffee' },
  columns: [text, 'Size', 'F1', 'Low', 'High'],
  rows: [
    [text, 10, -1.5, -2, 0],
    ['other', 20, null, null, null],
    ['other', 30, 3, 2, 4],
  ],
  drawing: { kind, x: kind === 'bars' ? text : 'Size', y: 'F1', low: 'Low', high: 'High', series: text },
  note: text,
})

async function written(section: ReportSection, format: 'csv' | 'latex' | 'svg') {
  const [file] = sectionFiles([section], format)
  const path = join(scratchFolder(), file!.name)
  await file!.write(path)
  return readFileSync(path, 'utf8')
}

type Node = DefaultTreeAdapterMap['node']
const nodesOf = (node: Node): Node[] => [
  node,
  ...('childNodes' in node ? node.childNodes.flatMap(nodesOf) : []),
]
const tagsOf = (source: string) => nodesOf(parse(source)).map(({ nodeName }) => nodeName)
const textsOf = (source: string) =>
  nodesOf(parse(source)).flatMap((node) => ('value' in node ? [node.value] : []))

describe("users' text stays text", () => {
  it.each(['bars', 'lines'] as const)('in a page and a chart of %s', async (kind) => {
    const page = (text: string) => reportPage(text, [sectionOf(text, kind)])
    const chart = (text: string) => written(sectionOf(text, kind), 'svg')
    for (const render of [page, chart]) {
      expect(tagsOf(await render(hostile))).toEqual(tagsOf(await render('plain')))
      expect(textsOf(await render(hostile))).toContain(hostile)
      expect(await render('a\u0001\uFFFF\uD800b')).not.toMatch(/[^\P{Cc}\n]|\uFFFF|\uFFFD|NaN|undefined/u)
    }
    expect(page(hostile)).not.toMatch(/\b(src|href)="[^#]|url\(/)
  })

  it('in a spreadsheet, where numbers stay numbers', async () => {
    const [header, row] = parseCsv(await written(sectionOf(hostile), 'csv'), { bom: true })
    expect([header![0], ...row!.slice(0, 3)]).toEqual([`'${hostile}`, `'${hostile}`, '10', '-1.5'])
  })

  it('in LaTeX', async () => {
    expect(escapeLatex('[a]_b 5% -- ^^5c\\input{x}\n\n#1 & $')).toBe(
      String.raw`{[}a{]}\_b 5\% -{}- \textasciicircum{}\textasciicircum{}5c\textbackslash{}input\{x\} \#1 \& \$`,
    )
    expect(await written(sectionOf(hostile), 'latex')).not.toContain('\\x')
  })

  it("in a file's name", () => {
    const names = sectionFiles([sectionOf('A'), sectionOf('a'), sectionOf('名')], 'csv').map(
      ({ name }) => name,
    )
    expect(names).toEqual(['a.csv', 'a-2.csv', 'section.csv'])
  })
})

it('every format names the metric, split, seeds and fingerprint', async () => {
  const section = sectionOf('plain')
  const files = await Promise.all(
    (['csv', 'latex', 'svg'] as const).map((format) => written(section, format)),
  )
  for (const text of [...files, reportPage('', [section])])
    expect(text).toMatch(/macro F1.*test split.*4,? 5.*c0ffee/s)
})

it('every format keeps the warnings', async () => {
  const section = { ...sectionOf('plain'), warnings: ['Beware.'] }
  const files = await Promise.all(
    (['csv', 'latex', 'svg'] as const).map((format) => written(section, format)),
  )
  for (const text of [...files, reportPage('', [section])]) expect(text).toContain('Beware.')
})

it('every format marks the entities of a sentence, also nested ones', async () => {
  const sentence = {
    text: 'The Bank of <Rome> & co',
    first: [{ start: 4, end: 18 }],
    second: [{ start: 12, end: 18 }],
  }
  const section = { ...sectionOf('plain'), columns: ['Sentence'], rows: [[sentence]], drawing: undefined }
  expect(await written(section, 'csv')).toContain('The <e1>Bank of <e2><Rome></e2></e1> & co')
  expect(await written(section, 'latex')).toContain(
    String.raw`The {[}\textbf{Bank of }{[}\textbf{\textless{}Rome\textgreater{}}{]}\textsubscript{2}{]}\textsubscript{1} \& co`,
  )
  expect(reportPage('', [section])).toContain(
    'The <mark class="e1">Bank of </mark><mark class="e1 e2">&lt;Rome&gt;</mark><sub>2</sub><sub>1</sub> &amp; co',
  )
})

it('a large confusion matrix keeps its most confused classes apart, and loses no pair', () => {
  const names = Array.from({ length: 72 }, (_, index) => `class ${index}`)
  const rows = names.map((name, gold) => [
    name,
    ...names.map((_, predicted) => (predicted === gold ? 5 : Number(gold === 70 && predicted === 60))),
  ])
  const fitted = fitMatrix({ ...sectionOf('plain'), isMatrix: true, columns: ['Labelled', ...names], rows })
  expect(fitted.rows.map(([name]) => name).slice(-3)).toEqual([
    '19. class 60',
    '20. class 70',
    '21. The other 52 classes',
  ])
  expect(fitted.rows[19].slice(-3)).toEqual([1, 5, 0])
  expect(fitted.rows.flatMap((row) => row.slice(1).map(Number)).reduce((sum, count) => sum + count)).toBe(361)
})

/** Reads a chart as XML, and throws if it is malformed. */
function readElements(source: string) {
  const elements: Record<string, string>[] = []
  const parser = new Parser()
  parser.on('openTag', (tag, attributes) => elements.push({ tag, ...attributes() }))
  for (const event of ['error', 'warn'])
    parser.on(event, (error) => {
      throw error
    })
  parser.parse(source)
  return elements
}

describe('a chart', () => {
  it.each(['bars', 'lines'] as const)(
    'of %s is XML with no script or style sheet, however few its rows',
    async (kind) => {
      const section = sectionOf(hostile, kind)
      for (const count of [0, 1, 2, 3]) {
        const source = await written({ ...section, rows: section.rows.slice(0, count) }, 'svg')
        const tags = readElements(source).map(({ tag }) => tag)
        expect(tags[0]).toBe('svg')
        expect(tags.filter((tag) => /script|style|foreignObject/.test(tag))).toEqual([])
        expect(source).not.toMatch(/NaN|undefined|⚠/)
      }
    },
  )

  it('draws bars from zero, in proportion to their values', async () => {
    const elements = readElements(await written(sectionOf('plain'), 'svg'))
    const bars = elements.filter(({ tag, x }) => tag === 'rect' && x !== undefined)
    const [negative, positive] = bars.map(({ x, width }) => ({ x: Number(x), width: Number(width) }))
    expect(bars).toHaveLength(2)
    expect(negative.x + negative.width).toBeCloseTo(positive.x)
    expect(positive.width / negative.width).toBeCloseTo(3 / 1.5)
  })
})
