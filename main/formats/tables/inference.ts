/** Finds the columns that no header names, by what they hold and by how they agree with each other. */
import { parseSplit } from '../../../shared/splits.ts'
import { fieldPrefix } from '../common/fields.ts'
import { isNegativeName } from '../common/labels.ts'
import { listOccurrences } from '../common/places.ts'
import { parseYesOrNo } from './cells.ts'
import { ends, plainName, type Cells, type ColumnChoices, type Columns, type Role } from './columns.ts'
import {
  areCodes,
  areYesOrNo,
  findRelationColumn,
  isCasedAsRelation,
  isNumber,
  isSurelySentence,
  isWordedAsRelation,
  mayBeSentence,
  mostly,
  computeShare,
  valuesIn,
} from './contents.ts'
import { hasLooseMarkers } from './markers.ts'
import { countings, findAgreedSpan, parseOffsets } from './offsets.ts'

export interface Sample {
  readonly rows: readonly Cells[]
  readonly header?: Cells
  readonly width: number
  readonly choices?: ColumnChoices
  /** The format says that the rows are facts, so three columns need no further sign of it. */
  readonly areFacts?: boolean
}

/** Names of columns that say something about a row, and are no part of what it states. */
const asideName =
  /^(index|idx|no|nr|row|unnamed\d*|notes?|remarks?|comments?|url|link|file(name)?|doc(ument)?|source|domain|lang(uage)?|topic|genre|section|evidence|quotes|quotedfrom|foundby|score|weight|count|reviewed|checked|done|istest|fold|pred(iction|icted)?(label|relation)?|.*suggestion.*)$/
/** Beside a text, these describe the document, even if they occur in it. */
const documentName = /^(title|headline|authors?|from|to|cc|subject|date|year|summary|keywords?|user(name)?)$/
/** These name the relation only in a table that is known to hold pairs or facts. */
const vagueRelationName =
  /^(type|category|kind|gold|annotation|tag|target|answer|y|edge(type)?|interaction(type)?|verb)$/
const holdsName =
  /label|^(is|has)|^(holds|gold|valid|correct|true|truth|groundtruth|answer|relationClass|judge?ment|positive|related|relation|class|target|y|value|expert|korrekt|richtig|correct[aeo]|corrett[ao]|valide|vrai|正确)$/

/** Limits the work on a very wide table. */
const columnsTried = 60

/** The known columns, and those that the rows show. */
export function inferColumns(sample: Sample, known: Columns): Columns {
  const table = openTable(sample, known)
  inferText(table)
  if (table.columns.text === undefined) inferFacts(table)
  else inferPairs(table)
  inferHolds(table)
  return table.columns
}

type Table = ReturnType<typeof openTable>

function openTable(sample: Sample, known: Columns) {
  const columns = { ...known }
  const name = (column: number) => plainName(sample.header?.[column] ?? '')
  const values = (column: number) => valuesIn(sample.rows, column)
  const isIdName = (column: number) =>
    /(^|[\W_])[Ii][Dd]$|\p{Ll}I[dD]$|^[SP]ID$/u.test(sample.header?.[column]?.trim() ?? '')
  const lacks = (role: Role) => columns[role] === undefined && sample.choices?.[role] !== null
  return {
    ...sample,
    columns,
    name,
    values,
    lacks,
    /** The columns that have values and might yet get a role. */
    free: () =>
      Array.from({ length: Math.min(sample.width, columnsTried) }, (_, column) => column).filter(
        (column) =>
          !Object.values(columns).includes(column) &&
          !asideName.test(name(column)) &&
          !isIdName(column) &&
          !sample.header?.[column]?.startsWith(fieldPrefix) &&
          values(column).length > 0,
      ),
    assign(role: Role, column: number | undefined) {
      if (column !== undefined && lacks(role)) columns[role] = column
    },
  }
}

