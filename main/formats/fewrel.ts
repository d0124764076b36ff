/**
 * FewRel: one object that maps each relation to its sentences. An argument is its name, its Wikidata id
 * and, for each time that it occurs, the list of its tokens' indexes.
 */
import { z } from 'zod'
import type { CorpusItem, MentionRecord } from '../../shared/corpus.ts'
import { fileError } from '../../shared/errors.ts'
import { byPosition, contains, hull } from '../../shared/text.ts'
import { writeText } from './common/files.ts'
import { entityOf } from './common/items.ts'
import { hasJsonKeys, jsonId, jsonOffset, readJson } from './common/json.ts'
import { labelReader } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { argument, closestTwo, pairDocument, repeatsOf, spelledRows, type PairRow } from './common/pairs.ts'
import { convertItems, validated, type Located } from './common/records.ts'
import { tokenRange, wordsOf } from './common/tokens.ts'
import { joinWords, spanOfWords, type Joined } from './common/words.ts'
import type { Format, ReadOptions } from './format.ts'

const entity = z.tuple([z.string(), jsonId, z.array(z.array(jsonOffset).min(1)).min(1)])
const instance = z.object({ tokens: z.array(z.string()), h: entity, t: entity })

export const fewrel: Format = {
  id: 'fewrel',
  name: 'FewRel',
  extensions: ['.json'],
  holds: ['documents', 'tokens', 'repeats', 'entityIds', 'discontinuous', 'relations', 'negatives'],
  recognises: (glimpse) => hasJsonKeys(glimpse, 'tokens', 't') && /"h"\s*:\s*\[/.test(glimpse.text),
  read(path, options) {
    const reader = labelReader()
    return convertItems(
      instances(path, options),
      { path, what: 'FewRel sentence', ...options },
      ({ label, record }) => {
        const { tokens, h, t } = validated(instance, record)
        const joined = joinWords(tokens)
        const [heads, tails] = [occurrences(joined, h, 'the head'), occurrences(joined, t, 'the tail')]
        const mentions = [...new Set([...closestTwo(heads, tails), ...heads, ...tails])]
        const labels = reader.labels(label)
        return [...reader.news(), pairDocument({ ...joined, mentions, labels })]
      },
    )
  },
  async write(items, path, options) {
    reportLosses(items, fewrel, options)
    await writeText(path, pieces(items))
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

/** The file's names are in lower case, so the entity is named by its first occurrence. */
function occurrences(joined: Joined, [, id, lists]: z.infer<typeof entity>, what: string): MentionRecord[] {
  const mentions = lists.map((indexes) => {
    const spans = runsOf(indexes).map(([start, end]) => spanOfWords(joined, start, end, what))
    return argument(joined.text, spans, { id })
  })
  const [first, second] = mentions
  return first && second
    ? mentions.map((mention) => ({ ...mention, entity: entityOf(joined.text, first) }))
    : mentions
}

/** Indexes as half-open ranges of consecutive ones. */
function runsOf(indexes: readonly number[]): [number, number][] {
  const runs: [number, number][] = []
  for (const index of [...new Set(indexes)].sort((a, b) => a - b)) {
    const last = runs.at(-1)
    if (last?.[1] === index) last[1]++
    else runs.push([index, index + 1])
  }
  return runs
}

function* pieces(items: Iterable<CorpusItem>): Generator<string> {
  const records = spelledRows(items, { negativeLabel: 'no_relation' })
    .filter(({ label }) => label !== undefined)
    .map((row) => ({ label: row.label, json: JSON.stringify(toInstance(row)) }))
  yield '{'
  for (const [index, [label, group]] of [...Map.groupBy(records, ({ label }) => label)].entries()) {
    yield `${index > 0 ? ',' : ''}\n${JSON.stringify(label)}: [\n${group.map(({ json }) => json).join(',\n')}\n]`
  }
  yield '\n}\n'
}

function toInstance({ document, sentences, context, e1, e2 }: PairRow): z.input<typeof instance> {
  const withRepeats = (mention: MentionRecord) =>
    [mention, ...repeatsOf(document, mention)]
      .filter(({ spans }) => contains(context, hull(spans)))
      .sort((a, b) => byPosition(hull(a.spans), hull(b.spans)))
  const edges = [e1, e2].flatMap(withRepeats).flatMap(({ spans }) => spans)
  const { tokens, words } = wordsOf(document.text, sentences, edges)
  const indexesOf = ({ spans }: MentionRecord) =>
    spans.flatMap((span) => [...tokens.keys()].slice(...tokenRange(tokens, span)))
  const toEntity = (mention: MentionRecord): z.input<typeof entity> => {
    const { name, id = '' } = entityOf(document.text, mention)
    return [name.toLowerCase(), id, withRepeats(mention).map(indexesOf)]
  }
  return { tokens: words, h: toEntity(e1), t: toEntity(e2) }
}
