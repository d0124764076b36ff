/** A workbook's numbers as its cells show them: 02134, 7%, 1915-12-10. */
import ssf from 'ssf'
import { walkXml } from '../common/xml.ts'

export type NumberFormatter = (value: number, style: number) => string

/** Excel shows its built-in dates and times in the manner of each computer, so those are given as ISO 8601. */
const localFormats: Readonly<Partial<Record<number, string>>> = {
  14: 'yyyy-mm-dd',
  20: 'hh:mm',
  21: 'hh:mm:ss',
  22: 'yyyy-mm-dd hh:mm',
}
const isEastAsianDate = (id: number) =>
  (id >= 27 && id <= 31) || (id >= 34 && id <= 36) || (id >= 50 && id <= 58)

export function numberFormatter(stylesXml: string, date1904: boolean): NumberFormatter {
  const codes = new Map<number, string>()
  const formatIds: number[] = []
  let inCellStyles = false
  walkXml(stylesXml, {
    open(element, { numFmtId = '0', formatCode = '' }) {
      if (element === 'numFmt' && !codes.has(Number(numFmtId))) codes.set(Number(numFmtId), formatCode)
      if (element === 'cellXfs') inCellStyles = true
      if (element === 'xf' && inCellStyles) formatIds.push(Number(numFmtId))
    },
    close(element) {
      if (element === 'cellXfs') inCellStyles = false
    },
  })
  return (value, style) => {
    const id = formatIds[style] ?? 0
    const code = codes.get(id) ?? localFormats[isEastAsianDate(id) ? 14 : id] ?? id
    // Excel keeps 15 digits. Its General format would shorten a long id to fit the column.
    const plain = String(Number(value.toPrecision(15)))
    if (code === 0 || code === 49 || /^(general|@)$/i.test(String(code))) return plain
    try {
      const shown = ssf.format(code, value, { date1904 }).trim()
      return (id === 21 ? shown.replace(/:00$/, '') : shown) || plain
    } catch {
      // The library throws for a format that it does not know.
      return plain
    }
  }
}
