/** A project's facts in memory, and the filtering, searching and sorting of them. */
import type { Quote } from '../../../shared/corpus.ts'
import { getTitle } from '../../../shared/relations.ts'
import { normalise } from '../../../shared/text.ts'
import type {
  FactColumn,
  FactFilter,
  FactSearch,
  GraphFact,
  GraphSummary,
} from '../../../shared/views/graph.ts'
import {
  findRelation,
  readRelations,
  requireRelation,
  type StoredRelation,
} from '../../store/corpus/relations.ts'
import { extractQuotes } from '../../store/dump/quotes.ts'
import { readGraphFacts } from '../../store/graph/facts.ts'
import type { Store } from '../../store/store.ts'

export interface Knowledge {
  /** Without the removed ones. */
  readonly relations: readonly StoredRelation[]
  readonly facts: readonly GraphFact[]
}

export const readKnowledge = (store: Store): Knowledge =>
  store.reading(() => {
    const relations = readRelations(store).filter(({ removed }) => !removed)
    return { relations, facts: readGraphFacts(store, relations) }
  })

export function summarise({ facts }: Knowledge): GraphSummary {
  const counts = { seed: 0, pending: 0, accepted: 0, rejected: 0 }
  const relations = new Map<string, number>()
  for (const { status, relation } of facts) {
    counts[status]++
    if (status !== 'rejected') relations.set(relation, (relations.get(relation) ?? 0) + 1)
  }
  return { counts, relations: [...relations] }
}

/** A fact that nothing scored counts as certain if it is accepted, and else as having no support. */
export const getConfidence = ({ confidence, status }: GraphFact): number =>
  confidence ?? Number(status === 'seed' || status === 'accepted')

export function filterFacts(knowledge: Knowledge, { statuses, relations, minConfidence }: FactFilter) {
  const wanted = new Set(relations.map((name) => findRelation(knowledge.relations, name)?.name))
  return knowledge.facts.filter(
    (fact) =>
      statuses.includes(fact.status) &&
      (wanted.size === 0 || wanted.has(fact.relation)) &&
      getConfidence(fact) >= minConfidence,
  )
}

/** A search passes over case and accents. */
const fold = (text: string) =>
  normalise(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')

/** Gives a test of whether each word of the query is in one of some names. */
export function createMatcher(query: string): (...names: string[]) => boolean {
  const words = query.split(/\s+/).map(fold).filter(Boolean)
  const folded = new Map<string, string>()
  const holds = (name: string, word: string) => {
    if (!folded.has(name)) folded.set(name, fold(name))
    return folded.get(name)?.includes(word)
  }
  return (...names) => words.every((word) => names.some((name) => holds(name, word)))
}

const collator = new Intl.Collator('en', { numeric: true })

export function searchFacts(knowledge: Knowledge, search: FactSearch): GraphFact[] {
  const { filter, query, entityId, sort, reversed } = search
  const titles = new Map(knowledge.relations.map((relation) => [relation.name, getTitle(relation)]))
  const getRelationTitle = ({ relation }: GraphFact) => titles.get(relation) ?? relation
  const matches = createMatcher(query)
  const found = filterFacts(knowledge, filter).filter(
    (fact) =>
      (entityId === undefined || fact.head.id === entityId || fact.tail.id === entityId) &&
      matches(fact.head.name, fact.tail.name, fact.relation, getRelationTitle(fact)),
  )
  const orders: Record<FactColumn, (a: GraphFact, b: GraphFact) => number> = {
    head: (a, b) => collator.compare(a.head.name, b.head.name),
    relation: (a, b) => collator.compare(getRelationTitle(a), getRelationTitle(b)),
    tail: (a, b) => collator.compare(a.tail.name, b.tail.name),
    status: (a, b) => collator.compare(a.status, b.status),
    confidence: (a, b) => getConfidence(b) - getConfidence(a),
  }
  const sign = reversed ? -1 : 1
  // Ties go by the entities and not by the fact's id, which a review may change.
  return found.sort(
    (a, b) => sign * orders[sort](a, b) || orders.head(a, b) || orders.relation(a, b) || orders.tail(a, b),
  )
}

export type Sentence = Omit<Quote, 'patterns'>

/** A fact's sentences, as an export quotes them, but without the patterns that matched. */
export function quoteFact(store: Store, { relations }: Knowledge, fact: GraphFact): Sentence[] {
  const { id: relationId } = requireRelation(relations, fact.relation)
  const ends = { id: fact.id, headId: fact.head.id, tailId: fact.tail.id, relationId }
  return extractQuotes(store, ends, String).map(({ patterns: _patterns, ...sentence }) => sentence)
}
