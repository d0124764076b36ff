/**
 * ZIP archives, by PKWARE's APPNOTE. A small archive can unpack to any size, so its directory is measured first, and
 * no entry is unpacked past the size that the directory gives for it.
 */
import { readFile } from 'node:fs/promises'
import { inflateRawSync } from 'node:zlib'
import { fileError } from '../../../shared/errors.ts'
import { limits, megabytes, tooLarge } from '../../../shared/limits.ts'
import { explain, refuseHuge } from './files.ts'

export interface ZipOptions {
  /** Which entries to unpack, by their paths. Left out, all are. */
  readonly wanted?: (name: string) => boolean
  /** The cause for which a file that is no readable archive is refused. */
  readonly damaged?: string
  /** How many bytes the wanted entries may unpack to, and how many of those other archives have used. */
  readonly limit?: number
  readonly used?: number
}

export interface ZipEntry {
  /** The most that unpacking it can cost, in bytes. */
  readonly size: number
  readonly unpack: () => Buffer
}

interface Entry {
  readonly name: string
  readonly isEncrypted: boolean
  readonly method: number
  readonly size: number
  readonly packedSize: number
  /** Where its local header is. */
  readonly offset: number
}

const methods = { stored: 0, deflated: 8 }

/** The wanted files of an archive, by their paths in it. */
export async function readZip(file: string, options: ZipOptions = {}): Promise<Map<string, Buffer>> {
  return unzip(await readZipBytes(file), file, options)
}

export async function readZipBytes(file: string): Promise<Buffer> {
  await refuseHuge(file)
  return readFile(file).catch(explain(file))
}

/** As `readZip`, for an archive in memory. `file` names it in errors. */
export const unzip = (bytes: Buffer, file: string, options: ZipOptions = {}): Map<string, Buffer> =>
  new Map(
    listZip(bytes, file, options)
      .entries()
      .map(([name, entry]) => [name, entry.unpack()]),
  )

/** As `unzip`, but each file is unpacked only when it is asked for. */
export function listZip(bytes: Buffer, file: string, options: ZipOptions = {}): Map<string, ZipEntry> {
  const { wanted = () => true, limit = limits.fileBytes, used = 0 } = options
  const { damaged = 'it is a damaged ZIP archive, or one with a password.' } = options
  const unlessDamaged = <T>(read: () => T): T => {
    try {
      return read()
    } catch {
      throw fileError({ file, cause: damaged })
    }
  }
  const refusePast = (most: number, size: number, what: string) => {
    const cause = `${what} unpacks to more than ${megabytes(most)}, the limit for its format; divide it.`
    if (size > most) throw tooLarge({ file, cause })
  }
  const entries = unlessDamaged(() => [...readDirectory(bytes)])
    .filter(({ name }) => !name.endsWith('/') && wanted(name))
    // Entries may share their packed data, and inflating takes time even where it gives nothing.
    .map((entry) => ({ entry, size: Math.max(entry.size, entry.packedSize) }))
  refusePast(
    limit,
    entries.reduce((sum, { size }) => sum + size, used),
    'it',
  )
  return new Map(
    entries.map(({ entry, size }) => {
      const unpackEntry = () => {
        refusePast(limits.fileBytes, size, `its ${entry.name}`)
        return unlessDamaged(() => unpack(bytes, entry))
      }
      return [entry.name, { size, unpack: unpackEntry }]
    }),
  )
}

/** Throws where a field lies outside the archive. */
function* readDirectory(bytes: Buffer): Generator<Entry> {
  const readLong = (at: number) => Number(bytes.readBigUInt64LE(at))
  const hasSignature = (at: number, signature: string) => bytes.toString('latin1', at, at + 4) === signature
  const end = bytes.lastIndexOf('PK\x05\x06', -22, 'latin1')
  if (end < 0) throw new RangeError('The archive has no directory.')
  const isZip64 = end >= 20 && hasSignature(end - 20, 'PK\x06\x07')
  let at = isZip64 ? readLong(readLong(end - 12) + 48) : bytes.readUInt32LE(end + 16)
  if (at < end && !hasSignature(at, 'PK\x01\x02')) throw new RangeError('The directory is misplaced.')
  while (hasSignature(at, 'PK\x01\x02')) {
    const extraStart = at + 46 + bytes.readUInt16LE(at + 28)
    const extraEnd = extraStart + bytes.readUInt16LE(at + 30)
    // A number that is too large for its field stands in the extra field with the id 1, in this order.
    let zip64 = extraStart
    while (zip64 < extraEnd && bytes.readUInt16LE(zip64) !== 1) zip64 += 4 + bytes.readUInt16LE(zip64 + 2)
    let next = zip64 - 4
    const readNumber = (field: number) =>
      bytes.readUInt32LE(at + field) === 0xffffffff ? readLong((next += 8)) : bytes.readUInt32LE(at + field)
    yield {
      name: bytes.toString('utf8', at + 46, extraStart).replaceAll('\\', '/'),
      isEncrypted: (bytes.readUInt16LE(at + 8) & 1) === 1,
      method: bytes.readUInt16LE(at + 10),
      size: readNumber(24),
      packedSize: readNumber(20),
      offset: readNumber(42),
    }
    at = extraEnd + bytes.readUInt16LE(at + 32)
  }
}

function unpack(bytes: Buffer, { isEncrypted, method, size, packedSize, offset }: Entry): Buffer {
  if (isEncrypted || !Object.values(methods).includes(method))
    throw new RangeError('The entry is unreadable.')
  const start = offset + 30 + bytes.readUInt16LE(offset + 26) + bytes.readUInt16LE(offset + 28)
  const packed = bytes.subarray(start, start + packedSize)
  return method === methods.stored ? packed : inflateRawSync(packed, { maxOutputLength: Math.max(size, 1) })
}
