/** Records from text that has a token and its tags on each line, and a blank line after each sentence, as in CoNLL-2003. */
import { limits } from '../../../../shared/limits.ts'
import { firstLines, readLines, type TextOptions } from '../../common/files.ts'
import type { Located } from '../../common/records.ts'
import { computeShare } from '../../tables/contents.ts'
import { isTag } from '../tags.ts'

const splitCells = (line: string) => line.trim().split(line.includes('\t') ? '\t' : / +/)

/** A hash sign may be a token too, and then has a tag. */
const isComment = (line: string) =>
  line.startsWith('-DOCSTART-') ||
  (line.startsWith('#') && (/^# [\w ]+ =/.test(line) || !splitCells(line).some(isTag)))

const listRows = (start: string) =>
  firstLines(start, 300)
    .filter((line) => !isComment(line))
    .map(splitCells)

export function startsAsTagColumns(text: string): boolean {
  const rows = listRows(text)
  const holdsTags = (column: number) =>
    computeShare(rows, (cells) => isTag(cells[column] ?? '')) > 0.9 &&
    rows.some((cells) => /^[BIESU]-/.test(cells[column] ?? ''))
  const areTokens =
    computeShare(rows, (cells) => cells.slice(0, 2).every((cell) => !cell.includes(' '))) > 0.9
  return areTokens && [1, 2, 3, 4, 5].some(holdsTags)
}

/** Each sentence is a record, whose lists are its columns. `start` is the start of the file. */
export async function* readTagColumns(
  path: string,
  start: string,
  options: TextOptions,
): AsyncGenerator<Located<unknown>> {
  // A first column may number the tokens.
  const tokens = Number(computeShare(listRows(start), ([cell = '']) => /^\d+$/.test(cell)) > 0.9)
  let rows: string[][] = []
  let first = 0
  function* release() {
    const width = rows.reduce((most, { length }) => Math.max(most, length), 0)
    const columns = Array.from({ length: Math.min(width, 12) }, (_, column) => [
      column === tokens ? 'tokens' : `column ${column + 1}`,
      rows.map((cells) => cells[column]),
    ])
    if (rows.length > 0) yield { value: Object.fromEntries(columns.slice(tokens)) as unknown, line: first }
    rows = []
  }
  for await (const { text, line } of readLines(path, options)) {
    // A sentence past the limit is cut there, and then refused as too long.
    const isBreak = !text.trim() || isComment(text)
    if (isBreak || rows.length > limits.givenSentenceTokens) yield* release()
    if (isBreak) continue
    if (rows.push(splitCells(text)) === 1) first = line
  }
  yield* release()
}
