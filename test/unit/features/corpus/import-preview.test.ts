import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { previewImport } from '../../../../main/features/corpus/import/preview.ts'
import { scratchFolder } from '../../../support/files.ts'

function folderWith(files: Record<string, string | Buffer>): string {
  const folder = scratchFolder()
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

test('names every file of a folder that is not read', async () => {
  const folder = folderWith({
    'a.txt': 'Ada wrote.',
    'b.rdf': '<?xml version="1.0"?><doc/>',
    'c.log': 'Ada read.',
    '.git/objects/1': 'x',
    '.DS_Store': 'x',
  })
  const { fileCount, unread } = await previewImport({ paths: [folder] })
  expect(fileCount).toBe(1)
  expect(unread).toEqual([
    'Not read: .git: it is hidden.',
    'Not read: b.rdf: it is XML with the root <doc>, in a layout that Relata does not read.',
    'Not read: c.log: it is text, but in no format that Relata recognises.',
  ])
})

test('an encoding leaves alone the files that are UTF-8 or declare their own', async () => {
  const folder = folderWith({
    'a.txt': Buffer.from('Brontë wrote.', 'latin1'),
    'b.txt': 'Brontë read.',
    'c.html': Buffer.from('<meta charset="windows-1251"><p>\xc4\xe0</p>', 'latin1'),
  })
  const { files } = await previewImport({ paths: [folder], encoding: 'windows-1252' })
  expect(files.map(({ records }) => records[0]?.text.trim())).toEqual(['Brontë wrote.', 'Brontë read.', 'Да'])
})

test('counts the documents without arrows, and shows what a reader passes over', async () => {
  const entities = [0, 2].map((start) => ({ type: 'P', start, end: start + 1 }))
  const records = [[{ type: 'met', head: 0, tail: 1 }], [], []].map((relations) => ({
    tokens: ['Ann', 'met', 'Bo'],
    entities,
    relations,
    events: ['meeting'],
  }))
  const { silence, files } = await previewImport({
    paths: [folderWith({ 'a.json': JSON.stringify(records) })],
  })
  expect(silence).toEqual({ withArrows: 1, unannotated: 0, scattered: 2, partial: false })
  expect(files[0]?.notes).toEqual(['Passes over values of the field "events": 3.'])
})
