/** The entity tagger's names as mentions, fitted to the conventions of books, which its training text lacks. */
import { overlaps, slice, type Span } from '../../../shared/text.ts'
import { lookUp } from '../entities/lexicon.ts'
import { shippedTagger, tagEntities, type EntityType, type Name } from '../entities/tagger.ts'
import { honorific, isInitials } from './personal-names.ts'
import { withoutOverlaps, type FoundMention, type SentenceText } from './sentence.ts'

interface Word extends Span {
  readonly form: string
}

/** What the tagger reads in place of a span that is already taken, whose capitals would mislead it. */
const STAND_IN = 'this'

/** WordNet's field of nouns for people. */
const PEOPLE = '18'

/** The usual contractions of reference books. Those of verbs are read so only before "at" or "in". */
const nouns = new Map(Object.entries({ 'Coll.': 'College', 'Univ.': 'University', 'Soc.': 'Society' }))
const verbs = new Map(Object.entries({ b: 'born', d: 'died', ed: 'educated', educ: 'educated' }))

const peer = /^(?:Duke|Duchess|Earl|Count|Countess|Marquis|Marquess|Marchioness|Viscount|Prince|Princess)$/
const office = /^(?:King|Queen|Pope|Bishop|Dean|Master|Abbot|Prior|Duke|Earl|Count|Prince|Baron)$/
const regnalNumber = /^(?:[IVX]{2,5}|[IVX]\.)$/
const firmEnding = /^(?:, )?(?:& (?:Co\.?|Sons?|Company|Bros\.?)|Inc\.?|Ltd\.?)(?= |$)/

function wordsOf({ text, tokens }: SentenceText, taken: readonly Span[]): Word[] {
  const words: Word[] = []
  for (const token of tokens) {
    const form = slice(text, token)
    const span = taken.find((other) => overlaps(other, token))
    if (span && words.at(-1)?.start !== span.start) words.push({ ...span, form: STAND_IN })
    else if (!span && !/^[_*]+$/.test(form)) words.push({ start: token.start, end: token.end, form })
  }
  return words
}

function spelledOut({ form }: Word, at: number, words: readonly Word[]): string {
  const isVerb = form.endsWith('.') && /^(?:at|in)$/.test(words[at + 1]?.form ?? '')
  return (isVerb ? verbs.get(form.slice(0, -1).toLowerCase()) : nouns.get(form)) ?? form
}

/** An initial, a title or a calling: words that stand for someone without naming them. */
function isNoName({ from, to }: Name, forms: readonly string[]): boolean {
  const form = forms[from]!
  if (to - from > 1) return forms.slice(from, to).join('').length < 3
  if ((isInitials(form) && form.length < 3) || honorific.test(form) || /^Co\.?$/.test(form)) return true
  if (honorific.test(forms[from - 1] ?? '')) return false
  if (office.test(form)) return forms[to] === 'of' || /^(?:the|\d+\w\w)$/i.test(forms[from - 1] ?? '')
  const { field, names, partOfNames, capitalised } = lookUp(shippedTagger().lexicon, form.toLowerCase())
  const opensClause = from === 0 || /^(?:--|—|:)$/.test(forms[from - 1]!)
  return field === PEOPLE && names === '' && !partOfNames.includes('G') && (opensClause || !capitalised)
}

function widened({ from, to, type }: Name, forms: readonly string[]): Name {
  const firm = firmEnding.exec(forms.slice(to, to + 3).join(' '))?.[0]
  if (firm) return { from, to: to + firm.split(' ').length, type: 'Organisation' }
  if (firmEnding.test(forms.slice(Math.max(to - 2, from + 1), to).join(' ')))
    return { from, to, type: 'Organisation' }
  if (forms[from - 1] === 'of' && peer.test(forms[from - 2] ?? ''))
    return { from: from - 2, to, type: 'Person' }
  // A surname alone does not tell Mr Bennet from Mrs Bennet.
  if (honorific.test(forms[from - 1] ?? ''))
    return { from: to - from === 1 ? from - 1 : from, to, type: 'Person' }
  return { from, to: type === 'Person' && regnalNumber.test(forms[to] ?? '') ? to + 1 : to, type }
}

/** The people, places and organisations of a sentence, outside the spans that are `taken`. */
export function taggedNames(sentence: SentenceText, taken: readonly Span[]): FoundMention[] {
  const words = wordsOf(sentence, taken)
  const forms = words.map(spelledOut)
  const mentions = tagEntities(forms)
    .filter((name) => !isNoName(name, forms))
    .map((name) => widened(name, forms))
    .map(({ from, to, type }): FoundMention => ({
      start: words[from]!.start,
      end: words[to - 1]!.end,
      type,
      origin: 'tagger',
    }))
  return withoutOverlaps(mentions.filter((mention) => !taken.some((span) => overlaps(span, mention))))
}

/** The type of the name that the tagger reads into all of these words, when they follow the `lead` words. */
export function typeAfter(lead: readonly string[], words: readonly string[]): EntityType | undefined {
  const name = tagEntities([...lead, ...words, '.']).at(-1)
  const isWhole = name?.to === lead.length + words.length && name.from <= lead.length
  return isWhole && name.type !== 'Other' ? name.type : undefined
}
