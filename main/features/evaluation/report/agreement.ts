/** The report's sections on agreement between annotators. */
import { createClassNamer } from '../../../../shared/views/scores.ts'
import { plural } from '../../../../shared/text.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import {
  spanScoreNames,
  type Agreement,
  type CountedCoefficients,
  type SpanAgreement,
  type SpanScores,
} from '../../../../shared/views/campaigns.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import type { Store } from '../../../store/store.ts'
import { measureAgreement } from '../../campaigns/agreement.ts'
import { resampling } from '../../campaigns/resampling.ts'

const [kappa, alpha] = ['Cohen’s κ', 'Krippendorff’s α']
const figures = ['Pairs', 'Agreed', kappa, alpha]
const listCells = (row: CountedCoefficients) => [row.pairs, row.agreed, row.kappa, row.alpha]

/** Returns no section unless some pair or sentence has been annotated by several people. */
export function teamSections(store: Store): ReportSection[] {
  const agreement = measureAgreement(store)
  return [
    ...(agreement.pairs > 0 ? listPairSections(store, agreement) : []),
    ...(agreement.spans ? listSpanSections(agreement.spans) : []),
  ]
}

function listSpanSections(spans: SpanAgreement): ReportSection[] {
  const provenance = {
    metric: 'F1 between each two annotators’ mentions, with the counts summed, before adjudication',
    split: `${plural(spans.sentences, 'sentence')} of any split, each checked by two or more of ${spans.annotators.join(', ')}`,
    seeds: [],
    fingerprint: spans.fingerprint,
  }
  const columns = ['Mentions', spanScoreNames.exact, spanScoreNames.boundaries]
  const listScores = ({ mentions, exact, boundaries }: SpanScores) => [mentions, exact, boundaries]
  return [
    {
      id: 'span-agreement',
      title: 'Agreement on entity spans',
      provenance: { ...provenance, seeds: [resampling.seed] },
      columns: ['Measure', 'Value', '95% low', '95% high'],
      rows: (['exact', 'boundaries'] as const).map((name) => [
        spanScoreNames[name],
        spans[name],
        spans.intervals[name]?.low ?? null,
        spans.intervals[name]?.high ?? null,
      ]),
    },
    {
      id: 'span-agreement-by-type',
      title: 'Agreement on spans by type',
      provenance,
      columns: ['Type', ...columns],
      rows: spans.types.map((row) => [row.type, ...listScores(row)]),
    },
    {
      id: 'span-agreement-by-annotators',
      title: 'Agreement on spans of each two annotators',
      provenance,
      columns: ['Annotator', 'Other annotator', 'Sentences', ...columns],
      rows: spans.couples.map((row) => [row.first, row.second, row.sentences, ...listScores(row)]),
    },
  ]
}

function listPairSections(store: Store, agreement: Agreement): ReportSection[] {
  const nameClass = createClassNamer(readRelations(store))
  const { annotators, intervals, fingerprint } = agreement
  const provenance = {
    metric: `${kappa}${annotators.length > 2 ? ' (the mean over each two annotators)' : ''} and nominal ${alpha}, with direction, before adjudication`,
    split: `${plural(agreement.pairs, 'pair')} of any split, each labelled by two or more of ${annotators.join(', ')}`,
    seeds: [],
    fingerprint,
  }
  return [
    {
      id: 'agreement',
      title: 'Agreement between annotators',
      provenance: { ...provenance, seeds: [resampling.seed] },
      columns: ['Coefficient', 'Value', '95% low', '95% high'],
      rows: [
        [kappa, agreement.kappa, intervals.kappa?.low ?? null, intervals.kappa?.high ?? null],
        [alpha, agreement.alpha, intervals.alpha?.low ?? null, intervals.alpha?.high ?? null],
      ],
    },
    {
      id: 'agreement-by-relation',
      title: 'Agreement by relation',
      provenance,
      columns: ['Relation', ...figures],
      rows: agreement.relations.map((row) => [
        nameClass({ relation: row.relation, reversed: false }),
        ...listCells(row),
      ]),
      drawing: { kind: 'bars', x: 'Relation', y: alpha },
    },
    {
      id: 'agreement-by-annotators',
      title: 'Agreement of each two annotators',
      provenance,
      columns: ['Annotator', 'Other annotator', ...figures],
      rows: agreement.couples.map((row) => [row.first, row.second, ...listCells(row)]),
    },
  ]
}
