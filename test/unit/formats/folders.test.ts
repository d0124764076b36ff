import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { formats } from '../../../main/formats/catalogue.ts'
import { scratchFolder } from '../../support/files.ts'
import { asItems } from '../../support/formats.ts'

const named = (names: readonly string[]) =>
  asItems(
    ...names.map((name, at) => ({
      name,
      text: `Text${at}x`,
      pairing: 'raw' as const,
      mentions: [],
      pairs: [],
    })),
  )

describe.each(formats.filter(({ writesFolder, read }) => writesFolder && read))('a $id folder', (format) => {
  const write = (names: readonly string[], folder: string) =>
    format.write!(named(names), folder, { lose: () => {} })

  test('has a file of its own for each document, whatever its name and on any system', async () => {
    const root = scratchFolder()
    const folder = join(root, 'a', 'out')
    const names = [
      ...[
        '../up',
        '../../up',
        join(root, 'absolute'),
        '..\\up',
        'C:up',
        'C:\\up',
        '\\\\host\\share',
        'a:stream',
      ],
      ...['', '.', '..', ' ', '.hidden', 'a.', 'a ', 'a\0b', 'a\nb', '\ud83d', '\ud83e'],
      ...['CON', 'nul.md', 'aux .md', 'COM1', 'lpt²', 'CONIN$', 'A long name', 'ALONGN~1'],
      ...['語'.repeat(400), `${'語'.repeat(400)}b`, '🦉'.repeat(400)],
      ...[
        'a',
        'A',
        'a',
        'a-2',
        'a.txt',
        'a.ann',
        'a.tsv',
        'é',
        'e\u0301',
        'Maß',
        'MASS',
        'σς',
        'ςσ',
        'a\u200d',
      ],
    ]
    await write(names, folder)

    expect([readdirSync(root), readdirSync(join(root, 'a'))]).toEqual([['a'], ['out']])
    const files = readdirSync(folder)
    const texts = files.flatMap((file) => readFileSync(join(folder, file), 'utf8').match(/Text\d+x/) ?? [])
    expect(new Set(texts).size).toBe(names.length)
    const { compare } = new Intl.Collator('en', { sensitivity: 'accent' })
    for (const file of files) {
      expect(file).not.toMatch(/[\p{Cc}<>:"/\\|?*]|^\.|~\d+\.\w+$|^(con|conin\$|nul|aux|com1|lpt²) *\./iu)
      expect(Buffer.byteLength(file)).toBeLessThanOrEqual(255)
      expect(files.filter((other) => compare(file.toUpperCase(), other.toUpperCase()) === 0)).toEqual([file])
    }
  })

  test.skipIf(process.platform === 'win32')('does not write through a link that it finds there', async () => {
    const root = scratchFolder()
    const [folder, outside] = [join(root, 'out'), join(root, 'outside')]
    mkdirSync(folder)
    writeFileSync(outside, 'mine')
    symlinkSync(outside, join(folder, `a${format.extensions[0]}`))
    await write(['a'], folder)
    expect(readFileSync(outside, 'utf8')).toBe('mine')
  })
})
