/** DocRED's scores of the runs that are scored by document, on today's gold. */
import { documentScoresNote, listDocumentScores } from '../../../../shared/views/by-document.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import { hasEnoughTestPairs, titleOfRun, type RunView } from '../../../../shared/views/scores.ts'
import type { Store } from '../../../store/store.ts'
import { judgeRunByDocument } from '../by-document/outcomes.ts'
import { scoreByDocument } from '../by-document/scores.ts'
import { testFingerprint } from '../comparison/outcomes.ts'
import { countRelated, testPairsAmong } from '../scoring.ts'
import { describeIntervals, scoreCells, scoreColumns } from './captions.ts'

export function documentSections(store: Store, runs: readonly RunView[]): ReportSection[] {
  const scored = runs.flatMap((run) => {
    const outcomes = run.byDocument ? judgeRunByDocument(store, run.id, 'open') : []
    const pairs = testPairsAmong(outcomes)
    if (!hasEnoughTestPairs({ testPairs: pairs.length, testRelations: countRelated(outcomes) })) return []
    return { run, scores: scoreByDocument(store, outcomes), fingerprint: testFingerprint(store, pairs) }
  })
  if (scored.length === 0) return []
  return [
    {
      id: 'runs-by-document',
      title: 'By document',
      provenance: {
        metric: 'directed micro F1 of the facts between a document’s entities',
        split: 'test documents',
        seeds: [...new Set(scored.flatMap(({ run }) => (run.outside ? [] : run.seed)))],
        fingerprint: `test ${[...new Set(scored.map(({ fingerprint }) => fingerprint))].join(', ')}`,
      },
      columns: ['Run', 'Score', 'Documents', 'Gold facts', ...scoreColumns],
      rows: scored.flatMap(({ run, scores }) =>
        listDocumentScores(scores).map((row) => [
          titleOfRun(run),
          row.name,
          scores.documents,
          row.gold,
          ...scoreCells(row),
        ]),
      ),
      note: `${documentScoresNote} ${describeIntervals(runs.filter(({ byDocument }) => byDocument))}`,
    },
  ]
}
