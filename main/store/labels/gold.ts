import type { Split } from '../../../shared/corpus.ts'
import { getGold } from '../../../shared/gold.ts'
import { noRelation, type RelationClass } from '../../../shared/relations.ts'
import { joinConditions, type Condition } from '../corpus/full-text.ts'
import { toLabel, type LabelRow } from './labels.ts'
import { sealedShare } from './seal.ts'
import { testSide, toSplit, type Side } from './splits.ts'
import type { Store } from '../store.ts'
import { tallied } from '../corpus/tallies.ts'
import { holdsTestText, mayTrain } from '../views.ts'

export interface GoldPair {
  readonly pairId: number
  readonly passageId: number
  readonly relationClasses: readonly RelationClass[]
  /** Whether it has been shown as a fact's evidence. */
  readonly shown: boolean
}

/** The pairs to train, to tune and to test on, each in the project's random order. */
export interface Gold {
  readonly train: readonly GoldPair[]
  /** The imported development split, less the pairs that hold test text. */
  readonly dev: readonly GoldPair[]
  readonly test: readonly GoldPair[]
  /** Test pairs left out because their annotators disagree. */
  readonly disputed: number
}

interface PairColumns {
  readonly pair_id: number
  readonly passage_id: number
  readonly side: Side
  readonly shuffle: number
  readonly shown: number
  readonly lot: number | null
  /** Whether it belongs to a random sample, or to a document that is labelled throughout. */
  readonly sampled: number
  /** Of a pair outside the test split: whether its own split may use its text. */
  readonly usable: number
}

/**
 * Sealed pairs are in no split, so what reads gold cannot show, score or learn them. Nor is a pair outside the test
 * split whose text is in it, or a training pair whose text is in the development split.
 */
export const readGold = (store: Store): Gold => goldIn(store, 'open')

/**
 * The same, but that a split of more than about `most` pairs is a random half, quarter and so on of itself, which
 * stays the same as labels are added. Every pair that was labelled in the app is kept.
 */
export function sampleGold(store: Store, most: Readonly<Record<'train' | 'test', number>>): Gold {
  const implied = 'stored_documents d CROSS JOIN all_pairs p ON p.document_id = d.id WHERE d.complete'
  const labelled = 'labels l CROSS JOIN all_pairs p ON p.id = l.pair_id WHERE TRUE'
  const size = Math.max(tallied(store, 'label_counts'), store.count(implied))
  if (size <= Math.min(most.train, most.test)) return readGold(store)

  const side = testSide(store)
  const tested = Math.max(...[labelled, implied].map((from) => store.count(`${from} AND +p.side = ?`, side)))
  const bound = (count: number, limit: number) => 2 ** (32 - Math.max(0, Math.ceil(Math.log2(count / limit))))
  return goldIn(store, 'open', {
    sql: `p.shuffle < iif(p.side = ?, ?, ?) OR p.drawn
      OR p.side <> ? AND EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin <> 'imported')`,
    parameters: [side, bound(tested, most.test), bound(Math.max(0, size - tested), most.train), side],
  })
}

const isTested = (store: Store): Condition => ({ sql: '+p.side = ?', parameters: [testSide(store)] })

/** For a score, which has no use for the other pairs: `train` and `dev` are empty. */
export const readTestGold = (store: Store): Gold => goldIn(store, 'open', isTested(store))

/** Only to count them, to keep an outside system's answers to them, or for a score that is recorded as a use of the seal. */
export const readSealedGold = (store: Store): Pick<Gold, 'test' | 'disputed'> =>
  sealedShare(store) === 0 ? { test: [], disputed: 0 } : goldIn(store, 'sealed', isTested(store))

export const readSealed = (store: Store): readonly GoldPair[] => readSealedGold(store).test

function goldIn(store: Store, part: 'open' | 'sealed', among: Condition = joinConditions([])): Gold {
  const columns = `p.passage_id, p.side, p.shuffle, p.shown, p.drawn OR d.complete AS sampled,
    iif(p.side = 'dev', NOT ${holdsTestText}, ${mayTrain}) AS usable,
    (SELECT lot FROM passages WHERE id = p.passage_id) AS lot`
  const labelled = Map.groupBy(
    store.all<LabelRow & PairColumns>(
      `SELECT l.pair_id, l.annotator, l.relation, l.reversed, l.origin, l.adjudicated, l.removed,
         NULL AS before_adjudication, NULL AS extra, ${columns}
       FROM labels l CROSS JOIN pairs p ON p.id = l.pair_id JOIN stored_documents d ON d.id = p.document_id
       WHERE l.origin <> 'fact' AND (${among.sql}) ORDER BY l.id`,
      ...among.parameters,
    ),
    (row) => row.pair_id,
  )
  const implied = store
    .all<PairColumns>(
      `SELECT p.id AS pair_id, ${columns}
       FROM stored_documents d CROSS JOIN candidates p ON p.document_id = d.id WHERE d.complete AND (${among.sql})`,
      ...among.parameters,
    )
    .filter((pair) => !labelled.has(pair.pair_id))

  const [tested, share] = [testSide(store), sealedShare(store)]
  const splits: Record<Split, GoldPair[]> = { train: [], dev: [], test: [] }
  let disputed = 0
  const pairs = [...implied, ...labelled.values().flatMap((rows) => rows.slice(0, 1))]
  for (const pair of pairs.sort((a, b) => a.shuffle - b.shuffle || a.pair_id - b.pair_id)) {
    const rows = labelled.get(pair.pair_id)
    const isTest = pair.side === tested
    const isSealed = isTest && pair.lot !== null && pair.lot < share
    if (isSealed !== (part === 'sealed')) continue
    if (!isTest && !pair.usable) continue
    // A test pair that somebody went looking for is no part of a random sample.
    if (isTest && !pair.sampled && !rows?.some((row) => row.origin === 'imported')) continue
    const relationClasses = rows ? activeGold(rows) : [noRelation]
    if (relationClasses === 'disputed') disputed += Number(isTest)
    else if (relationClasses.length > 0) {
      splits[toSplit(pair.side, tested)].push({
        pairId: pair.pair_id,
        passageId: pair.passage_id,
        relationClasses,
        shown: pair.shown === 1,
      })
    }
  }
  return { ...splits, disputed }
}

/** A pair whose only relation has been removed is set aside, rather than taken for "no relation". */
function activeGold(rows: readonly LabelRow[]): RelationClass[] | 'disputed' {
  const gold = getGold(rows.map(toLabel))
  if (gold === 'disputed') return gold
  return gold.filter(({ relation }) => !rows.some((row) => row.removed && row.relation === relation))
}
