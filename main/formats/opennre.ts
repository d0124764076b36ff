/**
 * OpenNRE: JSON Lines of `h`, `t` and `relation`. An argument's `pos` is a half-open range of tokens in a
 * record with `token`, and of code points in one with `text`.
 */
import { z } from 'zod'
import type { MentionRecord } from '../../shared/corpus.ts'
import { hull, normalise, slice, type Span } from '../../shared/text.ts'
import {
  checkName,
  countingJudge,
  countings,
  endExcluded,
  fit,
  fitOfName,
  idJudge,
  isSameName,
  wordsAt,
  type Evidence,
} from './common/agreement.ts'
import { classRows, spellingNews } from './common/classes.ts'
import { getEntity } from './common/items.ts'
import { recordKeys } from './common/json-keys.ts'
import { hasJsonKeys, jsonId, jsonOffset, readJsonRecords, writeJsonLines } from './common/json.ts'
import { labelReader } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { composed, getOffsets, type Offsets } from './common/offsets.ts'
import { argument, pairDocument, pairRows, type PairRow } from './common/pairs.ts'
import { spanAtOffsets } from './common/places.ts'
import { broken, checkedSpan } from './common/records.ts'
import { tokenRange, listWords } from './common/tokens.ts'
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

type Source = z.infer<typeof schema>

/** OpenNRE makes its bags by entity id, so an entity with none is written with this before its name. */
const nameId = 'name:'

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
  needsLabels: true,
  recognises: (fileStart) =>
    hasJsonKeys(fileStart, 'pos') &&
    /"h"\s*:\s*\{/.test(fileStart.text) &&
    recordKeys(fileStart).includes('t'),
  read(path, options) {
    const [counts, ids] = [countingJudge(endExcluded, options), idJudge(options)]
    let reader = labelReader(options)
    function survey(records: readonly Source[]): void {
      reader = labelReader(
        options,
        records.flatMap(({ relation }) => relation ?? []),
      )
      const entities = records.flatMap((record) => {
        const sentence = getSentence(record)
        return sentence ? [record.h, record.t].map((entity) => ({ entity, sentence })) : []
      })
      counts.survey(entities.map(({ entity, sentence }) => getEvidence(sentence, entity)))
      ids.survey(
        entities.map(({ entity: { id, name, pos }, sentence }) => ({
          id,
          name: name ?? sentence.wordsAt(counts.ofFile().toRange(...pos), name) ?? '',
        })),
      )
    }
    const kind = { what: 'OpenNRE record', schema, keepsFields: true, survey }
    return readJsonRecords(path, options, kind, (record) => {
      const sentence = getSentence(record) ?? broken('the record has neither "token" nor "text".')
      const { text, tokens } = sentence
      const counting = counts.ofRecord([record.h, record.t].map((entity) => getEvidence(sentence, entity)))
      const toMention = ({ pos, name, id, type }: Entity, what: string) => {
        const span = sentence.spanAt(counting.toRange(...pos), name, what)
        checkName(text, span, name, what, options)
        return argument(text, [span], { id: id?.startsWith(nameId) ? undefined : ids.entityId(id), type })
      }
      const mentions = [toMention(record.h, 'the head'), toMention(record.t, 'the tail')]
      const labels = (record.anno_relation_list ?? [record.relation]).flatMap((label) => reader.labels(label))
      return [
        ...spellingNews(reader, opennre.id),
        pairDocument({ id: record.id, text, tokens, mentions, labels }),
      ]
    })
  },
  /** A corpus that came as tokens leaves as tokens; any other leaves as text, which keeps its spacing. */
  async write(items, path, options) {
    const asTokens = pairRows(items).every(isTokenised)
    reportLosses(items, asTokens ? opennre : { ...opennre, holds: heldAsText }, options)
    const { rows, classIds } = classRows(items, { id: opennre.id, negativeLabel: 'NA' }, options)
    const records = rows.map((row) => {
      const { rangeOf, ...sentence } = asTokens ? tokenForm(row) : textForm(row)
      const toEntity = (mention: MentionRecord) => {
        const { id, name } = getEntity(row.document.text, mention)
        const span = hull(mention.spans)
        return {
          name: slice(row.document.text, span),
          id: id ?? nameId + normalise(name),
          pos: rangeOf(span),
          type: mention.type || undefined,
        }
      }
      return {
        id: row.pair.id && row.id,
        ...sentence,
        h: toEntity(row.e1),
        t: toEntity(row.e2),
        relation: row.label,
      }
    })
    await writeJsonLines(path, records)
    options.companion?.('rel2id.json', classIds())
  },
}

