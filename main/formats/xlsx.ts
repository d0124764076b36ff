/** Excel workbooks, read as tables: every visible sheet that is understood, or else the first. A written one holds the facts. */
import { fileError } from '../../shared/errors.ts'
import { findSplitInName, splitNames } from '../../shared/splits.ts'
import type { Format, ReadOptions } from './format.ts'
import { factFeatures, readGraph } from './knowledge/graph.ts'
import { guardRow, recogniseSheet, writeWorkbook } from './knowledge/workbook.ts'
import { previewRows, readRows } from './records/tables.ts'
import { joinRepeats } from './tables/documents.ts'
import { findLayout, hasLabelsAlone } from './tables/layout.ts'
import { readWorkbook } from './tables/workbook.ts'

export const xlsx: Format = {
  id: 'xlsx',
  name: 'Excel workbook',
  extensions: ['.xlsx', '.xlsm'],
  binary: true,
  holds: factFeatures,
  recognises: ({ text, extension }) =>
    text.startsWith('PK\x03\x04') && (xlsx.extensions.includes(extension) || text.includes('xl/workbook')),
  async *read(path, options) {
    const { chosen, all } = await chooseSheets(path, options)
    const items = readSheets(all, chosen, path, options)
    const hasSheetPerAnnotator =
      chosen.length > 1 && chosen.every(({ layout }) => layout.columns.annotator !== undefined)
    yield* hasSheetPerAnnotator ? joinRepeats(items, options) : items
  },
  async previewMapping(path, options) {
    const { first } = await chooseSheets(path, options)
    return previewRows(first.cells, options)
  },
  write: (items, path, options) => writeWorkbook(path, readGraph(items, xlsx, options), options),
}

type Sheets = Awaited<ReturnType<typeof chooseSheets>>['all']

async function* readSheets(all: Sheets, chosen: Sheets, path: string, options: ReadOptions) {
  const { assume, passOver } = options
  for (const sheet of all) {
    const { name, isHidden, rows, hiddenRows, isFiltered, uncalculated, layout } = sheet
    if (!chosen.includes(sheet)) {
      const count = rows.length + hiddenRows
      if (count > 0) passOver?.(`rows of the ${isHidden ? 'hidden ' : ''}sheet "${name}"`, count)
      continue
    }
    if (isFiltered) assume?.(`The sheet "${name}" has a filter on, and the rows that it hides were read too.`)
    if (hiddenRows > 0) passOver?.(`hidden rows of the sheet "${name}"`, hiddenRows)
    if (uncalculated > 0) passOver?.('formulas that were saved without a result', uncalculated)
    // A lone sheet may be called "test" for any reason.
    const defaultSplit =
      chosen.length > 1 && layout.columns.text !== undefined ? findSplitInName(name) : undefined
    if (defaultSplit)
      assume?.(`The sheet "${name}" was read as part of the ${splitNames[defaultSplit]} split.`)
    yield* readRows(rows, path, { ...options, defaultSplit })
  }
}

/** A user's mapping was made for the previewed sheet, so it applies only to sheets with the same header. */
async function chooseSheets(path: string, { columns, mapping }: ReadOptions) {
  const workbook = await readWorkbook(path)
  const all = workbook.map((sheet) => {
    const place = workbook.length > 1 ? `sheet "${sheet.name}"` : undefined
    const header = sheet.rows[0]?.value ?? []
    const exported = recogniseSheet(sheet.name, header)
    const rows = sheet.rows
      .filter(({ isHidden }) => sheet.isFiltered || !isHidden)
      .map(({ value, line }) => ({
        value: exported === 'facts' ? guardRow(value, header) : value,
        line,
        place,
      }))
    const cells = rows.map(({ value }) => value)
    const hiddenRows = sheet.rows.length - rows.length
    return { ...sheet, exported, rows, cells, hiddenRows, layout: findLayout(cells) }
  })
  // An export's evidence has no offsets, and repeats its facts.
  const filled = all.filter(
    ({ isHidden, exported, rows, layout }) =>
      !isHidden && exported !== 'details' && rows.length > layout.skipped,
  )
  // A legend lists the relations with their descriptions.
  const readable = filled.filter(
    ({ layout, cells }) => !layout.refusal && !hasLabelsAlone(layout.columns, cells),
  )
  const named = readable.filter(
    ({ layout }) => Object.keys(layout.columns).length > Object.keys(layout.inferred).length,
  )
  // Beside a real table, a sheet of sentences or of three unnamed columns is more likely to be notes than data.
  const likeliest = [
    named,
    readable.filter(({ layout }) => layout.columns.relation !== undefined),
    readable,
    filled,
  ]
  const [first, ...others] = likeliest.find(({ length }) => length > 0) ?? []
  if (!first) throw fileError({ file: path, cause: 'the workbook has no rows in a visible sheet.' })
  const hasSameHeader = ({ layout }: typeof first) => String(layout.header) === String(first.layout.header)
  return {
    all,
    first,
    chosen: [
      first,
      ...((columns ?? mapping) ? filled.filter((sheet) => sheet !== first && hasSameHeader(sheet)) : others),
    ],
  }
}
