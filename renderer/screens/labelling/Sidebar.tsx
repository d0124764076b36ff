import { Maximize2, Pencil } from 'lucide-react'
import { memo } from 'react'
import { computeEstimate } from '../../../shared/metrics/types.ts'
import type { Relation } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import { describeSkipped, enough } from '../../../shared/views/scores.ts'
import { useApiQuery, useRelations } from '../../api/index.ts'
import { F1Curve, formatCount, formatScore, RelationBars } from '../../charts/index.ts'
import { shortfall } from '../../shell/shortfall.ts'
import { IconButton, Panel, ProgressBar } from '../../widgets/index.ts'
import { FromTextFigures } from '../evaluation/from-text/FromTextFigures.tsx'
import { DownloadOffer } from './DownloadOffer.tsx'
import { SharePanel } from './SharePanel.tsx'
import './sidebar.css'

const bars = 6

function LiveScore() {
  const { evaluation, learning, unjudged = 0 } = useApiQuery('live.status', {}).data ?? {}
  const points = useApiQuery('live.curve', {}).data
  const metric = useApiQuery('project.current', {}).data?.settings.metric
  if (!evaluation && learning) return <p className="small muted">The model is learning from the labels…</p>
  if (!evaluation?.estimates || !points || !metric) {
    const { testPairs = 0, testRelations = 0 } = evaluation ?? {}
    return (
      <>
        <ProgressBar
          label="Test pairs labelled"
          fraction={Math.min(testPairs / enough.testPairs, testRelations / enough.testRelations)}
        />
        <p className="small muted">
          {evaluation ? `A score needs ${shortfall(evaluation)}. ` : 'No score yet. '}
          The smart order mixes test pairs in as you label.
        </p>
      </>
    )
  }
  const { f1, low, high } = computeEstimate(evaluation.estimates, metric)
  return (
    <>
      <p className="live-score numeric">
        <strong>{formatScore(f1)}</strong>
        <span className="small muted">
          given the entities
          <br />
          95% interval {formatScore(low)}–{formatScore(high)}
        </span>
      </p>
      {unjudged > 0 && (
        <p className="small muted">
          Provisional: the entailment model is still judging {plural(unjudged, 'pair')}.
        </p>
      )}
      <F1Curve points={points} metric={metric} height={104} />
      <p className="small muted">
        Trained on {plural(evaluation.trainPairs, 'pair')}, tested on {formatCount(evaluation.testPairs)}.{' '}
        {describeSkipped(evaluation.skippedTestPairs)}
      </p>
      <RelationBars classes={evaluation.classes} limit={bars} />
    </>
  )
}

function LiveFromText() {
  const { scores = null, scoring } = useApiQuery('live.status', {}).data?.extraction ?? {}
  return <FromTextFigures scores={scores} scoring={scoring} />
}

function Guidelines({ relations }: { relations: readonly Relation[] }) {
  const guided = relations.filter(({ guideline }) => guideline)
  if (guided.length === 0)
    return <p className="small muted">None is written. A line on what counts keeps labels consistent.</p>
  return (
    <dl className="guidelines">
      {guided.map(({ name, title = name, guideline }) => (
        <div key={name}>
          <dt>{title}</dt>
          <dd dir="auto">{guideline}</dd>
        </div>
      ))}
    </dl>
  )
}

/** The live score, and the guideline of the relation being considered or else of all. */
export const Sidebar = memo(function Sidebar({ considered }: { considered: string | undefined }) {
  const relations = useRelations() ?? []
  const share = useApiQuery('shares.own', {}).data
  return (
    <aside className="label-sidebar scroll" aria-label="Score and guidelines">
      {share ? (
        <SharePanel share={share} />
      ) : (
        <>
          <Panel
            title="Live F1"
            actions={<IconButton icon={Maximize2} label="Open Scores" command="go.scores" />}
          >
            <LiveScore />
          </Panel>
          <Panel title="From bare text">
            <LiveFromText />
          </Panel>
          <DownloadOffer />
        </>
      )}
      <Panel
        title="Guideline"
        actions={<IconButton icon={Pencil} label="Edit the relations" command="corpus.relations" />}
      >
        <Guidelines relations={relations.filter(({ name }) => name === (considered ?? name))} />
      </Panel>
    </aside>
  )
})
