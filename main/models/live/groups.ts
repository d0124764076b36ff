/** The live model's features, in groups. Each group's weight was chosen on training data. */
import { getEntry, type Bag, type Meaning } from './lexicon.ts'
import type { Branch, Link, Links } from './links.ts'
import type { ArgumentPosition, OtherMentions } from './other-mentions.ts'
import type { ArgumentSketch, Sketch, Term } from './sketch.ts'

/** Named features, or WordNet features that are already hashed and of unit length. */
export type Features = readonly (string | Bag)[]
type Groups<Subject, Result = Features> = Record<
  string,
  readonly [weight: number, of: (subject: Subject) => Result]
>

const lemmas = (terms: readonly Term[]) => terms.map((term) => term.lemma)
const outlines = (terms: readonly Term[]) => terms.map((term) => term.outline)
const prefixes = (terms: readonly Term[], length: number) => terms.map((term) => term.form.slice(0, length))
const meanings = (terms: readonly Term[], part: Exclude<keyof Meaning, 'supersense'>) =>
  terms.map((term) => term.entry.inContext[part])
const prepositions = (terms: readonly Term[]) =>
  lemmas(terms.filter((term) => term.entry.kind === 'preposition'))
const bucket = (count: number) => (count < 4 ? count : Math.round(2 * Math.log2(count)))

function grams(words: readonly string[], size: number): string[] {
  const padded = ['^', ...words, '$']
  return padded.slice(size - 1).map((_, index) => padded.slice(index, index + size).join(' '))
}

/** Each feature joined with the arguments' types, where they have any. */
const typed = ({ first, second }: Sketch, names: readonly string[]) =>
  first.type || second.type ? names.map((name) => `${first.type}\t${second.type}\t${name}`) : []

export const ofEachArgument: Groups<ArgumentSketch> = {
  head: [0.6, ({ head }) => [head.lemma]],
  words: [0.6, ({ terms }) => lemmas(terms)],
  suffixes: [0.6, ({ head }) => [2, 3, 4].map((length) => head.form.slice(-length))],
  shape: [
    0.7,
    ({ terms, head }) => [
      terms
        .slice(0, 3)
        .map((term) => term.shape)
        .join(' '),
      `head ${head.shape}`,
      `length ${Math.min(terms.length, 5)}`,
    ],
  ],
  type: [0.5, ({ type }) => (type ? [type] : [])],
  supersenses: [0.8, ({ meaning }) => [meaning.supersenses]],
  hypernyms: [1.5, ({ meaning }) => [meaning.hypernyms]],
  definition: [1, ({ meaning }) => [meaning.definition]],
  related: [0.5, ({ meaning }) => [meaning.related]],
  neighbours: [0.6, ({ previous, next }) => [`< ${previous?.lemma ?? ''}`, `> ${next?.lemma ?? ''}`]],
}

/** Conjunctions of the two arguments' values. There is no feature if both values are empty. */
export const ofBothArguments: Groups<ArgumentSketch, string> = {
  bothHeads: [1, ({ head }) => head.lemma],
  bothSupersenses: [0.6, ({ meaning }) => String(meaning.supersense)],
  bothTypes: [1, ({ type }) => type],
}

/** Argument features in conjunction with the function word that links the arguments, such as a container after "into". */
export const ofLinkedArgument: Groups<ArgumentSketch> = {
  linkedHypernyms: [0.6, ({ meaning }) => [meaning.hypernyms]],
}

