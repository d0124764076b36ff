/** DocRED: tokenised documents, their entities as lists of mentions, and relations between entities. */
import { z } from 'zod'
import type { DocumentRecord, EntityRecord, MentionRecord } from '../../shared/corpus.ts'
import { hull, normalise, slice } from '../../shared/text.ts'
import {
  checkName,
  countingJudge,
  endExcluded,
  fitOfName,
  wordsAt,
  type Counting,
  type Evidence,
} from './common/agreement.ts'
import { listAssertions, entityKey, reportEntityLosses } from './common/assertions.ts'
import { listDocuments, getEntity, getSurface, listSentences } from './common/items.ts'
import { hasJsonKeys, jsonOffset, readJsonDocuments, writeJsonArray } from './common/json.ts'
import { labelReader, type LabelReader } from './common/labels.ts'
import { countWhile } from './common/offsets.ts'
import { broken, type EachPart } from './common/records.ts'
import { tokenRange, listTokens } from './common/tokens.ts'
import { joinWords, spanOfWords } from './common/words.ts'
import type { Format, ReadOptions, WriteOptions } from './format.ts'

const index = jsonOffset.pipe(z.int().nonnegative())
const mention = z.object({
  name: z.string(),
  sent_id: index,
  pos: z.tuple([index, index]),
  type: z.string().nullish(),
})
const schema = z.object({
  title: z.string().nullish(),
  sents: z.array(z.array(z.string())).min(1),
  vertexSet: z.array(z.array(mention).min(1)),
  labels: z
    .array(z.object({ h: index, t: index, r: z.string(), evidence: z.array(index).optional() }))
    .nullish(),
})
type Source = z.infer<typeof schema>

/** Predictions cite an entity by its place in `vertexSet`, so that is kept, as is a mention's own spelling. */
const kept = z.object({ vertex: index, name: z.string().optional() })

export const docred: Format = {
  id: 'docred',
  name: 'DocRED',
  extensions: ['.json'],
  holds: ['documents', 'context', 'documentNames', 'tokens', 'loneMentions', 'mentionTypes', 'assertions'],
  recognises: (fileStart) => hasJsonKeys(fileStart, 'vertexSet'),
  read(path, options) {
    const [counts, labels] = [countingJudge(endExcluded, options), labelReader(options)]
    const survey = (records: readonly Source[]) => counts.survey(records.flatMap(getEvidence))
    const kind = { what: 'DocRED document', schema, keepsFields: true, survey }
    return readJsonDocuments(path, options, kind, (source, each) =>
      toDocument(source, each, counts.ofRecord(getEvidence(source)), labels, options),
    )
  },
  async write(items, path, options) {
    reportEntityLosses(items, docred, options)
    await writeJsonArray(
      path,
      listDocuments(items).map((document) => toRecord(document, options)),
    )
  },
}

function getEvidence({ sents, vertexSet }: Source): Evidence[] {
  const sentences = sents.map(joinWords)
  return vertexSet.flat().map(({ name, sent_id, pos }) => (counting) => {
    const sentence = sentences[sent_id]
    return fitOfName(sentence && wordsAt(sentence, counting.toRange(...pos)), name)
  })
}

function toDocument(
  source: Source,
  each: EachPart,
  counting: Counting,
  labels: LabelReader,
  options: ReadOptions,
): DocumentRecord {
  const joined = joinWords(source.sents.flat())
  let seen = 0
  const firstWords = source.sents.map(({ length }) => (seen += length) - length)
  const sentences = source.sents.map(({ length }, at) =>
    joined.tokens.slice(firstWords[at], (firstWords[at] ?? 0) + length),
  )
  const entities = listEntities(source)
  const mentions = source.vertexSet.flatMap((group, vertex) =>
    each(group, ({ name, sent_id, pos, type }) => {
      const { start, end } = counting.toRange(...pos)
      const first =
        firstWords[sent_id] ?? broken(`entity ${vertex} cites sentence ${sent_id}, which is not there.`)
      const span = spanOfWords(joined, first + start, first + end, `a mention of entity ${vertex}`)
      // A pronoun or a short form may give its entity's name rather than its own words.
      if (
        group.every(
          (other) => other.name !== name || String([other.sent_id, other.pos]) === String([sent_id, pos]),
        )
      )
        checkName(joined.text, span, name, `a mention of entity ${vertex}`, options)
      const docred = name === slice(joined.text, span) ? { vertex } : { vertex, name }
      return { spans: [span], type: type?.trim() ?? '', entity: entities[vertex], extra: { docred } }
    }),
  )
  const entityAt = (at: number) => entities[at] ?? broken(`a label cites entity ${at}, which is not there.`)
  const filled = sentences.filter(({ length }) => length > 0)
  const positions = new Map(filled.map((tokens, at) => [tokens, at]))
  const assertions = each(source.labels ?? [], ({ h, t, r, evidence: cited }) => {
    const { relation } = labels.labels(r)[0] ?? broken('the relation is empty.')
    const evidence = cited?.flatMap((at) => positions.get(sentences[at] ?? []) ?? [])
    return relation === null ? [] : [{ head: entityAt(h), relation, tail: entityAt(t), evidence }]
  }).flat()
  return {
    name: source.title ?? undefined,
    text: joined.text,
    pairing: 'all',
    sentences: filled.map((tokens) => ({ ...hull(tokens), tokens })),
    mentions,
    pairs: [],
    assertions,
    extra: source.labels ? undefined : { docred: 'unlabelled' },
  }
}

