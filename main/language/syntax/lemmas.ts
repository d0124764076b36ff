/**
 * Lemmas by edit rules. For a tag and the longest ending that the treebanks have seen with it, the
 * rules are tried from the commonest down, and the first that gives a word of the lexicon wins.
 */
import type { Lexicon } from './lexicon.ts'
import type { Tag } from './tagger.ts'
import { plainSpelling } from './words.ts'

/** Cut this many characters from the end, then add these. */
export type Edit = readonly [cut: number, add: string]

export interface LemmaRules {
  /** By `lemmaKey` of a whole word: the lemmas that the edits would get wrong. */
  readonly exceptions: ReadonlyMap<string, string>
  /** By `lemmaKey` of an ending. */
  readonly edits: ReadonlyMap<string, readonly Edit[]>
}

export const longestEnding = 4

type Tags = Pick<Tag, 'upos' | 'xpos'>

export const lemmaKey = ({ upos, xpos }: Tags, text: string): string => `${upos} ${xpos} ${text}`

/** A name keeps its capitals, and any other word loses them. */
export const casedFor = ({ xpos }: Tags, form: string): string =>
  xpos.startsWith('NNP') ? plainSpelling(form) : plainSpelling(form).toLowerCase()

const lexiconClasses: Readonly<Record<string, string>> = { NOUN: 'n', VERB: 'v', ADJ: 'a', ADV: 'r' }

export function lemmatise(rules: LemmaRules, lexicon: Lexicon, form: string, tag: Tags): string {
  const word = casedFor(tag, form)
  const exception = rules.exceptions.get(lemmaKey(tag, word))
  if (exception !== undefined) return exception

  let commonest: string | undefined
  for (let length = Math.min(longestEnding, word.length - 1); length >= 0; length--) {
    for (const [cut, add] of rules.edits.get(lemmaKey(tag, word.slice(word.length - length))) ?? []) {
      const lemma = word.slice(0, word.length - cut) + add
      if (lexicon.get(lemma)?.classes.includes(lexiconClasses[tag.upos] ?? '')) return lemma
      commonest ??= lemma
    }
  }
  return commonest ?? word
}
