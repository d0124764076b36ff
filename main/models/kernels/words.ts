/** What both kinds of tree know of a pair's words. */
import { overlaps, type Token } from '../../../shared/text.ts'
import { boundedMemo } from '../../language/memo.ts'
import { hypernymsOf, sensesAs, synsetOf, type PartOfSpeech } from '../../language/wordnet.ts'
import type { Argument, Instance } from '../learner.ts'
import { headOf, parsedTokens, type ParsedToken } from '../syntax.ts'
import type { Feature, Tree } from './forest.ts'

/** The most words in a pair's tree. It bounds the time of one comparison, and the depth of its recursion. */
export const mostWords = 60

/** The tree of a text with no word. */
export const emptyTree: Tree = { kind: '', features: [], children: [] }

export interface Words {
  readonly tokens: readonly ParsedToken[]
  /** The head words of the arguments, which may be one word. */
  readonly first: number
  readonly second: number
  /** "A" or "B" for the head of an argument, "AB" for that of both, and else nothing. */
  readonly roleOf: (word: number) => string
  readonly mentionOf: (word: number) => Argument | undefined
  /** The number of words to the nearer argument's head. */
  readonly distanceOf: (word: number) => number
}

export function wordsOf(instance: Instance): Words {
  const tokens = parsedTokens(instance)
  const [first, second] = [headOf(tokens, instance.first), headOf(tokens, instance.second)]
  const mentions = [instance.first, instance.second, ...(instance.others ?? [])]
  const around = (token: Token) => mentions.find((mention) => overlaps(mention, token))
  return {
    tokens,
    first,
    second,
    roleOf: (word) => (word === first ? 'A' : '') + (word === second ? 'B' : ''),
    mentionOf: (word) =>
      word === first ? instance.first : word === second ? instance.second : around(tokens[word]!),
    distanceOf: (word) => Math.min(Math.abs(word - first), Math.abs(word - second)),
  }
}

/** As many of the words as a tree may hold, those of lowest rank, in text order. */
export const foremost = (words: readonly number[], rankOf: (word: number) => number): number[] =>
  words
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .slice(0, mostWords)
    .sort((a, b) => a - b)

const sensesRead = 3
const meanings = boundedMemo<readonly Feature[]>(30_000)

/** The hypernyms and broad classes of a lemma's commonest senses, the nth with a say of 1/n, at unit length. */
export const meaningOf = (lemma: string, partOfSpeech: PartOfSpeech): readonly Feature[] =>
  meanings(`${partOfSpeech} ${lemma}`, () => readMeaning(lemma, partOfSpeech))

function readMeaning(lemma: string, partOfSpeech: PartOfSpeech): Feature[] {
  const says = new Map<string, number>()
  for (const [place, { synset }] of sensesAs(lemma, partOfSpeech).slice(0, sensesRead).entries())
    for (const name of [...hypernymsOf(synset), `class:${synsetOf(synset).supersense}`])
      says.set(name, (says.get(name) ?? 0) + 1 / (place + 1))
  const length = Math.hypot(...says.values())
  return Array.from(says, ([name, say]) => [name, say / length])
}

/** Three decimals are plenty, and keep a saved model small. */
export const weighted = (features: readonly Feature[], weight: number, prefix = ''): Feature[] =>
  features.map(([name, value]) => [prefix + name, Math.round(1000 * weight * value) / 1000])
