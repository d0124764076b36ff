/** Prodigy's JSON Lines, as `rel.manual` and `ner.manual` save them. Only an accepted answer's annotations count. */
import { z } from 'zod'
import type { DocumentRecord, MentionRecord, SentenceRecord } from '../../shared/corpus.ts'
import { byPosition, contains, hull, slice, type Span } from '../../shared/text.ts'
import { splitSentences } from '../language/sentences.ts'
import { spanReader } from './common/counting.ts'
import { annotated, graphFeatures, graphOf, labelOf, readType, writtenType } from './common/graph.ts'
import { documentsOf, sentencesOf } from './common/items.ts'
import { hasJsonKeys, jsonOffset, readJsonDocuments, writeJsonLines } from './common/json.ts'
import { reportLosses } from './common/losses.ts'
import { offsetsOf } from './common/offsets.ts'
import { broken, type EachPart } from './common/records.ts'
import { tokenRange, wordsOf } from './common/tokens.ts'
import type { Format, ReadOptions, WriteOptions } from './format.ts'

const span = z.object({
  start: jsonOffset,
  end: jsonOffset,
  text: z.string().nullish(),
  label: z.string().nullish(),
})
type GivenSpan = z.infer<typeof span>
const schema = z.object({
  text: z.string().regex(/\S/, 'it is empty'),
  tokens: z.array(span).nullish(),
  spans: z.array(span).nullish(),
  relations: z
    .array(
      z.object({
        head: jsonOffset.optional(),
        child: jsonOffset.optional(),
        head_span: span.optional(),
        child_span: span.optional(),
        label: z.string().nullish(),
      }),
    )
    .nullish(),
  answer: z.string().nullish(),
  meta: z.unknown().optional(),
  _annotator_id: z.string().nullish(),
  _session_id: z.string().nullish(),
})

export const prodigy: Format = {
  id: 'prodigy',
  name: 'Prodigy',
  extensions: ['.jsonl'],
  holds: [...graphFeatures, 'tokens', 'unlabelled'],
  recognises: (glimpse) =>
    ['spans', 'head_span', '_input_hash'].some((key) => hasJsonKeys(glimpse, 'text', key)) &&
    !['from_name', 'start_offset'].some((key) => hasJsonKeys(glimpse, key)),
  read: (path, options) =>
    readJsonDocuments(path, options, { what: 'Prodigy task', schema }, (record, each) =>
      toDocument(record, each, options),
    ),
  async write(items, path, options) {
    reportLosses(items, prodigy, options)
    await writeJsonLines(
      path,
      documentsOf(items).map((document) => toRecord(document, options)),
    )
  },
}

function toDocument(record: z.infer<typeof schema>, each: EachPart, options: ReadOptions): DocumentRecord {
  const { text, meta } = record
  const extra = meta === undefined ? undefined : { prodigy: meta }
  if ((record.answer ?? 'accept') !== 'accept') {
    options.passOver?.('the annotations of rejected and ignored tasks')
    return { ...annotated(text, [], undefined), extra }
  }
  const [tokens, spans] = [record.tokens ?? [], record.spans ?? []]
  const quoted = ({ start, end, text }: GivenSpan) => ({ spans: [{ start, end }], quote: text })
  const spansOf = spanReader(text, [...tokens, ...spans].map(quoted))
  const mentions: MentionRecord[] = []
  const positions = new Map<string, number>()
  const keysOf = ({ start, end, label }: GivenSpan) => [`${start} ${end} ${label ?? ''}`, `${start} ${end}`]
  const add = (given: GivenSpan) => {
    const position =
      mentions.push({ spans: spansOf(quoted(given), 'a span'), type: readType(given.label) }) - 1
    for (const key of keysOf(given)) positions.set(key, position)
    return position
  }
  each(spans, add)
  const atToken = (index = -1) => {
    const token = tokens[index] ?? broken('a relation cites a token that is not there.')
    return spans.find((around) => contains(around, token)) ?? { start: token.start, end: token.end }
  }
  // An arrow may end at a bare token, which then becomes a mention.
  const endAt = (end: GivenSpan) => {
    const known = keysOf(end).flatMap((key) => positions.get(key) ?? [])[0]
    if (known === undefined && spans.some(({ start, end: stop }) => start === end.start && stop === end.end))
      broken('a relation cites a span that is broken.')
    return known ?? add(end)
  }
  const annotator = record._annotator_id ?? record._session_id ?? undefined
  const arrows = each(record.relations ?? [], ({ head, child, head_span, child_span, label: name }) => {
    const label = labelOf(name)
    const [from, to] = [head_span ?? atToken(head), child_span ?? atToken(child)]
    return { head: endAt(from), tail: endAt(to), label: label && { ...label, annotator } }
  })
  // Word pieces and tokenisers that rewrite words make a token's text unreliable, so only its offsets are used.
  const [words = []] = each([tokens], (all) =>
    all
      .filter(({ start, end }) => end > start)
      .flatMap(({ start, end }) => spansOf({ spans: [{ start, end }] }, 'a token'))
      .filter((word) => slice(text, word).trim())
      .sort(byPosition),
  )
  return {
    ...annotated(text, mentions, record.relations ? arrows : undefined),
    sentences: words.length > 0 ? sentencesOver(text, words, mentions) : undefined,
    extra,
  }
}

/** Prodigy gives tokens but no sentences. */
function sentencesOver(text: string, tokens: Span[], mentions: MentionRecord[]): SentenceRecord[] {
  return splitSentences(text, [...tokens, ...mentions.map(({ spans }) => hull(spans))]).map((sentence) => {
    const own = tokens.slice(...tokenRange(tokens, sentence))
    return own.length > 0 ? { ...hull([sentence, ...own]), tokens: own } : sentence
  })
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
