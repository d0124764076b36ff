/** A spreadsheet runs a cell that begins with = + - or @. An apostrophe before it keeps it text. */

export const guard = (cell: string): string => cell.replace(/^'*[=+\-@\t\r]/, "'$&")

export const unguard = (cell: string): string => cell.replace(/^'(?='*[=+\-@\t\r])/, '')
