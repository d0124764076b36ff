/**
 * FewRel: one object that maps each relation to its sentences. An argument is its name, its Wikidata id
 * and, for each time that it occurs, the list of its tokens' indexes.
 */
import { z } from 'zod'
import type { CorpusItem, MentionRecord } from '../../shared/corpus.ts'
import { fileError } from '../../shared/errors.ts'
import { byPosition, contains, hull, type Span } from '../../shared/text.ts'
import {
  checkName,
  countingJudge,
  endIncluded,
  fit,
  fitOfName,
  idJudge,
  isSameName,
  wordsAt,
  type Counting,
  type Evidence,
} from './common/agreement.ts'
import { classRows, spellingNews } from './common/classes.ts'
import { writeText } from './common/files.ts'
import { getEntity, getSurface } from './common/items.ts'
import {
  hasJsonKeys,
  jsonId,
  jsonOffset,
  readJson,
  readOtherKeys,
  surveyed,
  withFields,
} from './common/json.ts'
import { labelReader } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { argument, closestTwo, pairDocument, listRepeats, type PairRow } from './common/pairs.ts'
import { convertItems, validated, type Located } from './common/records.ts'
import { tokenRange, listWords } from './common/tokens.ts'
import { joinWords, spanOfWords, type Joined } from './common/words.ts'
import type { Format, ReadOptions, WriteOptions } from './format.ts'

const entity = z.tuple([z.string(), jsonId, z.array(z.array(jsonOffset).min(1)).min(1)])
type Entity = z.infer<typeof entity>
const instance = z.object({ tokens: z.array(z.string()), h: entity, t: entity })

