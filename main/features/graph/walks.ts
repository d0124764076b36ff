/** Neighbours and paths. A fact is followed in either direction. */
import type { GraphEntity, GraphFact } from '../../../shared/views/graph.ts'

/** Each entity's facts, by its id. */
export type Incidence = ReadonlyMap<number, readonly GraphFact[]>

export function indexByEntity(facts: readonly GraphFact[]): Incidence {
  const incidence = new Map<number, GraphFact[]>()
  const add = ({ id }: GraphEntity, fact: GraphFact) =>
    incidence.get(id)?.push(fact) ?? incidence.set(id, [fact])
  for (const fact of facts) {
    add(fact.head, fact)
    if (fact.tail.id !== fact.head.id) add(fact.tail, fact)
  }
  return incidence
}

export const getOtherEnd = ({ head, tail }: GraphFact, entityId: number): GraphEntity =>
  head.id === entityId ? tail : head

/** By breadth-first search, how many facts away each entity is, the nearest first. */
export function measureDistances(incidence: Incidence, from: number, most = Infinity): Map<number, number> {
  const distances = new Map([[from, 0]])
  for (const [entityId, distance] of distances) {
    if (distance >= most) break
    for (const fact of incidence.get(entityId) ?? []) {
      const { id } = getOtherEnd(fact, entityId)
      if (!distances.has(id)) distances.set(id, distance + 1)
    }
  }
  return distances
}

/** A step leads to an entity, by each of the facts that join it to the one before. */
export type Path = readonly { readonly entity: GraphEntity; readonly facts: readonly GraphFact[] }[]

export const defaultPathCount = 10
/** A path may be this many steps longer than the shortest. */
const longestDetour = 2
/** Bounds the search for detours, which around a hub is mostly dead ends. */
const mostSteps = 2e6

/**
 * The shortest paths that visit no entity twice, by iterative deepening. A step is taken only if the goal is still
 * within reach of it, so the search for the very shortest never has to turn back.
 */
export function findPaths(incidence: Incidence, from: number, to: number, limit = defaultPathCount): Path[] {
  const distances = measureDistances(incidence, to)
  const shortest = distances.get(from)
  if (!shortest) return []

  const stepsFrom = new Map<number, Path>()
  function listSteps(entityId: number): Path {
    const steps =
      stepsFrom.get(entityId) ??
      [...Map.groupBy(incidence.get(entityId) ?? [], (fact) => getOtherEnd(fact, entityId))].map(
        ([entity, facts]) => ({ entity, facts }),
      )
    stepsFrom.set(entityId, steps)
    return steps
  }

  const paths: Path[] = []
  let stepsLeft = mostSteps
  for (let length = shortest; length <= shortest + longestDetour; length++) {
    // The stack is explicit, since a chain of facts may be longer than the call stack is deep.
    const choices = [listSteps(from).values()]
    const path: Path[number][] = []
    const visited = new Set([from])
    while (choices.length > 0 && paths.length < limit && stepsLeft-- > 0) {
      const step = choices.at(-1)?.next().value
      if (!step) {
        choices.pop()
        visited.delete(path.pop()?.entity.id ?? from)
        continue
      }
      const { id } = step.entity
      const left = length - path.length - 1
      if (id === to && left === 0) paths.push([...path, step])
      if (id === to || visited.has(id) || (distances.get(id) ?? Infinity) > left) continue
      path.push(step)
      visited.add(id)
      choices.push(listSteps(id).values())
    }
  }
  return paths
}
