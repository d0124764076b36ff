/** The shares that a project has handed out, and the overlap: the pairs that two annotators label independently. */
import type { ShareRecord } from '../../../shared/corpus.ts'
import { RelataError } from '../../../shared/errors.ts'
import type { ShareView } from '../../../shared/views/campaigns.ts'
import { testSide } from '../labels/splits.ts'
import { inSight } from '../staging/imports.ts'
import type { Store } from '../store.ts'

/** The condition that the pair `p` is in a share that has not been recalled. */
export const isOut = `EXISTS (
  SELECT 1 FROM share_pairs m CROSS JOIN stored_shares s ON s.id = m.share_id WHERE m.pair_id = p.id AND NOT s.recalled)`

/** The condition that the pair `p` is in the overlap, and still needs an independent label by the annotator `?`. */
export const needsAnnotation = `id IN (SELECT pair_id FROM overlap_pairs)
  AND (SELECT count(DISTINCT annotator) < 2 AND NOT total(annotator = ?) FROM labels WHERE pair_id = p.id)`

export const needsAnnotationBy = (store: Store, pairId: number, annotator: string): boolean =>
  store.count(`stored_pairs p WHERE id = ? AND ${needsAnnotation}`, pairId, annotator) > 0

type ShareRow<Share> = Omit<Share, 'recalled'> & { readonly recalled: number }

/** In the order in which they were handed out. */
export const listShares = (store: Store): ShareView[] =>
  store
    .all<ShareRow<ShareView>>(
      `SELECT s.key AS id, s.annotator,
         (SELECT count(*) FROM share_pairs WHERE share_id = s.id) AS pairs,
         (SELECT count(*) FROM share_sentences WHERE share_id = s.id) AS sentences,
         (SELECT count(*) FROM share_pairs m WHERE share_id = s.id
            AND EXISTS (SELECT 1 FROM labels WHERE pair_id = m.pair_id AND annotator = s.annotator)) +
         (SELECT count(*) FROM share_sentences m WHERE share_id = s.id
            AND EXISTS (SELECT 1 FROM markings WHERE sentence_id = m.sentence_id AND annotator = s.annotator)) AS merged,
         s.recalled
       FROM shares s WHERE pairs + sentences > 0 ORDER BY s.id`,
    )
    .map((row) => ({ ...row, recalled: row.recalled === 1 }))

export function shareWithId(store: Store, id: string): ShareView {
  const share = listShares(store).find((each) => each.id === id)
  if (!share) throw new RelataError('not-found', `The project has handed out no share "${id}".`)
  return share
}

/** To be called inside an action. */
export function recallShare(store: Store, { id }: ShareRecord): void {
  store.run('UPDATE stored_shares SET recalled = 1 WHERE id IN (SELECT id FROM shares WHERE key = ?)', id)
}

/** The id of a share's row, which is made if it is new. A share that the project already has keeps its state. */
export const internShare = (
  store: Store,
  { id: key, annotator, recalled }: ShareRecord,
  importId: number,
): number =>
  store.value(`SELECT id FROM stored_shares WHERE key = :key AND ${inSight}`, { key, importId }) ??
  store.insert('stored_shares', { import_id: importId, key, annotator, recalled })

/** A share gains only the pairs that it lacks. */
export function addToShare(store: Store, share: ShareRecord, pairIds: readonly number[], importId = 0): void {
  const shareId = internShare(store, share, importId)
  const stored = `stored_share_pairs WHERE pair_id = :pairId AND +share_id = :shareId AND ${inSight}`
  for (const pairId of pairIds)
    if (store.count(stored, { pairId, shareId, importId }) === 0)
      store.insert('stored_share_pairs', { import_id: importId, share_id: shareId, pair_id: pairId })
}

