/** Comma-, semicolon- and tab-separated text as rows, and back. */
import { CsvError, parse, type Options } from 'csv-parse'
import { parse as parseText } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { extname } from 'node:path'
import { pipeline } from 'node:stream'
import { fileError } from '../../../shared/errors.ts'
import { limits } from '../../../shared/limits.ts'
import { endlessLine, lineBreak, readChunks, writeText, type TextOptions } from '../common/files.ts'
import { guard, isBlank } from './cells.ts'
import { columnsNamed } from './columns.ts'
import { findHeader, openingRows } from './header.ts'
import type { Row } from './table.ts'

const delimiters = [',', '\t', ';', '|']
export const lenient: Options = {
  relax_quotes: true,
  relax_column_count: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  max_record_size: limits.lineCharacters,
}

/** The dialect under which the start of a file shows the best header, or failing that the most even rows. */
export function getDialect(start: string) {
  const readings = delimiters.map((delimiter) => {
    const options: Options = { ...lenient, delimiter }
    const plain = firstRows(start, options)
    const { header, width, skipped } = findHeader(plain)
    // If the header has spaces after its delimiters, such spaces are not part of any cell.
    const ltrim = delimiter !== '\t' && header?.slice(1).some((name) => name.startsWith(' '))
    const opening = ltrim ? firstRows(start, { ...options, ltrim }) : plain
    const columns = columnsNamed(header ?? [])
    // Lists in cells have commas of their own, and stay whole only under the right delimiter.
    const literals =
      width > 1 ? opening.flat().filter((cell) => /^[[{].*,.*[\]}]$/s.test(cell.trim())).length : 0
    const evenCells = opening.slice(skipped).filter(({ length }) => length === width).length * (width - 1)
    return {
      options: { ...options, ltrim },
      opening,
      roles: Object.keys(columns).length,
      literals,
      width,
      evenCells,
    }
  })
  const best = readings.reduce((a, b) =>
    (b.roles - a.roles || b.literals - a.literals || b.evenCells - a.evenCells) > 0 ? b : a,
  )
  // In a table of one column, a comma is punctuation.
  return best.width > 1
    ? best
    : {
        ...best,
        options: { ...best.options, delimiter: '\0' },
        opening: firstRows(start, { ...lenient, delimiter: '\0' }),
      }
}

export function firstRows(start: string, options: Options): string[][] {
  const cut = {
    skip_empty_lines: true,
    skip_records_with_error: true,
    skip_records_with_empty_values: true,
    to: openingRows,
  }
  return parseText(start, { ...options, ...cut }).filter((cells) => !isBlank(cells))
}

/** The rows that are not blank, each with the line on which it starts. */
export async function* delimitedRows(
  path: string,
  dialect: Options,
  options: TextOptions,
): AsyncGenerator<Row> {
  const lines: number[] = []
  let next = 1
  // Counted as the parser goes, because it may fail while earlier rows still wait in the stream.
  const countLines = (cells: string[]) => {
    lines.push(next)
    if (dialect.delimiter === '\t' && cells.some((cell) => swallowsRows(cell, cells.length)))
      throw unclosedQuote(path, next)
    next += cells.join(' ').split(lineBreak).length
    return cells
  }
  const parser = parse({ ...dialect, on_record: countLines })
  // A failure of either stage ends the iteration below with its error.
  pipeline(readChunks(path, options), parser, () => undefined)
  try {
    for await (const value of parser as AsyncIterable<string[]>) {
      const line = lines.shift()
      if (!isBlank(value)) yield { value, line }
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw (error.code === 'CSV_MAX_RECORD_SIZE' && !error.quoting ? endlessLine : unclosedQuote)(path, next)
  }
}

/** Many tab-separated files do not escape quotes, so that a stray one takes in the rows up to the next. */
const swallowsRows = (cell: string, width: number) =>
  width > 1 && lineBreak.test(cell) && cell.split('\t').length >= width

const unclosedQuote = (file: string, line: number) =>
  fileError({
    file,
    line,
    cause:
      'a cell opens with a quote that is not closed; put the whole cell in quotes, and double those within it.',
  })

/** Writes for a spreadsheet: the byte order mark tells Excel that it is UTF-8, and no cell is a formula. */
export function writeDelimited(
  path: string,
  header: readonly string[],
  rows: Iterable<readonly (string | number | undefined)[]>,
): Promise<void> {
  const options = {
    delimiter: extname(path).toLowerCase() === '.tsv' ? '\t' : ',',
    record_delimiter: '\r\n',
    quoted_match: /[\r\n\t;]|^\s/,
    cast: { string: guard },
  }
  function* pieces() {
    yield stringify([header], { ...options, bom: true })
    for (const row of rows) yield stringify([row], options)
  }
  return writeText(path, pieces())
}
