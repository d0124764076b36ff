/** Finds the places where a document repeats one of its names, and the tagger missed it or found only a part. */
import { contains, overlaps, slice, straightened, type Span } from '../../../shared/text.ts'
import { closedClassOf } from '../closed-classes.ts'
import { lookUp } from '../entities/lexicon.ts'
import { shippedTagger } from '../entities/tagger.ts'
import type { FoundMention, SentenceText } from './sentence.ts'

interface Repeat extends Span {
  readonly name: string
  /** Whether it would have a capital there even if it were no name. */
  readonly opensClause: boolean
  readonly replaces: boolean
  /** Whether the parse has it as a subject or an owner, and not as a part of a longer phrase. */
  readonly isActor: boolean
}

/** The words of a span, with one space between them however the text is wrapped. */
export const getName = ({ text, tokens }: SentenceText, span: Span): string =>
  straightened(
    tokens
      .filter((token) => overlaps(token, span))
      .map((token) => slice(text, token))
      .join(' '),
  )

function indexPrefixes(names: Iterable<string>): Set<string> {
  const prefixes = new Set<string>()
  for (const name of names) {
    if (!/\p{Lu}/u.test(name) || name.length < 2) continue
    for (let end = name.indexOf(' '); end > 0; end = name.indexOf(' ', end + 1))
      prefixes.add(name.slice(0, end))
    prefixes.add(name)
  }
  return prefixes
}

/** The longest names of a sentence that are clear of its mentions, or that take in whole ones of the tagger. */
function matchNames(
  { text, tokens }: SentenceText,
  found: readonly FoundMention[],
  names: ReadonlyMap<string, unknown>,
  prefixes: ReadonlySet<string>,
): Repeat[] {
  const words = tokens.map((token) => straightened(slice(text, token)))
  const repeats: Repeat[] = []
  for (let from = 0; from < words.length; from++) {
    let longest: { name: string; last: number } | undefined
    for (
      let [last, name] = [from, words[from]!];
      last < words.length && prefixes.has(name);
      name += ` ${words[++last] ?? ''}`
    )
      if (names.has(name)) longest = { name, last }
    if (!longest) continue
    const span = { start: tokens[from]!.start, end: tokens[longest.last]!.end }
    const inTheWay = found.filter((mention) => overlaps(mention, span))
    const isPart = (mention: FoundMention) =>
      mention.origin === 'tagger' && contains(span, mention) && !contains(mention, span)
    if (!inTheWay.every(isPart)) continue
    const opensClause = !/[\p{L}\p{N},]/u.test(words[from - 1] ?? '')
    const isActor = /^(?:nsubj|nmod:poss)/.test(tokens[longest.last]!.deprel ?? '')
    repeats.push({ ...span, name: longest.name, opensClause, replaces: inTheWay.length > 0, isActor })
    from = longest.last
  }
  return repeats
}

function isCommonWord(name: string): boolean {
  const word = name.toLowerCase()
  return closedClassOf.has(word) || lookUp(shippedTagger().lexicon, word).partsOfSpeech !== ''
}

/**
 * The repeats in each sentence. `names` has the number of times that each name was found. So that one mistake does not
 * spread, a name that is also a common word, or that would replace other mentions, must have been found at least as
 * often as it was missed. A firm's short name need not: it is taken if it has several words, or acts in its sentence.
 */
export function findRepeats(
  names: ReadonlyMap<string, { readonly count: number; readonly isShortForFirm?: boolean }>,
  mentions: readonly (readonly FoundMention[])[],
  sentences: readonly SentenceText[],
): Repeat[][] {
  const prefixes = indexPrefixes(names.keys())
  const repeats = sentences.map((sentence, at) => matchNames(sentence, mentions[at]!, names, prefixes))
  const missed = Map.groupBy(repeats.flat(), ({ name }) => name)
  const lowerCase = new Set<string>()
  for (const { text } of sentences)
    for (const [word] of text.matchAll(/(?<![\p{L}./@])\p{Ll}+/gu)) lowerCase.add(word)
  return repeats.map((inSentence) =>
    inSentence.filter(({ name, opensClause, replaces, isActor }) => {
      const { count, isShortForFirm } = names.get(name)!
      const isLikely =
        count >= missed.get(name)!.length || (isShortForFirm === true && (isActor || name.includes(' ')))
      if (!isCommonWord(name)) return isLikely || !replaces
      return isLikely && !(opensClause && lowerCase.has(name.toLowerCase()))
    }),
  )
}
