import { unconvergedWarning } from '../../../../shared/convergence.ts'
import {
  describeEpisodes,
  describeNames,
  episodesMethod,
  listOmissions,
  type EpisodesView,
} from '../../../../shared/views/episodes.ts'
import { formatCount, formatScore } from '../../../charts/index.ts'
import { getText } from '../../training/settings.ts'
import { computeInterval, Headline } from '../Headline.tsx'

export function EpisodesResult({ view }: { readonly view: EpisodesView }) {
  const { accuracy, design, settings, fingerprint, at, converged } = view
  const listed = Object.entries(settings).map(([key, value]) => `${key}=${getText(value)}`)
  return (
    <>
      <Headline
        name="Accuracy"
        value={formatScore(accuracy.value)}
        note={computeInterval(accuracy)}
        figures={{
          'By chance': formatScore(100 / design.ways),
          Episodes: formatCount(design.episodes),
          Relations: formatCount(view.pool.relations),
        }}
      />
      <p>{[`${describeEpisodes(view)}.`, describeNames(design), ...listOmissions(view)].join(' ')}</p>
      <footer className="small muted">
        <p>{episodesMethod}</p>
        <p>
          Seed {design.seed} · episodes {fingerprint} · {new Date(at).toLocaleString()}
        </p>
        {listed.length > 0 && <p>Settings: {listed.join(', ')}</p>}
        {!converged && <p>{unconvergedWarning}</p>}
      </footer>
    </>
  )
}
