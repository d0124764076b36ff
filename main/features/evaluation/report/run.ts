/** One run in detail, as tables and charts. */
import { classScores, confusions } from '../../../../shared/metrics/scores.ts'
import { isSameClass } from '../../../../shared/metrics/tally.ts'
import {
  computeEstimate,
  metric as metricSchema,
  type Estimates,
  type Metric,
} from '../../../../shared/metrics/types.ts'
import {
  sliceKinds,
  sliceTitles,
  titleFieldSlices,
  type RelationCurve,
  type RunSlices,
} from '../../../../shared/views/comparison.ts'
import { describeMetric, type ReportSection } from '../../../../shared/views/report-sections.ts'
import {
  createClassNamer,
  titleOfRun,
  type ClassNamer,
  type RunView,
} from '../../../../shared/views/scores.ts'
import { readGold } from '../../../store/labels/gold.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import type { Store } from '../../../store/store.ts'
import { computeEstimates, toScoredItem } from '../scoring.ts'
import { judgeRun } from '../run-outcomes.ts'
import { describeIntervals, getProvenance, scoreCells, scoreColumns, tooFew, whiskers } from './captions.ts'
import { tabulateConfusions } from './matrix.ts'
import { sliceRun } from '../comparison/slices.ts'

const mistakesShown = 20
/** More lines than this cannot be told apart. */
const curvesDrawn = 6

type Draft = Omit<ReportSection, 'provenance'> & { readonly metric?: string }

/** Returns no section if the run has too few test pairs. */
export function runSections(store: Store, run: RunView, metric: Metric): ReportSection[] {
  const predictions = judgeRun(store, run.id, readGold(store))
  const estimates = computeEstimates(predictions)
  if (!estimates) return []
  const nameClass = createClassNamer(readRelations(store))
  const outcomes = predictions.map(toScoredItem)
  const cells = confusions(outcomes)
  const sliced = sliceRun(store, { runId: run.id, metric })
  const provenance = getProvenance([run], sliced)
  const intervals = describeIntervals([run])
  const drafts: Draft[] = [
    metricsDraft(estimates, intervals),
    {
      id: 'relations',
      title: 'By relation',
      metric: describeMetric(
        { direction: metric.direction, countOther: metric.countOther },
        'F1 of each class',
      ),
      columns: ['Class', 'Test pairs', 'Predicted', 'Precision', 'Recall', 'F1'],
      rows: classScores(outcomes, metric).map(
        ({ gold, predicted, precision, recall, f1, ...relationClass }) => [
          nameClass(relationClass),
          gold,
          predicted,
          predicted > 0 ? precision : null,
          gold > 0 ? recall : null,
          f1,
        ],
      ),
      drawing: { kind: 'bars', x: 'Class', y: 'F1' },
    },
    {
      id: 'confusion-matrix',
      title: 'Confusion matrix',
      metric: 'pairs by directed class',
      ...tabulateConfusions(cells, nameClass),
    },
    {
      id: 'mistakes',
      title: 'Commonest mistakes',
      metric: 'pairs in a cell of the directed confusion matrix',
      columns: ['Labelled', 'Predicted', 'Pairs'],
      rows: cells
        .filter(({ gold, predicted }) => !isSameClass(gold, predicted))
        .sort((a, b) => b.count - a.count)
        .slice(0, mistakesShown)
        .map(({ gold, predicted, count }) => [nameClass(gold), nameClass(predicted), count]),
    },
    ...sliceDrafts(sliced, intervals),
    ...curveDrafts(sliced, nameClass),
  ]
  return drafts
    .filter(({ rows }) => rows.length > 0)
    .map(({ id, title, metric = provenance.metric, ...draft }) => ({
      ...draft,
      id: `run-${run.id}-${id}`,
      title: `${titleOfRun(run)}: ${title}`,
      provenance: { ...provenance, metric },
    }))
}

function metricsDraft(estimates: Estimates, intervals: string): Draft {
  const { direction, average } = metricSchema.shape
  const metrics = [false, true].flatMap((countOther) =>
    direction.options.flatMap((direction) =>
      average.options.map((average) => ({ direction, average, countOther })),
    ),
  )
  return {
    id: 'metrics',
    title: 'By every metric',
    metric: 'as in each row',
    columns: ['Scored by', ...scoreColumns],
    rows: metrics.map((metric) => [
      describeMetric(metric),
      ...scoreCells(computeEstimate(estimates, metric)),
    ]),
    note: intervals,
  }
}

function sliceDrafts({ slices, fields, seenCaveat }: RunSlices, intervals: string): Draft[] {
  const headings = { distance: 'Words between', types: 'Types', seen: 'Entity pair' }
  return [
    ...sliceKinds.map((id) => ({ id, title: sliceTitles[id], heading: headings[id], rows: slices[id] })),
    ...fields.map(({ name, slices: rows }, index) => ({
      id: `field-${index + 1}`,
      title: titleFieldSlices(name),
      heading: name,
      rows,
    })),
  ]
    .filter(({ rows }) => rows.length > 1)
    .map(({ id, title, heading, rows }) => ({
      id,
      title,
      columns: [heading, 'Test pairs', 'With a relation', ...scoreColumns],
      rows: rows.map(({ name, testPairs, testRelations, estimate }) => [
        name,
        testPairs,
        testRelations,
        ...scoreCells(estimate),
      ]),
      drawing: { ...whiskers, x: heading },
      note: `${intervals} ${tooFew}`,
      warnings: id === 'seen' && seenCaveat ? [seenCaveat] : [],
    }))
}

function curveDrafts({ curves, metric: { direction } }: RunSlices, nameClass: ClassNamer): Draft[] {
  const nameCurve = ({ of }: RelationCurve) => (of ? nameClass(of) : 'All relations')
  const metric = describeMetric({ direction, average: 'micro', countOther: false }, 'precision and recall')
  const drawn = (id: string, title: string, chosen: readonly RelationCurve[]): Draft => ({
    id,
    title,
    metric,
    columns: ['Class', 'Least confidence', 'Recall', 'Precision'],
    rows: chosen.flatMap((curve) =>
      curve.points.map(({ threshold, recall, precision }) => [
        nameCurve(curve),
        threshold,
        recall,
        precision,
      ]),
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
      rows: curves.map((curve) => [nameCurve(curve), curve.gold, curve.averagePrecision]),
    },
  ]
}
