/** What WordNet says of a mention or a word. No sense is picked from the context: the commonest speak. */
import { hypernymsOf, sensesOf, synsetOf, type PartOfSpeech } from '../../language/wordnet.ts'

export interface Meaning {
  /** The lexicographer's file of the commonest sense, such as people or artefacts. */
  readonly broadClass: string
  /** Of each of the commonest senses in turn: the synset and all above it, nearest first. */
  readonly lineages: readonly (readonly string[])[]
}

const sensesRead = 3
const mostCached = 50_000
const unknown: Meaning = { broadClass: '?', lineages: [] }
const meanings = new Map<string, Meaning>()

/** Its senses as that part of speech, if it has any, else all of them. */
export function lookUp(phrase: string, partOfSpeech: PartOfSpeech): Meaning {
  const key = `${partOfSpeech} ${phrase}`
  if (!meanings.has(key)) {
    if (meanings.size >= mostCached) meanings.clear()
    const all = sensesOf(phrase)
    const fitting = all.filter((sense) => sense.partOfSpeech === partOfSpeech)
    const synsets = (fitting.length > 0 ? fitting : all).slice(0, sensesRead).map(({ synset }) => synset)
    const [commonest] = synsets
    meanings.set(
      key,
      commonest
        ? { broadClass: `#${synsetOf(commonest).supersense}`, lineages: synsets.map(hypernymsOf) }
        : unknown,
    )
  }
  return meanings.get(key)!
}

/** The meaning of a whole mention, "bill of rights", or else of its head with as many words before it as WordNet knows. */
export function meaningOf(whole: readonly string[], upToHead: readonly string[]): Meaning {
  if (whole.length === 0) return unknown
  const lastPart = upToHead.at(-1)!.split('-').slice(-1)
  for (const words of [whole, upToHead.slice(-2), upToHead.slice(-1), lastPart]) {
    const meaning = lookUp(words.join(' '), 'noun')
    if (meaning !== unknown) return meaning
  }
  return unknown
}

/** Tells whether one of a meaning's senses is a kind or an instance of a noun's sense, counted from 1. */
export function isKindOf(noun: string, rank = 1): (meaning: Meaning) => boolean {
  let synset: string | undefined
  return ({ lineages }) => {
    synset ??= sensesOf(noun).find((sense) => sense.partOfSpeech === 'noun' && sense.rank === rank)!.synset
    return lineages.some((lineage) => lineage.includes(synset!))
  }
}
