/**
 * Broken records are reported and left out, and the others are imported. A file with only broken records is refused.
 */
import type { z } from 'zod'
import type { CorpusItem, DocumentRecord } from '../../../shared/corpus.ts'
import { fileError, type Problem } from '../../../shared/errors.ts'
import { tooLarge } from '../../../shared/limits.ts'
import { slice, type Span } from '../../../shared/text.ts'
import type { ReadOptions } from '../format.ts'
import { computeExcess } from './sizes.ts'

/** A record as the file has it. `place` tells records of one line apart: "record 12". */
export interface Located<T> {
  readonly value: T
  readonly line: number | undefined
  readonly place?: string
}

/** Thrown, with its cause as the message, for a record that `convertRecords` should leave out. */
export class BrokenRecord extends Error {}

export function broken(cause: string): never {
  throw new BrokenRecord(cause)
}

interface RecordFile extends Pick<ReadOptions, 'problem'> {
  readonly path: string
  /** Names a record: "SemEval sentence". */
  readonly what: string
}

/**
 * Converts each record, and reports those for which `convert` calls `broken`. A file with no sound
 * record is not of the format at all, and throws.
 */
export async function* convertRecords<T, R>(
  records: AsyncIterable<Located<T>> | Iterable<Located<T>>,
  { path, what, problem }: RecordFile,
  convert: (value: T, record: Located<T>) => Iterable<R>,
): AsyncGenerator<R> {
  const held: Problem[] = []
  let anySound = false
  for await (const record of records) {
    let converted: R[] = []
    try {
      converted = [...convert(record.value, record)]
      anySound = true
    } catch (error) {
      if (!(error instanceof BrokenRecord)) throw error
      held.push({ file: path, line: record.line, cause: causeAt(record, error) })
    }
    if (anySound) for (const found of held.splice(0)) problem(found)
    yield* converted
  }
  if (anySound) return
  const [first] = held
  if (!first) throw fileError({ file: path, cause: `it holds no ${what}.` })
  throw fileError({ ...first, cause: `no ${what} can be read: ${first.cause}` })
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = []
  for await (const item of items) all.push(item)
  return all
}

/** Like `convertRecords`, for records that give corpus items. A record whose document exceeds a limit is broken. */
export function convertItems<T>(
  records: AsyncIterable<Located<T>> | Iterable<Located<T>>,
  file: RecordFile,
  convert: (value: T, record: Located<T>) => CorpusItem[],
): AsyncGenerator<CorpusItem> {
  return convertRecords(records, file, (value, record) =>
    convert(value, record).map((item) => {
      const excess = item.kind === 'document' && computeExcess(item.document)
      return excess ? broken(excess.cause) : item
    }),
  )
}

/** A document that is a whole file, or much of one, which is refused if it is past a limit. */
export function documentItem(
  document: DocumentRecord,
  file: string,
  lineOf?: (offset: number) => number | undefined,
): CorpusItem {
  const excess = computeExcess(document)
  if (excess) throw tooLarge({ file, line: lineOf?.(excess.at), cause: excess.cause })
  return { kind: 'document', document }
}

/** Parses a value by a schema. A value that does not fit is a broken record. */
export function validated<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [issue] = schema.safeParse(value, { reportInput: true }).error?.issues ?? []
  return broken(issue ? plainCause(issue) : 'the record is malformed.')
}

const kindNames: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
}

function plainCause(issue: z.core.$ZodIssue): string {
  const field = issue.path.length > 0 ? `"${issue.path.join('.')}"` : 'the record'
  if (issue.input === undefined) return `${field} is missing.`
  if (issue.code === 'invalid_type')
    return `${field} should be ${kindNames[issue.expected] ?? issue.expected}.`
  if (issue.code === 'too_small' && issue.origin === 'number')
    return `${field} cannot be ${JSON.stringify(issue.input)}.`
  if (issue.code === 'too_small' && issue.minimum === 1) return `${field} is empty.`
  return `${field} is not valid (${issue.message}).`
}

/** A mention's span, if it lies in the text and covers something. `what` is "the head", say. */
export function spanWithin(text: string, { start, end }: Span, what: string): Span {
  if (start < 0 || start > text.length || end > text.length) broken(`${what} lies outside the text.`)
  if (end <= start) broken(`${what} is empty.`)
  return { start, end }
}

/** The same, if it also covers more than white space. */
export function checkedSpan(text: string, span: Span, what: string): Span {
  const found = spanWithin(text, span, what)
  return slice(text, found).trim() ? found : broken(`${what} is empty.`)
}

/** Reads one part of a larger record. If it is broken it is reported, and the rest of the record stands. */
export function readPart(
  at: Omit<Problem, 'cause'> & Pick<Located<unknown>, 'place'>,
  { problem }: Pick<ReadOptions, 'problem'>,
  read: () => void,
): void {
  try {
    read()
  } catch (error) {
    if (!(error instanceof BrokenRecord)) throw error
    problem({ file: at.file, line: at.line, cause: causeAt(at, error) })
  }
}

/** Converts the parts of one record, such as its mentions, as `readPart` does. */
export type EachPart = <T, R>(parts: readonly T[], convert: (part: T, index: number) => R) => R[]

/** Leaves out the broken parts and reports none, for a trial reading. */
export const keepSound: EachPart = (parts, convert) =>
  listParts('', { value: parts, line: undefined }, { problem: () => undefined })(parts, convert)

export function listParts(file: string, record: Located<unknown>, options: ReadOptions): EachPart {
  const at = {
    file,
    place: record.place,
    // Finding a line can be slow, so it waits for a fault.
    get line() {
      return record.line
    },
  }
  return <T, R>(parts: readonly T[], convert: (part: T, index: number) => R) => {
    const sound: R[] = []
    for (const [index, part] of parts.entries()) readPart(at, options, () => sound.push(convert(part, index)))
    return sound
  }
}

const causeAt = ({ place }: Pick<Located<unknown>, 'place'>, { message }: BrokenRecord) =>
  place ? `in ${place}, ${message}` : message
