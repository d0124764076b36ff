/** Saved runs: their records, their models' weights and their predictions of the test pairs. */
import { RelataError } from '../../../shared/errors.ts'
import type { UnansweredPairs } from '../../../shared/llm.ts'
import type { KeptScores } from '../../../shared/metrics/types.ts'
import type { RelationClass } from '../../../shared/relations.ts'
import type { DevelopmentRecord } from '../../../shared/run-details.ts'
import type { RunRecord } from '../../../shared/runs.ts'
import type { DocumentScores } from '../../../shared/views/by-document.ts'
import type { ExtractionScores } from '../../../shared/views/extraction.ts'
import { isOutside, getSystem, type RunView } from '../../../shared/views/scores.ts'
import { requireRow } from '../database/errors.ts'
import { insertDocumentPredictions, type StoredDocumentPrediction } from './document-predictions.ts'
import { appendExtractorPart } from './run-extractors.ts'
import { bindRelations, insertBindings, type RelationBinding } from './run-relations.ts'
import { beginImport, publishImport } from '../staging/imports.ts'
import { fromJson, type Json, type Store } from '../store.ts'
import { insertUnpaired, type UnpairedPrediction } from './unpaired-predictions.ts'

export interface Prediction {
  readonly pairId: number
  readonly relationClass: RelationClass
  readonly confidence: number
  /** Set where an outside system gave no answer, which is scored as "no relation". */
  readonly unanswered?: boolean
}

type NewRun = Omit<RunRecord, 'predictions' | 'relations' | 'unpaired' | 'documents'>

/** The relations that a run's names stand for, what it predicts beyond the stored test pairs, and a trained run's extractor. */
interface RunExtras {
  readonly bindings: readonly RelationBinding[]
  readonly unpaired?: readonly UnpairedPrediction[]
  readonly documents?: readonly StoredDocumentPrediction[]
  readonly savedExtractor?: Uint8Array
}

const partBytes = 2 ** 20

export function insertRun(
  store: Store,
  run: NewRun,
  predictions: readonly Prediction[],
  importId: number,
  { bindings, unpaired = [], documents = [] }: RunExtras = { bindings: [] },
): number {
  const runId = store.insert('stored_runs', {
    import_id: importId,
    model: run.model,
    settings: run.settings,
    tagger: run.tagger,
    seed: run.seed,
    fingerprint: run.fingerprint,
    at: run.at,
    seconds: run.seconds,
    train_pairs: run.trainPairs,
    silver_pairs: run.silverPairs,
    assertions: run.assertions,
    converged: run.converged,
    calibrated: run.calibrated,
    unanswered: run.unanswered,
    development: run.development,
    test_pairs: run.testPairs,
    test_relations: run.testRelations,
    skipped_test_pairs: run.skippedTestPairs,
    scores: JSON.stringify(run.scores ?? null),
    extraction_scores: run.extraction,
    document_scores: run.byDocument,
  })
  if (run.outside) {
    const { name, file, missing, confidences, warnings } = run.outside
    store.insert('outside_systems', {
      run_id: runId,
      name,
      file,
      unanswered_pairs: missing,
      has_confidences: confidences,
      warnings: warnings?.length ? JSON.stringify(warnings) : null,
    })
  }
  insertBindings(store, runId, bindings)
  for (const { pairId, relationClass, confidence, unanswered = false } of predictions) {
    store.insert('predictions', { run_id: runId, pair_id: pairId, ...relationClass, confidence, unanswered })
  }
  insertUnpaired(store, runId, unpaired)
  insertDocumentPredictions(store, runId, documents)
  return runId
}

interface RunRow extends Omit<
  RunView,
  | 'settings'
  | 'scores'
  | 'extraction'
  | 'byDocument'
  | 'converged'
  | 'calibrated'
  | 'outside'
  | 'unanswered'
  | 'development'
> {
  readonly settings: Json<RunView['settings']>
  readonly scores: Json<KeptScores | null>
  readonly extraction: Json<ExtractionScores> | null
  readonly byDocument: Json<DocumentScores> | null
  readonly unanswered: Json<UnansweredPairs> | null
  readonly development: Json<DevelopmentRecord> | null
  readonly converged: number
  readonly calibrated: number
}

