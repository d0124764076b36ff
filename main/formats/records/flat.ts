/** Records without lists of annotations are the rows of a table, and the reader of tables reads them. */
import type { Mapping, Roles } from '../../../shared/mapping.ts'
import { toChoices, toRoles, type Columns } from '../tables/columns.ts'
import { areYesOrNo, mayBeSentence, mostly, valuesIn } from '../tables/contents.ts'
import { findLayout } from '../tables/layout.ts'
import { hasLooseMarkers } from '../tables/markers.ts'
import { readBody } from './body.ts'
import { isSecondView } from './fields.ts'
import { isNamed } from './hints.ts'
import { mapsMentions } from './mentions.ts'
import { getLists, isScalar, select } from './paths.ts'

/** A pair in a text of tokens is no row, since the document keeps those tokens. */
export const isFlat = (mapping: Mapping): boolean =>
  !mapsMentions(mapping) &&
  mapping.roles.title === undefined &&
  Object.entries(mapping.roles).every(
    ([role, path]) =>
      getLists(path).length === 0 ||
      (role === 'text' && (mapping.roles.head ?? mapping.roles.headStart) === undefined),
  )

/** Whether the texts mark their pairs themselves, by tags or masks. */
export const marksPairs = (records: readonly unknown[], roles: Roles): boolean =>
  mostly(records.slice(0, 20), (record) => hasLooseMarkers(readBody(record, roles).text))

/** The fields that make the table's columns. */
export const listHeader = (fields: readonly string[], roles: Roles): string[] => {
  const used = Object.values(roles)
  const isColumn = (path: string) =>
    used.includes(path) || (getLists(path).length === 0 && !isSecondView(path, fields))
  return [...new Set([...fields.filter(isColumn), ...used])]
}

export const toCells = (record: unknown, header: readonly string[]): string[] =>
  header.map((path) => {
    if (getLists(path).length > 0) return readBody(record, { text: path }).text
    const value = select(record, path)[0]?.value
    return isScalar(value) ? String(value) : ''
  })

/** A type such as PER occurs in a text that has the mask @PER$, and so may have passed for a name. */
function withoutTypesAsNames(records: readonly unknown[], roles: Roles): Roles {
  const { head = '', tail = '', headType: _headType, tailType: _tailType, ...others } = roles
  return [head, tail].some((path) => isNamed(path, 'type')) && marksPairs(records, roles) ? others : roles
}

/** Adds the roles that the reader of tables knows, such as those of facts. Undefined if that reader cannot use them. */
export function completeRoles(
  records: readonly unknown[],
  fields: readonly string[],
  inferred: Roles,
): Roles | undefined {
  const roles = withoutTypesAsNames(records, inferred)
  const header = listHeader(fields, roles)
  const rows = records.map((record) => toCells(record, header))
  const isProse = mostly(rows, (cells) => mayBeSentence(cells[header.indexOf(roles.text ?? '')] ?? ''))
  const isPair = (roles.head ?? roles.headStart) !== undefined
  // A file that describes a data set has columns of words too, but seldom all three in each record.
  const statesFacts = ({ head = -1, relation = -1, tail = -1 }: Columns) =>
    !areYesOrNo(valuesIn(rows, relation)) &&
    ![head, tail].some((column) => /^(key|group)$/.test(header[column] ?? '')) &&
    mostly(
      rows,
      (cells) => [head, relation, tail].every((column) => cells[column]) && cells[head] !== cells[tail],
    )
  const attempts = isPair ? [roles] : [{ id: roles.id }, ...(isProse ? [roles] : [])]
  const layout = attempts
    .map((known) => findLayout([header, ...rows], { hasHeader: true, columns: toChoices(known, header) }))
    .find(({ refusal, columns }) => !refusal && (columns.text !== undefined || statesFacts(columns)))
  return layout && toRoles(layout.columns, header)
}
