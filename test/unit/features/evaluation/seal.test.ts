import { join } from 'node:path'
import { expect, it } from 'vitest'
import { sealSections } from '../../../../main/features/evaluation/report/seal.ts'
import type { Workspace } from '../../../../main/features/workspace.ts'
import { readGold, readSealed } from '../../../../main/store/labels/gold.ts'
import type { SentenceFilter } from '../../../../shared/views/corpus.ts'
import { scratchFolder } from '../../../support/files.ts'
import {
  contentsOf,
  corpusOf,
  label,
  openWorkspace,
  said,
  semevalFile,
  workspaceWith,
  type Line,
} from '../../../support/workspace.ts'

const ids = (pairs: readonly { pairId: number }[]) => pairs.map(({ pairId }) => pairId).sort((a, b) => a - b)
const sealedIn = ({ session }: Workspace) => ids(readSealed(session.store))

it('a seal hides its errors, counts its uses for good, and survives an export', async () => {
  const workspace = await openWorkspace()
  // Every "sat beside" of the test split is an error that no model can avoid.
  const tested = corpusOf(120, 100).map(([text, given]): Line => [
    text,
    given === 'Other' ? 'founded(e1,e2)' : given,
  ])
  await workspace.invoke('import.run', { paths: [semevalFile(corpusOf(40))], split: 'train' })
  await workspace.invoke('import.run', { paths: [semevalFile(tested, 101)], split: 'test' })
  const { store, live } = workspace.session
  const { id: runId } = await workspace.invoke('runs.train', { model: 'live' })
  const cell = { gold: said('founded'), predicted: said(null), offset: 0, limit: 100 }
  async function errorsShown() {
    await live.ask('liveSync', { project: store.path, corpusChanged: false })
    const { items } = await workspace.invoke('corpus.search', { filter: { disagrees: true }, limit: 100 })
    return [
      ids(await workspace.invoke('scores.cell', cell)),
      ids(await workspace.invoke('scores.cell', { ...cell, runId })),
      ids(items.flatMap(({ arcs }) => arcs)),
    ]
  }
  const [errors = []] = await errorsShown()
  expect(errors).toHaveLength(30)
  await expect(workspace.invoke('seal.score', { runId })).rejects.toThrow(
    'No part of the test split is sealed',
  )

  await workspace.invoke('seal.set', { share: 0.5 })
  const sealed = sealedIn(workspace)
  const open = errors.filter((pairId) => !sealed.includes(pairId))
  expect(open.length).toBeLessThan(25)
  expect(await errorsShown()).toEqual([open, open, open])
  expect((await workspace.invoke('scores.run', { runId })).testPairs).toBe(120 - sealed.length)
  expect(await workspace.invoke('label.suggest', { pairId: sealed[0] })).toBeNull()

  const search = async (filter: SentenceFilter) =>
    (await workspace.invoke('corpus.search', { filter, limit: 200 })).items
  const sentences = await search({ split: 'test' })
  expect(sentences.filter(({ isSealed }) => isSealed).map(({ arcs }) => arcs)).toEqual(sealed.map(() => []))
  expect(sentences.flatMap(({ arcs }) => arcs)).toHaveLength(120 - sealed.length)
  const found = await search({ query: 'sat', relation: 'founded' })
  expect(found.map(({ arcs }) => arcs[0]?.pairId)).toEqual(open)

  await label(workspace, 1, said(null))
  const use = await workspace.invoke('seal.score', { runId })
  const recall = 100 * (1 - (30 - open.length) / sealed.length)
  expect(use.estimates.withoutOther.directed.micro.recall).toBeCloseTo(recall)
  await workspace.invoke('history.undo', {})
  await workspace.invoke('seal.open', {})
  expect(readGold(store).test).toHaveLength(120)
  await workspace.invoke('seal.set', { share: 0.5 })
  const status = await workspace.invoke('seal.status', {})
  expect(status).toMatchObject({ uses: 1, openings: 1, pairs: sealed.length, labelledBefore: sealed.length })
  expect(sealSections(store, { direction: 'directed', average: 'micro', countOther: false })).toMatchObject([
    {
      provenance: { split: 'sealed test split, used 1 time' },
      warnings: expect.arrayContaining([
        'The seal has been opened 1 time.',
        `Run 1 · live was made before the seal, so its errors on ${sealed.length} sealed pairs could be read.`,
      ]),
    },
  ])

  const path = join(scratchFolder(), 'all.jsonl')
  await workspace.invoke('export.run', { format: 'relata', path })
  const copy = await openWorkspace()
  await copy.invoke('import.run', { paths: [path] })
  expect([await copy.invoke('seal.status', {}), sealedIn(copy)]).toEqual([status, sealed])
  expect(contentsOf(copy.session.store)).toEqual(contentsOf(store))
  await copy.invoke('history.undo', {})
  expect((await copy.invoke('seal.status', {})).uses).toBe(1)
})

it('a seal takes in later copies, only grows, and lets no import turn it into training data', async () => {
  const workspace = await workspaceWith(corpusOf(100))
  const { store } = workspace.session
  const training = ids(readGold(store).train)
  await workspace.invoke('seal.set', { share: 0.5 })
  const sealed = sealedIn(workspace)
  expect(sealed.length).toBeGreaterThan(3)
  expect(ids(readGold(store).train)).toEqual(training)
  await expect(workspace.invoke('seal.score', {})).rejects.toThrow('A score needs 30 labelled pairs')
  await expect(workspace.invoke('seal.set', { share: 0.25 })).rejects.toThrow('can only grow')

  // With other mentions, the same sentences are new records.
  const copies = corpusOf(100).map(([text, given]): Line => [text.replace(/\]\.$/, '.]'), given])
  await workspace.invoke('import.run', { paths: [semevalFile(copies, 101)] })
  expect(sealedIn(workspace)).toEqual([...sealed, ...sealed.map((pairId) => pairId + 100)])
  const testSplit = { paths: [semevalFile(corpusOf(5, 300), 301)], split: 'test' as const }
  await expect(workspace.invoke('import.run', testSplit)).rejects.toThrow('open the seal first')
  expect([store.count('documents'), (await workspace.invoke('seal.status', {})).uses]).toEqual([200, 0])
})
