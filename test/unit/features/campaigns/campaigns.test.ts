import { copyFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { measureAgreement } from '../../../../main/features/campaigns/agreement.ts'
import { teamSections } from '../../../../main/features/evaluation/report/agreement.ts'
import { listFixes } from '../../../../main/features/campaigns/fixes/review.ts'
import { readReturned } from '../../../../main/features/campaigns/returns.ts'
import { settle } from '../../../../main/features/campaigns/settle.ts'
import type { Workspace } from '../../../../main/features/workspace.ts'
import { readGold } from '../../../../main/store/labels/gold.ts'
import { testPool, trainingPool } from '../../../../main/store/labels/queues.ts'
import { imported, opened, study } from '../../../support/campaigns.ts'
import { oldProject } from '../../../support/faults.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { labelNext, truthOf } from '../../../support/team.ts'
import {
  contentsOf,
  corpusOf,
  label,
  relata,
  relataJson,
  said,
  semevalFile,
} from '../../../support/workspace.ts'

async function rename(workspace: Workspace, name: string, to: string) {
  const relation = (await workspace.invoke('relations.list', {})).find((each) => each.name === name)!
  await workspace.invoke('relations.update', { name, relation: { ...relation, name: to } })
}

describe('a share', () => {
  it('holds the guidelines and no label, and its test pairs are the next of the random sample', async () => {
    const { workspace, store, share, merge } = await study(12)
    const [before, nextTests] = [readGold(store), testPool(store, 4)]
    const { path, ...counts } = await share(26, 6)
    expect(counts).toMatchObject({ pairs: 26, overlap: 6, overlapToLabel: 0 })
    expect(readFileSync(path, 'utf8')).toContain('When somebody wrote it.')
    expect(testPool(store, 99).length + trainingPool(store, 999).length).toBe(120 - 12 - 20)
    expect(await workspace.invoke('samples.list', {})).toEqual([])

    const seen = labelNext(path, 99)
    expect(seen.map(({ blind, mine, others }) => [blind, mine, others])).toEqual(
      Array(26).fill([true, [], []]),
    )
    expect(merge(path)).toMatchObject({ added: 26, notes: [], disagreements: 0 })
    const { train, test } = readGold(store)
    expect(test.map(({ pairId }) => pairId)).toEqual([
      ...before.test.map(({ pairId }) => pairId),
      ...nextTests,
    ])
    expect(train).toHaveLength(before.train.length + 16)
    expect(measureAgreement(store)).toMatchObject({
      annotators: ['me', 'second'],
      pairs: 6,
      kappa: 1,
      alpha: 1,
    })
  })

  it('merges once, takes a later version but not an earlier one, and is undone in one step', async () => {
    const { workspace, store, share, merge } = await study(0)
    const { path } = await share(10, 0)
    const [changed, cleared] = labelNext(path, 4)
    const early = join(scratchFolder(), 'early.relata')
    copyFileSync(path, early)
    expect(merge(early)).toMatchObject({ added: 4, unlabelled: 6 })
    const once = [contentsOf(store), store.count('history')]
    expect(merge(early)).toMatchObject({ added: 0, unchanged: 4 })
    expect([contentsOf(store), store.count('history')]).toEqual(once)

    labelNext(path, 2)
    const second = await opened(path)
    await label(second, changed!.pairId, said('wrote'), said('founded'))
    await label(second, cleared!.pairId)
    expect(merge(path)).toMatchObject({ added: 2, changed: 1, cleared: 1, unchanged: 2 })
    await workspace.invoke('history.undo', {})
    expect(contentsOf(store)).toEqual(once[0])
    await workspace.invoke('history.redo', {})
    expect(merge(early)).toMatchObject({
      changed: 0,
      cleared: 0,
      notes: [expect.stringContaining('earlier version')],
    })
  })

  it('follows relations that either side renamed, and mentions that either moved', async () => {
    const { workspace, store, share, merge } = await imported({
      paths: [semevalFile([['[The old author] wrote [a book].'], ['[Anybody] founded [a firm] today.']])],
    })
    for (const name of ['wrote', 'founded']) await workspace.invoke('relations.add', { name })
    const { path } = await share(2, 0)
    const seen = labelNext(path, 2, ({ text }) => said(text.includes('book') ? 'wrote' : 'founded'))
    const [book, firm] = seen.toSorted((a, b) => b.text.localeCompare(a.text))
    const second = await opened(path)
    await rename(second, 'wrote', 'penned')
    await second.invoke('mentions.update', { mentionId: book!.second.mentionId, moveStart: 2 })
    await second.invoke('mentions.update', { mentionId: firm!.second.mentionId, moveStart: 7, moveEnd: 6 })
    await rename(workspace, 'wrote', 'author of')
    await workspace.invoke('relations.add', { name: 'wrote' })
    // The second mention now starts first, so the project's pair is the other way round.
    await workspace.invoke('mentions.update', { mentionId: 1, moveStart: 4 })
    await workspace.invoke('mentions.update', { mentionId: 2, moveStart: -21 })

    const { added, notes } = merge(path)
    expect(store.all('SELECT pair_id, relation, reversed FROM labels')).toEqual([
      { pair_id: 1, relation: 'author of', reversed: 1 },
    ])
    expect([added, notes[0]]).toEqual([1, expect.stringContaining('Kept 1 pair among the fixes')])
    expect(listFixes(store).items.map(({ description }) => description)).toEqual([
      expect.stringMatching(/^Change “.*a book” to “book”\.$/),
      'Change “a firm” to “today”.',
      'Add the pair of “Anybody” and “today”, labelled: “Anybody” founded “today”.',
    ])
  })

  it('merges into its own project only, even once recalled, exported and imported', async () => {
    const { workspace, store, share, merge } = await study(0)
    const { id, path } = await share(10, 0)
    labelNext(path, 10)
    const other = await study(0)
    expect(() => other.merge(path)).toThrow('another project ("project") handed it out')
    expect(() => merge(other.store.path)).toThrow('not a share')

    await workspace.invoke('shares.recall', { id })
    expect(testPool(store, 99).length + trainingPool(store, 999).length).toBe(120)
    const records = [{ format: 'relata', version: 1 }, ...contentsOf(store)]
    const dumped = scratchFile('all.jsonl', records.map((record) => JSON.stringify(record)).join('\n'))
    const copy = await imported({ paths: [semevalFile(corpusOf(3, 500))] }, { paths: [dumped] })
    expect(copy.merge(path)).toMatchObject({ added: 10, notes: [] })
  })

  it('hides its labels from an owner who has yet to label the overlap', async () => {
    const { workspace, store, share, merge } = await study(0)
    const { path, overlapToLabel } = await share(8, 2)
    labelNext(path, 8, () => said('founded', true))
    merge(path)
    for (const left of [overlapToLabel, 1]) {
      const step = await workspace.invoke('label.next', { queue: { kind: 'overlap' } })
      expect(step).toMatchObject({ left, pair: { blind: true, others: [] } })
      await label(workspace, step.pair!.pairId, truthOf(step.pair!))
    }
    expect(measureAgreement(store)).toMatchObject({ pairs: 2, agreed: 0, disagreements: 2 })
  })
})

describe('disagreements', () => {
  it('are settled by rulings, which give gold and leave the agreement as it was', async () => {
    const { workspace, store, share, merge } = await study(16)
    const { path } = await share(16, 16)
    labelNext(path, 16, (pair) => ({ ...truthOf(pair), reversed: false }))
    const { disagreements } = merge(path)
    const before = measureAgreement(store)
    expect(before.relations.map(({ relation, alpha }) => [relation, alpha === 1])).toEqual([
      ['wrote', false],
      ['founded', true],
      [null, true],
    ])

    const { pair, left } = await workspace.invoke('label.next', { queue: { kind: 'disagreements' } })
    expect([left, disagreements]).toEqual([16 - before.agreed, left])
    for (const relationClass of [said(null), said('wrote')])
      await label(workspace, pair!.pairId, relationClass)
    expect(settle(store, { side: 'me', annotator: 'second' })).toBe(disagreements - 1)
    expect(measureAgreement(store)).toEqual({ ...before, disagreements: 0 })
    const { train, test } = readGold(store)
    expect(train.length + test.length).toBe(16)
    expect(teamSections(store)[1]?.rows[1]).toEqual([
      'founded',
      ...Array(2).fill(before.relations[1]?.pairs),
      1,
      1,
    ])
  })

  const sentence = (...relations: [number, number][]) => ({
    tokens: ['A', 'hired', 'B', 'not', 'C'],
    entities: [0, 2, 4].map((start) => ({ type: 'Person', start, end: start + 1 })),
    relations: relations.map(([head, tail]) => ({ type: 'hired', head, tail })),
  })
  const complete = (annotator: string, ...relations: [number, number][]) => ({
    paths: [scratchFile('spert.json', JSON.stringify([sentence(...relations)]))],
    annotator,
  })

  it('include a relation that one annotator’s complete file leaves out', async () => {
    const { store } = await imported(complete('first', [0, 1], [0, 2]), complete('second', [0, 1]))
    const before = measureAgreement(store)
    expect(before).toMatchObject({ pairs: 3, agreed: 2, kappa: expect.closeTo(0.4), disagreements: 1 })
    settle(store, { side: 'second', annotator: 'second' })
    expect(measureAgreement(store)).toEqual({ ...before, disagreements: 0 })
    expect(readGold(store).train.filter(({ relationClasses }) => relationClasses[0]?.relation)).toHaveLength(
      1,
    )
  })

  it('include a relation that a share finds where a complete file has none', async () => {
    const { store, share, merge } = await imported(complete('first', [0, 1]))
    const { path } = await share(3, 3)
    labelNext(path, 3, () => said('hired'))
    expect(merge(path)).toMatchObject({ added: 3, disagreements: 2 })
    expect(readGold(store).train).toHaveLength(1)
  })
})

it(
  'is all there on the command line, for labels that were imported under two names',
  { tags: ['slow'] },
  async () => {
    const lines = corpusOf(8)
    const differing = lines.with(0, [lines[0]![0], 'Other']).with(1, [lines[1]![0], 'wrote(e1,e2)'])
    const { store } = await imported(
      { paths: [semevalFile(lines)], annotator: 'first' },
      { paths: [semevalFile(differing)], annotator: 'second' },
    )
    const [project, out] = [store.path, join(scratchFolder(), 'third.relata')]
    expect(await relataJson('agreement', project)).toMatchObject({
      pairs: 8,
      agreed: 6,
      kappa: expect.closeTo(2 / 3),
    })
    expect((await relata(['disagreements', project])).stdout).toContain(
      'first: wrote(e2,e1)\n  second: wrote(e1,e2)',
    )
    const settled = await relataJson('settle', project, '--pair', '2', '--label', 'wrote(e2,e1)')
    expect(settled).toEqual({ settled: 1, disagreements: 1 })

    await relataJson('share', project, '--annotator', 'third', '--pairs', '8', '--out', out)
    labelNext(out, 8)
    expect(await relataJson('merge', project, out)).toMatchObject({ annotator: 'third', added: 8 })
    expect(measureAgreement(store).couples.map(({ agreed }) => agreed)).toEqual([6, 8, 6])
    expect(measureAgreement(store, ['first', 'third'])).toMatchObject({
      kappa: 1,
      intervals: { kappa: null },
    })
  },
)

it('leaves a file of an older format as it is, for its annotator to go on with', async () => {
  const path = oldProject()
  const before = readFileSync(path)
  const { store } = await imported({ paths: [semevalFile(corpusOf(3, 500))] })
  expect(() => readReturned(path, store)).toThrow('it is a whole project')
  expect(readFileSync(path).equals(before)).toBe(true)
})
