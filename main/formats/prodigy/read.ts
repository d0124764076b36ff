/** Prodigy saves a task for each annotator who answers a text. Only an accepted answer's annotations count. */
import { hash } from 'node:crypto'
import { z } from 'zod'
import type {
  CorpusItem,
  DocumentFields,
  DocumentRecord,
  MentionRecord,
  SentenceRecord,
} from '../../../shared/corpus.ts'
import { byPosition, contains, hull, overlaps, slice, type Span } from '../../../shared/text.ts'
import { splitSentences } from '../../language/sentences.ts'
import { joinAnnotations, type Annotation } from '../common/annotators.ts'
import { spanReader } from '../common/counting.ts'
import { collectFields, omitFields } from '../common/fields.ts'
import { readFileSample } from '../common/files.ts'
import { getLabel, readType } from '../common/graph.ts'
import {
  jsonId,
  jsonOffset,
  jsonRecords,
  keptFields,
  readJsonRecords,
  readOtherKeys,
} from '../common/json.ts'
import { broken, documentItem, listParts, validated, type EachPart } from '../common/records.ts'
import { tokenRange } from '../common/tokens.ts'
import { markChecked } from '../common/unmarked.ts'
import type { ReadOptions } from '../format.ts'

const token = z.object({ start: jsonOffset, end: jsonOffset, text: z.string().nullish() })
type GivenToken = z.infer<typeof token>
const span = z.object({
  start: jsonOffset.nullish(),
  end: jsonOffset.nullish(),
  token_start: jsonOffset.nullish().catch(undefined),
  token_end: jsonOffset.nullish().catch(undefined),
  text: z.string().nullish(),
  label: z.string().nullish(),
})
type GivenSpan = z.infer<typeof span>
type PlacedSpan = GivenToken & Pick<GivenSpan, 'label'>
const relation = z.object({
  head: jsonOffset.nullish(),
  child: jsonOffset.nullish(),
  head_span: span.nullish(),
  child_span: span.nullish(),
  label: z.string().nullish(),
})
const signed = z.object({
  text: z.string().regex(/\S/, 'it is empty'),
  _annotator_id: jsonId,
  _session_id: jsonId,
})
const parts = z.array(z.unknown()).nullish()
const task = signed.extend({
  tokens: parts,
  spans: parts,
  relations: parts,
  answer: z.string().nullish(),
  meta: z.unknown().optional(),
  /** A review lists the answers that it settles. */
  versions: parts.catch(undefined),
  // Prodigy's own records, which are no annotations to be reported as passed over.
  _input_hash: z.unknown().optional(),
  _task_hash: z.unknown().optional(),
  _view_id: z.unknown().optional(),
  _timestamp: z.unknown().optional(),
})
type Task = z.infer<typeof task>

interface Answer {
  readonly text: string
  readonly meta: unknown
  readonly fields?: DocumentFields
  readonly words: Span[]
  readonly annotator: string | undefined
  readonly annotation: Annotation | undefined
  /** The annotator accepted the task with no span. */
  readonly foundNone?: boolean
}

const getAnnotator = ({ _annotator_id, _session_id }: z.infer<typeof signed>) => _annotator_id ?? _session_id
const computeDigest = (text: string) => hash('sha1', text, 'base64')

/** An answer is held back until the last one on its text has been read. */
export async function* readTasks(path: string, options: ReadOptions): AsyncGenerator<CorpusItem> {
  const expected = await countSignedTasks(path, options)
  const waiting = new Map<string, Answer[]>()
  yield* readJsonRecords(path, options, { what: 'Prodigy task', schema: task }, (given, record) => {
    const own = Object.entries(keptFields.parse(record.value)).filter(([key]) => !key.startsWith('_'))
    const others = readOtherKeys(Object.fromEntries(own), given, options)
    const fields = collectFields({ ...others, meta: given.meta })
    const answer = { ...readAnswer(given, listParts(path, record, options), options), fields }
    const key = answer.annotator === undefined ? '' : computeDigest(answer.text)
    const answers = waiting.get(key) ?? []
    waiting.set(key, answers)
    if (answers.push(answer) < (expected.get(key) ?? 1)) return []
    waiting.delete(key)
    return joinAnswers(answers, options).map((document) => ({ kind: 'document', document }))
  })
  // These waited for a task that turned out to be broken.
  for (const answers of waiting.values())
    for (const document of joinAnswers(answers, options)) yield documentItem(document, path)
}

/** By the digest of a text, the number of its tasks that name an annotator. */
async function countSignedTasks(path: string, { encoding }: ReadOptions): Promise<Map<string, number>> {
  const counts = new Map<string, number>()
  if (!/"_(annotator|session)_id"/.test((await readFileSample(path, encoding)).text)) return counts
  for await (const { value } of jsonRecords(path, { encoding })) {
    const { data } = signed.safeParse(value)
    if (!data || getAnnotator(data) === undefined) continue
    const key = computeDigest(data.text)
    counts.set(key, (counts.get(key) ?? 0) + 1)
  }
  return counts
}

