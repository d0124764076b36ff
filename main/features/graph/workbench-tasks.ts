/** The tasks behind the Graph screen. They keep every fact in memory until one may have changed. */
import type { ArgumentsOf, MethodName, ResultOf } from '../../../shared/api/index.ts'
import type { FactFilter, GraphFact, GraphView } from '../../../shared/views/graph.ts'
import { findSurvivor } from '../../store/entities/entities.ts'
import { listEntityTypes } from '../../store/entities/types.ts'
import { readEntityPage } from '../../store/graph/entity-page.ts'
import { readGraphEntities } from '../../store/graph/facts.ts'
import { createSingleCache, type OpenStore, type WorkbenchRequest } from '../common/workbench-request.ts'
import {
  createMatcher,
  filterFacts,
  quoteFact,
  readKnowledge,
  searchFacts,
  summarise,
  type Knowledge,
} from './knowledge.ts'
import { buildView, rankTypes, type Subgraph } from './view.ts'
import { indexByEntity } from './walks.ts'

type Request<Name extends MethodName> = WorkbenchRequest & ArgumentsOf<Name>

export function createGraphWorkbenchTasks(openStore: OpenStore) {
  const cachedKnowledge = createSingleCache<Knowledge>()
  const cachedTypes = createSingleCache<GraphView['types']>()
  const cachedSubgraph = createSingleCache<Subgraph>()
  const cachedSearch = createSingleCache<GraphFact[]>()

  const getKnowledge = (request: WorkbenchRequest) =>
    cachedKnowledge(request.revisions.facts, () => readKnowledge(openStore(request)))

  const getSubgraph = (request: WorkbenchRequest & { filter: FactFilter }) =>
    cachedSubgraph(JSON.stringify([request.revisions.facts, request.filter]), () => {
      const facts = filterFacts(getKnowledge(request), request.filter)
      return { facts, incidence: indexByEntity(facts) }
    })

  return {
    summariseGraph: (request: WorkbenchRequest) => summarise(getKnowledge(request)),

    viewGraph(request: Request<'graph.view'>): GraphView {
      const store = openStore(request)
      const knowledge = getKnowledge(request)
      const follow = (entityId: number) => findSurvivor(store, entityId)
      const around = request.focus.around.map(follow)
      const ends = request.focus.between
      const between: typeof ends = ends && [follow(ends[0]), follow(ends[1])]
      return buildView(
        knowledge,
        getSubgraph(request),
        { around, between },
        {
          types: cachedTypes(knowledge, () => rankTypes(knowledge, listEntityTypes(store))),
          focused: [...readGraphEntities(store, [...(between ?? []), ...around]).values()],
        },
      )
    },

    listGraphFacts({ offset, limit, ...request }: Request<'graph.facts'>): ResultOf<'graph.facts'> {
      const knowledge = getKnowledge(request)
      const found = cachedSearch(JSON.stringify(request), () => searchFacts(knowledge, request))
      const rows = found.slice(offset, offset + limit).map((fact) => {
        const [quote] = quoteFact(openStore(request), knowledge, fact)
        return { ...fact, source: quote && { document: quote.document, page: quote.page } }
      })
      return { total: found.length, offset, rows }
    },

    findGraphEntities(request: Request<'graph.findEntities'>): ResultOf<'graph.findEntities'> {
      const matches = createMatcher(request.query)
      const typed = request.query.trim().toLowerCase()
      const isExact = (name: string) => Number(name.toLowerCase() === typed)
      return [...getSubgraph(request).incidence]
        .flatMap(([id, { 0: first, length: facts }]) => {
          const entity = first?.head.id === id ? first.head : first?.tail
          return entity && matches(entity.name) ? [{ entity, facts, exact: isExact(entity.name) }] : []
        })
        .sort((a, b) => b.exact - a.exact || b.facts - a.facts)
        .slice(0, request.limit)
        .map(({ entity, facts }) => ({ ...entity, facts }))
    },

    readEntityPage: (request: Request<'graph.entity'>) =>
      readEntityPage(openStore(request), request.entityId),
  }
}
