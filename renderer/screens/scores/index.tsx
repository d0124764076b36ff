import { CircleAlert } from 'lucide-react'
import { useApiQuery } from '../../api/index.ts'
import { useCommand, useCommands } from '../../commands/index.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { Badge, Notice, ScreenHeader, Select, Tabs } from '../../widgets/index.ts'
import { Confusions } from './Confusions.tsx'
import { experimentsTabs } from './experiments/index.tsx'
import { teamTabs } from './team/index.tsx'
import { NoScore } from './NoScore.tsx'
import { Overview } from './Overview.tsx'
import '../../widgets/figures.css'
import './scores.css'

const tabs = [
  { value: 'overview', label: 'Overview' },
  { value: 'confusions', label: 'Confusion matrix' },
  ...experimentsTabs,
  ...teamTabs,
] as const

export function ScoresScreen() {
  const { go } = useNavigation()
  const { runId: asked, tab = 'overview' } = usePlace('scores')
  const metric = useApiQuery('project.current', {}).data?.settings.metric
  const runs = useApiQuery('runs.list', {}).data?.toSorted((a, b) => b.id - a.id) ?? []
  const live = useApiQuery('live.status', {}).data
  const run = useApiQuery('scores.run', asked === undefined ? null : { runId: asked }).data
  const breakdown = asked === undefined ? live?.evaluation : run
  const estimates = breakdown?.estimates
  const View = [...experimentsTabs, ...teamTabs].find(({ value }) => value === tab)?.component

  const showRun = (runId: number | undefined) => go({ screen: 'scores', runId, tab })
  const setTab = (tab: string) => go({ screen: 'scores', runId: asked, tab })
  useCommand(
    'scores.source',
    () => showRun(runs[runs.findIndex(({ id }) => id === asked) + 1]?.id),
    runs.length > 0,
  )
  useCommands(Object.fromEntries(tabs.map(({ value }) => [`scores.${value}`, () => setTab(value)])))

  return (
    <div className="screen">
      <ScreenHeader
        title="Scores"
        actions={
          <>
            {asked === undefined && live?.learning && <Badge tone="accent">Learning…</Badge>}
            <Select
              key={asked}
              aria-label="Model to score"
              value={String(asked ?? 'live')}
              options={[
                { value: 'live', label: 'Live model' },
                ...runs.map(({ id, model }) => ({ value: String(id), label: `Run ${id} · ${model}` })),
              ]}
              onChange={(value) => showRun(value === 'live' ? undefined : Number(value))}
            />
          </>
        }
      >
        <Tabs label="Views of the score" value={tab} tabs={tabs} onChange={setTab} />
      </ScreenHeader>
      {asked === undefined && live?.failure && (
        <div className="scores-failure">
          <Notice tone="bad" icon={CircleAlert}>
            {live.failure} The live model starts again with your next label.
          </Notice>
        </div>
      )}
      {View && <View runId={asked} />}
      {!View && breakdown !== undefined && !estimates && (
        <NoScore evaluation={breakdown} ofRun={asked !== undefined} learning={live?.learning ?? false} />
      )}
      {breakdown && estimates && metric && tab === 'overview' && (
        <Overview breakdown={breakdown} estimates={estimates} metric={metric} live={asked === undefined} />
      )}
      {breakdown && estimates && tab === 'confusions' && (
        <Confusions key={asked} runId={asked} confusions={breakdown.confusions} />
      )}
    </div>
  )
}
