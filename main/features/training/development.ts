/** The development split in training: what a learner is given of it, and a run's score on it. */
import { score } from '../../../shared/metrics/scores.ts'
import { asSet } from '../../../shared/metrics/tally.ts'
import type { ScoredItem } from '../../../shared/metrics/types.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { noRelation } from '../../../shared/relations.ts'
import type { DevelopmentRecord, DevelopmentUse } from '../../../shared/run-details.ts'
import type { Development, Example, Model } from '../../models/learner.ts'
import {
  assertingDocuments,
  readAssertedForDevelopment,
  refuseTooManyPairs,
  type Asserted,
} from '../../store/entities/entity-pairs.ts'
import { readGold, type GoldPair } from '../../store/labels/gold.ts'
import type { Store } from '../../store/store.ts'
import { readExamples, toScoredItem } from '../evaluation/scoring.ts'
import { testModel } from '../evaluation/test-model.ts'
import { assertedExamples, decideAll } from './assertions.ts'

/** A network predicts them after every epoch, so it is given a random sample of a larger split. */
const mostPairsToTuneOn = 25_000

/** The development documents' pairs of entities, if the run is by document and there are any. */
function readDocuments(store: Store, byDocument: boolean): Asserted | undefined {
  const documentIds = byDocument ? assertingDocuments(store).dev : []
  refuseTooManyPairs(store, documentIds)
  return documentIds.length > 0 ? readAssertedForDevelopment(store, documentIds) : undefined
}

/** The examples to stop early and set thresholds on. There are none unless one has a relation, since F1 needs that. */
export function readTuningExamples(store: Store, dev: readonly GoldPair[], byDocument = false): Example[] {
  const documents = readDocuments(store, byDocument)
  const examples = documents
    ? assertedExamples(store, documents.pairs.slice(0, mostPairsToTuneOn))
    : readExamples(store, dev.slice(0, mostPairsToTuneOn))
  return examples.some(({ relationClass }) => relationClass.relation !== null) ? examples : []
}

export const offerDevelopment = (
  examples: readonly Example[] = [],
  noteUse: Development['noteUse'] = () => undefined,
): Development | undefined => (examples.length > 0 ? { examples, noteUse } : undefined)

/** Scores a model on the whole development split. Undefined if the split has nothing to say of the run. */
export async function scoreDevelopment(
  store: Store,
  model: Model,
  { byDocument, uses }: { readonly byDocument: boolean; readonly uses: Iterable<DevelopmentUse> },
  context: WorkContext,
): Promise<DevelopmentRecord | undefined> {
  const documents = readDocuments(store, byDocument)
  const outcomes = documents
    ? await judgeAsserted(store, model, documents, context)
    : (await testModel(store, model, store.reading(() => readGold(store)).dev, context)).map(toScoredItem)
  const record = { pairs: documents?.pairs.length ?? outcomes.length, uses: [...uses], scores: null }
  if (outcomes.length === 0) return record.uses.length > 0 ? record : undefined
  const { micro, macro } = score(outcomes, { countOther: false }).halfDirected
  const { precision, recall, f1 } = micro
  return { ...record, scores: { precision, recall, f1, macroF1: macro.f1 } }
}

/** An assertion without a pair is a miss. */
async function judgeAsserted(
  store: Store,
  model: Model,
  { pairs, unpaired }: Asserted,
  context: WorkContext,
): Promise<ScoredItem[]> {
  return [
    ...(await decideAll(store, model, pairs, context)).map(({ relationClasses, decisions, documentId }) => ({
      gold: relationClasses,
      predicted: asSet(decisions.map(({ relationClass }) => relationClass)),
      group: documentId,
    })),
    ...unpaired.map(({ relationClass, documentId }) => ({
      gold: [relationClass],
      predicted: [noRelation],
      group: documentId,
    })),
  ]
}
