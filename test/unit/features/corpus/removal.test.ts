import { expect, it } from 'vitest'
import type { Workspace } from '../../../../main/features/workspace.ts'
import { recordSealEvent } from '../../../../main/store/labels/seal.ts'
import { remove, restoreAbandonedRemovals } from '../../../../main/store/removal/removals.ts'
import { releaseImport } from '../../../../main/store/staging/imports.ts'
import type { Store } from '../../../../main/store/store.ts'
import type { CorpusItem } from '../../../../shared/corpus.ts'
import type { RemovalTarget } from '../../../../shared/views/documents.ts'
import { scratchFile } from '../../../support/files.ts'
import { importInto, relataFile } from '../../../support/importing.ts'
import {
  contentsOf,
  corpusOf,
  label,
  openWorkspace,
  said,
  semevalFile,
  unlabelled,
} from '../../../support/workspace.ts'

const bookkeeping = /_index|^remov|^(history|changes|sqlite_sequence|statement_revision)$/

/** Every row of every table, so that not even what an export leaves out can differ. */
const listRows = (store: Store) =>
  store
    .column<string>(`SELECT name FROM sqlite_schema WHERE type = 'table'`)
    .filter((name) => !bookkeeping.test(name))
    .map((name) => [
      name,
      store.all(`SELECT * FROM ${name} ${name.endsWith('_tallies') ? 'WHERE total' : ''}`),
    ])

const findIds = async (workspace: Workspace, query: string) =>
  (await workspace.invoke('corpus.documents', { filter: { query }, limit: 1000 })).items.map(({ id }) => id)

const removeAll = (workspace: Workspace, target: RemovalTarget) =>
  workspace.invoke('corpus.remove', { target })

const jsonLines = (name: string, ...records: object[]) =>
  scratchFile(name, records.map((record) => JSON.stringify(record)).join('\n'))

const wrote = (ref: number, head: string, tail: string, more: object = {}): CorpusItem => ({
  kind: 'document',
  document: {
    name: `About ${tail}`,
    text: `${head} wrote ${tail}.`,
    pairing: 'all',
    mentions: [
      { spans: [{ start: 0, end: head.length }], type: '', confidence: 1 / 3 },
      { spans: [{ start: head.length + 7, end: head.length + 7 + tail.length }], type: '' },
    ],
    pairs: [{ e1: 0, e2: 1, labels: [], ref }],
    ...more,
  },
})

const found = (
  head: string,
  tail: string,
  status: 'seed' | 'accepted',
  pattern: number,
  ...pairs: number[]
): CorpusItem => ({
  kind: 'fact',
  fact: {
    head: { name: head },
    relation: 'wrote',
    tail: { name: tail },
    status,
    round: 1,
    evidence: pairs.map((pair) => ({ pair, pattern, role: 'found' })),
  },
})

const learned = (ref: number, wording: string): CorpusItem => ({
  kind: 'pattern',
  pattern: {
    ref,
    relation: 'wrote',
    method: 'combined',
    round: 1,
    specificity: 1,
    definition: { kind: 'likeness', wording },
  },
})

it('takes what rests only on the documents, leaves none of their text in an export, and undoes it after a restart', async () => {
  const workspace = await openWorkspace()
  const pdf = { pages: [{ number: 1, start: 0 }], original: Buffer.from('%PDF Secret').toString('base64') }
  const file = relataFile([
    { kind: 'merge', entity: { name: 'Secret alias' }, into: { name: 'Secret' } },
    wrote(0, 'Secret', 'Secrets', { ...pdf, fields: { source: 'Secret service' } }),
    wrote(1, 'Austen', 'Emma'),
    wrote(2, 'Austen', 'Emma', { text: 'Austen wrote Emma. Once.', name: 'Again' }),
    wrote(3, 'Woolf', 'Orlando'),
    learned(0, 'HEAD wrote Secret TAIL'),
    learned(1, 'HEAD wrote TAIL'),
    found('Secret', 'Secrets', 'accepted', 0, 0),
    found('Austen', 'Emma', 'accepted', 1, 1, 2),
    found('Woolf', 'Orlando', 'seed', 1, 3),
  ])
  await importInto(workspace.session.store, file)
  await label(workspace, 1, said('wrote'))
  const before = listRows(workspace.session.store)

  const target = { documentIds: [1, 2, 4] }
  const preview = await workspace.invoke('corpus.previewRemoval', { target })
  expect(preview).toMatchObject({
    documents: 3,
    labels: 1,
    ownLabels: 1,
    evidence: 3,
    facts: 1,
    reviewedFacts: 1,
    patterns: 1,
  })
  expect(preview.factExamples).toEqual([{ head: 'Secret', relation: 'wrote', tail: 'Secrets' }])
  expect(listRows(workspace.session.store)).toEqual(before)

  expect(await removeAll(workspace, target)).toEqual(preview)
  const after = listRows(workspace.session.store)
  expect(JSON.stringify(contentsOf(workspace.session.store))).not.toMatch(/secret/i)
  expect(await workspace.invoke('corpus.summary', {})).toMatchObject({ documents: 1, labels: 0, facts: 2 })
  expect(await findIds(workspace, 'wrote')).toEqual([3])

  const { store } = await workspace.open(workspace.session.store.path)
  expect(await workspace.invoke('history.undo', {})).toMatchObject({ title: 'remove 3 documents' })
  expect(listRows(store)).toEqual(before)
  expect([await findIds(workspace, 'wrote'), await findIds(workspace, 'service')]).toEqual([
    [1, 2, 3, 4],
    [1],
  ])
  await workspace.invoke('history.redo', {})
  expect(listRows(store)).toEqual(after)

  // The file brings back only what is missing. Its new page takes the id of the removed one.
  await importInto(workspace.session.store, file)
  expect(await workspace.invoke('corpus.summary', {})).toMatchObject({ documents: 4 })
  releaseImport(store, 2)
  await workspace.invoke('history.undo', {})
  await workspace.invoke('history.undo', {})
  expect(contentsOf(store).find((item) => item.kind === 'document')).toMatchObject({ document: pdf })
})