/** Where the corpus repeats a text, one annotator answers it twice. The second answers make a second document. */
function joinAnswers(answers: readonly Answer[], options: ReadOptions): DocumentRecord[] {
  const turns = new Map<Answer['annotator'], number>()
  const byTurn = Map.groupBy(answers, ({ annotator }) => {
    turns.set(annotator, (turns.get(annotator) ?? 0) + 1)
    return turns.get(annotator)
  })
  return [...byTurn.values()].map((same) => {
    const [text = '', meta] = [same[0]?.text, same[0]?.meta]
    const lists = omitFields({ meta })?.meta
    const annotations = same.flatMap(({ annotation }) => annotation ?? [])
    const document = joinAnnotations(text, annotations, options)
    const words = same.find((answer) => answer.words.length > 0)?.words
    return {
      ...(same.some(({ foundNone }) => foundNone) ? markChecked(document) : document),
      sentences: words && sentencesOver(text, words, document.mentions),
      fields: same[0]?.fields,
      extra: lists === undefined ? undefined : { prodigy: lists },
    }
  })
}

function readAnswer(given: Task, each: EachPart, { passOver, assume }: ReadOptions): Answer {
  const { text, meta, versions } = given
  const annotator = getAnnotator(given)
  if ((given.answer ?? 'accept') !== 'accept') {
    passOver?.('the annotations of rejected and ignored tasks')
    return { text, meta, annotator, words: [], annotation: undefined }
  }
  if (versions?.length) passOver?.('earlier answers that a review settled', versions.length)

  const [tokens = []] = each([given.tokens ?? []], (all) => all.map((value) => validated(token, value)))
  const place = spanPlacer(tokens)
  const spans = each(
    given.spans ?? [],
    (value) => place(validated(span, value)) ?? broken('a span has no offsets.'),
  )
  const quoted = ({ start, end, text }: GivenToken) => ({ spans: [{ start, end }], quote: text })
  const spansOf = spanReader(text, [...tokens, ...spans].map(quoted), 'codePoints', assume)
  const mentions: MentionRecord[] = []
  const positions = new Map<string, number>()
  const getKeys = ({ start, end, label }: PlacedSpan) => [`${start} ${end} ${label ?? ''}`, `${start} ${end}`]
  const add = (placed: PlacedSpan) => {
    const position =
      mentions.push({ spans: spansOf(quoted(placed), 'a span'), type: readType(placed.label) }) - 1
    for (const key of getKeys(placed)) positions.set(key, position)
    return position
  }
  each(spans, add)

  const findEnd = (own: GivenSpan | null | undefined, index: number | null | undefined): PlacedSpan => {
    const placed = own && place(own)
    if (placed) return placed
    const word = tokens[index ?? -1] ?? broken('a relation has no span, and cites a token that is not there.')
    return spans.find((around) => contains(around, word)) ?? { start: word.start, end: word.end }
  }
  // An arrow may end at a bare token, which then becomes a mention.
  const getPosition = (end: PlacedSpan) => {
    const known = getKeys(end).flatMap((key) => positions.get(key) ?? [])[0]
    if (known === undefined && spans.some(({ start, end: stop }) => start === end.start && stop === end.end))
      broken('a relation cites a span that is broken.')
    return known ?? add(end)
  }
  const arrows = each(given.relations ?? [], (value) => {
    const { head, child, head_span, child_span, label: name } = validated(relation, value)
    const [label, from, to] = [getLabel(name), findEnd(head_span, head), findEnd(child_span, child)]
    return { head: getPosition(from), tail: getPosition(to), label }
  })
  // Word pieces and tokenisers that rewrite words make a token's text unreliable, so only its offsets are used.
  const [words = []] = each([tokens], (all) =>
    all
      .filter(({ start, end }) => end > start)
      .flatMap(({ start, end }) => spansOf({ spans: [{ start, end }] }, 'a token'))
      .filter((word) => slice(text, word).trim())
      .sort(byPosition),
  )
  const signature = { annotator, ...(versions?.length && { adjudicated: true }) }
  const hasAllArrows = arrows.length === given.relations?.length
  const foundNone = given.answer === 'accept' && !given.spans?.length
  return {
    text,
    meta,
    annotator,
    words,
    foundNone,
    annotation: { signature, mentions, arrows, hasAllArrows },
  }
}

/**
 * A span gives its characters, its tokens or both. Where they differ, the characters win if they match its words or the
 * tokens' edges. Otherwise the tokens correct characters that are off by one.
 */
function spanPlacer(tokens: readonly GivenToken[]) {
  const [starts, ends] = [new Set(tokens.map(({ start }) => start)), new Set(tokens.map(({ end }) => end))]
  return ({ start, end, token_start, token_end, text, label }: GivenSpan): PlacedSpan | undefined => {
    const [first, last] = [tokens[token_start ?? -1], tokens[token_end ?? -1]]
    const byTokens = first && last && { start: first.start, end: last.end, text, label }
    if (typeof start !== 'number' || typeof end !== 'number') return byTokens
    const byCharacters = { start, end, text, label }
    if (!byTokens || text || (starts.has(start) && ends.has(end))) return byCharacters
    if (Math.abs(byTokens.start - start) <= 1 && Math.abs(byTokens.end - end) <= 1) return byTokens
    if (overlaps(byTokens, byCharacters)) return byCharacters
    return broken(`a span's characters ${start} to ${end} are not at its tokens.`)
  }
}

/** Prodigy gives tokens but no sentences. */
function sentencesOver(text: string, tokens: Span[], mentions: MentionRecord[]): SentenceRecord[] {
  return splitSentences(text, [...tokens, ...mentions.map(({ spans }) => hull(spans))]).map((sentence) => {
    const own = tokens.slice(...tokenRange(tokens, sentence))
    return own.length > 0 ? { ...hull([sentence, ...own]), tokens: own } : sentence
  })
}
