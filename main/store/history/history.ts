/** Undo, written once for all actions: each is recorded, in its own transaction, as a step that can be replayed. */
import { RelataError } from '../../../shared/errors.ts'
import type { HistoryEntry, Subject } from '../../../shared/views/project.ts'
import { installRecorder } from './recorder.ts'
import { redo, undo } from './replay.ts'
import { refuseSealedTraining } from '../labels/seal.ts'
import { testSide } from '../labels/splits.ts'
import { refuseDuringRemoval } from '../removal/state.ts'
import { fromJson, type Json, type Store } from '../store.ts'

/** The steps that each connection has made inside `allOrNothing`. */
const provisionalSteps = new WeakMap<Store, Set<number>>()

/** Runs `work` as one transaction and one step of the history. Work that changes nothing leaves no step. */
export function act<Result>(store: Store, entry: HistoryEntry, work: () => Result): Result {
  installRecorder(store)
  const step = store.transaction(() => {
    refuseDuringRemoval(store, entry.subject.kind === 'removal' ? entry.subject.removalId : undefined)
    const id = store.insert('history', { ...entry })
    store.insert('temp.recording', { history_id: id })
    const result = work()
    store.run('DELETE FROM temp.recording')
    if (store.count('changes WHERE history_id = ?', id) === 0)
      store.run('DELETE FROM history WHERE id = ?', id)
    else forgetUndone(store)
    return { id, result }
  })
  provisionalSteps.get(store)?.add(step.id)
  return step.result
}

/**
 * For a command of several steps that cannot share a transaction, because jobs do some of them. If `work` fails, its
 * steps are undone and deleted from the history. A step is kept if another program has added a later one.
 */
export async function allOrNothing<Result>(store: Store, work: () => Promise<Result>): Promise<Result> {
  const steps = new Set<number>()
  provisionalSteps.set(store, steps)
  try {
    return await work()
  } catch (error) {
    if (steps.size > 0) takeBack(store, steps)
    throw error
  } finally {
    provisionalSteps.delete(store)
  }
}

function takeBack(store: Store, steps: ReadonlySet<number>): void {
  store.transaction(() => {
    store.exec('PRAGMA defer_foreign_keys = ON')
    for (let last = peek(store, 'undo'); last && steps.has(last.id); last = peek(store, 'undo')) {
      undo(store, last.id)
      store.run('DELETE FROM history WHERE id = ?', last.id)
    }
  })
}

/** Deletes the undone steps, which cannot be redone after a new action. */
export function forgetUndone(store: Store): void {
  store.run('DELETE FROM history WHERE undone = 1')
}

export function clearHistory(store: Store): void {
  store.run('DELETE FROM history')
}

export type Step = 'undo' | 'redo'

/** The entry that the next undo or redo would apply. */
export function peek(store: Store, step: Step): (HistoryEntry & { id: number }) | null {
  const row = store.get<{ id: number; title: string; subject: Json<Subject> }>(
    step === 'undo'
      ? 'SELECT id, title, subject FROM history WHERE undone = 0 ORDER BY id DESC LIMIT 1'
      : 'SELECT id, title, subject FROM history WHERE undone = 1 ORDER BY id LIMIT 1',
  )
  return row ? { ...row, subject: fromJson(row.subject) } : null
}

/**
 * Undoes or redoes one step, and gives its entry. Null if there is none. A removal's step is only a part of it, so
 * `travelRemoval` calls this with the removal's id.
 */
export function travel(store: Store, step: Step, removalId?: number): HistoryEntry | null {
  return store.transaction(() => {
    refuseDuringRemoval(store, removalId)
    const entry = peek(store, step)
    if (!entry) return null
    if ((entry.subject.kind === 'removal' ? entry.subject.removalId : undefined) !== removalId)
      throw new RelataError('conflict', 'Another program has changed the project: try again.')
    store.exec('PRAGMA defer_foreign_keys = ON')
    const tested = testSide(store)
    if (step === 'undo') undo(store, entry.id)
    else redo(store, entry.id)
    // The seal is outside the history, so it may have been set while an imported test split was away.
    if (testSide(store) !== tested) refuseSealedTraining(store)
    store.update('history', entry.id, { undone: step === 'undo' })
    return entry
  })
}

/** The pairs that the latest actions dealt with, the latest first. */
export function latestPairs(store: Store, limit: number): number[] {
  const pairIds = new Set<number>()
  const rows = store.each<{ pairId: number }>(
    `SELECT subject ->> 'pairId' AS pairId FROM history WHERE undone = 0 AND pairId IS NOT NULL ORDER BY id DESC`,
  )
  for (const { pairId } of rows) if (pairIds.add(pairId).size === limit) break
  return [...pairIds]
}
