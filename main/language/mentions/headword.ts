/**
 * Finds the headword of an entry in a reference book: the name that opens it, in capitals or bold. What follows
 * distinguishes it from a heading, a speaker or a dateline: dates of birth and death, or a definition that gives its
 * type.
 */
import { slice, squeeze, type Span } from '../../../shared/text.ts'
import { lookUpSupersense } from '../entities/supersenses.ts'
import type { Marked } from './marked.ts'
import { typeAfter } from './names.ts'
import { naturalOrder, recased } from './personal-names.ts'
import { trimmed, workType, type FoundMention, type SentenceText } from './sentence.ts'

const longestHeadword = 120

const inCapitals = String.raw`(?:Ma?c|d['’])?\p{Lu}[\p{Lu}\p{M}'’.-]*(?!\p{L})`
const linking = String.raw`(?:or|originally|afterwards|formerly|of|the|and|d[aeiu]|l[ae]|v[ao]n|à|\d{1,2}(?:st|nd|rd|th|ST|ND|RD|TH))(?!\p{L})`
/** Given names that are not wholly in capitals, as in "SMITH, John" and "SMITH, Rev. JOHN". */
const givenNames = String.raw`,(?:\s\p{Lu}\p{Ll}+\.?)+(?=\s\(|\s\p{Lu}{2})`
const capitals = new RegExp(
  String.raw`^(?=\P{Ll}{2}|Ma?c)${inCapitals}(?:,?\s+(?:${inCapitals}|${linking})|${givenNames})*`,
  'u',
)

/**
 * Dates of a life, such as "(1672-1719)", "(d. 1572)", "(born 5 May 1950)" or "(14th century)". A maiden name or a pen
 * name may come first.
 */
const lifeDates =
  /^[\s,._*"”]*(?:\([^()]*\)[^()]{0,60})?\((?:[^()]*\d{2}[^()]*[-–—][^()]*\d|[^()]*\d{3}\??\s*[-–—]|[^()]*(?<!\p{L})(?:b|d|c|fl|born|died|circa)(?!\p{L})[^()]*\d|[^()]*\d\w\w\scent)/u

/** Captures the defining phrase, which follows ", a", "is an", "was the", or a full stop and a dash. */
const definition =
  /^[\s_*]*(?:\((?:[^()]|\([^()]*\))*\)\s*)?(?:,\s+an?\s|,?\s*(?:is|was|are|were)\s+(?:an?|the)\s|\.\s*(?:--|—))([^.,;:(]*)/u

/** The full stop and dash that separate an entry's heading, with its dates and honours, from its text. */
const entryDash = /^.{0,80}?\.\s*(?:--|—)/s

/** Entity types by WordNet lexicographer file: person, location, natural object, group and communication. */
const typesByField: Readonly<Record<string, string>> = {
  18: 'Person',
  15: 'Place',
  17: 'Place',
  14: 'Organisation',
  10: workType,
}

export function headword(
  { text, markup, opensParagraph }: SentenceText,
  marked: readonly Marked[],
): FoundMention[] {
  if (!opensParagraph || markup.some(({ kind }) => kind === 'heading')) return []
  const span = openingName(text, marked)
  if (!span) return []
  const written = squeeze(slice(text, span))
  const type = typeOf(written, text.slice(span.end, span.end + 300))
  if (!type) return []
  const isAcronym = type === 'Organisation' && /^\p{Lu}+$/u.test(written)
  const name = isAcronym ? written : recased(type === 'Person' ? naturalOrder(written) : written)
  return [{ ...span, type, origin: 'headword', name }]
}

function openingName(text: string, marked: readonly Marked[]): Span | undefined {
  const bold = marked.find(
    ({ kind, outer }) => kind === 'bold' && /^(?:The )?$/.test(text.slice(0, outer.start)),
  )
  const start = bold?.start ?? Number(/^["“]/.test(text))
  const written = bold
    ? slice(text, bold).split('(')[0]!
    : capitals.exec(text.slice(start, start + longestHeadword))?.[0]
  if (!written || written.length >= longestHeadword || !/^\p{Lu}.*\p{L}{2}/su.test(written)) return undefined
  return trimmed(text, {
    start,
    end: start + written.replace(/(?<=\p{L}{3})\.-*$|,\s+(?:the|or|and)$/u, '').length,
  })
}

function typeOf(name: string, rest: string): string | undefined {
  const defined = definition.exec(rest)?.[1]
  const definedType = defined === undefined ? undefined : typeOfDefinition(defined)
  const isInverted = /, *\p{Lu}/u.test(name)
  const opensEntry = entryDash.test(rest)
  // Wars, firms and kingdoms have dates too, but are not filed under a surname.
  if (lifeDates.test(rest)) return isInverted || opensEntry ? 'Person' : (definedType ?? 'Person')
  if (isInverted && opensEntry) return definedType === 'Place' ? definedType : 'Person'
  if (defined === undefined) return undefined
  return definedType ?? typeAfter([], recased(naturalOrder(name)).split(' '))
}

/**
 * Takes the type from the last noun before the first preposition or relative pronoun: "country" in "an island country
 * in the Pacific".
 */
function typeOfDefinition(phrase: string): string | undefined {
  const [head = ''] = phrase
    .toLowerCase()
    .split(/\s(?:of|in|on|at|for|from|by|with|near|that|which|who|and|\w+ed)\b/)
  const noun = /(\p{L}+)\s*$/u.exec(head)?.[1] ?? ''
  if (/^(?:country|state|nation|republic|kingdom|village)$/.test(noun)) return 'Place'
  return typesByField[lookUpSupersense(noun)]
}
