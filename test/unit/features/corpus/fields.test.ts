import { expect, it } from 'vitest'
import { groupByField } from '../../../../main/features/evaluation/comparison/field-slices.ts'
import { collectFields } from '../../../../main/formats/common/fields.ts'
import { searchSentences } from '../../../../main/store/corpus/browsing.ts'
import { findDocument, listDocuments } from '../../../../main/store/corpus/document-list.ts'
import { recordSealEvent } from '../../../../main/store/labels/seal.ts'
import type { CorpusItem, DocumentFields } from '../../../../shared/corpus.ts'
import { getFieldKey, type FieldFilter } from '../../../../shared/fields.ts'
import type { DocumentQuery } from '../../../../shared/views/documents.ts'
import { scratchFile } from '../../../support/files.ts'
import { emptyStore, importInto, relataFile } from '../../../support/importing.ts'
import { label, openWorkspace, said } from '../../../support/workspace.ts'

it('turns the keys that have no role into fields', () => {
  const record = {
    text: 'a',
    n: 0,
    ok: false,
    tags: ['x'],
    empty: ' ',
    by: { name: 'Ann' },
    meta: { source: 'BBC', n: 1 },
  }
  expect(collectFields(record, ['text'])).toEqual({
    n: '0',
    ok: 'false',
    'by.name': 'Ann',
    source: 'BBC',
    'meta.n': '1',
  })
  expect(collectFields({ text: 'a' }, ['text'])).toBeUndefined()
})

it.each([
  ['-3.5', -3.5],
  ['007', '007'],
  ['1234567890123456789', '1234567890123456789'],
  ['2020/3/5', '2020-03-05'],
  ['2020-03-05T09:30:00.000Z', '2020-03-05T09:30:00'],
  ['5.3.2020', '2020-03-05'],
  ['March 5th, 2020 1:05 PM', '2020-03-05T13:05'],
  ['Thu, 05 Mar 2020 09:30:00 +0100', '2020-03-05T09:30:00'],
  ['Sept 2020', '2020-09'],
  ['3/5/2020', '3/5/2020'],
  ['Windows 2000', 'windows 2000'],
])('compares %s as %s', (value, key) => {
  expect(getFieldKey(value).key).toBe(key)
})

const article = (text: string, fields?: DocumentFields, split: 'train' | 'test' = 'train'): CorpusItem => ({
  kind: 'document',
  document: {
    text,
    fields,
    split,
    pairing: 'all',
    mentions: [...text.matchAll(/[A-Z]\w+/g)].map(({ 0: name, index: start }) => ({
      spans: [{ start, end: start + name.length }],
      type: '',
    })),
    pairs: [],
  },
})

