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

const findWidest = (seals: readonly { share: number }[]) => Math.max(0, ...seals.map(({ share }) => share))

/** The share of the test passages that is sealed; 0 with no seal. */
export const sealedShare = (store: Store): number => findWidest(sealsInForce(store))

/** The part of today's share that was sealed already at some time. */
export const findShareSealedBy = (store: Store, time: string): number =>
  findWidest(sealsInForce(store).filter(({ at }) => at <= time))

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

/** The parameters of `inSealedPassage` and `inSealedDocument`. */
export const readSeal = (store: Store) => ({ sealedShare: sealedShare(store), testedSide: testSide(store) })

const isSealed = 'sealed.side = :testedSide AND sealed.lot < :sealedShare'

export const inSealedPassage = (passageId: string) =>
  `(:sealedShare > 0 AND EXISTS (SELECT 1 FROM passages sealed WHERE sealed.id = ${passageId} AND ${isSealed}))`

/** An assertion is about a whole document, so one sealed passage seals it. */
export const inSealedDocument = (documentId: string) =>
  `(:sealedShare > 0 AND EXISTS (SELECT 1 FROM passages sealed WHERE sealed.document_id = ${documentId} AND ${isSealed}))`

/** The fields of a sealed pair's row are hidden, since another column may give its label again, as a number or a comment. */
export const isSealedRow = (documentId: string) =>
  `(${inSealedDocument(documentId)} AND (SELECT pairing = 'given' FROM stored_documents WHERE id = ${documentId}))`

/** SQL that uses the seal's parameters, as a condition that can be joined with others. */
export function bindSeal(store: Store, sql: string): Condition {
  const seal = readSeal(store)
  const named = /:(sealedShare|testedSide)/g
  return {
    sql: sql.replace(named, '?'),
    parameters: Array.from(sql.matchAll(named), ([, name]) => seal[name as keyof typeof seal]),
  }
}

export function sealedPassages(store: Store): Set<number> {
  const seal = readSeal(store)
  if (seal.sealedShare === 0) return new Set()
  return new Set(
    store.column(
      `SELECT sealed.id FROM passages sealed CROSS JOIN documents d ON d.id = sealed.document_id WHERE ${isSealed}`,
      seal,
    ),
  )
}

export const isSealedPassage = (store: Store, passageId: number): boolean =>
  store.value(`SELECT ${inSealedPassage(':passageId')}`, { passageId, ...readSeal(store) }) === 1

export const isSealedPair = (store: Store, pairId: number): boolean =>
  store.value(`SELECT ${inSealedPassage('p.passage_id')} FROM stored_pairs p WHERE id = :pairId`, {
    pairId,
    ...readSeal(store),
  }) === 1

/** Reserved passages train once a test split has been imported, which sealed ones must never do. */
export function refuseSealedTraining(store: Store): void {
  if (testSide(store) === 'reserved' || sealsInForce(store, 'reserved').length === 0) return
  throw new RelataError(
    'conflict',
    'Beside an imported test split, the sealed passages that Relata reserved would be trained on: open the seal first, or import into another project.',
  )
}
