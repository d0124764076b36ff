import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { detectFormat, getFormat } from '../../../main/formats/catalogue.ts'
import { readLines, readText, writeText } from '../../../main/formats/common/files.ts'
import { getOffsets } from '../../../main/formats/common/offsets.ts'
import { scratchFile, scratchFolder } from '../../support/files.ts'

const utf16 = Buffer.from('\uFEFFcafé 🦉', 'utf16le')
const windows1252 = Buffer.from('one\ntwo\n\x93caf\xe9\x94', 'latin1')

describe('text', () => {
  test.each([
    ['UTF-8', Buffer.from('\uFEFFcafé 🦉')],
    ['UTF-16LE', utf16],
    ['UTF-16BE', Buffer.from(utf16).swap16()],
  ])('follows a %s byte order mark, whatever encoding is named', async (_, bytes) => {
    expect(await readText(scratchFile('a.txt', bytes), { encoding: 'windows-1252' })).toBe('café 🦉')
  })

  test('that is not UTF-8 is refused with its line and the cure, which works', async () => {
    const path = scratchFile('a.txt', windows1252)
    await expect(readText(path, {})).rejects.toMatchObject({
      code: 'encoding',
      message: expect.stringMatching(/a\.txt, line 3: .*--encoding windows-1252/),
    })
    expect(await readText(path, { encoding: 'windows-1252' })).toBe('one\ntwo\n“café”')
  })

  test('that stops within a character is refused', async () => {
    await expect(readText(scratchFile('a.txt', Buffer.from('é').subarray(0, 1)), {})).rejects.toMatchObject({
      code: 'encoding',
    })
  })

  test('in an unknown encoding is refused', async () => {
    await expect(readText(scratchFile('a.txt', 'a'), { encoding: 'runic' })).rejects.toThrow(
      'no encoding "runic"',
    )
  })

  test('has the same lines wherever the pieces of a stream end', async () => {
    // Five bytes a line, so that pieces end within the é and within the CRLF too.
    const lines = new Map<string, number>()
    const fractions: number[] = []
    const path = scratchFile('a.txt', 'aé\r\n'.repeat(220_000) + 'mac\rlast')
    for await (const { text, line } of readLines(path, { progress: (part) => fractions.push(part) }))
      lines.set(text, line)
    expect(Object.fromEntries(lines)).toEqual({ aé: 220_000, mac: 220_001, last: 220_002 })
    expect(fractions.at(-1)).toBe(1)
  })

  test('cannot be written into a missing folder', async () => {
    await expect(writeText(`${scratchFolder()}/absent/a.txt`, ['a'])).rejects.toThrow(
      'no such file or folder',
    )
  })
})

test('code points and UTF-16 units convert both ways', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.string({ unit: 'binary' }), (before, after) => {
      const { toUnits, toCodePoints } = getOffsets(before + after)
      expect([toUnits([...before].length), toCodePoints(before.length)]).toEqual([
        before.length,
        [...before].length,
      ])
    }),
  )
})

describe('detection', () => {
  test.each([
    ['', 'it is empty'],
    ['\uFEFF \r\n', 'it is empty'],
    ['\x89PNG\0\0\0\0', 'not text'],
    ['A\0d\0a\0', 'as UTF-16 text does'],
  ])('refuses %j', async (content, cause) => {
    await expect(detectFormat(scratchFile('a.json', content))).rejects.toThrow(cause)
  })

  test('refuses a folder', async () => {
    await expect(detectFormat(scratchFolder())).rejects.toThrow('it is a folder')
  })

  test('lists the ids when one is unknown', () => {
    expect(() => getFormat('semevil')).toThrow(/no format "semevil".*semeval/)
  })
})
