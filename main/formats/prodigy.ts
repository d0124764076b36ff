/** Prodigy's JSON Lines, as `rel.manual` and `ner.manual` save them. Only an accepted answer's annotations count. */
import { z } from 'zod'
import type { DocumentRecord, MentionRecord } from '../../shared/corpus.ts'
import { hull, slice, type Span } from '../../shared/text.ts'
import { spanReader } from './common/counting.ts'
import { annotated, graphOf, labelOf, readType, writtenType } from './common/graph.ts'
import { documentsOf, sentencesOf } from './common/items.ts'
import { hasJsonKeys, readJsonRecords, writeJsonLines } from './common/json.ts'
import { reportLosses } from './common/losses.ts'
import { offsetsOf } from './common/offsets.ts'
import { broken } from './common/records.ts'
import { tokenRange, wordsOf } from './common/tokens.ts'
import type { Format, WriteOptions } from './format.ts'

const span = z.object({
  start: z.int(),
  end: z.int(),
  text: z.string().nullish(),
  label: z.string().nullish(),
})
type GivenSpan = z.infer<typeof span>
const schema = z.object({
  text: z.string().regex(/\S/, 'it is empty'),
  tokens: z.array(span).optional(),
  spans: z.array(span).nullish(),
  relations: z
    .array(
      z.object({
        head: z.int().optional(),
        child: z.int().optional(),
        head_span: span.optional(),
        child_span: span.optional(),
        label: z.string().nullish(),
      }),
    )
    .nullish(),
  answer: z.string().optional(),
  meta: z.unknown().optional(),
  _annotator_id: z.string().nullish(),
  _session_id: z.string().nullish(),
})

export const prodigy: Format = {
  id: 'prodigy',
  name: 'Prodigy',
  extensions: ['.jsonl'],
  holds: [
    'documents',
    'context',
    'tokens',
    'loneMentions',
    'mentionTypes',
    'relations',
    'negatives',
    'unlabelled',
  ],
  recognises: (glimpse) =>
    ['spans', 'head_span', '_input_hash'].some((key) => hasJsonKeys(glimpse, 'text', key)),
  read: (path, options) =>
    readJsonRecords(path, options, { what: 'Prodigy task', schema }, (record) => [
      { kind: 'document', document: toDocument(record) } as const,
    ]),
  async write(items, path, options) {
    reportLosses(items, prodigy, options)
    await writeJsonLines(
      path,
      documentsOf(items).map((document) => toRecord(document, options)),
    )
  },
}

function toDocument(record: z.infer<typeof schema>): DocumentRecord {
  const { text, tokens = [], answer = 'accept', meta } = record
  const extra = meta === undefined ? undefined : { prodigy: meta }
  if (answer !== 'accept') return { ...annotated(text, [], undefined), extra }
  const quoted = ({ start, end, text }: GivenSpan) => ({ spans: [{ start, end }], quote: text })
  const spansOf = spanReader(text, [...tokens, ...(record.spans ?? [])].map(quoted))
  const mentions: MentionRecord[] = []
  const positions = new Map<string, number>()
  const add = (given: GivenSpan) => {
    positions.set(`${given.start} ${given.end}`, mentions.length)
    return mentions.push({ spans: spansOf(quoted(given), 'a span'), type: readType(given.label) }) - 1
  }
  for (const given of record.spans ?? []) add(given)
  // An arrow may end at a bare token, which then becomes a mention.
  const endOf = (given: GivenSpan | undefined, token = -1) => {
    const end = given ?? tokens[token] ?? broken('a relation cites a token that is not there.')
    const around = given
      ? undefined
      : record.spans?.find((each) => each.start <= end.start && end.end <= each.end)
    const { start: from, end: to } = around ?? end
    return positions.get(`${from} ${to}`) ?? add(end)
  }
  const annotator = record._annotator_id ?? record._session_id ?? undefined
  const arrows = record.relations?.map((relation) => {
    const label = labelOf(relation.label)
    const [head, tail] = [
      endOf(relation.head_span, relation.head),
      endOf(relation.child_span, relation.child),
    ]
    return { head, tail, label: label && { ...label, annotator } }
  })
  // Word pieces and tokenisers that rewrite words make a token's text unreliable, so only its offsets are used.
  const words = tokens
    .filter((token) => token.end > token.start && token.text?.trim() !== '')
    .flatMap(({ start, end }) => spansOf({ spans: [{ start, end }] }, 'a token'))
  const sentences = words.length > 0 ? [{ ...hull(words), tokens: words }] : undefined
  return { ...annotated(text, mentions, arrows), sentences, extra }
}

function toRecord(document: DocumentRecord, options: WriteOptions) {
  const { text } = document
  const { mentions, arrows, isJudged } = graphOf(document, options, { canOmitArrows: true })
  const { tokens } = wordsOf(
    text,
    sentencesOf(document),
    mentions.map(({ spans }) => hull(spans)),
  )
  const { toCodePoints } = offsetsOf(text)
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
    meta: document.extra?.prodigy,
    ...(isJudged && { relations, answer: 'accept' }),
  }
}
