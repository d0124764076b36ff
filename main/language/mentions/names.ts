/**
 * Turns the entity tagger's names into mentions. Rules correct them for the conventions of books, which the tagger's
 * training text lacks.
 */
import { overlaps, slice, type Span } from '../../../shared/text.ts'
import { getAbbreviation } from '../abbreviations.ts'
import { closedClassOf } from '../closed-classes.ts'
import { lookUp } from '../entities/lexicon.ts'
import { peopleField } from '../entities/supersenses.ts'
import {
  entityTypes,
  shippedTagger,
  tagEntities,
  type EntityType,
  type Name as TypedWords,
} from '../entities/tagger.ts'
import { ambiguousLegalForms, legalForms, tradeWords } from './firm-names.ts'
import { lowerHeadlineVerb } from './headlines.ts'
import { findNationalities, isLanguage } from './nationalities.ts'
import { honorific, isInitials } from './personal-names.ts'
import { withoutOverlaps, type FoundMention, type SentenceText } from './sentence.ts'

/** A rule that settles a name's type drops the tagger's probabilities. */
type Name = TypedWords & Pick<FoundMention, 'typeProbabilities'>

interface Word extends Span {
  readonly form: string
}

/** The placeholder for a span that is already a mention, whose capitals would mislead the tagger. */
const standIn = 'this'

/** WordNet's lexicographer files for locations and natural objects. */
const placeFields = ['15', '17']

/** Common abbreviations of reference books. Those of verbs are expanded only before "at" or "in". */
const nouns = new Map(Object.entries({ 'Coll.': 'College', 'Univ.': 'University', 'Soc.': 'Society' }))
const verbs = new Map(Object.entries({ b: 'born', d: 'died', ed: 'educated', educ: 'educated' }))

const peer = /^(?:Duke|Duchess|Earl|Count|Countess|Marquis|Marquess|Marchioness|Viscount|Prince|Princess)$/
const office =
  /^(?:King|Queen|Pope|Bishop|Dean|Rector|Vicar|Master|Abbot|Prior|Duke|Earl|Count|Prince|Baron)$/
const lordship =
  /^Lord (?:Advocate|Chamberlain|Chancellor|Chief|High|Justice|Keeper|Lieutenant|Mayor|Protector|Provost|Rector|Treasurer)\b/
