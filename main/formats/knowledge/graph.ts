/** The facts of an export as a graph of numbered entities and facts, which every writer of facts starts from. */
import type { CorpusItem, FactRecord, Quote } from '../../../shared/corpus.ts'
import type { Relation } from '../../../shared/relations.ts'
import type { Feature } from '../common/features.ts'
import { reportLosses } from '../common/losses.ts'
import type { Format, WriteOptions } from '../format.ts'

/** What a format holds that has every fact with its sentences, and nothing else. */
export const factFeatures: readonly Feature[] = ['facts', 'otherFacts', 'factIds', 'evidence']

export type GraphEntity = FactRecord['head'] & { readonly number: number }

export interface GraphFact extends FactRecord {
  /** From 1. */
  readonly number: number
  readonly head: GraphEntity
  readonly tail: GraphEntity
  /** What people call a relation whose name is an id. */
  readonly title: string | undefined
  readonly symmetric: boolean
  readonly quotes: Quote[]
}

export interface FactGraph {
  readonly entities: readonly GraphEntity[]
  readonly facts: readonly GraphFact[]
}

export const isAccepted = ({ status }: FactRecord): boolean => status === 'seed' || status === 'accepted'

/**
 * Reads the items once, and reports what the format does not hold. Only the facts that `includes` passes are in the
 * graph, and only their entities.
 */
export function readGraph(
  items: Iterable<CorpusItem>,
  format: Format,
  options: WriteOptions,
  includes: (fact: FactRecord) => boolean = () => true,
): FactGraph {
  const relations = new Map<string, Relation>()
  const entities = new Map<string, GraphEntity>()
  const facts: GraphFact[] = []
  function intern(entity: FactRecord['head']): GraphEntity {
    const key = entity.id === undefined ? `name ${entity.name}` : `id ${entity.id}`
    const known = entities.get(key) ?? { ...entity, number: entities.size + 1 }
    known.type ??= entity.type
    entities.set(key, known)
    return known
  }
  function add(fact: FactRecord) {
    const { title, symmetric = false } = relations.get(fact.relation) ?? {}
    const ends = { head: intern(fact.head), tail: intern(fact.tail) }
    facts.push({ ...fact, ...ends, number: facts.length + 1, title, symmetric, quotes: fact.quotes ?? [] })
  }
  function* collecting() {
    for (const item of items) {
      if (item.kind === 'relation') relations.set(item.relation.name, item.relation)
      if (item.kind === 'fact' && includes(item.fact)) add(item.fact)
      yield item
    }
  }
  reportLosses(collecting(), format, options)
  return { entities: [...entities.values()], facts }
}

/** Whoever loads a graph takes each edge for knowledge, so a rejected fact is none. */
export const readGraphWithoutRejected = (
  items: Iterable<CorpusItem>,
  format: Format,
  options: WriteOptions,
) =>
  readGraph(items, format, options, ({ status }) => {
    if (status === 'rejected') options.lose('rejected facts')
    return status !== 'rejected'
  })

const mostFields = 200

/** The fields of the cited documents, for a format that gives each a column. */
export function listFieldNames(facts: readonly GraphFact[], { lose }: WriteOptions): string[] {
  const names = new Set<string>()
  for (const { quotes } of facts)
    for (const { fields = {} } of quotes) for (const name of Object.keys(fields)) names.add(name)
  if (names.size > mostFields)
    lose(`documents' fields after the first ${mostFields}`, names.size - mostFields)
  return [...names].slice(0, mostFields)
}

export const getField = ({ fields = {} }: Quote, name: string): string | undefined =>
  Object.hasOwn(fields, name) ? fields[name] : undefined
