/** TACRED: a JSON array of tokenised sentences with a subject and an object, whose ends are inclusive. */
import { z } from 'zod'
import { hull, type Token } from '../../shared/text.ts'
import { hasJsonKeys, jsonId, jsonOffset, readJsonRecords, writeJsonArray } from './common/json.ts'
import { labelReader } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { argument, pairDocument, spelledRows, type PairRow } from './common/pairs.ts'
import { broken } from './common/records.ts'
import { tokenRange, tokensOf, wordsOf } from './common/tokens.ts'
import { joinWords, spanOfWords } from './common/words.ts'
import type { Format, WriteOptions } from './format.ts'

const tags = z.array(z.string()).optional()
const ownFields = z.object({ docid: jsonId, stanford_ner: tags })
const schema = ownFields.extend({
  id: jsonId,
  relation: z.string().nullish(),
  token: z.array(z.string()),
  subj_start: jsonOffset,
  subj_end: jsonOffset,
  obj_start: jsonOffset,
  obj_end: jsonOffset,
  subj_type: z.string().nullish(),
  obj_type: z.string().nullish(),
  stanford_pos: tags,
  /** From 1, with 0 for the root; some releases write them as text. */
  stanford_head: z.array(z.coerce.number().int().nonnegative()).optional(),
  stanford_deprel: tags,
})

export const tacred: Format = {
  id: 'tacred',
  name: 'TACRED',
  extensions: ['.json'],
  holds: ['documents', 'tokens', 'trees', 'mentionTypes', 'relations', 'negatives', 'unlabelled', 'pairIds'],
  recognises: (glimpse) => hasJsonKeys(glimpse, 'subj_start', 'obj_start'),
  read(path, options) {
    const reader = labelReader()
    return readJsonRecords(path, options, { what: 'TACRED record', schema }, (record) => {
      const { id, docid, stanford_ner } = record
      const joined = joinWords(record.token)
      const mentionOf = (role: 'subj' | 'obj', what: string) => {
        const span = spanOfWords(joined, record[`${role}_start`], record[`${role}_end`] + 1, what)
        return argument(joined.text, [span], { type: record[`${role}_type`] })
      }
      const mentions = [mentionOf('subj', 'the subject'), mentionOf('obj', 'the object')]
      const tokens = annotated(joined.tokens, record)
      const extra = (docid ?? stanford_ner) ? { tacred: { docid, stanford_ner } } : undefined
      const labels = reader.labels(record.relation)
      return [...reader.news(), pairDocument({ id, text: joined.text, tokens, mentions, labels, extra })]
    })
  },
  async write(items, path, options) {
    reportLosses(items, tacred, options)
    await writeJsonArray(
      path,
      spelledRows(items, { negativeLabel: 'no_relation' }).map((row) => toRecord(row, options)),
    )
  },
}

function annotated(tokens: readonly Token[], record: z.infer<typeof schema>): Token[] {
  for (const field of ['stanford_pos', 'stanford_head', 'stanford_deprel'] as const) {
    const { length } = record[field] ?? []
    if (length > 0 && length !== tokens.length)
      broken(`"${field}" has ${length} entries for ${tokens.length} tokens.`)
  }
  return tokens.map((token, index) => {
    const head = record.stanford_head?.[index]
    if (head !== undefined && head > tokens.length) broken(`"stanford_head" points past the last token.`)
    const deprel = record.stanford_deprel?.[index]
    return {
      ...token,
      xpos: record.stanford_pos?.[index],
      head: head === undefined ? undefined : head - 1,
      deprel: deprel === 'ROOT' ? 'root' : deprel,
    }
  })
}

function toRecord(row: PairRow & { label?: string }, { lose }: WriteOptions) {
  const { id, label, document, sentences, e1, e2 } = row
  const edges = [hull(e1.spans), hull(e2.spans)]
  const { tokens, words } = wordsOf(document.text, sentences, edges)
  const [subjStart, subjEnd] = tokenRange(tokens, hull(e1.spans))
  const [objStart, objEnd] = tokenRange(tokens, hull(e2.spans))
  const own = ownFields.safeParse(document.extra?.tacred).data
  const heads = whole(headsAcross(sentences.map((sentence) => tokensOf(document.text, sentence, edges))))
  if (
    !heads &&
    sentences.some((sentence) => !sentence.analysed && sentence.tokens?.[0]?.head !== undefined)
  ) {
    lose('trees of sentences in which a mention ends within a token')
  }
  return {
    id,
    docid: own?.docid,
    relation: label,
    token: words,
    subj_start: subjStart,
    subj_end: subjEnd - 1,
    obj_start: objStart,
    obj_end: objEnd - 1,
    subj_type: e1.type,
    obj_type: e2.type,
    stanford_pos: whole(tokens.map(({ xpos }) => xpos)),
    stanford_ner: own?.stanford_ner?.length === tokens.length ? own.stanford_ner : undefined,
    stanford_head: heads,
    stanford_deprel: whole(tokens.map(({ deprel }) => (deprel === 'root' ? 'ROOT' : deprel))),
  }
}

/** Heads as TACRED numbers them, counting on through the sentences. */
function headsAcross(sentences: readonly Token[][]): (number | undefined)[] {
  return sentences.flatMap((tokens, index) => {
    const before = sentences.slice(0, index).flat().length
    return tokens.map(({ head }) => (head === undefined ? undefined : head < 0 ? 0 : before + head + 1))
  })
}

/** A column of annotations is written only if every token has one. */
const whole = <T>(column: (T | undefined)[]) => (column.includes(undefined) ? undefined : column)
