/** The ways in which a table's rows may be relations: two ends, by place or by citing a mention, and a label. */
import type { Counting, Roles } from '../../../../shared/mapping.ts'
import { hull } from '../../../../shared/text.ts'
import { parseYesOrNo } from '../../tables/cells.ts'
import type { End } from '../../tables/columns.ts'
import { computeShare } from '../../tables/contents.ts'
import { parseDirection } from '../../tables/labels.ts'
import type { Body } from '../body.ts'
import { getSide, isNamed, suggests } from '../hints.ts'
import type { Listed } from '../mentions.ts'
import { toInteger } from '../paths.ts'
import { findCited, findKnown } from '../relations.ts'
import { findAtOffsets, findName } from '../spans.ts'
import { findEntityId, findLabel, findType, holdsIdsAsTypes, namesRelationType } from './details.ts'
import { chooseEnds, listOwnColumns, type Ends } from './ends.ts'
import { listColumns, locateAll, strength, type Place } from './places.ts'
import type { Column, Table } from './sample.ts'

export interface RelationGuess {
  readonly roles: Roles
  readonly score: number
  readonly areEndsNamed: boolean
}

/** Each record's listed mentions, with the keys that one field gives them. */
export interface Keyed {
  readonly mentionKey?: string
  readonly listed: readonly (readonly Listed[])[]
  /** Breaks a tie between fields that resolve equally well. */
  readonly bonus: number
}

export interface Setting {
  readonly bodies: readonly Body[]
  readonly counting: Counting
  /** Empty where the records list no mentions. */
  readonly keyings: readonly Keyed[]
}

const resolvedEnough = 0.8

export function guessRelations(table: Table, ownPlaces: readonly Place[], setting: Setting): RelationGuess[] {
  const { bodies, keyings } = setting
  const known = (keyings[0]?.listed ?? []).map((listed) => listed.flatMap(({ mentions }) => mentions))
  const isKnown = (place: Place, at: number) => {
    const [span, mentions = []] = [place.spans[at], known[table.rows[at]?.record ?? -1]]
    return !!span && findKnown(mentions, span, false) !== undefined
  }
  const places = ownPlaces.map((place) => ({
    ...place,
    score: place.score + 0.5 * computeShare([...place.spans.keys()], (at) => isKnown(place, at)),
  }))
  const types = new Set(known.flat().map(({ type }) => type))
  const points = known.length > 0 ? findPoints(table, setting, known) : []
  return [undefined, ...keyings].flatMap((keyed) => {
    const cited = keyed ? findReferences(table, keyed, places, bodies) : points
    const ends = (keyed && cited.length === 0) || chooseEnds(table, [...places, ...cited])
    if (!ends || ends === true) return []
    const isCited = (ends.head.key ?? ends.tail.key) !== undefined
    const guess = describeRelations(table, ends, types)
    if (!guess || (keyed && !isCited)) return []
    return [
      {
        ...guess,
        roles: { ...guess.roles, mentionKey: keyed?.mentionKey },
        score: guess.score + (keyed?.bonus ?? 0),
      },
    ]
  })
}

/** The columns whose values are keys of the listed mentions. A name beside one that agrees with it is further proof. */
function findReferences(
  { rows, columns }: Table,
  { listed }: Keyed,
  places: readonly Place[],
  bodies: readonly Body[],
): Place[] {
  return columns.flatMap((key) => {
    if (key.kind === 'other') return []
    const spans = locateAll(rows.length, resolvedEnough, (at) => {
      const { record = -1, row = [] } = rows[at] ?? {}
      const [mention] = findCited(listed[record] ?? [], key.cells[at] ?? '\0', row)[0]?.mentions ?? []
      return mention && hull(mention.spans)
    })
    if (!spans) return []
    const agrees = (name: Column) =>
      computeShare([...spans.entries()], ([at, span]) => {
        const text = bodies[rows[at]?.record ?? -1]?.text.slice(span?.start, span?.end ?? 0) ?? ''
        return findName(text, name.cells[at] ?? '').some(({ start, end }) => end - start === text.length)
      }) >= resolvedEnough
    const name = places.find((place) => place.name && place.name !== key && agrees(place.name))?.name
    // Any small number is some mention's position, so a number proves little.
    const weight = key.kind === 'integer' ? strength.position + 0.6 : strength.cited
    const isOwnId = /(^|[.\]])(id|idx|index)$/i.test(key.path) && !/\[\d+\]\.\w+$|\.\w+\.\w+$/.test(key.path)
    const isLabel = isNamed(key.path.replace(/^.*[.\]](?=\w)/, ''), 'label')
    const judge = (proof: number) => proof * computeShare(spans, Boolean) - 0.5 * Number(isOwnId || isLabel)
    const named: Place[] = name ? [{ key, name, spans, score: judge(strength.spelled - 0.1) }] : []
    return [{ key, spans, score: judge(weight) }, ...named]
  })
}

