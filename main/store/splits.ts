import { crc32 } from 'node:zlib'
import type { Split } from '../../shared/corpus.ts'
import { seededRandom } from '../../shared/random.ts'
import { normalise } from '../../shared/text.ts'
import { inSight } from './staging/imports.ts'
import type { Store } from './store.ts'

/** A passage is in a given split, or else is reserved for testing or open for training. */
export type Side = Split | 'reserved' | 'open'

const reservedShare = 1 / 5

/** A number in [0, 1) that depends on the text alone. */
export const lottery = (text: string): number => seededRandom(crc32(text))()

/** Drawn by its text, so that duplicates go together and later imports move nothing. */
export const sideOf = (passage: string, given: Split | undefined): Side =>
  given ?? (lottery(normalise(passage)) < reservedShare ? 'reserved' : 'open')

/** The side that is tested on. Once a test split has been imported, reserved passages train like any others. */
export const testSide = (store: Store): Side =>
  store.count('imports WHERE published AND has_test_split') > 0 ? 'test' : 'reserved'

/** How many distinct sentences of an imported test split also occur outside it, once this import is published. */
export function sentencesOnBothSides(store: Store, importId: number): number {
  const texts = (condition: string) =>
    `SELECT text FROM stored_sentences s JOIN passages p ON p.id = s.passage_id WHERE ${inSight} AND ${condition}`
  if (store.count('imports WHERE has_test_split') === 0) return 0
  return store.count(`(${texts(`side = 'test'`)} INTERSECT ${texts(`side <> 'test'`)})`, { importId })
}
