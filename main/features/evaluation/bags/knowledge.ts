/** The knowledge base that judges ranked facts, cut down to the facts whose entities have a bag. */
import { basename } from 'node:path'
import type { EntityRecord, FactRecord } from '../../../../shared/corpus.ts'
import { fileError, type Problem } from '../../../../shared/errors.ts'
import { getUnorderedKey, relationSpellingKey } from '../../../../shared/relations.ts'
import { normalise, plural } from '../../../../shared/text.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { readEntityRecord } from '../../../store/entities/entities.ts'
import { readStatedFacts } from '../../../store/facts/stated-facts.ts'
import { listEntitySpellings, listGivenFacts } from '../../../store/runs/bags.ts'
import type { Store } from '../../../store/store.ts'
import { formatFor, listSources, readSource } from '../../corpus/import/sources.ts'
import { listFactKeys, type Bags, type MakeFactKey } from './bags.ts'

export interface KnowledgeBase {
  readonly name: string
  /** The keys of its facts, by the key of their bag. */
  readonly facts: ReadonlyMap<string, ReadonlySet<string>>
  readonly warnings: readonly string[]
}

export type Triple = Pick<FactRecord, 'head' | 'relation' | 'tail'>

export interface TripleFile {
  readonly file: string
  readonly triples: readonly Triple[]
}

export function buildGoldKnowledge(bags: Bags, makeKey: MakeFactKey): KnowledgeBase {
  const facts = bags.entries().map(([key, bag]) => {
    const stated = bag.flatMap((pair) =>
      pair.relationClasses.flatMap((gold) => listFactKeys(pair, gold, makeKey)),
    )
    return [key, new Set(stated)] as const
  })
  return { name: 'the test split’s gold', facts: new Map(facts), warnings: [] }
}

/** Collects the facts that have a bag. */
function createCollector(store: Store, bags: Bags, makeKey: MakeFactKey) {
  const entityIds = new Set([...bags.values()].flat().flatMap(({ firstId, secondId }) => [firstId, secondId]))
  const spellings = listEntitySpellings(store, [...entityIds])
  const byId = Map.groupBy(spellings, ({ id }) => id)
  const byName = Map.groupBy(spellings, ({ name }) => normalise(name))
  const facts = new Map<string, Set<string>>()

  /** A file of triples may hold ids in place of names. Two entities with different ids are never the same. */
  function findEntities({ id, name }: EntityRecord): number[] {
    const namesakes = () =>
      (byName.get(normalise(name)) ?? []).filter((each) => id === undefined || each.id === undefined)
    return (byId.get(id ?? name) ?? namesakes()).map(({ entityId }) => entityId)
  }
  function add(headId: number, relation: string, tailId: number): void {
    const key = getUnorderedKey(headId, tailId)
    if (bags.has(key))
      facts.set(key, (facts.get(key) ?? new Set<string>()).add(makeKey(headId, relation, tailId)))
  }
  function addTriple({ head, relation, tail }: Triple): void {
    const tailIds = findEntities(tail)
    for (const headId of findEntities(head)) for (const tailId of tailIds) add(headId, relation, tailId)
  }
  return { facts, add, addTriple }
}

const listActiveRelations = (store: Store) => readRelations(store).filter(({ removed }) => !removed)

/** An import does not store a fact that a label already states, so the facts of labels and assertions count too. */
export function readProjectKnowledge(store: Store, bags: Bags, makeKey: MakeFactKey): KnowledgeBase {
  const { facts, add, addTriple } = createCollector(store, bags, makeKey)
  for (const { id, name: relation } of listActiveRelations(store)) {
    for (const { headId, tailId } of readStatedFacts(store, id).stated.values()) add(headId, relation, tailId)
    for (const { headId, tailId } of listGivenFacts(store, id))
      addTriple({ head: readEntityRecord(store, headId), relation, tail: readEntityRecord(store, tailId) })
  }
  return { name: 'the project’s imports and labels', facts, warnings: [] }
}

/** Reads the facts that a file says are true. A score against part of a file would mislead, so any fault refuses it. */
export async function readTriples(file: string): Promise<TripleFile> {
  const problem = (found: Problem) => {
    throw fileError(found)
  }
  const triples: Triple[] = []
  for (const source of await listSources({ paths: [file] }))
    for await (const item of readSource(source, await formatFor(source.path, {}), { problem }))
      if (item.kind === 'fact' && ['seed', 'accepted'].includes(item.fact.status)) triples.push(item.fact)
  if (triples.length > 0) return { file, triples }
  throw fileError({
    file,
    cause: 'it holds no facts; give lines of a head, a relation and a tail, between tabs.',
  })
}

const namesListed = 3

export function matchTriples(
  store: Store,
  bags: Bags,
  makeKey: MakeFactKey,
  { file, triples }: TripleFile,
): KnowledgeBase {
  const { facts, addTriple } = createCollector(store, bags, makeKey)
  const relations = listActiveRelations(store)
  const unknown: string[] = []
  let leftOut = 0
  for (const [given, same] of Map.groupBy(triples, ({ relation }) => relation)) {
    const isSpelling = (name: string) => relationSpellingKey(name) === relationSpellingKey(given)
    const relation =
      relations.find(({ name }) => name === given) ??
      relations.find(({ name, aliases }) => [name, ...aliases].some(isSpelling))
    if (relation) for (const triple of same) addTriple({ ...triple, relation: relation.name })
    else {
      unknown.push(`“${given}”`)
      leftOut += same.length
    }
  }
  const warning = `Left out of the knowledge base: ${plural(leftOut, 'fact')} of ${plural(unknown.length, 'relation')} that the project lacks, such as ${unknown.slice(0, namesListed).join(', ')}.`
  return { name: basename(file), facts, warnings: leftOut > 0 ? [warning] : [] }
}
