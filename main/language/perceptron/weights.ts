/** A linear classifier: each feature has a row of weights, one for each label, and rows add up to scores. */
import type { Features } from './features.ts'

export interface Weights {
  readonly labels: readonly string[]
  /** An open-addressed table of (feature key, row) pairs, a power of two in length. Key 0 is a free slot. */
  readonly index: Int32Array
  /** Row after row: bytes once trained, floats while training. */
  readonly rows: Int8Array | Float32Array
  /** What 1 in `rows` is worth. */
  readonly unit: number
}

/** An index with room for this many features, which leaves it at most half full. */
export const emptyIndex = (features: number): Int32Array =>
  new Int32Array(4 * 2 ** Math.ceil(Math.log2(features + 1)))

/** Where a key is in an index, or the free slot where it belongs. Its high bits decide, so sorted keys fill it in order. */
export function slotOf(index: Int32Array, key: number): number {
  const mask = index.length - 2
  let slot = (key >> (Math.clz32(mask) - 1)) & mask
  while (index[slot] !== key && index[slot] !== 0) slot = (slot + 2) & mask
  return slot
}

/** The index in which `keys[i]` has row i. */
export function indexKeys(keys: Int32Array, room = keys.length): Int32Array {
  const index = emptyIndex(room)
  for (let row = 0; row < keys.length; row++) {
    const slot = slotOf(index, keys[row]!)
    index[slot] = keys[row]!
    index[slot + 1] = row
  }
  return index
}

/** The keys of an index, by row. */
export function keysOf(index: Int32Array, count: number): Int32Array {
  const keys = new Int32Array(count)
  for (let slot = 0; slot < index.length; slot += 2) {
    if (index[slot] !== 0) keys[index[slot + 1]!] = index[slot]!
  }
  return keys
}

/** Fills `scores`, which has a place for each label, and returns it. */
export function score(weights: Weights, { keys, count }: Features, scores: Float64Array): Float64Array {
  const { index, rows, unit } = weights
  const width = weights.labels.length
  for (let label = 0; label < width; label++) scores[label] = 0
  for (let i = 0; i < count; i++) {
    const slot = slotOf(index, keys[i]!)
    if (index[slot] === 0) continue
    const row = index[slot + 1]! * width
    for (let label = 0; label < width; label++) scores[label]! += rows[row + label]!
  }
  for (let label = 0; label < width; label++) scores[label]! *= unit
  return scores
}

/** The position of the highest score; of equal ones, the first. */
export function argmax(scores: Float64Array): number {
  let best = 0
  for (let label = 1; label < scores.length; label++) if (scores[label]! > scores[best]!) best = label
  return best
}
