/** TACRED: a JSON array of tokenised sentences with a subject and an object, whose ends are inclusive. */
import { z } from 'zod'
import type { MentionRecord } from '../../shared/corpus.ts'
import { hull, slice, type Token } from '../../shared/text.ts'
import { parse } from '../language/syntax/index.ts'
import { countingJudge, endIncluded, fit, type Evidence } from './common/agreement.ts'
import { classRows, spellingNews } from './common/classes.ts'
import { hasJsonKeys, jsonId, jsonOffset, readJsonRecords, writeJsonArray } from './common/json.ts'
import { labelReader } from './common/labels.ts'
import { reportLosses } from './common/losses.ts'
import { argument, pairDocument, type PairRow } from './common/pairs.ts'
import { broken } from './common/records.ts'
import { tokenRange, listTokens } from './common/tokens.ts'
import { joinWords, spanOfWords } from './common/words.ts'
import type { Format, WriteOptions } from './format.ts'

const tags = z.array(z.string()).optional()
const ownFields = z.object({ docid: jsonId, stanford_ner: tags })
const schema = ownFields.extend({
  id: jsonId,
  relation: z.string().nullish(),
  token: z.array(z.string()).optional(),
  /** As the first release named it. */
  tokens: z.array(z.string()).optional(),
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

type Source = z.infer<typeof schema>

const roles = ['subj', 'obj'] as const
type Role = (typeof roles)[number]

export const tacred: Format = {
  id: 'tacred',
  name: 'TACRED',
  extensions: ['.json'],
  holds: ['documents', 'tokens', 'trees', 'mentionTypes', 'relations', 'negatives', 'unlabelled', 'pairIds'],
  needsLabels: true,
  recognises: (fileStart) => hasJsonKeys(fileStart, 'subj_start', 'obj_start'),
  read(path, options) {
    const counts = countingJudge(endIncluded, options)
    let reader = labelReader(options)
    function survey(records: readonly Source[]): void {
      reader = labelReader(
        options,
        records.flatMap(({ relation }) => relation ?? []),
      )
      counts.survey(records.flatMap((record) => roles.map((role) => getEvidence(record, role))))
    }
    const kind = { what: 'TACRED record', schema, keepsFields: true, survey }
    return readJsonRecords(path, options, kind, (record) => {
      const { id, docid, stanford_ner } = record
      const joined = joinWords(record.token ?? record.tokens ?? broken('"token" is missing.'))
      const getMention = (role: Role, what: string) => {
        const { start, end } = counts.ofFile().toRange(record[`${role}_start`], record[`${role}_end`])
        const span = spanOfWords(joined, start, end, what)
        return argument(joined.text, [span], { type: record[`${role}_type`] })
      }
      const mentions = [getMention('subj', 'the subject'), getMention('obj', 'the object')]
      const tokens = annotated(joined.tokens, record)
      const extra = (docid ?? stanford_ner) ? { tacred: { docid, stanford_ner } } : undefined
      const labels = reader.labels(record.relation)
      return [
        ...spellingNews(reader, tacred.id),
        pairDocument({ id, text: joined.text, tokens, mentions, labels, extra }),
      ]
    })
  },
  async write(items, path, options) {
    reportLosses(items, tacred, options)
    const { rows, classIds } = classRows(items, { id: tacred.id, negativeLabel: 'no_relation' }, options)
    await writeJsonArray(
      path,
      rows.map((row) => toRecord(row, options)),
    )
    options.companion?.('rel2id.json', classIds())
  },
}

/** TACRED has no names, but an argument is mostly one whole run of an entity tag or, failing tags, of capitalised words. */
function getEvidence(record: Source, role: Role): Evidence {
  const words = record.token ?? record.tokens ?? []
  const isTagged =
    record.stanford_ner?.length === words.length && record.stanford_ner.some((tag) => tag !== 'O')
  const tags =
    (isTagged && record.stanford_ner) || words.map((word) => (/^\p{Lu}/u.test(word) ? 'name' : 'O'))
  const tagAt = (index: number) => tags[index]?.replace(/^[BI]-/, '')
  return (counting) => {
    const { start, end } = counting.toRange(record[`${role}_start`], record[`${role}_end`])
    if (start < 0 || end <= start || end > words.length) return fit.impossible
    const tag = tagAt(start)
    const isRun = tag !== 'O' && tagAt(end - 1) === tag && tagAt(start - 1) !== tag && tagAt(end) !== tag
    return isRun ? fit.agrees : fit.possible
  }
}

function annotated(tokens: readonly Token[], record: Source): Token[] {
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
  const cut = sentences.map((sentence) => listTokens(document.text, sentence, edges))
  // TACRED's loader reads every column, so what a sentence lacks is predicted.
  const trees = cut.map((tokens) => (tokens.every(isAnnotated) ? tokens : parse(document.text, tokens)))
  const tokens = trees.flat()
  const [subjStart, subjEnd] = tokenRange(tokens, hull(e1.spans))
  const [objStart, objEnd] = tokenRange(tokens, hull(e2.spans))
  const own = ownFields.safeParse(document.extra?.tacred).data
  const hasTree = (tokens?: readonly Token[]) => tokens?.[0]?.head !== undefined
  if (sentences.some(({ analysed, tokens }, at) => !analysed && hasTree(tokens) && !hasTree(cut[at])))
    lose('trees of sentences in which a mention ends within a token')
  return {
    id,
    docid: own?.docid,
    relation: label,
    token: tokens.map((token) => slice(document.text, token)),
    subj_start: subjStart,
    subj_end: subjEnd - 1,
    obj_start: objStart,
    obj_end: objEnd - 1,
    subj_type: e1.type,
    obj_type: e2.type,
    stanford_pos: tokens.map(({ xpos }) => xpos),
    stanford_ner:
      own?.stanford_ner?.length === tokens.length
        ? own.stanford_ner
        : entityTags(tokens, [...document.mentions, e1, e2]),
    stanford_head: headsAcross(trees),
    stanford_deprel: tokens.map(({ deprel }) => (deprel === 'root' ? 'ROOT' : deprel)),
  }
}

/** Heads as TACRED numbers them, counting on through the sentences. */
function headsAcross(sentences: readonly Token[][]): (number | undefined)[] {
  return sentences.flatMap((tokens, index) => {
    const before = sentences.slice(0, index).flat().length
    return tokens.map(({ head }) => (head === undefined ? undefined : head < 0 ? 0 : before + head + 1))
  })
}

const isAnnotated = ({ xpos, head, deprel }: Token) =>
  xpos !== undefined && head !== undefined && deprel !== undefined

/** For each token the type of the last mention over it, in capitals as TACRED's tags are. */
function entityTags(tokens: readonly Token[], mentions: readonly MentionRecord[]): string[] {
  const tags = tokens.map(() => 'O')
  for (const { spans, type, rejected } of mentions)
    if (type && !rejected)
      for (const span of spans) tags.fill(type.toUpperCase(), ...tokenRange(tokens, span))
  return tags
}