it('lists, searches, filters and sorts documents, and shows no sealed text', async () => {
  const workspace = await openWorkspace()
  await importInto(
    workspace.session.store,
    relataFile([
      article('Ann met Bob.', { title: 'Zebra', date: '5 March 2020', source: 'BBC', words: '9' }),
      article('Cy met Dee. Eve left.', {
        title: 'apple',
        date: '2020-12-31T23:00',
        source: 'bbc',
        words: '10',
      }),
      article('Fay saw Gus.', {
        title: 'Mango',
        date: '2019-01-01',
        source: 'AP',
        url: 'https://example.org/a',
      }),
      article('Hal met Ivy.', undefined, 'test'),
    ]),
  )
  const list = async (filter: DocumentQuery, page = { limit: 10 }) =>
    (await workspace.invoke('corpus.documents', { filter, ...page })).items
  const ids = async (filter: DocumentQuery) => (await list(filter)).map(({ id }) => id)
  const where = (...fields: FieldFilter[]) => ids({ fields })

  expect((await list({}))[2]).toMatchObject({
    name: 'Mango',
    url: 'https://example.org/a',
    opening: 'Fay saw Gus.',
  })
  expect(await where({ name: 'source', value: 'BBC' })).toEqual([1, 2])
  expect(await where({ name: 'date', value: '2020' })).toEqual([1, 2])
  expect(await where({ name: 'date', from: '2020-04', to: '2020-12-31' })).toEqual([2])
  expect(await where({ name: 'words', to: '9' }, { name: 'source' })).toEqual([1])
  await expect(where({ name: 'date', from: 'soon' })).rejects.toThrow('give a date')
  expect(await ids({ query: 'met' })).toEqual([1, 2, 4])
  expect(await ids({ query: 'zeb*' })).toEqual([1])
  expect(await ids({ sort: 'name' })).toEqual([2, 3, 4, 1])
  expect(await ids({ sort: { field: 'date' }, descending: true })).toEqual([2, 1, 3, 4])
  expect(await ids({ sort: { field: 'words' } })).toEqual([1, 2, 3, 4])
  const second = await workspace.invoke('corpus.documents', { filter: { sort: 'name' }, after: 2, limit: 1 })
  expect([second.items[0]?.id, second.next]).toEqual([4, 3])
  expect(await workspace.invoke('corpus.fieldValues', { name: 'source', start: '', limit: 9 })).toEqual([
    'AP',
    'BBC',
  ])

  const fields = [{ name: 'source', value: 'AP' }]
  const found = await workspace.invoke('corpus.search', { filter: { fields }, limit: 10 })
  expect(found.items.map(({ text }) => text)).toEqual(['Fay saw Gus.'])
  const { pair, left } = await workspace.invoke('label.next', {
    queue: { kind: 'search', query: '', fields },
  })
  expect([pair?.text, left]).toEqual(['Fay saw Gus.', 1])
  await label(workspace, pair!.pairId, said(null))
  expect((await list({ sort: 'labelled', descending: true }))[0]).toMatchObject({
    id: 3,
    labelledPairs: 1,
    pairs: 1,
  })

  await workspace.invoke('seal.set', { share: 1 })
  expect((await list({}))[3]).toMatchObject({ opening: null })
  expect(await ids({ query: 'met' })).toEqual([1, 2])
  const preview = await workspace.invoke('corpus.previewRemoval', { target: { documentIds: [1, 4] } })
  expect(preview.sealedPassages).toBe(1)

  // A later file gives the same text the fields that it lacks, until that import is undone.
  await importInto(
    workspace.session.store,
    relataFile([article('Ann met Bob.', { source: 'Other', topic: 'People' })]),
  )
  expect((await list({}))[0]?.fields).toMatchObject({ source: 'BBC', topic: 'People' })
  await workspace.invoke('history.undo', {})
  expect(await where({ name: 'topic' })).toEqual([])
})

it('slices by values, years and ranges, and not by a field that is each document’s own', () => {
  const slice = (values: (string | undefined)[]) =>
    groupByField(values.map((value, item) => ({ item, documentId: item, value }))).map(
      ([name, { length }]) => `${name}: ${length}`,
    )
  const many = Array.from({ length: 20 }, (_, index) => index + 1)
  expect(slice(['AP', 'BBC', 'bbc', undefined])).toEqual(['BBC: 2', 'AP: 1', 'No value: 1'])
  expect(slice(['2021-01-01', 'May 2020', '2020-06-01', 'n/a'])).toEqual([
    '2020: 2',
    '2021: 1',
    'Other values: 1',
  ])
  expect(slice(many.map(String))).toEqual(['1 to 5: 5', '6 to 10: 5', '11 to 15: 5', '16 to 20: 5'])
  expect([slice(many.map((n) => `Title ${n}`)), slice(['same', 'same'])]).toEqual([[], []])
})

it('neither shows nor searches the other columns of a sealed pair’s row, which may give its label again', async () => {
  const store = emptyStore()
  const table = 'text,head,tail,relation,comment\nAusten wrote Emma.,Austen,Emma,wrote,surely wrote'
  await importInto(store, scratchFile('a.csv', table), { split: 'test' })
  expect(findDocument(store, 1)?.fields).toEqual({ comment: 'surely wrote' })
  const fields = [{ name: 'comment', value: 'surely wrote' }]
  const page = { after: 0, limit: 10 }
  const countHits = () =>
    [
      listDocuments(store, { fields }, page),
      listDocuments(store, { query: 'surely' }, page),
      searchSentences(store, { fields }, page),
    ].map(({ items }) => items.length)
  expect(countHits()).toEqual([1, 1, 1])

  const at = '2020-01-01T00:00:00.000Z'
  recordSealEvent(store, { kind: 'sealed', at, side: 'test', share: 1, labelledBefore: 0 })
  expect(findDocument(store, 1)?.fields).toEqual({})
  expect(countHits()).toEqual([0, 0, 0])
  expect(listDocuments(store, { sort: { field: 'comment' } }, page).items).toHaveLength(1)
})
