/** The bar at the foot of the window: the project, its history and jobs, the number of labels, and the live F1. */
import { CircleAlert } from 'lucide-react'
import { computeEstimate, type Estimate, type Metric } from '../../shared/metrics/types.ts'
import { plural } from '../../shared/text.ts'
import { nameItem } from '../../shared/views/campaigns.ts'
import { shownExtraction, type ExtractionScores } from '../../shared/views/extraction.ts'
import type { ProjectInfo } from '../../shared/views/project.ts'
import type { Evaluation } from '../../shared/views/scores.ts'
import { useApiQuery } from '../api/index.ts'
import { useRunCommand } from '../commands/index.ts'
import { Badge } from '../widgets/index.ts'
import { History } from './History.tsx'
import { Jobs } from './Jobs.tsx'
import { shortfall } from './shortfall.ts'

const Figure = ({ name, estimate: { f1, low, high } }: { name: string; estimate: Estimate }) => (
  <>
    <strong>
      {name} {f1.toFixed(1)}
    </strong>{' '}
    ({low.toFixed(1)}–{high.toFixed(1)})
  </>
)

interface ScoreProps {
  readonly evaluation: Evaluation
  readonly extraction: ExtractionScores | null
  readonly metric: Metric
}

function Score({ evaluation, extraction, metric }: ScoreProps) {
  const { estimates, testPairs, skippedTestPairs } = evaluation
  const { entities, fromText } = shownExtraction(extraction)
  const skipped = skippedTestPairs > 0 ? `, ${skippedTestPairs.toLocaleString('en')} skipped` : ''
  const sample = `on ${plural(testPairs, 'test pair')}${skipped}`
  return (
    <span className="truncate" title="The live scores, each with its 95% interval">
      {estimates ? (
        <>
          <Figure name="F1" estimate={computeEstimate(estimates, metric)} />
          {` ${sample}, given the entities`}
        </>
      ) : (
        `F1 needs ${shortfall(evaluation)}`
      )}
      {fromText && (
        <>
          {' '}
          · <Figure name="from text" estimate={fromText} />
        </>
      )}
      {entities && (
        <>
          {' '}
          · <Figure name="entities" estimate={entities} />
        </>
      )}
    </span>
  )
}

export function StatusBar({ project }: { project: ProjectInfo }) {
  const run = useRunCommand()
  const live = useApiQuery('live.status', {}).data
  const counts = useApiQuery('label.counts', {}).data
  const annotator = useApiQuery('preferences.get', {}).data?.annotator
  const share = useApiQuery('shares.own', {}).data
  return (
    <footer className="status-bar row small muted numeric">
      <button className="status-item truncate" title={project.path} onClick={() => run('project.reveal')}>
        {project.name}
      </button>
      <History />
      <Jobs />
      {live?.failure && (
        <Badge tone="bad" title={live.failure}>
          <CircleAlert />
          The model stopped; a label restarts it
        </Badge>
      )}
      {share && (
        <span className="status-item">
          {plural(share.labelled, nameItem(share))} labelled for {share.annotator}
        </span>
      )}
      {counts && !share && (
        <button
          className="status-item status-labels truncate"
          title="Change the annotator’s name"
          onClick={() => run('app.settings')}
        >
          {plural(counts.all, 'label')}, {counts.mine.toLocaleString('en')} by {annotator}
          {counts.impliedNegatives > 0 &&
            `; ${counts.impliedNegatives.toLocaleString('en')} implied “no relation”`}
        </button>
      )}
      {!share && (
        <button
          className="status-item row truncate"
          data-train-pairs={live?.evaluation?.trainPairs}
          aria-busy={live?.learning}
          onClick={() => run('go.scores')}
        >
          <span className="status-light" title={live?.learning ? 'Learning' : 'Up to date'} />
          {live?.evaluation?.estimates && live.unjudged > 0 && (
            <Badge title="The F1 is provisional until the entailment model has judged these pairs.">
              Still judging {live.unjudged.toLocaleString('en')}
            </Badge>
          )}
          {live?.evaluation ? (
            <Score
              evaluation={live.evaluation}
              extraction={live.extraction.scores}
              metric={project.settings.metric}
            />
          ) : live?.learning ? (
            'Learning…'
          ) : (
            'No F1 yet'
          )}
        </button>
      )}
    </footer>
  )
}
