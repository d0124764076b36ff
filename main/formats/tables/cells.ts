/** What a single cell holds. */

/** A spreadsheet runs a cell that begins with = + - or @. An apostrophe before it keeps it text. */
export const guard = (cell: string): string => cell.replace(/^'*[=+\-@\t\r]/, "'$&")

export const unguard = (cell: string): string =>
  cell.startsWith("'") && marksMissingName(cell.slice(1))
    ? cell.slice(1)
    : cell.replace(/^'(?='*[=+\-@\t\r])/, '')

/** What databases, data frames, spreadsheets and people put in a cell that has no value. */
const missing =
  /^(null|NULL|nan|NaN|NaT|<NA>|\\N|#N\/A|#[A-Z/0]+[!?]|[-–—]+|\?+|\((blank|null|empty)\)|undefined)$/
const missingInAnyCase = new RegExp(missing.source, 'i')

/** `NA` and `None` are not among these, because as labels they mean "no relation". */
export const marksMissingLabel = (cell: string): boolean => missingInAnyCase.test(cell)

/** Case matters, because "Na", "Nan" and "Null" are names. */
export const marksMissingName = (cell: string): boolean =>
  missing.test(cell) || /^(NA|N\/A|n\/a|None)$/.test(cell)

/** An apostrophe also keeps a name such as NA from being read as an empty cell. */
export const guardName = (name: string): string =>
  marksMissingName(name) && !name.startsWith('-') ? `'${name}` : name

/** Whether a cell marks a missing id, type, offset or the like. */
export const marksMissingDetail = (cell: string): boolean =>
  marksMissingLabel(cell) ||
  marksMissingName(cell) ||
  /^(na|n\.a\.|none|NONE|nil|NIL|[Uu]nknown|-1|CUI-less)$/.test(cell)

/** A data frame with an empty cell writes its whole numbers as 12.0. */
export const withoutZeroFraction = (cell: string): string => cell.replace(/(?<=^-?\d+)\.0+$/, '')

/** Takes 12, 12.0, 1.2E+01 and 1,200. */
export function parseWholeNumber(cell: string): number | undefined {
  const plain = cell.normalize('NFKC').replace(/(?<=^[1-9]\d{0,2}),(?=\d{3}$)/, '')
  const number = /^\d+([.,]\d+)?(e\+?\d+)?$/i.test(plain) ? Number(plain.replace(',', '.')) : NaN
  return Number.isSafeInteger(number) ? number : undefined
}

/** A spreadsheet writes TRUE and FALSE in its user's language. */
export function parseYesOrNo(cell: string): boolean | undefined {
  const plain = withoutZeroFraction(cell.normalize('NFKC')).replace(/\.$/, '')
  if (/^(\+?1|true|t|yes|y|pos(itive)?|correct|ja|wahr|oui|vrai|s[íì]|verdadero|是)$/i.test(plain))
    return true
  return /^(0|-1|false|f|no|n|neg(ative)?|incorrect|wrong|nein|falsch|non|faux|falso|否)$/i.test(plain)
    ? false
    : undefined
}

/** The fence of a code block, which comes along when a table is copied from a page, counts as blank. */
export const isBlank = (cells: readonly string[]): boolean =>
  cells.every((cell, index) => !cell.trim() || (index === 0 && /^```\w*$/.test(cell)))

export const countFilled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim()).length
