/** The gold of the scores from text: the checked test sentences, each within the bare text that the extractor is given. */
import type { MarkupRecord } from '../../../../shared/corpus.ts'
import type { Annotations, TextMention } from '../../../../shared/metrics/extraction.ts'
import type { Relation } from '../../../../shared/relations.ts'
import { contains, hull, shift, slice, type Span } from '../../../../shared/text.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import {
  listCheckedTestSentences,
  type CheckedTestSentence,
} from '../../../store/entities/tagging-examples.ts'
import { sealedPassages, type TestPart } from '../../../store/labels/seal.ts'
import {
  listBlindCheckedIds,
  readAssertedFacts,
  readDocumentText,
  readMentionsIn,
  readSentencePairs,
  type DocumentText,
  type SentencePair,
} from '../../../store/runs/from-text.ts'
import type { Store } from '../../../store/store.ts'
import { groupIntoFacts, toStatements, toTextMention, type Statement } from './annotations.ts'

/** Of a longer document that is checked only in part, the extractor reads just the passages with checked sentences. */
const mostContextCharacters = 20_000

export interface GoldSentence extends Span {
  readonly passageId: number
  /** The types that it was checked for. Undefined if it is only context. */
  readonly types: readonly string[] | undefined
  readonly facts: 'known' | 'skipped' | 'unknown'
}

/** All offsets index `text`. */
export interface GoldText {
  readonly documentId: number
  /** Where `text` starts in its document. */
  readonly origin: number
  readonly name: string
  readonly text: string
  readonly markup: readonly MarkupRecord[]
  readonly sentences: readonly GoldSentence[]
  /** The checked names. */
  readonly names: readonly TextMention[]
  /** Its mentions include those of the context, which give a pronoun's entity its names. */
  readonly annotations: Annotations
  /** Whether its facts are assertions about entities. */
  readonly byDocument: boolean
  /** Whether the gold says which mentions of different sentences are related. */
  readonly reachesAcross: boolean
}

interface CheckedDocument extends DocumentText {
  readonly id: number
  readonly checked: ReadonlyMap<number, CheckedTestSentence & { readonly pairs: readonly SentencePair[] }>
  readonly assertions: readonly Statement[]
}

/** Reads at most about `limit` imported sentences. Only a recorded use of the seal may ask for the sealed `part`. */
export function readGoldTexts(store: Store, limit?: number, part: TestPart = 'open'): GoldText[] {
  const documents = [
    ...Map.groupBy(listCheckedTestSentences(store, limit, part), ({ documentId }) => documentId),
  ].map(([id, sentences]) => readCheckedDocument(store, id, sentences))
  const finished = findFinished(documents, listBlindCheckedIds(store))
  const [relations, sealed] = [readRelations(store), sealedPassages(store)]
  return documents.flatMap((document) =>
    chooseSpans(document, sealed).map((span) => buildGoldText(store, document, span, finished, relations)),
  )
}

function readCheckedDocument(
  store: Store,
  id: number,
  sentences: readonly CheckedTestSentence[],
): CheckedDocument {
  const document = readDocumentText(store, id)
  const checked = sentences.map((sentence) => ({
    ...sentence,
    pairs: readSentencePairs(store, sentence.id, document.complete),
  }))
  return {
    ...document,
    id,
    checked: new Map(checked.map((sentence) => [sentence.id, sentence])),
    assertions: readAssertedFacts(store, id).map((fact) => ({ ...fact, evidence: [] })),
  }
}

const isWhollyChecked = ({ checked, sentences }: CheckedDocument) => checked.size === sentences.length

const hasPair = (pairs: readonly SentencePair[], gold: SentencePair['gold']) =>
  pairs.some((pair) => pair.isInside && pair.gold === gold)

/**
 * Finds the sentences whose pairs have all been asked about. Those with few pairs are finished first, and are easier.
 * So sentences count only up to the first unfinished one in the order of checking, and those of an import only once
 * all of them are finished.
 */
