/** Small tables that people type: seeds, triples, and files' addresses. A line that starts with # is a comment. */
import { fileError } from '../../../shared/errors.ts'
import { firstLines, glimpseOf, readLines, type TextOptions } from '../common/files.ts'
import { unguard } from './cells.ts'
import { columnsNamed } from './columns.ts'
import { delimitedRows, lenient } from './delimited.ts'
import { isBlank, type Row } from './table.ts'

/** These files seldom escape quotes, so only a cell that is quoted whole, as a spreadsheet does it, is unquoted. */
export const isQuoted = (cell: string): boolean =>
  /^".*"$/s.test(cell) && !cell.slice(1, -1).replaceAll('""', '').includes('"')

/** Nothing for a blank line or a comment. */
export function tabbedCells(line: string): string[] | undefined {
  const cells = line
    .trimEnd()
    .split('\t')
    .map((cell) => (isQuoted(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell))
  return isBlank(cells) || (cells.length === 1 && line.startsWith('#')) ? undefined : cells
}

export async function* tabbedRows(path: string, options: TextOptions): AsyncGenerator<Row> {
  for await (const { text, line } of readLines(path, options)) {
    const value = tabbedCells(text)
    if (value) yield { value, line }
  }
}

/** Trimmed. A name may hold a comma, so only in a .csv file does one divide cells. */
async function* typedRows(path: string, options: TextOptions): AsyncGenerator<Row> {
  const { text, extension } = await glimpseOf(path, options.encoding)
  const isTabbed = extension !== '.csv' || text.includes('\t')
  const delimiter = firstLines(text, 20).every((line) => /;|^#/.test(line)) ? ';' : ','
  const rows = isTabbed
    ? tabbedRows(path, options)
    : delimitedRows(path, { ...lenient, delimiter, ltrim: true }, options)
  for await (const { value, line } of rows) {
    if (value.length > 1 || !value[0]?.startsWith('#'))
      yield { value: value.map((cell) => unguard(cell).trim()), line }
  }
}

/** Lines of a head and a tail, in the order that a header gives, if there is one. Seeds steer a whole run, so any fault refuses the file. */
export async function readSeeds(path: string, options: TextOptions = {}) {
  const seeds: { head: string; tail: string }[] = []
  let tailFirst = false
  for await (const { value, line } of typedRows(path, options)) {
    const [first, second, surplus] = value
    if (!first || !second || surplus)
      throw fileError({ file: path, line, cause: 'the line should be a head, a tab and a tail.' })
    const { head, tail } = seeds.length === 0 ? columnsNamed(value) : {}
    if (head !== undefined && tail !== undefined) tailFirst = tail < head
    else seeds.push(tailFirst ? { head: second, tail: first } : { head: first, tail: second })
  }
  return seeds
}

/** Lines of a file's name and its address, either way round. */
export async function* readAddresses(path: string): AsyncGenerator<[file: string, url: string]> {
  const isAddress = (cell: string) => /^\w+:\/\//.test(cell)
  for await (const { value, line } of typedRows(path, {})) {
    const [first, second] = value
    if (!first || !second)
      throw fileError({ file: path, line, cause: 'the line should be a file name, a tab and an address.' })
    yield isAddress(first) && !isAddress(second) ? [second, first] : [first, second]
  }
}