export function addToOverlap(store: Store, pairIds: readonly number[], importId = 0): void {
  for (const pairId of pairIds)
    if (
      store.count(`stored_overlap_pairs WHERE pair_id = :pairId AND ${inSight}`, { pairId, importId }) === 0
    )
      store.insert('stored_overlap_pairs', { import_id: importId, pair_id: pairId })
}

export const isInOverlap = (store: Store, pairId: number): boolean =>
  store.count('overlap_pairs WHERE pair_id = ?', pairId) > 0

export const readSharesWithPair = (store: Store, pairId: number): ShareRecord[] =>
  store
    .all<ShareRow<ShareRecord>>(
      `SELECT s.key AS id, s.annotator, s.recalled FROM share_pairs m CROSS JOIN shares s ON s.id = m.share_id
       WHERE m.pair_id = ? ORDER BY s.id`,
      pairId,
    )
    .map((row) => ({ ...row, recalled: row.recalled === 1 }))

/**
 * Maps the key under which a share's file knows each pair to the pair's id. A key is made of hashes that no edit
 * changes, because a project that is exported and imported again gives its rows new ids.
 */
export function byKey(store: Store, pairIds: readonly number[]): Map<string, number> {
  const pairs = store.all<{ id: number; hashes: string }>(
    `SELECT p.id, d.fingerprint || p.shuffle AS hashes FROM stored_pairs p JOIN stored_documents d ON d.id = p.document_id
     WHERE p.id IN (SELECT value FROM json_each(?)) ORDER BY p.id`,
    JSON.stringify(pairIds),
  )
  return keyByHashes(pairs)
}

/** Items with the same hashes are told apart by their order. */
export function keyByHashes(items: readonly { id: number; hashes: string }[]): Map<string, number> {
  const duplicates = Map.groupBy(items, ({ hashes }) => hashes).values()
  return new Map(
    duplicates.flatMap((group) => group.map(({ id, hashes }, copy) => [`${hashes}.${copy}`, id])),
  )
}

export const pairsOfShare = (store: Store, { id }: ShareRecord): number[] =>
  store.column('SELECT pair_id FROM shares s JOIN share_pairs m ON m.share_id = s.id WHERE s.key = ?', id)

/** So many items of one side, for an annotator's overlap. */
export interface OverlapRequest {
  readonly annotator: string
  readonly size: number
  readonly isTest: boolean
}

/** The first candidates in the random order that meet a condition, and that the annotator neither has labelled nor holds. */
const findUnseenPairs = (store: Store, condition: string, { isTest, ...parameters }: OverlapRequest) =>
  store.column(
    `SELECT p.id FROM candidates p JOIN stored_documents d ON d.id = p.document_id
     WHERE p.side ${isTest ? '=' : '<>'} :tested AND ${condition}
       AND NOT EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND annotator = :annotator)
       AND NOT EXISTS (
         SELECT 1 FROM share_pairs m CROSS JOIN stored_shares s ON s.id = m.share_id
         WHERE m.pair_id = p.id AND s.annotator = :annotator AND NOT s.recalled)
     ORDER BY p.shuffle, p.id LIMIT :size`,
    { ...parameters, tested: testSide(store) },
  )

/**
 * Pairs that others have labelled. A test pair that somebody chose by hand is left out, because it must not join the
 * random test sample by way of a share.
 */
export const findLabelledForOverlap = (store: Store, request: OverlapRequest): number[] =>
  findUnseenPairs(
    store,
    `(d.complete OR EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin <> 'fact'
       AND (origin = 'imported' OR p.drawn OR p.side <> :tested OR p.id IN (SELECT pair_id FROM overlap_pairs))))`,
    request,
  )

/** Pairs of earlier shares' overlaps that nobody has labelled yet, and that are not among the free pairs. */
export const findWaitingOverlap = (store: Store, request: OverlapRequest): number[] =>
  findUnseenPairs(
    store,
    `p.id IN (SELECT pair_id FROM overlap_pairs EXCEPT SELECT pair_id FROM labels) AND NOT d.complete AND ${isOut}`,
    request,
  )
