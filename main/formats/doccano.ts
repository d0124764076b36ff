/** doccano's JSON Lines: `entities` and `relations`, or the `[start, end, type]` lists of a project without relations. */
import { z } from 'zod'
import type { CorpusItem, DocumentRecord, MentionRecord } from '../../shared/corpus.ts'
import { hull, type Span } from '../../shared/text.ts'
import { spanReader } from './common/counting.ts'
import { collectFields, omitFields, spellFields } from './common/fields.ts'
import {
  annotated,
  cited,
  graphFeatures,
  buildGraph,
  getLabel,
  readType,
  writtenType,
  type Graph,
} from './common/graph.ts'
import { listDocuments } from './common/items.ts'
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
import { countWhile } from './common/offsets.ts'
import { broken, validated, type EachPart } from './common/records.ts'
import { markChecked, settleUnmarked } from './common/unmarked.ts'
import type { Format, FileSample, ReadOptions, WriteOptions } from './format.ts'

const name = z.union([z.string(), z.number()]).transform(String)
const listed = z.tuple([jsonOffset, jsonOffset, name]).transform(([start_offset, end_offset, label]) => ({
  id: undefined,
  text: undefined,
  start_offset,
  end_offset,
  label,
}))
const placed = z.object({
  id: jsonId,
  start_offset: jsonOffset,
  end_offset: jsonOffset,
  label: name,
  text: z.string().nullish().catch(undefined),
})
const relation = z.object({ from_id: name, to_id: name, type: name.nullish() })
const schema = z.looseObject({
  id: jsonId,
  relations: z.array(z.unknown()).nullish(),
})

/** Where doccano's versions put the spans. Some of these keys may instead hold the classes of the whole text. */
const spanKeys = ['entities', 'annotations', 'spans', 'label', 'labels']
const listsSpans = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.every((each) => typeof each === 'object')

