/** Setting the facts that a run predicted of whole documents against those documents' assertions. */
import { hash } from 'node:crypto'
import { flip, getSymmetricNames, noRelation, type RelationClass } from '../../../../shared/relations.ts'
import type { EntityReference, PredictedFact } from '../../../../shared/runs.ts'
import { hasSameSpan, hull, normalise, shift, type Span } from '../../../../shared/text.ts'
import type { PredictionExcerpt } from '../../../../shared/views/scores.ts'
import type { Decision } from '../../../models/decide.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { findEntity } from '../../../store/entities/entities.ts'
import { findClosest } from '../../../store/entities/entity-pairs.ts'
import type { LocatedMention } from '../../../store/entities/whole-document.ts'
import type { TestPart } from '../../../store/labels/seal.ts'
import {
  readDocumentPredictions,
  type StoredDocumentPrediction,
} from '../../../store/runs/document-predictions.ts'
import { runTranslator } from '../../../store/runs/run-relations.ts'
import {
  listTestDocumentIds,
  readTestDocument,
  type TestDocument,
  type TestEntity,
} from '../../../store/runs/test-documents.ts'
import type { Store } from '../../../store/store.ts'
import { quoteSentences } from '../from-text/errors.ts'
import { asDecisions, type EntityEnd, type PredictedEntities } from '../scoring.ts'

export const placeMention = (mention: LocatedMention): Span => shift(hull([mention]), mention.offset)

export function referTo({ name, id, mentions: [first] }: TestEntity): EntityReference {
  return { name, id, span: first && placeMention(first) }
}

/** Judges a saved run on today's gold. A test document that came after the run is left out. */
export function judgeRunByDocument(store: Store, runId: number, part: TestPart): PredictedEntities[] {
  const predictions = readDocumentPredictions(store, runId).filter(({ facts }) => facts)
  const predicted = new Set(predictions.map(({ documentId }) => documentId))
  const documents = listTestDocumentIds(store, part)
    .filter((id) => predicted.has(id))
    .map((id) => readTestDocument(store, id))
  const inPart = predictions.filter(({ documentId }) => documentId !== null || part === 'open')
  return judgeDocuments(store, documents, inPart, runTranslator(store, runId))
}

/** Gives an outcome for each of the documents' test pairs, and for each other two entities that gold or the run relates. */
export function judgeDocuments(
  store: Store,
  documents: readonly TestDocument[],
  predictions: readonly StoredDocumentPrediction[],
  translate = (relationClass: RelationClass) => relationClass,
): PredictedEntities[] {
  const symmetric = getSymmetricNames(readRelations(store))
  const byId = new Map(predictions.map((prediction) => [prediction.documentId, prediction]))
  const judge = (document: TestDocument, facts: readonly PredictedFact[] = []) =>
    judgeDocument(
      store,
      document,
      facts.map((fact) => ({ ...fact, ...translate({ relation: fact.relation, reversed: fact.reversed }) })),
      symmetric,
    )
  return [
    ...documents.flatMap((document) => judge(document, byId.get(document.id)?.facts)),
    ...predictions.flatMap(({ documentId, unknownName = '', facts }) =>
      documentId === null ? judge(makeUnknownDocument(unknownName), facts) : [],
    ),
  ]
}

/** Its id is negative and follows from its name, so that two runs agree on it. */
const makeUnknownDocument = (name: string): TestDocument => ({
  id: -1 - parseInt(hash('sha1', name).slice(0, 10), 16),
  name,
  externalId: null,
  text: '',
  markup: [],
  complete: false,
  sentences: [],
  entities: new Map(),
  pairs: [],
  unpaired: [],
  setAside: [],
})

type Entry = PredictedEntities['entities'] & { gold: RelationClass[]; decisions: Decision[] }

