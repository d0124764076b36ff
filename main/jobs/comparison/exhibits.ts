/** The project's runs, and one of them in detail, as tables and charts. */
import { classScores, confusions } from '../../../shared/metrics/scores.ts'
import { sameVerdict } from '../../../shared/metrics/tally.ts'
import { estimateOf, type Metric } from '../../../shared/metrics/types.ts'
import { plural } from '../../../shared/text.ts'
import {
  sliceKinds,
  sliceTitles,
  type RelationCurve,
  type RunSlices,
} from '../../../shared/views/comparison.ts'
import { describeMetric, type Exhibit, type Provenance } from '../../../shared/views/exhibits.ts'
import {
  enough,
  isOutside,
  nameOfClass,
  titleOfRun,
  unansweredBy,
  type RunView,
} from '../../../shared/views/scores.ts'
import { readGold } from '../../store/gold.ts'
import type { Store } from '../../store/store.ts'
import { areEnough, estimatesOf, judgeRun, trialOf } from '../evaluation.ts'
import { testFingerprint } from './judged.ts'
import { sliceRun } from './slices.ts'

const mistakesShown = 20
/** More lines than this cannot be told apart. */
const curvesDrawn = 6

const intervals = 'Low and high bound the 95% interval of F1, from 1,000 resamples of passages with seed 1.'
const tooFew = `Fewer than ${enough.testPairs} pairs, or ${enough.testRelations} with a relation, give no score.`
const whiskers = { kind: 'bars', y: 'F1', low: 'Low', high: 'High' } as const
const scoreColumns = ['Precision', 'Recall', 'F1', 'Low', 'High']
const scoreCells = (estimate: ReturnType<typeof estimateOf> | null) =>
  (['precision', 'recall', 'f1', 'low', 'high'] as const).map((key) => estimate?.[key] ?? null)

/** The seeds are those that the runs were trained with. */
export function provenanceOf(
  runs: readonly RunView[],
  { metric, testPairs, fingerprint }: Pick<RunSlices, 'metric' | 'testPairs' | 'fingerprint'>,
): Provenance {
  const trained = runs.filter((run) => !isOutside(run))
  const trainings = [...new Set(trained.map((run) => run.fingerprint))].join(', ')
  return {
    metric: describeMetric(metric),
    split: `test split, ${plural(testPairs, 'pair')}`,
    seeds: [...new Set(trained.map(({ seed }) => seed))],
    fingerprint: `test ${fingerprint}${trainings && `; training ${trainings}`}`,
  }
}

export function runsExhibit(store: Store, runs: readonly RunView[], metric: Metric): Exhibit {
  const gold = readGold(store)
  const fingerprint = testFingerprint(store, gold.test)
  return {
    id: 'runs',
    title: 'Runs',
    provenance: {
      ...provenanceOf(runs, { metric, testPairs: gold.test.length, fingerprint }),
      fingerprint: `test ${fingerprint}`,
    },
    columns: ['Run', 'Seed', 'Training fingerprint', 'Training pairs', 'Test pairs', ...scoreColumns],
    rows: runs.map((run) => {
      const judged = judgeRun(store, run.id, gold)
      const estimates = estimatesOf(judged)
      const training = isOutside(run)
        ? [null, null, null]
        : [String(run.seed), run.fingerprint, run.trainPairs]
      return [
        titleOfRun(run),
        ...training,
        judged.length,
        ...scoreCells(estimates && estimateOf(estimates, metric)),
      ]
    }),
    drawing: { ...whiskers, x: 'Run' },
    note: [
      `Each run is scored on the test pairs that it predicted. ${intervals} ${tooFew}`,
      ...runs.flatMap((run) => unansweredBy(run) ?? []),
    ].join(' '),
  }
}

type Draft = Omit<Exhibit, 'provenance'> & { readonly metric?: string }

