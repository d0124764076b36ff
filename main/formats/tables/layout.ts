/** A table's header and the roles of its columns. The user's choices win over names, and names over contents. */
import type { Mapping } from '../../../shared/mapping.ts'
import { isSurelyLabel } from '../common/labels.ts'
import { areYesOrNo, isNumber, mostly, valuesIn } from './contents.ts'
import {
  columnsNamed,
  describeColumn,
  isUsable,
  nameColumns,
  plainName,
  toChoices,
  without,
  type Cells,
  type ColumnChoices,
  type Columns,
  type Role,
} from './columns.ts'
import { findHeader, type Heading } from './header.ts'
import { inferColumns, occursInText } from './inference.ts'
import { parseDirection } from './labels.ts'
import { hasLooseMarkers, hasPairMarkers } from './markers.ts'

export interface Layout extends Heading {
  readonly columns: Columns
  /** Those of the columns that were told by their contents alone. */
  readonly inferred: Columns
  /** Why the table cannot be read, if it cannot. */
  readonly refusal?: string
}

export interface LayoutOptions {
  readonly columns?: ColumnChoices
  /** Gives all the roles, by the columns' names. `columns` overrules it. */
  readonly mapping?: Mapping
  /** Whether the mapping was chosen for several files, so that it holds only for those that have its columns. */
  readonly isOneOfSeveral?: boolean
  /** The first row is known to be the header. */
  readonly hasHeader?: boolean
  /** The format says that the rows are facts, unless a header says otherwise. */
  readonly areFacts?: boolean
}

const rowsCompared = 100

/** `opening` is the table's first rows that are not blank. */
export function findLayout(
  opening: readonly Cells[],
  { columns: given, mapping, isOneOfSeveral, hasHeader, areFacts }: LayoutOptions = {},
): Layout {
  const [first = []] = opening
  const heading = hasHeader ? { skipped: 1, header: first, width: first.length } : findHeader(opening)
  const names = nameColumns(heading)
  const absent = [mapping?.roles.text ?? mapping?.roles.head].find((name) => name && !names.includes(name))
  const choices = { ...(mapping && !absent && toChoices(mapping.roles, names, null)), ...given }
  const { header, skipped, width } = heading
  const rows = opening.slice(skipped, skipped + rowsCompared).filter((row) => row.length > 1 || width === 1)
  const chosen: Columns = Object.fromEntries(Object.entries(choices).filter(([, column]) => column !== null))
  const named = without(
    header ? findNamedColumns(header, rows, chosen) : {},
    (role, column) => choices[role] !== undefined || Object.values(chosen).includes(column),
  )
  const known = { ...named, ...chosen }
  const found = inferColumns({ rows, header, width, choices, areFacts }, known)
  const columns = without(
    found,
    (role) => role === 'relation' && !(role in chosen) && hasTopics(found, rows, header),
  )
  const layout = { ...heading, columns, inferred: without(columns, (role) => role in known) }
  if (absent && !isOneOfSeveral)
    return {
      ...layout,
      refusal: `the mapping names the column "${absent.slice(0, 40)}", which the table does not have.`,
    }
  return { ...layout, refusal: findRefusal(layout, rows, choices) }
}

/** Whether the rows have a text and a label, but nothing that says which pair the label is of. */
export const hasLabelsAlone = (columns: Columns, rows: readonly Cells[]): boolean =>
  columns.text !== undefined &&
  columns.relation !== undefined &&
  [columns.head, columns.tail, columns.headStart, columns.tailStart].every(
    (column) => column === undefined,
  ) &&
  !valuesIn(rows, columns.text).some(hasLooseMarkers)

/** Beside a bare text, a "label" is a topic or a sentiment, unless it is worded as relations are. */
const hasTopics = (columns: Columns, rows: readonly Cells[], header: Cells = []): boolean =>
  hasLabelsAlone(columns, rows) &&
  /^(labels?|class)$/.test(plainName(header[columns.relation ?? -1] ?? '')) &&
  !mostly(valuesIn(rows, columns.relation ?? -1), (label) => isSurelyLabel(label) || /[_:]/.test(label))

