/** Word documents, read through the HTML reader. Their headers, footers and pictures are left out. */
import { posix } from 'node:path'
import { fileError } from '../../../shared/errors.ts'
import {
  findAll,
  findChild,
  getAttribute,
  openPackage,
  resolvePart,
  type Package,
} from '../common/package.ts'
import { getText, listChildren, type XmlElement } from '../common/xml.ts'
import { toFields } from '../common/properties.ts'
import type { Format } from '../format.ts'
import { pageItem } from '../html/page.ts'
import { layOutParts } from '../html/paged.ts'
import { convertBody } from './body.ts'
import { readStyles } from './styles.ts'

const damaged = 'it is a damaged Word document, or an old one (.doc), or one with a password.'

export const docx: Format = {
  id: 'docx',
  name: 'Word document',
  extensions: ['.docx', '.docm', '.dotx'],
  binary: true,
  isOneDocument: true,
  recognises: ({ text, extension }) =>
    text.startsWith('PK\x03\x04') &&
    (docx.extensions.includes(extension) ||
      (!/^\.(xls[xm]|pptx|zip)$/.test(extension) && text.includes('word/document'))),
  async *read(path, { passOver }) {
    const parts = await openPackage(path, damaged)
    const main = await findPart(parts, '', 'officeDocument')
    const body = findChild(await parts.readXml(main), 'body')
    if (!body) throw fileError({ file: path, cause: damaged })
    const readPart = async (type: string, from = main) => parts.readXml(await findPart(parts, from, type))
    const notes = new Map<string, XmlElement>()
    for (const kind of ['footnote', 'endnote'])
      for (const note of findAll(await readPart(`${kind}s`), kind))
        notes.set(`${kind}Reference ${getAttribute(note, 'id') ?? ''}`, note)
    const html = convertBody(body, {
      styles: readStyles(await readPart('styles')),
      notes,
      passOver,
    })
    const page = layOutParts([html], path)
    if (page.text === '')
      throw fileError({
        file: path,
        cause: 'it is a Word document with no text; if it holds scans, run text recognition (OCR) on them.',
      })
    const properties = await readPart('core-properties', '')
    const [title, author, date] = ['title', 'creator', 'created'].map((name) =>
      getText(findChild(properties, name)),
    )
    yield pageItem({ ...page, fields: toFields({ title, author, date }) }, path)
  },
}

/** The path of the part that another, or the package itself, is related to in some way. Empty if there is none. */
async function findPart(parts: Package, from: string, type: string): Promise<string> {
  const relationships = await parts.readXml(resolvePart(from, `_rels/${posix.basename(from)}.rels`))
  const found = listChildren(relationships).find(({ attributes }) => attributes.Type?.endsWith(`/${type}`))
  return found ? resolvePart(from, found.attributes.Target) : ''
}
