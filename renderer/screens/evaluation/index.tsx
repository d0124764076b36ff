import { CircleAlert, Download, Plus } from 'lucide-react'
import { useState } from 'react'
import { shownExtraction } from '../../../shared/views/extraction.ts'
import { titleOfRun } from '../../../shared/views/scores.ts'
import { useApiQuery } from '../../api/index.ts'
import { useCommand, useCommands } from '../../commands/index.ts'
import { useNavigation, usePlace } from '../../navigation.tsx'
import { Badge, Button, IconButton, Notice, ScreenHeader, Select, Tabs } from '../../widgets/index.ts'
import { Bags } from './bags/index.tsx'
import { Compare } from './compare/index.tsx'
import { Experiments } from './experiments/Experiments.tsx'
import { Suspects } from './experiments/Suspects.tsx'
import { FromTextFigures } from './from-text/FromTextFigures.tsx'
import { FromText } from './from-text/index.tsx'
import { OutsideDialog } from './OutsideDialog.tsx'
import { ReportDialog } from './ReportDialog.tsx'
import { Slices } from './slices/index.tsx'
import { Summary } from './Summary.tsx'
import { AgreementTab } from '../campaigns/AgreementTab.tsx'
import '../../widgets/figures.css'
import '../common/panes.css'
import './scores.css'

/** The screen's tabs. The command `scores.VALUE` opens each. */
const tabs = [
  { value: 'overview', label: 'Overview' },
  { value: 'confusions', label: 'Confusion matrix' },
  { value: 'slices', label: 'Slices' },
  { value: 'compare', label: 'Compare' },
  { value: 'experiments', label: 'Experiments' },
  { value: 'suspects', label: 'Suspects' },
  { value: 'agreement', label: 'Agreement' },
  { value: 'fromText', label: 'From text' },
  { value: 'bags', label: 'By bag' },
]

export function ScoresScreen() {
  const { go } = useNavigation()
  const { runId: asked, tab = 'overview' } = usePlace('scores')
  const [againstId, setAgainstId] = useState<number>()
  const [dialog, setDialog] = useState<'outside' | 'report'>()
  const metric = useApiQuery('project.current', {}).data?.settings.metric
  const listed = useApiQuery('runs.list', {}).data
  const live = useApiQuery('live.status', {}).data
  const runs = listed ?? []

  // Where the live model has nothing to show, the latest run stands in for it.
  const needsRun = ['slices', 'compare', 'bags'].includes(tab) && runs.length > 0
  const run = runs.find(({ id }) => id === asked) ?? (needsRun ? runs[0] : undefined)
  const detailed = run ?? runs[0]
  const others = runs.filter((other) => other !== detailed)
  const against =
    others.find(({ id }) => id === againstId) ??
    others.find(({ id }) => detailed && id < detailed.id) ??
    others.at(-1)
  // A run that has just been added is not yet in the list.
  const isReady = metric && listed && (asked === undefined || run?.id === asked)

  const showRun = (runId: number | undefined) => go({ screen: 'scores', runId, tab })
  const showTab = (tab: string) => go({ screen: 'scores', runId: asked, tab })
  useCommand(
    'scores.source',
    () => showRun(runs[runs.findIndex((each) => each === run) + 1]?.id),
    runs.length > 0,
  )
  useCommands({
    ...Object.fromEntries(tabs.map(({ value }) => [`scores.${value}`, () => showTab(value)])),
    'scores.outside': () => setDialog('outside'),
    'scores.report': () => setDialog('report'),
  })

  return (
    <div className="screen scores">
      <ScreenHeader
        title="Scores"
        actions={
          <>
            {!run && live?.learning && <Badge tone="accent">Learning…</Badge>}
            {!run && live && live.unjudged > 0 && <Badge tone="accent">Provisional: still judging</Badge>}
            <Select
              key={run?.id}
              aria-label="Model to score"
              value={String(run?.id ?? 'live')}
              options={[
                ...(needsRun ? [] : [{ value: 'live', label: 'Live model' }]),
                ...runs.map((each) => ({ value: String(each.id), label: titleOfRun(each) })),
              ]}
              onChange={(value) => showRun(value === 'live' ? undefined : Number(value))}
            />
            <IconButton icon={Plus} label="Score a prediction file" command="scores.outside" />
            <Button icon={Download} command="scores.report" keyless>
              Report…
            </Button>
          </>
        }
      >
        <Tabs label="Views of the score" value={tab} tabs={tabs} onChange={showTab} />
      </ScreenHeader>
      {!run && live?.failure && (
        <div className="scores-failure">
          <Notice tone="bad" icon={CircleAlert}>
            {live.failure} The live model starts again with your next label.
          </Notice>
        </div>
      )}
      {isReady && tab === 'overview' && (!run?.outside || shownExtraction(run.extraction).entities) && (
        <div className="scores-from-text">
          <FromTextFigures
            {...(run ? { scores: run.extraction, runId: run.id } : { scores: null, ...live?.extraction })}
          />
        </div>
      )}
      {isReady && (tab === 'overview' || tab === 'confusions') && (
        <Summary view={tab} run={run} live={live} metric={metric} />
      )}
      {isReady && tab === 'slices' && <Slices run={run} metric={metric} />}
      {isReady && tab === 'compare' && (
        <Compare run={run} against={against} others={others} metric={metric} onAgainst={setAgainstId} />
      )}
      {isReady && tab === 'fromText' && <FromText run={run} live={live} />}
      {tab === 'experiments' && <Experiments runId={asked} />}
      {isReady && tab === 'bags' && <Bags run={run} />}
      {tab === 'suspects' && <Suspects runId={asked} />}
      {tab === 'agreement' && <AgreementTab />}
      {dialog === 'outside' && <OutsideDialog onAdded={showRun} onClose={() => setDialog(undefined)} />}
      {dialog === 'report' && (
        <ReportDialog runId={detailed?.id} againstId={against?.id} onClose={() => setDialog(undefined)} />
      )}
    </div>
  )
}
