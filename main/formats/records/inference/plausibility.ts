/** How much a span looks like a mention. Where a file gives offsets and no names, this tells the ways of counting apart. */
import { slice, type Span } from '../../../../shared/text.ts'
import { cachedByBody, type Body } from '../body.ts'
import { cutsWord } from '../spans.ts'

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' })

/** Where the words of a script without spaces begin, by the dictionary that comes with JavaScript. */
const listWordStarts = cachedByBody(
  ({ text }) => new Set([...Array.from(segmenter.segment(text), ({ index }) => index), text.length]),
)

const isCapitalised = (word = '') => /^\p{Lu}/u.test(word)
const isShortWord = (word = '') => /^\p{Ll}{1,3}$/u.test(word)

/** 0 for a span that cannot be a mention, and up to 1 for one that has no odd trait. */
export function judgeSpan(body: Body, span: Span): number {
  const { text } = body
  const surface = slice(text, span)
  if (surface !== surface.trim() || !surface.isWellFormed() || cutsWord(text, span)) return 0
  const words = surface.split(/\s+/)
  const [first, last] = [words[0], words.at(-1)]
  const isUnspaced = !body.tokens && /\p{Lo}/u.test(surface)
  const oddities = [
    /^[\p{P}\p{S}]/u.test(surface),
    /[\p{P}\p{S}]$/u.test(surface),
    isShortWord(last),
    isCapitalised(first) !== isCapitalised(last),
    !isCapitalised(first) && /\p{Lu}/u.test(text),
    isCapitalised(last) && /^ \p{Lu}\p{Ll}/u.test(text.slice(span.end, span.end + 3)),
    isCapitalised(first) &&
      / \p{Lu}\p{Ll}+ $/u.test(` ${text.slice(Math.max(0, span.start - 20), span.start)}`),
    isUnspaced && !listWordStarts(body).has(span.start),
    isUnspaced && !listWordStarts(body).has(span.end),
  ]
  return 1 - 0.08 * oddities.filter(Boolean).length
}
