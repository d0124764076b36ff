/**
 * Finds the abbreviations that a text defines, as "long form (SF)" or "SF (long form)", by the method of Schwartz and
 * Hearst (2003). Each letter of the short form must be found in the long form, in order, the first at a word's start.
 */
import { isByUserRule } from '../../../shared/corpus.ts'
import { contains, overlaps, slice, squeeze, type Span } from '../../../shared/text.ts'
import type { SentenceText } from '../mentions/sentence.ts'
import { isInDictionary } from '../wordnet.ts'
import { isGuessed, type Alias, type ChainMention, type Name } from './mentions.ts'

interface Definition {
  readonly short: Span
  /** The words that may hold the long form, which ends where they do. */
  readonly window: Span
}

const bracketed = /[([（]\s*["“]?([^()[\]（）;,"”]{2,80}?)["”]?\s*(?:[)\]）]|[;,]\s)/dgu
const alphanumeric = /[\p{L}\p{N}]/u

const isShortForm = (text: string) =>
  text.length <= 10 && /^[\p{L}\p{N}][^\s=<>%]*(?: [^\s=<>%]+)?$/u.test(text) && /\p{Lu}/u.test(text)

/** A long form may spell a Greek letter out: "transforming growth factor beta (TGF-β)". */
const greekInitials = new Map(Object.entries({ α: 'a', β: 'b', γ: 'g', δ: 'd', ε: 'e', κ: 'k' }))

/** Where the shortest long form of `short` starts in `words`, or -1. */
export function findLongForm(short: string, words: string): number {
  const letters =
    short
      .replace(/(?<=\p{Lu})s$/u, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]/gu) ?? []
  let at = words.length
  for (let index = letters.length - 1; index >= 0; index--) {
    const fits = () =>
      [letters[index], greekInitials.get(letters[index]!)].includes(words.charAt(at).toLowerCase()) &&
      (index > 0 || !alphanumeric.test(words.charAt(at - 1)))
    do at--
    while (at >= 0 && !fits())
    if (at < 0) return -1
  }
  const long = words.slice(at).split(' ')
  const isPlausible = long.length <= Math.min(letters.length + 5, letters.length * 2)
  // "Doxorubicin (Dox)" shortens a word. "Bank of Kent (Bank)" only repeats one.
  const isRepeated = long.length > 1 && words.includes(short, at)
  return isPlausible && words.length - at > short.length + 1 && !isRepeated ? at : -1
}

function* listDefinitions(text: string): Generator<Definition> {
  for (const match of text.matchAll(bracketed)) {
    const [start, end] = match.indices![1]!
    const from = Math.max(0, match.index - 150)
    const before = text.slice(from, match.index).trimEnd()
    const lastWord = /[^\s(]*$/.exec(before)![0]
    const edge = from + before.length
    if (isShortForm(match[1]!)) yield { short: { start, end }, window: { start: from, end: edge } }
    else if (lastWord.length > 1 && isShortForm(lastWord) && findLongForm(lastWord, match[1]!) === 0)
      yield { short: { start: edge - lastWord.length, end: edge }, window: { start, end } }
  }
}

/** The name that a definition abbreviates. Where only the short form was marked, it is a new mention. */
function findFullName(text: string, sentence: number, { short, window }: Definition, names: readonly Name[]) {
  const shortText = slice(text, short)
  const marked = names.find(({ mention }) => mention.start === short.start && mention.end === short.end)
  const before = names.find(({ mention }) => mention.end === window.end && contains(window, mention))
  if (before && findLongForm(shortText, slice(text, before.mention)) >= 0) return before
  const start = findLongForm(shortText, slice(text, window))
  if (before) {
    // A symbol need not spell its name out: "serotonin (5-HT)". A place in brackets is no symbol: "Ohio (USA)".
    const isSymbol = /^[^ ]*\p{Lu}[^ ]*\p{Lu}/u.test(shortText) && /^\P{Lu}/u.test(before.text)
    const isSameType = marked?.mention.type === before.mention.type
    return isSameType && (start >= 0 || isSymbol) ? before : undefined
  }
  const long = { start: window.start + start, end: window.end }
  if (!marked || start < 0 || names.some(({ mention }) => overlaps(mention, long))) return undefined
  // A tagger is apt to take any capitals for a name, so the long form must look like one too.
  if (isGuessed(marked.mention) && !/^\p{Lu}.* \p{Lu}/su.test(slice(text, long))) return undefined
  // A listed abbreviation names the chain, so that it is one entity with those of documents that do not define it.
  const name = isByUserRule(marked.mention) ? marked.text : undefined
  const mention: ChainMention = { ...long, type: marked.mention.type, origin: 'coreference', name }
  return { sentence, mention, text: name ?? squeeze(slice(text, long)) }
}

const stripPlural = (short: string) => short.replace(/(?<=\p{Lu})s$/u, '')

/** The spans of up to five tokens that might be a short form, the longest first at each start. */
function* listShortSpans({ tokens }: SentenceText): Generator<Span> {
  for (const [at, { start }] of tokens.entries())
    for (const { end } of tokens.slice(at, at + 5).reverse()) if (end - start <= 11) yield { start, end }
}

/**
 * Links each use of a defined abbreviation to its latest definition, or else to its first. A use that nobody marked
 * becomes a name, if `isFree` allows it.
 */
export function linkAbbreviations(
  sentences: readonly SentenceText[],
  namesBySentence: readonly (readonly Name[])[],
  isFree: (sentence: number, span: Span) => boolean,
): { added: Name[]; aliases: Alias[] } {
  const added: Name[] = []
  const definitions = sentences.map(({ text }, at) =>
    [...listDefinitions(text)].flatMap((definition) => {
      const full = findFullName(text, at, definition, namesBySentence[at]!)
      const isNew = full !== undefined && !namesBySentence[at]!.includes(full)
      if (!full || (isNew && !isFree(at, full.mention))) return []
      if (isNew) added.push(full)
      return [[stripPlural(slice(text, definition.short)), full] as const]
    }),
  )
  const meanings = new Map(definitions.flat().reverse())
  const aliases: Alias[] = []
  if (meanings.size === 0) return { added, aliases }
  for (const [at, sentence] of sentences.entries()) {
    for (const [short, full] of definitions[at]!) meanings.set(short, full)
    for (const short of namesBySentence[at]!) {
      const full = meanings.get(stripPlural(short.text))
      if (full) aliases.push({ short, full })
    }
    const taken: Span[] = definitions[at]!.map(([, full]) => full.mention)
    for (const span of listShortSpans(sentence)) {
      const text = slice(sentence.text, span)
      const full = meanings.get(stripPlural(text))
      // "As" for arsenic, at the start of a sentence, is more likely a word.
      const mayBeWord =
        span.start === 0 && /^\p{Lu}\p{Ll}+$/u.test(text) && isInDictionary(text.toLowerCase())
      if (!full || mayBeWord || !isFree(at, span) || taken.some((other) => overlaps(other, span))) continue
      const short: Name = {
        sentence: at,
        text,
        mention: { ...span, type: full.mention.type, origin: 'coreference' },
      }
      taken.push(span)
      added.push(short)
      aliases.push({ short, full })
    }
  }
  return { added, aliases }
}
