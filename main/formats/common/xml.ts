/** XML as events. A DTD is never read, so no entity that it declares is fetched or expanded. */
import { decodeXML } from 'entities'
import { Parser } from 'saxen'

export class MalformedXml extends Error {}

export type Attributes = Partial<Record<string, string>>

/** Elements are named without their prefixes. */
interface Visitor {
  readonly open?: (element: string, attributes: Attributes) => void
  readonly close?: (element: string) => void
  readonly text?: (text: string) => void
}

export function walkXml(xml: string | undefined, { open, close, text }: Visitor): void {
  if (xml === undefined) throw new MalformedXml()
  const localName = (name: string) => name.slice(name.indexOf(':') + 1)
  const parser = new Parser()
  parser.on('openTag', (name, readAttributes) => {
    const attributes = readAttributes() || {}
    for (const [key, value] of Object.entries(attributes)) attributes[key] = decodeXML(value)
    open?.(localName(name), attributes)
  })
  parser.on('closeTag', (name) => close?.(localName(name)))
  parser.on('text', (value) => text?.(decodeXML(value)))
  parser.on('cdata', (value) => text?.(value))
  parser.on('error', () => {
    throw new MalformedXml()
  })
  parser.parse(xml.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))
}

export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true'
