/** All of a project's runs, side by side. */
import { basename, isAbsolute } from 'node:path'
import { computeEstimate, type Metric } from '../../../../shared/metrics/types.ts'
import { describeTrainingDetails } from '../../../../shared/run-details.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import {
  isOutside,
  shownScores,
  testedOnAssertions,
  titleOfRun,
  type RunView,
} from '../../../../shared/views/scores.ts'
import { readGold } from '../../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../../store/labels/overlap.ts'
import type { Store } from '../../../store/store.ts'
import { computeEstimates, testPairsAmong } from '../scoring.ts'
import { judgeRun, listTestPairs } from '../run-outcomes.ts'
import { describeIntervals, getProvenance, scoreCells, scoreColumns, tooFew, whiskers } from './captions.ts'
import { lacksPredictions, testFingerprint } from '../comparison/outcomes.ts'
import { splitSection } from './split.ts'
import { addWarnings, type Warnings } from './warnings.ts'

export function runsSections(
  store: Store,
  runs: readonly RunView[],
  metric: Metric,
  warnings: Warnings,
): ReportSection[] {
  if (runs.length === 0) return []
  const gold = readGold(store)
  const test = listTestPairs(store, runs, gold)
  const fingerprint = testFingerprint(store, test)
  const skippedTestPairs = countSkippedTestPairs(store)
  const ofPairs = getProvenance(runs, { metric, testPairs: test.length, skippedTestPairs, fingerprint })
  const trainings = [...new Set(runs.flatMap((run) => (isOutside(run) ? [] : run.fingerprint)))].join(', ')
  const provenance =
    test.length > 0
      ? { ...ofPairs, fingerprint: `test ${fingerprint}` }
      : { ...ofPairs, split: 'test split', fingerprint: `training ${trainings}` }
  const scores: ReportSection = {
    id: 'runs',
    title: 'Runs',
    provenance,
    columns: ['Run', 'Test pairs', ...scoreColumns],
    rows: runs.map((run) => {
      if (lacksPredictions(store, run)) {
        const kept = metric.countOther ? null : shownScores(run)?.[metric.direction][metric.average]
        return [titleOfRun(run), run.testPairs, ...scoreCells(kept)]
      }
      const predictions = judgeRun(store, run.id, gold)
      const estimates = computeEstimates(predictions)
      return [
        titleOfRun(run),
        testPairsAmong(predictions).length,
        ...scoreCells(estimates && computeEstimate(estimates, metric)),
      ]
    }),
    drawing: { ...whiskers, x: 'Run' },
    note: `Each run is scored on the test pairs that it predicted. ${describeIntervals(runs)} ${tooFew}`,
    warnings: runs.filter((run) => lacksPredictions(store, run)).map(testedOnAssertions),
  }
  const training: ReportSection = {
    id: 'runs-training',
    title: 'How the runs were trained',
    provenance,
    columns: ['Run', 'Training pairs', 'Training fingerprint', 'Seed', 'Settings'],
    rows: runs.map((run) =>
      run.outside
        ? [titleOfRun(run), null, null, null, `Predictions from ${settingText(run.outside.file)}`]
        : [titleOfRun(run), run.trainPairs, run.fingerprint, String(run.seed), settingsText(run)],
    ),
  }
  return [...addWarnings([scores], warnings), splitSection(store, gold, provenance), training]
}

const settingsText = (run: RunView) =>
  Object.entries(run.settings)
    .map(([key, value]) => `${key}=${settingText(value)}`)
    .concat(describeTrainingDetails(run))
    .join(', ')

/** Paths are cut to their file names, since a report is shared with others. */
function settingText(value: unknown): string {
  if (typeof value !== 'string') return JSON.stringify(value)
  return isAbsolute(value) ? basename(value) : value
}
