/** The API of the Graph screen: the graph, the table of all facts, and an entity's page. */
import { z } from 'zod'
import type { Page } from '../views/corpus.ts'
import * as views from '../views/graph.ts'
import { action, count, id, nothing, path, query, type Topic } from './method.ts'

/** All that a fact's names, status and confidence rest on. */
export const graphTopics: readonly Topic[] = ['corpus', 'schema', 'labels', 'facts', 'ranking']

export const graph = {
  'graph.summary': query<views.GraphSummary>(...graphTopics)(nothing),
  'graph.view': query<views.GraphView>(...graphTopics)(
    z.object({ filter: views.factFilter, focus: views.graphFocus }),
  ),
  'graph.facts': query<views.FactTablePage>(...graphTopics)(
    views.factSearch.extend({ offset: z.int().nonnegative(), limit: count }),
  ),
  /** The entities that have facts and whose name holds the query. Those with the most facts come first. */
  'graph.findEntities': query<(views.GraphEntity & { facts: number })[]>(...graphTopics)(
    z.object({ filter: views.factFilter, query: z.string(), limit: count }),
  ),
  /** After a merge, the page is the survivor's. */
  'graph.entity': query<views.EntityPage>('corpus', 'labels')(z.object({ entityId: id })),
  'graph.mentions': query<Page<views.EntityMention>>(
    'corpus',
    'labels',
  )(z.object({ entityId: id, after: id.optional(), limit: count })),
  'graph.savePicture': action()(path.extend({ bytes: z.instanceof(Uint8Array) })),
}