export const ofContext: Groups<Sketch> = {
  layout: [0.6, ({ layout }) => (layout === 'apart' ? [] : [layout])],
  infix: [1.4, ({ infix }) => infix.map((term) => term.form)],
  content: [1, ({ content }) => lemmas(content)],
  stems: [1.7, ({ content }) => prefixes(content, 4)],
  contentSupersenses: [0.6, ({ content }) => meanings(content, 'supersenses')],
  contentDefinitions: [0.7, ({ content }) => (content.length > 5 ? [] : meanings(content, 'definition'))],
  verbs: [0.6, ({ verbs }) => lemmas(verbs)],
  linkedVerbs: [0.7, ({ verbs, link }) => verbs.map(({ entry }) => `${entry.inContext.supersense} ${link}`)],
  prepositions: [0.6, ({ infix }) => prepositions(infix)],
  frame: [0.6, ({ infix, verbs }) => [`${verbs.length > 0 ? '+' : ''}${prepositions(infix).join(' ')}`]],
  coreEnd: [0.6, ({ core }) => [core.at(-1)?.lemma ?? '']],
  corePairs: [0.6, ({ core }) => grams(lemmas(core), 2)],
  coreOutline: [0.6, ({ core }) => [outlines(core).join(' ')]],
  outlinePairs: [0.6, ({ infix }) => grams(outlines(infix), 2)],
  outlineTriples: [0.6, ({ infix }) => grams(outlines(infix), 3)],
  typedDistance: [0.6, (pair) => typed(pair, [String(bucket(pair.infix.length))])],
  typedInfix: [0.5, (pair) => typed(pair, lemmas(pair.infix))],
  affixes: [
    0.6,
    ({ before, after }) => [
      ...lemmas(before.slice(-3)).map((lemma) => `< ${lemma}`),
      ...lemmas(after.slice(0, 2)).map((lemma) => `> ${lemma}`),
    ],
  ],
  affixOutlines: [
    0.6,
    ({ before, after }) => [
      `< ${outlines(before.slice(-2)).join(' ')}`,
      `> ${outlines(after.slice(0, 2)).join(' ')}`,
    ],
  ],
  topic: [
    1,
    ({ before, first, infix, second, after }) =>
      prefixes(
        [before, first.terms, infix, second.terms, after].flat().filter((term) => term.open),
        5,
      ),
  ],
}

const stem = (lemma = '') => lemma.slice(0, 4)
const role = ({ relation, markers }: Link) => [relation, ...markers.map(({ lemma }) => lemma)].join(' ')
const roles = ({ climb }: Branch) => climb.map(role).join('\t')
const meaningsOnPath = ({ via }: Links, part: 'definition' | 'related') =>
  via.length > 3 ? [] : via.map(({ lemma, isForeign }) => getEntry(lemma, isForeign).inContext[part])

export const ofEachBranch: Groups<Branch> = {
  tag: [0.45, ({ link }) => [link.tag]],
  role: [0.3, ({ link }) => [role(link)]],
  governor: [0.8, ({ link }) => [stem(link.governor?.lemma)]],
  governedRole: [0.45, ({ link }) => [`${role(link)}\t${link.governor?.lemma ?? ''}`]],
  arcs: [0.5, ({ climb }) => climb.map(role)],
  governedArcs: [0.65, ({ climb }) => climb.map((link) => `${role(link)}\t${stem(link.governor?.lemma)}`)],
}

export const ofPath: Groups<Links & { readonly types: string }> = {
  bias: [0.6, () => ['']],
  pathStems: [0.45, ({ via }) => via.map(({ lemma }) => stem(lemma))],
  pathDefinitions: [0.45, (links) => meaningsOnPath(links, 'definition')],
  pathRelated: [0.5, (links) => meaningsOnPath(links, 'related')],
  pathLength: [0.35, ({ first, second, types }) => [`${types} ${first.climb.length + second.climb.length}`]],
  typedPath: [0.35, ({ first, second, types }) => [`${types}\n${roles(first)}\n${roles(second)}`]],
  intervening: [
    0.3,
    ({ intervening, types }) => [
      String(Math.min(intervening.length, 3)),
      ...intervening.map((type) => `${types} ${type}`),
    ],
  ],
}

export const ofEachPosition: Groups<ArgumentPosition> = {
  position: [
    0.7,
    ({ index, isFirstOfType, type }) => [String(Math.min(index, 2)), `${isFirstOfType} ${type}`],
  ],
  onlyOfType: [0.7, ({ isOnlyOfType, type }) => [String(isOnlyOfType), `${isOnlyOfType} ${type}`]],
}

export const ofOtherMentions: Groups<OtherMentions> = {
  mentionCount: [0.5, ({ count }) => [String(bucket(count + 2))]],
  rivals: [
    0.6,
    ({ first, second }) => {
      const rivals = `${first.hasRival} ${second.hasRival}`
      return [rivals, `${first.type}\t${second.type}\t${rivals}`]
    },
  ],
}
