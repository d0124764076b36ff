import { Sparkles, Upload } from 'lucide-react'
import type { GraphSummary } from '../../../shared/views/graph.ts'
import { useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation, usePlace, type PlaceOf } from '../../navigation.tsx'
import { Button, ScreenHeader, Tabs } from '../../widgets/index.ts'
import { Analysis } from '../corpus/browse/Analysis.tsx'
import { EntityScreen } from './EntityScreen.tsx'
import { FindingProgress, NoFacts, useFactFinder } from './FindFacts.tsx'
import { GraphTab } from './GraphTab.tsx'
import { TableTab } from './TableTab.tsx'
import { useKept } from './useKept.ts'
import '../../widgets/figures.css'
import './graph.css'

type Tab = NonNullable<PlaceOf<'graph'>['tab']>

const tabs = [
  { value: 'graph', label: 'Picture' },
  { value: 'table', label: 'Table' },
] as const

const countAll = ({ counts }: GraphSummary) => Object.values(counts).reduce((sum, count) => sum + count)

function AllFacts() {
  const place = usePlace('graph')
  const { go } = useNavigation()
  const summary = useApiQuery('graph.summary', {}).data
  const finder = useFactFinder()
  const [lastTab, setLastTab] = useKept<Tab>('tab', () => 'graph')
  const { tab = lastTab } = place
  if (tab !== lastTab) setLastTab(tab)
  const show = (chosen: Tab) => go({ screen: 'graph', tab: chosen })
  useCommands({ 'graph.show.graph': () => show('graph'), 'graph.show.table': () => show('table') })
  const hasFacts = summary !== undefined && countAll(summary) > 0

  return (
    <div className="screen">
      <ScreenHeader
        title="Graph"
        actions={
          hasFacts && (
            <>
              {tab === 'graph' && (
                <>
                  <Button variant="ghost" command="graph.save.svg">
                    Save as SVG…
                  </Button>
                  <Button variant="ghost" command="graph.save.png">
                    Save as PNG…
                  </Button>
                </>
              )}
              {tab === 'table' && (
                <Button variant="ghost" command="facts.exportTable" keyless>
                  Export all facts…
                </Button>
              )}
              <Button variant="ghost" icon={Upload} command="corpus.export" keyless>
                Export
              </Button>
              <Button icon={Sparkles} command="graph.findFacts" keyless disabled={!finder.canRun}>
                Find more facts
              </Button>
            </>
          )
        }
      >
        <Tabs label="Views of the facts" value={tab} tabs={tabs} onChange={show} />
      </ScreenHeader>
      <Analysis meanwhile="Finding facts waits for it." />
      <FindingProgress finder={finder} />
      {!summary ? (
        <p className="graph-waiting muted">Reading the facts…</p>
      ) : !hasFacts ? (
        <NoFacts finder={finder} />
      ) : tab === 'graph' ? (
        <GraphTab summary={summary} isFinding={finder.isRunning} />
      ) : (
        <TableTab summary={summary} />
      )}
    </div>
  )
}

export function GraphScreen() {
  const { entityId, from } = usePlace('graph')
  return entityId === undefined ? (
    <AllFacts />
  ) : (
    <EntityScreen key={entityId} entityId={entityId} from={from} />
  )
}
