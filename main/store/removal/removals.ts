/**
 * Removing documents, or a whole import, as one step of the history. The rows are too many for one transaction, so they
 * move to an archive in batches, and one small action then declares them removed. Undo takes that action back first,
 * and then fetches them. Whatever stops halfway is therefore mended in one way: its rows are brought back.
 */
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { removalTarget, type RemovalPreview, type RemovalTarget } from '../../../shared/views/documents.ts'
import type { HistoryEntry } from '../../../shared/views/project.ts'
import { tallied } from '../corpus/tallies.ts'
import { isRunning } from '../database/owners.ts'
import { act, forgetUndone, peek, travel, type Step } from '../history/history.ts'
import type { Store } from '../store.ts'
import { settleRemoval } from './aftermath.ts'
import { archiveBatch, restoreBatch } from './archive.ts'
import { readTables } from './cascade.ts'
import { nameTarget, planRemoval, type RemovalPlan } from './plan.ts'
import { listAbandonedRemovals, refuseDuringRemoval } from './state.ts'

type Report = WorkContext['progress'] | undefined

export const previewRemoval = (store: Store, target: RemovalTarget, progress?: Report): RemovalPreview =>
  store.reading(() => planRemoval(store, readTables(store), target, progress).preview)

export function remove(store: Store, target: RemovalTarget, progress?: Report): RemovalPreview {
  const removalId = store.transaction(() => {
    refuseIfBusy(store)
    nameTarget(store, target)
    // What an undone step would put back may rest on the rows that go.
    forgetUndone(store)
    store.run(`DELETE FROM removals WHERE state = 'restored'`)
    const id = store.insert('removals', { state: 'moving', owner_pid: process.pid })
    store.insert('removal_targets', { removal_id: id, target })
    return id
  })
  using _owning = releaseAtEnd(store, removalId)
  const plan = archive(store, removalId, target, progress)
  act(store, { title: `remove ${plan.preview.what}`, subject: { kind: 'removal', removalId } }, () => {
    store.update('removals', removalId, { state: 'removed' })
    settleRemoval(store, target, plan)
  })
  return plan.preview
}

/** The removal that the next undo or redo would apply, if it is one. */
export function peekRemoval(store: Store, step: Step): number | undefined {
  const subject = peek(store, step)?.subject
  return subject?.kind === 'removal' ? subject.removalId : undefined
}

/** Undoes or redoes the next step, which is a removal. */
export function travelRemoval(store: Store, step: Step, progress?: Report): HistoryEntry | null {
  const removalId = store.transaction(() => {
    refuseIfBusy(store)
    const id = peekRemoval(store, step)
    if (id === undefined)
      throw new RelataError('conflict', 'Another program has changed the project: try again.')
    store.update('removals', id, { owner_pid: process.pid, ...(step === 'redo' && { state: 'moving' }) })
    return id
  })
  using _owning = releaseAtEnd(store, removalId)
  if (step === 'redo') archive(store, removalId, readTarget(store, removalId), progress)
  const entry = travel(store, step, removalId)
  if (step === 'undo') restore(store, removalId, progress)
  return entry
}

export function restoreAbandonedRemovals(store: Store): void {
  for (const removalId of listAbandonedRemovals(store)) {
    store.transaction(() => store.update('removals', removalId, { owner_pid: process.pid }))
    using _owning = releaseAtEnd(store, removalId)
    restore(store, removalId, undefined)
  }
}

/** Up to these sizes the work takes less time than a job takes to start. */
const quick = { sentences: 300, rows: 10_000 }

/** An import's rows can be found only by reading whole tables, so there the size of the project decides. */
export function isQuickToRemove(store: Store, target: RemovalTarget): boolean {
  const statements = tallied(store, 'label_counts') + tallied(store, 'assertion_counts')
  if (statements + tallied(store, 'fact_counts') > quick.rows) return false
  const sentences =
    'importId' in target
      ? tallied(store, 'sentence_counts')
      : store.value(
          'SELECT total(sentences) FROM document_progress WHERE document_id IN (SELECT value FROM json_each(?))',
          JSON.stringify(target.documentIds),
        )
  return (sentences ?? 0) <= quick.sentences
}

export const isQuickToTravel = (store: Store, step: Step, removalId: number): boolean =>
  step === 'redo'
    ? isQuickToRemove(store, readTarget(store, removalId))
    : store.count(`(SELECT 1 FROM removed_rows WHERE removal_id = ? LIMIT ${quick.rows})`, removalId) <
      quick.rows

const readTarget = (store: Store, removalId: number): RemovalTarget =>
  removalTarget.parse(
    JSON.parse(
      store.value<string>('SELECT target FROM removal_targets WHERE removal_id = ?', removalId) ?? '{}',
    ),
  )

/** An import that is being written may be joining the text that is to go, or storing again the text that is to return. */
function refuseIfBusy(store: Store): void {
  refuseDuringRemoval(store)
  if (store.column('SELECT owner_pid FROM imports WHERE NOT published AND owner_pid').some(isRunning))
    throw new RelataError('conflict', 'A job is adding to the project: wait for it, or cancel it.')
}

const releaseAtEnd = (store: Store, removalId: number): Disposable => ({
  [Symbol.dispose]: () => store.transaction(() => store.update('removals', removalId, { owner_pid: null })),
})

function archive(store: Store, removalId: number, target: RemovalTarget, progress: Report): RemovalPlan {
  const tables = readTables(store)
  const plan = planRemoval(store, tables, target, progress)
  store.inBursts((mayPause) => {
    for (const [index, batch] of plan.batches.entries()) {
      progress?.({ stage: 'Removing', fraction: index / plan.batches.length })
      archiveBatch(store, tables, batch, { removalId, batch: index })
      mayPause()
    }
  })
  return plan
}

function restore(store: Store, removalId: number, progress: Report): void {
  const tables = readTables(store)
  const last =
    store.value<number | null>('SELECT max(batch) FROM removed_rows WHERE removal_id = ?', removalId) ?? -1
  store.inBursts((mayPause) => {
    for (let batch = last; batch >= 0; batch--) {
      progress?.({ stage: 'Bringing it back', fraction: (last - batch) / (last + 1) })
      restoreBatch(store, tables, { removalId, batch })
      mayPause()
    }
    store.update('removals', removalId, { state: 'restored' })
  })
}
