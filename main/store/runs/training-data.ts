/** Queries that training, predicting and scoring make of the corpus. */
import type { Store } from '../store.ts'

const inDocuments = 'document_id IN (SELECT value FROM json_each(?))'

export const countAssertionsIn = (store: Store, documentIds: readonly number[]): number =>
  store.count(`assertions WHERE ${inDocuments}`, JSON.stringify(documentIds))

export const listPassageIdsIn = (store: Store, documentIds: readonly number[]): number[] =>
  store.column(`SELECT id FROM passages WHERE ${inDocuments}`, JSON.stringify(documentIds))

/** The passages that a seal of this share would take, if they were tested on. */
export const listPassageIdsUnderShare = (store: Store, share: number): number[] =>
  store.column('SELECT id FROM passages WHERE lot < ?', share)

export const listDocumentIdsUnderShare = (store: Store, share: number): number[] =>
  store.column('SELECT DISTINCT document_id FROM passages WHERE lot < ?', share)

/** The documents whose files did not list their pairs, so that Relata pairs their mentions. */
export const listAutoPairedDocumentIds = (store: Store): number[] =>
  store.column(`SELECT id FROM documents WHERE pairing <> 'given' ORDER BY id`)

export interface PairToPredict {
  readonly pairId: number
  /** Whether its file names the later mention first. */
  readonly swapped: boolean
  /** Whether its file lists it. */
  readonly listed: boolean
}

/** Lists the candidate pairs of all documents, or only of those whose files list their pairs. */
export const listPairsToPredict = (store: Store, { onlyListed }: { onlyListed: boolean }): PairToPredict[] =>
  store
    .all<{ pairId: number; swapped: number; listed: number }>(
      `SELECT p.id AS pairId, swapped, d.pairing = 'given' AND NOT proposed AS listed
       FROM candidates p JOIN stored_documents d ON d.id = p.document_id
       WHERE d.pairing = 'given' OR NOT ? ORDER BY p.id`,
      Number(onlyListed),
    )
    .map(({ pairId, swapped, listed }) => ({ pairId, swapped: swapped === 1, listed: listed === 1 }))

/** A key that is equal for pairs of the same two entities, in either order. */
export const readEntityPairKey = (store: Store, pairId: number) =>
  store.value<string>(
    `SELECT concat_ws(' ', min(first_entity_id, second_entity_id), max(first_entity_id, second_entity_id))
     FROM pairs WHERE id = ?`,
    pairId,
  )
