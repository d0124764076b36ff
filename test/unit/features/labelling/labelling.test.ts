import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import type { Workspace } from '../../../../main/features/workspace.ts'
import { readGold } from '../../../../main/store/labels/gold.ts'
import { testPool } from '../../../../main/store/labels/queues.ts'
import { nextTestPair } from '../../../../main/store/labels/test-queue.ts'
import { scratchFolder } from '../../../support/files.ts'
import {
  corpusOf,
  label,
  openWorkspace,
  said,
  semevalFile,
  unlabelled,
  workspaceWith,
} from '../../../support/workspace.ts'

const truthOf = (text: string) =>
  text.includes('Book')
    ? said('wrote', text.startsWith('Book'))
    : said(text.includes('Firm') ? 'founded' : null)

async function unlabelledProject(options?: { preferencesPath: string }) {
  const workspace = await workspaceWith(unlabelled(corpusOf(240)), options)
  for (const name of ['wrote', 'founded']) await workspace.invoke('relations.add', { name })
  return workspace
}

const next = async (workspace: Workspace) =>
  (await workspace.invoke('label.next', { queue: { kind: 'smart' } })).pair!

describe('the smart queue', () => {
  it(
    'mixes in blind test pairs, which get no suggestion and are never trained on',
    { tags: ['slow'] },
    async () => {
      const workspace = await unlabelledProject({
        preferencesPath: join(scratchFolder(), 'preferences.json'),
      })
      const { store, live } = workspace.session
      const caughtUp = () => expect.poll(() => live.status.learning, { timeout: 60_000 }).toBe(false)
      const blind = new Set<number>()
      let suggested = 0
      for (let turn = 0; turn < 96; turn++) {
        if (turn === 12) await caughtUp()
        const pair = await next(workspace)
        const suggestion = await workspace.invoke('label.suggest', { pairId: pair.pairId })
        if (pair.blind) {
          blind.add(pair.pairId)
          expect(suggestion).toBeNull()
        } else if (suggestion) suggested++
        await label(workspace, pair.pairId, truthOf(pair.text))
      }
      await caughtUp()

      expect(blind.size).toBe(32)
      expect(suggested).toBeGreaterThan(50)
      const { train, test } = readGold(store)
      expect(new Set(test.map(({ pairId }) => pairId))).toEqual(blind)
      expect(train.filter(({ pairId }) => blind.has(pairId))).toEqual([])
      const { evaluation, failure } = live.status
      expect([failure, evaluation?.trainPairs, evaluation?.testPairs]).toEqual([null, 64, 32])
      expect(evaluation?.estimates?.withoutOther.directed.micro.f1).toBeGreaterThan(90)

      for (let undone = 0; undone < 9; undone++) await workspace.invoke('history.undo', {})
      await caughtUp()
      expect(live.status.evaluation).toMatchObject({ testPairs: 29, estimates: null })
    },
  )

  it('leaves a skipped pair unlabelled, and in a queue of its own', async () => {
    const workspace = await unlabelledProject()
    const { pairId } = await next(workspace)
    await workspace.invoke('label.mark', { pairId, skipped: true })
    expect((await next(workspace)).pairId).not.toBe(pairId)
    expect(await workspace.invoke('label.counts', {})).toMatchObject({ all: 0, skipped: 1 })
    expect(await workspace.invoke('label.next', { queue: { kind: 'skipped' } })).toMatchObject({
      pair: { pairId },
    })
  })
})

it('the test queue goes back to an earlier pair, whatever makes it wait again', async () => {
  const [workspace, other] = [await unlabelledProject(), await openWorkspace()]
  const { store } = workspace.session
  await other.open(store.path)
  const [first, second] = testPool(store, 2) as [number, number]
  const setbacks = [
    () => label(workspace, first),
    () => workspace.invoke('label.mark', { pairId: second, skipped: false }),
    () => workspace.invoke('history.undo', {}),
    () => label(other, first),
    () => other.invoke('import.run', { paths: [semevalFile(unlabelled(corpusOf(600, 240)), 241)] }),
  ]
  for (const setback of setbacks) {
    await label(workspace, first, said(null))
    await workspace.invoke('label.mark', { pairId: second, skipped: true })
    await label(workspace, nextTestPair(store)!, said(null))
    const before = nextTestPair(store)
    await setback()
    expect(nextTestPair(store)).not.toBe(before)
    expect([nextTestPair(store)]).toEqual(testPool(store, 1))
  }
})

it('the random order comes round to the pairs before the latest', async () => {
  const workspace = await unlabelledProject()
  const order = workspace.session.store.column(`SELECT id FROM pairs WHERE side = 'open' ORDER BY shuffle`)
  await label(workspace, order.at(-1)!, said(null))
  expect((await next(workspace)).pairId).toBe(order[0])
})

describe('a test pair that somebody went looking for', () => {
  it('is in no search or sample, and its label neither trains nor tests', async () => {
    const workspace = await unlabelledProject()
    const { store } = workspace.session
    const reserved = store.column(`SELECT id FROM pairs WHERE side = 'reserved' ORDER BY shuffle`)
    await workspace.invoke('samples.draw', { name: 'all', size: 240, stratified: false })
    expect(await workspace.invoke('samples.list', {})).toMatchObject([{ size: 240 - reserved.length }])
    expect((await workspace.invoke('label.next', { queue: { kind: 'search', query: 'wrote' } })).left).toBe(
      60 - reserved.filter((pairId) => pairId % 4 === 1).length,
    )

    await label(workspace, reserved[1]!, said(null))
    expect(readGold(store)).toMatchObject({ train: [], test: [] })
    // Once the random queue has passed it, it is part of the sample after all.
    for (const index of [0, 2]) await label(workspace, reserved[index]!, said(null))
    expect(readGold(store).test.map(({ pairId }) => pairId)).toEqual(reserved.slice(0, 3))
    // When the queue ends, it has passed them all.
    for (const pairId of reserved.slice(3).toReversed()) await label(workspace, pairId, said(null))
    expect(readGold(store).test).toHaveLength(reserved.length)
  })
})
