/** XML as events, or as elements. A DTD is never read, so no entity that it declares is fetched or expanded. */
import { normalizeEncoding } from '@exodus/bytes/encoding.js'
import { decodeXML, escapeUTF8 } from 'entities'
import { Parser } from 'saxen'
import { fileError } from '../../../shared/errors.ts'
import { limits, pastLimit, tooDeep, tooLarge } from '../../../shared/limits.ts'
import type { ReadOptions } from '../format.ts'
import { readChunks, readFileSample } from './files.ts'

export class MalformedXml extends Error {}

export type Attributes = Partial<Record<string, string>>

/** Elements are named without their prefixes. */
interface Visitor {
  readonly open?: (element: string, attributes: Attributes, prefix: string) => void
  readonly close?: (element: string) => void
  readonly text?: (text: string) => void
}

function createParser({ open, close, text }: Visitor): Parser {
  const localName = (name: string) => name.slice(name.indexOf(':') + 1)
  const parser = new Parser()
  parser.on('openTag', (name, readAttributes) => {
    const attributes = readAttributes() || {}
    for (const [key, value] of Object.entries(attributes)) attributes[key] = decodeXML(value)
    open?.(localName(name), attributes, name.slice(0, Math.max(name.indexOf(':'), 0)))
  })
  parser.on('closeTag', (name) => close?.(localName(name)))
  parser.on('text', (value) => text?.(decodeXML(value)))
  parser.on('cdata', (value) => text?.(value))
  parser.on('error', ({ message }) => {
    throw new MalformedXml(message)
  })
  return parser
}

const withLineFeeds = (xml: string) => xml.replace(/\r\n?/g, '\n')

export function walkXml(xml: string | undefined, visitor: Visitor): void {
  if (xml === undefined) throw new MalformedXml()
  createParser(visitor).parse(withLineFeeds(xml.replace(/^\uFEFF/, '')))
}

export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true'

/** The name of the root element, with its prefix, if a text starts as XML. */
export function findRoot(text: string): string | undefined {
  if (!/^\s*</.test(text)) return undefined
  return /<([A-Za-z_][\w:.-]*)/.exec(text.slice(0, 20_000).replace(/<!--[^]*?(-->|$)/g, ''))?.[1]
}

type XmlOptions = Pick<ReadOptions, 'encoding' | 'isOneOfSeveral' | 'progress'>

/** The encoding to read a file in. One that the user chose for this file alone overrules its declaration. */
export async function chooseXmlEncoding(path: string, { encoding, isOneOfSeveral }: XmlOptions) {
  const { text } = await readFileSample(path)
  const declared = normalizeEncoding(/^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)/.exec(text)?.[1] ?? '')
  if (!declared || declared === 'utf-8' || declared === 'replacement') return encoding
  return isOneOfSeveral ? declared : (encoding ?? declared)
}

export interface XmlElement {
  readonly name: string
  readonly prefix: string
  readonly attributes: Attributes
  readonly content: (XmlElement | string)[]
  readonly line: number
  /** An element outside the wanted ones has no content. */
  readonly parent?: XmlElement
}

export const listChildren = ({ content }: XmlElement, name?: string): XmlElement[] =>
  content.filter((child): child is XmlElement => typeof child !== 'string' && (!name || child.name === name))

export const getText = (element: XmlElement | undefined): string =>
  (element?.content ?? []).map((child) => (typeof child === 'string' ? child : getText(child))).join('')

type IsWanted = (element: XmlElement) => boolean

/** A file's outermost wanted elements, each whole. The file is streamed, so only they are limited in size. */
export async function* readElements(path: string, options: XmlOptions, isWanted: IsWanted) {
  const encoding = await chooseXmlEncoding(path, options)
  yield* parseElements(readChunks(path, { ...options, encoding }), path, isWanted)
}

export async function* parseElements(
  chunks: AsyncIterable<string> | Iterable<string>,
  file: string,
  isWanted: IsWanted,
): AsyncGenerator<XmlElement> {
  const finished: XmlElement[] = []
  let current: XmlElement | undefined
  let wanted: XmlElement | undefined
  // Positions count the characters that the parser has been given.
  let [line, depth, position, lastTag, wantedFrom] = [1, 0, 0, 0, 0]
  const parser = createParser({
    open(name, attributes, prefix) {
      if (++depth > limits.nesting) throw tooLarge({ file, line, cause: tooDeep('elements', limits.nesting) })
      current = { name, prefix, attributes, content: [], line, parent: current }
      if (wanted) current.parent?.content.push(current)
      else if (isWanted(current)) [wanted, wantedFrom] = [current, position]
      lastTag = position
    },
    close() {
      if (wanted && wanted === current) {
        finished.push(wanted)
        wanted = undefined
      }
      current = current?.parent
      depth--
      lastTag = position
    },
    text(text) {
      if (wanted) current?.content.push(text)
    },
  })
  parser.on('attention', (declaration) => {
    if (!declaration.includes('<!ENTITY')) return
    const cause = 'it declares XML entities of its own, which Relata does not expand; save it without them.'
    throw fileError({ file, line, cause })
  })
  const write = (piece: string) => {
    const xml = withLineFeeds(piece)
    position += xml.length
    parser.write(xml)
    for (let at = -1; (at = xml.indexOf('\n', at + 1)) >= 0;) line++
  }
  const refuseLong = (held: number) => {
    const size = position + held - (wanted ? wantedFrom : lastTag)
    const cause = pastLimit('an element', size, 'characters or more', limits.lineCharacters)
    if (cause) throw tooLarge({ file, line: wanted?.line ?? line, cause })
  }

  try {
    let held = ''
    for await (const chunk of chunks) {
      // A piece ends before a tag, so that no attribute is cut. One for each line gives the elements their lines.
      const cuts = Array.from(chunk.matchAll(/\n[ \t]*</g), ({ index, 0: found }) => index + found.length - 1)
      let from = 0
      for (const cut of [...cuts, chunk.lastIndexOf('<')].filter((each) => each >= 0)) {
        held += chunk.slice(from, cut)
        from = cut
        // The parser reads an unfinished comment or CDATA again with each piece, so there the pieces double.
        if (held.length < position - lastTag - 10_000) continue
        write(held)
        held = ''
      }
      held += chunk.slice(from)
      refuseLong(held.length)
      yield* finished.splice(0)
    }
    write(held)
    parser.end()
    yield* finished
  } catch (error) {
    if (!(error instanceof MalformedXml)) throw error
    const cause = /^(unexpected end|unclosed)/.test(error.message)
      ? 'the XML stops before its end; the file may have been cut short.'
      : `the XML is not valid (${error.message}).`
    throw fileError({ file, line, cause })
  }
}

/** Escapes text for an element or an attribute. The control characters that XML cannot hold become spaces. */
export const escapeXml = (text: string): string =>
  escapeUTF8(text.toWellFormed().replace(/[^\t\n\r -\uFFFD]/g, ' ')).replaceAll('\r', '&#13;')
