/** The report's sections on agreement between annotators. */
import { createClassNamer } from '../../../../shared/views/scores.ts'
import { plural } from '../../../../shared/text.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import type { CountedCoefficients } from '../../../../shared/views/campaigns.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import type { Store } from '../../../store/store.ts'
import { measureAgreement, resampling } from '../../campaigns/agreement.ts'

const [kappa, alpha] = ['Cohen’s κ', 'Krippendorff’s α']
const figures = ['Pairs', 'Agreed', kappa, alpha]
const listCells = (row: CountedCoefficients) => [row.pairs, row.agreed, row.kappa, row.alpha]

/** Returns no section unless some pair has been labelled by several annotators. */
export function teamSections(store: Store): ReportSection[] {
  const agreement = measureAgreement(store)
  if (agreement.pairs === 0) return []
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
