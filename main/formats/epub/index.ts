/** EPUB 2 and 3 books, read through the HTML reader: the chapters in the order of the spine, without the navigation. */
import { fileError } from '../../../shared/errors.ts'
import { findAll, openPackage, resolvePart } from '../common/package.ts'
import { getText, type XmlElement } from '../common/xml.ts'
import { toFields } from '../common/properties.ts'
import type { Format } from '../format.ts'
import { pageItem } from '../html/page.ts'
import { layOutParts } from '../html/paged.ts'

const damaged = 'it is a damaged EPUB book, or no EPUB book at all.'

export const epub: Format = {
  id: 'epub',
  name: 'EPUB book',
  extensions: ['.epub'],
  binary: true,
  isOneDocument: true,
  recognises: ({ text, extension }) =>
    text.startsWith('PK\x03\x04') &&
    (extension === '.epub' || text.slice(0, 100).includes('application/epub+zip')),
  async *read(path, { passOver }) {
    const refusal = (cause: string) => fileError({ file: path, cause })
    const { readXml, readText } = await openPackage(path, damaged)
    const [rootFile] = findAll(await readXml('META-INF/container.xml'), 'rootfile')
    const packagePath = rootFile?.attributes['full-path'] ?? ''
    const publication = await readXml(packagePath)
    const chapters = listChapters(publication, packagePath)
    if (chapters.length === 0) throw refusal(damaged)
    // Fonts are often encrypted in a book that anybody may read.
    const encrypted = findAll(await readXml('META-INF/encryption.xml'), 'CipherReference')
    if (encrypted.some(({ attributes }) => chapters.includes(resolvePart('', attributes.URI))))
      throw refusal('it is an EPUB book that is locked with DRM, which Relata cannot read.')

    const found = chapters.flatMap((chapter) => readText(chapter) ?? [])
    if (found.length < chapters.length)
      passOver?.('chapters that a book lists and does not hold', chapters.length - found.length)
    const page = layOutParts(found.map(toHtml), path)
    if (page.text === '') throw refusal('it is an EPUB book with no text, only pictures.')
    const listValues = (name: string) => findAll(publication, name).map(getText)
    const [[title], [date]] = [listValues('title'), listValues('date')]
    yield pageItem(
      { ...page, fields: toFields({ title, author: listValues('creator').join('; '), date }) },
      path,
    )
  },
}

/** The paths of the spine's documents, each once. */
function listChapters(publication: XmlElement, packagePath: string): string[] {
  const items = new Map(findAll(publication, 'item').map(({ attributes }) => [attributes.id, attributes]))
  const paths = findAll(publication, 'itemref').flatMap(({ attributes }) => {
    const item = items.get(attributes.idref)
    const isText =
      item && !/\bnav\b/.test(item.properties ?? '') && !/^image\/|dtbncx/.test(item['media-type'] ?? '')
    return isText ? [resolvePart(packagePath, item.href)] : []
  })
  return [...new Set(paths)]
}

/**
 * HTML takes `<script/>` or `<a/>` for a start tag. Links between chapters become links within the one text, by which
 * the marks of footnotes are known.
 */
const toHtml = (xhtml: string) =>
  xhtml
    .replace(/<(?!br\b)([a-z][\w:-]*)(\s[^<>]*)?\/>/gi, '<$1$2></$1>')
    .replace(/(\shref=["'])[^"'#:<>]+#/g, '$1#')