/** Whether a column's values are mostly words of the same row's text. */
export function occursInText(rows: readonly Cells[], column: number, textColumn: number): boolean {
  const cells = rows.map((row) => [row[column]?.trim() ?? '', row[textColumn]?.trim() ?? ''] as const)
  return mostly(
    cells.filter(([name]) => name),
    ([name, text]) => name.length < Math.min(text.length, 200) && listOccurrences(name, text).length > 0,
  )
}

const only = (columns: readonly number[]) => (columns.length === 1 ? columns[0] : undefined)

/** The text is the longest column, if it marks or contains the arguments, or is the one column of sentences. */
function inferText(table: Table): void {
  const { columns, rows, header, values } = table
  if (!table.lacks('text') || columns.status !== undefined) return
  const free = table.free()
  const measure = (column: number) => values(column).join('').length
  const [longest] = free.toSorted((a, b) => measure(b) - measure(a))
  if (longest === undefined) return
  const named = ends.flatMap((end) => columns[end] ?? [])
  const contained = [...named, ...free].filter((column) => occursInText(rows, column, longest))
  const holdsArguments = contained.length >= 2 && named.every((column) => contained.includes(column))
  const hasOffsets = columns.headStart !== undefined && columns.tailStart !== undefined
  const areMarked = mostly(values(longest), (cell) => mayBeSentence(cell) && hasLooseMarkers(cell))
  // Under a header, a far shorter column of prose is a title or a remark.
  const isProse = (column: number) =>
    mostly(values(column), mayBeSentence) && (!header || 2 * measure(column) > measure(longest))
  const isOnlyProse =
    named.length === 0 &&
    only(free.filter(isProse)) === longest &&
    (header
      ? mostly(values(longest), free.length > 1 ? isSurelySentence : mayBeSentence)
      : free.every((column) => column === longest || areCodes(values(column))))
  if (holdsArguments || hasOffsets || areMarked || isOnlyProse) table.assign('text', longest)
}

function inferPairs(table: Table): void {
  const { columns, rows, header, name, values } = table
  const { text = -1 } = columns
  const missing = ends.filter(table.lacks)
  const contained = table
    .free()
    .filter((column) => !documentName.test(name(column)) && occursInText(rows, column, text))
  // A relation such as "founded" may be a word of its sentences too.
  const relation =
    contained.length === 3 && table.lacks('relation') ? findRelationColumn(rows, contained) : undefined
  const candidates = contained.filter((column) => column !== relation)
  if (candidates.length === missing.length)
    for (const [index, end] of missing.entries()) table.assign(end, candidates[index])
  inferOffsets(table, text)

  const hasArguments = ends.every((end) => (columns[end] ?? columns[`${end}Start`]) !== undefined)
  if (!hasArguments && !mostly(values(text), hasLooseMarkers)) return
  table.assign(
    'split',
    only(table.free().filter((column) => values(column).every((cell) => parseSplit(cell)))),
  )
  const free = table.free()
  const worded = free.filter((column) => {
    const cells = values(column)
    if (areYesOrNo(cells) || mostly(cells, mayBeSentence) || documentName.test(name(column))) return false
    if (cells.some((cell) => cell !== 'NA' && isNegativeName(cell)) || mostly(cells, isWordedAsRelation))
      return true
    return !header && !areCodes(cells)
  })
  const answers = free.filter((column) => areYesOrNo(values(column)))
  const vague = free.find((column) => vagueRelationName.test(name(column)))
  table.assign('relation', vague ?? only(worded) ?? (worded.length === 0 ? only(answers) : undefined))
}

