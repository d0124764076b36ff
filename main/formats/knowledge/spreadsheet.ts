/**
 * Writes tables as an Excel workbook (ECMA-376), each with a frozen header and a filter. It is streamed, since a full
 * sheet's XML is longer than a string can be. Every text is an inline string, so none can be a formula.
 */
import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { escapeUTF8 } from 'entities/escape'
import { Zip, ZipDeflate } from 'fflate'
import { explain } from '../common/files.ts'
import type { WriteOptions } from '../format.ts'

export interface Column<Row> {
  readonly name: string
  /** Long text wraps, and a fraction shows two decimals. */
  readonly style?: 'wrapped' | 'fraction'
  readonly read: (row: Row) => string | number | undefined
}

export interface Sheet {
  readonly name: string
  readonly listXml: (lose: WriteOptions['lose']) => Iterable<string>
}

/** Excel's limits. The header takes one of a sheet's rows. */
const excel = { rows: 1_048_576, characters: 32_767 }
const widths = { least: 10, most: 40, wrapped: 80, rowsMeasured: 1000 }

/** A table as one sheet, or as "Facts", "Facts 2" and so on if it has more rows than a sheet holds. */
export function toSheets<Row>(
  name: string,
  columns: readonly Column<Row>[],
  rows: readonly Row[],
  rowsPerSheet = excel.rows - 1,
): Sheet[] {
  return Array.from({ length: Math.ceil(rows.length / rowsPerSheet) || 1 }, (_, index) => ({
    name: index === 0 ? name : `${name} ${index + 1}`,
    listXml: (lose) =>
      listSheetXml(columns, rows.slice(index * rowsPerSheet, (index + 1) * rowsPerSheet), lose),
  }))
}

const schemas = 'http://schemas.openxmlformats.org'
const mainNamespace = `xmlns="${schemas}/spreadsheetml/2006/main"`
const relationships = `${schemas}/officeDocument/2006/relationships`

/** The places of the cell formats in `stylesXml`. */
const styles = { plain: 0, header: 1, fraction: 2, wrapped: 3, quoted: 4, wrappedQuoted: 5 }
const cellFormat = (attributes: string, wraps = false) =>
  `<xf ${attributes} borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"><alignment vertical="top" wrapText="${Number(wraps)}"/></xf>`
const plain = 'numFmtId="0" fontId="0" fillId="0"'
const stylesXml = `<styleSheet ${mainNamespace}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FFE8EAED"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf ${plain} borderId="0"/></cellStyleXfs>
<cellXfs count="6">
${cellFormat(plain)}
${cellFormat('numFmtId="0" fontId="1" fillId="2"')}
${cellFormat('numFmtId="2" fontId="0" fillId="0"')}
${cellFormat(plain, true)}
${cellFormat(`${plain} quotePrefix="1"`)}
${cellFormat(`${plain} quotePrefix="1"`, true)}
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`

/** A for 0, and AA for 26. */
const spellColumn = (index: number): string =>
  (index < 26 ? '' : spellColumn(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))

/** A workbook writes what XML cannot as _x0001_, and so must escape the underscore of text that looks like that. */
const escapeText = (text: string) =>
  escapeUTF8(text.toWellFormed()).replace(
    /[^\t\n\u0020-\uFFFD\u{10000}-\u{10FFFF}]|_(?=x[\dA-Fa-f]{4})/gu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  )

