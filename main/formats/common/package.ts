/** What Word files and EPUB books share: a ZIP archive of XML parts that name each other by their paths. */
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js'
import { posix } from 'node:path'
import { limits } from '../../../shared/limits.ts'
import { listChildren, parseElements, type XmlElement } from './xml.ts'
import { readZip } from './zip.ts'

export interface Package {
  readonly readText: (path: string) => string | undefined
  /** A part that is missing gives an element with nothing in it. */
  readonly readXml: (path: string) => Promise<XmlElement>
}

const nothing: XmlElement = { name: '', prefix: '', attributes: {}, content: [], line: 1 }

/** Pictures, fonts and the like, which may be large and are never unpacked. */
const media =
  /\.(?:png|jpe?g|gif|bmp|tiff?|webp|[ew]m[fz]|wdp|[ot]tf|odttf|woff2?|mp[34]|m4[av]|wav|ogg|webm|bin|xlsx?|pdf)$/i

/** `damaged` is the cause for which a file that is no such archive is refused. */
export async function openPackage(file: string, damaged: string): Promise<Package> {
  const entries = await readZip(file, {
    wanted: (name) => !media.test(name),
    damaged,
    limit: limits.markupBytes,
  })
  const parts = new Map(entries.entries().map(([name, bytes]) => [name.toLowerCase(), bytes]))
  function readText(path: string): string | undefined {
    const bytes = parts.get(path.toLowerCase())
    const declared =
      bytes &&
      /^<\?xml[^>]*encoding=["'](iso-8859-\d|windows-125\d)["']/i.exec(bytes.toString('latin1', 0, 100))
    return bytes && legacyHookDecode(bytes, getBOMEncoding(bytes) ?? declared?.[1] ?? 'utf-8')
  }
  async function readXml(path: string): Promise<XmlElement> {
    const xml = readText(path)
    if (xml !== undefined) for await (const root of parseElements([xml], file, () => true)) return root
    return nothing
  }
  return { readText, readXml }
}

/** The element at a path of names below another. */
export const findChild = (parent: XmlElement, ...names: readonly string[]): XmlElement | undefined =>
  names.reduce<XmlElement | undefined>((element, name) => element && listChildren(element, name)[0], parent)

/** The elements of a name at any depth, without those inside them. */
export const findAll = (parent: XmlElement, name: string): XmlElement[] =>
  listChildren(parent).flatMap((child) => (child.name === name ? [child] : findAll(child, name)))

/** An attribute that has the prefix of its element, as all of Word's do. */
export const getAttribute = (element: XmlElement | undefined, name: string): string | undefined =>
  element?.attributes[`${element.prefix}:${name}`]

/** The path of the part to which another refers. It is only ever looked up in the archive. */
export function resolvePart(from: string, reference = ''): string {
  const path = reference
    .replace(/#.*/, '')
    .replace(/(?:%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll('%', ''), 'hex').toString())
  return posix.resolve('/', posix.dirname(from), path).slice(1)
}
