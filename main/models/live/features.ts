/**
 * A pair's features, in groups. A group has a weight, chosen on training data, and its features share
 * that weight as a vector of that length, so that a long infix cannot drown a short one.
 *
 * The second argument's features mirror the first's: what is learnt of a relation's head holds
 * whichever argument comes first.
 */
import { keyOf, mirror, sparseVector, type SparseVector } from '../../math/sparse.ts'
import type { Bag } from './lexicon.ts'
import { sketchOf, type Side, type Sketch, type Term } from './sketch.ts'
import type { Wording } from './words.ts'

/** Features by name or, from the lexicon, as a bag of unit length. */
type Features = readonly (string | Bag)[]
type Groups<T> = Readonly<Record<string, readonly [weight: number, of: (subject: T) => Features]>>

const lemmas = (terms: readonly Term[]) => terms.map((term) => term.lemma)
const outlines = (terms: readonly Term[]) => terms.map((term) => term.outline)
const prefixes = (terms: readonly Term[], length: number) => terms.map((term) => term.form.slice(0, length))
const content = (terms: readonly Term[]) => terms.filter((term) => term.open)
const prepositions = (terms: readonly Term[]) =>
  lemmas(terms.filter((term) => term.entry.kind === 'preposition'))
const distance = ({ length }: readonly Term[]) =>
  String(length < 4 ? length : Math.round(2 * Math.log2(length)))

function grams(words: readonly string[], size: number): string[] {
  const padded = ['^', ...words, '$']
  return padded.slice(size - 1).map((_, index) => padded.slice(index, index + size).join(' '))
}

/** Each feature joined with the arguments' types, where they have any. */
const typed = ({ first, second }: Sketch, names: readonly string[]) =>
  first.type || second.type ? names.map((name) => `${first.type}\t${second.type}\t${name}`) : []

const ofEachArgument: Groups<Side> = {
  head: [0.6, ({ head }) => [head.lemma]],
  words: [0.6, ({ terms }) => lemmas(terms)],
  suffixes: [0.6, ({ head }) => [2, 3, 4].map((length) => head.form.slice(-length))],
  shape: [
    0.6,
    ({ terms, head }) => [
      terms
        .slice(0, 3)
        .map((term) => term.shape)
        .join(' '),
      `head ${head.shape}`,
      `length ${Math.min(terms.length, 5)}`,
    ],
  ],
  type: [1, ({ type }) => (type ? [type] : [])],
  supersenses: [0.8, ({ meaning }) => [meaning.supersenses]],
  hypernyms: [1.5, ({ meaning }) => [meaning.hypernyms]],
  definition: [1, ({ meaning }) => [meaning.definition]],
  neighbours: [0.6, ({ previous, next }) => [`< ${previous?.lemma ?? ''}`, `> ${next?.lemma ?? ''}`]],
}

/** Each is joined with the other argument's. */
const ofBothArguments: Groups<Side> = {
  heads: [1, ({ head }) => [head.lemma]],
  sorts: [0.6, ({ sort }) => [sort]],
}

const ofContext: Groups<Sketch> = {
  layout: [0.6, ({ layout }) => [layout]],
  distance: [0.6, ({ infix }) => [distance(infix)]],
  infix: [1, ({ infix }) => infix.map((term) => term.form)],
  core: [1, (pair) => lemmas(pair.content)],
  corePrefixes: [1, (pair) => prefixes(pair.content, 4)],
  coreHypernyms: [0.6, (pair) => pair.content.slice(0, 5).map(({ entry }) => entry.inContext.hypernyms)],
  prepositions: [0.6, ({ infix }) => prepositions(infix)],
  outlinePairs: [0.6, ({ infix }) => grams(outlines(infix), 2)],
  link: [0.6, ({ link }) => [link]],
  typedWords: [0.6, (pair) => typed(pair, lemmas(pair.infix))],
  sentence: [0.6, ({ before, infix, after }) => prefixes(content([...before, ...infix, ...after]), 5)],
}

/** Brings a typical vector to about unit length, which is what the `cost` setting assumes. */
const scale = 0.25

export function featuresOf(wording: Wording): SparseVector {
  const sketch = sketchOf(wording)
  const entries = new Map<number, number>()
  const add = (groupKey: number, weight: number, features: Features) => {
    const distinct = new Set(features)
    const share = (scale * weight) / Math.sqrt(distinct.size)
    // The exclusive or of two hashes is a hash of both, and keeps the group's mirroring.
    const put = (value: number, key: number) =>
      entries.set(key ^ groupKey, (entries.get(key ^ groupKey) ?? 0) + share * value)
    for (const feature of distinct)
      if (typeof feature === 'string') put(1, keyOf(feature))
      else feature.forEach(put)
  }
  const groupKeyOf = (name: string) => keyOf(`\t${name}`)

  for (const [name, [weight, of]] of Object.entries(ofEachArgument)) {
    add(groupKeyOf(name), weight, of(sketch.first))
    add(mirror(groupKeyOf(name)), weight, of(sketch.second))
  }
  for (const [name, [weight, of]] of Object.entries(ofBothArguments)) {
    const [a, b] = [of(sketch.first)[0] as string, of(sketch.second)[0] as string]
    if (a <= b) add(groupKeyOf(name), weight, [`${a}\t${b}`])
    else add(mirror(groupKeyOf(name)), weight, [`${b}\t${a}`])
  }
  for (const [name, [weight, of]] of Object.entries(ofContext)) add(groupKeyOf(name), weight, of(sketch))
  return sparseVector(entries)
}
