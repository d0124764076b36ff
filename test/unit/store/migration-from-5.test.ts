/** What the release with project format 5 stored. Every expected figure here is one that the release itself gave. */
import { describe, expect, it } from 'vitest'
import { measureAgreement } from '../../../main/features/campaigns/agreement.ts'
import { mergeShare } from '../../../main/features/campaigns/merge.ts'
import { testModel } from '../../../main/features/evaluation/test-model.ts'
import { loadRunModel } from '../../../main/features/training/run-model.ts'
import { disputedIds } from '../../../main/store/campaigns/annotations.ts'
import { ownShare } from '../../../main/store/campaigns/share-file.ts'
import { listShares } from '../../../main/store/campaigns/shares.ts'
import { readStats } from '../../../main/store/corpus/stats.ts'
import { travel } from '../../../main/store/history/history.ts'
import { readGold } from '../../../main/store/labels/gold.ts'
import { sampleViews, stepThrough } from '../../../main/store/labels/queues.ts'
import { sealedPassages } from '../../../main/store/labels/seal.ts'
import { listPredictions, runWithId } from '../../../main/store/runs/runs.ts'
import { Store } from '../../../main/store/store.ts'
import { unwatched } from '../../support/context.ts'
import { faultsOf, tamper } from '../../support/faults.ts'
import { scratchFolder } from '../../support/files.ts'
import { version5Export, version5Project, version5Share } from '../../support/version-5.ts'
import { contentsOf, openWorkspace } from '../../support/workspace.ts'

const shares = [
  { id: '26cabe11', annotator: 'ann', pairs: 16, sentences: 0, merged: 16, recalled: false },
  { id: 'd3b3e617', annotator: 'bob', pairs: 6, sentences: 0, merged: 0, recalled: true },
  { id: '9151bf95', annotator: 'cy', pairs: 60, sentences: 0, merged: 0, recalled: false },
]
const agreement = { pairs: 12, agreed: 6, kappa: expect.closeTo(0.294118, 5) }

function expectWhole(store: Store) {
  expect(readStats(store)).toMatchObject({ documents: 96, mentions: 192, pairs: 96, labels: 66, facts: 48 })
  expect(listShares(store).sort((a, b) => a.annotator.localeCompare(b.annotator))).toEqual(shares)
  // The release took the second of these for the share of somebody called "morning".
  expect(
    sampleViews(store)
      .map(({ name, size }) => [name, size])
      .sort(),
  ).toEqual([
    ['spot check', 4],
    ['week\t1\tmorning', 2],
  ])
  expect(stepThrough(store, { kind: 'overlap' }, 'me').left).toBe(8)
  expect(measureAgreement(store)).toMatchObject({ ...agreement, disagreements: 3 })
  expect(store.count('labels WHERE extra IS NOT NULL')).toBe(0)
  expect(sealedPassages(store).size).toBe(5)
  expect(store.count('runs')).toBe(9)
}

function expectToMerge(store: Store) {
  const report = mergeShare({ project: store.path, path: version5Share() })
  expect(report).toMatchObject({ annotator: 'cy', added: 58, unlabelled: 2, notes: [], disagreements: 7 })
  expect(measureAgreement(store)).toMatchObject({ pairs: 46, agreed: 36, kappa: expect.closeTo(0.664892, 5) })
}

