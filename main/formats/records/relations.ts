/** A record's relations, each with the mentions that its head and its tail may be. */
import type { LabelRecord, MentionRecord } from '../../../shared/corpus.ts'
import type { Mapping } from '../../../shared/mapping.ts'
import { flip, noRelation } from '../../../shared/relations.ts'
import { contains, hull, type Span } from '../../../shared/text.ts'
import { getSurface } from '../common/items.ts'
import { broken, type EachPart } from '../common/records.ts'
import { parseYesOrNo } from '../tables/cells.ts'
import type { End } from '../tables/columns.ts'
import { parseDirection, readHolds, type RowLabelReader } from '../tables/labels.ts'
import type { Body } from './body.ts'
import { getSide, isNamed } from './hints.ts'
import { readType, toMention, type Listed } from './mentions.ts'
import type { Row } from './paths.ts'
import { findRelationList, placeArgument, readRows, type Cells } from './rows.ts'
import { getNameKey } from './spans.ts'

export interface Candidates {
  readonly mentions: MentionRecord[]
  /** What the record gives: one mention, a name that may occur often, or the key of an entity with many mentions. */
  readonly given: 'mention' | 'name' | 'entity'
  readonly type?: string
}

export interface Link extends Record<End, Candidates> {
  readonly labels: LabelRecord[]
}

interface Context {
  readonly body: Body
  readonly listed: readonly Listed[]
  readonly mapping: Mapping
}

export function readLinks(record: unknown, context: Context, labels: RowLabelReader, each: EachPart): Link[] {
  const list = findRelationList(context.mapping)
  if (list === undefined) return []
  return each(readRows(record, list, context.mapping), (item) => ({
    head: findCandidates('head', item, context),
    tail: findCandidates('tail', item, context),
    labels: readLabels(item.cells, context.mapping, labels),
  }))
}

function findCandidates(
  end: End,
  item: { row: Row; cells: Cells },
  { body, listed, mapping }: Context,
): Candidates {
  const { row, cells } = item
  const [[key], type, [name]] = [cells(`${end}Key`), readType(cells, end), cells(end)]
  if (key !== undefined) {
    const cited = findCited(listed, key, row)
    if (cited.length === 0) broken(`a relation cites the mention ${key.slice(0, 40)}, which is not there.`)
    if (cited.length > 1 && isNamed(mapping.roles.mentionKey ?? '', 'start'))
      broken(`two mentions start at ${key}, so a relation cannot tell them apart.`)
    const mentions = cited.flatMap((each) => each.mentions)
    const isSpelled = (mention: MentionRecord) =>
      getNameKey(getSurface(body.text, mention)) === getNameKey(name ?? '')
    if (name !== undefined && !mentions.some(isSpelled))
      broken(
        `a relation names "${name.slice(0, 60)}", but cites the mention ${key.slice(0, 40)}, which is another.`,
      )
    return { mentions, type, given: cited.length > 1 ? 'entity' : mentions.length > 1 ? 'name' : 'mention' }
  }
  const { places, isByName } = placeArgument(body, end, item, mapping)
  const known = listed.flatMap(({ mentions }) => mentions)
  const isPoint = name === undefined && cells(`${end}End`).length === 0
  const matched = places.flatMap((spans) => findKnown(known, hull(spans), isPoint) ?? [])
  const mentions = matched.length > 0 ? matched : places.map((spans) => toMention(body, spans, end, cells))
  return { mentions, type, given: isByName ? 'name' : 'mention' }
}

/** Where each sentence has its own lists, a key holds within its sentence. */
export function findCited(listed: readonly Listed[], key: string, row: Row): Listed[] {
  const cited = listed.filter((each) => each.key === key)
  const near = row.length > 1 ? cited.filter((each) => each.row[0] === row[0]) : []
  return near.length > 0 ? near : cited
}

/** The mention with this span. A lone offset means the mention that starts there, or else one that covers it. */
export function findKnown(
  mentions: readonly MentionRecord[],
  span: Span,
  isPoint: boolean,
): MentionRecord | undefined {
  const find = (test: (own: Span) => boolean) => mentions.find(({ spans }) => test(hull(spans)))
  if (!isPoint) return find(({ start, end }) => start === span.start && end === span.end)
  return find(({ start }) => start === span.start) ?? find((own) => contains(own, span))
}

function readLabels(cells: Cells, { roles, relation = '' }: Mapping, reader: RowLabelReader): LabelRecord[] {
  const names = roles.relation === undefined ? [relation] : cells('relation')
  const holds = roles.holds === undefined || readHolds(() => cells('holds')[0] ?? '')
  if (holds === undefined) return []
  const named = names.flatMap((name) => reader.named((role) => (role === 'relation' ? name : '')))
  const [[direction = ''], [annotator]] = [cells('direction'), cells('annotator')]
  const labels = holds ? named : [noRelation]
  return labels.map((label) => ({ ...(isReversed(direction) ? flip(label) : label), annotator }))
}

/** A direction is written as such, as a yes to being reversed, or as the role of the first argument. */
const isReversed = (direction: string) =>
  parseDirection(direction) ?? parseYesOrNo(direction) ?? getSide(direction) > 0
