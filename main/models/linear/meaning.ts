/** What WordNet says of a mention or a word. No sense is picked from the context: the commonest speak. */
import { boundedMemo } from '../../language/memo.ts'
import { hypernymsOf, sensesAs, sensesOf, synsetOf, type PartOfSpeech } from '../../language/wordnet.ts'

export interface Meaning {
  /** The lexicographer's file of the commonest sense, such as people or artefacts. */
  readonly broadClass: string
  /** Of each of the commonest senses in turn: the synset and all above it, nearest first. */
  readonly lineages: readonly (readonly string[])[]
}

const sensesRead = 3
const unknown: Meaning = { broadClass: '?', lineages: [] }
const meanings = boundedMemo<Meaning>(50_000)

export const lookUp = (phrase: string, partOfSpeech: PartOfSpeech): Meaning =>
  meanings(`${partOfSpeech} ${phrase}`, () => {
    const synsets = sensesAs(phrase, partOfSpeech)
      .slice(0, sensesRead)
      .map(({ synset }) => synset)
    const [commonest] = synsets
    return commonest
      ? { broadClass: `#${synsetOf(commonest).supersense}`, lineages: synsets.map(hypernymsOf) }
      : unknown
  })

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