/** Columns of numbers are offsets if, counted in one way, they lead to both names. */
function inferOffsets(table: Table, text: number): void {
  const { columns, rows, values } = table
  const numeric = () =>
    table.free().filter((column) => mostly(values(column), (cell) => !!parseOffsets(cell, '')))
  const agree = (counting: (typeof countings)[number], name?: number, start?: number, end?: number) =>
    computeShare(rows, (row) => {
      const cell = (column = -1) => row[column]?.trim() ?? ''
      const offsets = parseOffsets(cell(start), cell(end))
      return !!offsets && !!cell(name) && !!findAgreedSpan(row[text] ?? '', cell(name), offsets, counting)
    }) >= 0.8
  if (columns.head === undefined || columns.tail === undefined) return
  if (ends.some((end) => columns[`${end}End`] !== undefined && columns[`${end}Start`] === undefined)) return
  const candidates = numeric()
  for (const counting of candidates.length > 0 ? countings : []) {
    const [head, tail] = ends.map(
      (end) => columns[`${end}Start`] ?? candidates.find((column) => agree(counting, columns[end], column)),
    )
    if (head === undefined || tail === undefined || head === tail) continue
    table.assign('headStart', head)
    table.assign('tailStart', tail)
    for (const end of ends) {
      const isEnd = (column: number) => agree(counting, columns[end], columns[`${end}Start`], column)
      table.assign(`${end}End`, numeric().find(isEnd))
    }
    return
  }
}

function inferFacts(table: Table): void {
  const { columns, header, width, areFacts, name, values } = table
  const missing = ends.filter(table.lacks)
  // Three columns leave no room for a remark or an id, whatever their names.
  const listFree = () =>
    width === 3 ? [0, 1, 2].filter((column) => !Object.values(columns).includes(column)) : table.free()
  if (missing.length === 0 || (areFacts && width > 3))
    table.assign(
      'relation',
      listFree().find((column) => vagueRelationName.test(name(column))),
    )
  const free = listFree()
  const needed = missing.length + Number(table.lacks('relation'))
  const isSentence = areFacts ? isSurelySentence : mayBeSentence
  const isAside = (column: number) =>
    areCodes(values(column)) || areYesOrNo(values(column)) || values(column).every((cell) => parseSplit(cell))
  const candidates = free.length === needed ? free : free.filter((column) => !isAside(column))
  if (candidates.length !== needed || (!header && width > 4)) return
  if (candidates.some((column) => mostly(values(column), isSentence))) return

  if (table.lacks('relation')) {
    const relation =
      missing.length === 0
        ? only(table.free().filter((column) => candidates.includes(column)))
        : findFactRelationColumn(table, candidates)
    if (relation === undefined || mostly(values(relation), isNumber)) return
    const isCased = (column: number) => mostly(values(column), isCasedAsRelation)
    const standsOut = isCased(relation) && only(candidates.filter(isCased)) === relation
    if (!areFacts && !standsOut && !mostly(values(relation), isWordedAsRelation)) return
    table.assign('relation', relation)
  }
  const left = candidates.filter((column) => column !== columns.relation)
  for (const [index, end] of missing.entries()) table.assign(end, left[index])
}

/** A header such as "category" names the relation if its values repeat, and no other column is worded as relations. */
function findFactRelationColumn({ rows, name, values }: Table, candidates: readonly number[]) {
  const byContents = findRelationColumn(rows, candidates)
  if (byContents !== undefined && mostly(values(byContents), isWordedAsRelation)) return byContents
  const repeats = (column: number) => new Set(values(column)).size < values(column).length
  const isNamedAsRelation = (column: number) =>
    vagueRelationName.test(name(column)) && !/^(target|answer|y)$/.test(name(column))
  return only(candidates.filter((column) => isNamedAsRelation(column) && repeats(column))) ?? byContents
}

/** Beside the names of relations, a column of yes and no says whether each holds. */
function inferHolds(table: Table): void {
  const { columns, header, name, values } = table
  if (columns.relation === undefined) return
  const answers = table.free().filter((column) => {
    const cells = values(column)
    // A first column of 0 and 1 is the start of an index.
    if (!header) return areYesOrNo(cells) && (column > 0 || cells.length > 2)
    return holdsName.test(name(column)) && mostly(cells, (cell) => parseYesOrNo(cell) !== undefined)
  })
  table.assign('holds', answers.find((column) => name(column) === 'label') ?? only(answers))
}
