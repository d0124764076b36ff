/** A comparison of two runs, as tables and charts. */
import type { Metric } from '../../../../shared/metrics/types.ts'
import { plural } from '../../../../shared/text.ts'
import { describeGroups, getConclusion } from '../../../../shared/views/comparison.ts'
import { describeMetric, type ReportSection } from '../../../../shared/views/report-sections.ts'
import { createClassNamer, titleOfRun, type RunView } from '../../../../shared/views/scores.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import type { Store } from '../../../store/store.ts'
import { getProvenance } from './captions.ts'
import { addWarnings } from './warnings.ts'
import { compareRuns, computeDifferences, type Resampling } from '../comparison/compare.ts'
import { lacksPredictions } from '../comparison/outcomes.ts'

const sentencesShown = 50

/** Returns no section if the runs share too few test pairs. */
export function comparisonSections(
  store: Store,
  [run, against]: readonly [RunView, RunView],
  { metric, seed, rounds }: Resampling & { metric: Metric },
): ReportSection[] {
  if (lacksPredictions(store, run) || lacksPredictions(store, against)) return []
  const runPair = { runId: run.id, againstId: against.id, metric }
  const { test, classes, differing, ...comparison } = compareRuns(store, { ...runPair, seed, rounds })
  if (!test) return []
  const nameClass = createClassNamer(readRelations(store))
  const [first, second] = [`Run ${run.id}`, `Run ${against.id}`]
  const provenance = getProvenance([run, against], comparison)
  const { direction, countOther } = metric
  const named = (suffix: string, title: string) => ({
    id: `run-${run.id}-against-${against.id}${suffix}`,
    title: `${first} against run ${against.id}: ${title}`,
  })
  const sentences = computeDifferences(store, { ...runPair, kind: 'all', offset: 0, limit: sentencesShown })

  const sections: ReportSection[] = [
    {
      ...named('', 'The difference'),
      provenance: { ...provenance, seeds: [...new Set([...provenance.seeds, seed])] },
      columns: [`${first} F1`, `${second} F1`, 'Difference', 'Low', 'High', 'p'],
      rows: [[test.first.f1, test.second.f1, test.difference, test.low, test.high, test.p]],
      note: `${titleOfRun(run)}, less ${titleOfRun(against)}. Low and high bound the 95% interval of a paired bootstrap, and p is two-sided, by approximate randomisation: each from ${plural(rounds, 'round')} over ${describeGroups(comparison)}, with seed ${seed}. ${getConclusion(test, run.id, against.id)}`,
    },
    {
      ...named('-relations', 'By relation'),
      provenance: { ...provenance, metric: describeMetric({ direction, countOther }, 'F1 of each class') },
      columns: ['Class', 'Test pairs', `${first} F1`, `${second} F1`, 'Difference'],
      rows: classes.map((row) => [nameClass(row), row.gold, row.first, row.second, row.first - row.second]),
      drawing: { kind: 'bars', x: 'Class', y: 'Difference' },
      note: `The difference is run ${run.id}’s F1 less run ${against.id}’s.`,
    },
    {
      ...named('-sentences', 'Where they differ'),
      provenance,
      columns: ['Sentence', 'Labelled', first, second],
      rows: sentences.map((pair) => [
        { text: pair.text, first: pair.first.spans, second: pair.second.spans },
        pair.gold.map(nameClass).join('; '),
        ...pair.answers.map(({ verdict: relationClass, further }) =>
          [relationClass, ...further].map(nameClass).join('; '),
        ),
      ]),
      note: `The runs differ on ${plural(differing.all, 'pair')}${differing.all > sentences.length ? `, of which these are a random ${sentences.length}` : ''}. Run ${run.id} alone is right on ${differing.first.toLocaleString('en')}, and run ${against.id} alone on ${differing.second.toLocaleString('en')}. A relation runs from entity 1 to entity 2, unless it is reversed.`,
    },
  ]
  const { leftOut } = comparison
  return addWarnings(
    sections.filter(({ rows }) => rows.length > 0),
    [leftOut > 0 && `Left out: ${plural(leftOut, 'test pair')} that only one of the runs predicted.`],
  )
}
