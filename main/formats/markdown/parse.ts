/** Markdown's parser, within limits: its time grows with the square of the depth, and of a paragraph's marks. */
import type { Tree } from '@lezer/common'
import { GFM, parser, type MarkdownConfig } from '@lezer/markdown'
import { limits, pastLimit, tooLarge } from '../../../shared/limits.ts'
import { nestedTooDeep } from '../html/page.ts'

/** An underscore within a word is no mark. */
const mark = /[*~[]|(?<!\w)_|_(?!\w)/g

export function parseMarkdown(body: string, file: string, lineOf: (offset: number) => number): Tree {
  let fullest = { marks: 0, offset: 0 }
  // Both rules only watch, and leave the text to the rules after them.
  const watch: MarkdownConfig = {
    parseBlock: [
      {
        name: 'Depth',
        before: 'LinkReference',
        parse({ depth, lineStart }) {
          if (depth > limits.nesting) throw nestedTooDeep(file, lineOf(lineStart))
          return false
        },
      },
    ],
    parseInline: [
      {
        name: 'Marks',
        before: 'Escape',
        parse({ text, offset }, _next, at) {
          const marks = at === offset ? (text.match(mark)?.length ?? 0) : 0
          if (marks > fullest.marks) fullest = { marks, offset }
          const cause = pastLimit(
            'a paragraph',
            marks,
            'marks of emphasis and links',
            limits.marksPerParagraph,
          )
          if (cause) throw tooLarge({ file, line: lineOf(offset), cause })
          return -1
        },
      },
    ],
  }
  try {
    return parser.configure([GFM, watch]).parse(body)
  } catch (error) {
    // Emphasis is nested only as the tree is built, which then overflows the stack.
    throw error instanceof RangeError ? nestedTooDeep(file, lineOf(fullest.offset)) : error
  }
}
