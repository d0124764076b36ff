/** What Word files and EPUB books share: a ZIP archive of XML parts that name each other by their paths. */
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js'
import { posix } from 'node:path'
import { fileError } from '../../../shared/errors.ts'
import { limits } from '../../../shared/limits.ts'
import { nestedTooDeep } from '../html/page.ts'
import { MalformedXml, walkXml, type Attributes } from './xml.ts'
import { readZip } from './zip.ts'

export interface XmlElement {
  /** Without its prefix, as are its attributes. */
  readonly name: string
  readonly attributes: Attributes
  readonly children: readonly XmlElement[]
  /** Its own text, without that of its children. */
  readonly text: string
}

export interface Package {
  readonly readText: (path: string) => string | undefined
  /** A part that is missing gives an element with nothing in it. */
  readonly readXml: (path: string) => XmlElement
}

export const nothing: XmlElement = { name: '', attributes: {}, children: [], text: '' }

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
  function readXml(path: string): XmlElement {
    const xml = readText(path)
    try {
      return xml === undefined ? nothing : parseXml(xml, file)
    } catch (error) {
      throw error instanceof MalformedXml ? fileError({ file, cause: damaged }) : error
    }
  }
  return { readText, readXml }
}

function parseXml(xml: string, file: string): XmlElement {
  const root = { ...nothing, children: [] as XmlElement[] }
  const open = [root]
  walkXml(xml, {
    open(name, prefixed) {
      if (open.length > limits.nesting / 4) throw nestedTooDeep(file, undefined)
      const attributes = Object.fromEntries(
        Object.entries(prefixed).map(([key, value]) => [key.replace(/.*:/, ''), value]),
      )
      const element = { name, attributes, children: [], text: '' }
      open.at(-1)?.children.push(element)
      open.push(element)
    },
    close: () => open.pop(),
    text(text) {
      const element = open.at(-1)
      if (element) element.text += text
    },
  })
  return root.children[0] ?? nothing
}

/** The element at a path of names below another. */
export const findChild = (parent: XmlElement, ...names: readonly string[]): XmlElement | undefined =>
  names.reduce<XmlElement | undefined>(
    (element, name) => element?.children.find((child) => child.name === name),
    parent,
  )

/** The elements of a name at any depth, without those inside them. */
export const findAll = (parent: XmlElement, name: string): XmlElement[] =>
  parent.children.flatMap((child) => (child.name === name ? [child] : findAll(child, name)))

/** The path of the part to which another refers. It is only ever looked up in the archive. */
export function resolvePart(from: string, reference = ''): string {
  const path = reference
    .replace(/#.*/, '')
    .replace(/(?:%[\da-f]{2})+/gi, (escaped) => Buffer.from(escaped.replaceAll('%', ''), 'hex').toString())
  return posix.resolve('/', posix.dirname(from), path).slice(1)
}
