/** Finds the terms of a list as runs of whole tokens, the longest first. Sorted terms stand in for a trie. */
import { normalise, squeeze, straightened, type Span } from '../../../shared/text.ts'
import type { SentenceText } from './sentence.ts'

export interface TermMatch extends Span {
  /** The listed term, where the text has a variant of it. */
  readonly name?: string
}

/**
 * Normalises a term for matching. Unicode form, curly quotes, line wraps, spaces around punctuation and the kind of a
 * dash are ignored, and so is the hyphen of a symbol such as IL-6 or TNF-α.
 */
function getKey(text: string, matchCase: boolean): string {
  const key = squeeze(straightened(text.normalize('NFKC')))
    .replace(/ ?(\p{P}) ?/gu, '$1')
    .replace(/\p{Pd}/gu, '-')
    .replace(/(?<=\p{sc=Latin})-(?=[\d\p{sc=Greek}])/gu, '')
  return matchCase ? key : key.toLowerCase()
}

/** The plural of a common noun, and a Chinese or Japanese place with its word for "city", "province" or "county". */
function listVariants(term: string): string[] {
  if (/^\p{sc=Han}{2,}$/u.test(term)) return Array.from('市省县県', (suffix) => term + suffix)
  if (!/(?:^|\s)[a-z]{4,}$/.test(term) || /[^s]s$/.test(term)) return []
  return [term.replace(/(?<=[^aeiou])y$|(?<=ss|[cs]h|x)$/, (y) => (y ? 'ie' : 'e')) + 's']
}

/** Finds the first sorted key that is not less than `key`. If any key equals or starts with `key`, this one does. */
function ceiling(sorted: readonly string[], key: string): string | undefined {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (sorted[middle]! < key) low = middle + 1
    else high = middle
  }
  return sorted[low]
}

export function termFinder(
  terms: readonly string[],
  matchCase: boolean,
): (sentence: SentenceText) => TermMatch[] {
  const listed = new Map(terms.map((term) => [getKey(term, matchCase), term]))
  const variants = new Map(
    terms.flatMap((term) => listVariants(term).map((variant) => [getKey(variant, matchCase), term])),
  )
  const keys = [...listed.keys(), ...variants.keys()].sort()
  const isPrefix = (key: string) => ceiling(keys, key)?.startsWith(key) === true

  return ({ text, tokens }) => {
    const found: TermMatch[] = []
    for (let first = 0; first < tokens.length; first++) {
      const { start } = tokens[first]!
      let match: { end: number; term: string } | undefined
      for (let last = first; last < tokens.length; last++) {
        const { end, upos } = tokens[last]!
        const key = getKey(text.slice(start, end), matchCase)
        // "Burns" is the plural of a listed "burn" only where it is no verb.
        const term = listed.get(key) ?? (upos === 'VERB' ? undefined : variants.get(key))
        // "Acme Inc" is found in "Acme Inc.", whose last token holds the full stop.
        const holdsStop = /\p{L}\.$/u.test(key) && end - tokens[last]!.start > 1
        const withoutStop = holdsStop ? listed.get(key.slice(0, -1)) : undefined
        if (term !== undefined) [match, first] = [{ end, term }, last]
        else if (withoutStop !== undefined) [match, first] = [{ end: end - 1, term: withoutStop }, last]
        if (!isPrefix(key.replace(/(?<=\p{L})-$/u, ''))) break
      }
      if (!match) continue
      const isVariant = normalise(text.slice(start, match.end)) !== normalise(match.term)
      found.push({ start, end: match.end, ...(isVariant && { name: squeeze(match.term) }) })
    }
    return found
  }
}
