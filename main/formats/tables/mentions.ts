/** Where a row's head and tail stand in its text. */
import { slice, type Span } from '../../../shared/text.ts'
import { isNamed, occurrencesOf, spanAtOffsets } from '../common/places.ts'
import { broken } from '../common/records.ts'

/** What a row says of one argument, with empty strings for what it leaves out. */
export interface ArgumentCells {
  readonly what: string
  readonly name: string
  readonly start: string
  readonly end: string
}

/** The one span that offsets give, or every occurrence of the name. */
export function placesOf(text: string, cells: ArgumentCells): Span[] {
  if (cells.start || cells.end) return [atOffsets(text, cells)]
  if (!cells.name) broken(`${cells.what} is empty.`)
  const found = occurrencesOf(cells.name, text)
  return found.length > 0 ? found : broken(`${cells.what}, "${cells.name}", does not occur in the text.`)
}

function atOffsets(text: string, { what, name, ...cells }: ArgumentCells): Span {
  // A data frame with an empty cell writes its whole numbers as 12.0.
  const offset = (cell: string) =>
    /^\d+([.,]0{1,2})?$/.test(cell)
      ? parseInt(cell)
      : broken(`${what} has "${cell}" as an offset, which is not a whole number.`)
  const start = offset(cells.start)
  const end = name && !cells.end ? start + Array.from(name).length : offset(cells.end)
  const span = spanAtOffsets(text, { start, end }, name, what)
  if (name && !isNamed(text, span, name))
    broken(`${what} is "${name}", but its offsets give "${slice(text, span)}".`)
  return span
}
