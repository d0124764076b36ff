/** Sealing a part of the test split. */
import { RelataError } from '../../../../shared/errors.ts'
import { readTestGold } from '../../../store/labels/gold.ts'
import { forgetUndone } from '../../../store/history/history.ts'
import { listPassageIdsUnderShare } from '../../../store/runs/training-data.ts'
import { nextEventTime, recordSealEvent, sealedShare } from '../../../store/labels/seal.ts'
import { testSide } from '../../../store/labels/splits.ts'
import { Store } from '../../../store/store.ts'

export function setSeal({ project, share }: { project: string; share: number }): void {
  using store = new Store(project)
  const present = sealedShare(store)
  if (share === present) return
  if (share < present) {
    throw new RelataError(
      'conflict',
      `${Math.round(100 * present)}% of the test passages are sealed, and a seal can only grow: open it first.`,
    )
  }
  const { test } = store.reading(() => readTestGold(store))
  const taken = new Set(listPassageIdsUnderShare(store, share))
  const labelledBefore = test.filter(({ passageId }) => taken.has(passageId)).length
  store.transaction(() => {
    const side = testSide(store) === 'test' ? 'test' : 'reserved'
    recordSealEvent(store, { kind: 'sealed', at: nextEventTime(store), side, share, labelledBefore })
    // Redoing the import of a test split would turn sealed passages into training data.
    forgetUndone(store)
  })
}

export function refuseUnsealed(store: Store): void {
  if (sealedShare(store) === 0) throw new RelataError('bad-input', 'No part of the test split is sealed.')
}
