/** What a tagger learns from, which is only training text, and the checked test sentences on which it is scored. */
import { isByPerson, isByUserRule } from '../../../shared/corpus.ts'
import { byPosition, contains } from '../../../shared/text.ts'
import { tokenise } from '../../language/tokens.ts'
import type { TaggerSentence, TaggingExample, TypedSpan } from '../../models/taggers/tagger.ts'
import { listTokens, sentenceRow, type SentenceRow } from '../corpus/sentences.ts'
import { tallied } from '../corpus/tallies.ts'
import { sealedShare, type TestPart } from '../labels/seal.ts'
import { testSide } from '../labels/splits.ts'
import type { Store } from '../store.ts'
import { isHeldOutText, isTestText } from '../views.ts'
import { isAnnotated, readCheck } from './checks.ts'
import { mentionsOfSentence, type MentionRow } from './mentions.ts'
import { listOwnTypes } from './types.ts'

/** The id is its sentence's. */
export interface StoredTaggingExample extends TaggingExample {
  readonly id: number
  /** Of a complete example: the types that were added after its check, whose mentions in it are unknown. */
  readonly unaskedTypes: readonly string[]
}

/** The most sentences that are read of each source. Of more, a random sample is read. */
export interface ExampleLimits {
  readonly corrected: number
  readonly imported: number
  readonly matched: number
}

const defaultLimits: ExampleLimits = { corrected: 10_000, imported: 30_000, matched: 3000 }

export const toTaggerSentence = (sentence: SentenceRow): TaggerSentence => ({
  text: sentence.text,
  tokens: listTokens(sentence) ?? tokenise(sentence.text),
  document: sentence.document_id,
})

/** A hash of an id, by which a sample stays the same as the ids that it is drawn from grow. */
const shuffle = (id: string) => `(${id} * 2654435761) % 4294967296`

function sampleSentences(store: Store, sentenceIds: string, limit: number): number[] {
  return store.column(
    `SELECT s.id FROM (SELECT id FROM (${sentenceIds}) ORDER BY ${shuffle('id')} LIMIT :drawn) drawn
       CROSS JOIN sentences s ON s.id = drawn.id
     WHERE NOT ${isHeldOutText('s.id')} LIMIT :limit`,
    { limit, drawn: 2 * limit },
  )
}

const selectWithOrigin = (origin: string) =>
  `SELECT sentence_id AS id FROM stored_mentions WHERE origin = '${origin}'`

/**
 * The training sentences that a person has checked or corrected. They are few, so this is quick. One that annotators
 * have marked teaches only while it is checked, since its mentions are otherwise one side's of a dispute.
 */
export function listTaughtSentences(store: Store, limits = defaultLimits): number[] {
  const corrected = `${selectWithOrigin('hand')} UNION SELECT sentence_id FROM stored_mentions WHERE rejected
    EXCEPT SELECT sentence_id FROM markings`
  return [
    ...store.column(
      `SELECT s.id FROM checks c CROSS JOIN sentences s ON s.id = c.sentence_id WHERE NOT ${isHeldOutText('s.id')}`,
    ),
    ...sampleSentences(store, corrected, limits.corrected),
  ]
}

/** The training sentences that a file has marked, or a list or an expression. An imported document is taken whole. */
export function listMarkedSentences(store: Store, limits = defaultLimits): number[] {
  const imported = store.column(
    `SELECT s.id FROM (SELECT id FROM documents WHERE pairing <> 'raw' AND coalesce(split, 'train') = 'train' ORDER BY ${shuffle('id')} LIMIT :drawn) d
       CROSS JOIN sentences s ON s.document_id = d.id
     WHERE NOT ${isHeldOutText('s.id')} LIMIT :limit`,
    { limit: limits.imported, drawn: 2 * limits.imported },
  )
  const matched = `${selectWithOrigin('terms')} UNION ${selectWithOrigin('pattern')}`
  return [...imported, ...sampleSentences(store, matched, limits.matched)]
}

