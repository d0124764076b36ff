/**
 * Splits text into sentences, which end at deliberate line breaks and at closing punctuation ("stops"). The words
 * before and after a stop decide: after an abbreviation or an initial, only a word that commonly opens sentences
 * starts a new one, or a person's name after a firm's or a place's. As in Punkt (Kiss and Strunk 2006), a text's own abbreviations are learned from it.
 * Outside English, the stops are those that `segmenter.ts` finds.
 */
import { english, isEnglish } from '../../shared/languages.ts'
import { limits } from '../../shared/limits.ts'
import { slice, type Span } from '../../shared/text.ts'
import { getAbbreviation, abbreviationsIn } from './abbreviations.ts'
import { tagEntities } from './entities/tagger.ts'
import { lineEnds } from './lines.ts'
import { createStopFinder, wrapsUnspacedProse } from './segmenter.ts'
import { tokenise } from './tokens.ts'

const numbers = String.raw`\d{1,3}(?:[,–-] ?\d{1,3}){0,9}`
/** A citation in brackets or raised, or one that has lost its raising: "…of mTOR.12 Aspirin…". */
const citation = String.raw` ?\[${numbers}\]|\p{No}[\p{No},⁻]{0,20}|(?<=[\p{L})]{2}\.)${numbers}(?= \p{Lu})`

/** Stops, the quotes and brackets that close after them, and citations. */
const stop = new RegExp(
  String.raw`([.!?…।؟]{1,40})((?:["'”’»)\]_*]| [”)\]]|${citation}){0,6})(?=\s)|[。！？]+[」』”）]*`,
  'gu',
)

/** A letter that is a unit or the end of a name such as "vitamin C", and so no initial. */
const endsInSymbol =
  /(?:(?<!\d{3})\d (?:[hsdgmlLKMVW])|° ?[CF]|\b(?:[Vv]itamin|[Hh]epatitis|kinase|protein|factor|cyclin|complex|[Gg]roup|[Tt]ype|[Pp]hase|[Cc]lass|Appendix) \p{Lu})$/u

/** Italics and short asides are never divided. */
const enclosed = /(?<![\p{L}\p{N}_])_[^\s_][^_]{0,150}_(?![\p{L}\p{N}])|\([^()]{1,80}\)/gu

const opener = new RegExp(
  `^["'“‘(]*(?:${`A After Also Although Among An And As At Before Both But By Do During For From He Her Here His
    How However I If In It Its Many Meanwhile Most My No Now On One Our Please She Since So Some That The Their Then
    There These They This Those Though Thus To We What When Where While Why With Yet You Your`
    .split(/\s+/)
    .join('|')})(?![\\p{L}.])`,
  'u',
)

/** Trimmed spans in text order that cover all but the white space. None ends inside a span to `keep`. */
export function splitSentences(text: string, keep: readonly Span[] = [], language = english): Span[] {
  const kept = getInside(keep, text.length)
  const findStops = isEnglish(language) ? createEnglishStopFinder(text) : createStopFinder(text, language)
  const breaks = lineEnds(text).filter(
    (at) => !kept[at] && (isEnglish(language) || !wrapsUnspacedProse(text, at)),
  )
  const sentences: Span[] = []
  let from = 0
  for (const end of [...breaks, text.length]) {
    const offset = from
    const block = text.slice(from, end)
    for (const at of [...findStops(block), block.length]) {
      if (kept[offset + at]) continue
      for (const piece of pieces(text, { start: from, end: offset + at }, kept)) sentences.push(piece)
      from = offset + at
    }
  }
  return sentences
}

/** Flags the offsets at which a cut would divide one of the spans. */
function getInside(spans: readonly Span[], length: number): Uint8Array {
  const flags = new Uint8Array(spans.length > 0 ? length : 0)
  let reached = 0
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    flags.fill(1, Math.max(reached, start + 1), end)
    reached = Math.max(reached, end)
  }
  return flags
}

function createEnglishStopFinder(text: string) {
  const learned = abbreviationsIn(text)
  return (block: string) => stopsIn(block, learned)
}