function* listSheetXml<Row>(
  columns: readonly Column<Row>[],
  rows: readonly Row[],
  lose: WriteOptions['lose'],
): Generator<string> {
  function spellCell(
    address: string,
    value: string | number | undefined,
    style: keyof typeof styles = 'plain',
  ) {
    if (value === undefined || value === '') return ''
    if (typeof value === 'number') return `<c r="${address}" s="${styles[style]}"><v>${value}</v></c>`
    const isTooLong = value.length > excel.characters
    if (isTooLong)
      lose(`ends of texts longer than a cell's ${excel.characters.toLocaleString('en')} characters`)
    const text = isTooLong ? `${value.slice(0, excel.characters - 1)}…` : value
    // The quote prefix keeps such a text from becoming a formula when somebody edits its cell.
    const kept = /^[=+\-@]/.test(text) ? (style === 'wrapped' ? 'wrappedQuoted' : 'quoted') : style
    return `<c r="${address}" s="${styles[kept]}" t="inlineStr"><is><t xml:space="preserve">${escapeText(text)}</t></is></c>`
  }
  const letters = columns.map((_, index) => spellColumn(index))
  const spellRow = (line: number, spell: (column: Column<Row>, address: string) => string) =>
    `<row r="${line}">${columns.map((column, index) => spell(column, `${letters[index] ?? ''}${line}`)).join('')}</row>`
  const measured = rows.slice(0, widths.rowsMeasured)
  const spellWidth = ({ name, style, read }: Column<Row>, index: number) => {
    const lengths = style === 'fraction' ? [] : measured.map((row) => String(read(row) ?? '').length + 2)
    // The filter's button takes room in the header.
    const wanted = Math.max(widths.least, name.length + 4, ...lengths)
    const width = Math.min(wanted, style === 'wrapped' ? widths.wrapped : widths.most)
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`
  }
  const range = `A1:${letters.at(-1) ?? 'A'}${rows.length + 1}`

  yield `<worksheet ${mainNamespace}><dimension ref="${range}"/><sheetViews><sheetView workbookViewId="0">`
  yield '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
  yield `<cols>${columns.map(spellWidth).join('')}</cols><sheetData>`
  yield spellRow(1, ({ name }, address) => spellCell(address, name, 'header'))
  for (const [index, row] of rows.entries())
    yield spellRow(index + 2, ({ read, style }, address) => spellCell(address, read(row), style))
  yield `</sheetData><autoFilter ref="${range}"/></worksheet>`
}

type Part = readonly [name: string, xml: Iterable<string>]

function listParts(sheets: readonly Sheet[], lose: WriteOptions['lose']): Part[] {
  const getFile = (index: number) => `worksheets/sheet${index + 1}.xml`
  const declare = (part: string, type: string) =>
    `<Override PartName="/xl/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`
  const link = (targets: readonly (readonly [type: string, target: string])[]) => [
    `<Relationships xmlns="${schemas}/package/2006/relationships">`,
    ...targets.map(
      ([type, target], index) =>
        `<Relationship Id="rId${index + 1}" Type="${relationships}/${type}" Target="${target}"/>`,
    ),
    '</Relationships>',
  ]
  const contentTypes = [
    `<Types xmlns="${schemas}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    declare('workbook.xml', 'sheet.main'),
    declare('styles.xml', 'styles'),
    ...sheets.map((_, index) => declare(getFile(index), 'worksheet')),
    '</Types>',
  ]
  const workbook = [
    `<workbook ${mainNamespace} xmlns:r="${relationships}"><bookViews><workbookView/></bookViews><sheets>`,
    ...sheets.map(
      ({ name }, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
    ),
    '</sheets></workbook>',
  ]
  const sheetLinks = sheets.map((_, index) => ['worksheet', getFile(index)] as const)
  return [
    ['[Content_Types].xml', contentTypes],
    ['_rels/.rels', link([['officeDocument', 'xl/workbook.xml']])],
    ['xl/workbook.xml', workbook],
    ['xl/_rels/workbook.xml.rels', link([...sheetLinks, ['styles', 'styles.xml']])],
    ['xl/styles.xml', [stylesXml]],
    ...sheets.map(({ listXml }, index): Part => [`xl/${getFile(index)}`, listXml(lose)]),
  ]
}

const charactersPerPush = 2 ** 20

function* zipParts(parts: readonly Part[]): Generator<Uint8Array> {
  const ready: Uint8Array[] = []
  const zip = new Zip((error, bytes) => {
    if (error) throw error
    ready.push(bytes)
  })
  for (const [name, pieces] of parts) {
    const entry = new ZipDeflate(name)
    zip.add(entry)
    let xml = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    for (const piece of pieces) {
      xml += piece
      if (xml.length < charactersPerPush) continue
      entry.push(Buffer.from(xml))
      xml = ''
      yield* ready.splice(0)
    }
    entry.push(Buffer.from(xml), true)
  }
  zip.end()
  yield* ready
}

export const writeSheets = (path: string, sheets: readonly Sheet[], { lose }: WriteOptions): Promise<void> =>
  pipeline(zipParts(listParts(sheets, lose)), createWriteStream(path)).catch(explain(path))
