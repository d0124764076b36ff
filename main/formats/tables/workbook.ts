/** An .xlsx file's sheets. A small file can unpack to any size and span any number of cells, so both are measured first. */
import { posix } from 'node:path'
import { fileError } from '../../../shared/errors.ts'
import { limits, pastLimit, tooLarge } from '../../../shared/limits.ts'
import { isTrue, MalformedXml, walkXml } from '../common/xml.ts'
import { readZip } from '../common/zip.ts'
import { numberFormatter } from './number-formats.ts'
import { columnNumber, readSharedStrings, readSheet, type SheetContents } from './sheet.ts'

const damaged =
  'it is damaged, protected by a password or not an .xlsx workbook; save it again as .xlsx or CSV.'

export interface Sheet extends SheetContents {
  readonly name: string
  readonly isHidden: boolean
}

export async function readWorkbook(file: string): Promise<Sheet[]> {
  const parts = await readZip(file, { wanted: (name) => /\.xml(\.rels)?$/.test(name), damaged })
  const cells = parts.values().reduce((sum, part) => sum + cellsSpanned(part.toString('latin1')), 0)
  const cause = pastLimit('it', cells, 'cells from A1 to its last filled ones', limits.workbookCells)
  if (cause) throw tooLarge({ file, cause })
  try {
    return readSheets((name) => parts.get(name)?.toString())
  } catch (error) {
    throw error instanceof MalformedXml ? fileError({ file, cause: damaged }) : error
  }
}

function readSheets(readPart: (name: string) => string | undefined): Sheet[] {
  const links = new Map<string | undefined, { type: string; part: string }>()
  walkXml(readPart('xl/_rels/workbook.xml.rels'), {
    open(element, { Id, Type = '', Target = '' }) {
      if (element === 'Relationship')
        links.set(Id, { type: posix.basename(Type), part: posix.resolve('/xl', Target).slice(1) })
    },
  })
  const readLinked = (type: string) => {
    const link = links.values().find((each) => each.type === type)
    return (link && readPart(link.part)) ?? '<none/>'
  }
  const listed: { name: string; isHidden: boolean; part: string }[] = []
  let date1904 = false
  walkXml(readPart('xl/workbook.xml'), {
    open(element, attributes) {
      if (element === 'workbookPr') date1904 = isTrue(attributes.date1904)
      const link = links.get(Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1])
      const { name = '', state = 'visible' } = attributes
      if (element === 'sheet' && link?.type === 'worksheet')
        listed.push({ name, isHidden: state !== 'visible', part: link.part })
    },
  })
  const strings = readSharedStrings(readLinked('sharedStrings'))
  const showNumber = numberFormatter(readLinked('styles'), date1904)
  return listed.map(({ part, ...sheet }) => ({ ...sheet, ...readSheet(readPart(part), strings, showNumber) }))
}

/** A cell that is only formatted closes its own tag, and takes no room. */
const rowOrCell = /<(?:\w+:)?(?:row|c)\s(?:[^<>]*?\s)??r\s*=\s*["']([^"'\d<>]*)([^"'<>]*)[^<>]*>/g

function cellsSpanned(xml: string): number {
  let [lastRow, filledRows, columns] = [0, 0, 0]
  for (const [tag, letters = '', digits] of xml.matchAll(rowOrCell)) {
    const row = Number(digits) || 0
    lastRow = Math.max(lastRow, row)
    if (!letters || tag.endsWith('/>')) continue
    filledRows = Math.max(filledRows, row)
    columns = Math.max(columns, columnNumber(letters))
  }
  // An empty row takes the memory of several cells.
  return Math.max(filledRows * columns, lastRow * 10)
}
