/** Where a row's head and tail stand in its text. */
import { normalise, slice, type Span } from '../../../shared/text.ts'
import { offsetsOf } from '../common/offsets.ts'
import { broken, checkedSpan } from '../common/records.ts'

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
  const found = occurrences(text, cells.name)
  return found.length > 0 ? found : broken(`${cells.what}, "${cells.name}", does not occur in the text.`)
}

/** Offsets count code points, unless the name shows that they count UTF-16 units. */
function atOffsets(text: string, { what, name, ...cells }: ArgumentCells): Span {
  // A data frame with an empty cell writes its whole numbers as 12.0.
  const offset = (cell: string) =>
    /^\d+([.,]0{1,2})?$/.test(cell)
      ? parseInt(cell)
      : broken(`${what} has "${cell}" as an offset, which is not a whole number.`)
  const start = offset(cells.start)
  const end = name && !cells.end ? start + Array.from(name).length : offset(cells.end)
  const { toUnits } = offsetsOf(text)
  const span = { start: toUnits(start), end: toUnits(end) }
  if (!name) return checkedSpan(text, span, what)
  const fitting = [span, { start, end }].find(
    (candidate) => normalise(slice(text, candidate)) === normalise(name),
  )
  if (fitting) return checkedSpan(text, fitting, what)
  return broken(
    `${what} is "${name}", but characters ${start} to ${end} (from 0, the end excluded) are "${slice(text, span)}".`,
  )
}

/** Whole words if there are any, and of those the ones in the same case if there are any. */
function occurrences(text: string, name: string): Span[] {
  const pattern = name
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s+/g, '\\s+')
    .replace(/['‘’]/g, "['‘’]")
  const all = Array.from(text.matchAll(new RegExp(pattern, 'gi')), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }))
  const words = all.filter(({ start, end }) => !splitsWord(text, start) && !splitsWord(text, end))
  const candidates = words.length > 0 ? words : all
  const exact = candidates.filter((span) => slice(text, span) === name)
  return exact.length > 0 ? exact : candidates
}

const splitsWord = (text: string, at: number) =>
  at > 0 && /^[\p{L}\p{M}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1))
