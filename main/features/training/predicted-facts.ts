/** A model's predictions of pairs as facts, each with the sentences in which it was predicted. */
import type { FactRecord, FactStatus } from '../../../shared/corpus.ts'
import { getSymmetricNames } from '../../../shared/relations.ts'
import { citeDocument } from '../../store/corpus/document-names.ts'
import { readFactEntity } from '../../store/facts/fact-entities.ts'
import { buildExcerpt, readPairContext } from '../../store/corpus/excerpts.ts'
import { mentionRow } from '../../store/entities/mentions.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import type { Prediction } from '../../store/runs/runs.ts'
import type { Store } from '../../store/store.ts'

type QuotedFact = FactRecord & Required<Pick<FactRecord, 'quotes'>>

/**
 * Groups predictions into facts, the most confident first. A fact has the confidence of its best sentence.
 * `source` names the run.
 */
export function predictedFacts(
  store: Store,
  predictions: readonly Prediction[],
  { status, source }: { status: FactStatus; source: string },
): FactRecord[] {
  const symmetric = getSymmetricNames(readRelations(store))
  const facts = new Map<string, QuotedFact>()
  for (const { pairId, relationClass, confidence } of predictions.toSorted(
    (a, b) => b.confidence - a.confidence,
  )) {
    const { relation } = relationClass
    if (relation === null) continue
    const { text, first, second, documentId, documentName, page } = buildExcerpt(
      store,
      readPairContext(store, pairId),
    )
    const ends = (relationClass.reversed ? [second, first] : [first, second]).map(
      ({ mentionId }) => mentionRow(store, mentionId).entity_id,
    )
    const [headId = 0, tailId = 0] = ends
    if (headId === tailId) continue
    const key = JSON.stringify([relation, symmetric.has(relation) ? ends.toSorted((a, b) => a - b) : ends])
    const fact: QuotedFact = facts.get(key) ?? {
      head: readFactEntity(store, headId),
      relation,
      tail: readFactEntity(store, tailId),
      status,
      confidence,
      quotes: [],
    }
    facts.set(key, fact)
    if (!fact.quotes.some((quote) => quote.text === text && quote.document === documentName))
      fact.quotes.push({ text, ...citeDocument(store, documentId), page, patterns: [source] })
  }
  return [...facts.values()]
}
