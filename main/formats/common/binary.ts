/** Says what a file is when it is not text. */
import { fileTypeFromFile } from 'file-type'
import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { limits } from '../../../shared/limits.ts'

const kinds: Readonly<Record<string, string>> = {
  docx: 'a Word document, not text.',
  odt: 'an OpenDocument text, which Relata does not read; save it as .docx or plain text.',
  rtf: 'a Rich Text (RTF) document, which Relata does not read; save it as .docx or plain text.',
  pdf: 'a PDF document, not text.',
  epub: 'an EPUB book, not text.',
  pptx: 'a PowerPoint presentation, which Relata does not read; save its text as plain text.',
  cfb: 'an old Excel or Word file (.xls, .doc) or one with a password, which Relata does not read; save it as .xlsx or .docx, without a password.',
  xlsx: 'an Excel workbook, not text.',
  ods: 'an OpenDocument spreadsheet, which Relata does not read; save it as .xlsx or CSV.',
  parquet: 'a Parquet table, not text.',
  arrow: 'an Arrow table, which Relata does not read; save it as Parquet or CSV.',
  sqlite: 'an SQLite database. If it is a Relata project, open it, or export it and import that.',
}

const archives = ['zip', 'gz', 'tar', 'tar.gz', 'bz2', 'xz', 'zst', '7z', 'rar']
const media: Readonly<Record<string, string>> = { image: 'an image', audio: 'a sound', video: 'a video' }

/**
 * Whether a file's decoded start has characters that no text has. A signature alone would not do, since many are
 * letters with which prose may begin.
 */
export const looksBinary = (start: string): boolean =>
  // eslint-disable-next-line no-control-regex -- control characters are what it looks for
  /[^\P{Cc}\t-\r\x1a-\x1f\x7f-\x9f]|^%PDF-\d|^\{\\rtf\d/u.test(start)

/** Office keeps its old formats, and any file with a password, in a compound file. The name of a stream tells which. */
const streams = [
  [
    'EncryptedPackage',
    'a Word or Excel file that is locked with a password; save a copy without one, and import that.',
  ],
  ['WordDocument', 'an old Word file (.doc), which Relata does not read; save it as .docx.'],
] as const

async function describeCompoundFile(path: string): Promise<string | undefined> {
  const bytes = await buffer(createReadStream(path, { end: limits.markupBytes }))
  return streams.find(([stream]) => bytes.includes(stream, 0, 'utf16le'))?.[1]
}

/** The cause for which a file with a known signature is refused. */
export async function describeBinary(path: string): Promise<string | undefined> {
  // A damaged archive has no type that can be named.
  const type = await fileTypeFromFile(path).catch(() => undefined)
  if (!type) return undefined
  const compound = type.ext === 'cfb' && (await describeCompoundFile(path))
  if (compound) return `it is ${compound}`
  const name = type.ext.toUpperCase()
  if (archives.includes(type.ext)) return `it is a ${name} archive; unpack it, and import what it holds.`
  const medium = media[type.mime.split('/')[0] ?? '']
  return `it is ${kinds[type.ext] ?? `${medium ?? 'a binary'} file (${name}), not text.`}`
}
