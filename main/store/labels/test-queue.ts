/**
 * The test pairs come strictly in the random order, or their score would be no estimate. Reading past all that are
 * done takes longer with each label, so a connection keeps a bookmark, before which none waits.
 */
import { isTestPair, getPlace, testPool } from './queues.ts'
import { getRevision } from '../history/revision.ts'
import { testSide } from './splits.ts'
import type { Store } from '../store.ts'
import { countFitting } from '../corpus/tallies.ts'

const bookmarks = new WeakMap<Store, { state: string; place: number }>()

/** Changes with whatever could make an earlier pair wait: anybody's action, and the pairs that analysis adds. */
const getState = (store: Store) =>
  [getRevision(store), countFitting(store), store.value('SELECT max(id) FROM stored_pairs')].join()

function bookmarkAt(store: Store, state: string): number {
  const bookmark = bookmarks.get(store)
  return bookmark?.state === state ? bookmark.place : 0
}

export function nextTestPair(store: Store): number | undefined {
  const state = getState(store)
  const [pairId] = testPool(store, 1, bookmarkAt(store, state))
  if (pairId !== undefined) bookmarks.set(store, { state, place: getPlace(store, pairId) })
  return pairId
}

/** Carries the bookmark over an action that touches only this pair, and tells it whether the queue has come to the pair. */
export function keepingBookmark(store: Store, pairId: number, action: (isNext: boolean) => void): void {
  const isTest = isTestPair(store, pairId)
  const isNext = isTest && nextTestPair(store) === pairId
  const place = Math.min(bookmarkAt(store, getState(store)), isTest ? getPlace(store, pairId) : Infinity)
  action(isNext)
  bookmarks.set(store, { state: getState(store), place })
}

/**
 * The queue's next pair joins the test sample, and so do those that it passed over because they had been labelled by hand.
 * After its last pair, the queue passes over all the rest.
 */
export function noteDrawn(store: Store, pairId: number): void {
  const place = getPlace(store, pairId)
  const isLast = testPool(store, 2, place).every((id) => id === pairId)
  store.run(
    `UPDATE stored_pairs AS p SET drawn = 1
     WHERE NOT drawn AND side = :side AND shuffle <= :place
       AND (id = :pairId OR EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin <> 'imported'))`,
    { side: testSide(store), place: isLast ? Number.MAX_SAFE_INTEGER : place, pairId },
  )
}

/** Adds a pair to the random test sample, if it is a test pair. */
export function addToTestSample(store: Store, pairId: number): void {
  store.run('UPDATE stored_pairs SET drawn = 1 WHERE id = ? AND side = ?', pairId, testSide(store))
}
