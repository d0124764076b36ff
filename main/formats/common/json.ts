/** JSON and JSON Lines, with the line of every record and of every syntax error. */
import { printParseErrorCode, visit, type JSONPath, type ParseErrorCode } from 'jsonc-parser'
import { z } from 'zod'
import type { CorpusItem, DocumentFields, DocumentRecord } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { limits, tooDeep, tooLarge } from '../../../shared/limits.ts'
import type { FileSample, ReadOptions } from '../format.ts'
import { collectFields, omitFields } from './fields.ts'
import { readFileSample, lineAt, readLines, readText, writeText, type TextOptions } from './files.ts'
import { convertItems, listParts, validated, type EachPart, type Located } from './records.ts'

/** An id that a file may write as text or as a number, or leave out. */
export const jsonId = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((id) => String(id ?? '').trim() || undefined)

/** An offset, which a script that prepared the file may have left as text. */
export const jsonOffset = z.preprocess(
  (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
  z.int(),
)

/** An id as a tool that numbers its records writes it. */
export const writtenId = (id: string | undefined) => (id && String(parseInt(id)) === id ? Number(id) : id)

/** The fields of a record that its reader kept in `extra`. */
export const keptFields = z.record(z.string(), z.unknown()).catch({})

/** Whether a file starts as JSON and shows every one of these keys. */
export const hasJsonKeys = ({ text }: FileSample, ...keys: string[]): boolean =>
  /^\s*(\[\s*)?\{\s*"/.test(text) && keys.every((key) => new RegExp(`"${key}"\\s*:`).test(text))

interface RecordKind<T> {
  readonly what: string
  readonly schema: z.ZodType<T>
  /** Whether the keys that the schema drops become the document's fields. */
  readonly keepsFields?: boolean
  /** Called with the first records before any is converted, to decide what one record alone cannot show. */
  readonly survey?: (records: readonly T[]) => void
}

/** Validates and converts the records of a JSON array or of JSON Lines, as `convertItems` does. */
export function readJsonRecords<T>(
  path: string,
  options: ReadOptions,
  { what, schema, keepsFields, survey }: RecordKind<T>,
  convert: (value: T, record: Located<unknown>) => CorpusItem[],
): AsyncGenerator<CorpusItem> {
  const all = jsonRecords(path, options)
  const records = survey
    ? surveyed(all, (first) => survey(first.flatMap((each) => schema.safeParse(each).data ?? [])))
    : all
  return convertItems(records, { path, what, ...options }, (value, record) => {
    const known = validated(schema, value)
    const items = convert(known, record)
    return keepsFields ? withFields(items, readOtherKeys(value, known, options)) : items
  })
}

const recordsSurveyed = 2000

/** Holds the first records back until `survey` has seen them all. */
export async function* surveyed<T>(
  records: AsyncGenerator<Located<T>>,
  survey: (first: T[]) => void,
): AsyncGenerator<Located<T>> {
  const held: Located<T>[] = []
  let count = 0
  function release(): Located<T>[] {
    const first = held.splice(0)
    if (first.length > 0) survey(first.map(({ value }) => value))
    return first
  }
  for await (const record of records) {
    if (++count > recordsSurveyed) yield record
    else if (held.push(record) === recordsSurveyed) yield* release()
  }
  yield* release()
}

/** The keys of a record that its reader did not take, as fields. Lists cannot be fields, and are reported. */
export function readOtherKeys(
  record: unknown,
  taken: unknown,
  options: ReadOptions,
): DocumentFields | undefined {
  const others = Object.fromEntries(
    Object.entries(record as object).filter(([key]) => !Object.hasOwn(taken as object, key)),
  )
  for (const key of Object.keys(omitFields(others) ?? {}))
    options.passOver?.(`values of the field "${key.slice(0, 40)}"`)
  const fields = collectFields(others)
  for (const name of Object.keys(fields ?? {}).filter((key) => /^(label|relation)s?$/i.test(key)))
    options.assume?.(`The key "${name}" gives no label here, and was read as a field of the document.`)
  return fields
}

export const withFields = (items: CorpusItem[], fields: DocumentFields | undefined): CorpusItem[] =>
  items.map((item) =>
    fields && item.kind === 'document' ? { ...item, document: { ...item.document, fields } } : item,
  )

/** As `readJsonRecords`, where each record is a document, whose broken parts are reported one by one. */
export function readJsonDocuments<T>(
  path: string,
  options: ReadOptions,
  kind: RecordKind<T>,
  convert: (value: T, each: EachPart) => DocumentRecord,
): AsyncGenerator<CorpusItem> {
  return readJsonRecords(path, options, kind, (value, record) => [
    { kind: 'document', document: convert(value, listParts(path, record, options)) } as const,
  ])
}

/** The elements of a JSON array, the lines of JSON Lines, or a lone object. */
export async function* jsonRecords(path: string, options: TextOptions): AsyncGenerator<Located<unknown>> {
  const { text: start } = await readFileSample(path, options.encoding)
  if (!/^\s*(\[|\{[ \t]*[\r\n])/.test(start)) {
    for await (const { text, line } of readLines(path, options)) {
      if (text.trim()) yield { value: parseJson(text, path, line), line }
    }
    return
  }
  const { value, locate } = await readJson(path, options)
  const elements: unknown[] = Array.isArray(value) ? value : [value]
  for (const [index, element] of elements.entries()) {
    yield locate(element, elements === value ? [index] : [], `record ${index + 1}`)
    options.progress?.((index + 1) / elements.length)
  }
}

/** A whole JSON file. `locate` gives the object at a path of keys its line, which is sought only if it is read. */
export async function readJson(path: string, options: TextOptions) {
  const text = await readText(path, options)
  let lines: Map<string, number> | undefined
  const locate = <T>(value: T, keys: JSONPath, place: string): Located<T> => ({
    value,
    place,
    get line() {
      lines ??= linesToDepth(text, keys.length)
      return lines.get(JSON.stringify(keys))
    },
  })
  return { value: parseJson(text, path, 1), locate }
}

export function writeJsonLines(path: string, records: Iterable<unknown>): Promise<void> {
  return writeText(
    path,
    Iterator.from(records).map((record) => `${JSON.stringify(record)}\n`),
  )
}

/** One record a line, so that the file streams out and its faults have lines. */
export function writeJsonArray(path: string, records: Iterable<unknown>): Promise<void> {
  function* pieces() {
    yield '['
    yield* Iterator.from(records).map((record, index) => `${index > 0 ? ',' : ''}\n${JSON.stringify(record)}`)
    yield '\n]\n'
  }
  return writeText(path, pieces())
}

export function parseJson(text: string, path: string, firstLine: number): unknown {
  const deep = firstTooDeep(text)
  if (deep !== undefined) {
    const line = firstLine - 1 + lineAt(text, deep)
    throw tooLarge({ file: path, line, cause: tooDeep('its lists and objects', limits.jsonNesting) })
  }
  try {
    return JSON.parse(text)
  } catch {
    const standard = withNullForNaN(text)
    return standard === text ? refuseSyntax(text, path, firstLine) : parseJson(standard, path, firstLine)
  }
}

/** Python writes a missing number, and so a pandas table's empty cell, as a bare NaN. */
const withNullForNaN = (json: string) =>
  json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|\bNaN\b/g, (found) => (found === 'NaN' ? 'null' : found))

/** JSON.parse takes any depth, which would overflow the stack of whatever walks the result. */
function firstTooDeep(text: string): number | undefined {
  if (text.length <= limits.jsonNesting) return undefined
  for (let at = 0, depth = 0, inString = false; at < text.length; at++) {
    const sign = text[at]
    if (sign === '"') inString = !inString
    else if (inString) at += Number(sign === '\\')
    else if (sign === ']' || sign === '}') depth--
    else if ((sign === '[' || sign === '{') && ++depth > limits.jsonNesting) return at
  }
  return undefined
}

/** JSON.parse is the faster parser, but does not always say where it stopped. */
function refuseSyntax(text: string, file: string, firstLine: number): never {
  const json = text.trimEnd()
  const onError = (code: ParseErrorCode, offset: number, length: number, line: number, column: number) => {
    const fault = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase()
    const cutShort =
      offset + length >= json.length && (length === 0 || /^(unexpected end|invalid symbol)/.test(fault))
    const cause = cutShort
      ? 'the JSON stops before its end; the file may have been cut short.'
      : `the JSON is not valid at column ${column + 1} (${fault}).`
    throw fileError({ file, line: firstLine + line, cause })
  }
  visit(json, { onError }, { disallowComments: true })
  throw fileError({ file, line: firstLine, cause: 'the JSON is not valid.' })
}

function linesToDepth(text: string, depth: number): Map<string, number> {
  const lines = new Map<string, number>()
  const note = (_offset: number, _length: number, line: number, _column: number, keys: () => JSONPath) => {
    lines.set(JSON.stringify(keys()), line + 1)
    return keys().length < depth
  }
  visit(text, {
    onObjectBegin: note,
    onArrayBegin: note,
    // Without these, the visitor never resumes after a part that it was told to skip.
    onObjectEnd: () => undefined,
    onArrayEnd: () => undefined,
    onLiteralValue: (_value, ...position) => void note(...position),
  })
  return lines
}
