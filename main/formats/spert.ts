/**
 * SpERT: a JSON array of tokenised sentences with all their entities and all their relations, so any
 * pair that is not listed has none. A record without a `relations` key is unlabelled.
 */
import { z } from 'zod'
import type { DocumentRecord, MentionRecord, PairRecord, SentenceRecord } from '../../shared/corpus.ts'
import { flip, verdictKey } from '../../shared/relations.ts'
import { byPosition, hull, type Span } from '../../shared/text.ts'
import { graphFeatures } from './common/graph.ts'
import { agreedGold, documentsOf, sentencesOf } from './common/items.ts'
import { hasJsonKeys, jsonId, jsonOffset, readJsonRecords, writeJsonArray, writtenId } from './common/json.ts'
import { parseLabel, spellLabel } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { countWhile } from './common/offsets.ts'
import { contextOf, livePairs } from './common/pairs.ts'
import { broken } from './common/records.ts'
import { tokenRange, wordsOf } from './common/tokens.ts'
import { joinWords, spanOfWords } from './common/words.ts'
import type { Format, WriteOptions } from './format.ts'

const relation = z.object({ type: z.string(), head: jsonOffset, tail: jsonOffset })
const schema = z.object({
  orig_id: jsonId,
  tokens: z.array(z.string()).min(1),
  entities: z.array(z.object({ type: z.string().nullish(), start: jsonOffset, end: jsonOffset })).optional(),
  relations: z.array(relation).nullish(),
})

export const spert: Format = {
  id: 'spert',
  name: 'SpERT',
  extensions: ['.json'],
  holds: [...graphFeatures, 'tokens', 'unlabelled'],
  recognises: (glimpse) => hasJsonKeys(glimpse, 'entities') && /"tokens"\s*:\s*\[\s*"/.test(glimpse.text),
  read: (path, options) =>
    readJsonRecords(path, options, { what: 'SpERT sentence', schema }, (record) => [
      { kind: 'document', document: toDocument(record) } as const,
    ]),
  async write(items, path, options) {
    reportLosses(items, spert, options)
    await writeJsonArray(
      path,
      documentsOf(items).flatMap((document) => toRecords(document, options)),
    )
  },
}

function toDocument({ orig_id, tokens, entities, relations }: z.infer<typeof schema>): DocumentRecord {
  const joined = joinWords(tokens)
  const mentions = (entities ?? []).map(({ type, start, end }, index) => ({
    spans: [spanOfWords(joined, start, end, `entity ${index}`)],
    type: type?.trim() ?? '',
  }))
  return {
    id: orig_id,
    text: joined.text,
    pairing: entities ? 'all' : 'raw',
    complete: Boolean(entities && relations),
    sentences: [{ start: 0, end: joined.text.length, tokens: joined.tokens }],
    mentions,
    pairs: toPairs(relations ?? [], mentions.length),
  }
}

function toPairs(relations: readonly z.infer<typeof relation>[], mentionCount: number): PairRecord[] {
  const pairs = new Map<string, PairRecord>()
  for (const { type, head, tail } of relations) {
    const [e1, e2] = [Math.min(head, tail), Math.max(head, tail)]
    if (e1 < 0 || e2 >= mentionCount)
      broken(`a relation cites entity ${e1 < 0 ? e1 : e2}, which is not there.`)
    const { verdict } = parseLabel(type)
    const label = head === e1 ? verdict : flip(verdict)
    const others =
      pairs.get(`${e1} ${e2}`)?.labels.filter((other) => verdictKey(other) !== verdictKey(label)) ?? []
    pairs.set(`${e1} ${e2}`, { e1, e2, labels: [...others, label] })
  }
  return [...pairs.values()]
}

/** A record for each sentence, or for each run of sentences that a label or a mention ties together. */
function toRecords(document: DocumentRecord, { lose }: WriteOptions) {
  const mentions = document.mentions.filter(({ rejected }) => !rejected)
  const judged = livePairs(document)
    .map(({ pair, e1, e2 }) => ({ e1, e2, gold: agreedGold(pair, document) }))
    .filter(({ gold }) => gold.length > 0)
  const ties = [
    ...mentions.map(({ spans }) => hull(spans)),
    ...judged.map(({ e1, e2 }) => hull([...e1.spans, ...e2.spans])),
  ]
  const runs = mergeOverlapping([...sentencesOf(document), ...ties])
  const runOf = ({ spans }: MentionRecord) => countWhile(runs, ({ end }) => end <= hull(spans).start)
  const [mentionsIn, judgedIn] = [Map.groupBy(mentions, runOf), Map.groupBy(judged, ({ e1 }) => runOf(e1))]

  return runs.flatMap((run, index) => {
    const [entities, pairs] = [mentionsIn.get(index) ?? [], judgedIn.get(index) ?? []]
    const unjudged = (entities.length * (entities.length - 1)) / 2 - pairs.length
    if (!document.complete && pairs.length > 0 && unjudged > 0)
      lose('unlabelled pairs, which SpERT takes for "no relation"', unjudged)
    const relations = pairs.flatMap(({ e1, e2, gold }) =>
      gold
        .filter((verdict) => verdict.relation !== null)
        .map((verdict) => ({
          type: spellLabel({ ...verdict, reversed: false }, { directionSuffix: false }),
          head: entities.indexOf(verdict.reversed ? e2 : e1),
          tail: entities.indexOf(verdict.reversed ? e1 : e2),
        })),
    )
    const record = {
      ...tokensAndEntities(document.text, contextOf(document, run).sentences, entities),
      relations: document.complete || pairs.length > 0 ? relations : undefined,
      orig_id: writtenId(document.id),
    }
    return record.tokens.length > 0 ? [record] : []
  })
}

function tokensAndEntities(
  text: string,
  sentences: readonly SentenceRecord[],
  mentions: readonly MentionRecord[],
) {
  const { tokens, words } = wordsOf(
    text,
    sentences,
    mentions.map(({ spans }) => hull(spans)),
  )
  const entities = mentions.map(({ type, spans }) => {
    const [start, end] = tokenRange(tokens, hull(spans))
    return { type, start, end }
  })
  return { tokens: words, entities }
}

function mergeOverlapping(spans: readonly Span[]): Span[] {
  const merged: Span[] = []
  for (const { start, end } of spans.toSorted(byPosition)) {
    const last = merged.at(-1)
    if (last && start < last.end) last.end = Math.max(last.end, end)
    else merged.push({ start, end })
  }
  return merged
}
