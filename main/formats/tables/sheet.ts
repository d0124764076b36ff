/** One sheet of a workbook, with each cell as the text that it shows. */
import { isBlank } from './cells.ts'
import type { NumberFormatter } from './number-formats.ts'
import { isTrue, MalformedXml, walkXml, type Attributes } from '../common/xml.ts'

export interface SheetRow {
  readonly value: string[]
  readonly line: number
  readonly isHidden: boolean
}

export interface SheetContents {
  /** The rows that are not blank, padded to one length. */
  readonly rows: readonly SheetRow[]
  /** A filter is on, which hides rows for the moment only. */
  readonly isFiltered: boolean
  /** Formulas that were saved without a result, as scripts write them. */
  readonly uncalculated: number
}

const lastColumn = 16_384

/** From 1, for A. */
export const columnNumber = (letters: string): number =>
  Buffer.from(letters).reduce((column, letter) => column * 26 + letter - 64, 0)

function parseAddress(address: string) {
  const [, letters = '', digits] = /^([A-Z]*)(\d*)$/.exec(address) ?? []
  const column = columnNumber(letters) - 1
  if (column < 0 || column >= lastColumn) throw new MalformedXml()
  return { column, line: Number(digits) }
}

/** Gathers the text of values and strings, less their phonetic readings. */
function textGatherer() {
  let [gathered, inText, inReading] = ['', false, false]
  const mark = (element: string, isOpen: boolean) => {
    if (element === 't' || element === 'v') inText = isOpen
    if (element === 'rPh') inReading = isOpen
  }
  return {
    mark,
    add: (text: string) => void (gathered += inText && !inReading ? text : ''),
    take(): string {
      const text = gathered.replace(/_x([\dA-F]{4})_/gi, (_, code: string) =>
        String.fromCharCode(parseInt(code, 16)),
      )
      gathered = ''
      return text
    },
  }
}

export function readSharedStrings(xml: string): string[] {
  const strings: string[] = []
  const gatherer = textGatherer()
  walkXml(xml, {
    open: (element) => gatherer.mark(element, true),
    text: gatherer.add,
    close(element) {
      gatherer.mark(element, false)
      if (element === 'si') strings.push(gatherer.take())
    },
  })
  return strings
}

export function readSheet(
  xml: string | undefined,
  strings: readonly string[],
  showNumber: NumberFormatter,
): SheetContents {
  const rows: SheetRow[] = []
  const merges: string[] = []
  const gatherer = textGatherer()
  let row: SheetRow = { value: [], line: 0, isHidden: false }
  let cell = { column: -1, attributes: {} as Attributes, isFormula: false }
  let [isFiltered, uncalculated, width] = [false, 0, 0]
  walkXml(xml, {
    open(element, attributes) {
      gatherer.mark(element, true)
      if (element === 'row') {
        row = { value: [], line: Number(attributes.r) || row.line + 1, isHidden: isTrue(attributes.hidden) }
        cell.column = -1
      } else if (element === 'c') {
        const column = attributes.r ? parseAddress(attributes.r).column : cell.column + 1
        cell = { column, attributes, isFormula: false }
      } else if (element === 'f') cell.isFormula = true
      else if (element === 'filterColumn') isFiltered = true
      else if (element === 'mergeCell' && attributes.ref) merges.push(attributes.ref)
    },
    text: gatherer.add,
    close(element) {
      gatherer.mark(element, false)
      if (element === 'row' && row.value.length > 0) rows.push(row)
      if (element !== 'c') return
      const stored = gatherer.take()
      if (!stored && cell.isFormula && cell.attributes.t !== 'str') uncalculated++
      if (!stored) return
      row.value[cell.column] = showCell(stored, cell.attributes, strings, showNumber)
      width = Math.max(width, cell.column + 1)
    },
  })
  fillMergedCells(rows, merges)
  const padded = rows.map((each) => ({
    ...each,
    value: Array.from({ length: width }, (_, at) => each.value[at] ?? ''),
  }))
  return { rows: padded.filter(({ value }) => !isBlank(value)), isFiltered, uncalculated }
}

function showCell(
  stored: string,
  { t: type = 'n', s: style }: Attributes,
  strings: readonly string[],
  showNumber: NumberFormatter,
) {
  if (type === 's') return strings[Number(stored)] ?? ''
  if (type === 'b') return isTrue(stored) ? 'TRUE' : 'FALSE'
  if (type === 'd') return stored.replace(/T00:00:00(\.0+)?Z?$/, '')
  return type === 'n' && Number.isFinite(Number(stored))
    ? showNumber(Number(stored), Number(style ?? 0))
    : stored
}

/** A cell that is merged over several rows, such as a sentence beside its pairs, belongs to each of them. */
function fillMergedCells(rows: readonly SheetRow[], merges: readonly string[]): void {
  const positions = new Map(rows.map(({ line }, index) => [line, index]))
  for (const range of merges) {
    const [first, last] = range.split(':').map(parseAddress)
    const top = positions.get(first?.line ?? 0)
    if (!first || !last || top === undefined) continue
    const text = rows[top]?.value[first.column] ?? ''
    for (let index = top + 1, row; (row = rows[index]) && row.line <= last.line; index++)
      row.value[first.column] = text
  }
}
