/** From a file's list of words to a text with offsets. */
import type { Span } from '../../../shared/text.ts'
import { broken, checkedSpan } from './records.ts'

export interface Joined {
  readonly text: string
  readonly tokens: Span[]
}

/** Joins words with spaces. Each keeps its token, even one of white space, so they export as they came. */
export function joinWords(words: readonly string[]): Joined {
  let start = 0
  const tokens = words.map((word) => {
    const token = { start, end: start + word.length }
    start = token.end + 1
    return token
  })
  return { text: words.join(' '), tokens }
}

/** The characters of the words from `start` up to `end`; a bad range is a broken record. `what` is "the head", say. */
export function spanOfWords({ text, tokens }: Joined, start: number, end: number, what: string): Span {
  if (end <= start) broken(`${what} is empty.`)
  const [first, last] = [tokens[start], tokens[end - 1]]
  if (!first || !last) broken(`${what} lies outside the ${tokens.length} tokens.`)
  return checkedSpan(text, { start: first.start, end: last.end }, what)
}
