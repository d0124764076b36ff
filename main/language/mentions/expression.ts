/** A user's regular expression, run by RE2, whose time is linear in the text. */
import { RE2JS, RE2JSException } from 're2js'
import { RelataError } from '../../../shared/errors.ts'
import type { Span } from '../../../shared/text.ts'
import type { SentenceText } from './sentence.ts'

export function compileExpression(pattern: string, flags = 0): RE2JS {
  try {
    return RE2JS.compile(pattern, flags)
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error
    const cause = /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? 'look-ahead, look-behind and back-references are not supported'
      : error.message.replace('error parsing regexp: ', '')
    throw new RelataError('bad-input', `That is not a valid regular expression: ${cause}.`)
  }
}

/** Finds each match, without the white space at its edges. A line wrap matches a space. */
export function expressionFinder(pattern: string): (sentence: SentenceText) => Span[] {
  const expression = compileExpression(pattern)
  return ({ text }) => {
    const { flat, offsets } = unwrapped(text)
    const found: Span[] = []
    for (const matcher = expression.matcher(flat); matcher.find();) {
      const match = flat.slice(matcher.start(), matcher.end())
      const start = matcher.end() - match.trimStart().length
      const end = matcher.start() + match.trimEnd().length
      if (start < end) found.push({ start: offsets[start]!, end: offsets[end - 1]! + 1 })
    }
    return found
  }
}

/** The text with a space for each line break and its indent, and where each of its characters came from. */
function unwrapped(text: string): { flat: string; offsets: number[] } {
  let flat = ''
  const offsets: number[] = []
  for (const { index, 0: run } of text.matchAll(/\s+|\S+/g)) {
    const piece = /[\r\n]/.test(run) ? ' ' : run
    flat += piece
    for (let i = 0; i < piece.length; i++) offsets.push(index + i)
  }
  return { flat, offsets }
}
