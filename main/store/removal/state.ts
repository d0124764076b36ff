/** Whether rows are on their way out of the project, or back into it. Nothing else may change it meanwhile. */
import { RelataError } from '../../../shared/errors.ts'
import { isRunning } from '../database/owners.ts'
import type { Store } from '../store.ts'

/** `ownId` is the removal on whose behalf the change is made. */
export function refuseDuringRemoval(store: Store, ownId = 0): void {
  if (store.count(`removals WHERE state = 'moving' AND id <> ?`, ownId) > 0)
    throw new RelataError('conflict', 'Documents are being removed or brought back: wait until that is done.')
}

/** The removals that a failure, a cancellation or a crash stopped halfway. Their rows belong back in the project. */
export const listAbandonedRemovals = (store: Store): number[] =>
  store
    .all<{ id: number; owner_pid: number | null }>(
      `SELECT id, owner_pid FROM removals WHERE state = 'moving'`,
    )
    .filter(({ owner_pid: pid }) => pid === null || !isRunning(pid))
    .map(({ id }) => id)
