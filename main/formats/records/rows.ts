/** A record's list of mentions or of relations, as rows whose cells are found by their roles. */
import { describeCounting, type Mapping, type RecordRole } from '../../../shared/mapping.ts'
import { byPosition, type Span } from '../../../shared/text.ts'
import { broken } from '../common/records.ts'
import { usualCounting } from '../tables/offsets.ts'
import type { Body } from './body.ts'
import { getLists, readField, select, toInteger, type Row } from './paths.ts'
import { findAtOffsets, findName } from './spans.ts'

/** The things that a record places in its text. */
export type Argument = 'mention' | 'head' | 'tail'

/** A row's values for a role, as text. Numbered classes have their names. */
export type Cells = (role: RecordRole) => string[]

export const listPlacingRoles = (argument: Argument) =>
  [argument, `${argument}Start`, `${argument}End`, `${argument}Key`] as const

/** The path of the list whose items are the mentions, heads or tails. It is empty where the record is the one item. */
export function findList({ roles }: Mapping, argument: Argument): string | undefined {
  const lists = listPlacingRoles(argument)
    .filter((role) => role !== 'mentionKey')
    .flatMap((role) => (roles[role] === undefined ? [] : [getLists(roles[role])]))
  const [shallowest] = lists.sort((a, b) => a.length - b.length)
  // A mention in pieces has a list of offsets and one type. Its type then shows where one mention ends.
  const ofType = argument === 'mention' ? getLists(roles.mentionType ?? '') : []
  const isInPieces =
    ofType.length > 0 && !roles.mentionType?.endsWith('#') && ofType.length < (shallowest?.length ?? 0)
  return shallowest && ((isInPieces ? ofType : shallowest).at(-1) ?? '')
}

/** The path of the list of relations. A relation may be listed inside its head, and then its tail is the deeper. */
export function findRelationList(mapping: Mapping): string | undefined {
  const [head, tail] = [findList(mapping, 'head'), findList(mapping, 'tail')]
  if (head === undefined || tail === undefined) return undefined
  return getLists(tail).length > getLists(head).length ? tail : head
}

export function readRows(
  record: unknown,
  list: string,
  { roles, classes }: Mapping,
): { row: Row; cells: Cells }[] {
  const depth = getLists(list).length
  const readers = new Map<RecordRole, (row: Row) => string[]>()
  const createReader = (path: string | undefined) => {
    if (path === undefined) return () => []
    const [read, names] = [readField(record, path, depth), classes?.[path]]
    // Hugging Face numbers a missing class -1.
    const nameClass = (value: string) => (names && value === '-1' ? [] : (names?.[Number(value)] ?? value))
    return (row: Row) => read(row).flatMap((value) => nameClass(String(value).trim()))
  }
  return select(record, list).map(({ row }) => ({
    row,
    cells(role) {
      const read = readers.get(role) ?? createReader(roles[role])
      readers.set(role, read)
      return read(row)
    },
  }))
}

export interface Placed {
  /** Each place where the argument may stand, as its spans. */
  readonly places: Span[][]
  /** Whether only its name was given, so that the places are that name's occurrences. */
  readonly isByName: boolean
}

/** Where a row puts an argument. Offsets must spell its name, if the row gives that too. */
export function placeArgument(
  body: Body,
  argument: Argument,
  { row, cells }: { row: Row; cells: Cells },
  { roles, counting = usualCounting }: Mapping,
): Placed {
  const [names, starts, ends] = [cells(argument), cells(`${argument}Start`), cells(`${argument}End`)]
  const [name] = names
  const what = argument === 'mention' ? 'a mention' : `the ${argument}`
  if (starts.length === 0) {
    if (name === undefined) broken(`${what} has neither a name nor offsets.`)
    const places = findName(body.text, name).map((span) => [span])
    if (places.length === 0) broken(`${what}, "${name.slice(0, 60)}", does not occur in the text.`)
    return { places, isByName: true }
  }

  const readNumber = (cell: string | undefined) =>
    cell === undefined
      ? undefined
      : (toInteger(cell) ??
        broken(`${what} has "${cell.slice(0, 40)}" as an offset, which is not a whole number.`))
  const isBySentence = roles.mentionSentence !== undefined
  const sentence = isBySentence
    ? argument === 'mention'
      ? readNumber(cells('mentionSentence')[0])
      : row[0]
    : undefined
  const pieces = starts.map((start, at) => ({
    start: readNumber(start) ?? 0,
    end: readNumber(ends[at]),
    sentence,
  }))
  const findAll = (getName: (at: number) => string | undefined) => {
    const spans = pieces.flatMap((offsets, at) => findAtOffsets(body, offsets, counting, getName(at)) ?? [])
    return spans.length === pieces.length ? spans.sort(byPosition) : undefined
  }
  const occurrences = name !== undefined && names.length === 1 ? findAll(() => name) : undefined
  if (occurrences) return { places: occurrences.map((span) => [span]), isByName: false }
  const spans = findAll((at) => (names.length === pieces.length ? names[at] : undefined))
  if (spans) return { places: [spans], isByName: false }
  const given = `${[starts[0], ...ends.slice(0, 1)].join(' to ')} (${describeCounting(counting)})`
  return broken(
    name === undefined
      ? `the offsets of ${what}, ${given}, do not lie in the text.`
      : `the offsets of ${what}, ${given}, do not spell "${name.slice(0, 60)}".`,
  )
}
