/** Snowball's patterns: the centres of clusters of contexts. */
import { z } from 'zod'
import { listRoles, sentenceEnd, sentenceStart } from './affix.ts'

/** Terms with their weights, the heaviest first. */
const context = z.array(z.tuple([z.string(), z.number()]))

/** The centre of a cluster of occurrences, as a weighted vector for each of three contexts. */
export const clusterPattern = z.object({
  kind: z.literal('cluster'),
  headFirst: z.boolean(),
  /** The types of the first and the second mention, if they have any. */
  types: z.tuple([z.string(), z.string()]).optional(),
  left: context,
  middle: context,
  right: context,
})
export type ClusterPattern = z.infer<typeof clusterPattern>

type Context = ClusterPattern['middle']

const signNames: Readonly<Record<string, string>> = {
  '#': 'a number',
  '.': 'a full stop',
  ',': 'a comma',
  ';': 'a semicolon',
  ':': 'a colon',
  '(': 'an opening bracket',
  ')': 'a closing bracket',
  '-': 'a hyphen',
  '–': 'a dash',
  '—': 'a dash',
  "'": 'an apostrophe',
  '’': 'an apostrophe',
  '"': 'a quotation mark',
  '“': 'a quotation mark',
  '”': 'a quotation mark',
  ' ': 'nothing',
  [sentenceStart]: 'the sentence’s start',
  [sentenceEnd]: 'the sentence’s end',
}

const isWord = (term: string) => /^\p{L}/u.test(term)
const nameTerms = (terms: readonly string[]) => [
  ...new Set(terms.map((term) => (isWord(term) ? undefined : signNames[term]) ?? `“${term}”`)),
]
const [andList, orList] = (['conjunction', 'disjunction'] as const).map(
  (type) => new Intl.ListFormat('en-GB', { type }),
) as [Intl.ListFormat, Intl.ListFormat]

/** A term of less than this share of the heaviest one's weight is in few of the cluster's members. */
const leastShare = 0.25
const termsShown = 4

const listUsualTerms = (terms: Context) =>
  terms.filter(([, weight]) => weight >= leastShare * (terms[0]?.[1] ?? 0)).map(([term]) => term)

/** The terms between the entities that say most. Punctuation often weighs more than words, but says less. */
function listTelling(middle: Context): string[] {
  const usual = listUsualTerms(middle)
  const words = usual.filter(isWord).slice(0, termsShown)
  return words.length > 0 ? [...words, ...usual.filter((term) => term === '#')] : usual.slice(0, termsShown)
}

/** For example: HEAD (Person), then mostly “born”, “in” and punctuation, then TAIL (Place). */
export function spellCluster({ headFirst, types, middle }: ClusterPattern): string {
  const [first = '', second = ''] = listRoles(headFirst).map((role, index) =>
    types?.[index] ? `${role} (${types[index]})` : role,
  )
  const telling = listTelling(middle)
  const hasSigns =
    telling.some(isWord) && listUsualTerms(middle).some((term) => /\p{P}/u.test(term) && term !== '#')
  const between = andList.format([...nameTerms(telling), ...(hasSigns ? ['punctuation'] : [])])
  return `${first}, then mostly ${between || 'nothing'}, then ${second}`
}

/** The parts of the contexts that `spellCluster` leaves out. */
export function listClusterDetails({ left, middle, right }: ClusterPattern): string[] {
  const telling = listTelling(middle)
  const others = middle.map(([term]) => term).filter((term) => isWord(term) && !telling.includes(term))
  const describe = (lead: string, terms: readonly string[], most: number) =>
    terms.length > 0 ? [`${lead} ${orList.format(nameTerms(terms.slice(0, most)))}`] : []
  return [
    ...describe('also with', others, 3),
    ...describe('after', listUsualTerms(left), 2),
    ...describe('before', listUsualTerms(right), 2),
  ]
}