const unnamed = /^(?:Anon\.?|Anonymous|Unknown|Various)$/i
const weekday = /^(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?$/
const degree = /^(?:[BM]\.A|[DM]\.D|LL\.[BD]|Ph\.D|D\.C\.L|F\.R\.S|M\.P)\.?$/
const leadsToPlace =
  /^(?:(?:born|died|educated|studied|buried|lived|settled) (?:at|in)|(?:Abbot|Archbishop|Bishop|Dean|Prior|Rector|Vicar) of)$/
const generation = /^[JS]r\.?$/
const regnalNumber = /^(?:[IVX]{2,5}|[IVX]\.)$/
const firmEnding = new RegExp(
  String.raw`^(?:(?:^| )(?:Co|(?:, )?(?:& (?:Co|Sons?|Company|Bros)|${legalForms}))\.?(?= |$))+`,
)
const ambiguousForm = new RegExp(`^(?:${ambiguousLegalForms})$`)
const tradeWord = new RegExp(`^(?:${tradeWords})$`)
/** These stand before a person's name, and are no part of it. */
const officeTitle = /^(?:Judge|Justice|Senator|Sen\.|Governor|Gov\.)$/
/** Places that are named after a person: "St Anne's Church", "Hale Street". */
const building =
  /^(?:['’]s? )?(?:Abbey|Castle|Cathedral|Chapel|Church|College|Hospital|Inn|School|Square|Street)(?= |$)/

function listWords({ text, tokens }: SentenceText, taken: readonly Span[]): Word[] {
  const words: Word[] = []
  for (const token of tokens) {
    const form = slice(text, token)
    const span = taken.find((other) => overlaps(other, token))
    if (span && words.at(-1)?.start !== span.start) words.push({ ...span, form: standIn })
    else if (!span && !/^[_*]+$/.test(form)) words.push({ start: token.start, end: token.end, form })
  }
  return words
}

function spelledOut({ form }: Word, at: number, words: readonly Word[]): string {
  const isVerb = form.endsWith('.') && /^(?:at|in)$/.test(words[at + 1]?.form ?? '')
  return (isVerb ? verbs.get(form.slice(0, -1).toLowerCase()) : nouns.get(form)) ?? form
}

/** Whether a tagged name is only an initial, a title or an occupation, which refers to someone without naming them. */
function isNoName({ from, to, type }: Name, forms: readonly string[]): boolean {
  const form = forms[from]!
  if (lordship.test(forms.slice(forms[from - 1] === 'Lord' ? from - 1 : from, to + 1).join(' '))) return true
  if (to - from > 1) return forms.slice(from, to).join('').length < 3
  if (
    (isInitials(form) && form.length < 3) ||
    [honorific, generation, unnamed, degree, weekday, /^Co\.?$/].some((kind) => kind.test(form))
  )
    return true
  if (honorific.test(forms[from - 1] ?? '')) return false
  if (office.test(form)) return forms[to] === 'of' || /^(?:the|\d+\w\w)$/i.test(forms[from - 1] ?? '')
  const { field, names, partOfNames, capitalised } = lookUp(shippedTagger().lexicon, form.toLowerCase())
  const isCommon = field !== '' && !/[PLO]/.test(names) && !placeFields.includes(field)
  if (isCommon && forms[from - 1] === 'the' && (type === 'Person' || type === 'Place')) return true
  const opensEntry = /^\.(?:--|—)$/.test(forms.slice(0, from).slice(-2).join(''))
  if (opensEntry && field === peopleField && /^(?:,|and)$/.test(forms[to] ?? '')) return true
  const opensClause = from === 0 || /^(?:--|—|:)$/.test(forms[from - 1]!)
  return field === peopleField && names === '' && !partOfNames.includes('G') && (opensClause || !capitalised)
}

/**
 * Extends a name leftwards over capitalised words. It stops before the sentence's first word, whose capital means
 * nothing, unless that is an abbreviation.
 */
function startOfName(at: number, forms: readonly string[]): number {
  const isPart = (form: string) => /^\p{Lu}/u.test(form) && (at > 1 || form.endsWith('.'))
  while (at > 0 && isPart(forms[at - 1]!)) at--
  return at
}

/** Finds firms by endings such as "& Co." and "Ltd", however the tagger typed the partners' names. */
function firmsIn(forms: readonly string[], names: readonly Name[]): Name[] {
  return forms.flatMap((form, at) => {
    const ending = /^\p{Lu}/u.test(form) && firmEnding.exec(forms.slice(at + 1, at + 6).join(' '))?.[0]
    if (!ending) return []
    const tagged = names.find((name) => name.from <= at && at < name.to)
    const from = Math.min(startOfName(at, forms), tagged?.from ?? at)
    // A comma before "&" ends a list of partners.
    const first = ending.startsWith(', &') && forms[from - 1] === ',' ? startOfName(from - 2, forms) : from
    return [{ from: Math.max(first, 0), to: at + 1 + ending.split(' ').length, type: 'Organisation' }]
  })
}

const placedByLead = (name: Name, forms: readonly string[]): Name =>
  !(name.type === 'Organisation' && /^(?:educated|studied)$/.test(forms[name.from - 2] ?? '')) &&
  leadsToPlace.test(forms.slice(0, name.from).slice(-2).join(' ')) &&
  !/^['’]/.test(forms[name.to] ?? '')
    ? { from: name.from, to: name.to, type: 'Place' }
    : name

/** How much likelier a speaker is to be a person where "he" or "she" follows, which is too far off for the tagger to see. */
const pronounOdds = 20

function weighPronoun(name: Name, forms: readonly string[]): Name {
  const isSpeaker = /^(?:said|says|added) (?:that )?s?he\b/.test(forms.slice(name.to, name.to + 3).join(' '))
  if (!isSpeaker || !name.typeProbabilities) return name
  const odds = name.typeProbabilities.map((each, at) =>
    entityTypes[at] === 'Person' ? pronounOdds * each : each,
  )
  const total = odds.reduce((sum, each) => sum + each)
  const type = entityTypes[odds.indexOf(Math.max(...odds))]!
  return { ...name, type, typeProbabilities: odds.map((each) => each / total) }
}

/** Gives an unknown word the type of the name that it is listed with: "at Eton and Oxf." */
function likeNeighbour(name: Name, previous: Name | undefined, forms: readonly string[]): Name {
  const isListed = previous?.to === name.from - 1 && forms[previous.to] === 'and'
  const isUnknown =
    name.to === name.from + 1 &&
    !shippedTagger().lexicon.has(forms[name.from]!.toLowerCase().replace(/\.$/, ''))
  return isListed && isUnknown
    ? {
        ...name,
        type: previous.type,
        typeProbabilities: previous.typeProbabilities ?? name.typeProbabilities,
      }
    : name
}

function widened(name: Name, forms: readonly string[]): Name {
  const { from, to, type } = name
  const named = type === 'Person' && building.exec(forms.slice(to, to + 2).join(' '))?.[0]
  if (named) return { from: startOfName(from, forms), to: to + named.split(' ').length, type: 'Place' }
  if (forms[from + 1] === 'of' && peer.test(forms[from]!)) return { from, to, type: 'Person' }
  if (forms[from - 1] === 'of' && peer.test(forms[from - 2] ?? ''))
    return { from: from - 2, to, type: 'Person' }
  const last = to - from > 1 ? forms[to - 1]! : ''
  if (
    type === 'Person'
      ? tradeWord.test(last) || ambiguousForm.test(last)
      : type === 'Place' && tradeWord.test(last)
  )
    return { from, to, type: 'Organisation' }
  if (to - from === 1 && officeTitle.test(forms[from - 1] ?? '')) return { from, to, type: 'Person' }
  // A surname alone does not tell Mr Bennet from Mrs Bennet.
  if (honorific.test(forms[from - 1] ?? ''))
    return { from: to - from === 1 ? from - 1 : from, to, type: 'Person' }
  return type === 'Person' && regnalNumber.test(forms[to] ?? '') ? { from, to: to + 1, type } : name
}

/** What follows a name and a hyphen without being a syllable of it. */
const makesAdjective = /(?:ed|ing)$|^(?:era|like|style|type|esque|run|born|built|made|free)$/

/** Gives a person's name its "Jr." or the last syllable of "Yoon Suk-yeol", and takes a transcript's "Q." or "A." off it. */
function fitPersonalName(name: Name, forms: readonly string[], words: readonly Word[]): Name {
  const { from, to, type } = name
  if (type !== 'Person') return name
  const isLabelled =
    from === 0 && (forms[0] === 'Q.' || (forms[0] === 'A.' && to > 2 && !isInitials(forms[1]!)))
  const syllable = forms[to] === '-' && words[to - 1]!.end + 1 === words[to + 1]?.start ? forms[to + 1]! : ''
  const hasSyllable = to - from > 1 && /^\p{Ll}{2,5}$/u.test(syllable) && !makesAdjective.test(syllable)
  const added = hasSyllable ? 2 : Number(generation.test(forms[to] ?? ''))
  return { ...name, from: from + Number(isLabelled), to: to + added }
}

/** In "…bought Orrin Inc." one full stop ends both the name and the sentence. */
const sharesStop = (forms: readonly string[], to: number) =>
  forms[to] === '.' && getAbbreviation(forms[to - 1]!) === 'trailing'

/** The names and nationalities of a sentence, outside the spans that are `taken`. */
export function taggedNames(sentence: SentenceText, taken: readonly Span[]): FoundMention[] {
  const words = listWords(sentence, taken)
  const forms = lowerHeadlineVerb(words.map(spelledOut))
  const names = tagEntities(forms)
    .filter((name) => !isNoName(name, forms))
    .map((name) => placedByLead(weighPronoun(name, forms), forms))
    .map((name, i, all) => widened(likeNeighbour(name, all[i - 1], forms), forms))
    .map((name) => fitPersonalName(name, forms, words))
    .filter(
      ({ from, to }) =>
        from < to && !(from === 1 && forms[0] === 'Q.' && closedClassOf.has(forms[1]!.toLowerCase())),
    )
  // A nationality gives way to a longer name, and to a person who is called French or Dane.
  const nationalities = findNationalities(forms)
    .filter(({ from, to }) =>
      names.every(
        (name) =>
          name.to <= from ||
          to <= name.from ||
          (name.from >= from && name.to <= to && name.type !== 'Person'),
      ),
    )
    .map(({ from, to, country }) =>
      isLanguage(forms, from, to)
        ? { from, to, type: 'Miscellaneous' }
        : { from, to, type: 'Nationality', ...(country !== undefined && { value: country }) },
    )
  const mentions = [...firmsIn(forms, names), ...nationalities, ...names].map(
    ({ from, to, ...rest }): FoundMention => ({
      start: words[from]!.start,
      end: words[sharesStop(forms, to) ? to : to - 1]!.end,
      origin: 'tagger',
      ...rest,
    }),
  )
  return withoutOverlaps(mentions.filter((mention) => !taken.some((span) => overlaps(span, mention))))
}

/** Tags `words` after the context `lead`. Returns their type if they are one person, place or organisation. */
export function typeAfter(lead: readonly string[], words: readonly string[]): EntityType | undefined {
  const name = tagEntities([...lead, ...words, '.']).at(-1)
  const isWhole = name?.to === lead.length + words.length && name.from <= lead.length
  return isWhole && name.type !== 'Work' && name.type !== 'Miscellaneous' ? name.type : undefined
}
