/** The scores on the sealed part, with which a report opens. Every use is listed, so that none can be cherry-picked. */
import type { Metric } from '../../../../shared/metrics/types.ts'
import { plural } from '../../../../shared/text.ts'
import {
  describeMetric,
  type Provenance,
  type ReportSection,
} from '../../../../shared/views/report-sections.ts'
import {
  listFurtherScores,
  listSealUses,
  listSealWarnings,
  type SealUse,
} from '../../../../shared/views/seal.ts'
import { sealRecord } from '../../../store/labels/seal.ts'
import { listRuns } from '../../../store/runs/runs.ts'
import type { Store } from '../../../store/store.ts'
import { testFingerprint } from '../comparison/outcomes.ts'
import { readSealedDocuments, readSealedPairs } from '../experiments/sealed-sets.ts'
import { describeIntervals, scoreCells, scoreColumns } from './captions.ts'

export function sealSections(store: Store, metric: Metric): ReportSection[] {
  const [seal, runs] = [sealRecord(store), listRuns(store)]
  const uses = listSealUses(seal, runs, metric)
  if (uses.length === 0) return []
  const warnings = [...listSealWarnings(seal, runs), ...(seal.share > 0 ? warnOfChanges(store, uses) : [])]
  const scores: ReportSection = {
    id: 'sealed-scores',
    title: 'Scores on the sealed test split',
    provenance: describeUses(uses, uses.length, metric),
    columns: ['Use', 'Date', 'Run', 'Test pairs', 'Sealed set', ...scoreColumns],
    rows: uses.flatMap(({ number, at, systems, testPairs, testFingerprint }) =>
      systems.map(({ title, score }) => [
        number,
        at.slice(0, 10),
        title,
        testPairs,
        testFingerprint ?? null,
        ...scoreCells(score),
      ]),
    ),
    note: `Every use of the seal is listed. “Sealed set” is the fingerprint of the sentences, mentions and gold that it was scored on. ${describeIntervals(uses.flatMap(({ systems }) => systems))}`,
    warnings,
  }
  const further: ReportSection = {
    id: 'sealed-further-scores',
    title: 'Scores by document and from text on the sealed test split',
    provenance: { ...scores.provenance, metric: 'directed micro F1, as in each row' },
    columns: ['Use', 'Run', 'Score', ...scoreColumns],
    rows: listFurtherScores(uses).map(({ number, title, name, score }) => [
      number,
      title,
      name,
      ...scoreCells(score),
    ]),
    note: describeIntervals(uses.flatMap(({ systems }) => systems)),
    warnings,
  }
  const tables = further.rows.length > 0 ? [scores, further] : [scores]
  const tests = uses.flatMap(({ number, test }) => (test ? { number, ...test } : []))
  const latest = tests.at(-1)
  if (!latest) return tables
  const groups = uses.every(({ test, byDocument }) => !test || byDocument) ? 'Documents' : 'Passages'
  const differences: ReportSection = {
    id: 'sealed-differences',
    title: 'Differences on the sealed test split',
    provenance: describeUses(
      uses.filter(({ test }) => test),
      uses.length,
      metric,
    ),
    columns: ['Use', 'Runs', groups, 'Difference', 'Low', 'High', 'p'],
    rows: tests.map(({ number, title, passages, difference, low, high, p }) => [
      number,
      title,
      passages,
      difference,
      low,
      high,
      p,
    ]),
    note: [
      `Differences of F1. Low and high bound the 95% interval of a paired bootstrap, and p is two-sided, by approximate randomisation: each from ${plural(latest.rounds, 'round')} with seed ${latest.seed}.`,
      ...(tests.length > 1 ? ['No p is corrected for the number of tests.'] : []),
      ...tests.map(({ number, conclusion }) => `Use ${number}: ${conclusion}`),
    ].join(' '),
    warnings,
  }
  return [...tables, differences]
}

function describeUses(uses: readonly SealUse[], times: number, metric: Metric): Provenance {
  const trained = uses.flatMap(({ systems }) => systems).filter(({ outside }) => !outside)
  const list = (fingerprints: readonly string[]) => [...new Set(fingerprints)].join(', ')
  const trainings = list(trained.map(({ fingerprint }) => fingerprint))
  return {
    metric: describeMetric(metric),
    split: `sealed test split, used ${plural(times, 'time')}`,
    seeds: [...new Set(trained.map(({ seed }) => seed))],
    fingerprint: `sealed ${list(uses.map((use) => use.testFingerprint ?? 'not kept'))}${trainings && `; training ${trainings}`}`,
  }
}

/** A use by document is held against today's sealed documents, and any other against today's sealed labels. */
function warnOfChanges(store: Store, uses: readonly SealUse[]): string[] {
  return [...Map.groupBy(uses, ({ byDocument }) => byDocument !== undefined)].flatMap(([byDocument, own]) => {
    const { test } = byDocument ? readSealedDocuments(store) : readSealedPairs(store)
    const today = testFingerprint(store, test)
    const outdated = own.findLast((use) => (use.testFingerprint ?? today) !== today)
    return outdated
      ? `The sealed set has changed since use ${outdated.number}: it now has ${plural(test.length, 'pair')}, with the fingerprint ${today}.`
      : []
  })
}
