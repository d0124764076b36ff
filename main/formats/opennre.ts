/**
 * OpenNRE: JSON Lines of `h`, `t` and `relation`. An argument's `pos` is a half-open range of tokens in a
 * record with `token`, and of code points in one with `text`.
 */
import { z } from 'zod'
import type { MentionRecord } from '../../shared/corpus.ts'
import { hull, slice, type Span } from '../../shared/text.ts'
import { hasJsonKeys, jsonId, jsonOffset, readJsonRecords, writeJsonLines } from './common/json.ts'
import { labelReader } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { offsetsOf } from './common/offsets.ts'
import { argument, pairDocument, pairRows, spelledRows, type PairRow } from './common/pairs.ts'
import { spanAtOffsets } from './common/places.ts'
import { broken } from './common/records.ts'
import { tokenRange, wordsOf } from './common/tokens.ts'
import { joinWords, spanOfWords } from './common/words.ts'
import type { Format } from './format.ts'

const entity = z.object({
  pos: z.tuple([jsonOffset, jsonOffset]),
  name: z.string().nullish(),
  id: jsonId,
  type: z.string().nullish(),
})
type Entity = z.infer<typeof entity>

const schema = z.object({
  id: jsonId,
  token: z.array(z.string()).optional(),
  tokens: z.array(z.string()).optional(),
  text: z.string().optional(),
  h: entity,
  t: entity,
  relation: z.string().nullish(),
  /** In the manually checked test sets, where it overrules the distant label. */
  anno_relation_list: z.array(z.string()).optional(),
})

const heldAsText = [
  'documents',
  'mentionTypes',
  'entityIds',
  'relations',
  'negatives',
  'unlabelled',
  'pairIds',
] as const

export const opennre: Format = {
  id: 'opennre',
  name: 'OpenNRE',
  extensions: ['.jsonl', '.txt', '.json'],
  holds: [...heldAsText, 'tokens'],
  recognises: (glimpse) => hasJsonKeys(glimpse, 't', 'pos') && /"h"\s*:\s*\{/.test(glimpse.text),
  read(path, options) {
    const reader = labelReader()
    return readJsonRecords(path, options, { what: 'OpenNRE record', schema }, (record) => {
      const { spanOf, ...sentence } = sentenceOf(record)
      const mentions = [
        argument(sentence.text, [spanOf(record.h, 'the head')], record.h),
        argument(sentence.text, [spanOf(record.t, 'the tail')], record.t),
      ]
      const labels = (record.anno_relation_list ?? [record.relation]).flatMap((label) => reader.labels(label))
      return [...reader.news(), pairDocument({ id: record.id, ...sentence, mentions, labels })]
    })
  },
  /** A corpus that came as tokens leaves as tokens; any other leaves as text, which keeps its spacing. */
  async write(items, path, options) {
    const asTokens = pairRows(items).every(isTokenised)
    reportLosses(items, asTokens ? opennre : { ...opennre, holds: heldAsText }, options)
    const records = spelledRows(items, { negativeLabel: 'NA' }).map((row) => {
      const { rangeOf, ...sentence } = asTokens ? tokenForm(row) : textForm(row)
      const toEntity = ({ spans, entity, type }: MentionRecord) => ({
        name: slice(row.document.text, hull(spans)),
        id: entity?.id,
        pos: rangeOf(hull(spans)),
        type: type || undefined,
      })
      return {
        id: row.pair.id && row.id,
        ...sentence,
        h: toEntity(row.e1),
        t: toEntity(row.e2),
        relation: row.label,
      }
    })
    await writeJsonLines(path, records)
  },
}

function sentenceOf({ token, tokens, text }: z.infer<typeof schema>) {
  const words = token ?? tokens
  if (words) {
    const joined = joinWords(words)
    return { ...joined, spanOf: ({ pos }: Entity, what: string) => spanOfWords(joined, ...pos, what) }
  }
  if (text === undefined) broken('the record has neither "token" nor "text".')
  const spanOf = ({ pos: [start, end], name }: Entity, what: string) =>
    spanAtOffsets(text, { start, end }, name, what)
  return { text, spanOf }
}

function isTokenised({ document: { text }, sentences, context }: PairRow): boolean {
  return (
    sentences.every(({ tokens }) => tokens) &&
    wordsOf(text, sentences, []).words.join(' ') === slice(text, context)
  )
}

function tokenForm({ document, sentences, e1, e2 }: PairRow) {
  const { tokens, words } = wordsOf(document.text, sentences, [hull(e1.spans), hull(e2.spans)])
  return { token: words, rangeOf: (span: Span) => tokenRange(tokens, span) }
}

function textForm({ document, context }: PairRow) {
  const text = slice(document.text, context)
  const { toCodePoints } = offsetsOf(text)
  return {
    text,
    rangeOf: ({ start, end }: Span) => [start, end].map((at) => toCodePoints(at - context.start)),
  }
}
