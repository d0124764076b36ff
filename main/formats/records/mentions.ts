/** The mentions that a record lists or tags. */
import type { MentionRecord } from '../../../shared/corpus.ts'
import type { Mapping } from '../../../shared/mapping.ts'
import { contains, hull, type Span } from '../../../shared/text.ts'
import { argument } from '../common/pairs.ts'
import type { EachPart } from '../common/records.ts'
import { marksMissingDetail, marksMissingName } from '../tables/cells.ts'
import type { Body } from './body.ts'
import { getLists, type Row } from './paths.ts'
import { findList, placeArgument, readRows, type Argument, type Cells } from './rows.ts'
import { decodeTags, readTags } from './tags.ts'

/** An item of a record's list of mentions. One that has only a name stands for each occurrence of that name. */
export interface Listed {
  readonly mentions: MentionRecord[]
  readonly key: string
  readonly row: Row
  readonly isByName?: boolean
}

export const mapsMentions = (mapping: Mapping): boolean =>
  (mapping.roles.tags ?? mapping.roles.taggedText ?? findList(mapping, 'mention')) !== undefined

export function readMentions(record: unknown, body: Body, mapping: Mapping, each: EachPart): Listed[] {
  const { tags, mentionKey } = mapping.roles
  const list = findList(mapping, 'mention')
  if (list === undefined) {
    const written = tags === undefined ? [] : readTags(record, tags, mapping.classes?.[tags])
    return (written.length > 0 ? decodeTags(body, written) : body.tagged).map((mention, at) =>
      // A tag such as <e3> is a key, and no type.
      /^[a-z]\d+$/i.test(mention.type)
        ? { mentions: [{ ...mention, type: '' }], key: mention.type, row: [] }
        : { mentions: [mention], key: String(at), row: [] },
    )
  }
  const listed = each(readRows(record, list, mapping), (item, at): Listed => {
    const { places, isByName } = placeArgument(body, 'mention', item, mapping)
    const mentions = places.map((spans) => toMention(body, spans, 'mention', item.cells))
    const key = mentionKey === undefined ? String(at) : (item.cells('mentionKey')[0] ?? '')
    return { mentions, key, row: getLists(list).length > 1 ? item.row : [], isByName }
  })
  const all = listed.flatMap(({ mentions }) => mentions.map(({ spans }) => hull(spans)))
  return listed.map((item) =>
    item.isByName ? { ...item, mentions: withoutNested(item.mentions, all) } : item,
  )
}

export const readType = (cells: Cells, role: Argument): string | undefined =>
  cells(`${role}Type`).find((each) => !marksMissingName(each))

export function toMention({ text }: Body, spans: Span[], role: Argument, cells: Cells): MentionRecord {
  const type = readType(cells, role)
  const id = cells(`${role}Id`).find((each) => !marksMissingDetail(each))
  return argument(text, spans, { id, type })
}

/** The occurrences of a name that are not part of a longer name, such as York of New York, unless all are. */
export function withoutNested(mentions: MentionRecord[], others: readonly Span[]): MentionRecord[] {
  if (mentions.length < 2) return mentions
  const free = mentions.filter(({ spans }) => {
    const own = hull(spans)
    return !others.some((other) => contains(other, own) && !contains(own, other))
  })
  return free.length > 0 ? free : mentions
}
