import { Trash2 } from 'lucide-react'
import { useState } from 'react'
import { unconvergedWarning } from '../../../../shared/convergence.ts'
import { plural } from '../../../../shared/text.ts'
import { nameDesign } from '../../../../shared/views/episodes.ts'
import { describeMetric } from '../../../../shared/views/report-sections.ts'
import {
  experimentTitles,
  usualMoreLabels,
  type ExperimentView,
} from '../../../../shared/views/experiments.ts'
import { describeDuration } from '../../../../shared/views/scores.ts'
import { useApiAction, useApiQuery } from '../../../api/index.ts'
import { formatCount, formatScore, ScoreBar } from '../../../charts/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { Confirm } from '../../../widgets/Confirm.tsx'
import { FigureTable } from '../../../widgets/FigureTable.tsx'
import { IconButton } from '../../../widgets/index.ts'
import { getText } from '../../training/settings.ts'
import { EpisodesResult } from '../episodes/EpisodesResult.tsx'
import { Headline, computeInterval } from '../Headline.tsx'
import { ScoreCells } from '../tables.tsx'
import { LearningCurve } from './LearningCurve.tsx'

export function Experiment({ id }: { readonly id: number }) {
  const [more, setMore] = useState(usualMoreLabels)
  const view = useApiQuery('experiments.show', { id, more }, { keepPrevious: true }).data
  const remove = useApiAction('experiments.delete')
  const [deleting, setDeleting] = useState(false)
  useCommand('experiments.delete', () => setDeleting(true))
  if (!view) return null

  const title = view.kind === 'episodes' ? nameDesign(view.design) : experimentTitles[view.kind]
  return (
    <article className="bench-detail scroll" aria-label={title}>
      <header className="row">
        <h2>{title}</h2>
        <p className="grow truncate muted">
          {view.kind === 'episodes' ? (view.system ?? view.model) : `${view.model} · ${view.split}`}
        </p>
        <IconButton icon={Trash2} label="Delete the experiment" command="experiments.delete" />
      </header>
      {view.kind === 'curve' && <LearningCurve view={view} more={more} onMore={setMore} />}
      {(view.kind === 'folds' || view.kind === 'seeds') && <Fits view={view} />}
      {view.kind === 'episodes' ? <EpisodesResult view={view} /> : <Provenance view={view} />}
      {deleting && (
        <Confirm
          title={`Delete experiment ${id}?`}
          verb="Delete"
          variant="danger"
          onConfirm={() => remove.mutate({ id })}
          onClose={() => setDeleting(false)}
        >
          <p>Its scores go for good, with any suspects that it found and you have yet to review.</p>
        </Confirm>
      )}
    </article>
  )
}

function Fits({ view }: { readonly view: Exclude<ExperimentView, { kind: 'curve' }> }) {
  const { mean, deviation, min, max } = view.spread
  const spread = {
    'Standard deviation': deviation.toFixed(2),
    Lowest: formatScore(min),
    Highest: formatScore(max),
  }
  return (
    <>
      {view.kind === 'folds' ? (
        <Headline
          name="Pooled F1 given the entities"
          value={formatScore(view.pooled.f1)}
          note={computeInterval(view.pooled)}
          figures={{ 'Mean of folds': formatScore(mean), ...spread }}
        />
      ) : (
        <Headline
          name="Mean F1 given the entities"
          value={formatScore(mean)}
          note={plural(view.fits.length, 'seed')}
          figures={spread}
        />
      )}
      <FigureTable
        label="Fits"
        columns={[
          view.kind === 'folds' ? 'Fold' : 'Seed',
          'Training pairs',
          'Test pairs',
          'Precision',
          'Recall',
          'F1',
          '',
        ]}
        rows={view.fits}
      >
        {(fit, index) => (
          <>
            <th scope="row">{view.kind === 'folds' ? index + 1 : fit.seed}</th>
            <td>{formatCount(fit.trainPairs)}</td>
            <td>{formatCount(fit.testPairs)}</td>
            <ScoreCells {...fit} />
            <td>
              <ScoreBar percentage={fit.f1} />
            </td>
          </>
        )}
      </FigureTable>
    </>
  )
}

function Provenance({
  view: { metric, seeds, fingerprint, at, seconds, settings, converged },
}: {
  readonly view: ExperimentView
}) {
  const listed = Object.entries(settings).map(([key, value]) => `${key}=${getText(value)}`)
  return (
    <footer className="small muted">
      <p>
        Metric: {describeMetric(metric)} · {seeds.length > 1 ? 'seeds' : 'seed'} {seeds.join(', ')} · data{' '}
        {fingerprint} · {new Date(at).toLocaleString()}, in {describeDuration(seconds)}
      </p>
      {listed.length > 0 && <p>Settings: {listed.join(', ')}</p>}
      {!converged && <p>{unconvergedWarning}</p>}
    </footer>
  )
}
