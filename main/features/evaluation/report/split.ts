/** What the scores leave out, and what the splits share. */
import type { ReportSection, Provenance } from '../../../../shared/views/report-sections.ts'
import { assertingDocuments } from '../../../store/entities/entity-pairs.ts'
import { readSealed, type Gold } from '../../../store/labels/gold.ts'
import {
  countSkippedTestPairs,
  hasDevelopmentSplit,
  readSplitOverlap,
} from '../../../store/labels/overlap.ts'
import { sealedShare } from '../../../store/labels/seal.ts'
import { listTestDocumentIds } from '../../../store/runs/test-documents.ts'
import type { Store } from '../../../store/store.ts'

/** A project with assertions is trained and scored on whole documents. */
function listDocumentRows(store: Store): [string, number][] {
  const { train, dev } = assertingDocuments(store)
  const rows: [string, number][] = [
    ['Training documents with assertions', train.length],
    ['Development documents with assertions', dev.length],
    ['Test documents', listTestDocumentIds(store).length],
    ['Further test documents that are sealed', listTestDocumentIds(store, 'sealed').length],
  ]
  return rows.filter(([, count]) => count > 0)
}

export function splitSection(
  store: Store,
  { train, dev, test, disputed }: Gold,
  provenance: Provenance,
): ReportSection {
  const { sharedSentences, withheldPairs, formerTestPairs, ...overlap } = readSplitOverlap(store)
  const hasDev = hasDevelopmentSplit(store)
  const devRow = (what: string, count: number) => (hasDev ? [[what, count]] : [])
  return {
    id: 'splits',
    title: 'The splits and their overlap',
    provenance: { ...provenance, metric: 'counts' },
    columns: ['What', 'Count'],
    rows: [
      ...listDocumentRows(store),
      ['Training pairs', train.length],
      ...devRow('Development pairs', dev.length),
      ['Test pairs', test.length],
      ...(sealedShare(store) > 0 ? [['Further test pairs that are sealed', readSealed(store).length]] : []),
      ['Test pairs left out as skipped', countSkippedTestPairs(store)],
      ['Test pairs left out as disputed', disputed],
      ['Test sentences that also occur outside the test split', sharedSentences],
      ['Labelled pairs kept out of training because their text is tested on', withheldPairs],
      ...devRow('Development sentences that also occur in the training split', overlap.sharedDevSentences),
      ...devRow(
        'Labelled pairs kept out of training because their text is development text',
        overlap.withheldForDev,
      ),
      ['Pairs of an earlier test split, neither trained nor tested on', formerTestPairs],
    ],
    note:
      sharedSentences > 0
        ? 'These are today’s splits. An outside system, or a run that was trained before the overlap was kept out of training, may have learned from the shared sentences.'
        : 'These are today’s splits.',
  }
}