function findFinished(documents: readonly CheckedDocument[], blindIds: readonly number[]): Set<number> {
  const labelledByHand = documents.filter(({ complete, assertions }) => !complete && assertions.length === 0)
  const isWaiting = new Map(
    labelledByHand.flatMap(({ checked }) =>
      [...checked.values()].map(({ id, pairs }) => [id, hasPair(pairs, 'unlabelled')] as const),
    ),
  )
  const blind = blindIds.filter((id) => isWaiting.has(id))
  const firstWaiting = blind.findIndex((id) => isWaiting.get(id))
  const imported = [...new Set(isWaiting.keys()).difference(new Set(blind))]
  return new Set([
    ...(firstWaiting < 0 ? blind : blind.slice(0, firstWaiting)),
    ...(imported.some((id) => isWaiting.get(id)) ? [] : imported),
    ...documents
      .filter((document) => (document.assertions.length > 0 ? isWhollyChecked(document) : document.complete))
      .flatMap(({ checked }) => [...checked.keys()]),
  ])
}

/** Chains and types are decided within a whole document, so the extractor reads it all where that is quick. */
function chooseSpans(document: CheckedDocument, sealed: ReadonlySet<number>): Span[] {
  const { text, sentences, checked } = document
  const isSmall =
    text.length <= mostContextCharacters && !sentences.some(({ passageId }) => sealed.has(passageId))
  if (isSmall || isWhollyChecked(document)) return [{ start: 0, end: text.length }]
  return [...Map.groupBy(sentences, ({ passageId }) => passageId).values()]
    .filter((passage) => passage.some(({ id }) => checked.has(id)))
    .map(hull)
}

function buildGoldText(
  store: Store,
  document: CheckedDocument,
  span: Span,
  finished: ReadonlySet<number>,
  relations: readonly Relation[],
): GoldText {
  const byDocument = document.assertions.length > 0 && isWhollyChecked(document)
  const reachesAcross = byDocument || document.complete
  const rows = readMentionsIn(store, document.id, span)
  const mentions = new Map(rows.map((row) => [row.id, toTextMention(row, span.start)]))
  const sentences = document.sentences
    .filter((sentence) => contains(span, sentence))
    .map((sentence) => {
      const { types, pairs = [], mentions: names = [] } = document.checked.get(sentence.id) ?? {}
      const isSkipped = !byDocument && hasPair(pairs, 'unsettled')
      const facts = !finished.has(sentence.id) ? 'unknown' : isSkipped ? 'skipped' : 'known'
      return { ...shift(sentence, -span.start), types, facts, pairs, names } as const
    })

  const known = sentences.filter(({ facts }) => facts === 'known')
  const labelled = known
    .flatMap(({ pairs }) => pairs)
    .flatMap(({ firstId, secondId, isInside, gold }) => {
      const [first, second] = [mentions.get(firstId), mentions.get(secondId)]
      if (!first || !second || typeof gold === 'string') return []
      const counts = isInside || (reachesAcross && known.some((sentence) => contains(sentence, second)))
      return counts ? toStatements(first, second, gold) : []
    })
  return {
    documentId: document.id,
    origin: span.start,
    name: document.name,
    text: slice(document.text, span),
    markup: document.markup.filter((mark) => contains(span, mark)).map((mark) => shift(mark, -span.start)),
    sentences: sentences.map(({ start, end, passageId, types, facts }) => ({
      start,
      end,
      passageId,
      types,
      facts,
    })),
    names: sentences.flatMap(({ names }) => names.flatMap(({ id }) => mentions.get(id) ?? [])),
    annotations: {
      mentions: [...mentions.values()],
      facts: groupIntoFacts([...(byDocument ? document.assertions : []), ...labelled], relations),
    },
    byDocument,
    reachesAcross,
  }
}

export const hasKnownFacts = (texts: readonly GoldText[]): boolean =>
  texts.some(({ annotations }) => annotations.facts.length > 0)