const showsSpans = (fileStart: FileSample) =>
  (hasJsonKeys(fileStart, 'text') || hasJsonKeys(fileStart, 'data')) &&
  /"start_offset"\s*:|"(entities|labels?)"\s*:\s*\[\s*(\]|\[\s*\d+\s*,\s*\d+\s*,\s*")/.test(fileStart.text)

/**
 * Whether a file holds only unannotated texts. A record with any other key does not count, since that key might hold
 * annotations.
 */
const isBareTexts = (fileStart: FileSample) =>
  /^\.jsonl?$/.test(fileStart.extension) &&
  hasJsonKeys(fileStart, 'text') &&
  !/[{,]\s*"(?!(text|_?id|title|url|source|date|timestamp)")[^"\\]*"\s*:/.test(fileStart.text)

export const doccano: Format = {
  id: 'doccano',
  name: 'doccano',
  extensions: ['.jsonl'],
  holds: [...graphFeatures, 'blanks', 'unlabelled', 'fields'],
  recognises: (fileStart) => showsSpans(fileStart) || isBareTexts(fileStart),
  read: (path, options) =>
    settleUnmarked(
      readJsonDocuments(path, options, { what: 'doccano example', schema }, (record, each) =>
        toDocument(record, each, options),
      ),
      options,
    ),
  async write(items, path, options) {
    reportLosses(items, doccano, options)
    const blanks = blankFields(items)
    await writeJsonLines(
      path,
      listDocuments(items).map((document) => toRecord(document, blanks, options)),
    )
  },
}

function toDocument(
  { id, relations, ...fields }: z.infer<typeof schema>,
  each: EachPart,
  { passOver, assume }: ReadOptions,
): DocumentRecord {
  const textKey = 'text' in fields ? 'text' : 'data'
  const text = fields[textKey]
  if (typeof text !== 'string' || !text.trim()) broken('"text" is missing or empty.')
  const [list = [], ...further] = spanKeys
    .map((key) => fields[key])
    .filter(listsSpans)
    .filter(({ length }) => length > 0)
  if (further.length > 0) passOver?.("spans in an example's further lists", further.flat().length)
  const given = each(list, (value, at) => {
    const entity = Array.isArray(value) ? validated(listed, value) : validated(placed, value)
    const spans = [{ start: entity.start_offset, end: entity.end_offset }]
    return { id: entity.id ?? String(at), type: readType(entity.label), spans, quote: entity.text }
  })
  const spansOf = spanReader(text, given, 'units', assume)
  const positions = new Map<string, number>()
  const mentions = each(given, (entity): MentionRecord => {
    if (positions.has(entity.id)) broken(`the entity id ${entity.id} is used twice.`)
    const spans = spansOf(entity, `entity ${entity.id}`)
    positions.set(entity.id, positions.size)
    return { spans, type: entity.type }
  })
  const readable = each(relations ?? [], (value) => validated(relation, value))
  const arrows = each(readable, ({ from_id, to_id, type }) => ({
    head: cited(positions, from_id),
    tail: cited(positions, to_id),
    label: getLabel(type),
  }))
  const others = Object.fromEntries(
    Object.entries(fields).filter(
      ([key, value]) => key !== textKey && !(spanKeys.includes(key) && listsSpans(value)),
    ),
  )
  const lists = omitFields(others)
  for (const key of Object.keys(lists ?? {}))
    passOver?.(`lists in the field "${key}", which only a doccano export holds`)
  const graph = annotated(text, mentions, arrows, readable.length === relations?.length)
  const listsNone = list.length === 0 && spanKeys.some((key) => listsSpans(fields[key]))
  return {
    id,
    ...(listsNone ? markChecked(graph) : graph),
    fields: collectFields(others),
    extra: lists && { doccano: lists },
  }
}

const spellOthers = ({ fields, extra }: DocumentRecord) => ({
  ...keptFields.parse(extra?.doccano),
  ...spellFields(fields, ['id', 'text', 'entities', 'relations']),
})

/** doccano reads a file as a table, and a field that only some examples have becomes a NaN that it cannot store. */
function blankFields(items: Iterable<CorpusItem>): Record<string, string> {
  const keys = new Set<string>()
  for (const document of listDocuments(items)) {
    if (document.id !== undefined) keys.add('id')
    for (const key of Object.keys(spellOthers(document))) keys.add(key)
  }
  return Object.fromEntries([...keys].map((key) => [key, '']))
}

function toRecord(document: DocumentRecord, blanks: Record<string, string>, options: WriteOptions) {
  const graph = buildGraph(document, options, { canOmitArrows: true })
  const entities = chooseWithoutOverlaps(graph)
  const ids = new Set(entities.map(({ id }) => id))
  const arrows = graph.arrows.filter(({ head, tail }) => ids.has(head) && ids.has(tail))
  if (entities.length < graph.mentions.length)
    options.lose(
      'mentions that overlap another, which doccano cannot load',
      graph.mentions.length - entities.length,
    )
  if (arrows.length < graph.arrows.length)
    options.lose('relations of those overlapping mentions', graph.arrows.length - arrows.length)
  return {
    ...blanks,
    id: writtenId(document.id) ?? blanks.id,
    text: document.text,
    ...spellOthers(document),
    entities: entities.map(({ id, label, start, end }) => ({
      id,
      label,
      start_offset: start,
      end_offset: end,
    })),
    relations: graph.isJudged
      ? arrows.map(({ head, tail, name }, id) => ({ id, from_id: head, to_id: tail, type: name }))
      : undefined,
  }
}

/**
 * doccano drops a span that overlaps another, and then fails on that span's relations. Of overlapping mentions,
 * the one with the most relations to others stays, and else the longest.
 */
function chooseWithoutOverlaps({ mentions, arrows }: Graph) {
  const ends = Map.groupBy(
    arrows.flatMap(({ head, tail }) => [head, tail]),
    (id) => id,
  )
  const countArrows = (id: number) => ends.get(id)?.length ?? 0
  const getLength = ({ start, end }: Span) => end - start
  const candidates = mentions
    .map((mention, id) => ({ id, label: writtenType(mention), ...hull(mention.spans) }))
    .sort((a, b) => countArrows(b.id) - countArrows(a.id) || getLength(b) - getLength(a))
  const chosen: typeof candidates = []
  for (const candidate of candidates) {
    const at = countWhile(chosen, ({ end }) => end <= candidate.start)
    if ((chosen[at]?.start ?? Infinity) >= candidate.end) chosen.splice(at, 0, candidate)
  }
  return chosen.sort((a, b) => a.id - b.id)
}
