/** Converting runs to and from the records of the `relata` format. */
import type { RunRecord } from '../../../shared/runs.ts'
import type { RunView } from '../../../shared/views/scores.ts'
import { dumpDocumentPredictions, placeDocumentPredictions } from './document-predictions.ts'
import { upgradeOldRun } from './old-runs.ts'
import { findRelation, type StoredRelation } from '../corpus/relations.ts'
import { readBindings, resolveBindings } from './run-relations.ts'
import { insertRun, listPredictions } from './runs.ts'
import { inSight } from '../staging/imports.ts'
import type { Store } from '../store.ts'
import { readUnpaired, type UnpairedPrediction } from './unpaired-predictions.ts'

/** Builds a run's record. `refs` maps a pair's id to the number by which the file cites it. */
export function dumpRun(store: Store, { id, ...run }: RunView, refs: ReadonlyMap<number, number>): RunRecord {
  const unpaired = readUnpaired(store, id).map(({ sentenceId: _id, relationClass, ...rest }) => ({
    ...relationClass,
    ...rest,
  }))
  const documents = dumpDocumentPredictions(store, id)
  return {
    ...run,
    relations: [...resolveBindings(store, readBindings(store, id))].map(([name, { relation, reversed }]) => ({
      name,
      relation: relation.name,
      reversed,
    })),
    predictions: listPredictions(store, id).flatMap(({ pairId, relationClass, ...answer }) => {
      const pair = refs.get(pairId)
      return pair === undefined ? [] : [{ ...relationClass, pair, ...answer }]
    }),
    unpaired: unpaired.length > 0 ? unpaired : undefined,
    documents: documents.length > 0 ? documents : undefined,
  }
}

interface RunStage {
  readonly store: Store
  readonly importId: number
  /** The project's relations, and those that the import adds. */
  readonly relations: readonly StoredRelation[]
  /** Row ids, by the `ref` that the file gave. */
  readonly pairIds: ReadonlyMap<number, number>
}

/** Stores an imported run and returns its id. Returns undefined if the project already has the run. */
export function stageRun(stage: RunStage, record: RunRecord): number | undefined {
  const { store, importId, relations, pairIds } = stage
  const { predictions, relations: names, unpaired = [], documents = [], ...run } = record
  const same = { at: run.at, fingerprint: run.fingerprint, importId }
  if (store.count(`stored_runs WHERE at = :at AND fingerprint = :fingerprint AND ${inSight}`, same) > 0)
    return undefined
  const placed = predictions.flatMap(({ pair, relation, reversed, ...answer }) => {
    const pairId = pairIds.get(pair)
    return pairId === undefined ? [] : [{ pairId, relationClass: { relation, reversed }, ...answer }]
  })
  const runId = insertRun(store, run, placed, importId, {
    bindings: (names ?? []).flatMap(({ name, relation, reversed }) => {
      const relationId = findRelation(relations, relation)?.id
      return relationId === undefined ? [] : [{ name, relationId, reversed }]
    }),
    unpaired: placeUnpaired(stage, unpaired),
    documents: placeDocumentPredictions(store, importId, documents),
  })
  if (!names) upgradeOldRun(store, runId, relations)
  return runId
}

/** Finds each prediction's sentence by its text. Among copies, it prefers a test sentence in a document of the same name. */
function placeUnpaired(
  { store, importId }: RunStage,
  unpaired: NonNullable<RunRecord['unpaired']>,
): UnpairedPrediction[] {
  if (unpaired.length === 0) return []
  const sentences = Map.groupBy(
    store.all<{ id: number; text: string; document: string }>(
      `SELECT s.id, s.text, d.name AS document FROM (SELECT * FROM stored_sentences WHERE ${inSight}) s
       CROSS JOIN passages p ON p.id = s.passage_id CROSS JOIN stored_documents d ON d.id = s.document_id
       WHERE s.text IN (SELECT value FROM json_each(:texts))
       ORDER BY p.side <> 'test', p.side <> 'reserved', s.id`,
      { importId, texts: JSON.stringify(unpaired.map(({ sentence }) => sentence)) },
    ),
    ({ text }) => text,
  )
  // Copies of a sentence may each have the same prediction, and each counts.
  const placed = new Set<string>()
  return unpaired.flatMap(({ sentence, document, relation, reversed, ...spans }) => {
    const keyAt = (id: number) => JSON.stringify([id, relation, reversed, spans.first, spans.second])
    const free = (sentences.get(sentence) ?? []).filter(({ id }) => !placed.has(keyAt(id)))
    const sentenceId = (free.find((each) => each.document === document) ?? free[0])?.id
    if (sentenceId === undefined) return []
    placed.add(keyAt(sentenceId))
    return [{ ...spans, sentenceId, relationClass: { relation, reversed } }]
  })
}
