/** doccano's JSON Lines: `entities` and `relations`, or the `[start, end, type]` lists of a project without relations. */
import { z } from 'zod'
import type { DocumentRecord, MentionRecord } from '../../shared/corpus.ts'
import { hull } from '../../shared/text.ts'
import { spanReader } from './common/counting.ts'
import { annotated, cited, graphFeatures, graphOf, labelOf, readType, writtenType } from './common/graph.ts'
import { documentsOf } from './common/items.ts'
import {
  hasJsonKeys,
  jsonId,
  jsonOffset,
  keptFields,
  readJsonDocuments,
  writeJsonLines,
  writtenId,
} from './common/json.ts'
import { reportLosses } from './common/losses.ts'
import { broken, validated, type EachPart } from './common/records.ts'
import type { Format, Glimpse, WriteOptions } from './format.ts'

const name = z.union([z.string(), z.number()]).transform(String)
const listed = z
  .tuple([jsonOffset, jsonOffset, name])
  .transform(([start_offset, end_offset, label]) => ({ id: undefined, start_offset, end_offset, label }))
const placed = z.object({
  id: jsonId,
  start_offset: jsonOffset,
  end_offset: jsonOffset,
  label: name,
})
const schema = z.looseObject({
  id: jsonId,
  relations: z.array(z.object({ from_id: name, to_id: name, type: name.nullish() })).nullish(),
})

/** Where doccano's versions put the spans. Some of these keys may instead hold the classes of the whole text. */
const spanKeys = ['entities', 'annotations', 'spans', 'label', 'labels']
const listsSpans = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.every((each) => typeof each === 'object')

const showsSpans = (glimpse: Glimpse) =>
  (hasJsonKeys(glimpse, 'text') || hasJsonKeys(glimpse, 'data')) &&
  /"start_offset"\s*:|"(entities|labels?)"\s*:\s*\[\s*(\]|\[\s*\d+\s*,\s*\d+\s*,\s*")/.test(glimpse.text)

/** Texts that nobody has annotated yet. Any other key might hold annotations, which would pass for metadata. */
const isBareTexts = (glimpse: Glimpse) =>
  /^\.jsonl?$/.test(glimpse.extension) &&
  hasJsonKeys(glimpse, 'text') &&
  !/[{,]\s*"(?!(text|_?id|title|url|source|date|timestamp)")[^"\\]*"\s*:/.test(glimpse.text)

export const doccano: Format = {
  id: 'doccano',
  name: 'doccano',
  extensions: ['.jsonl'],
  holds: [...graphFeatures, 'blanks', 'unlabelled'],
  recognises: (glimpse) => showsSpans(glimpse) || isBareTexts(glimpse),
  read: (path, options) => readJsonDocuments(path, options, { what: 'doccano example', schema }, toDocument),
  async write(items, path, options) {
    reportLosses(items, doccano, options)
    await writeJsonLines(
      path,
      documentsOf(items).map((document) => toRecord(document, options)),
    )
  },
}

function toDocument({ id, relations, ...fields }: z.infer<typeof schema>, each: EachPart): DocumentRecord {
  const textKey = 'text' in fields ? 'text' : 'data'
  const text = fields[textKey]
  if (typeof text !== 'string' || !text.trim()) broken('"text" is missing or empty.')
  const lists = spanKeys.map((key) => fields[key]).filter(listsSpans)
  const given = each(lists.find(({ length }) => length > 0) ?? [], (value, at) => {
    const entity = Array.isArray(value) ? validated(listed, value) : validated(placed, value)
    const spans = [{ start: entity.start_offset, end: entity.end_offset }]
    return { id: entity.id ?? String(at), type: readType(entity.label), spans }
  })
  const spansOf = spanReader(text, given, 'units')
  const positions = new Map<string, number>()
  const mentions = each(given, (entity): MentionRecord => {
    if (positions.has(entity.id)) broken(`the entity id ${entity.id} is used twice.`)
    const spans = spansOf(entity, `entity ${entity.id}`)
    positions.set(entity.id, positions.size)
    return { spans, type: entity.type }
  })
  const arrows = each(relations ?? [], ({ from_id, to_id, type }) => ({
    head: cited(positions, from_id),
    tail: cited(positions, to_id),
    label: labelOf(type),
  }))
  const others = Object.entries(fields).filter(
    ([key, value]) => key !== textKey && !(spanKeys.includes(key) && listsSpans(value)) && !isEmpty(value),
  )
  return {
    id,
    ...annotated(text, mentions, relations ? arrows : undefined),
    extra: others.length > 0 ? { doccano: Object.fromEntries(others) } : undefined,
  }
}

const isEmpty = (value: unknown) => typeof value === 'object' && Object.keys(value ?? {}).length === 0

function toRecord(document: DocumentRecord, options: WriteOptions) {
  const { mentions, arrows, isJudged } = graphOf(document, options, { canOmitArrows: true })
  return {
    id: writtenId(document.id),
    text: document.text,
    ...keptFields.parse(document.extra?.doccano),
    entities: mentions.map((mention, id) => {
      const { start, end } = hull(mention.spans)
      return { id, label: writtenType(mention), start_offset: start, end_offset: end }
    }),
    relations: isJudged
      ? arrows.map(({ head, tail, name }, id) => ({ id, from_id: head, to_id: tail, type: name }))
      : undefined,
  }
}
