/** The ways in which a sample's records may give their mentions: by a list, or by tags. */
import type { Roles } from '../../../../shared/mapping.ts'
import { computeShare, mostly } from '../../tables/contents.ts'
import type { Body } from '../body.ts'
import { isNamed, suggests } from '../hints.ts'
import { getLists } from '../paths.ts'
import { findTagged, isTag, readTags } from '../tags.ts'
import { findEntityId, findType } from './details.ts'
import { areApart, listColumns, strength, type Place } from './places.ts'
import { countDistinct, type Column, type Sample, type Table } from './sample.ts'

export interface MentionGuess {
  readonly roles: Roles
  readonly score: number
  readonly table?: Table
  /** The columns by which relations might cite a mention. */
  readonly keys: readonly Column[]
}

const isOwn = (place: Place) =>
  listColumns(place).some(({ isInherited, path }) => !isInherited || path.endsWith('#'))

/** Whether a list's rows have two places that are proved alike, as relations do. */
export function hasTwoEnds(places: readonly Place[]): boolean {
  const [best, ...others] = places.filter(isOwn)
  return (
    !!best &&
    others.some(
      (other) => !other.start === !best.start && !other.name === !best.name && areApart(best, other),
    )
  )
}

export function guessMentionList(table: Table, places: readonly Place[]): MentionGuess | undefined {
  const [place, ...others] = places.filter(isOwn)
  if (!place) return undefined
  const rest = table.columns.filter(
    (column) => !listColumns(place).includes(column) && column.path !== place.sentence,
  )
  const type = findType(rest.filter((column) => !others.some(({ name, start }) => name === column && start)))
  const isHinted = suggests(table.path, 'mentions')
  // Triples whose tails are not in the text are no mentions either.
  if (suggests(table.path, 'relations') && !isHinted) return undefined
  // Keywords and authors occur in a text too.
  if (!place.start && !isHinted && (!type || suggests(table.path, 'aside'))) return undefined
  if (!place.name && !type && !isHinted) return undefined
  const untyped = rest.filter((column) => column !== type)
  const roles = {
    mention: place.name?.path,
    mentionStart: place.start?.path,
    mentionEnd: place.end?.path,
    mentionSentence: place.sentence,
    mentionType: type?.path,
    mentionId: findEntityId(untyped)?.path,
  }
  const mayBeKey = (column: Column) =>
    column.kind !== 'other' &&
    (countDistinct(column) > 1 || table.rows.length === 1) &&
    !others.some(({ name }) => name === column)
  const bonus = 0.1 * Number(isHinted) + 0.2 * Number(Boolean(type)) - Number(suggests(table.path, 'guess'))
  const coverage = 0.02 * Math.log(table.rows.length) - 0.05 * (table.path.match(/\[\d/g)?.length ?? 0)
  return { roles, table, score: place.score + bonus + coverage, keys: untyped.filter(mayBeKey) }
}

/** The fields that hold a tag for each token. Those of chunks look the same, so a name such as `ner` decides. */
export function guessTags({ records, fields }: Sample, bodies: readonly Body[]): MentionGuess[] {
  return fields
    .filter((path) => !/\[-?\d+\]$|#$/.test(path) || getLists(path).length > 0)
    .flatMap((path) => {
      const all = records.map((record) => readTags(record, path))
      const tags = all.flat()
      const marked = tags.filter((tag) => tag !== 'O')
      const isPrefixed = marked.length > 0 && computeShare(tags, isTag) > 0.95
      const isPlain =
        marked.length > 0 && marked.length < 0.7 * tags.length && marked.every((tag) => /^\D/.test(tag))
      const fit = (own: string[], at: number) =>
        !!bodies[at] && findTagged(bodies[at], own.length) !== undefined
      if (
        !(isPrefixed || isPlain) ||
        tags.length < 2 * records.length ||
        !mostly([...all.entries()], ([at, own]) => fit(own, at))
      )
        return []
      const areChunks = marked.some((tag) => tag.endsWith('-NP')) && marked.some((tag) => tag.endsWith('-VP'))
      const bonus =
        0.1 * Number(isNamed(path, 'mentions')) + 0.1 * Number(isPrefixed) - Number(suggests(path, 'guess'))
      return areChunks ? [] : [{ roles: { tags: path }, score: strength.offsets + bonus, keys: [] }]
    })
}
