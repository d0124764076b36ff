/** What the splits have in common, and what is kept out of training for that reason. */
import type { Split } from '../../../shared/corpus.ts'
import { sealedShare, type TestPart } from './seal.ts'
import { listSides, testSide, type Side } from './splits.ts'
import { inSight } from '../staging/imports.ts'
import type { Store } from '../store.ts'
import { holdsHeldOutText, holdsTestText, isLabelled, wasTested } from '../views.ts'

export interface SplitOverlap {
  /** Distinct sentences of the test split that also occur outside it. */
  readonly sharedSentences: number
  /** Labelled pairs outside the test split that are not used, because they stand in such a sentence. */
  readonly withheldPairs: number
  /** Distinct sentences of the development split that the training split has too. */
  readonly sharedDevSentences: number
  /** The other labelled training pairs that do not train, because they stand in such a sentence. */
  readonly withheldForDev: number
  /** Pairs that were tested on before a test split was imported. They are neither trained nor tested on. */
  readonly formerTestPairs: number
}

/** Reads the whole test split, so it is for jobs. */
export function readSplitOverlap(store: Store): SplitOverlap {
  const tested = testSide(store)
  const sharedSentences = countSharedSentences(store, tested, 'test', ['train', 'dev'])
  const sharedDevSentences = countSharedSentences(store, tested, 'dev', ['train'])
  const labelled = `candidates p WHERE side <> ? AND ${isLabelled}`
  return {
    sharedSentences,
    withheldPairs: sharedSentences === 0 ? 0 : store.count(`${labelled} AND ${holdsTestText}`, tested),
    sharedDevSentences,
    withheldForDev:
      sharedDevSentences === 0
        ? 0
        : store.count(
            `${labelled} AND side <> 'dev' AND ${holdsHeldOutText} AND NOT ${holdsTestText}`,
            tested,
          ),
    formerTestPairs: tested === 'test' ? countReservedPairs(store).tested : 0,
  }
}

/**
 * Counts the distinct sentences of one split that some others have too. With a `staged` import, it counts only those of
 * which the import brings a copy, as they will be once it is published. Bare text repeats its headings, so beside
 * Relata's own split such a copy counts only if it has mentions.
 */
export function countSharedSentences(
  store: Store,
  tested: Side,
  split: Exclude<Split, 'train'>,
  others: readonly Split[],
  staged?: { importId: number; afterSentenceId: number },
): number {
  const copies = `SELECT 1 FROM sentence_keys c WHERE c.text_key = k.text_key AND ${inSight}`
  const hasMentions = 'EXISTS (SELECT 1 FROM stored_mentions WHERE sentence_id = c.sentence_id)'
  const side = split === 'test' ? tested : split
  return store.count(
    `(SELECT DISTINCT text_key FROM sentence_keys
      WHERE ${staged ? 'sentence_id > :afterSentenceId AND import_id = :importId' : 'side = :side'}) k
     WHERE EXISTS (${copies} AND c.side = :side)
       AND EXISTS (${copies} AND c.side IN ${listSides(tested, ...others)} AND ${staged && side === 'reserved' ? hasMentions : 'TRUE'})`,
    { side, importId: 0, ...staged },
  )
}

/** Counts those of some test pairs that have a mention in a sentence which also occurs outside the test split. */
export const countPairsWithCopies = (store: Store, pairIds: readonly number[]): number =>
  store.count(
    `json_each(:pairIds) ids CROSS JOIN stored_pairs p ON p.id = ids.value WHERE EXISTS (
       SELECT 1 FROM stored_mentions m CROSS JOIN sentence_keys own ON own.sentence_id = m.sentence_id
       WHERE m.id IN (p.first_id, p.second_id) AND EXISTS (
         SELECT 1 FROM sentence_keys c
         WHERE c.text_key = own.text_key AND ${inSight} AND c.side NOT IN ${listSides(testSide(store), 'test')}))`,
    { pairIds: JSON.stringify(pairIds), importId: 0 },
  )

/** Counts the pairs of some test documents that were shown as evidence, and those whose sentence has such a copy. */
export function countExposedPairs(store: Store, documentIds: readonly number[]) {
  const pairs = store.all<{ id: number; shown: number }>(
    'SELECT p.id, p.shown FROM json_each(?) ids CROSS JOIN pairs p ON p.document_id = ids.value',
    JSON.stringify(documentIds),
  )
  return {
    shownAsEvidence: pairs.filter(({ shown }) => shown).length,
    alsoInTraining: countPairsWithCopies(
      store,
      pairs.map(({ id }) => id),
    ),
  }
}

/** The labelled pairs of the passages that Relata reserved, by whether they have been tested on. */
export function countReservedPairs(store: Store): { tested: number; untested: number } {
  const labelled = `candidates p WHERE side = 'reserved' AND ${isLabelled}`
  const tested = store.count(`${labelled} AND ${wasTested}`)
  return { tested, untested: store.count(labelled) - tested }
}

/** Test pairs that somebody skipped and nobody has labelled, in one part of the test split. */
export const countSkippedTestPairs = (store: Store, part: TestPart = 'open'): number =>
  store.count(
    `(SELECT DISTINCT pair_id FROM marks WHERE skipped) m CROSS JOIN unlabelled p ON p.id = m.pair_id
     WHERE +p.side = ? AND coalesce((SELECT lot FROM passages WHERE id = p.passage_id), 1) ${part === 'open' ? '>=' : '<'} ?`,
    testSide(store),
    sealedShare(store),
  )

/** Whether any document is in the development split, or will be once an import is published. */
export const hasDevelopmentSplit = (store: Store, importId = 0): boolean =>
  store.count(`(SELECT 1 FROM stored_documents WHERE split = 'dev' AND ${inSight} LIMIT 1)`, { importId }) > 0