export const fewrel: Format = {
  id: 'fewrel',
  name: 'FewRel',
  extensions: ['.json'],
  holds: ['documents', 'tokens', 'repeats', 'entityIds', 'discontinuous', 'relations', 'negatives'],
  needsLabels: true,
  recognises: (fileStart) => hasJsonKeys(fileStart, 'tokens', 't') && /"h"\s*:\s*\[/.test(fileStart.text),
  read(path, options) {
    const [reader, counts, ids] = [
      labelReader(options),
      countingJudge(endIncluded, options),
      idJudge(options),
    ]
    function survey(first: readonly { record: unknown }[]): void {
      const records = first.flatMap(({ record }) => instance.safeParse(record).data ?? [])
      counts.survey(
        records.flatMap(({ tokens, h, t }) => [h, t].map((each) => getEvidence(joinWords(tokens), each))),
      )
      ids.survey(records.flatMap(({ h, t }) => [h, t].map(([name, id]) => ({ name, id }))))
    }
    return convertItems(
      surveyed(instances(path, options), survey),
      { path, what: 'FewRel sentence', ...options },
      ({ label, record }) => {
        const known = validated(instance, record)
        const joined = joinWords(known.tokens)
        const listMentions = ([name, id, lists]: Entity, what: string) => {
          const places = lists.map((indexes) => listSpans(joined, indexes, name, counts.ofFile(), what))
          if (!places.some((spans) => isSameName(getSurface(joined.text, { spans, type: '' }), name)))
            checkName(joined.text, hull(places[0] ?? []), name, what, options)
          return occurrences(joined.text, places, ids.entityId(id))
        }
        const [heads, tails] = [listMentions(known.h, 'the head'), listMentions(known.t, 'the tail')]
        const mentions = [...new Set([...closestTwo(heads, tails), ...heads, ...tails])]
        const labels = reader.labels(label)
        const items = [...spellingNews(reader, fewrel.id), pairDocument({ ...joined, mentions, labels })]
        return withFields(items, readOtherKeys(record, known, options))
      },
    )
  },
  async write(items, path, options) {
    reportLosses(items, fewrel, options)
    await writeText(path, pieces(items, options))
  },
}

async function* instances(
  path: string,
  options: ReadOptions,
): AsyncGenerator<Located<{ label: string; record: unknown }>> {
  const { value, locate } = await readJson(path, options)
  const groups = z.record(z.string(), z.array(z.unknown())).safeParse(value)
  if (!groups.success) {
    throw fileError({
      file: path,
      cause: 'a FewRel file is one object that maps each relation to a list of sentences.',
    })
  }
  const total = Object.values(groups.data).flat().length
  let done = 0
  for (const [label, records] of Object.entries(groups.data)) {
    for (const [index, record] of records.entries()) {
      yield locate({ label, record }, [label, index], `record ${index + 1} of ${label}`)
      options.progress?.(++done / total)
    }
  }
}

/** Only an index list's first and last are tried against the name. */
const getEvidence =
  (joined: Joined, [name, , [indexes = []]]: Entity): Evidence =>
  (counting) =>
    fitOfName(wordsAt(joined, counting.toRange(indexes[0] ?? 0, indexes.at(-1) ?? 0)), name)

/** Some copies list only a mention's two ends, which its name shows. */
function listSpans(
  joined: Joined,
  indexes: number[],
  name: string,
  counting: Counting,
  what: string,
): Span[] {
  const whole = counting.toRange(indexes[0] ?? 0, indexes.at(-1) ?? 0)
  const ranges =
    fitOfName(wordsAt(joined, whole), name) === fit.agrees
      ? [whole]
      : listRuns(indexes).map(([start, end]) => counting.toRange(start, end - 1))
  return ranges.map(({ start, end }) => spanOfWords(joined, start, end, what))
}

/** The file's names are in lower case, so the entity is named by its first occurrence. */
function occurrences(text: string, places: readonly Span[][], id: string | undefined): MentionRecord[] {
  const mentions = places.map((spans) => argument(text, spans, { id }))
  const [first, second] = mentions
  return first && second
    ? mentions.map((mention) => ({ ...mention, entity: getEntity(text, first) }))
    : mentions
}

/** Indexes as half-open ranges of consecutive ones. */
function listRuns(indexes: readonly number[]): [number, number][] {
  const runs: [number, number][] = []
  for (const index of [...new Set(indexes)].sort((a, b) => a - b)) {
    const last = runs.at(-1)
    if (last?.[1] === index) last[1]++
    else runs.push([index, index + 1])
  }
  return runs
}

function* pieces(items: Iterable<CorpusItem>, options: WriteOptions): Generator<string> {
  const records = classRows(items, { id: fewrel.id, negativeLabel: 'no_relation' }, options)
    .rows.filter(({ label }) => label !== undefined)
    .map((row) => ({ label: row.label, json: JSON.stringify(toInstance(row)) }))
  yield '{'
  for (const [index, [label, group]] of [...Map.groupBy(records, ({ label }) => label)].entries()) {
    yield `${index > 0 ? ',' : ''}\n${JSON.stringify(label)}: [\n${group.map(({ json }) => json).join(',\n')}\n]`
  }
  yield '\n}\n'
}

function toInstance({ document, sentences, context, e1, e2 }: PairRow): z.input<typeof instance> {
  const withRepeats = (mention: MentionRecord) =>
    [mention, ...listRepeats(document, mention)]
      .filter(({ spans }) => contains(context, hull(spans)))
      .sort((a, b) => byPosition(hull(a.spans), hull(b.spans)))
  const edges = [e1, e2].flatMap(withRepeats).flatMap(({ spans }) => spans)
  const { tokens, words } = listWords(document.text, sentences, edges)
  const listIndexes = ({ spans }: MentionRecord) =>
    spans.flatMap((span) => [...tokens.keys()].slice(...tokenRange(tokens, span)))
  const toEntity = (mention: MentionRecord): z.input<typeof entity> => {
    const { id = '' } = getEntity(document.text, mention)
    const [first = mention] = withRepeats(mention)
    return [getSurface(document.text, first).toLowerCase(), id, withRepeats(mention).map(listIndexes)]
  }
  return { tokens: words, h: toEntity(e1), t: toEntity(e2) }
}
