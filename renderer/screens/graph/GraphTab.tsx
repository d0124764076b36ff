import { Network, Route, Search } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import {
  acceptedStatuses,
  type FactFilter,
  type GraphFocus,
  type GraphSummary,
  type GraphView,
} from '../../../shared/views/graph.ts'
import { useApiQuery } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { useCommand, useCommands } from '../../commands/index.ts'
import { usePlace } from '../../navigation.tsx'
import { Button, Checkbox, EmptyState } from '../../widgets/index.ts'
import { Drawing } from './Drawing.tsx'
import type { Selection } from './drawing/scene.ts'
import { EntityFinder } from './EntityFinder.tsx'
import { EntityPanel } from './EntityPanel.tsx'
import { FactPanel } from './FactPanel.tsx'
import { Filters, useFilters } from './Filters.tsx'
import { focusOn, useFocus, wholeGraph, type Focus, type Named } from './focus.ts'
import { useKept } from './useKept.ts'

const namesListed = 3

function describeFocus({ around, between }: Focus, view: GraphView | undefined): string {
  const names = around.slice(0, namesListed).map(({ name }) => name)
  if (around.length > namesListed) names.push(`${around.length - namesListed} more`)
  const neighbours =
    names.length > 0 ? `The neighbours of ${new Intl.ListFormat('en-GB').format(names)}.` : ''
  if (!between || !view) return neighbours
  const ends = `${between[0].name} and ${between[1].name}`
  const [shortest] = view.pathLengths
  return shortest === undefined
    ? `No path of these facts joins ${ends}. ${neighbours}`
    : `${plural(view.pathLengths.length, 'path')} between ${ends}, the shortest of ${plural(shortest, 'step')}. ${neighbours}`
}

const toIds = ({ around, between }: Focus): GraphFocus => ({
  around: around.map(({ id }) => id),
  between: between && [between[0].id, between[1].id],
})

/**
 * Pending facts show at first if there are no others, and then stay while the user accepts some. They also come on when
 * a search for more begins.
 */
function usePending({ counts }: GraphSummary, isFinding: boolean) {
  const [chosen, choose] = useKept<boolean | null>('pending', () => null)
  const [wasFinding, setWasFinding] = useState(false)
  if (isFinding !== wasFinding) setWasFinding(isFinding)
  if ((isFinding && !wasFinding) || (chosen === null && counts.accepted + counts.seed === 0)) choose(true)
  return [chosen === true, choose] as const
}

export function GraphTab({ summary, isFinding }: { summary: GraphSummary; isFinding: boolean }) {
  const filters = useFilters()
  const [withPending, setWithPending] = usePending(summary, isFinding)
  const [focus, setFocus] = useFocus()
  const [asking, setAsking] = useState<{ purpose: 'entity' | 'paths'; from?: Named }>()

  function showEverything() {
    filters.clear()
    setWithPending(true)
  }

  // An entity's page lists its facts unfiltered, so the graph that it leads to has them all.
  const { around: arrival } = usePlace('graph')
  const [lastArrival, setLastArrival] = useKept<Named | null>('arrival', () => null)
  if (arrival && arrival !== lastArrival) {
    setLastArrival(arrival)
    setFocus(focusOn(arrival))
    showEverything()
  }

  const filter: FactFilter = {
    ...filters.settled,
    statuses: [...acceptedStatuses, ...(withPending ? ['pending' as const] : [])],
  }
  const question = { filter, focus: toIds(focus) }
  const { data: view, isPlaceholderData: isOutdated } = useApiQuery('graph.view', question, {
    keepPrevious: true,
  })

  const { entityId, factId } = focus.selection
  const select = (selection: Selection) => setFocus({ ...focus, selection })
  // A fact that only labels gave has another id once it is reviewed.
  const fact = useApiQuery('facts.detail', factId === undefined ? null : { factId }).data
  const place = view?.entities.ids.indexOf(entityId ?? 0) ?? -1
  const name = view?.entities.names[place]
  const entity = entityId !== undefined && name !== undefined ? { id: entityId, name } : undefined
  const isFocused = focus.around.length > 0 || focus.between !== undefined

  function expand({ id, name }: Named) {
    const around = [...focus.around.filter((each) => each.id !== id), { id, name }]
    setFocus({ ...focus, around, selection: { entityId: id } })
  }
  function goBack() {
    if (factId !== undefined) select({ entityId })
    else if (entityId !== undefined) select({})
    else setFocus(wholeGraph)
  }
  function takeFound(found: Named) {
    if (asking?.purpose === 'paths' && !asking.from) {
      setAsking({ purpose: 'paths', from: found })
      return
    }
    setFocus(asking?.from ? { ...wholeGraph, between: [asking.from, found] } : focusOn(found))
    setAsking(undefined)
  }
  useCommands({
    'graph.find': () => setAsking({ purpose: 'entity' }),
    'graph.paths': () => setAsking({ purpose: 'paths', from: entity }),
    'graph.pending': () => setWithPending(!withPending),
    'graph.back': goBack,
  })
  useCommand('graph.whole', () => setFocus(wholeGraph), isFocused)
  useCommand('graph.expand', () => entity && expand(entity), entity !== undefined)

  return (
    <>
      <div className="corpus-toolbar graph-toolbar row">
        <Button icon={Search} command="graph.find">
          Find an entity
        </Button>
        <Button icon={Route} command="graph.paths">
          Paths
        </Button>
        <Filters summary={summary} filters={filters} />
        <Checkbox
          label={`Pending facts (${formatCount(summary.counts.pending)})`}
          checked={withPending}
          onChange={setWithPending}
        />
      </div>
      {isFocused && (
        <div className="corpus-toolbar browse-analysis row small">
          <p className="grow truncate" role="status">
            {describeFocus(focus, isOutdated ? undefined : view)}
          </p>
          <Button command="graph.whole">Show the whole graph</Button>
        </div>
      )}
      <div className="graph-panes">
        {view?.entities.ids.length === 0 ? (
          <EmptyState
            icon={Network}
            title="No fact to draw"
            actions={
              <>
                <Button variant="primary" onClick={showEverything}>
                  Clear the filters
                </Button>
                <Button command="graph.show.table">Show the table</Button>
              </>
            }
          >
            None passes these filters. Rejected facts are only in the table.
          </EmptyState>
        ) : (
          <Drawing
            view={isOutdated ? undefined : view}
            question={JSON.stringify(question)}
            entityId={entityId}
            factId={fact?.id ?? factId}
            onSelect={select}
            onExpand={expand}
          />
        )}
        {factId !== undefined && fact !== null ? (
          <FactPanel factId={factId} />
        ) : (
          entity && (
            <EntityPanel
              key={entity.id}
              entity={entity}
              filter={filter}
              canExpand={!isFocused || (view?.entities.unshown[place] ?? 0) > 0}
              onSelect={(id) => select({ entityId, factId: id })}
            />
          )
        )}
      </div>
      {asking && (
        <EntityFinder
          key={asking.from?.id}
          title={
            asking.from
              ? `From ${asking.from.name} to…`
              : asking.purpose === 'paths'
                ? 'Find the paths from…'
                : 'Find an entity'
          }
          filter={filter}
          without={asking.from?.id}
          onChoose={takeFound}
          onClose={() => setAsking(undefined)}
        />
      )}
    </>
  )
}