/** The columns of single offsets that each fall in a listed mention. */
function findPoints(
  { rows, columns }: Table,
  { bodies, counting }: Setting,
  known: readonly Listed['mentions'][],
): Place[] {
  return columns.flatMap((start) => {
    if (start.kind !== 'integer') return []
    const spans = locateAll(rows.length, resolvedEnough, (at) => {
      const record = rows[at]?.record ?? -1
      const [body, offset] = [bodies[record], toInteger(start.cells[at])]
      const span = body && offset !== undefined && findAtOffsets(body, { start: offset }, counting)
      const mention = span ? findKnown(known[record] ?? [], span, true) : undefined
      return mention && hull(mention.spans)
    })
    return spans ? [{ start, spans, score: (strength.position + 0.4) * computeShare(spans, Boolean) }] : []
  })
}

function describeRelations(table: Table, ends: Ends, types: ReadonlySet<string>): RelationGuess | undefined {
  const { head, tail, areNamed } = ends
  const placing = [head, tail].flatMap(listColumns)
  const rest = table.columns.filter((column) => !placing.includes(column))
  // A relation that is listed inside its head has its label beside the tail's own fields.
  const ofEnds = { ...table, columns: rest.filter(({ path }) => !namesRelationType(path)) }
  const own = {
    head: listOwnColumns(ofEnds, head, tail),
    tail: listOwnColumns(ofEnds, tail, head),
  }
  const common = rest.filter((column) => !own.head.includes(column) && !own.tail.includes(column))
  const isRoot = table.path === ''
  const label = findLabel(common, types, isRoot && ends.areWorded)

  const isByNames = !(head.start ?? head.key) || !(tail.start ?? tail.key)
  const isFromOneList = placing.every(({ path }) => /\[[01]\]./.test(path.slice(table.path.length)))
  if (isRoot && isByNames && placing.some(({ path }) => isNamed(path, 'aside') && !areNamed)) return undefined
  if (
    !label &&
    (isRoot ? isFromOneList || (isByNames && !areNamed) : !areNamed && !suggests(table.path, 'relations'))
  )
    return undefined

  const unsided = findUnsidedTypes(
    table,
    ends,
    common.filter((column) => column !== label),
  )
  const areTypesIds = [...own.head, ...own.tail].some(holdsIdsAsTypes)
  const describeEnd = (end: End, place: Place, position: number): Roles => {
    const id = place.key ? undefined : findEntityId(own[end], areTypesIds)
    const type =
      findType(own[end].filter((column) => column !== id && !column.isInherited)) ??
      (areTypesIds ? undefined : unsided[position])
    return {
      [end]: place.name?.path,
      [`${end}Start`]: place.start?.path,
      [`${end}End`]: place.end?.path,
      [`${end}Key`]: place.key?.path,
      [`${end}Type`]: type?.path,
      [`${end}Id`]: id?.path,
    }
  }
  const roles = {
    ...describeEnd('head', head, 0),
    ...describeEnd('tail', tail, 1),
    relation: label?.path,
    direction: [...common, ...own.head].find(holdsDirection)?.path,
    ...(head.sentence !== undefined && { mentionSentence: head.sentence }),
  }
  const bonus =
    Number(Boolean(label)) +
    0.5 * Number(suggests(table.path, 'relations')) -
    2 * Number(suggests(table.path, 'guess'))
  const coverage = isRoot
    ? -1
    : 0.02 * Math.log(table.rows.length) - 0.05 * (table.path.match(/\[\d/g)?.length ?? 0)
  return { roles, score: ends.score + bonus + coverage, areEndsNamed: areNamed }
}

/** Two spare columns are the head's and the tail's types if they stand in a tuple, or draw on one vocabulary. */
function findUnsidedTypes({ columns }: Table, { head, tail }: Ends, rest: readonly Column[]): Column[] {
  const [first, second, third] = rest.filter((column) => !column.isInherited && findType([column]))
  if (!first || !second || third) return []
  const areInTuple = [first, second].every(({ path }) => /\[\d+\]$/.test(path))
  if (!areInTuple && computeShare(first.values, (value) => second.values.includes(value)) < 0.3) return []
  const [from = 0, to = 0] = [head, tail].map((place) =>
    columns.findIndex((column) => listColumns(place).includes(column)),
  )
  return from < to ? [first, second] : [second, first]
}

function holdsDirection({ path, values }: Column): boolean {
  if (!isNamed(path, 'direction')) return false
  const isAnswer = (value: string) => /revers|invers/i.test(path) && parseYesOrNo(value) !== undefined
  const isRole = (value: string) => /role/i.test(path) && getSide(value) !== 0
  return values.every((value) => parseDirection(value) !== undefined || isAnswer(value) || isRole(value))
}