/** A string that changes whenever the examples of `listMarkedSentences` may have. It is much quicker to read. */
export const readMarkedSentencesKey = (store: Store): string =>
  JSON.stringify([
    store.column('SELECT id FROM imports WHERE published'),
    tallied(store, 'sentence_counts'),
    ...['terms', 'pattern'].map((origin) =>
      store.all(
        `SELECT type, count(*), sum(id) FROM stored_mentions WHERE origin = '${origin}' GROUP BY type`,
      ),
    ),
    store.count('sentence_counts WHERE NOT analysed') > 0,
    listOwnTypes(store),
  ])

/** Whether there is bare text to mark, and anything for a tagger to learn about it. */
export const hasTeaching = (store: Store): boolean =>
  store.count(`(SELECT 1 FROM documents WHERE pairing = 'raw' LIMIT 1)`) > 0 &&
  (listOwnTypes(store).length > 0 || store.count(`(${selectWithOrigin('hand')} LIMIT 1)`) > 0)

const toTypedSpan = ({ start, end, type }: MentionRow): TypedSpan => ({ start, end, type })

/** Gives a function that says which types a sentence was checked for, or undefined if it is not checked. */
function createAskedTypesReader(store: Store) {
  const annotated = new Map<number, boolean>()
  let importedTypes: string[] | undefined
  return ({ id, document_id: documentId }: SentenceRow): readonly string[] | undefined => {
    if (!annotated.has(documentId))
      annotated.set(documentId, store.value(`SELECT ${isAnnotated('?')}`, documentId) === 1)
    const checked = readCheck(store, id)?.types
    if (!annotated.get(documentId)) return checked
    importedTypes ??= store.column<string>(
      `SELECT type FROM (SELECT DISTINCT type FROM mention_counts) t
       WHERE EXISTS (SELECT 1 FROM mentions WHERE origin = 'imported' AND type = t.type)`,
    )
    return checked ? [...new Set([...importedTypes, ...checked])] : importedTypes
  }
}

/** A sentence's mentions, rejected ones too, but not its pronouns and descriptions. */
export const readNames = (store: Store, { id, text }: SentenceRow): MentionRow[] =>
  mentionsOfSentence(store, id).filter(
    (mention) => mention.form === null && contains({ start: 0, end: text.length }, mention),
  )

export const isCheckedMention = (mention: MentionRow, asked: readonly string[]) =>
  asked.includes(mention.type) && (isByPerson(mention) || mention.origin === 'headword')

/** The examples that some sentences give, in text order. The caller sees to it that their split may be used. */
export function readExamples(store: Store, sentenceIds: Iterable<number>): StoredTaggingExample[] {
  const readAskedTypes = createAskedTypesReader(store)
  const ownTypes = listOwnTypes(store)
  const examples = [...new Set(sentenceIds)]
    .sort((a, b) => a - b)
    .flatMap((id) => {
      const sentence = sentenceRow(store, id)
      const asked = readAskedTypes(sentence)
      const names = readNames(store, sentence)
      const teaches = (mention: MentionRow) =>
        asked?.includes(mention.type)
          ? isCheckedMention(mention, asked)
          : mention.type !== '' && (isByPerson(mention) || isByUserRule(mention))
      const mentions = names.filter((mention) => !mention.rejected && teaches(mention)).map(toTypedSpan)
      // That a span is no Person says nothing of whether it is of one of the project's own types.
      const deniesOwnType = ({ rejected, type }: MentionRow) =>
        rejected === 1 && (ownTypes.length === 0 || ownTypes.includes(type))
      const rejected = (asked ? [] : names)
        .filter((name) => deniesOwnType(name) && !mentions.some((other) => byPosition(name, other) === 0))
        .map(({ start, end }) => ({ start, end }))
      if (!asked && mentions.length + rejected.length === 0) return []
      return [
        {
          id,
          sentence: toTaggerSentence(sentence),
          mentions,
          rejected,
          complete: asked !== undefined,
          asked,
        },
      ]
    })
  const types = [
    ...new Set([...ownTypes, ...examples.flatMap(({ mentions }) => mentions.map(({ type }) => type))]),
  ]
  return examples.map(({ asked, ...example }) => ({
    ...example,
    unaskedTypes: asked ? types.filter((type) => !asked.includes(type)) : [],
  }))
}

