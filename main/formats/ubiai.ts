/**
 * UBIAI's JSON, which spaCy's relation tutorials use, often named .txt. A record's `tokens` are its mentions,
 * and a relation cites each of two by its `token_start`.
 */
import { z } from 'zod'
import type { DocumentRecord, MentionRecord } from '../../shared/corpus.ts'
import { spanReader } from './common/counting.ts'
import { annotated, cited, getLabel, readType } from './common/graph.ts'
import { hasJsonKeys, jsonOffset, readJsonDocuments } from './common/json.ts'
import { broken, type EachPart } from './common/records.ts'
import type { Format } from './format.ts'

const mention = z.object({
  text: z.string().nullish(),
  start: jsonOffset,
  end: jsonOffset,
  token_start: jsonOffset.optional(),
  entityLabel: z.string().nullish(),
})
const schema = z.object({
  documentName: z.string().nullish(),
  document: z.string(),
  tokens: z.array(mention),
  relations: z
    .array(z.object({ head: jsonOffset, child: jsonOffset, relationLabel: z.string().nullish() }))
    .nullish(),
})

export const ubiai: Format = {
  id: 'ubiai',
  name: 'UBIAI',
  extensions: ['.json', '.txt'],
  recognises: (fileStart) => hasJsonKeys(fileStart, 'document', 'tokens', 'entityLabel'),
  read: (path, options) =>
    readJsonDocuments(path, options, { what: 'UBIAI document', schema, keepsFields: true }, toDocument),
}

function toDocument(record: z.infer<typeof schema>, each: EachPart): DocumentRecord {
  const { document: text, documentName, tokens, relations } = record
  if (!text.trim()) broken('"document" is empty.')
  const given = tokens.map((token) => ({ ...token, spans: [token], quote: token.text }))
  const spansOf = spanReader(text, given)
  const positions = new Map<string, number>()
  let count = 0
  const mentions = each(given, (token, index): MentionRecord => {
    const spans = spansOf(token, `mention ${index + 1}`)
    const key = String(token.token_start)
    if (relations?.length && positions.has(key))
      broken(`two mentions start at token ${key}, so a relation cannot tell them apart.`)
    positions.set(key, count++)
    return { spans, type: readType(token.entityLabel) }
  })
  const arrows = each(relations ?? [], ({ head, child, relationLabel }) => ({
    head: cited(positions, String(head)),
    tail: cited(positions, String(child)),
    label: getLabel(relationLabel),
  }))
  return { name: documentName ?? undefined, ...annotated(text, mentions, relations ? arrows : undefined) }
}
