import { ArrowLeft, Network, Waypoints } from 'lucide-react'
import { plural } from '../../../shared/text.ts'
import { acceptedStatuses, type EntityPage } from '../../../shared/views/graph.ts'
import { call, useApiQuery } from '../../api/index.ts'
import { useNavigation, type Place } from '../../navigation.tsx'
import { Badge, Button, EmptyState, IconButton, ScreenHeader, SpannedText } from '../../widgets/index.ts'
import { Citation } from '../common/Citation.tsx'
import { usePages } from '../corpus/browse/usePages.ts'
import { VirtualList } from '../corpus/browse/VirtualList.tsx'
import { FactTable } from './FactTable.tsx'

const filter = { statuses: [...acceptedStatuses, 'pending' as const], relations: [], minConfidence: 0 }

function Mentions({ entity: { id: entityId, mentions, documents } }: { entity: EntityPage }) {
  const { items = [], readMore } = usePages(['graph.mentions', entityId], (page) =>
    call('graph.mentions', { entityId, ...page }),
  )
  return (
    <section className="graph-panel entity-mentions" aria-label="Mentions">
      <h2 className="muted small">
        {mentions > 0
          ? `${plural(mentions, 'mention')} in ${plural(documents, 'document')}`
          : 'No mention to show'}
      </h2>
      <VirtualList label="Mentions" items={items} rowHeight={80} readMore={readMore}>
        {(mention) => (
          <div className="browse-row browse-result">
            <SpannedText text={mention.text} first={mention.spans} />
            <div className="row small">
              <Citation {...mention} />
            </div>
          </div>
        )}
      </VirtualList>
    </section>
  )
}

function Names({ entity: { names, types, externalId } }: { entity: EntityPage }) {
  const list = (title: string, items: EntityPage['names']) =>
    items.length > 0 && (
      <>
        <dt>{title}</dt>
        <dd>
          {items.map(({ name, mentions }) => (
            <span key={name} title={plural(mentions, 'mention')}>
              <bdi>{name}</bdi> <span className="muted small numeric">{mentions.toLocaleString('en')}</span>
            </span>
          ))}
        </dd>
      </>
    )
  return (
    (names.length > 0 || externalId !== null) && (
      <dl className="entity-names scroll" tabIndex={0}>
        {list('Names', names)}
        {types.length > 1 && list('Types', types)}
        {externalId !== null && (
          <>
            <dt>Id</dt>
            <dd>{externalId}</dd>
          </>
        )}
      </dl>
    )
  )
}

/** An entity's page: its names, its type, its facts and its mentions. */
export function EntityScreen({ entityId, from }: { entityId: number; from?: Place }) {
  const { go } = useNavigation()
  const entity = useApiQuery('graph.entity', { entityId }).data
  const goBack = () => go(from ?? { screen: 'graph' })
  return (
    <div className="screen entity-page">
      <ScreenHeader
        title={entity?.name ?? 'Entity'}
        actions={
          <>
            {entity && (
              <Button
                icon={Network}
                onClick={() =>
                  go({ screen: 'graph', tab: 'graph', around: { id: entity.id, name: entity.name } })
                }
              >
                Show in the graph
              </Button>
            )}
            <IconButton icon={ArrowLeft} label="Back" command="graph.back" onClick={goBack} />
          </>
        }
      >
        {entity?.type && <Badge>{entity.type}</Badge>}
      </ScreenHeader>
      {entity && (
        <>
          <Names entity={entity} />
          <FactTable
            name={`entity ${entity.id}`}
            search={{ filter, query: '', entityId: entity.id }}
            onBack={goBack}
            empty={
              <EmptyState
                icon={Waypoints}
                title="No facts about it yet"
                actions={<Button command="go.facts">Go to Facts</Button>}
              >
                A fact shows here once a label states it, or a round or a run finds it.
              </EmptyState>
            }
          >
            <Mentions entity={entity} />
          </FactTable>
        </>
      )}
    </div>
  )
}
