/** From the offsets and names that a record gives to spans of its text. */
import type { Counting } from '../../../shared/mapping.ts'
import { normalise, slice, type Span } from '../../../shared/text.ts'
import { composed, countWhile, getOffsets } from '../common/offsets.ts'
import { listOccurrences } from '../common/places.ts'
import { countsWords } from '../tables/offsets.ts'
import { cachedByBody, splitAtPunctuation, splitAtSpaces, type Body } from './body.ts'

export interface Offsets {
  readonly start: number
  readonly end?: number
  /** The sentence from whose start they count. Left out, they count from the start of the text. */
  readonly sentence?: number
}

export const longestName = 300

/** Data sets respace their names, and some join the words with underscores. */
export const getNameKey = (name: string): string => normalise(name).replace(/[\s_]/g, '')

const convertWith = (wide?: RegExp) => cachedByBody(({ text }) => getOffsets(text, wide).toUnits)
const fromCodePoints = convertWith()
const fromUnits = () => (at: number) => at
const fromBytes = cachedByBody(({ text }) => {
  const bytes = Buffer.from(text)
  return (at: number) => (at < 0 || at > bytes.length ? NaN : bytes.toString('utf8', 0, at).length)
})

/** One record may count characters unlike the rest, as where its line breaks were changed. Only a name can show that. */
const otherConverters = [
  fromCodePoints,
  fromUnits,
  convertWith(/[\u{10000}-\u{10FFFF}]|\r\n/gu),
  convertWith(composed),
]

/** The span that offsets give. With a name, it must spell that name. */
export function findAtOffsets(
  body: Body,
  offsets: Offsets,
  counting: Counting,
  name?: string,
): Span | undefined {
  const part = offsets.sentence === undefined ? { start: 0 } : body.parts[offsets.sentence]
  if (!part) return undefined
  const start = offsets.start - counting.first
  const shift = counting.givesLength ? start : Number(counting.includesEnd) - counting.first
  const end = offsets.end === undefined ? undefined : offsets.end + shift
  if (start < 0 || (end !== undefined && end <= start)) return undefined

  if (countsWords(counting)) {
    const words = body.tokens ?? (counting.unit === 'words' ? splitAtSpaces : splitAtPunctuation)(body)
    const before = countWhile(words, (word) => word.start < part.start)
    const [first, last] = [words[before + start], words[before + (end ?? start + 1) - 1]]
    if (!first || !last) return undefined
    return confirm(body.text, first.start, end === undefined && name ? undefined : last.end, name, true)
  }
  const own = { characters: fromCodePoints, bytes: fromBytes }[counting.unit as string] ?? fromUnits
  for (const converter of name ? [own, ...otherConverters] : [own]) {
    const place = (at: number) => (part.start > 0 ? part.start + at : converter(body)(at))
    const span = confirm(body.text, place(start), end === undefined ? undefined : place(end), name, false)
    if (span) return span
  }
  return undefined
}

/** Without an end, the name gives the length. A word may carry punctuation that is no part of the name. */
function confirm(
  text: string,
  start: number,
  end: number | undefined,
  name: string | undefined,
  isWords: boolean,
) {
  if (name && (end === undefined || isWords)) {
    const limit = end ?? start + 2 * name.length + 2
    const span = findNameIn(text.slice(start, limit), name)
    const around = span && text.slice(start, start + span.start) + text.slice(start + span.end, end ?? 0)
    if (!span || (isWords ? /[\p{L}\p{N}]/u.test(around ?? '') : span.start > 0)) return undefined
    return { start: start + span.start, end: start + span.end }
  }
  const span = { start, end: end ?? start + 1 }
  const surface = slice(text, span)
  if (!(span.end <= text.length) || !surface.trim()) return undefined
  if (!name || surface === name) return span
  // Offsets that take in a space beside the name are off by one.
  return surface === surface.trim() && getNameKey(surface) === getNameKey(name) ? span : undefined
}

const findNameIn = (words: string, name: string): Span | undefined =>
  words.startsWith(name) ? { start: 0, end: name.length } : findName(words, name)[0]

/** Every place where a name stands as whole words, however it is spaced. */
export function findName(text: string, written: string): Span[] {
  const name = written.trim()
  const letters = Array.from(name.replace(/[\s_]/g, ''))
  if (name.length > longestName || letters.length === 0) return []
  const [opening = ''] = /[\p{L}\p{N}]/u.exec(name) ?? []
  if (!text.includes(opening) && !text.toLowerCase().includes(opening.toLowerCase())) return []
  const exact = listOccurrences(name, text).filter((span) => !cutsWord(text, span))
  if (exact.length > 0) return exact
  const pattern = letters.map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')).join('[\\s_]*')
  return Array.from(text.matchAll(new RegExp(pattern, 'gi')), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  })).filter((span) => !cutsWord(text, span))
}

/** Only scripts with upper and lower case are sure to put spaces between their words. */
export const cutsWord = (text: string, { start, end }: Span): boolean =>
  [start, end].some(
    (at) => at > 0 && /^(\p{Cased}{2}|\d{2}|.[\u0300-\u036f])$/u.test(text.slice(at - 1, at + 1)),
  )