describe('a project of format 5', () => {
  it('opens whole, and merges a share that the release handed out', () => {
    using store = new Store(version5Project())
    expectWhole(store)
    expect(faultsOf(store.path)).toEqual([])
    expectToMerge(store)
  })

  it('has a run of every model, each of which predicts what it did', async () => {
    using store = new Store(version5Project())
    const runIds = store.column('SELECT id FROM runs ORDER BY id')
    expect(runIds.map((runId) => runWithId(store, runId).model)).toEqual(
      'live rules maxent svm shallow-kernel dependency-kernel sift pcnn transformer'.split(' '),
    )
    const { test } = readGold(store)
    expect(test.length).toBeGreaterThan(15)
    for (const runId of runIds) {
      const now = await testModel(store, loadRunModel(store, runId), test, unwatched())
      expect(now, `run ${runId}`).toMatchObject(
        listPredictions(store, runId).map(({ pairId, relationClass, confidence }) => ({
          pairId,
          relationClass,
          confidence: expect.closeTo(confidence, 4),
        })),
      )
    }
  })

  it('undoes and redoes its whole history', () => {
    using store = new Store(version5Project())
    travel(store, 'redo')
    const latest = contentsOf(store)
    const states = []
    for (;;) {
      const state = [store.count('labels'), store.count('facts'), disputedIds(store).length]
      const isRecalled = listShares(store).some(({ recalled }) => recalled)
      if (store.count('labels') > 48) expect(measureAgreement(store)).toMatchObject(agreement)
      const step = travel(store, 'undo')
      if (!step) break
      states.push([step.title, ...state, isRecalled])
    }
    expect(states).toEqual([
      ['settle 1 disagreement', 66, 48, 2, true],
      ['reject a fact', 66, 48, 3, true],
      ['accept 3 facts', 66, 48, 3, true],
      ['a round of wrote', 66, 48, 3, true],
      ['import seeds.tsv', 66, 6, 3, true],
      ['add a rule', 66, 0, 3, true],
      ['add a rule', 66, 0, 3, true],
      ['settle 1 disagreement', 66, 0, 3, true],
      ['settle 1 disagreement', 65, 0, 4, true],
      ['settle 1 disagreement', 64, 0, 5, true],
      ['recall the share of bob', 64, 0, 6, true],
      ['merge the labels of ann', 64, 0, 6, false],
      ['draw the sample week\t1\tmorning', 48, 0, 0, false],
      ['draw the sample spot check', 48, 0, 0, false],
      ['import more.txt', 48, 0, 0, false],
      ['import test.txt', 48, 0, 0, false],
      ['import train.txt', 24, 0, 0, false],
    ])
    while (travel(store, 'redo'));
    expect(contentsOf(store)).toEqual(latest)
    expect(measureAgreement(store)).toMatchObject(agreement)
  })

  it('brings back a share whose rows had left with an undone step', () => {
    // Undoing the step that made some pairs moves the rows that rest on them into that step, like this.
    const leaving = `FROM stored_samples WHERE name LIKE '%cy' OR name LIKE 'overlap%'`
    const path = tamper(
      version5Project(),
      `INSERT INTO changes (history_id, table_name, after)
         SELECT (SELECT id FROM history WHERE undone), 'stored_samples',
           json_object('id', id, 'import_id', import_id, 'name', name, 'pair_id', pair_id) ${leaving};
       DELETE ${leaving}`,
    )
    using store = new Store(path)
    expect(listShares(store)).toEqual(shares.slice(0, 2))
    travel(store, 'redo')
    expect(listShares(store)).toEqual(shares)
    expect(stepThrough(store, { kind: 'overlap' }, 'me').left).toBe(8)
  })
})

it('opens a share of format 5 as a share, which still merges afterwards', () => {
  const path = version5Share()
  {
    using share = new Store(path)
    expect(ownShare(share)).toEqual({ annotator: 'cy', from: 'books', pairs: 60, sentences: 0, labelled: 58 })
    expect(share.count(`settings WHERE key = 'share'`) + share.count('pairs WHERE extra IS NOT NULL')).toBe(0)
  }
  expect(mergeShare({ project: version5Project(), path })).toMatchObject({ added: 58, notes: [] })
})

it('imports an export of version 1 whole, and carries all of it through an export of its own', async () => {
  const [first, second] = [await openWorkspace(), await openWorkspace()]
  expect(await first.invoke('import.run', { paths: [version5Export()] })).toMatchObject({ problems: [] })
  expectWhole(first.session.store)

  const path = `${scratchFolder()}/again.jsonl`
  await first.invoke('export.run', { format: 'relata', path })
  await second.invoke('import.run', { paths: [path] })
  expectWhole(second.session.store)
  expectToMerge(second.session.store)

  await first.invoke('history.undo', {})
  expect(listShares(first.session.store)).toEqual([])
})

it('keeps a sample a sample, even if it is named as a share was in format 5', async () => {
  const [workspace, copy] = [await openWorkspace(), await openWorkspace()]
  await workspace.open(version5Project())
  const name = 'out\t0123abcd\teve'
  await workspace.invoke('samples.draw', { name, size: 2, stratified: false })
  const path = `${scratchFolder()}/all.jsonl`
  await workspace.invoke('export.run', { format: 'relata', path })
  await copy.invoke('import.run', { paths: [path] })
  for (const each of [workspace, copy]) {
    expect(await each.invoke('samples.list', {})).toContainEqual({ name, size: 2, done: 0 })
    expect(await each.invoke('shares.list', {})).toHaveLength(shares.length)
  }
})

it('counts a tagger’s mention as a person’s if the history shows that they corrected it', () => {
  const path = tamper(
    version5Project(),
    `UPDATE stored_mentions SET origin = 'tagger' WHERE id IN (1, 2);
     INSERT INTO changes (history_id, table_name, before, after)
     SELECT min(id), 'stored_mentions', '{"id": 1, "type": "Place"}', '{"id": 1, "type": "Person"}' FROM history`,
  )
  using store = new Store(path)
  expect(store.column('SELECT origin FROM mentions WHERE id IN (1, 2) ORDER BY id')).toEqual([
    'hand',
    'tagger',
  ])
})
