/** Records from JSON and JSON Lines, and from the same in Python's notation. */
import { fileError } from '../../../../shared/errors.ts'
import { firstLines, readLines, readText, type TextOptions } from '../../common/files.ts'
import { jsonRecords, readJson } from '../../common/json.ts'
import type { Located } from '../../common/records.ts'
import { parseLiteral } from './literals.ts'

export const startsAsPython = (text: string): boolean => /^\s*([[(]\s*)*\{\s*'[^'\n]*'\s*:/.test(text)

/** A line of a code fence, as around records that were copied from a chat. */
const isFence = (line: string) => /^\s*```\w*\s*$/.test(line)

/** `start` is the start of the file. */
export async function* readJsonValues(
  path: string,
  start: string,
  options: TextOptions,
): AsyncGenerator<Located<unknown>> {
  const [first = '', second] = firstLines(start, 3).filter((line) => !isFence(line))
  const isByLine = second !== undefined && parseLiteral(first) !== undefined
  const isJson = !startsAsPython(start) && !start.trimStart().startsWith('```')
  // One object may run over many lines, and each line may be a list.
  if (isJson && second !== undefined && !isByLine && first.startsWith('{'))
    return yield* [{ value: (await readJson(path, options)).value, line: undefined }]
  if (isJson && !(isByLine && first.startsWith('['))) {
    yield* jsonRecords(path, options)
    return
  }
  function parse(text: string, line?: number): unknown {
    const value = parseLiteral(text)
    if (value === undefined)
      throw fileError({ file: path, line, cause: "it is valid neither as JSON nor in Python's notation." })
    return value
  }
  if (isByLine) {
    for await (const { text, line } of readLines(path, options))
      if (text.trim() && !isFence(text)) yield { value: parse(text, line), line }
    return
  }
  const values: unknown[] = [parse(await readText(path, options))].flat()
  for (const [index, value] of values.entries())
    yield { value, line: undefined, place: `record ${index + 1}` }
}
