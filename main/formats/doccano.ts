/** doccano's JSON Lines: `entities` and `relations`, or the `[start, end, type]` lists of a project without relations. */
import { z } from 'zod'
import type { DocumentRecord } from '../../shared/corpus.ts'
import { hull } from '../../shared/text.ts'
import { spanReader } from './common/counting.ts'
import { annotated, cited, graphOf, labelOf, readType, writtenType } from './common/graph.ts'
import { documentsOf } from './common/items.ts'
import { hasJsonKeys, jsonId, readJsonRecords, writeJsonLines } from './common/json.ts'
import { reportLosses } from './common/losses.ts'
import { broken } from './common/records.ts'
import type { Format, WriteOptions } from './format.ts'

const name = z.union([z.string(), z.number()]).transform(String)
const listed = z
  .tuple([z.int(), z.int(), name])
  .transform(([start_offset, end_offset, label]) => ({ id: undefined, start_offset, end_offset, label }))
const entities = z.array(
  z.union([z.object({ id: jsonId, start_offset: z.int(), end_offset: z.int(), label: name }), listed]),
)
const schema = z.object({
  id: jsonId,
  text: z.string().optional(),
  data: z.unknown().optional(),
  entities: entities.optional(),
  annotations: entities.optional(),
  label: entities.optional(),
  labels: entities.optional(),
  relations: z.array(z.object({ from_id: name, to_id: name, type: name.nullish() })).optional(),
})

export const doccano: Format = {
  id: 'doccano',
  name: 'doccano',
  extensions: ['.jsonl'],
  holds: ['documents', 'context', 'loneMentions', 'mentionTypes', 'relations', 'negatives', 'unlabelled'],
  recognises: (glimpse) =>
    (hasJsonKeys(glimpse, 'text') || hasJsonKeys(glimpse, 'data')) &&
    /"start_offset"\s*:|"(entities|labels?)"\s*:\s*\[\s*(\]|\[\s*\d+\s*,\s*\d+\s*,\s*")/.test(glimpse.text),
  read: (path, options) =>
    readJsonRecords(path, options, { what: 'doccano example', schema }, (record) => [
      { kind: 'document', document: toDocument(record) } as const,
    ]),
  async write(items, path, options) {
    reportLosses(items, doccano, options)
    await writeJsonLines(
      path,
      documentsOf(items).map((document) => toRecord(document, options)),
    )
  },
}

function toDocument(record: z.infer<typeof schema>): DocumentRecord {
  const text = record.text ?? record.data
  if (typeof text !== 'string' || !text.trim()) broken('"text" is missing or empty.')
  const given = (record.entities ?? record.annotations ?? record.label ?? record.labels ?? []).map(
    ({ id, label, start_offset, end_offset }, at) => ({
      id: id ?? String(at),
      label,
      spans: [{ start: start_offset, end: end_offset }],
    }),
  )
  const spansOf = spanReader(text, given, 'units')
  const mentions = given.map((entity) => ({
    spans: spansOf(entity, `entity ${entity.id}`),
    type: readType(entity.label),
  }))
  const positions = new Map(given.map(({ id }, at) => [id, at]))
  const arrows = record.relations?.map(({ from_id, to_id, type }) => ({
    head: cited(positions, from_id),
    tail: cited(positions, to_id),
    label: labelOf(type),
  }))
  return { id: record.id, ...annotated(text, mentions, arrows) }
}

function toRecord(document: DocumentRecord, options: WriteOptions) {
  const { mentions, arrows, isJudged } = graphOf(document, options, { canOmitArrows: true })
  return {
    id: document.id,
    text: document.text,
    entities: mentions.map((mention, id) => {
      const { start, end } = hull(mention.spans)
      return { id, label: writtenType(mention), start_offset: start, end_offset: end }
    }),
    relations: isJudged
      ? arrows.map(({ head, tail, name }, id) => ({ id, from_id: head, to_id: tail, type: name }))
      : undefined,
  }
}
