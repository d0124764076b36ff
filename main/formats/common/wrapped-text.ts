/** Mends plain text whose line ends fall inside its names: the divided words of print, and the quote marks of mail. */
import { createLineJoiner } from '../../language/hyphenation.ts'
import { lineEnds } from '../../language/lines.ts'

/** How much of two lines tells how they join. */
const context = 80

/** Joins the lines that only the text's width has broken. `mended` counts the divided words among them. */
function unwrap(text: string): { text: string; mended: number } {
  const deliberate = new Set(lineEnds(text))
  const join = createLineJoiner([text.split(/\r\n?|\n/).map((line) => line.trim())])
  let mended = 0
  const wrap = /(\S)([ \t]{0,80})(?:\r\n?|\n)[ \t]*(?=\S)/g
  const joined = text.replace(wrap, (all, last: string, padding: string, at: number) => {
    if (deliberate.has(at + 1 + padding.length)) return all
    const line = text.slice(Math.max(0, at - context), at + 1)
    const { dropsHyphen, space } = join(line, text.slice(at + all.length, at + all.length + context))
    mended += Number(dropsHyphen)
    return (dropsHyphen ? '' : last) + space
  })
  return { text: joined, mended }
}

/** A text that breaks its lines only between words, or at a word's own hyphen, is left as it is. */
export function joinDividedWords(text: string): string {
  if (!/\p{L}-[ \t]{0,80}(?:\r\n?|\n)[ \t]*\p{Ll}/u.test(text)) return text
  const unwrapped = unwrap(text)
  return unwrapped.mended > 0 ? unwrapped.text : text
}

/** Two or more lines in a row that have the same quote marks. */
const quotedLines = /^((?:> ?){0,20}>)(?! ?>).*(?:(?:\r\n?|\n)\1(?! ?>).*)+/gm

/** Makes each quoted passage a paragraph of its own, without its marks. */
export const removeQuoteMarks = (text: string): string =>
  text.replace(quotedLines, (lines) => `\n${unwrap(lines.replace(/^[> ]+/gm, '')).text}\n`)