function* stopsIn(block: string, learned: ReadonlySet<string>): Generator<number> {
  const asides = block
    .matchAll(enclosed)
    .map(({ index, 0: all }) => ({ start: index, end: index + all.length }))
  const inAside = getInside([...asides], block.length)
  let from = 0
  for (const { index, 0: all, 1: marks, 2: closers = '' } of block.matchAll(stop)) {
    const end = index + all.length
    if (inAside[end]) continue
    const before = block.slice(Math.max(from, index - limits.sentenceCharacters), index).trimStart()
    const after = block.slice(end, end + 60).trimStart()
    if (marks && !endsSentence({ before, marks, closers, after }, learned)) continue
    yield (from = end + (closesSpacedQuote(before, block.slice(end, end + 3)) ? 2 : 0))
  }
}

interface Stop {
  /** The sentence so far. */
  readonly before: string
  readonly marks: string
  readonly closers: string
  readonly after: string
}

function endsSentence({ before, marks, closers, after }: Stop, learned: ReadonlySet<string>): boolean {
  if (/^(?:[-–—,;:.!?&|]|\(\d|\(\p{Ll})/u.test(after)) return false
  if (/^(?:\d{1,3}(?:\.\d{1,3})*|[IVX]{1,5}|[\s.]*)$/.test(before.slice(0, 16))) return false
  const word = /[\p{L}\p{M}\d.'’&]*$/u.exec(before.slice(-16))![0].replace(/^['.]+/, '')
  const kind = marks === '.' ? (getAbbreviation(word) ?? (learned.has(word) && 'trailing')) : undefined
  if (kind === 'leading' || (kind === 'numbering' && /^\d/.test(after)) || (kind && /^\d/.test(closers)))
    return false
  const mayOpen = /^\p{Lu}(?!\.)/u.test(after)
  if (mayOpen && (word === 'al' || word === 'etc' || endsInSymbol.test(before.slice(-16)))) return true
  if (/^(?:Corp|Inc|Ltd)\./.test(after)) return false
  if (kind === 'initial' || kind === 'trailing') return opener.test(after) || startsNewName(word, after)
  if (/^[_*"“]?\p{Ll}(?![\p{Ll}]*\p{Lu})/u.test(after)) {
    if (closers || /^(?:\.\.|…)/.test(marks)) return false
    const typedWithoutCapitals = /^\p{Ll}/u.test(before)
    return typedWithoutCapitals || marks.length > 1 || (marks === '.' && /^\p{Ll}{5}/u.test(word))
  }
  const endsSpeech = marks !== '.' && closers !== ''
  return !(endsSpeech && /^\p{L}+\s(?:said|asked|cried|replied|shouted|exclaimed)\b/u.test(after))
}

/**
 * Whether a firm's legal form or a place's initials is followed by a person's name, which no sentence runs on to:
 * "…bought Orrin Inc. Ann Reed said", but "Orrin Inc. Chairman Ann Reed" and "the U.S. Forest Service".
 */
function startsNewName(abbreviation: string, after: string): boolean {
  if (!/^(?:Inc|Corp|Ltd|Co|U\.[KS]|U\.S\.A|D\.C|N\.[CHJY])$/.test(abbreviation)) return false
  if (!/^\p{Lu}\p{Ll}+\s\p{Lu}\p{Ll}/u.test(after)) return false
  const words = tokenise(after).map((token) => slice(after, token))
  const [name] = tagEntities(words.slice(0, -1))
  return name?.from === 0 && name.type === 'Person'
}

/**
 * Tokenised text has a space on both sides of a quotation mark, so only counting the marks tells whether one closes.
 */
const closesSpacedQuote = (before: string, next: string) =>
  /^ "(?:\s|$)/.test(next) && before.split('"').length % 2 === 0

/** A span without its outer white space, cut at spaces where it is over the limit. */
function* pieces(text: string, span: Span, kept: Uint8Array): Generator<Span> {
  const end = span.start + text.slice(span.start, span.end).trimEnd().length
  let start = span.start
  while (start < end) {
    start = end - text.slice(start, end).trimStart().length
    const cut = end - start > limits.sentenceCharacters ? cutAfter(text, start, kept) : end
    yield { start, end: start + text.slice(start, cut).trimEnd().length }
    start = cut
  }
}

const graphemes = new Intl.Segmenter('en')

function cutAfter(text: string, start: number, kept: Uint8Array): number {
  const limit = start + limits.sentenceCharacters
  for (let at = limit; at > start; at--) if (!kept[at] && /\s/.test(text[at]!)) return at
  const lastCharacter = graphemes.segment(text.slice(start, limit + 2)).containing(limit - start)!
  let cut = start + (lastCharacter.index || limit - start)
  while (kept[cut]) cut++
  return cut
}
