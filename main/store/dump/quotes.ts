/** The sentences that an export quotes for a fact. */
import type { Quote } from '../../../shared/corpus.ts'
import { citeDocument } from '../corpus/document-names.ts'
import { readAssertionEvidence, readPairEvidence } from '../facts/fact-evidence.ts'
import type { FactRow } from '../facts/facts.ts'
import type { Store } from '../store.ts'

const quotesPerFact = 20

/**
 * Sentences that a label or an assertion gives come first, and then those in which a pattern found the fact. One that
 * only holds both names may well deny the fact, so it is quoted only where there is no other.
 */
export function extractQuotes(
  store: Store,
  fact: Pick<FactRow, 'id' | 'headId' | 'tailId' | 'relationId'>,
  describePattern: (patternId: number) => string,
): Quote[] {
  const asserted = readAssertionEvidence(store, fact, quotesPerFact).flatMap(({ documentId, sentences }) =>
    // An assertion about an entity that is never mentioned still has its document.
    (sentences.length > 0 ? sentences : [{ text: '', page: undefined }]).map(({ text, page }) => ({
      text,
      page,
      documentId,
      sources: ['assertion'],
    })),
  )
  const paired = readPairEvidence(store, fact, quotesPerFact).evidence.map(
    ({ text, page, documentId, isLabelled, patternIds }) => ({
      text,
      page,
      documentId,
      sources: [
        ...(isLabelled ? ['label'] : []),
        ...patternIds.toSorted((a, b) => a - b).map((id) => describePattern(id)),
      ],
    }),
  )
  const all = [...asserted, ...paired]
  const found = all.filter(({ sources }) => sources.length > 0)
  // A sentence may hold several pairs of the same two entities.
  const bySentence = Map.groupBy(
    found.length > 0 ? found : all,
    ({ documentId, text }) => `${documentId} ${text}`,
  )
  return [...bySentence.values()].slice(0, quotesPerFact).flatMap((same) =>
    same.slice(0, 1).map(({ text, page, documentId }) => ({
      text,
      ...citeDocument(store, documentId),
      page,
      patterns: [...new Set(same.flatMap(({ sources }) => sources))],
    })),
  )
}