/** A name gives a role only where the column's contents allow it: "e1" may be an offset, and "label" a yes or no. */
function findNamedColumns(header: Cells, rows: readonly Cells[], chosen: Columns): Columns {
  const byName = { ...columnsNamed(header), ...chosen }
  const { text } = byName
  const fits = (role: Role, column: number) => {
    const values = valuesIn(rows, column)
    if (role === 'direction') return mostly(values, (value) => parseDirection(value) !== undefined)
    const isLoneTail = role === 'tail' && (byName.head ?? byName.headStart) === undefined
    // Beside a text that marks its pair, a "target" is the label.
    if (isLoneTail && mostly(rows, (row) => row.some(hasPairMarkers))) return false
    if ((role !== 'head' && role !== 'tail') || text === undefined || values.length === 0) return true
    return !(isLoneTail || mostly(values, isNumber)) || occursInText(rows, column, text)
  }
  const holdsNames = (column: number) => {
    const values = valuesIn(rows, column)
    return !areYesOrNo(values) && !mostly(values, isNumber)
  }
  const { relation } = columnsNamed(header, (role, column) => role === 'relation' && holdsNames(column))
  const named = { ...columnsNamed(header, fits), ...(relation !== undefined && { relation }) }
  return areLetterheads({ ...named, ...chosen }, rows)
    ? without(named, (role) => role === 'head' || role === 'tail')
    : named
}

/** The "From", "To" and "Subject" of a message name no pair: no row has a label, and the text lacks one of them. */
function areLetterheads({ text, head, tail, relation, headStart }: Columns, rows: readonly Cells[]): boolean {
  if (text === undefined || head === undefined || tail === undefined || (relation ?? headStart) !== undefined)
    return false
  const isAbsent = (column: number) => valuesIn(rows, column).length > 0 && !occursInText(rows, column, text)
  return [head, tail].some(isAbsent) && !valuesIn(rows, text).some(hasLooseMarkers)
}

/** A Python or JSON value with the keys of a mention. */
const nestedMentions = /^\[?\s*\{.*["'](start\w*|word|name|text|pos|head|subject)["']\s*:/s

function findRefusal(
  { columns, header, width }: Omit<Layout, 'refusal'>,
  rows: readonly Cells[],
  choices: ColumnChoices,
): string | undefined {
  const beyond = Object.values(choices).find((column) => column !== null && column >= width)
  if (typeof beyond === 'number') return `column ${beyond + 1} was chosen, but the table has only ${width}.`

  const { text, head, tail, relation } = columns
  const mattering =
    head === undefined && choices.head !== null ? [...(rows[0]?.keys() ?? [])] : [head, tail, relation]
  const nested = mattering.find(
    (column = -1) =>
      column !== text && mostly(valuesIn(rows, column), (cell) => nestedMentions.test(cell.slice(0, 500))),
  )
  if (nested !== undefined)
    return `${describeColumn(header, nested)} holds JSON or Python values, whose parts need roles of their own; choose them in the import preview, or in a mapping file.`

  if (isUsable(columns) && (text ?? relation) !== undefined)
    return header ? undefined : findLostLabels(columns, rows, width, choices)
  if (!header && mostly(rows, (row) => row.some((cell) => /^(Arg[12]:)?T\d+$/.test(cell))))
    return 'it lists mentions or relations of texts that are in another file, so import it together with that file, or give one table with a text, a head, a tail and a relation in each row.'
  const found = header
    ? `its columns are ${header
        .slice(0, 12)
        .map((name) => `"${name.slice(0, 30)}"`)
        .join(', ')}`
    : 'it has no header and its cells do not show what each column holds'
  return `${found}, but a table needs one named "text", or three named "head", "relation" and "tail"; name them so in a header row, or choose them in the import preview.`
}

/** Without a header, several columns of words beside a pair leave open which of them is the label. */
function findLostLabels(columns: Columns, rows: readonly Cells[], width: number, choices: ColumnChoices) {
  if (columns.relation !== undefined || Object.keys(choices).length > 0) return undefined
  const open = Array.from({ length: width }, (_, column) => column).filter((column) => {
    const values = valuesIn(rows, column)
    return !Object.values(columns).includes(column) && mostly(values, (value) => !/\d/.test(value))
  })
  if (open.length < 2) return undefined
  return `it has no header, and any of the columns ${open.map((column) => column + 1).join(', ')} could hold the relation; name the columns in a header row, or choose them in the import preview.`
}

export function describeInference({ header, inferred }: Layout): string | undefined {
  const roleName = (role: string) =>
    role === 'holds'
      ? 'whether the relation holds'
      : `the ${role.replace(/[A-Z]/, (first) => `'s ${first.toLowerCase()}`)}`
  const parts = Object.entries(inferred)
    .sort(([, a], [, b]) => a - b)
    .map(([role, column]) => `${describeColumn(header, column)} as ${roleName(role)}`)
  if (parts.length === 0) return undefined
  const order =
    header && inferred.head !== undefined && inferred.tail !== undefined
      ? ' Only their order says which is the head.'
      : ''
  return `${header ? 'From their contents' : 'The table has no header. From their contents'}, Relata read ${new Intl.ListFormat('en-GB').format(parts)}.${order}`
}
