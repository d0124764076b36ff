/**
 * Sentences and words outside English, by Unicode's rules (UAX #29) as `Intl.Segmenter` applies them. It has dictionaries
 * for the scripts without spaces. It knows no abbreviations or ordinals, so we pass over the ends that it finds after those.
 */
import { getBaseLanguage } from '../../shared/languages.ts'
import type { Span } from '../../shared/text.ts'
import { abbreviationsIn, getAbbreviation } from './abbreviations.ts'
import { boundedMemo } from './memo.ts'

const toSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/))

/** The languages that write an ordinal with a full stop, as in "3. Mai" or "Ludwig XIV. von Frankreich". */
const withDottedOrdinals = toSet('bs cs da de et eu fi fo hr hu is lb lv nb nn no pl sk sl sr tr')

/** Common abbreviations, in lower case. Single letters, and words with no vowel, need no listing. */
const abbreviations: Readonly<Record<string, ReadonlySet<string>>> = {
  ca: toSet('aprox art av dra núm pàg sra'),
  de: toSet(`abb abs abt allg anm aufl bes bspw dipl ehem eigtl einschl engl entspr evtl exkl franz geb gebr gegr gem gest
    griech inkl ing insb ital jun kap kath lat max med mind mio mrd österr russ sog span urspr usw verh zit zus zzgl`),
  es: toSet('aprox art av avda dña dra excmo gral ing lic núm pág sra sres srta sta sto ud uds'),
  fr: toSet('apr av boul env éd mgr mlle mme mmes'),
  it: toSet('arch avv dott geom ing on pag sen sig sigg'),
  nl: toSet('bijv blz dhr ing ir mevr ong resp zgn'),
  pl: toSet('im inż ok pt tzw ul ur św'),
  pt: toSet('av dra eng exma exmo pág profa sra srta'),
  ru: toSet('акад англ гг им млн млрд обл пер проф руб св см ст тыс ул'),
}

const segmenters = boundedMemo<Intl.Segmenter>(20)
const getSegmenter = (language: string, granularity: 'word' | 'sentence') =>
  segmenters(`${language} ${granularity}`, () => new Intl.Segmenter(language, { granularity }))

/** A segmenter's time grows faster than its text, so it is given this many characters at once. */
const chunkSize = 4000

function* listSegments(text: string, segmenter: Intl.Segmenter): Generator<Span> {
  for (let from = 0; from < text.length;) {
    const segments = Array.from(
      segmenter.segment(text.slice(from, from + chunkSize)),
      ({ index, segment }) => ({
        start: from + index,
        end: from + index + segment.length,
      }),
    )
    // The last segment may go on in the next chunk.
    if (from + chunkSize < text.length && segments.length > 1) segments.pop()
    yield* segments
    from = segments.at(-1)!.end
  }
}

/** The words and punctuation of a text. An apostrophe stands alone, so that "Italie" is a word of "l'Italie". */
export const segmentWords = (text: string, language: string): Span[] =>
  [...listSegments(text, getSegmenter(language, 'word'))].flatMap(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(/[^\s'’]+|['’]/g), ({ index, 0: word }) => ({
      start: start + index,
      end: start + index + word.length,
    })),
  )

/** Learns from a text, and returns a function that finds where the sentences of one of its paragraphs end. */
export function createStopFinder(text: string, language: string): (paragraph: string) => number[] {
  const base = getBaseLanguage(language)
  const learned = abbreviationsIn(text)
  let lowerCaseWords: ReadonlySet<string> | undefined

  /** As in Punkt, a capital shows a new sentence if the text also has the word in lower case. A long word may be a title's. */
  function opensSentence(after: string): boolean {
    const word = /^\P{L}{0,2}(\p{Lu}\p{Ll}{1,3})(?![\p{L}.])/u.exec(after)?.[1]
    lowerCaseWords ??= new Set(text.match(/(?<!\p{L})\p{Ll}{2,4}(?!\p{L})/gu))
    return word !== undefined && lowerCaseWords.has(word.toLowerCase())
  }

  function endsSentence(before: string, after: string): boolean {
    const word = /([[\p{L}\p{M}\d.]--\p{sc=Han}]+)\.$/v.exec(before)?.[1]
    if (word === undefined) return !/^(?:[,;:]|\(\s?\d)/.test(after)
    const kind = getAbbreviation(word)
    if (kind === 'leading' || (kind === 'numbering' && /^\d/.test(after))) return false
    const isOrdinal = withDottedOrdinals.has(base) && /^(?:\d{1,3}|\d\d?\.\d\d?|[IVXL]{1,6})$/.test(word)
    const isAbbreviation =
      (kind !== undefined && kind !== 'numbering') ||
      abbreviations[base]?.has(word.toLowerCase()) === true ||
      learned.has(word) ||
      // Spanish doubles the letters of a plural, as in "EE. UU."
      (/^([A-Z])\1$/.test(word) && /^(?:es|ca|gl)$/.test(base)) ||
      /^(?![AEIOUYaeiouy])[A-Za-z][b-df-hj-np-tv-xz]{1,4}$/.test(word)
    return isOrdinal || isAbbreviation ? opensSentence(after) : true
  }

  return (paragraph) => {
    // The line breaks that are left in a paragraph end no sentence.
    const flat = paragraph.replace(/[\n\r\f\u0085\u2028\u2029]/g, ' ')
    // The segmenter reads on past a number, but many sentences begin with a year. So it is shown a capital.
    // French puts a space before a closing quotation mark, which would then open the next sentence.
    const shown = flat.replace(/(?<=\. {1,2})\d/g, 'N').replace(/(?<=[.!?…])\s»(?=\s|$)/g, '»»')
    const ends: number[] = []
    for (const { start, end } of listSegments(shown, getSegmenter(language, 'sentence'))) {
      // After a Chinese stop, the segmenter takes the next sentence's opening quote for a closing one.
      const before = flat
        .slice(start, end)
        .trimEnd()
        .replace(/(?<=[。！？][”’」』）]{0,2})[“‘「『（《【]+$/, '')
      const isListNumber = /^\s*\d{1,3}\.$/.test(before) && start - (ends.at(-1) ?? 0) <= 2
      if (end < flat.length && !isListNumber && endsSentence(before.slice(-24), flat.slice(end, end + 40)))
        ends.push(start + before.length)
    }
    return ends
  }
}

/** Whether a line break is within a Chinese or Japanese sentence: its line is prose that does not end in a stop. */
export const wrapsUnspacedProse = (text: string, at: number): boolean =>
  /(?:[，。、].{0,60}[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[，、])$/u.test(
    text.slice(Math.max(0, at - 64), at),
  ) && /^\r?\n\S/.test(text.slice(at, at + 3))
