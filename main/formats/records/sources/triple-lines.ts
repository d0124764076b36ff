/** Records from lines of a sentence and its triples, as in FinRED: `sentence | head ; tail ; relation | …`. */
import { firstLines, readLines, type TextOptions } from '../../common/files.ts'
import type { Located } from '../../common/records.ts'
import { mostly } from '../../tables/contents.ts'

function parseLine(line: string) {
  const parts = line.split(' | ')
  const isTriple = (part: string) => part.split(' ; ').length === 3
  const count = Math.max(1, parts.findLastIndex((part) => !isTriple(part)) + 1)
  return {
    text: parts.slice(0, count).join(' | '),
    triples: parts.slice(count).map((part) => part.split(' ; ')),
  }
}

export const startsAsTripleLines = (text: string): boolean =>
  mostly(firstLines(text, 20), (line) => parseLine(line).triples.length > 0)

export async function* readTripleLines(path: string, options: TextOptions): AsyncGenerator<Located<unknown>> {
  for await (const { text, line } of readLines(path, options))
    if (text.trim()) yield { value: parseLine(text), line }
}
