import type { RunRecord } from '../../shared/corpus.ts'
import { RelataError } from '../../shared/errors.ts'
import type { Scores } from '../../shared/metrics/types.ts'
import type { Verdict } from '../../shared/relations.ts'
import type { RunView } from '../../shared/views/scores.ts'
import { fromJson, type Json, type Store } from './store.ts'

export interface Prediction {
  readonly pairId: number
  readonly verdict: Verdict
  readonly confidence: number
}

type NewRun = Omit<RunRecord, 'weights' | 'predictions'> & { weights: Uint8Array }

export function insertRun(
  store: Store,
  run: NewRun,
  predictions: readonly Prediction[],
  importId = 0,
): number {
  const { trainPairs, testPairs, scores, ...columns } = run
  const runId = store.insert('stored_runs', {
    ...columns,
    import_id: importId,
    train_pairs: trainPairs,
    test_pairs: testPairs,
    scores: JSON.stringify(scores ?? null),
  })
  for (const { pairId, verdict, confidence } of predictions) {
    store.insert('predictions', { run_id: runId, pair_id: pairId, ...verdict, confidence })
  }
  return runId
}

/** The latest first. */
export const listRuns = (store: Store): RunView[] =>
  store
    .all<
      Omit<RunView, 'settings' | 'scores'> & {
        settings: Json<RunView['settings']>
        scores: Json<Scores | null>
      }
    >(
      `SELECT id, model, settings, seed, fingerprint, at, seconds, train_pairs AS trainPairs, test_pairs AS testPairs, scores
       FROM runs ORDER BY id DESC`,
    )
    .map((row) => ({ ...row, settings: fromJson(row.settings), scores: fromJson(row.scores) }))

export function runWithId(store: Store, runId: number): RunView {
  const runs = listRuns(store)
  const run = runs.find(({ id }) => id === runId)
  if (run) return run
  const known =
    runs.length > 0 ? `its runs are ${runs.map(({ id }) => id).join(', ')}` : 'train a model first'
  throw new RelataError('not-found', `The project has no run ${runId}: ${known}.`)
}

export const weightsOf = (store: Store, runId: number): Buffer =>
  store.value<Buffer>('SELECT weights FROM stored_runs WHERE id = ?', runId) ?? Buffer.alloc(0)

export const predictionsOf = (store: Store, runId: number): Prediction[] =>
  store
    .all<{ pair_id: number; relation: string | null; reversed: number; confidence: number }>(
      'SELECT * FROM predictions WHERE run_id = ? ORDER BY rowid',
      runId,
    )
    .map(({ pair_id: pairId, relation, reversed, confidence }) => ({
      pairId,
      verdict: { relation, reversed: reversed === 1 },
      confidence,
    }))
