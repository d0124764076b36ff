/** A folder of documents comes in, and its sentences cite and show their pages. */
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { pageHandlers } from '../../../../main/features/corpus/handlers/pages.ts'
import type { Session } from '../../../../main/features/session.ts'
import { findSentencePage, readOriginal } from '../../../../main/store/corpus/pages.ts'
import { recordSealEvent } from '../../../../main/store/labels/seal.ts'
import type { Store } from '../../../../main/store/store.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { emptyStore, exportFrom, importInto } from '../../../support/importing.ts'
import { article, book, makePdf, report } from '../../../support/printed.ts'
import { makeZip } from '../../../support/zip.ts'

const findSentence = (store: Store, start: string) =>
  store.value('SELECT id FROM sentences WHERE text LIKE ?', `${start}%`)!

const view = (store: Store, start: string, page: number) =>
  pageHandlers['pages.view']({ store } as Session, {
    documentId: 1,
    sentenceId: findSentence(store, start),
    page,
  })

test('a mixed folder imports all but its scan, and names that each time', async () => {
  const [store, folder] = [emptyStore(), scratchFolder()]
  const files = {
    'a.pdf': makePdf(article),
    'b.pdf': makePdf(['']),
    'c.docx': makeZip(report),
    'd.epub': makeZip(book),
  }
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes)
  await expect(importInto(store, folder, { strict: true })).rejects.toThrow('scanned')
  for (const documents of [3, 0]) {
    const { added, notes } = await importInto(store, folder)
    expect(added.documents).toBe(documents)
    expect(notes).toContainEqual(expect.stringMatching(/^Not read: b.pdf: it is a scanned PDF/))
  }
  expect(store.column('SELECT name FROM documents')).toEqual(['a.pdf', 'c.docx', 'd.epub'])
  const pages = ['Isambard', 'Thomas', 'Bridges', 'Telford built'].map((start) =>
    findSentencePage(store, findSentence(store, start)),
  )
  expect(pages).toEqual([1, 2, 2, 8])
})

test('a sentence is marked on its pages after the file is gone, and after an export and an import', async () => {
  const [first, second, path] = [emptyStore(), emptyStore(), scratchFile('a.pdf', makePdf(article))]
  await importInto(first, path)
  rmSync(path)
  await importInto(second, await exportFrom(first, 'relata'))
  expect(readOriginal(second, 1)).toEqual(makePdf(article))
  const { marked, citedPages } = view(second, 'Isambard', 2)
  expect(citedPages).toEqual([1, 2])
  expect(marked.map(({ left, top, width }) => [left, top, width])).toEqual([
    [50, 162, 216],
    [50, 174, 54],
  ])
})

test('sealed sentences are covered, but for the one that is cited', async () => {
  const store = emptyStore()
  await importInto(store, scratchFile('a.pdf', makePdf(article)), { split: 'test' })
  expect(view(store, 'Thomas', 2).sealed).toEqual([])
  recordSealEvent(store, {
    kind: 'sealed',
    at: '2020-01-01T00:00:00.000Z',
    side: 'test',
    share: 1,
    labelledBefore: 0,
  })
  const { sealed, marked } = view(store, 'Thomas', 2)
  // The page has nine cells, a caption and six lines of text.
  expect(sealed).toHaveLength(15)
  expect(sealed).not.toContainEqual(marked[0])
})
