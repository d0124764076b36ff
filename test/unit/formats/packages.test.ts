/** Word files and EPUB books. */
import { expect, test } from 'vitest'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { limits } from '../../../shared/limits.ts'
import { slice } from '../../../shared/text.ts'
import { readContent } from '../../support/formats.ts'
import { book, paragraph, report, run, wordParts } from '../../support/printed.ts'
import { makeZip } from '../../support/zip.ts'

const listPages = ({ text, pages }: DocumentRecord) =>
  pages?.map(({ number, start }) => `${number} ${text.slice(start, start + 7)}`)

test('a Word file has its changes accepted, its footnote after the paragraph, and its pages', async () => {
  const passed: string[] = []
  const document = (await readContent('a.bin', makeZip(report), { passOver: (what) => passed.push(what) }))
    .documents[0]!
  expect(document.text.split('\n\n')).toEqual([
    'Engineers',
    'Ada met Babbage in London & wrote <b> Notes.',
    'He was a printer.',
    'Bridges',
    'Brunel | Bristol',
    'Telford | Bangor',
  ])
  expect(document.markup!.map((span) => `${span.kind} ${slice(document.text, span)}`)).toEqual([
    'heading Engineers',
    'italic Notes',
    'item Bridges',
  ])
  expect(listPages(document)).toEqual(['1 Enginee', '2 Bridges'])
  expect(document.fields).toEqual({ title: 'Lives', author: 'A. Writer', date: '2020-01-31' })
  expect(passed).toEqual(['deletions among tracked changes', 'pieces of hidden text'])
})

test('a Word file that does not say where its pages break cites none, and a sentence runs over a typed break', async () => {
  const body = [run('Ada wrote to'), '<w:r><w:br w:type="page"/></w:r>', run('her mother.')].map((each) =>
    paragraph(each),
  )
  const [document] = (await readContent('a.docx', makeZip(wordParts(body.join(''))))).documents
  expect([document!.text, document!.pages]).toEqual(['Ada wrote to her mother.', undefined])
})

const encrypting = (path: string) => ({
  ...book,
  'META-INF/encryption.xml': `<encryption><EncryptedData><CipherReference URI="${path}"/></EncryptedData></encryption>`,
})

test('a book is read in the order of its spine, with its printed pages, even if a font is encrypted', async () => {
  const document = (await readContent('a.epub', makeZip(encrypting('book/font.otf')))).documents[0]!
  expect(document.text).toBe('Ada\n\nShe met Babbage in London.\n\nBrunel built ships. Telford built roads.')
  expect(listPages(document)).toEqual(['7 Ada\n\nSh', '8 Telford'])
  expect(document.fields).toEqual({ title: 'Lives', author: 'A. Writer; B. Writer' })
})

const compound = (stream: string) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(504), Buffer.from(stream, 'utf16le')])

/** An archive whose directory says that its last file unpacks to more than the limit. */
function inflate(zip: Buffer): Buffer {
  zip.writeUInt32LE(limits.markupBytes + 1, zip.lastIndexOf('PK\x01\x02') + 24)
  return zip
}

test.each([
  ['a.epub', 'locked with DRM', makeZip(encrypting('book/a.xhtml'))],
  ['a.docx', 'locked with a password', compound('EncryptedPackage')],
  ['a.doc', 'an old Word file', compound('WordDocument')],
  ['a.docx', 'a Word document with no text', makeZip(wordParts(paragraph('')))],
  ['a.docx', 'nested more than', makeZip(wordParts('<w:sdt>'.repeat(5000) + '</w:sdt>'.repeat(5000)))],
  ['a.docx', 'unpacks to more than 100 MB', inflate(makeZip(report))],
  ['a.epub', 'unpacks to more than 100 MB', inflate(makeZip(book))],
])('%s is refused: %s', async (name, what, content) => {
  await expect(readContent(name, content)).rejects.toThrow(what)
})

test('a Word file keeps its Greek symbols, exponents and tabs, and loses its citation numbers', async () => {
  const styled = (text: string, property: string) => `<w:r><w:rPr>${property}</w:rPr><w:t>${text}</w:t></w:r>`
  const raised = (text: string) => styled(text, '<w:vertAlign w:val="superscript"/>')
  const body = [
    `${run('TNF-')}<w:r><w:sym w:font="Symbol" w:char="F061"/></w:r>${run('/NF-')}${styled('k', '<w:rFonts w:ascii="Symbol"/>')}${run('B')}`,
    `${run('Take 10')}${raised('6')}${run('.')}${raised('3')}${raised(',4')}`,
    `${run('Ada Byron')}<w:r><w:tab/></w:r>${run('London')}`,
  ]
  const parts = wordParts(body.map((each) => paragraph(each)).join(''))
  const [document] = (await readContent('a.docx', makeZip(parts))).documents
  expect(document!.text.split('\n\n')).toEqual(['TNF-α/NF-κB', 'Take 10⁶.', 'Ada Byron | London'])
})
