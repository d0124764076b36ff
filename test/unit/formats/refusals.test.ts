/** A file is read as what it is, whatever its name, or is refused and named for what it is. */
import { expect, test } from 'vitest'
import { readText } from '../../../main/formats/common/files.ts'
import { scratchFile } from '../../support/files.ts'
import { readContent, statementsOf } from '../../support/formats.ts'

const bytes = (text: string) => Buffer.from(text, 'latin1')
const wordTypes =
  '<Override ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>'
const word = zipEntry('[Content_Types].xml', wordTypes)

/** The start of a ZIP archive: one file, stored as it is. */
function zipEntry(name: string, content: string): Buffer {
  const header = Buffer.alloc(30)
  header.write('PK\x03\x04')
  for (const at of [18, 22]) header.writeUInt32LE(content.length, at)
  header.writeUInt16LE(name.length, 26)
  return Buffer.concat([header, bytes(name + content), Buffer.alloc(30)])
}

test.each([
  ['a.docx', word, 'a damaged Word document'],
  ['a.txt', word, 'a Word document'],
  ['a.zip', zipEntry('a.txt', 'Ada'), 'a ZIP archive'],
  ['a.txt', '%PDF-1.4\n1 0 obj\n', 'a damaged PDF'],
  ['a.txt', '{\\rtf1\\ansi Ada}', 'Rich Text'],
  ['a.parquet', bytes('PAR1\x15\x04\0\0'), 'a Parquet file that is damaged'],
  ['a.xls', bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0'), 'an old Excel or Word file'],
  ['a.jpg', bytes('\xff\xd8\xff\xe0\0\x10JFIF\0'), 'an image file'],
  ['a.txt', '<?xml version="1.0"?><rss><channel/></rss>', 'XML with the root <rss>'],
  ['a.txt', '{"size": "large", "gold": {"inner": 1}}', 'neither a text nor'],
  ['a.jsonl', '{"text": "Ada wrote.", "spo_list": [{"h": "Bo", "t": "Cy"}]}', '"spo_list[]" seems to list'],
  ['a.txt', "{'token': [Ada], 'relation': 'NA'}", "Python's notation"],
  ['a.txt', 'USAGE(X1.1,X1.2)\n', 'a list of relations'],
])('case %#, %s, is refused as what it is', async (name, content, what) => {
  const reading = readContent(name, content)
  await expect(reading).rejects.toThrow(what)
  await expect(reading).rejects.not.toThrow(/UTF-16/i)
})

test.each([
  'BMW makes cars.',
  'MZ is a motorcycle.',
  '[1] Ada wrote.',
  '["Hello," she said.]',
  '{Ada} wrote.',
])('prose may open with %s', async (text) => expect((await readContent('a.txt', text)).format).toBe('text'))

test('UTF-16 without a byte order mark asks for its encoding', async () => {
  const content = Buffer.from('Ada wrote.', 'utf16le')
  await expect(readContent('a.txt', content)).rejects.toMatchObject({ code: 'encoding' })
  expect((await readContent('a.txt', content, { encoding: 'utf-16le' })).documents[0]?.text).toBe(
    'Ada wrote.',
  )
})

test.each(['windows-1252', 'utf-16le', 'shift_jis'])(
  'a UTF-8 file is not garbled by %s',
  async (encoding) => {
    const text = `${'a '.repeat(200_000)}Brontë`
    expect(await readText(scratchFile('a.txt', text), { encoding })).toBe(text)
  },
)

test('JSON named .txt gives its mentions and labels', async () => {
  const tokens = [
    { text: 'Mara Voss', start: 0, end: 9, token_start: 0, entityLabel: 'PER' },
    { text: 'Kitewell', start: 18, end: 26, token_start: 3, entityLabel: 'ORG' },
  ]
  const record = {
    document: 'Mara Voss founded Kitewell .',
    tokens,
    relations: [{ head: 0, child: 3, relationLabel: 'FOUNDED' }],
  }
  const { items } = await readContent('a.txt', JSON.stringify([record], null, 2))
  expect(statementsOf(items)).toEqual(['Mara Voss | FOUNDED | Kitewell'])
})

test('JSON with Python’s NaN is read as if it had null, and text that says NaN stays', async () => {
  const read = (missing: string) =>
    readContent(
      'a.jsonl',
      `{"text": "It gave \\"NaN\\", not NaN.", "year": ${missing}}\n{"text": "Fine.", "year": 1}\n`,
    )
  const { documents } = await read('NaN')
  expect(documents[0].text).toBe('It gave "NaN", not NaN.')
  expect(documents).toEqual((await read('null')).documents)
})
