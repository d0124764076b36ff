import { split, type Split } from '../../../shared/corpus.ts'
import { normalise } from '../../../shared/text.ts'
import { lottery } from './lots.ts'
import type { Store } from '../store.ts'

/** A passage is in a given split, or else is reserved for testing or open for training. */
export type Side = Split | 'reserved' | 'open'

const sides: readonly Side[] = [...split.options, 'reserved', 'open']

const reservedShare = 1 / 5

export { lottery }

/** Drawn by its text, so that duplicates go together and later imports move nothing. */
export const drawSide = (passage: string, given: Split | undefined): Side =>
  given ?? (lottery(normalise(passage)) < reservedShare ? 'reserved' : 'open')

/** The side that is tested on. Once a test split has been imported, it alone is. */
export const testSide = (store: Store): Side =>
  store.count('imports WHERE published AND has_test_split') > 0 ? 'test' : 'reserved'

/** The split that the project uses a side in. */
export const toSplit = (side: Side, tested: Side): Split =>
  side === tested ? 'test' : side === 'dev' ? 'dev' : 'train'

/** The sides of some splits, as an SQL list. */
export const listSides = (tested: Side, ...splits: Split[]): string =>
  `(${sides.flatMap((side) => (splits.includes(toSplit(side, tested)) ? `'${side}'` : [])).join()})`
