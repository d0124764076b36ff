/** From a table's rows to pairs, raw documents or facts, whichever its columns give. */
import type { CorpusItem, Split } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { describeCounting } from '../../../shared/mapping.ts'
import { collectFields, fieldPrefix } from '../common/fields.ts'
import { readAhead } from '../common/read-ahead.ts'
import { broken, convertItems, type Located } from '../common/records.ts'
import { readTypeTags } from '../common/type-tags.ts'
import type { ReadOptions } from '../format.ts'
import {
  isBlank,
  marksMissingDetail,
  marksMissingLabel,
  marksMissingName,
  unguard,
  withoutZeroFraction,
} from './cells.ts'
import {
  columnsNamed,
  describeColumn,
  ends,
  without,
  type Cell,
  type Cells,
  type Columns,
  type Role,
} from './columns.ts'
import { isNumber, computeShare, valuesIn } from './contents.ts'
import { joinRepeats, toDocument } from './documents.ts'
import { factRoles, parseConfidence, toFact } from './facts.ts'
import { idReader } from './ids.ts'
import { rowLabelReader } from './labels.ts'
import { describeInference, findLayout, type Layout, type LayoutOptions } from './layout.ts'
import { chooseCounting, parseOffsets, usualCounting } from './offsets.ts'

export type Row = Located<string[]>
export type Rows = AsyncIterable<Row> | Iterable<Row>

export interface TableOptions extends ReadOptions, Pick<LayoutOptions, 'areFacts' | 'hasHeader'> {
  /** The split of rows that give none. */
  readonly defaultSplit?: Split
  /** The relation of pairs for which neither a column nor the mapping names one. */
  readonly defaultRelation?: string
}

/** How much of a table is read ahead, to see how it labels, counts and identifies. */
const lookAhead = { rows: 2000, characters: 2_000_000 }
const rowsForCounting = 100

/** The first rows, and all the rows. */
export function openRows(rows: Rows) {
  let [count, characters] = [0, 0]
  return readAhead(rows, ({ value }) => {
    characters += value.join('').length
    return ++count >= lookAhead.rows || characters >= lookAhead.characters
  })
}

/** `rows` are all the table's rows that are not blank. */
export async function* readTable(
  rows: Rows,
  path: string,
  options: TableOptions,
): AsyncGenerator<CorpusItem> {
  await using ahead = await openRows(rows)
  const opening = ahead.opening.map(({ value }) => value)
  const layout = findLayout(opening, options)
  if (layout.refusal) throw fileError({ file: path, cause: layout.refusal })
  const convert = rowConverter(layout, opening.slice(layout.skipped), options)
  const file = { ...options, path, what: 'table row' }
  yield* joinRepeats(convertItems(listBodyRows(ahead.all, layout, options), file, convert), {
    hasHolds: layout.columns.holds !== undefined,
    isGlance: options.isGlance,
  })
}

function rowConverter(layout: Layout, opening: readonly Cells[], options: TableOptions) {
  const { columns, header, width } = layout
  const areFacts = columns.text === undefined
  if (header && !options.hasHeader && Object.keys(columnsNamed(header)).length === 0)
    options.assume?.(`The row "${header.join(', ').slice(0, 80)}" was read as a header.`)
  const inference = describeInference(layout)
  // Head, relation and tail in that order are the triples format itself, and need no note.
  if (inference && !(options.areFacts && !header && width === 3 && columns.relation === 1))
    options.assume?.(inference)

  if (columns.relation === undefined && options.defaultRelation && !options.mapping)
    options.assume?.(`No column names a relation, so each row was read as "${options.defaultRelation}".`)

  const cellsOf = cellReader(columns, opening, options)
  const relationColumn = columns.relation ?? -1
  const readers = {
    labels: rowLabelReader(valuesIn(opening, relationColumn), header?.[relationColumn] ?? '', options),
    readId: idReader(opening.map(cellsOf), areFacts, options),
    hasHolds: columns.holds !== undefined,
    counting: findCounting(columns, opening, cellsOf, options),
    hasTypeTags:
      computeShare(valuesIn(opening, columns.text ?? -1), (text) => readTypeTags(text).mentions.length > 0) >=
      0.25,
    split: options.defaultSplit,
    assume: options.assume,
  }
  const isUsed = (role: Role) =>
    areFacts ? factRoles.includes(role) : !['status', 'confidence', 'reason'].includes(role)
  const used = Object.values(without(columns, (role) => !isUsed(role)))
  const unused = Array.from({ length: width }, (_, column) => column)
    .filter((column) => !used.includes(column))
    .map((column) => ({
      column,
      what: `cells of ${describeColumn(header, column)}`,
      field: areFacts ? undefined : nameField(header?.[column]),
    }))

  const fieldNames = unused.flatMap(({ field }) => (field ? `"${field.slice(0, 40)}"` : []))
  // An import names the fields that it has stored, so only a preview needs this note.
  if (options.isGlance && fieldNames.length > 0)
    options.assume?.(
      `Kept with the documents as fields: ${fieldNames.slice(0, 12).join(', ')}${fieldNames.length > 12 ? ' and others' : ''}.`,
    )

  return (cells: Cells): CorpusItem[] => {
    if (!isBlank(cells.slice(width)))
      broken(
        `the row has ${cells.length} cells where ${width} are expected; put quotes around a cell that holds the separator.`,
      )
    const filled = unused.filter(({ column }) => cells[column]?.trim())
    for (const { what, field } of filled) if (!field) options.passOver?.(what)
    const cell = cellsOf(cells)
    if (!areFacts) {
      const item = toDocument(unguard(cells[columns.text ?? -1] ?? ''), cell, readers)
      const kept = filled.flatMap(({ column, field }) => {
        const written = cells[column]?.trim() ?? ''
        return field && !marksMissingLabel(written) ? [[field, unguard(written)] as const] : []
      })
      const fields = collectFields(Object.fromEntries(kept))
      return [...readers.labels.news(), fields ? { ...item, document: { ...item.document, fields } } : item]
    }
    for (const end of ends) {
      const written = cells[columns[end] ?? -1]?.trim()
      if (written && !cell(end))
        broken(
          `the ${end} is "${written}", which marks an empty cell; if it is a name, put an apostrophe before it.`,
        )
    }
    if (cell('confidence') && parseConfidence(cell('confidence')) === undefined)
      options.passOver?.('confidences that are not from 0 to 1')
    return [toFact(cell, readers)]
  }
}

