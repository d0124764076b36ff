/** A knowledge base as `head<TAB>relation<TAB>tail` lines, and seeds as `head<TAB>tail` lines. A header is optional. */
import { fileError } from '../../shared/errors.ts'
import { squeeze } from '../../shared/text.ts'
import { glimpseOf, lineBreak, readLines, writeText, type TextOptions } from './common/files.ts'
import { factsOf } from './common/items.ts'
import { spellLabel } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { hasTags } from './common/tags.ts'
import type { Format } from './format.ts'
import { guard, unguard } from './tables/cells.ts'
import { columnsNamed, isUsable, layoutOf as mappedLayout, type Layout } from './tables/columns.ts'
import { isBlank, openingRows, readTable, type Row } from './tables/table.ts'

/** These files seldom escape quotes, so only a cell that is quoted whole, as a spreadsheet does it, is unquoted. */
const quotedCell = /^"((?:[^"]|"")*)"$/

export const triples: Format = {
  id: 'triples',
  name: 'Triples (head, relation, tail)',
  extensions: ['.tsv', '.txt'],
  holds: ['facts'],
  recognises({ text }) {
    const opening = openingOf(text)
    const { header, columns } = layoutOf(opening)
    if (header) return columns.text === undefined && isUsable(columns)
    return opening.filter(looksLikeTriple).length > opening.length / 2
  },
  async *read(path, options) {
    const { text } = await glimpseOf(path, options.encoding)
    const opening = openingOf(text)
    const layout = options.columns
      ? mappedLayout(opening, options.columns)
      : (inferredLayout(opening) ?? layoutOf(opening))
    yield* readTable(rows(path, options), layout, path, options)
  },
  async write(items, path, options) {
    reportLosses(items, triples, options)
    const lines = factsOf(items)
      .filter(({ status }) => status === 'seed' || status === 'accepted')
      .map(({ head, relation, tail }) => [
        head.name,
        spellLabel({ relation, reversed: false }, { directionSuffix: false }),
        tail.name,
      ])
      .map((cells) => `${cells.map(toCell).join('\t')}\n`)
    await writeText(path, lines)
  },
}

/** Seeds steer a whole run, so any fault refuses the file. */
export async function readSeeds(
  path: string,
  options: TextOptions = {},
): Promise<{ head: string; tail: string }[]> {
  const seeds = []
  for await (const { value, line } of rows(path, options)) {
    const [head, tail, surplus] = value.map((cell) => unguard(cell).trim())
    if (!head || !tail || surplus)
      throw fileError({ file: path, line, cause: 'the line should be a head, a tab and a tail.' })
    const named = seeds.length === 0 ? columnsNamed(value) : {}
    if (named.head !== 0 || named.tail !== 1) seeds.push({ head, tail })
  }
  return seeds
}

/** Three names: no cell is a sentence, and the relation is not a number. */
function looksLikeTriple(cells: readonly string[]): boolean {
  const isSentence = (cell: string) => hasTags(cell) || (/[.!?"]$/.test(cell) && cell.split(' ').length > 3)
  return cells.length === 3 && !cells.some(isSentence) && !/^[\d.]*$/.test(cells[1] ?? '')
}

async function* rows(path: string, options: TextOptions): AsyncGenerator<Row> {
  for await (const { text, line } of readLines(path, options)) {
    const value = cellsOf(text)
    if (value) yield { value, line }
  }
}

/** Nothing for a blank line or a comment. */
function cellsOf(line: string): string[] | undefined {
  const cells = line
    .trimEnd()
    .split('\t')
    .map((cell) => quotedCell.exec(cell)?.[1]?.replaceAll('""', '"') ?? cell)
  return isBlank(cells) || (cells.length === 1 && line.startsWith('#')) ? undefined : cells
}

function toCell(name: string): string {
  const cell = guard(squeeze(name))
  return quotedCell.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell
}

const openingOf = (start: string) =>
  start
    .split(lineBreak, openingRows)
    .map(cellsOf)
    .filter((cells) => cells !== undefined)

/** Only the first row of three cells or more can be a header: later, "source" and "text" are names like any other. */
function layoutOf(opening: readonly string[][]): Layout {
  const index = opening.findIndex((cells) => cells.length >= 3)
  const header = opening[index] ?? []
  const columns = columnsNamed(header)
  if (Object.keys(columns).length >= 2) return { skipped: index + 1, header, width: header.length, columns }
  return { skipped: 0, width: 3, columns: { head: 0, relation: 1, tail: 2 } }
}

/**
 * A wider table whose header names things in its own words, as "disease", "drug" and "category". If three columns
 * are left beside its ids and numbers, the one with the fewest values is the relation, and the others keep their order.
 */
function inferredLayout([header = [], ...body]: readonly string[][]): Layout | undefined {
  if (header.length <= 3 || layoutOf([header]).header) return undefined
  const named = header
    .map((name, column) => ({ name, column, values: new Set(body.map((cells) => cells[column] ?? '')) }))
    .filter(
      ({ name, values }) =>
        !/(^|[\W_])id$/i.test(name.trim()) && [...values].some((value) => /\p{L}/u.test(value)),
    )
  // A first row that is a record has numbers too.
  if (named.length !== 3 || header.some((name) => !/\p{L}/u.test(name))) return undefined
  const [relation, ...ends] = named.sort((a, b) => a.values.size - b.values.size).map(({ column }) => column)
  const columns = { head: Math.min(...ends), relation, tail: Math.max(...ends) }
  return { skipped: 1, header, width: header.length, columns }
}
