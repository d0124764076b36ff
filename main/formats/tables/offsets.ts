/** The ways in which a table may count offsets, and the choice of the one that fits its rows. */
import { offsetUnits, type Counting } from '../../../shared/mapping.ts'
import { slice, type Span } from '../../../shared/text.ts'
import { getOffsets } from '../common/offsets.ts'
import { isNamed, listOccurrences } from '../common/places.ts'
import { parseWholeNumber } from './cells.ts'

export const usualCounting: Counting = { unit: 'characters', first: 0, includesEnd: false }

/** The likeliest first. Those who count from 1 mostly include the end. */
export const countings: readonly Counting[] = offsetUnits.flatMap((unit) => [
  unit === 'characters' ? usualCounting : { unit, first: 0, includesEnd: false },
  { unit, first: 0, includesEnd: true },
  { unit, first: 1, includesEnd: true },
  { unit, first: 1, includesEnd: false },
])

export const countsWords = ({ unit }: Counting): boolean => unit === 'words' || unit === 'tokens'

/** As the table writes them. At least one is given. */
export interface GivenOffsets {
  readonly start?: number
  readonly end?: number
}

/** Undefined unless the offsets are whole numbers. The start's cell may hold both, as "4-9" or "[4, 9]". */
export function parseOffsets(startCell: string, endCell: string): GivenOffsets | undefined {
  const both = endCell
    ? null
    : /^[[(]\s*(\d+)[\s,;:-]+(\d+)\s*[\])]$|^(\d+)(?:\s*[-–:;\s]|,\s)\s*(\d+)$/.exec(startCell)
  const cells = both ? [both[1] ?? both[3], both[2] ?? both[4]] : [startCell, endCell]
  const [start, end] = cells.map((cell) => (cell ? (parseWholeNumber(cell) ?? NaN) : undefined))
  return Number.isNaN(start) || Number.isNaN(end) || (start ?? end) === undefined ? undefined : { start, end }
}

/**
 * The span that the offsets give under one way of counting, if it matches the name. Without a name, it must be whole
 * words.
 */
export function findAgreedSpan(
  text: string,
  name: string,
  given: GivenOffsets,
  counting: Counting,
): Span | undefined {
  const start = given.start === undefined ? undefined : given.start - counting.first
  const end = given.end === undefined ? undefined : given.end - counting.first + Number(counting.includesEnd)
  const span = countsWords(counting)
    ? spanOfWords(text, name, { start, end }, counting)
    : spanOfCharacters(text, name, { start, end }, counting)
  if (!span || span.start < 0 || span.end <= span.start || span.end > text.length) return undefined
  const surface = slice(text, span)
  if (surface !== surface.trim()) return undefined
  const cutsWord = (at: number) => at > 0 && /^[\p{Cased}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1))
  return (name ? isNamed(text, span, name) : !cutsWord(span.start) && !cutsWord(span.end)) ? span : undefined
}

function spanOfCharacters(
  text: string,
  name: string,
  offsets: GivenOffsets,
  { unit }: Counting,
): Span | undefined {
  const toUnits = (at: number) => {
    if (unit === 'characters') return getOffsets(text).toUnits(at)
    if (unit !== 'bytes' || at < 0) return at
    return at > Buffer.byteLength(text) ? Infinity : Buffer.from(text).toString('utf8', 0, at).length
  }
  const [start, end] = [offsets.start, offsets.end].map((at) => (at === undefined ? at : toUnits(at)))
  if (start !== undefined) return { start, end: end ?? start + name.length }
  return end === undefined ? undefined : { start: end - name.length, end }
}

function spanOfWords(
  text: string,
  name: string,
  { start, end }: GivenOffsets,
  { unit }: Counting,
): Span | undefined {
  const pattern = unit === 'words' ? /\S+/g : /[\p{L}\p{N}\p{M}]+|\S/gu
  const words = Array.from(text.matchAll(pattern), ({ index, 0: word }) => ({
    start: index,
    end: index + word.length,
  }))
  const [first, last] = [words[start ?? -1], words[(end ?? 0) - 1]]
  if (!name) {
    const closing = end === undefined ? first : last
    return first && closing && { start: first.start, end: closing.end }
  }
  // A word may carry punctuation that is no part of the name.
  const holds = (word: Span | undefined, at: number) =>
    word !== undefined && word.start <= at && at < word.end
  return listOccurrences(name, text).find(
    (span) =>
      (start === undefined || holds(first, span.start)) && (end === undefined || holds(last, span.end - 1)),
  )
}

export interface PlacedName {
  readonly text: string
  readonly name: string
  readonly offsets: GivenOffsets
}

/** The usual counting, unless another fits more of the arguments, and nearly all of them. */
export function chooseCounting(sample: readonly PlacedName[]): Counting {
  let best = { counting: usualCounting, fitting: -1 }
  for (const counting of countings) {
    const fitting = sample.filter(({ text, name, offsets }) =>
      findAgreedSpan(text, name, offsets, counting),
    ).length
    const isEnough = counting === usualCounting || fitting >= 0.8 * sample.length
    if (isEnough && fitting > best.fitting) best = { counting, fitting }
    if (best.fitting >= 0.9 * sample.length) break
  }
  return best.counting
}