/** The name of the documents' field that a column without a role gives. A data frame's index gives none. */
function nameField(header = ''): string | undefined {
  const name = unguard(header.trim()).replace(/^\["(.*)"\]$/, '$1')
  if (/^(unnamed: ?\d+|index|__index_level_0__|(Column |\[)\d+\]?)$/i.test(name)) return undefined
  return (name.startsWith(fieldPrefix) ? name.slice(fieldPrefix.length) : name) || undefined
}

/** Gives a row's cells by role, with the marks of a missing value as empty cells. */
function cellReader(
  columns: Columns,
  opening: readonly Cells[],
  { assume, mapping, defaultRelation }: TableOptions,
): (cells: Cells) => Cell {
  // In a sentence, the text shows whether 1998.0 is 1998. Among facts, only the rest of the column does.
  const floated = ends.filter((end) => {
    const numbers = columns.text === undefined ? valuesIn(opening, columns[end] ?? -1).filter(isNumber) : []
    return (
      numbers.some((number) => /^\d{3}/.test(number)) && numbers.every((number) => /^\d+\.0$/.test(number))
    )
  })
  for (const end of floated) assume?.(`Every number among the ${end}s ends in .0, which was left out.`)

  return (cells) => {
    const written = (role: Role) => cells[columns[role] ?? -1]?.trim() ?? ''
    const isMissing = (role: Role, cell: string) => {
      if (role === 'relation' || role === 'holds') return marksMissingLabel(cell)
      if (role === 'text') return marksMissingName(cell)
      if (role !== 'head' && role !== 'tail') return marksMissingDetail(cell)
      if (!marksMissingName(cell)) return false
      // A name such as NA is not an empty cell if the row confirms it, as by giving its offset.
      if (written(`${role}Start`) && !marksMissingDetail(written(`${role}Start`))) return false
      const id = written(`${role}Id`)
      return !/\p{L}/u.test(cell) || !(written('text').includes(cell) || (id && !marksMissingDetail(id)))
    }
    return (role) => {
      if (role === 'relation' && columns.relation === undefined)
        return (mapping ? mapping.relation : defaultRelation) ?? ''
      const cell = written(role)
      if (!cell || isMissing(role, cell)) return ''
      const isWhole = role === 'id' || role.endsWith('Id') || floated.some((end) => end === role)
      return unguard(isWhole ? withoutZeroFraction(cell) : cell).trim()
    }
  }
}

function findCounting(
  columns: Columns,
  opening: readonly Cells[],
  cellsOf: (cells: Cells) => Cell,
  options: TableOptions,
) {
  const placed = opening.slice(0, rowsForCounting).flatMap((cells) => {
    const [text, cell] = [unguard(cells[columns.text ?? -1] ?? ''), cellsOf(cells)]
    return ends.flatMap((end) => {
      const offsets = parseOffsets(cell(`${end}Start`), cell(`${end}End`))
      return offsets ? [{ text, name: cell(end), offsets }] : []
    })
  })
  if (options.mapping?.counting) return options.mapping.counting
  const counting = chooseCounting(placed)
  if (counting !== usualCounting)
    options.assume?.(`The offsets fit the texts as ${describeCounting(counting)}, and were read so.`)
  return counting
}

/** The rows after the header, less the copies of it that joining files leaves. */
export async function* listBodyRows(
  rows: Rows,
  { skipped, header }: Layout,
  { passOver }: TableOptions,
): AsyncGenerator<Row> {
  if (skipped > 1) passOver?.('rows above the header', skipped - 1)
  let seen = 0
  for await (const row of rows) {
    if (++seen > skipped && !header?.every((name, index) => name === row.value[index])) yield row
  }
}
