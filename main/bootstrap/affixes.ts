/** The three pieces into which two entities split a sentence, and what several such splits have in common. */
import type { Sighting } from './method.ts'

/** So that a pattern can say that an entity opens or closes its sentence. */
export const sentenceStart = '⟨'
export const sentenceEnd = '⟩'

/** Brin's m: how many characters of context are kept on each side. */
const contextLength = 10

/** A wrapped line reads as a space. */
const unwrapped = (text: string) => text.replace(/\s+/g, ' ')

export const infixOf = ({ text, firstEnd, secondStart }: Sighting): string =>
  unwrapped(text.slice(firstEnd, secondStart))

export const prefixOf = ({ text, firstStart }: Sighting): string =>
  Array.from(sentenceStart + unwrapped(text.slice(0, firstStart)))
    .slice(-contextLength)
    .join('')

export const suffixOf = ({ text, secondEnd }: Sighting): string =>
  Array.from(unwrapped(text.slice(secondEnd)) + sentenceEnd)
    .slice(0, contextLength)
    .join('')

export const lengthOf = (text: string): number => Array.from(text).length

function commonStart([first = [], ...others]: readonly string[][]): string[] {
  const differs = first.findIndex((character, index) => others.some((other) => other[index] !== character))
  return differs < 0 ? first : first.slice(0, differs)
}

export const commonPrefix = (texts: readonly string[]): string =>
  commonStart(texts.map((text) => Array.from(text))).join('')

export const commonSuffix = (texts: readonly string[]): string =>
  commonStart(texts.map((text) => Array.from(text).reverse()))
    .reverse()
    .join('')
