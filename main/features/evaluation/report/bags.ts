/** Runs scored by bag, as a report shows them. */
import { plural } from '../../../../shared/text.ts'
import { describePooling, rankingLimit, usualRanks } from '../../../../shared/views/bags.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import { isOutside, titleOfRun, type RunView } from '../../../../shared/views/scores.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { listGivenFacts } from '../../../store/runs/bags.ts'
import type { Store } from '../../../store/store.ts'
import { computeBagScores } from '../bags/score.ts'

const mostRuns = 5
const options = { pooling: 'max', ranks: usualRanks, points: 20 } as const

/** Scores the first few runs against the test gold, and also against the project's facts if it was given any. */
export function listBagSections(store: Store, runs: readonly RunView[]): ReportSection[] {
  const hasFacts = readRelations(store).some(({ id }) => listGivenFacts(store, id).length > 0)
  const chosen = runs.slice(0, mostRuns).sort((a, b) => a.id - b.id)
  return [...listAgainst(store, chosen, 'gold'), ...(hasFacts ? listAgainst(store, chosen, 'project') : [])]
}

function listAgainst(store: Store, runs: readonly RunView[], knowledge: 'gold' | 'project'): ReportSection[] {
  const scored = runs.flatMap((run) => {
    const scores = computeBagScores(store, run, { ...options, knowledge })
    return typeof scores === 'string' ? [] : [{ run, ...scores }]
  })
  const [first] = scored
  if (!first) return []
  const listDistinct = <Value>(pick: (each: (typeof scored)[number]) => Value[]) => [
    ...new Set(scored.flatMap(pick)),
  ]
  const common = {
    provenance: {
      metric: `directed facts by bag, against ${first.knowledgeBase}`,
      split: `test split, ${listDistinct(({ testPairs, bags }) => [`${plural(testPairs, 'pair')} in ${plural(bags, 'bag')}`]).join('; ')}`,
      seeds: listDistinct(({ run }) => (isOutside(run) ? [] : [run.seed])),
      fingerprint: `test ${listDistinct(({ fingerprint }) => [fingerprint]).join(', ')}`,
    },
    warnings: listDistinct(({ warnings }) => [...warnings]),
  }
  const id = knowledge === 'gold' ? 'bags' : 'bags-against-facts'
  const title = knowledge === 'gold' ? 'By bag' : 'By bag, against the project’s facts'
  const sections: ReportSection[] = [
    {
      ...common,
      id,
      title,
      columns: ['Run', 'Known facts', 'Precision', 'Recall', 'F1', 'Best F1', 'Area', 'Low', 'High'],
      rows: scored.map(({ run, knownFacts, all, ranking }) => [
        titleOfRun(run),
        knownFacts,
        all.precision,
        all.recall,
        all.f1,
        ranking?.best?.f1 ?? null,
        ...(['value', 'low', 'high'] as const).map((key) => ranking?.area[key] ?? null),
      ]),
      note: `A bag is the test pairs of two entities. ${describePooling(options.pooling)} Recall is out of the known facts whose entities have a bag. The best F1’s threshold is chosen on these same bags. Low and high bound the 95% interval of the area under the precision–recall curve, from 1,000 resamples of bags with seed 1. ${rankingLimit}`,
    },
    {
      ...common,
      id: `${id}-precision-at`,
      title: `${title}: Precision at N`,
      columns: ['Run', 'N', 'Precision', 'Low', 'High'],
      rows: scored.flatMap(({ run, ranking }) =>
        (ranking?.precisionAt ?? []).flatMap(({ rank, precision }) =>
          precision ? [[titleOfRun(run), rank, precision.value, precision.low, precision.high]] : [],
        ),
      ),
      note: 'Low and high bound Wilson’s 95% interval. Facts with equal scores share their hits equally.',
    },
    {
      ...common,
      id: `${id}-precision-recall`,
      title: `${title}: Precision and recall`,
      columns: ['Run', 'Least confidence', 'Recall', 'Precision'],
      rows: scored.flatMap(({ run, ranking }) =>
        (ranking?.points ?? []).map(({ threshold, recall, precision }) => [
          titleOfRun(run),
          threshold,
          recall,
          precision,
        ]),
      ),
      drawing: { kind: 'lines', x: 'Recall', y: 'Precision', series: 'Run' },
      note: 'A long curve is given at evenly spaced thresholds.',
    },
  ]
  return sections.filter(({ rows }) => rows.length > 0)
}
