/**
 * Tools, and versions of one tool, disagree on what an offset counts: code points or UTF-16 units, and
 * a CRLF as one or two. A document is read in the way that best fits all of its mentions.
 */
import { slice, type Span } from '../../../shared/text.ts'
import { composed, getOffsets } from './offsets.ts'
import { broken, spanWithin } from './records.ts'

/** A mention as a file gives it, with its words if the file repeats them. */
export interface Quoted {
  readonly spans: readonly Span[]
  readonly quote?: string | null
}

/** Each way of counting, as a pattern for the two UTF-16 units that it counts as one. */
const countings = {
  codePoints: /[\u{10000}-\u{10FFFF}]/gu,
  units: /(?!)/g,
  codePointsWithoutReturns: /[\u{10000}-\u{10FFFF}]|\r\n/gu,
  unitsWithoutReturns: /\r\n/g,
  composed,
}

/**
 * Returns a function that finds a mention's spans in the text. A mention that does not fit is a broken record. Where
 * two ways of counting fit equally, `usual` wins.
 */
export function spanReader(
  text: string,
  mentions: readonly Quoted[],
  usual: 'codePoints' | 'units' = 'codePoints',
  assume?: (note: string) => void,
) {
  const converters = [countings[usual], ...Object.values(countings)].map((wide) => converter(text, wide))
  // A byte order mark, which we drop, is a character to some tools.
  if (mentions.every(({ quote }) => quote)) converters.push(converter(text, countings[usual], 1))
  const findBest = (candidates: typeof converters) =>
    candidates
      .map((convert) => ({
        convert,
        fitting: mentions.filter(({ spans, quote }) => fits(text, spans.map(convert), quote)).length,
      }))
      .reduce((best, next) => (next.fitting > best.fitting ? next : best))
  const exclusive = findBest(converters)
  // A script may have written inclusive ends. Where the file quotes no words, only several cut words show that.
  const inclusive =
    exclusive.fitting < mentions.length / 2 && (mentions.length > 1 || mentions[0]?.quote)
      ? findBest(
          converters.map(
            (convert) =>
              ({ start, end }: Span) =>
                convert({ start, end: end + 1 }),
          ),
        )
      : undefined
  const includesEnd = inclusive?.fitting === mentions.length
  if (includesEnd)
    assume?.(
      'Some offsets were taken to include their last character, since only then do they fit the words.',
    )
  const { convert } = includesEnd ? inclusive : exclusive
  return ({ spans, quote }: Quoted, what: string): Span[] => {
    const found = spans.map((span) => spanWithin(text, convert(span), what))
    if (quote && bare(wordsAt(text, found)) !== bare(quote))
      broken(
        `${what} should be "${quote.slice(0, 60)}", but the text there is "${wordsAt(text, found).slice(0, 60)}".`,
      )
    return found
  }
}

function converter(text: string, wide: RegExp, skipped = 0): (span: Span) => Span {
  const { toUnits } = getOffsets(text, wide)
  return ({ start, end }) => ({ start: toUnits(start - skipped), end: toUnits(end - skipped) })
}

const wordsAt = (text: string, spans: readonly Span[]) => spans.map((span) => slice(text, span)).join(' ')

/** Tools respace a quotation, escape its line breaks and blank its quotation marks. */
const bare = (words: string) => words.replace(/\\n|[\s"]/g, '')

/** Whether spans spell their quotation or, without one, lie on the bounds of words. */
export function fits(text: string, spans: readonly Span[], quote?: Quoted['quote']): boolean {
  if (quote) return wordsAt(text, spans).replace(/\s/g, ' ') === quote.replace(/\s/g, ' ')
  const cutsWord = (at: number) =>
    at > 0 && /^[\p{Cased}\d\u0300-\u036f]{2}$/u.test(text.slice(at - 1, at + 1))
  return spans.every(({ start, end }) => {
    const words = text.slice(start, end)
    return (
      end <= text.length &&
      words.isWellFormed() &&
      words === words.trim() &&
      !cutsWord(start) &&
      !cutsWord(end)
    )
  })
}
