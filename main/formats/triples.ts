/** A knowledge base as `head<TAB>relation<TAB>tail` lines, and seeds as `head<TAB>tail` lines. A header is optional. */
import { squeeze } from '../../shared/text.ts'
import { glimpseOf, lineBreak, writeText } from './common/files.ts'
import { factsOf } from './common/items.ts'
import { spellLabel } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { hasTags } from './common/tags.ts'
import type { Format } from './format.ts'
import { guard } from './tables/cells.ts'
import { columnsNamed, isUsable, layoutOf as mappedLayout, type Layout } from './tables/columns.ts'
import { isQuoted, tabbedCells, tabbedRows } from './tables/lists.ts'
import { openingRows, readTable } from './tables/table.ts'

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
    yield* readTable(tabbedRows(path, options), layout, path, options)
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

/** Three names: no cell is a sentence, and the relation is not a number. */
function looksLikeTriple(cells: readonly string[]): boolean {
  const isSentence = (cell: string) => hasTags(cell) || (/[.!?"]$/.test(cell) && cell.split(' ').length > 3)
  return cells.length === 3 && !cells.some(isSentence) && !/^[\d.]*$/.test(cells[1] ?? '')
}

function toCell(name: string): string {
  const cell = guard(squeeze(name))
  return isQuoted(cell) ? `"${cell.replaceAll('"', '""')}"` : cell
}

const openingOf = (start: string) =>
  start
    .split(lineBreak, openingRows)
    .map(tabbedCells)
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
