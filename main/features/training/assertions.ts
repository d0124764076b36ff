/** Training, testing and predicting by document, for corpora that relate entities rather than mentions. */
import { setImmediate } from 'node:timers/promises'
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import type { Decision } from '../../models/decide.ts'
import type { Example, Instance, Model } from '../../models/learner.ts'
import {
  assertingDocuments,
  canBearRelation,
  listEntityPairs,
  instanceReader,
  readAssertedForTraining,
  refuseTooManyPairs,
  findOrInsertPair,
  type AssertedPair,
  type EntityPair,
} from '../../store/entities/entity-pairs.ts'
import type { LocatedMention } from '../../store/entities/whole-document.ts'
import { requireRow } from '../../store/database/errors.ts'
import { readTestDocuments } from '../../store/runs/test-documents.ts'
import type { Gold } from '../../store/labels/gold.ts'
import { readRelations } from '../../store/corpus/relations.ts'
import type { Prediction } from '../../store/runs/runs.ts'
import {
  countAssertionsIn,
  listAutoPairedDocumentIds,
  listPassageIdsIn,
} from '../../store/runs/training-data.ts'
import type { Store } from '../../store/store.ts'
import { judgeDocuments, referTo } from '../evaluation/by-document/outcomes.ts'
import { watchBatch, deciderFor } from '../evaluation/scoring.ts'

const batch = 1000

/**
 * Selects what to train on by document: the training documents' entity pairs, and the labelled pairs outside
 * the test documents. Returns undefined if training is on labels alone.
 */
export function assertionsToLearn(
  store: Store,
  gold: Gold,
  { assertions: asked, replay }: { readonly assertions?: boolean; readonly replay?: unknown },
) {
  if (asked && replay)
    throw new RelataError(
      'bad-input',
      'A replay takes labels from the queue, so it cannot train on assertions.',
    )
  if (asked === false || replay) return undefined
  const { train, test } = assertingDocuments(store)
  const assertions = countAssertionsIn(store, train)
  if (!(asked ?? assertions > gold.train.length)) return undefined
  if (train.length + test.length === 0)
    throw new RelataError('bad-input', 'The project has no assertions: import a DocRED or PubTator file.')
  for (const documents of [train, test]) refuseTooManyPairs(store, documents)
  const tested = new Set(listPassageIdsIn(store, test))
  return {
    assertions,
    pairs: readAssertedForTraining(store, train),
    labelled: gold.train.filter(({ passageId }) => !tested.has(passageId)),
  }
}

export function assertedExamples(
  store: Store,
  pairs: readonly AssertedPair[],
  context?: WorkContext,
): Example[] {
  const read = instanceReader(store)
  return pairs.flatMap((pair, done) => {
    if (done % batch === 0)
      context?.progress({ stage: 'Pairing the entities', fraction: done / pairs.length })
    const instance = read(pair)
    return pair.relationClasses.map((relationClass) => ({ instance, relationClass }))
  })
}

/** The relations that a model finds in each pair. Only a model with a threshold may find several in one. */
export async function decideAll<Pair extends EntityPair>(
  store: Store,
  model: Model,
  pairs: readonly Pair[],
  context: WorkContext,
): Promise<(Pair & { decisions: Decision[] })[]> {
  const [read, decide] = [instanceReader(store), deciderFor(readRelations(store))]
  const { classes, threshold } = model
  function listDecisions(instance: Instance, row: Float32Array): Decision[] {
    if (threshold === undefined) return [decide(instance, classes, row)]
    return classes.flatMap((relationClass, index) => {
      const confidence = row[index] ?? 0
      // The decider answers "no relation" where the schema does not allow the class.
      return confidence >= threshold ? [{ ...decide(instance, [relationClass], row), confidence }] : []
    })
  }
  const decided: (Pair & { decisions: Decision[] })[] = []
  for (let done = 0; done < pairs.length; done += batch) {
    await setImmediate()
    context.signal.throwIfAborted()
    context.progress({ stage: 'Predicting', fraction: done / pairs.length })
    const some = pairs.slice(done, done + batch).map((pair) => ({ pair, instance: read(pair) }))
    const rows = await model.predict(
      some.map(({ instance }) => instance),
      watchBatch(context, done, some.length, pairs.length),
    )
    for (const [index, { pair, instance }] of some.entries()) {
      const decisions = listDecisions(instance, rows[index] ?? new Float32Array())
      decided.push({
        ...pair,
        decisions: decisions.filter(({ relationClass }) => relationClass.relation !== null),
      })
    }
  }
  return decided
}

/** Tests a model on the test documents, or returns undefined if there are none. An assertion without a pair is a miss. */
export async function testOnAssertions(
  store: Store,
  model: Model,
  context: WorkContext,
  documents = store.reading(() => readTestDocuments(store, 'open')),
) {
  if (documents.length === 0) return undefined
  const decided = await decideAll(
    store,
    model,
    documents.flatMap(({ pairs }) => pairs),
    context,
  )
  const byDocument = Map.groupBy(decided, ({ documentId }) => documentId)
  const predictions = documents.map(({ id, entities }) => {
    const refer = (mention: LocatedMention) => referTo(requireRow(entities.get(mention.entity_id), 'entity'))
    const facts = (byDocument.get(id) ?? []).flatMap(({ first, second, decisions }) =>
      decisions.map(({ relationClass, confidence }) => ({
        ...relationClass,
        first: refer(first),
        second: refer(second),
        confidence,
      })),
    )
    return { documentId: id, facts }
  })
  return { predictions, outcomes: judgeDocuments(store, documents, predictions) }
}

/** Predicts the relations between the entities of some documents, and stores nothing. `pairs` counts those that were read. */
export async function predictEntityPairs(
  store: Store,
  model: Model,
  documentIds: readonly number[],
  context: WorkContext,
): Promise<{ pairs: number; related: (EntityPair & Decision)[] }> {
  const relations = readRelations(store)
  const related: (EntityPair & Decision)[] = []
  let count = 0
  for (const [done, id] of documentIds.entries()) {
    refuseTooManyPairs(store, [id])
    const pairs = listEntityPairs(store, id).filter((pair) => canBearRelation(relations, pair))
    const progress = () => context.progress({ stage: 'Predicting', fraction: done / documentIds.length })
    for (const { decisions, ...pair } of await decideAll(store, model, pairs, { ...context, progress }))
      related.push(...decisions.map((decision) => ({ ...pair, ...decision })))
    count += pairs.length
  }
  return { pairs: count, related }
}

/**
 * Predicts relations between the entities of a scratch project's documents. Documents that list their pairs
 * are left out.
 */
export async function findAssertions(store: Store, model: Model, context: WorkContext) {
  const { pairs, related } = await predictEntityPairs(store, model, listAutoPairedDocumentIds(store), context)
  const predictions = store.transaction(() =>
    related.map(({ relationClass, confidence, ...pair }): Prediction => ({
      pairId: findOrInsertPair(store, pair),
      relationClass,
      confidence,
    })),
  )
  return { pairs, predictions }
}