function judgeDocument(
  store: Store,
  document: TestDocument,
  facts: readonly PredictedFact[],
  symmetric: ReadonlySet<string | null>,
): PredictedEntities[] {
  const entries = new Map<string, Entry>()
  const toEnd = (entityId: number, mention?: LocatedMention): EntityEnd => {
    const { name = '', mentions = [] } = document.entities.get(entityId) ?? {}
    return { key: String(entityId), name, mentions, shown: mention ?? mentions[0] }
  }
  const getEntry = (first: EntityEnd, second: EntityEnd, isTestPair = false) => {
    const key = `${first.key}\n${second.key}`
    const entry = entries.get(key) ?? { document, first, second, isTestPair, gold: [], decisions: [] }
    entries.set(key, entry)
    return entry
  }
  /** Two mentioned entities go in text order. Any others go head first. */
  function place(one: EntityEnd, other: EntityEnd, given: RelationClass) {
    const isSymmetric = symmetric.has(given.relation)
    if (one.key === other.key || one.mentions.length === 0 || other.mentions.length === 0) {
      const isTurned = isSymmetric ? one.key > other.key : given.reversed
      const entry = isTurned ? getEntry(other, one) : getEntry(one, other)
      return { entry, relationClass: { relation: given.relation, reversed: false } }
    }
    const [first, second] = findClosest(one.mentions, other.mentions)
    const entry = getEntry(toEnd(first.entity_id, first), toEnd(second.entity_id, second))
    return { entry, relationClass: isSymmetric || entry.first.key === one.key ? given : flip(given) }
  }
  function resolve({ span, ...entity }: EntityReference): EntityEnd {
    const entityId = findEntity(store, entity, true)
    if (entityId !== undefined && document.entities.has(entityId)) return toEnd(entityId)
    for (const [id, { mentions }] of document.entities)
      if (span && mentions.some((mention) => hasSameSpan(placeMention(mention), span))) return toEnd(id)
    return {
      key: `? ${entity.id ?? normalise(entity.name)}`,
      name: entity.name,
      mentions: [],
      isStranger: true,
    }
  }

  for (const { first, second, relationClasses } of document.pairs)
    getEntry(toEnd(first.entity_id, first), toEnd(second.entity_id, second), true).gold.push(
      ...relationClasses,
    )
  for (const { head, tail, relationClass } of document.unpaired) {
    const placed = place(toEnd(head), toEnd(tail), relationClass)
    placed.entry.gold.push(placed.relationClass)
  }
  for (const { first, second, relation, reversed, confidence } of facts) {
    const { entry, relationClass } = place(resolve(first), resolve(second), { relation, reversed })
    entry.decisions.push({ relationClass, confidence })
  }
  for (const { first, second } of document.setAside) entries.delete(`${first.entity_id}\n${second.entity_id}`)

  return Array.from(entries.values(), ({ gold, decisions, ...entities }) => ({
    pairId: null,
    entities,
    passageId: document.id,
    relationClasses: gold.length > 0 ? gold : [noRelation],
    shown: false,
    ...asDecisions(decisions.sort((a, b) => b.confidence - a.confidence)),
  }))
}

/** Whether one sentence mentions both entities. */
export const isWithinSentence = ({ entities: { first, second } }: PredictedEntities): boolean =>
  first.shown !== undefined && first.shown.sentence_id === second.shown?.sentence_id

/** Quotes the two entities' closest mentions in their sentences. An entity that has none is named after them. */
export function excerptOfEntities({
  entities: { document, first, second },
}: PredictedEntities): PredictionExcerpt {
  const [one, other] = [first, second].map(({ shown }) => shown && placeMention(shown))
  const { headSpan, tailSpan, ...quoted } = quoteSentences(document, [one, other])
  let { text } = quoted
  function toArgument({ name, shown }: EntityEnd, span: Span | null) {
    if (shown && span) return { spans: [span], text: shown.text, type: shown.type }
    text = `${text} (Not in the gold text: ${name})`.trimStart()
    return { spans: [{ start: text.length - name.length - 1, end: text.length - 1 }], text: name, type: '' }
  }
  const ends = { first: toArgument(first, headSpan), second: toArgument(second, tailSpan) }
  return {
    pairId: null,
    documentId: document.id,
    documentName: document.name,
    sentenceId: (first.shown ?? second.shown)?.sentence_id ?? 0,
    text,
    ...ends,
  }
}
