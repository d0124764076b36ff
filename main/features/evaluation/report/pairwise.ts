/** With three runs or more: which of their differences are more than chance. */
import { holm } from '../../../../shared/metrics/holm.ts'
import type { Metric } from '../../../../shared/metrics/types.ts'
import { plural } from '../../../../shared/text.ts'
import { isSignificant } from '../../../../shared/views/comparison.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import { titleOfRun, type RunView } from '../../../../shared/views/scores.ts'
import { readGold } from '../../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../../store/labels/overlap.ts'
import type { Store } from '../../../store/store.ts'
import { getProvenance } from './captions.ts'
import { compareRuns, type Resampling } from '../comparison/compare.ts'
import { lacksPredictions, testFingerprint } from '../comparison/outcomes.ts'
import { listTestPairs } from '../run-outcomes.ts'

/** Five runs need ten tests. Each further run costs time, and makes Holm's correction stricter. */
const mostRuns = 5

/** Compares every two of the first few runs in `wanted`. */
export function pairwiseSections(
  store: Store,
  wanted: readonly RunView[],
  { metric, seed, rounds }: Resampling & { metric: Metric },
): ReportSection[] {
  const usable = wanted.filter((run) => !lacksPredictions(store, run))
  const runs = usable.slice(0, mostRuns).sort((a, b) => a.id - b.id)
  if (runs.length < 3) return []
  const tests = runs.flatMap((run, place) =>
    runs.slice(0, place).flatMap((against) => {
      const { test, testPairs } = compareRuns(store, {
        runId: run.id,
        againstId: against.id,
        metric,
        seed,
        rounds,
      })
      return test ? [{ run, against, test, testPairs }] : []
    }),
  )
  if (tests.length === 0) return []

  const corrected = holm(tests.map(({ test }) => test.p))
  const pairs = listTestPairs(store, runs, readGold(store))
  const provenance = getProvenance(runs, {
    metric,
    testPairs: pairs.length,
    skippedTestPairs: countSkippedTestPairs(store),
    fingerprint: testFingerprint(store, pairs),
  })
  const scope =
    usable.length > runs.length
      ? ` Only ${runs.length} of the ${usable.length} runs are here: those that the report details, and the latest.`
      : ''
  return [
    {
      id: 'runs-pairwise',
      title: 'Every two runs compared',
      provenance: { ...provenance, seeds: [...new Set([...provenance.seeds, seed])] },
      columns: ['Runs', 'Test pairs', 'Difference', 'Low', 'High', 'p', 'Corrected p', 'Better'],
      rows: tests.map(({ run, against, test, testPairs }, index) => {
        const p = corrected[index] ?? 1
        const better = isSignificant({ ...test, p })
          ? titleOfRun(test.difference > 0 ? run : against)
          : 'Cannot tell'
        return [
          `${titleOfRun(run)} − ${titleOfRun(against)}`,
          testPairs,
          test.difference,
          test.low,
          test.high,
          test.p,
          p,
          better,
        ]
      }),
      drawing: { kind: 'bars', x: 'Runs', y: 'Difference', low: 'Low', high: 'High' },
      note: `Differences of F1, on the pairs that both runs predicted. Low and high bound each one’s own 95% interval, by a paired bootstrap, and p is two-sided, by approximate randomisation: each from ${plural(rounds, 'round')} with seed ${seed}. A run is called better if p is under 0.05 after Holm’s correction for ${plural(tests.length, 'test')}. A comparison of two runs alone has no such correction, and may say more.${scope}`,
    },
  ]
}