/** Lists the runs, the latest first. */
export const listRuns = (store: Store): RunView[] =>
  store
    .all<RunRow>(
      `SELECT id, model, settings, tagger, seed, fingerprint, at, seconds, train_pairs AS trainPairs,
         silver_pairs AS silverPairs, assertions, converged, calibrated, test_pairs AS testPairs,
         test_relations AS testRelations, skipped_test_pairs AS skippedTestPairs, scores,
         extraction_scores AS extraction, document_scores AS byDocument, development, unanswered
       FROM runs ORDER BY id DESC`,
    )
    .map((row) => ({
      ...row,
      settings: fromJson(row.settings),
      scores: fromJson(row.scores),
      extraction: fromJson(row.extraction) ?? null,
      byDocument: fromJson(row.byDocument) ?? undefined,
      unanswered: fromJson(row.unanswered) ?? undefined,
      development: fromJson(row.development) ?? undefined,
      converged: row.converged === 1,
      calibrated: row.calibrated === 1,
      outside: findOutsideSystem(store, row.id),
    }))

function findOutsideSystem(store: Store, runId: number): RunView['outside'] {
  const row = store.get<{
    name: string
    file: string
    missing: number
    confidences: number
    warnings: Json<string[]> | null
  }>(
    `SELECT name, file, unanswered_pairs AS missing, has_confidences AS confidences, warnings
     FROM outside_systems WHERE run_id = ?`,
    runId,
  )
  return row
    ? { ...row, confidences: row.confidences === 1, warnings: fromJson(row.warnings) ?? undefined }
    : null
}

export function runWithId(store: Store, runId: number): RunView {
  const runs = listRuns(store)
  const run = runs.find(({ id }) => id === runId)
  if (run) return run
  const known =
    runs.length > 0 ? `its runs are ${runs.map(({ id }) => id).join(', ')}` : 'train a model first'
  throw new RelataError('not-found', `The project has no run ${runId}: ${known}.`)
}

/** Returns a run that has a model. Refuses a run that only holds an outside system's predictions. */
export function trainedRun(store: Store, runId: number): RunView {
  const run = runWithId(store, runId)
  if (!isOutside(run)) return run
  throw new RelataError(
    'bad-input',
    `Run ${runId} holds the predictions of an outside system, "${getSystem(run)}", and no model; choose a run that was trained here.`,
  )
}

export function appendWeights(store: Store, runId: number, bytes: Uint8Array): void {
  store.insert('weights', { run_id: runId, bytes })
}

/** Saves a run. It is staged like an import, so that labels can be saved meanwhile and a crash leaves no partial run. */
export function keepRun(
  store: Store,
  run: NewRun,
  predictions: readonly Prediction[],
  weights: Uint8Array,
  extras: RunExtras = { bindings: bindRelations(store) },
): number {
  const importId = beginImport(store)
  const runId = store.transaction(() => insertRun(store, run, predictions, importId, extras))
  store.inBursts((mayPause) => {
    const appendInParts = (append: typeof appendWeights, bytes: Uint8Array = new Uint8Array()) => {
      for (let start = 0; start < bytes.length; start += partBytes) {
        append(store, runId, bytes.subarray(start, start + partBytes))
        mayPause()
      }
    }
    appendInParts(appendWeights, weights)
    appendInParts(appendExtractorPart, extras.savedExtractor)
    publishImport(store, importId)
  })
  return runId
}

export function deleteRun(store: Store, runId: number): void {
  store.transaction(() => store.run('DELETE FROM stored_runs WHERE id = ?', runWithId(store, runId).id))
}

export function* weightParts(store: Store, runId: number): Generator<Buffer> {
  for (const id of store.column('SELECT id FROM weights WHERE run_id = ? ORDER BY id', runId))
    yield requireRow(store.value<Buffer>('SELECT bytes FROM weights WHERE id = ?', id), 'run')
}

export const getWeights = (store: Store, runId: number): Buffer =>
  Buffer.concat([...weightParts(store, trainedRun(store, runId).id)])

export const hasPredictions = (store: Store, runId: number): boolean =>
  store.value('SELECT 1 FROM predictions WHERE run_id = ? LIMIT 1', runId) !== undefined

/** An outside system's may be of sealed pairs too, so show only those of the pairs that `readGold` gives. */
export const listPredictions = (store: Store, runId: number): Prediction[] =>
  store
    .all<{
      pair_id: number
      relation: string | null
      reversed: number
      confidence: number
      unanswered: number
    }>('SELECT * FROM predictions WHERE run_id = ? ORDER BY rowid', runId)
    .map(({ pair_id: pairId, relation, reversed, confidence, unanswered }) => ({
      pairId,
      relationClass: { relation, reversed: reversed === 1 },
      confidence,
      ...(unanswered === 1 && { unanswered: true }),
    }))
