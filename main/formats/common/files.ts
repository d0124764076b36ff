/** Files as text: whole, by the line, or only their start. */
import { getBOMEncoding, legacyHookDecode, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { createReadStream, createWriteStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { extname } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { describeProblem, fileError, RelataError } from '../../../shared/errors.ts'
import { limits, megabytes, tooLarge } from '../../../shared/limits.ts'
import type { FileSample, ReadOptions } from '../format.ts'
import { describeBinary, looksBinary } from './binary.ts'

export type TextOptions = Pick<ReadOptions, 'encoding' | 'progress'>

export interface Line {
  /** Without its line break. */
  readonly text: string
  /** From 1. */
  readonly line: number
}

const chunkBytes = 2 ** 18
export const lineBreak = /\r\n|\n|\r/

/** The start of a file, decoded leniently: it serves to recognise a format, and is never imported. */
export async function readFileSample(
  path: string,
  encoding?: string,
  length = chunkBytes,
): Promise<FileSample> {
  const size = await getSize(path)
  const readFrom = (start: number) =>
    buffer(createReadStream(path, { ...(start > 0 && { start }), end: start + length })).catch(explain(path))
  const bytes = await readFrom(0)
  const chosen = knownEncoding(encoding)
  const isUtf8 = chosen === 'utf-8' || (await isUtf8Text([bytes], chosen, bytes.length > length))
  const sample = {
    extension: extname(path).toLowerCase(),
    text: legacyHookDecode(bytes, isUtf8 ? 'utf-8' : chosen),
  }
  if (!sample.text.startsWith('PK\x03\x04')) return sample
  const end = (await readFrom(Math.max(size - length, 0))).toString('latin1')
  return { ...sample, zipDirectory: end.slice(Math.max(end.indexOf('PK\x01\x02'), 0)) }
}

/** A whole file's text, its line breaks untouched. */
export async function readText(path: string, { encoding }: TextOptions): Promise<string> {
  await refuseHuge(path)
  let text = ''
  for await (const chunk of readChunks(path, { encoding })) text += chunk
  return text
}

/** A file's lines, blank ones included, streamed. */
export async function* readLines(path: string, options: TextOptions): AsyncGenerator<Line> {
  let line = 1
  let open = ''
  let afterReturn = false
  for await (const chunk of readChunks(path, options)) {
    const pieces = chunk.slice(afterReturn && chunk.startsWith('\n') ? 1 : 0).split(lineBreak)
    afterReturn = chunk.endsWith('\r')
    const last = pieces.pop() ?? ''
    for (const piece of pieces) {
      yield { text: open + piece, line: line++ }
      open = ''
    }
    open += last
    if (open.length > limits.lineCharacters) throw endlessLine(path, line)
  }
  if (open) yield { text: open, line }
}

export const endlessLine = (file: string, line: number): RelataError =>
  tooLarge({
    file,
    line,
    cause: `it is longer than ${limits.lineCharacters.toLocaleString('en')} characters, the limit for a line.`,
  })

/** A file's text in pieces. A byte order mark decides the encoding, and the option is for a file that is not UTF-8. Invalid bytes are refused. */
export async function* readChunks(path: string, { encoding, progress }: TextOptions): AsyncGenerator<string> {
  const size = await getSize(path)
  const unmarked = await encodingWithoutMark(path, knownEncoding(encoding))
  const stream = createReadStream(path, { highWaterMark: chunkBytes })
  let decoder: InstanceType<typeof TextDecoder> | undefined
  try {
    for await (const bytes of stream as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? unmarked, { fatal: true })
      yield decoder.decode(bytes, { stream: true })
      progress?.(stream.bytesRead / size)
    }
    decoder?.decode()
  } catch (error) {
    if (error instanceof TypeError && decoder)
      throw await invalidBytes(path, decoder.encoding, stream.bytesRead)
    explain(path)(error)
  }
}

/** Writes pieces of text as UTF-8, adding nothing between them. */
export async function writeText(path: string, pieces: Iterable<string>): Promise<void> {
  await pipeline(pieces, createWriteStream(path)).catch(explain(path))
}

/** Refuses a file that is too large to be read whole. */
export async function refuseHuge(path: string): Promise<void> {
  if ((await getSize(path)) <= limits.fileBytes) return
  const cause = `it is larger than ${megabytes(limits.fileBytes)}, the limit for its format; divide it.`
  throw tooLarge({ file: path, cause })
}

/** The first lines of a text that are not blank, trimmed. */
export const firstLines = (text: string, count: number): string[] =>
  Array.from(text.matchAll(/\S[^\r\n]*/g).take(count), ([line]) => line.trimEnd())

/** The line, from 1, on which an offset falls. */
export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(lineBreak).length

async function getSize(path: string): Promise<number> {
  return (await stat(path).catch(explain(path))).size
}

function knownEncoding(name = 'utf-8'): string {
  const known = normalizeEncoding(name)
  if (known && known !== 'replacement') return known
  throw new RelataError('bad-input', `There is no encoding "${name}"; try utf-8, utf-16le or windows-1252.`)
}

/** One encoding is chosen for all the files of a command, and must not garble those that are UTF-8. */
async function encodingWithoutMark(path: string, chosen: string): Promise<string> {
  // A pipe cannot be read twice.
  if (chosen === 'utf-8' || !(await stat(path)).isFile()) return chosen
  return (await isUtf8Text(createReadStream(path), chosen).catch(explain(path))) ? 'utf-8' : chosen
}

async function isUtf8Text(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  chosen: string,
  isCutShort = false,
): Promise<boolean> {
  // UTF-16 and ISO-2022-JP can be valid UTF-8 too, but then have a byte that UTF-8 text does not.
  const telltale = chosen === 'iso-2022-jp' ? 0x1b : 0
  const decoder = new TextDecoder('utf-8', { fatal: true })
  try {
    for await (const bytes of chunks) {
      if (bytes.includes(telltale)) return false
      decoder.decode(bytes, { stream: true })
    }
    if (!isCutShort) decoder.decode()
    return true
  } catch (error) {
    if (error instanceof TypeError) return false
    throw error
  }
}

async function invalidBytes(path: string, encoding: string, end: number): Promise<RelataError> {
  const bytes = await buffer(createReadStream(path, { end: Math.min(end, limits.fileBytes) }))
  const text = legacyHookDecode(bytes, encoding)
  const kind = looksBinary(text.slice(0, chunkBytes)) ? await describeBinary(path) : undefined
  if (kind) return fileError({ file: path, cause: kind })
  const offset = text.indexOf('\uFFFD')
  const line = offset < 0 ? undefined : lineAt(text, offset)
  const cause = `the text is not valid ${encoding.toUpperCase()}; choose its encoding, for instance with --encoding windows-1252.`
  return new RelataError('encoding', describeProblem({ file: path, line, cause }))
}

const systemCauses: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder.',
  ENOTDIR: 'there is no such file or folder.',
  EISDIR: 'it is a folder, not a file.',
  EEXIST: 'it is a file, not a folder.',
  EACCES: 'you do not have permission to use it.',
  EPERM: 'you do not have permission to use it.',
  EBUSY: 'another program has it open; close it there first.',
  ENOSPC: 'the disk is full.',
  EROFS: 'the disk is read-only.',
}

/** Returns a handler that rethrows an error, in plain words if it comes from the file system. */
export const explain =
  (path: string) =>
  (error: unknown): never => {
    const cause = systemCauses[(error as NodeJS.ErrnoException).code ?? '']
    throw cause ? fileError({ file: path, cause }) : error
  }
