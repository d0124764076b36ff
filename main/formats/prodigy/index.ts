/** Prodigy's JSON Lines, as `rel.manual` and `ner.manual` save them. */
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { hull, slice, type Span } from '../../../shared/text.ts'
import { spellFields } from '../common/fields.ts'
import { graphFeatures, buildGraph, writtenType } from '../common/graph.ts'
import { listDocuments, listSentences } from '../common/items.ts'
import { hasJsonKeys, keptFields, writeJsonLines } from '../common/json.ts'
import { reportLosses } from '../common/losses.ts'
import { getOffsets } from '../common/offsets.ts'
import { tokenRange, listWords } from '../common/tokens.ts'
import { settleUnmarked } from '../common/unmarked.ts'
import type { Format, WriteOptions } from '../format.ts'
import { readTasks } from './read.ts'

export const prodigy: Format = {
  id: 'prodigy',
  name: 'Prodigy',
  extensions: ['.jsonl'],
  holds: [...graphFeatures, 'tokens', 'unlabelled', 'fields'],
  recognises: (fileStart) =>
    ['spans', 'head_span', '_input_hash'].some((key) => hasJsonKeys(fileStart, 'text', key)) &&
    !['from_name', 'start_offset'].some((key) => hasJsonKeys(fileStart, key)),
  read: (path, options) => settleUnmarked(readTasks(path, options), options),
  async write(items, path, options) {
    reportLosses(items, prodigy, options)
    await writeJsonLines(
      path,
      listDocuments(items).map((document) => toRecord(document, options)),
    )
  },
}

function toRecord(document: DocumentRecord, options: WriteOptions) {
  const { text } = document
  const { mentions, arrows, isJudged } = buildGraph(document, options, { canOmitArrows: true })
  const { tokens } = listWords(
    text,
    listSentences(document),
    mentions.map(({ spans }) => hull(spans)),
  )
  const { toCodePoints } = getOffsets(text)
  const place = (at: Span) => ({
    text: slice(text, at),
    start: toCodePoints(at.start),
    end: toCodePoints(at.end),
  })
  const spans = mentions.map((mention) => {
    const [first, after] = tokenRange(tokens, hull(mention.spans))
    return {
      ...place(hull(mention.spans)),
      token_start: first,
      token_end: after - 1,
      label: writtenType(mention),
    }
  })
  const relations = arrows.map(({ head, tail, name }) => ({
    head: spans[head]?.token_end,
    child: spans[tail]?.token_end,
    head_span: spans[head],
    child_span: spans[tail],
    label: name,
  }))
  return {
    text,
    spans,
    tokens: tokens.map((token, id) => ({ ...place(token), id, ws: /\s/.test(text.charAt(token.end)) })),
    meta: document.fields
      ? { ...keptFields.parse(document.extra?.prodigy), ...spellFields(document.fields) }
      : document.extra?.prodigy,
    ...(isJudged && { relations, answer: 'accept' }),
  }
}