it('removes an import that joined other text, and brings back what it had replaced', async () => {
  const workspace = await openWorkspace()
  const { store } = workspace.session
  const text = 'Austen wrote Emma in Bath.'
  const entities = [
    { id: 1, label: 'P', start_offset: 0, end_offset: 6 },
    { id: 2, label: 'W', start_offset: 13, end_offset: 17 },
    { id: 3, label: 'L', start_offset: 21, end_offset: 25 },
  ]
  const annotate = (type: string) =>
    importInto(
      workspace.session.store,
      jsonLines(`${type}.jsonl`, { text, entities, relations: [{ from_id: 1, to_id: 2, type }] }),
      {
        annotator: 'ann',
      },
    )
  const listDocuments = () => contentsOf(store).filter(({ kind }) => kind === 'document')
  await importInto(workspace.session.store, scratchFile('text.txt', text))
  const bare = listDocuments()
  await annotate('wrote')
  const annotated = listDocuments()
  await annotate('read')
  expect(listDocuments()).not.toEqual(annotated)

  const imports = await workspace.invoke('corpus.imports', {})
  expect(imports.map(({ files }) => files)).toEqual([['read.jsonl'], ['wrote.jsonl'], ['text.txt']])
  expect(await removeAll(workspace, { importId: imports[0]!.id })).toMatchObject({ documents: 0, labels: 1 })
  expect(listDocuments()).toEqual(annotated)
  await removeAll(workspace, { importId: imports[1]!.id })
  expect(listDocuments()).toEqual(bare)
  expect(await workspace.invoke('corpus.imports', {})).toHaveLength(1)

  // A label that a person gave outlasts the import that brought its mentions.
  await workspace.invoke('history.undo', {})
  await label(workspace, store.value('SELECT max(id) FROM pairs')!, said('wrote'))
  expect(await removeAll(workspace, { importId: imports[1]!.id })).toMatchObject({ labels: 1, ownLabels: 0 })
  expect(await workspace.invoke('corpus.summary', {})).toMatchObject({
    labels: 1,
    mentions: 2,
    impliedNegatives: 0,
  })
})

it('no longer finds a document by the fields of a removed import', async () => {
  const workspace = await openWorkspace()
  const text = 'Austen wrote Emma in Bath.'
  await importInto(workspace.session.store, scratchFile('text.txt', text))
  await importInto(workspace.session.store, scratchFile('more.csv', `text,source\n${text},Gazette`))
  expect(await findIds(workspace, 'gazette')).toEqual([1])
  await removeAll(workspace, { importId: 2 })
  expect([await findIds(workspace, 'gazette'), await findIds(workspace, 'txt')]).toEqual([[], [1]])
  await workspace.invoke('history.undo', {})
  expect(await findIds(workspace, 'gazette')).toEqual([1])
})

it('does not bring back a test split beside passages that were sealed meanwhile, since they would then train', async () => {
  const workspace = await openWorkspace()
  const { store } = workspace.session
  await importInto(store, semevalFile(corpusOf(8)))
  await importInto(store, semevalFile(corpusOf(4, 8), 9), { split: 'test' })
  await removeAll(workspace, { importId: 2 })
  const at = '2020-01-01T00:00:00.000Z'
  recordSealEvent(store, { kind: 'sealed', at, side: 'reserved', share: 1, labelledBefore: 0 })
  const before = listRows(store)
  await expect(workspace.invoke('history.undo', {})).rejects.toThrow('open the seal first')
  expect(listRows(store)).toEqual(before)
  await label(workspace, 1, said(null))
})

it(
  'removes a test split by a job, with the predictions on it, and brings back a removal that stops halfway',
  { tags: ['slow'] },
  async () => {
    const workspace = await openWorkspace()
    const { store } = workspace.session
    await importInto(workspace.session.store, semevalFile(corpusOf(20)), { split: 'train' })
    await importInto(
      workspace.session.store,
      semevalFile([...corpusOf(20, 20), ...unlabelled(corpusOf(420, 40))], 21),
      { split: 'test' },
    )
    const file = scratchFile(
      'answers.txt',
      corpusOf(20, 20)
        .map(([, name], index) => `${21 + index}\t${name}\n`)
        .join(''),
    )
    await workspace.invoke('runs.addOutside', { file })
    const before = listRows(store)
    const target = { importId: 2 }

    const stop = ({ stage, fraction = 0 }: { stage: string; fraction?: number }) => {
      if (stage !== 'Removing') return
      // Long enough for the batches so far to be committed.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25)
      if (fraction > 0.5) throw new Error('Stopped')
    }
    expect(() => remove(store, target, stop)).toThrow('Stopped')
    expect(store.count('documents')).toBeLessThan(460)
    await expect(label(workspace, 1, said(null))).rejects.toThrow('being removed or brought back')
    restoreAbandonedRemovals(store)
    expect(listRows(store)).toEqual(before)

    expect(await removeAll(workspace, target)).toMatchObject({ documents: 440, scoredPairs: 20, runs: 1 })
    expect(store.count('imports WHERE has_test_split')).toBe(0)
    await workspace.invoke('history.undo', {})
    expect(listRows(store)).toEqual(before)
  },
)