/** All that a tagger may learn from: checked sentences in full; corrections, given pairs and list matches in part. */
export const readTaggingExamples = (store: Store, limits = defaultLimits): StoredTaggingExample[] =>
  readExamples(store, [...listTaughtSentences(store, limits), ...listMarkedSentences(store, limits)])

const mostDevelopmentSentences = 2000

/** The development sentences that were imported with all their mentions, less any test text. Of many, a random sample. */
export function readDevelopmentExamples(store: Store): StoredTaggingExample[] {
  const ids = store.column(
    `SELECT s.id FROM (SELECT id FROM documents d WHERE split = 'dev' AND ${isAnnotated('d.id')} ORDER BY ${shuffle('id')}) d
       CROSS JOIN sentences s ON s.document_id = d.id
     WHERE NOT ${isTestText('s.id')} LIMIT ?`,
    mostDevelopmentSentences,
  )
  return readExamples(store, ids)
}

export interface CheckedTestSentence {
  readonly id: number
  readonly documentId: number
  readonly passageId: number
  /** The types that it was checked for. A found mention of another type is neither right nor wrong. */
  readonly types: readonly string[]
  /** Its gold mentions, without pronouns and descriptions. */
  readonly mentions: readonly (TypedSpan & { readonly id: number })[]
  /** Whether each candidate pair inside it has a label or is an implied negative, so that its facts are known. */
  readonly hasAllPairs: boolean
}

/** That a candidate pair `p` lies inside the sentence of its first mention. */
export const isInsideSentence = `(SELECT sentence_id FROM stored_mentions WHERE id = p.second_id) = p.sentence_id`

/**
 * The test sentences that were checked blind or imported with all their mentions, in text order. Only a recorded use of
 * the seal may ask for the sealed `part`. Of more than `limit` imported sentences, a random sample of documents is read.
 */
export function listCheckedTestSentences(
  store: Store,
  limit = 20_000,
  part: TestPart = 'open',
): CheckedTestSentence[] {
  const parameters = { side: testSide(store), sealed: sealedShare(store) }
  const isInPart = `passage.side = :side AND coalesce(passage.lot, 1) ${part === 'open' ? '>=' : '<'} :sealed`
  const blind = store.column(
    `SELECT s.id FROM checks c CROSS JOIN sentences s ON s.id = c.sentence_id
       CROSS JOIN passages passage ON passage.id = s.passage_id WHERE c.blind AND ${isInPart}`,
    parameters,
  )
  const imported = store.column(
    `SELECT s.id FROM (
       SELECT passage.id FROM documents d CROSS JOIN passages passage ON passage.document_id = d.id
       WHERE d.pairing = 'all' AND ${isInPart} AND ${isAnnotated('d.id')} ORDER BY ${shuffle('d.id')} LIMIT :limit) drawn
     CROSS JOIN sentences s ON s.passage_id = drawn.id LIMIT :limit`,
    { ...parameters, limit },
  )
  const readAskedTypes = createAskedTypesReader(store)
  return [...new Set([...blind, ...imported])]
    .sort((a, b) => a - b)
    .map((id) => {
      const sentence = sentenceRow(store, id)
      const types = readAskedTypes(sentence) ?? []
      return {
        id,
        documentId: sentence.document_id,
        passageId: sentence.passage_id,
        types,
        mentions: readNames(store, sentence)
          .filter((mention) => !mention.rejected && isCheckedMention(mention, types))
          .map((mention) => ({ id: mention.id, ...toTypedSpan(mention) })),
        hasAllPairs: store.count(`unlabelled p WHERE sentence_id = ? AND ${isInsideSentence}`, id) === 0,
      }
    })
}
