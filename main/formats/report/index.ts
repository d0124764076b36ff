/** Writes each section of a report to a file of its own, which names its metric, split, seeds and data fingerprint. */
import type { ReportFormat } from '../../../shared/views/comparison.ts'
import {
  isMarked,
  joinNotes,
  type MarkedSentence,
  type ReportSection,
} from '../../../shared/views/report-sections.ts'
import { writeText } from '../common/files.ts'
import { writeDelimited } from '../tables/delimited.ts'
import { latexDocument, latexTable } from './latex.ts'
import { cutSentence } from './sentences.ts'
import { svgChart } from './svg.ts'

export interface SectionFile {
  readonly name: string
  readonly write: (path: string) => Promise<void>
}

export function sectionFiles(
  sections: readonly ReportSection[],
  format: Exclude<ReportFormat, 'html'>,
): SectionFile[] {
  const taken = new Set<string>()
  const files = sections.flatMap((section): SectionFile[] => {
    const stem = freeStem(section.id, taken)
    const { drawing } = section
    const text = (extension: string, content: string) => [
      { name: stem + extension, write: (path: string) => writeText(path, [content]) },
    ]
    switch (format) {
      case 'csv':
        return [{ name: `${stem}.csv`, write: (path) => writeCsv(path, section) }]
      case 'latex':
        return text('.tex', latexTable(section, stem))
      case 'svg':
        return drawing ? text('.svg', svgChart(section, drawing, { alone: true }).source) : []
    }
  })
  if (format !== 'latex') return files
  // With another extension, the document is not among the `*.tex` tables that a script may gather.
  const document = latexDocument(files.map(({ name }) => name))
  return [...files, { name: 'report.ltx', write: (path) => writeText(path, [document]) }]
}

/** Makes an unused name that is safe as a file's name on any system, and as a LaTeX label. */
function freeStem(id: string, taken: Set<string>): string {
  const plain =
    id
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, 80) ?? 'section'
  let stem = plain
  for (let copy = 2; taken.has(stem); copy++) stem = `${plain}-${copy}`
  taken.add(stem)
  return stem
}

/** Provenance is in columns, not above the header, so that any program reads the table, and tables can be joined. */
function writeCsv(path: string, section: ReportSection): Promise<void> {
  const { columns, rows, provenance } = section
  const { metric, split, seeds, fingerprint } = provenance
  const about = [metric, split, seeds.join(' ') || 'none', fingerprint, joinNotes(section)]
  return writeDelimited(
    path,
    [...columns, 'Metric', 'Split', 'Seeds', 'Data fingerprint', 'Note'],
    rows.map((row) => [
      ...row.map((cell) => (isMarked(cell) ? tagEntities(cell) : (cell ?? undefined))),
      ...about,
    ]),
  )
}

/** Marks the entities with SemEval's tags. */
const tagEntities = (sentence: MarkedSentence): string =>
  cutSentence(sentence)
    .flatMap(({ text, opens, closes }) => [
      ...opens.map((entity) => `<e${entity}>`),
      text,
      ...closes.map((entity) => `</e${entity}>`),
    ])
    .join('')
