/** Excel workbooks, read as tables: every sheet whose header is understood, or else the first. */
import { fileError } from '../../shared/errors.ts'
import type { Format, ReadOptions } from './format.ts'
import { isUsable, layoutOf } from './tables/columns.ts'
import { isBlank, openingRows, previewOf, readTable } from './tables/table.ts'
import { readWorkbook } from './tables/workbook.ts'

export const xlsx: Format = {
  id: 'xlsx',
  name: 'Excel workbook',
  extensions: ['.xlsx', '.xlsm'],
  binary: true,
  recognises: ({ text, extension }) =>
    text.startsWith('PK\x03\x04') && (xlsx.extensions.includes(extension) || text.includes('xl/workbook')),
  async *read(path, options) {
    for (const { rows, opening } of await sheetsOf(path, options)) {
      yield* readTable(rows, layoutOf(opening, options.columns), path, options)
    }
  },
  async previewTable(path, options) {
    const [first] = await sheetsOf(path, options)
    return previewOf(first.opening, options.columns)
  },
}

/** A user's mapping was made for the previewed sheet, so it applies only to sheets with the same header. */
async function sheetsOf(path: string, { columns }: ReadOptions) {
  const workbook = await readWorkbook(path)
  const sheets = workbook
    .map(({ sheet, data }) => {
      const place = workbook.length > 1 ? `sheet "${sheet}"` : undefined
      const rows = data
        .map((cells, index) => ({ value: cells.map(cellText), line: index + 1, place }))
        .filter(({ value }) => !isBlank(value))
      const opening = rows.slice(0, openingRows).map(({ value }) => value)
      return { rows, opening, layout: layoutOf(opening) }
    })
    .filter(({ rows, layout }) => rows.length > layout.skipped)
  const understood = sheets.filter(({ layout }) => isUsable(layout.columns))
  const [first = sheets[0], ...others] = understood
  if (!first) throw fileError({ file: path, cause: 'the workbook has no rows.' })
  return [
    first,
    ...others.filter(({ layout }) => !columns || String(layout.header) === String(first.layout.header)),
  ] as const
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace('T00:00:00.000Z', '')
  return typeof cell === 'string' || typeof cell === 'number' || typeof cell === 'boolean' ? String(cell) : ''
}