/** An entity is named after its first mention. Namesakes in one document get ids, to stay apart. */
function listEntities({ vertexSet, title }: Source): EntityRecord[] {
  const names = vertexSet.map(([first]) => first?.name ?? '')
  const seen = new Set<string>()
  return names.map((name, at) =>
    seen.size < seen.add(normalise(name)).size ? { name } : { name, id: `${title ?? ''}#${at}` },
  )
}

/** A reader names an entity after its first mention, so a chain's full name goes before its short forms. */
function putNameFirst(text: string, group: readonly MentionRecord[]): MentionRecord[] {
  const isShort = (each: MentionRecord) =>
    Number(each.linkedBy !== undefined && getEntity(text, each).name !== getSurface(text, each))
  return group.toSorted((a, b) => isShort(a) - isShort(b))
}

const getKeptVertex = ({ extra }: MentionRecord) => kept.safeParse(extra?.docred).data?.vertex

/** A document's mentions by their entity's key, in the order of `vertexSet`. */
function groupIntoVertices({ text, mentions }: DocumentRecord): Map<string, MentionRecord[]> {
  const getVertex = (mention: MentionRecord) => getKeptVertex(mention) ?? mentions.length
  return Map.groupBy(
    mentions.filter(({ rejected }) => !rejected).sort((a, b) => getVertex(a) - getVertex(b)),
    (each) => entityKey(getEntity(text, each)),
  )
}

/** A mention of the entity at each place of `vertexSet`: as it was imported, or else as it is exported. */
export function listVertices(document: DocumentRecord): Map<number, MentionRecord> {
  const groups = [...groupIntoVertices(document).values()]
  return new Map([
    ...groups.flatMap(([first], at) => (first ? [[at, first] as const] : [])),
    ...document.mentions.toReversed().flatMap((each) => {
      const vertex = getKeptVertex(each)
      return vertex === undefined || each.rejected ? [] : [[vertex, each] as const]
    }),
  ])
}

function toRecord(document: DocumentRecord, { lose }: WriteOptions) {
  const { text } = document
  const groups = groupIntoVertices(document)
  const hulls = [...groups.values()].flat().map(({ spans }) => hull(spans))
  const sentences = listSentences(document).map((sentence) => ({
    ...sentence,
    tokens: listTokens(text, sentence, hulls),
  }))
  const tokens = sentences.flatMap((sentence) => sentence.tokens)
  const vertices = new Map(groups.keys().map((key, at) => [key, at]))

  const toMention = ({ spans, type, extra }: MentionRecord) => {
    const span = hull(spans)
    const sent_id = countWhile(sentences, ({ end }) => end <= span.start)
    const before = countWhile(tokens, ({ start }) => start < (sentences[sent_id]?.start ?? 0))
    const name = kept.safeParse(extra?.docred).data?.name ?? slice(text, span)
    return { name, pos: tokenRange(tokens, span).map((at) => at - before), sent_id, type }
  }
  const labels = listAssertions(document).flatMap(({ head, relation, tail, evidence = [] }) => {
    const [h, t] = [vertices.get(entityKey(head)), vertices.get(entityKey(tail))]
    if (h !== undefined && t !== undefined) return [{ h, t, r: relation, evidence }]
    lose('assertions about entities with no mention')
    return []
  })
  return {
    title: document.name ?? document.id,
    vertexSet: [...groups.values()].map((group) => putNameFirst(text, group).map(toMention)),
    labels: labels.length === 0 && document.extra?.docred === 'unlabelled' ? undefined : labels,
    sents: sentences.map((sentence) => sentence.tokens.map((token) => slice(text, token))),
  }
}
