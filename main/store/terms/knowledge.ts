/** The project as a knowledge base: its terms, and the facts that are known of them. */
import { normalise } from '../../../shared/text.ts'
import { requireRow } from '../database/errors.ts'
import { findTypeInId } from '../facts/fact-entities.ts'
import type { Ends } from '../facts/facts.ts'
import { readRelations, type StoredRelation } from '../corpus/relations.ts'
import type { Store } from '../store.ts'
import { isKnown, listStatedPairs } from './known-facts.ts'

export interface KnownTerm {
  /** The id of the term's entity. */
  readonly id: number
  readonly name: string
  readonly synonyms: readonly string[]
  /** Empty where unknown. */
  readonly type: string
}

/** A fact that holds, or was rejected as false. Its head and tail are indexes into the list of terms. */
export interface KnownFact {
  readonly head: number
  readonly relationId: number
  readonly tail: number
  readonly holds: boolean
}

export interface Knowledge {
  /** The terms of the facts, followed by those that are only mentioned. */
  readonly terms: readonly KnownTerm[]
  readonly facts: readonly KnownFact[]
  /**
   * From an entity's id to its term's index. An entity that is only mentioned shares the term of a fact's entity with
   * the same name.
   */
  readonly placeOf: ReadonlyMap<number, number>
  /** The indexes of the terms that the corpus mentions. */
  readonly mentioned: ReadonlySet<number>
  /** For a term whose type follows from a fact alone, that fact's relation. */
  readonly typedBy: ReadonlyMap<number, number>
}

const synonymsKept = 20

/** Matches the names of relations whose tail is the type of their head, such as "instance of". */
const typing = /^(rdf:|has |semantic |entity )?type$|^instance of$/

export function readKnowledge(store: Store): Knowledge {
  const relations = readRelations(store)
  const reviewed = store.all<Ends & { relationId: number; holds: number }>(
    `SELECT head_id AS headId, relation_id AS relationId, tail_id AS tailId, status <> 'rejected' AS holds
     FROM facts WHERE ${isKnown} AND relation_id IN (SELECT id FROM relations WHERE NOT removed) ORDER BY id`,
  )
  const stated = relations.flatMap(({ id: relationId, removed }) =>
    removed ? [] : listStatedPairs(store, relationId).map((pair) => ({ ...pair, relationId })),
  )
  const mentions = store.all<{ id: number; text: string; type: string }>(
    `SELECT entity_id AS id, text, type FROM mentions WHERE form IS NULL
     GROUP BY entity_id, text, type ORDER BY count(*) DESC, min(id)`,
  )
  const entities = store.all<{
    id: number
    name: string
    externalId: string | null
    mergedInto: number | null
  }>('SELECT id, name, external_id AS externalId, merged_into AS mergedInto FROM entities')
  const byId = new Map(entities.map((entity) => [entity.id, entity]))
  const entityWith = (id: number) => requireRow(byId.get(id), 'entity')

  const terms: { id: number; name: string; synonyms: string[]; type: string }[] = []
  const placeOf = new Map<number, number>()
  const place = (id: number) => {
    const index = placeOf.get(id) ?? terms.push({ id, name: entityWith(id).name, synonyms: [], type: '' }) - 1
    placeOf.set(id, index)
    return index
  }
  const facts = [...reviewed, ...stated].map(({ headId, relationId, tailId, holds }) => ({
    head: place(headId),
    relationId,
    tail: place(tailId),
    holds: holds === 1,
  }))

  const named = new Map(terms.map(({ name }, index) => [normalise(name), index] as const).reverse())
  const learn = (index: number | undefined, spelling: string, type = '') => {
    const term = terms[index ?? -1]
    if (!term) return
    term.type ||= type
    const isNew = [term.name, ...term.synonyms].every((known) => normalise(known) !== normalise(spelling))
    if (isNew && term.synonyms.length < synonymsKept) term.synonyms.push(spelling)
  }
  for (const { id, text, type } of mentions) {
    const namesake = placeOf.has(id) ? undefined : named.get(normalise(entityWith(id).name))
    if (namesake !== undefined) placeOf.set(id, namesake)
    learn(place(id), text, type)
  }
  for (const { name, mergedInto } of entities) if (mergedInto) learn(placeOf.get(mergedInto), name)

  // Where no mention gives a type, an id such as Disease::DOID:7693 may.
  for (const term of terms) term.type ||= findTypeInId(entityWith(term.id).externalId ?? '') ?? ''
  const implied = typesImplied(relations, facts, terms)
  const typedBy = new Map<number, number>()
  for (const [index, term] of terms.entries()) {
    const implication = implied.get(index)
    if (term.type || !implication) continue
    term.type = implication.type
    typedBy.set(index, implication.relationId)
  }
  return { terms, facts, placeOf, mentioned: new Set(mentions.map(({ id }) => place(id))), typedBy }
}

/** Infers terms' types from facts that state a type, or else from relations that allow an argument only one type. */
function typesImplied(
  relations: readonly StoredRelation[],
  facts: readonly KnownFact[],
  terms: readonly KnownTerm[],
) {
  const types = new Map<number, { type: string; relationId: number }>()
  const offer = (term: number, type: string | undefined, relationId: number) => {
    if (type !== undefined && !types.has(term)) types.set(term, { type, relationId })
  }
  const factsOf = Map.groupBy(
    facts.filter(({ holds }) => holds),
    ({ relationId }) => relationId,
  )
  for (const { id } of relations.filter(statesTypes))
    for (const { head, tail } of factsOf.get(id) ?? []) offer(head, terms[tail]?.name, id)
  for (const { id, headTypes, tailTypes } of relations)
    for (const { head, tail } of factsOf.get(id) ?? []) {
      if (headTypes.length === 1) offer(head, headTypes[0], id)
      if (tailTypes.length === 1) offer(tail, tailTypes[0], id)
    }
  return types
}

export const termsAt = ({ terms }: Knowledge, places: readonly number[]): KnownTerm[] =>
  places.flatMap((place) => terms[place] ?? [])

export const statesTypes = ({ name }: StoredRelation): boolean =>
  typing.test(name.toLowerCase().replaceAll('_', ' '))
