/**
 * SpERT: a JSON array of tokenised sentences with all their entities and all their relations, so any
 * pair that is not listed has none. A record without a `relations` key is unlabelled, as is one that says so.
 */
import { z } from 'zod'
import type {
  CorpusItem,
  DocumentRecord,
  MentionRecord,
  PairRecord,
  SentenceRecord,
} from '../../shared/corpus.ts'
import { flip, classKey } from '../../shared/relations.ts'
import { byPosition, hull, type Span } from '../../shared/text.ts'
import {
  checkName,
  countingJudge,
  endExcluded,
  fitOfName,
  wordsAt,
  type Counting,
  type Evidence,
} from './common/agreement.ts'
import { graphFeatures } from './common/graph.ts'
import { agreedGold, listDocuments, listSentences } from './common/items.ts'
import { hasJsonKeys, jsonId, jsonOffset, readJsonRecords, writeJsonArray, writtenId } from './common/json.ts'
import { labelReader, spellLabel, type LabelReader } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { countWhile } from './common/offsets.ts'
import { getContext, livePairs } from './common/pairs.ts'
import { broken } from './common/records.ts'
import { tokenRange, listWords } from './common/tokens.ts'
import { joinWords, spanOfWords } from './common/words.ts'
import type { Format, ReadOptions, WriteOptions } from './format.ts'

const relation = z.object({ type: z.string(), head: jsonOffset, tail: jsonOffset })
const words = z.string().nullish().catch(undefined)
const entity = z.object({
  type: z.string().nullish(),
  start: jsonOffset,
  end: jsonOffset,
  text: words,
  name: words,
  phrase: words,
})
const schema = z.object({
  orig_id: jsonId,
  tokens: z.array(z.string()).min(1),
  entities: z.array(entity).optional(),
  relations: z.array(relation).nullish(),
  /** Relata's own key, since SpERT's loader needs a list of relations even where nobody has looked for any. */
  unlabelled: z.boolean().optional(),
})
type Source = z.infer<typeof schema>

export const spert: Format = {
  id: 'spert',
  name: 'SpERT',
  extensions: ['.json'],
  holds: [...graphFeatures, 'tokens', 'unlabelled'],
  recognises: (fileStart) =>
    hasJsonKeys(fileStart, 'entities') && /"tokens"\s*:\s*\[\s*"/.test(fileStart.text),
  read(path, options) {
    const [counts, labels] = [countingJudge(endExcluded, options), labelReader(options)]
    const survey = (records: readonly Source[]) => counts.survey(records.flatMap(getEvidence))
    const kind = { what: 'SpERT sentence', schema, keepsFields: true, survey }
    return readJsonRecords(path, options, kind, (record) => [
      {
        kind: 'document',
        document: toDocument(record, counts.ofRecord(getEvidence(record)), labels, options),
      },
    ])
  },
  async write(items, path, options) {
    reportLosses(items, spert, options)
    const [entityTypes, relationTypes] = [new Set<string>(), new Set<string>()]
    function* records() {
      for (const record of listDocuments(items).flatMap((document) => toRecords(document, options))) {
        for (const { type } of record.entities) entityTypes.add(type)
        for (const { type } of record.relations) relationTypes.add(type)
        yield record
      }
    }
    await writeJsonArray(path, records())
    options.companion?.('types.json', typesFile(items, entityTypes, relationTypes))
  },
}

/** The file that SpERT's `types_path` names. */
function typesFile(
  items: Iterable<CorpusItem>,
  entityTypes: Set<string>,
  relationTypes: Set<string>,
): string {
  const symmetric = new Map<string, boolean>()
  for (const item of items) {
    if (item.kind === 'document') break
    if (item.kind === 'relation') symmetric.set(spelled(item.relation.name), item.relation.symmetric)
  }
  const described = (types: Iterable<string>, more?: (type: string) => object) =>
    Object.fromEntries(
      [...types].sort().map((type) => [type, { short: type, verbose: type, ...more?.(type) }]),
    )
  const relations = described([...symmetric.keys(), ...relationTypes], (type) => ({
    symmetric: symmetric.get(type) ?? false,
  }))
  return `${JSON.stringify({ entities: described(entityTypes), relations }, null, 2)}\n`
}

const spelled = (relation: string | null) =>
  spellLabel({ relation, reversed: false }, { directionSuffix: false })

const getName = ({ text, name, phrase }: z.infer<typeof entity>) => text ?? name ?? phrase

function getEvidence({ tokens, entities = [] }: Source): Evidence[] {
  const joined = joinWords(tokens)
  return entities.map(
    (each) => (counting) => fitOfName(wordsAt(joined, counting.toRange(each.start, each.end)), getName(each)),
  )
}

function toDocument(
  { orig_id, tokens, entities, relations, unlabelled }: Source,
  counting: Counting,
  labels: LabelReader,
  options: ReadOptions,
): DocumentRecord {
  const joined = joinWords(tokens)
  const mentions = (entities ?? []).map((each, index) => {
    const { start, end } = counting.toRange(each.start, each.end)
    const span = spanOfWords(joined, start, end, `entity ${index}`)
    checkName(joined.text, span, getName(each), `entity ${index}`, options)
    return { spans: [span], type: each.type?.trim() ?? '' }
  })
  return {
    id: orig_id,
    text: joined.text,
    pairing: entities ? 'all' : 'raw',
    complete: Boolean(entities && relations && !unlabelled),
    sentences: [{ start: 0, end: joined.text.length, tokens: joined.tokens }],
    mentions,
    pairs: toPairs(relations ?? [], mentions.length, labels),
  }
}

function toPairs(
  relations: readonly z.infer<typeof relation>[],
  mentionCount: number,
  reader: LabelReader,
): PairRecord[] {
  const pairs = new Map<string, PairRecord>()
  for (const { type, head, tail } of relations) {
    const [e1, e2] = [Math.min(head, tail), Math.max(head, tail)]
    if (e1 < 0 || e2 >= mentionCount)
      broken(`a relation cites entity ${e1 < 0 ? e1 : e2}, which is not there.`)
    const relationClass = reader.labels(type)[0] ?? broken('the relation is empty.')
    const label = head === e1 ? relationClass : flip(relationClass)
    const others =
      pairs.get(`${e1} ${e2}`)?.labels.filter((other) => classKey(other) !== classKey(label)) ?? []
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
  const runs = mergeOverlapping([...listSentences(document), ...ties])
  const getRun = ({ spans }: MentionRecord) => countWhile(runs, ({ end }) => end <= hull(spans).start)
  const [mentionsIn, judgedIn] = [Map.groupBy(mentions, getRun), Map.groupBy(judged, ({ e1 }) => getRun(e1))]

  return runs.flatMap((run, index) => {
    const [entities, pairs] = [mentionsIn.get(index) ?? [], judgedIn.get(index) ?? []]
    const unjudged = (entities.length * (entities.length - 1)) / 2 - pairs.length
    if (!document.complete && unjudged > 0)
      lose('unlabelled pairs, which SpERT takes for "no relation"', unjudged)
    const relations = pairs.flatMap(({ e1, e2, gold }) =>
      gold
        .filter((relationClass) => relationClass.relation !== null)
        .map((relationClass) => ({
          type: spelled(relationClass.relation),
          head: entities.indexOf(relationClass.reversed ? e2 : e1),
          tail: entities.indexOf(relationClass.reversed ? e1 : e2),
        })),
    )
    const record = {
      ...tokensAndEntities(document.text, getContext(document, run).sentences, entities),
      relations,
      unlabelled: document.complete || pairs.length > 0 ? undefined : true,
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
  const { tokens, words } = listWords(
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
