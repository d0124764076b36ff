/**
 * The sealed part of the test split. A test passage is sealed while its lot is below the seal's share, so duplicates
 * go together, later imports are sealed in the same proportion, and sealing again picks the same passages.
 * All follows from a record of events that only grows.
 */
import { RelataError } from '../../../shared/errors.ts'
import type { SealEvent } from '../../../shared/experiments.ts'
import type { SealRecord } from '../../../shared/views/seal.ts'
import type { Condition } from '../corpus/full-text.ts'
import { testSide } from './splits.ts'
import { fromJson, type Json, type Store } from '../store.ts'

export { getLot } from './lots.ts'

export type TestPart = 'open' | 'sealed'

/** The earliest first. */
export const sealEvents = (store: Store): SealEvent[] =>
  store.column<Json<SealEvent>>('SELECT record FROM seal_events ORDER BY at').map((cell) => fromJson(cell))

/** One that the project has already is passed over. */
export function recordSealEvent(store: Store, event: SealEvent): void {
  store.insert('seal_events', { at: event.at, kind: event.kind, record: event })
}

/** Now, but after every event so far: another computer's clock may have been ahead. */
export function nextEventTime(store: Store): string {
  const latest = store.value<string | null>('SELECT max(at) FROM seal_events')
  return new Date(Math.max(Date.now(), latest ? Date.parse(latest) + 1 : 0)).toISOString()
}

/** The seals set since the last opening. There are several once one has been enlarged. */
function sealsInForce(store: Store, side = testSide(store)) {
  const events = sealEvents(store)
  return events
    .slice(events.findLastIndex(({ kind }) => kind === 'opened') + 1)
    .flatMap((event) => (event.kind === 'sealed' && event.side === side ? [event] : []))
}

/** The share of the test passages that is sealed; 0 with no seal. */
export const sealedShare = (store: Store): number =>
  Math.max(0, ...sealsInForce(store).map(({ share }) => share))

/** When the seal was last set or enlarged. */
export const findSealingTime = (store: Store): string | undefined => sealsInForce(store).at(-1)?.at

export function sealRecord(store: Store): SealRecord {
  const events = sealEvents(store)
  const times = (kind: SealEvent['kind']) => events.filter((event) => event.kind === kind).length
  return {
    share: sealedShare(store),
    labelledBefore: sealsInForce(store).reduce((sum, seal) => sum + seal.labelledBefore, 0),
    uses: times('scored'),
    openings: times('opened'),
    events,
  }
}

export function sealedPassages(store: Store): Set<number> {
  const share = sealedShare(store)
  if (share === 0) return new Set()
  return new Set(
    store.column(
      `SELECT p.id FROM passages p CROSS JOIN documents d ON d.id = p.document_id WHERE side = ? AND lot < ?`,
      testSide(store),
      share,
    ),
  )
}

export const isSealedPassage = (store: Store, passageId: number): boolean =>
  store.count(
    'passages WHERE id = ? AND side = ? AND lot < ?',
    passageId,
    testSide(store),
    sealedShare(store),
  ) > 0

/** The condition that the pair `p` is not sealed. */
export const isOpenPair = (store: Store): Condition => ({
  sql: 'NOT EXISTS (SELECT 1 FROM passages WHERE id = p.passage_id AND side = ? AND lot < ?)',
  parameters: [testSide(store), sealedShare(store)],
})

export function isSealedPair(store: Store, pairId: number): boolean {
  const { sql, parameters } = isOpenPair(store)
  return store.count(`stored_pairs p WHERE p.id = ? AND ${sql}`, pairId, ...parameters) === 0
}

/** Reserved passages train once a test split has been imported, which sealed ones must never do. */
export function refuseSealedTraining(store: Store): void {
  if (testSide(store) === 'reserved' || sealsInForce(store, 'reserved').length === 0) return
  throw new RelataError(
    'conflict',
    'Beside an imported test split, the sealed passages that Relata reserved would be trained on: open the seal first, or import into another project.',
  )
}
