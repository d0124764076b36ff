/** Python tools count code points; Relata counts UTF-16 units, of which an emoji takes two. */
export interface Offsets {
  /** An offset past the end of the text stays past it. */
  readonly toUnits: (codePoints: number) => number
  readonly toCodePoints: (units: number) => number
}

/**
 * A pattern for `createOffsetConverter`, for offsets that were counted before the text's accents became separate
 * characters.
 */
export const composed = /[\u{10000}-\u{10FFFF}]|[^](?=[\u0300-\u036f\u3099\u309a])/gu

/** `wide` matches the pairs of UTF-16 units that a tool counts as one character. */
export function getOffsets(text: string, wide = /[\u{10000}-\u{10FFFF}]/gu): Offsets {
  const wideAtUnit = Array.from(text.matchAll(wide), ({ index }) => index)
  const wideAtCodePoint = wideAtUnit.map((unit, before) => unit - before)
  return {
    toUnits: (codePoints) => codePoints + countWhile(wideAtCodePoint, (at) => at < codePoints),
    toCodePoints: (units) => units - countWhile(wideAtUnit, (at) => at < units),
  }
}

export type OffsetUnit = 'codePoints' | 'units' | 'bytes'

/** For each thing that a file may count, a function that makes the converter of its offsets in a text to ours. */
export const unitConverters: Record<OffsetUnit, (text: string) => (offset: number) => number> = {
  units: () => (offset) => offset,
  codePoints: (text) => getOffsets(text).toUnits,
  bytes(text) {
    let surplus = 0
    const wide = Array.from(text.matchAll(/\P{ASCII}/gu), ({ index, 0: sign }) => {
      surplus += Buffer.byteLength(sign) - sign.length
      return { endByte: index + sign.length + surplus, surplus }
    })
    return (offset) => offset - (wide[countWhile(wide, ({ endByte }) => endByte <= offset) - 1]?.surplus ?? 0)
  },
}

/** By binary search, the length of the leading run of items that pass a test which no later item passes. */
export function countWhile<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (passes(items[middle] as T)) low = middle + 1
    else high = middle
  }
  return low
}
