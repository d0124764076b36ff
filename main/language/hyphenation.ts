/**
 * Joins the lines of printed text. A hyphen at the end of a line may be the word's own or the printer's: the document's
 * spelling of the word elsewhere decides, then WordNet, and then whether the document divides words at all.
 */
import { closedClassOf } from './closed-classes.ts'
import { isInDictionary, listSenses } from './wordnet.ts'

/** What stands between two lines once they are joined, and whether the first loses its last character. */
export interface Joint {
  readonly dropsHyphen: boolean
  readonly space: '' | ' '
}

const [spaced, closed, mended]: [Joint, Joint, Joint] = [
  { dropsHyphen: false, space: ' ' },
  { dropsHyphen: false, space: '' },
  { dropsHyphen: true, space: '' },
]

/** Scripts that put no space between words, with their punctuation. */
export const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\uff00-\uffefー]/u

const word = /[\p{L}\p{M}\d]+(?:-[\p{L}\p{M}\d]+)*/gu
/** English endings that are also words. */
const endings =
  /^(?:able|ably|ages?|ally|ance|ants?|ates?|ions?|ism|ists?|less|ness|ships?|hood|ful|tic|ton|son|man|ley|land|ford|ted|ting|ding|ring|king|sing|ping|ling|ers?|ies|ing|ment|ments)$/
/** English prefixes that are also words, and are seldom written with a hyphen. */
const prefixes =
  /^(?:con|com|pro|per|dis|mis|sub|out|over|under|inter|trans|super|micro|bio|auto|para|poly|mono|hyper|hypo|for|fore)$/
const conjunctions = /^(?:and|or|to|und|oder|bzw|en|of|och|og|eller)$/

const getEnding = (line: string) => /[\p{L}\p{M}\d]*$/u.exec(line.slice(-60).replace(/-$/, ''))![0]
const getOpening = (line: string) => /^[\p{L}\p{M}\d]*/u.exec(line)![0]

const isCommon = (text: string) => closedClassOf.has(text) || listSenses(text).some(({ count }) => count > 0)

/** Counts the words, and the pairs that a hyphen joins, but for those at a break between lines. */
function countWords(paragraphs: readonly (readonly string[])[]): Map<string, number> {
  const counts = new Map<string, number>()
  const add = (key: string) => counts.set(key, (counts.get(key) ?? 0) + 1)
  for (const lines of paragraphs)
    for (const [index, line] of lines.entries()) {
      const from = index > 0 ? getOpening(line).length : 0
      const to = line.endsWith('-') ? -getEnding(line).length - 1 : undefined
      for (const [compound] of line.slice(from, to).toLowerCase().matchAll(word)) {
        const parts = compound.split('-')
        parts.forEach(add)
        for (let at = 1; at < parts.length; at++) add(`${parts[at - 1]!}-${parts[at]!}`)
      }
    }
  return counts
}

/** Whether a web address is broken between the two lines. */
function breaksAddress(line: string, next: string): boolean {
  const [ending, opening] = [/\S*$/.exec(line)![0], /^\S*/.exec(next)![0]]
  if (/https?:$/.test(ending)) return opening.startsWith('//')
  if (!/https?:\/|www\.|\w\.\w+\//.test(ending)) return false
  return (
    /[-_=?&#~]$|\/\/$/.test(ending) ||
    (/[./]$/.test(ending) && /^[a-z\d~][^\s]*[/._]\w|^\w+\/|^(?:html?|pdf|org|com)\b/.test(opening))
  )
}

/** Returns the function that says how two lines of these paragraphs join. */
export function createLineJoiner(
  paragraphs: readonly (readonly string[])[],
): (line: string, next: string) => Joint {
  const counts = countWords(paragraphs)
  const count = (text: string) => counts.get(text) ?? 0
  const isKnown = (text: string) => count(text) > 0 || isInDictionary(text)
  const getHalves = (line: string, next: string) =>
    [getEnding(line).toLowerCase(), getOpening(next).toLowerCase()] as const

  /** Whether the two halves are one word, if anything is known of them. */
  function lookUp(first: string, second: string): boolean | undefined {
    const [solid, hyphenated] = [count(first + second), count(`${first}-${second}`)]
    if (solid + hyphenated > 0) return solid >= hyphenated
    if (count(`${first}${second}s`) + count((first + second).replace(/s$/, '')) > 0) return true
    if (isInDictionary(first + second)) return true
    return isInDictionary(`${first}-${second}`) ? false : undefined
  }

  const verdicts = paragraphs.flatMap((lines) =>
    lines.flatMap((line, index) =>
      /\p{L}-$/u.test(line) && lines[index + 1] ? [lookUp(...getHalves(line, lines[index + 1]!))] : [],
    ),
  )
  const dividesWords = verdicts.includes(true) || verdicts.filter((verdict) => verdict === false).length < 3

  function joinAtHyphen(line: string, next: string): Joint {
    const [first, second] = getHalves(line, next)
    if (!first || !second) return first ? closed : spaced
    const isOneWord = lookUp(first, second)
    if (isOneWord !== undefined) return isOneWord ? mended : closed
    if (/(?:^|\s)Ma?c-$/.test(line)) return mended
    if (conjunctions.test(second) && next.charAt(second.length) === ' ') return spaced
    const isInCapitals = /\p{Lu}{2}-$/u.test(line)
    if (!dividesWords || first.length < 2 || /\d$/.test(first) || /^\d/.test(second)) return closed
    if (/^\p{Lu}/u.test(next) ? !(isInCapitals && /^\p{Lu}{2}/u.test(next)) : isInCapitals) return closed
    if (endings.test(second) || prefixes.test(first)) return mended
    // A printer does not divide a word that has a hyphen already.
    const isInCompound = line.slice(0, -first.length - 1).endsWith('-') || next.charAt(second.length) === '-'
    // A short rare word is more likely to be a syllable.
    const isWord = second.length > 4 || count(second) > 0 ? isInDictionary : isCommon
    const areWords = isKnown(first) && isWord(second)
    return areWords && (isInCompound || (first.length > 2 && second.length > 2)) ? closed : mended
  }

  return (line, next) => {
    if (line.endsWith('\u00ad')) return mended
    if (breaksAddress(line, next)) return closed
    if (line.endsWith('-')) return joinAtHyphen(line, next)
    if (/\S[–—/]$/.test(line) || /^—\S/.test(next)) return closed
    if (unspaced.test(line.slice(-1)) && unspaced.test(next.charAt(0))) return closed
    // A soft hyphen may have been lost, which leaves a half that is no word.
    const [first, second] = getHalves(line, next)
    const mayBeHalves = /\p{Ll}$/u.test(line) && /^\p{Ll}{2}/u.test(next) && first.length > 1
    return mayBeHalves && !isKnown(second) && isKnown(first + second) ? closed : spaced
  }
}
