import { X } from 'lucide-react'
import { plural } from '../../../shared/text.ts'
import { describeConfidence, type FactFilter } from '../../../shared/views/graph.ts'
import { useApiQuery, useRelations } from '../../api/index.ts'
import { useCommand } from '../../commands/index.ts'
import { Badge, Button, IconButton, Panel, Reading } from '../../widgets/index.ts'
import { useOpenEntity } from './EntityLink.tsx'
import type { Named } from './focus.ts'

const factsListed = 50

interface EntityPanelProps {
  readonly entity: Named
  readonly filter: FactFilter
  readonly canExpand: boolean
  readonly onSelect: (factId: number) => void
}

/** The entity that is selected in the graph, and its most confident facts. */
export function EntityPanel({ entity: { id, name }, filter, canExpand, onSelect }: EntityPanelProps) {
  const facts = useApiQuery('graph.facts', { filter, entityId: id, offset: 0, limit: factsListed }).data
  const page = useApiQuery('graph.entity', { entityId: id }).data
  const relations = useRelations() ?? []
  const open = useOpenEntity()
  useCommand('graph.page', () => open(id))
  return (
    <section className="graph-panel" aria-label="Selected entity">
      <IconButton icon={X} label="Close" command="graph.back" />
      <div className="fact-evidence scroll">
        <header aria-live="polite">
          <h2>
            <bdi>{name}</bdi>
          </h2>
          <p className="row muted small">
            {page?.type && <Badge>{page.type}</Badge>}
            {page && plural(page.mentions, 'mention')}
          </p>
        </header>
        {facts && (
          <Panel
            title={
              facts.total > factsListed
                ? `${factsListed} of ${plural(facts.total, 'fact')}`
                : plural(facts.total, 'fact')
            }
          >
            <ul>
              {facts.rows.map((fact) => (
                <li key={fact.id}>
                  <button className="graph-fact row" onClick={() => onSelect(fact.id)}>
                    <span className="grow">
                      <Reading
                        relation={
                          relations.find((each) => each.name === fact.relation) ?? {
                            name: fact.relation,
                            reading: '',
                          }
                        }
                        first={fact.head.name}
                        second={fact.tail.name}
                      />
                    </span>
                    {fact.status === 'pending' && <Badge>Pending {describeConfidence(fact)}</Badge>}
                  </button>
                </li>
              ))}
            </ul>
          </Panel>
        )}
      </div>
      <footer className="row">
        <Button variant="primary" command="graph.expand" disabled={!canExpand}>
          Neighbours
        </Button>
        <Button command="graph.page">Open its page</Button>
      </footer>
    </section>
  )
}
