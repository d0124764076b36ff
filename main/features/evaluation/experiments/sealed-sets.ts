/** What a use of the seal is scored on: the sealed labelled pairs, or the sealed documents' pairs of entities. */
import { RelataError } from '../../../../shared/errors.ts'
import type { SealedScore } from '../../../../shared/experiments.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { noRelation } from '../../../../shared/relations.ts'
import type { Model } from '../../../models/learner.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { readSealedGold, type GoldPair } from '../../../store/labels/gold.ts'
import {
  countExposedPairs,
  countPairsWithCopies,
  countSkippedTestPairs,
} from '../../../store/labels/overlap.ts'
import { readDocumentPredictions } from '../../../store/runs/document-predictions.ts'
import { runTranslator } from '../../../store/runs/run-relations.ts'
import { listPredictions, runWithId } from '../../../store/runs/runs.ts'
import { countTestPairs, listTestDocumentIds, readTestDocuments } from '../../../store/runs/test-documents.ts'
import { listDocumentIdsUnderShare, listPassageIdsUnderShare } from '../../../store/runs/training-data.ts'
import type { Store } from '../../../store/store.ts'
import { testOnAssertions } from '../../training/assertions.ts'
import { judgeDocuments } from '../by-document/outcomes.ts'
import { testFingerprint } from '../comparison/outcomes.ts'
import { judgeRun } from '../run-outcomes.ts'
import { testPairsAmong, type PredictedEntities, type RunOutcome } from '../scoring.ts'
import { testModel } from '../test-model.ts'

export interface SealedSet {
  readonly byDocument: boolean
  readonly test: readonly (GoldPair | PredictedEntities)[]
  readonly describe: () => Pick<
    SealedScore,
    'testFingerprint' | 'disputed' | 'skippedTestPairs' | 'shownAsEvidence' | 'alsoInTraining'
  >
  /**
   * Counts the pairs that a run has an answer for, less those that a seal of `exceptShare` takes. It reads no answer,
   * so it is no use of the seal.
   */
  readonly countAnswered: (runId: number, exceptShare?: number) => number
  readonly testModel: (model: Model, context: WorkContext) => Promise<readonly RunOutcome[]>
  /** A pair that the outside run did not answer counts as "no relation". */
  readonly judgeOutside: (runId: number) => readonly RunOutcome[]
}

/** Chooses the set by how the runs are scored. `undefined` stands for a model that is fitted now, on labels. */
export function readSealedSet(store: Store, runIds: readonly (number | undefined)[]): SealedSet {
  const hasDocuments = listTestDocumentIds(store, 'sealed').length > 0
  const byDocument = runIds.map((runId) => {
    const run = runId === undefined ? undefined : runWithId(store, runId)
    return run !== undefined && (run.byDocument !== undefined || (run.assertions !== null && hasDocuments))
  })
  if (new Set(byDocument).size > 1)
    throw new RelataError(
      'bad-input',
      'One of the two is scored by document, and the other on labelled pairs.',
    )
  return byDocument[0] ? readSealedDocuments(store) : readSealedPairs(store)
}

export function readSealedPairs(store: Store): SealedSet {
  const { test, disputed } = readSealedGold(store)
  const relations = readRelations(store)
  return {
    byDocument: false,
    test,
    describe: () => ({
      testFingerprint: testFingerprint(store, test),
      disputed,
      skippedTestPairs: countSkippedTestPairs(store, 'sealed'),
      shownAsEvidence: test.filter(({ shown }) => shown).length,
      alsoInTraining: countPairsWithCopies(
        store,
        test.map(({ pairId }) => pairId),
      ),
    }),
    countAnswered(runId, exceptShare = 0) {
      const answered = new Set(
        listPredictions(store, runId).flatMap(({ pairId, unanswered }) => (unanswered ? [] : pairId)),
      )
      const except = new Set(listPassageIdsUnderShare(store, exceptShare))
      return test.filter(({ pairId, passageId }) => answered.has(pairId) && !except.has(passageId)).length
    },
    testModel: (model, context) => testModel(store, model, test, context, relations),
    judgeOutside(runId) {
      const judged = judgeRun(store, runId, { test }, 'sealed')
      const known = new Set(judged.map(({ pairId }) => pairId))
      const labelledLater = test.filter(({ pairId }) => !known.has(pairId))
      return [
        ...judged,
        ...labelledLater.map((pair) => ({ ...pair, relationClass: noRelation, confidence: 1 })),
      ]
    },
  }
}

export function readSealedDocuments(store: Store): SealedSet {
  const documents = readTestDocuments(store, 'sealed')
  const test = testPairsAmong(judgeDocuments(store, documents, []))
  const readKnown = (runId: number) =>
    readDocumentPredictions(store, runId).filter(({ documentId }) => documentId !== null)
  return {
    byDocument: true,
    test,
    describe: () => ({
      testFingerprint: testFingerprint(store, test),
      ...countExposedPairs(
        store,
        documents.map(({ id }) => id),
      ),
    }),
    countAnswered(runId, exceptShare = 0) {
      const answered = new Set(
        readKnown(runId).flatMap(({ documentId, unanswered }) => (unanswered ? [] : documentId)),
      )
      const except = new Set(listDocumentIdsUnderShare(store, exceptShare))
      return countTestPairs(documents.filter(({ id }) => answered.has(id) && !except.has(id)))
    },
    testModel: async (model, context) =>
      (await testOnAssertions(store, model, context, documents))?.outcomes ?? [],
    judgeOutside: (runId) => judgeDocuments(store, documents, readKnown(runId), runTranslator(store, runId)),
  }
}
