/** Divides test pairs by a field of their documents: by its values, by spans of time, or by ranges of numbers. */
import { getFieldKey, type FieldKey } from '../../../../shared/fields.ts'

/** With more values than this, text keeps its commonest, and numbers and dates go into ranges. */
const mostSlices = 12
const numberRanges = 4

export interface Valued<Item> {
  readonly item: Item
  readonly documentId: number
  readonly value: string | undefined
}

type Keyed<Item> = Valued<Item> & FieldKey
type Group<Item> = readonly [name: string, members: readonly Valued<Item>[]]

/** Empty where the field divides nothing, because it has one value, or another for almost every document. */
export function groupByField<Item>(valued: readonly Valued<Item>[]): [name: string, items: Item[]][] {
  const keyed = valued.flatMap((each) =>
    each.value === undefined ? [] : [{ ...each, ...getFieldKey(each.value) }],
  )
  const [ofKind = []] = [...Map.groupBy(keyed, ({ kind }) => kind).values()].sort(
    (a, b) => b.length - a.length,
  )
  const group = { text: groupTexts, date: groupDates, number: groupNumbers }[ofKind[0]?.kind ?? 'text']
  const own = group(ofKind[0]?.kind === 'text' ? keyed : ofKind)
  const grouped = new Set(own.flatMap(([, members]) => members))
  const groups: Group<Item>[] = [
    ...own,
    ['Other values', keyed.filter((each) => !grouped.has(each))],
    ['No value', valued.filter(({ value }) => value === undefined)],
  ]
  const filled = groups.filter(([, members]) => members.length > 0)
  if (own.length === 0 || filled.length < 2) return []
  return filled.map(([name, members]) => [name, members.map(({ item }) => item)])
}

function groupTexts<Item>(keyed: readonly Keyed<Item>[]): Group<Item>[] {
  const groups = [...Map.groupBy(keyed, ({ key }) => key).values()].sort((a, b) => b.length - a.length)
  const documents = new Set(keyed.map(({ documentId }) => documentId)).size
  if (groups.length > mostSlices && groups.length > documents / 2) return []
  return groups.slice(0, mostSlices).map((members) => [members[0]?.value ?? '', members])
}

/** By the longest span of which there are several, unless years are too many. */
function groupDates<Item>(keyed: readonly Keyed<Item>[]): Group<Item>[] {
  const sorted = keyed.toSorted((a, b) => String(a.key).localeCompare(String(b.key)))
  const [years = [], ...shorter] = ['2024', '2024-03', '2024-03-31'].map(({ length }) => [
    ...Map.groupBy(sorted, ({ key }) => String(key).slice(0, length)),
  ])
  const spans = [years, ...shorter].find(({ length }) => length > 1) ?? years
  return spans.length > mostSlices ? joinIntoRanges(spans) : spans
}

function groupNumbers<Item>(keyed: readonly Keyed<Item>[]): Group<Item>[] {
  const sorted = keyed.toSorted((a, b) => Number(a.key) - Number(b.key))
  const values = [...Map.groupBy(sorted, ({ key }) => String(key))]
  return values.length > mostSlices ? joinIntoRanges(values) : values
}

/** Joins neighbouring groups into a few of about equal size. */
function joinIntoRanges<Item>(groups: readonly Group<Item>[]): Group<Item>[] {
  const total = groups.reduce((sum, [, members]) => sum + members.length, 0)
  let before = 0
  const ranges = Map.groupBy(groups, ([, members]) => {
    const range = Math.floor((numberRanges * before) / total)
    before += members.length
    return range
  })
  return [...ranges.values()].map((range) => [
    [...new Set([range[0]?.[0], range.at(-1)?.[0]])].join(' to '),
    range.flatMap(([, members]) => members),
  ])
}
