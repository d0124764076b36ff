/**
 * An .xlsx file's sheets. Its library unpacks all of the file and pads each sheet to a rectangle, with no bound on
 * either, so both sizes are measured first.
 */
import { readFile } from 'node:fs/promises'
import { inflateRawSync } from 'node:zlib'
import { fileError } from '../../../shared/errors.ts'
import { limits, megabytes, pastLimit, tooLarge } from '../../../shared/limits.ts'
import { explain, refuseHuge } from '../common/files.ts'

const damaged = (file: string) =>
  fileError({
    file,
    cause: 'it is damaged, protected by a password or not an .xlsx workbook; save it again as .xlsx or CSV.',
  })

export async function readWorkbook(file: string) {
  await refuseHuge(file)
  const bytes = await readFile(file).catch(explain(file))
  const cells = xmlParts(bytes, file).reduce((sum, part) => sum + cellsSpanned(part), 0)
  const cause = pastLimit('it', cells, 'cells from A1 to its last filled ones', limits.workbookCells)
  if (cause) throw tooLarge({ file, cause })
  const { default: read } = await import('read-excel-file/node')
  return read(bytes, { trim: false }).catch(() => {
    throw damaged(file)
  })
}

/** The fields of the header before each entry of a zip file. Its sizes may be absent, or false. */
const entry = { signature: 'PK\x03\x04', method: 8, packed: 18, nameLength: 26, extraLength: 28, name: 30 }

function* xmlParts(bytes: Buffer, file: string): Generator<string> {
  let room = limits.fileBytes
  for (let at = -1; (at = bytes.indexOf(entry.signature, at + 1)) >= 0 && at + entry.name < bytes.length;) {
    const nameEnd = at + entry.name + bytes.readUInt16LE(at + entry.nameLength)
    if (!/\.xml(\.rels)?$/.test(bytes.toString('latin1', nameEnd - '.xml.rels'.length, nameEnd))) continue
    const data = bytes.subarray(nameEnd + bytes.readUInt16LE(at + entry.extraLength))
    const isStored = bytes.readUInt16LE(at + entry.method) === 0
    const part = isStored
      ? data.subarray(0, bytes.readUInt32LE(at + entry.packed) || data.indexOf(entry.signature))
      : inflated(data, room, file)
    if (!part || (room -= part.length) <= 0) {
      const cause = `it unpacks to more than ${megabytes(limits.fileBytes)}, the limit for a workbook; save it as CSV.`
      throw tooLarge({ file, cause })
    }
    yield part.toString('latin1')
  }
}

/** Nothing where it would take more than the room. */
function inflated(data: Buffer, room: number, file: string): Buffer | undefined {
  try {
    return inflateRawSync(data, { maxOutputLength: room })
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw damaged(file)
  }
}

/** A cell that is only formatted closes its own tag, and takes no room. */
const rowOrCell = /<(?:\w+:)?(?:row|c)\s(?:[^<>]*?\s)??r\s*=\s*["']([^"'\d<>]*)([^"'<>]*)[^<>]*>/g

function cellsSpanned(xml: string): number {
  let [lastRow, filledRows, columns] = [0, 0, 0]
  for (const [tag, letters = '', digits] of xml.matchAll(rowOrCell)) {
    const row = Number(digits) || 0
    lastRow = Math.max(lastRow, row)
    if (!letters || tag.endsWith('/>')) continue
    filledRows = Math.max(filledRows, row)
    columns = Math.max(
      columns,
      Buffer.from(letters).reduce((column, letter) => column * 26 + letter - 64, 0),
    )
  }
  // An empty row takes the memory of several cells.
  return Math.max(filledRows * columns, lastRow * 10)
}