/** None with too few test pairs. */
export function runExhibits(store: Store, run: RunView, metric: Metric): Exhibit[] {
  const judged = judgeRun(store, run.id, readGold(store))
  if (!areEnough(judged)) return []
  const trials = judged.map(trialOf)
  const sliced = sliceRun(store, { runId: run.id, metric })
  const provenance = provenanceOf([run], sliced)
  const drafts: Draft[] = [
    {
      id: 'relations',
      title: 'By relation',
      metric: describeMetric(
        { direction: metric.direction, countOther: metric.countOther },
        'F1 of each class',
      ),
      columns: ['Class', 'Test pairs', 'Predicted', 'Precision', 'Recall', 'F1'],
      rows: classScores(trials, metric).map(({ gold, predicted, precision, recall, f1, ...verdict }) => [
        nameOfClass(verdict),
        gold,
        predicted,
        predicted > 0 ? precision : null,
        gold > 0 ? recall : null,
        f1,
      ]),
      drawing: { kind: 'bars', x: 'Class', y: 'F1' },
    },
    {
      id: 'mistakes',
      title: 'Commonest mistakes',
      metric: 'pairs in a cell of the directed confusion matrix',
      columns: ['Labelled', 'Predicted', 'Pairs'],
      rows: confusions(trials)
        .filter(({ gold, predicted }) => !sameVerdict(gold, predicted))
        .sort((a, b) => b.count - a.count)
        .slice(0, mistakesShown)
        .map(({ gold, predicted, count }) => [nameOfClass(gold), nameOfClass(predicted), count]),
    },
    ...sliceDrafts(sliced),
    ...curveDrafts(sliced),
  ]
  return drafts
    .filter(({ rows }) => rows.length > 0)
    .map(({ id, title, metric = provenance.metric, note, ...draft }) => ({
      ...draft,
      id: `run-${run.id}-${id}`,
      title: `${titleOfRun(run)}: ${title}`,
      provenance: { ...provenance, metric },
      note: [note, unansweredBy(run)].filter(Boolean).join(' ') || undefined,
    }))
}

function sliceDrafts({ slices, seenCaveat }: RunSlices): Draft[] {
  const headings = { distance: 'Words between', types: 'Types', seen: 'Entity pair' }
  return sliceKinds
    .filter((kind) => slices[kind].length > 1)
    .map((kind) => ({
      id: kind,
      title: sliceTitles[kind],
      columns: [headings[kind], 'Test pairs', 'With a relation', ...scoreColumns],
      rows: slices[kind].map(({ name, testPairs, testRelations, estimate }) => [
        name,
        testPairs,
        testRelations,
        ...scoreCells(estimate),
      ]),
      drawing: { ...whiskers, x: headings[kind] },
      note: [intervals, tooFew, ...(kind === 'seen' && seenCaveat ? [seenCaveat] : [])].join(' '),
    }))
}

function curveDrafts({ curves, metric: { direction } }: RunSlices): Draft[] {
  const nameOf = ({ of }: RelationCurve) => (of ? nameOfClass(of) : 'All relations')
  const metric = describeMetric({ direction, average: 'micro', countOther: false }, 'precision and recall')
  const drawn = (id: string, title: string, chosen: readonly RelationCurve[]): Draft => ({
    id,
    title,
    metric,
    columns: ['Class', 'Least confidence', 'Recall', 'Precision'],
    rows: chosen.flatMap((curve) =>
      curve.points.map(({ threshold, recall, precision }) => [nameOf(curve), threshold, recall, precision]),
    ),
    drawing: { kind: 'lines', x: 'Recall', y: 'Precision', series: 'Class' },
    note: 'A relation that was predicted with less confidence counts as “no relation”. A long curve is given at evenly spaced ranks.',
  })
  return [
    drawn('precision-recall', 'Precision and recall', curves.slice(0, 1)),
    drawn(
      'precision-recall-by-relation',
      'Precision and recall of the commonest relations',
      curves.slice(1, 1 + curvesDrawn),
    ),
    {
      id: 'average-precision',
      title: 'Average precision',
      metric: describeMetric({ direction, countOther: false }, 'area under the precision–recall curve'),
      columns: ['Class', 'In gold', 'Average precision'],
      rows: curves.map((curve) => [nameOf(curve), curve.gold, curve.averagePrecision]),
    },
  ]
}
