/** N-way K-shot episodes, as a report shows them. */
import { unconvergedWarning } from '../../../../shared/convergence.ts'
import {
  describeEpisodes,
  describeNames,
  episodesMethod,
  listOmissions,
  nameDesign,
} from '../../../../shared/views/episodes.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import { listExperiments } from '../../../store/runs/experiments.ts'
import type { Store } from '../../../store/store.ts'
import { buildEpisodesView } from '../episodes/views.ts'

/** The systems that answered the same episodes, and were told the same of them, share a table. */
export function listEpisodesSections(store: Store): ReportSection[] {
  const views = listExperiments(store)
    .reverse()
    .flatMap((record) => (record.kind === 'episodes' ? [buildEpisodesView(record)] : []))
  const tables = Map.groupBy(views, ({ fingerprint, design }) => [fingerprint, design.names].join())
  return [...tables.values()].flatMap((same) =>
    same.slice(0, 1).map((first) => ({
      id: `experiment-${first.id}-episodes`,
      title: `Episodes: ${nameDesign(first.design)}`,
      provenance: {
        metric: 'accuracy, averaged over episodes',
        split: describeEpisodes(first),
        seeds: [first.design.seed],
        fingerprint: `episodes ${first.fingerprint}`,
      },
      columns: ['Experiment', 'System', 'Accuracy', 'Low', 'High'],
      rows: same.map(({ id, system, model, accuracy: { value, low, high } }) => [
        String(id),
        system ?? model,
        value,
        low,
        high,
      ]),
      note: `${describeNames(first.design)} Low and high bound the 95% interval, which is 1.96 standard errors either way. ${episodesMethod}`,
      warnings: [
        ...listOmissions(first),
        ...same.flatMap(({ id, converged }) =>
          converged ? [] : [`Experiment ${id}: ${unconvergedWarning}`],
        ),
      ],
    })),
  )
}
