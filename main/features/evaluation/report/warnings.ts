/** What weakens a report's figures. Each warning goes with every table that it bears on, since a table may be used alone. */
import { describeUnconverged } from '../../../../shared/convergence.ts'
import { plural } from '../../../../shared/text.ts'
import { describeSkippedSentences } from '../../../../shared/views/extraction.ts'
import type { ReportSection } from '../../../../shared/views/report-sections.ts'
import {
  describeCopies,
  describeDisputed,
  describeShownAsEvidence,
  describeSkipped,
  describeUnpaired,
  titleOfRun,
  unansweredBy,
  type RunView,
} from '../../../../shared/views/scores.ts'
import { readTestGold } from '../../../store/labels/gold.ts'
import {
  countExposedPairs,
  countPairsWithCopies,
  countSkippedTestPairs,
} from '../../../store/labels/overlap.ts'
import { findSealingTime } from '../../../store/labels/seal.ts'
import { readDocumentPredictions } from '../../../store/runs/document-predictions.ts'
import { listTestDocumentIds } from '../../../store/runs/test-documents.ts'
import { listPredictions } from '../../../store/runs/runs.ts'
import type { Store } from '../../../store/store.ts'
import { judgeRun } from '../run-outcomes.ts'
import { countUnpaired, testPairsAmong } from '../scoring.ts'

export type Warnings = readonly (string | false | undefined)[]

export const addWarnings = (sections: readonly ReportSection[], warnings: Warnings): ReportSection[] =>
  sections.map((section) => ({
    ...section,
    warnings: [
      ...new Set([...(section.warnings ?? []), ...warnings.filter((warning) => typeof warning === 'string')]),
    ],
  }))

const nameRun = (run: RunView, warning: string | undefined) => warning && `${titleOfRun(run)}: ${warning}`

/** Gathers the warnings once. It returns a function for each kind of score, which lists those that bear on some runs. */
export function gatherWarnings(store: Store, runs: readonly RunView[]) {
  const gold = readTestGold(store)
  const sealedAt = findSealingTime(store)
  const pairIds = new Set(gold.test.map(({ pairId }) => pairId))
  const copied = countPairsWithCopies(store, [...pairIds])
  const ofOpenPart =
    sealedAt !== undefined &&
    'This is the open part of the test split. Its errors can be read, so its scores drift upwards: the figure to quote is the sealed one.'
  const ofSplit = [
    ofOpenPart,
    describeSkipped(countSkippedTestPairs(store)),
    describeDisputed(gold.disputed),
    describeShownAsEvidence(gold.test.filter(({ shown }) => shown).length),
    describeCopies(copied),
  ]

  const warnOfTraining = (run: RunView) => [
    !run.converged && describeUnconverged(titleOfRun(run)),
    run.unanswered && unansweredBy(run),
  ]
  const documentIds = runs.some(({ byDocument }) => byDocument) ? listTestDocumentIds(store) : []
  const tested = new Set<number | null>(documentIds)
  const exposed = countExposedPairs(store, documentIds)
  function warnOfDocuments(run: RunView): Warnings {
    const predicted = readDocumentPredictions(store, run.id).filter(({ documentId }) =>
      tested.has(documentId),
    )
    const missing = predicted.filter(({ unanswered }) => unanswered).length
    return [
      describeShownAsEvidence(exposed.shownAsEvidence),
      describeCopies(exposed.alsoInTraining),
      ...warnOfTraining(run),
      missing > 0 &&
        `${titleOfRun(run)} says nothing of ${plural(missing, 'test document')}, whose facts are scored as missed.`,
      predicted.length < tested.size &&
        `${titleOfRun(run)} predicted only ${predicted.length.toLocaleString('en')} of today’s ${plural(tested.size, 'test document')}, and is scored on those.`,
      ...(run.outside?.warnings ?? []).map((warning) => nameRun(run, warning)),
    ]
  }
  function warnOfPredictions(run: RunView): Warnings {
    if (run.byDocument) return warnOfDocuments(run)
    const outcomes = judgeRun(store, run.id, gold)
    const predicted = testPairsAmong(outcomes).length
    // Sealing and opening move unanswered pairs, so they are counted among today's. Earlier releases kept only a total.
    const unanswered = run.outside
      ? listPredictions(store, run.id).filter(({ unanswered }) => unanswered)
      : []
    const missing =
      unanswered.length > 0
        ? unanswered.filter(({ pairId }) => pairIds.has(pairId)).length
        : (run.outside?.missing ?? 0)
    return [
      ...warnOfTraining(run),
      run.outside !== null && unansweredBy({ ...run, outside: { ...run.outside, missing } }),
      predicted > 0 &&
        predicted < pairIds.size &&
        `${titleOfRun(run)} predicted only ${predicted.toLocaleString('en')} of today’s ${plural(pairIds.size, 'test pair')}, and is scored on those.`,
      ...[describeUnpaired(countUnpaired(outcomes)), ...(run.outside?.warnings ?? [])].map((warning) =>
        nameRun(run, warning),
      ),
    ]
  }
  const byRun = new Map(runs.map((run) => [run.id, warnOfPredictions(run)]))

  return {
    givenEntities: (scored: readonly RunView[]): Warnings => [
      ...ofSplit,
      ...scored.flatMap(({ id }) => byRun.get(id)),
    ],
    /** These scores are kept from the day of training. */
    fromText: (scored: readonly RunView[]): Warnings => [
      ofOpenPart,
      ...scored.flatMap((run) =>
        run.extraction
          ? [
              ...warnOfTraining(run),
              nameRun(run, describeSkippedSentences(run.extraction)),
              run.at < (sealedAt ?? '') &&
                `${titleOfRun(run)} was scored from text before the seal, on sentences that may be sealed now.`,
            ]
          : [],
      ),
    ],
  }
}
