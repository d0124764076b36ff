/** What the live model knows of a word before any label: all from WordNet and a few closed classes of English. */
import { closedClassOf } from '../../language/closed-classes.ts'
import { boundedMemo } from '../../language/memo.ts'
import { hypernymsOf, sensesOf, synsetOf, type Sense } from '../../language/wordnet.ts'
import { keyOf } from '../../math/sparse.ts'

/** Weighted features, by key. */
export type Bag = ReadonlyMap<number, number>

/** What some senses of a word have in common with those of other words. */
export interface Meaning {
  /** Of the likeliest sense; -1 for a word that WordNet lacks. */
  readonly supersense: number
  readonly supersenses: Bag
  readonly hypernyms: Bag
  readonly definition: Bag
  readonly related: Bag
}

export interface Entry {
  readonly lemma: string
  /** A closed class, else the likeliest part of speech, else `word`. */
  readonly kind: string
  readonly asNoun: Meaning
  readonly inContext: Meaning
}

const sensesRead = 6
/** Definitions and relatives of rarer senses are mostly noise. */
const sensesReadClosely = 2
const mostRelatives = 8
const entries = boundedMemo<Entry>(30_000)

/** The entry of a lower-case word or phrase. */
export const entryOf = (word: string): Entry => entries(word, readEntry)

function readEntry(word: string): Entry {
  const closed =
    closedClassOf.get(word) ?? (/\p{L}/u.test(word) ? undefined : /\p{N}/u.test(word) ? 'number' : 'mark')
  const senses = closed ? [] : sensesOf(word)
  const nouns = senses.filter((sense) => sense.partOfSpeech === 'noun')
  // Most words of a sentence are never asked their meaning.
  let asNoun: Meaning | undefined
  let inContext: Meaning | undefined
  return {
    lemma: senses[0]?.lemma ?? word,
    kind: closed ?? senses[0]?.partOfSpeech ?? 'word',
    get asNoun() {
      return (asNoun ??= meaningOf(nouns.length > 0 ? nouns : senses))
    },
    get inContext() {
      return (inContext ??= meaningOf(senses))
    },
  }
}

function meaningOf(senses: readonly Sense[]): Meaning {
  const likely = senses.slice(0, sensesRead)
  const likeliest = senses.slice(0, sensesReadClosely)
  return {
    supersense: senses[0] ? synsetOf(senses[0].synset).supersense : -1,
    supersenses: bagOf(likely, (id) => [String(synsetOf(id).supersense)]),
    hypernyms: bagOf(likely, hypernymsOf),
    definition: bagOf(likeliest, definingStems),
    related: bagOf(likeliest, relatives),
  }
}

/** No sense is picked: each has a say, by how common it is. */
function bagOf(senses: readonly Sense[], namesOf: (synset: string) => readonly string[]): Bag {
  const bag = new Map<number, number>()
  for (const [place, { synset, count }] of senses.entries()) {
    const say = (count + 1) ** 0.3 / (place + 1) ** 0.5
    for (const key of new Set(namesOf(synset).map(keyOf))) bag.set(key, (bag.get(key) ?? 0) + say)
  }
  const length = Math.hypot(...bag.values())
  for (const [key, value] of bag) bag.set(key, value / length)
  return bag
}

function definingStems(id: string): string[] {
  const { words, definition } = synsetOf(id)
  return (`${words.join(' ')} ${definition}`.toLowerCase().match(/[a-z]+/g) ?? [])
    .filter((word) => !closedClassOf.has(word))
    .map((word) => word.replace(/s$/, '').slice(0, 5))
}

/** What a synset has besides its kinds: wholes, parts, domains, derived words. */
function relatives(id: string): string[] {
  return synsetOf(id)
    .pointers.filter(({ symbol }) => !/^[@~!]/.test(symbol))
    .slice(0, mostRelatives)
    .flatMap(({ symbol, target }) => [symbol, `${symbol} ${synsetOf(target).supersense}`, target])
}
