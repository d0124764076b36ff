/** The text that stands for a fact: pairs of mentions, and the sentences behind documents' assertions. */
import type { Span } from '../../../shared/text.ts'
import type { AssertionEvidence, EvidenceView } from '../../../shared/views/facts.ts'
import { buildExcerpt, readPairContext } from '../corpus/excerpts.ts'
import { findSentencePage } from '../corpus/pages.ts'
import { listSpans, type MentionRow } from '../entities/mentions.ts'
import { isSealedPair } from '../labels/seal.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { listCitedPairs, listPairs, type Ends, type FactRow } from './facts.ts'
import { readStatedFacts } from './stated-facts.ts'
import { isLabelledOtherwise } from './statements.ts'

type Fact = Pick<FactRow, 'id' | 'headId' | 'tailId' | 'relationId'>

/** Where an assertion cites no sentence, so many of those that hold both its entities stand for it. */
const sentencesGuessed = 3

const listStatements = (store: Store, { id, relationId }: Fact) =>
  readStatedFacts(store, relationId).stated.get(id)?.statements ?? []

/**
 * The pairs that speak for a fact: those labelled with it, those in which it was found, and then others that hold its
 * entities. Pairs that are labelled otherwise are listed apart, and sealed ones not at all.
 */
export function readPairEvidence(store: Store, fact: Fact, limit: number) {
  const statements = listStatements(store, fact)
  const labelled = statements
    .flatMap((each) => (each.kind === 'label' ? [each] : []))
    .map(({ pairId, headId, headFirst }) => ({
      pairId,
      // A symmetric relation may have been labelled from either end.
      headFirst: headId === fact.headId ? headFirst : 1 - headFirst,
    }))
  const labelledIds = new Set(labelled.map(({ pairId }) => pairId))
  const cited = listCitedPairs(store, fact, 2 * limit)
  // A fact that has been stated needs no sentence that merely holds its entities.
  const others = statements.length > 0 ? [] : listPairs(store, fact, 2 * limit)
  const pairs = new Map(
    [...labelled.slice(0, 2 * limit), ...cited, ...others].map((pair) => [pair.pairId, pair]),
  )

  const { name = '', symmetric = 0 } =
    store.get<{ name: string; symmetric: number }>(
      'SELECT name, symmetric FROM stored_relations WHERE id = ?',
      fact.relationId,
    ) ?? {}
  const relation = { id: fact.relationId, name, symmetric: symmetric === 1 }
  const { supporting = [], opposing = [] } = Object.groupBy(
    pairs.values().filter(({ pairId }) => !isSealedPair(store, pairId)),
    (pair) =>
      !labelledIds.has(pair.pairId) && isLabelledOtherwise(store, relation, pair) ? 'opposing' : 'supporting',
  )
  const toView = ({ pairId, headFirst }: { pairId: number; headFirst: number }): EvidenceView => ({
    ...buildExcerpt(store, readPairContext(store, pairId)),
    headFirst: headFirst === 1,
    isLabelled: labelledIds.has(pairId),
    patternIds: store.column(
      'SELECT pattern_id FROM evidence WHERE fact_id = ? AND +pair_id = ?',
      fact.id,
      pairId,
    ),
  })
  return {
    evidence: supporting.slice(0, limit).map(toView),
    labelledOtherwise: opposing.slice(0, limit).map(toView),
  }
}

/** The documents that assert a fact, each with its sentences. */
export function readAssertionEvidence(store: Store, fact: Fact, limit: number): AssertionEvidence[] {
  const rows = listStatements(store, fact)
    .filter(({ kind }) => kind === 'assertion')
    .slice(0, limit)
    .flatMap(({ id }) =>
      store.all<{ documentId: number; documentName: string; evidence: Json<number[]> | null }>(
        `SELECT d.id AS documentId, d.name AS documentName, a.evidence
         FROM stored_assertions a JOIN stored_documents d ON d.id = a.document_id WHERE a.id = ?`,
        id,
      ),
    )
  // A merge of entities or relations may have left a document saying one thing twice.
  return [...Map.groupBy(rows, ({ documentId }) => documentId)].map(([documentId, same]) => {
    const mentions = listMentionsOfEnds(store, documentId, fact)
    const cited = [...new Set(same.flatMap(({ evidence }) => fromJson(evidence) ?? []))].sort((a, b) => a - b)
    const listSpansAt = (position: number, entityId: number): Span[] =>
      mentions.filter((each) => each.position === position && each.entity_id === entityId).flatMap(listSpans)
    const sentences = (cited.length > 0 ? cited : guessEvidence(mentions, fact)).flatMap((position) => {
      const row = store.get<{ id: number; text: string }>(
        'SELECT id, text FROM stored_sentences WHERE document_id = ? AND position = ?',
        documentId,
        position,
      )
      if (!row) return []
      return [
        {
          position,
          page: findSentencePage(store, row.id),
          text: row.text,
          head: listSpansAt(position, fact.headId),
          tail: listSpansAt(position, fact.tailId),
        },
      ]
    })
    return { documentId, documentName: same[0]?.documentName ?? '', isCited: cited.length > 0, sentences }
  })
}

type PlacedMention = MentionRow & { readonly position: number }

const listMentionsOfEnds = (store: Store, documentId: number, { headId, tailId }: Ends) =>
  store.all<PlacedMention>(
    `SELECT m.*, s.position FROM stored_sentences s CROSS JOIN mentions m ON m.sentence_id = s.id
     WHERE s.document_id = ? AND +m.entity_id IN (?, ?) ORDER BY s.position`,
    documentId,
    headId,
    tailId,
  )

/** The positions of the first sentences that mention both entities, or else of the closest two that mention one each. */
export function guessEvidence(
  mentions: readonly Pick<PlacedMention, 'position' | 'entity_id'>[],
  { headId, tailId }: Ends,
): number[] {
  const own = mentions.filter(({ entity_id: id }) => id === headId || id === tailId)
  const neighbours = own.flatMap((next, index) => {
    const last = own[index - 1]
    return last && last.entity_id !== next.entity_id ? [[last.position, next.position] as const] : []
  })
  const shared = neighbours.flatMap(([one, other]) => (one === other ? [one] : []))
  if (shared.length > 0) return [...new Set(shared)].slice(0, sentencesGuessed)
  return [...(neighbours.toSorted(([a, b], [c, d]) => b - a - (d - c))[0] ?? [])]
}