/** A record's text, and how to find a range of its tokens or characters in it. */
interface Sentence {
  readonly text: string
  readonly tokens?: Span[]
  readonly wordsAt: (range: Span, name: Entity['name']) => string | undefined
  readonly spanAt: (range: Span, name: Entity['name'], what: string) => Span
}

/** Where a record has both tokens and text, the names show which of them `pos` counts. */
function getSentence({ token, tokens, text, h, t }: Source): Sentence | undefined {
  const words = token ?? tokens
  const [byTokens, byText] = [
    words && tokenSentence(words),
    text === undefined ? undefined : textSentence(text),
  ]
  if (!byTokens || !byText) return byTokens ?? byText
  const bestFit = (sentence: Sentence) =>
    Math.max(
      ...countings.map((counting) => getEvidence(sentence, h)(counting) + getEvidence(sentence, t)(counting)),
    )
  return bestFit(byText) > Math.max(bestFit(byTokens), 2 * fit.possible) ? byText : byTokens
}

function tokenSentence(words: readonly string[]): Sentence {
  const joined = joinWords(words)
  return {
    ...joined,
    wordsAt: (range) => wordsAt(joined, range),
    spanAt: ({ start, end }, _name, what) => spanOfWords(joined, start, end, what),
  }
}

function textSentence(text: string): Sentence {
  const codePoints = getOffsets(text)
  const ways = [codePoints, getOffsets(text, /(?!)/g), getOffsets(text, composed)]
  const spanIn = ({ toUnits }: Offsets, { start, end }: Span) => ({
    start: toUnits(start),
    end: toUnits(end),
  })
  // A space at an edge suggests that the offset counts one too far.
  const isSound = (span: Span) =>
    span.start >= 0 && span.end <= text.length && !/^\s|\s$/.test(slice(text, span))
  // Such a space is meant if the name has it too.
  const isNamed = (span: Span, name: string) =>
    slice(text, span) === name
      ? span.start >= 0 && span.end <= text.length
      : isSound(span) && isSameName(slice(text, span), name)
  const named = (range: Span, name: Entity['name']) =>
    name ? ways.map((way) => spanIn(way, range)).find((span) => isNamed(span, name)) : undefined
  return {
    text,
    wordsAt(range, name) {
      const confirmed = named(range, name)
      const span = confirmed ?? spanIn(codePoints, range)
      return confirmed || isSound(span) ? slice(text, span) : undefined
    },
    spanAt: (range, name, what) =>
      checkedSpan(text, named(range, name) ?? spanAtOffsets(text, range, name, what), what),
  }
}

const getEvidence =
  (sentence: Sentence, { pos, name }: Entity): Evidence =>
  (counting) =>
    fitOfName(sentence.wordsAt(counting.toRange(...pos), name), name)

function isTokenised({ document: { text }, sentences, context }: PairRow): boolean {
  return (
    sentences.every(({ tokens }) => tokens) &&
    listWords(text, sentences, []).words.join(' ') === slice(text, context)
  )
}

function tokenForm({ document, sentences, e1, e2 }: PairRow) {
  const { tokens, words } = listWords(document.text, sentences, [hull(e1.spans), hull(e2.spans)])
  return { token: words, rangeOf: (span: Span) => tokenRange(tokens, span) }
}

function textForm({ document, context }: PairRow) {
  const text = slice(document.text, context)
  const { toCodePoints } = getOffsets(text)
  return {
    text,
    rangeOf: ({ start, end }: Span) => [start, end].map((at) => toCodePoints(at - context.start)),
  }
}
