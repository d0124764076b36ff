/** The part of the graph that the window asks for, in columns. */
import { getTitle } from '../../../shared/relations.ts'
import { typeColours } from '../../../shared/teaching.ts'
import type { GraphEntity, GraphFact, GraphFocus, GraphView } from '../../../shared/views/graph.ts'
import { getConfidence, type Knowledge } from './knowledge.ts'
import { findPaths, type Incidence } from './walks.ts'

/** More facts than this make no picture that could be read, at any zoom. */
const mostDrawn = 100_000

/** The facts that pass a filter, and their index. */
export interface Subgraph {
  readonly facts: readonly GraphFact[]
  readonly incidence: Incidence
}

const listEntities = (facts: readonly GraphFact[]) => [
  ...new Set(facts.flatMap(({ head, tail }) => [head, tail])),
]

const indexPlaces = <Key>(keys: readonly Key[]) => {
  const places = new Map(keys.map((key, place) => [key, place]))
  return (key: Key) => places.get(key) ?? -1
}

/** The types that the facts' entities have, the commonest first. One that only ids give takes a colour by its rank. */
export const rankTypes = ({ facts }: Knowledge, known: GraphView['types']): GraphView['types'] =>
  [...Map.groupBy(listEntities(facts), ({ type }) => type)]
    .filter(([name]) => name !== '')
    .sort(([, some], [, others]) => others.length - some.length)
    .map(([name], rank) => ({
      name,
      colour: known.find((type) => type.name === name)?.colour ?? rank % typeColours,
    }))

export function buildView(
  { relations }: Knowledge,
  { facts: all, incidence }: Subgraph,
  { around, between }: GraphFocus,
  { types, focused }: { types: GraphView['types']; focused: readonly GraphEntity[] },
): GraphView {
  const paths = between ? findPaths(incidence, ...between) : []
  const onPaths = paths.flat().flatMap(({ facts }) => facts)
  const asked =
    around.length > 0 || between
      ? [...new Set([...onPaths, ...around.flatMap((id) => incidence.get(id) ?? [])])]
      : all
  const facts =
    asked.length > mostDrawn
      ? asked.toSorted((a, b) => getConfidence(b) - getConfidence(a)).slice(0, mostDrawn)
      : asked

  // An entity that was asked for is drawn even if the filter leaves it no fact.
  const entities = [...new Map([...focused, ...listEntities(facts)].map((each) => [each.id, each])).values()]
  const findEntity = indexPlaces(entities.map(({ id }) => id))
  const findType = indexPlaces(types.map(({ name }) => name))
  const findRelation = indexPlaces(relations.map(({ name }) => name))
  const shown = facts === all ? undefined : new Set(facts)
  const countUnshown = ({ id }: GraphEntity) =>
    (shown && incidence.get(id)?.filter((fact) => !shown.has(fact)).length) ?? 0
  return {
    types,
    relations: relations.map((relation) => ({ title: getTitle(relation), symmetric: relation.symmetric })),
    entities: {
      ids: Int32Array.from(entities, ({ id }) => id),
      names: entities.map(({ name }) => name),
      types: Int32Array.from(entities, ({ type }) => findType(type)),
      unshown: Int32Array.from(entities, countUnshown),
    },
    facts: {
      ids: Int32Array.from(facts, ({ id }) => id),
      heads: Int32Array.from(facts, ({ head }) => findEntity(head.id)),
      tails: Int32Array.from(facts, ({ tail }) => findEntity(tail.id)),
      relations: Int32Array.from(facts, ({ relation }) => findRelation(relation)),
      pending: Uint8Array.from(facts, ({ status }) => Number(status === 'pending')),
    },
    total: asked.length,
    pathLengths: paths.map(({ length }) => length),
  }
}
