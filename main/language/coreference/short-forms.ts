/** The shorter forms that a full name may take: "Curie" for "Marie Curie", and "Acme" for "Acme Corp." */
import { closedClassOf } from '../closed-classes.ts'
import { ambiguousLegalForms, legalForms } from '../mentions/firm-names.ts'
import { honorific, particle } from '../mentions/personal-names.ts'
import { guessGivenNameGender } from './gender.ts'
import type { Kind } from './mentions.ts'
import { isCommonNoun } from './spelling.ts'

export interface ShortForm {
  readonly text: string
  /** Whether it is usual enough to be linked wherever it stands. The others must follow the full name closely. */
  readonly isUsual: boolean
}

export interface PersonalName {
  readonly title: string | undefined
  readonly words: readonly string[]
  /** "Jr." or "III". */
  readonly generation: string | undefined
}

const office =
  /^(?:President|Senator|Sen|Governor|Gov|General|Gen|Judge|Justice|Professor|Doctor|Herr|Frau)\.?$/
const generation = /^(?:[JS]n?r\.?|[IVX]+)$/
const legalEnding = new RegExp(
  String.raw`(?:,? (?:(?:&|and) )?(?:${legalForms}|${ambiguousLegalForms}|Group|Holdings?|F\.?C)\.?)+$`,
)

export const hasLegalEnding = (name: string): boolean => legalEnding.test(name)

export const dropLegalEnding = (name: string): string => name.replace(legalEnding, '')

export const isTitle = (word: string): boolean => honorific.test(word) || office.test(word)

export function parsePersonalName(name: string): PersonalName {
  const all = name
    .split(/[\s,·・]+|(?<=\.)(?=\p{Lu})/u)
    .filter((word) => word !== '' && !/^["“(]|^["”)]$/.test(word))
  const first = all.findIndex((word, at) => !isTitle(word) || at === all.length - 1)
  const hasGeneration = all.length - first > 1 && generation.test(all.at(-1)!)
  return {
    title: all[first - 1],
    words: all.slice(first, hasGeneration ? -1 : undefined),
    generation: hasGeneration ? all.at(-1) : undefined,
  }
}

const usual = (...words: string[]): ShortForm => ({ text: words.join(' '), isUsual: true })
const occasional = (...words: string[]): ShortForm => ({ text: words.join(' '), isUsual: false })

function shortenPersonalName(name: string): ShortForm[] {
  const { title, words, generation } = parsePersonalName(name)
  const [first, last] = [words[0], words.at(-1)]
  if (!first || !last || words.length > 7) return []
  if (words.length === 1) return generation ? [occasional(first)] : title ? [usual(first)] : []
  // "Mrs John Smith" is not "John Smith".
  if (/^(?:Mrs|Lady|Madame|Mme)\b/.test(title ?? '') && guessGivenNameGender(first) === 'male') return []
  // "Anne of Cleves" is not "Cleves".
  if (words.some((word) => /^(?:of|the)$/.test(word))) return [occasional(first)]
  const surnameAt = words.findIndex((word, at) => at > 0 && (particle.test(word) || at === words.length - 1))
  const [given, surname] = [words.slice(0, surnameAt), words.slice(surnameAt).join(' ')]
  const single = [usual(last), usual(surname), ...(first.endsWith('.') ? [] : [occasional(first)])]
  // Without its "Jr.", the name may be the father's.
  if (generation) return single
  const initials = given.map((word) => `${word.charAt(0)}.`)
  return [
    ...single,
    ...given.map((word) => usual(word, surname)),
    usual(initials[0]!, surname),
    usual(...initials, surname),
    usual(first, ...initials.slice(1), surname),
    ...(given.length > 1 ? [occasional(...given)] : []),
  ]
}

function shortenOrganisation(name: string): ShortForm[] {
  const base = dropLegalEnding(name.replace(/^[Tt]he /, ''))
  const words = base.split(' ')
  // "Bank of America" is neither "Bank" nor "America".
  const isPlain = words.length <= 5 && words.every((word) => /^[\p{Lu}&]/u.test(word))
  const starts = words.slice(1).map((_, at) => occasional(...words.slice(0, at + 1)))
  return [usual(base), ...(isPlain ? [...starts, occasional(words.at(-1)!)] : [])]
}

/** "US" for "United States", and both "DOJ" and "DJ" for "Department of Justice". */
function listAcronyms(name: string): ShortForm[] {
  const words = name.replace(/^[Tt]he /, '').split(/[\s-]+/)
  const capitalised = words.filter((word) => /^\p{Lu}/u.test(word))
  const isProper = words.every(
    (word) => capitalised.includes(word) || closedClassOf.has(word) || word === '&',
  )
  if (!isProper || capitalised.length < 2) return []
  return [capitalised, words].map((some) => usual(some.map((word) => word.charAt(0).toUpperCase()).join('')))
}

/** "ALF" for "acute liver failure". Two letters would fit too much by chance. */
function listInitials(name: string): ShortForm[] {
  const words = name.split(/[\s-]+/)
  return words.length > 2 ? [usual(words.map((word) => word.charAt(0).toUpperCase()).join(''))] : []
}

/** A place keeps its whole name, since "West Virginia" is not "Virginia". So does a thing, but for its subtitle. */
export function listShortForms(name: string, kind: Kind): ShortForm[] {
  if (name.length > 120) return []
  const isFirm = hasLegalEnding(name)
  if (isCommonNoun(name) && !isFirm) return listInitials(name)
  if (!/^[\p{Lu}\p{Lo}]|^the \p{Lu}/u.test(name) && !isFirm) return []
  const forms = {
    person: () => shortenPersonalName(name),
    organisation: () => [
      ...shortenOrganisation(name),
      ...listAcronyms(name),
      ...listAcronyms(dropLegalEnding(name)),
    ],
    place: () => listAcronyms(name),
    thing: () => [...listAcronyms(name), occasional(name.split(/ ?: /)[0]!)],
    unknown: () => [
      ...listAcronyms(name),
      ...(isFirm
        ? [usual(dropLegalEnding(name))]
        : shortenPersonalName(name).filter(({ text, isUsual }) => isUsual && /^[\p{Lu}\p{Lo}]/u.test(text))),
    ],
  }[isFirm && kind === 'thing' ? 'organisation' : kind]()
  return forms.filter(({ text }) => text !== name && text.length > 1)
}
