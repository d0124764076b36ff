import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { parse } from 'csv-parse/sync'
import { expect, it } from 'vitest'
import { measureAgreement } from '../../../../main/features/campaigns/agreement.ts'
import { settle } from '../../../../main/features/campaigns/settle.ts'
import { writePairTable } from '../../../../main/features/campaigns/tables.ts'
import { reportLosses } from '../../../../main/formats/common/losses.ts'
import type { WriteOptions } from '../../../../main/formats/format.ts'
import { dump } from '../../../../main/store/dump/index.ts'
import { readGold } from '../../../../main/store/labels/gold.ts'
import { testPool } from '../../../../main/store/labels/queues.ts'
import returns from '../../../../main/store/migrations/020-returns.ts'
import type { Store } from '../../../../main/store/store.ts'
import { imported, opened, study } from '../../../support/campaigns.ts'
import { scratchFolder } from '../../../support/files.ts'
import { labelNext } from '../../../support/team.ts'
import { label, said, semevalFile } from '../../../support/workspace.ts'

const texts = ['=[Ada] wrote [Notes].', '[Bo] founded [Mills].', '[Cy] saw [Rome].']
const file = (annotator: string, ...labels: string[]) => ({
  paths: [semevalFile(labels.map((given, index): [string, string] => [texts[index]!, given]))],
  annotator,
})
const [wrote, founded] = ['wrote(e1,e2)', 'founded(e1,e2)']

function listLosses(store: Store) {
  const lost = new Map<string, number | undefined>()
  const options = { lose: (what: string, count?: number) => void lost.set(what, count) } as WriteOptions
  reportLosses(dump(store, false), { id: 'semeval', holds: ['documents', 'relations'] }, options)
  return lost
}

it('puts the next random test pairs in the overlap of a fresh campaign', async () => {
  const { store, share, merge } = await study(0)
  const next = testPool(store, 6)
  const shares = [await share(20, 10, 'Ann'), await share(20, 10, 'Ben')]
  expect(shares).toMatchObject([
    { overlapTests: 2, overlapToLabel: 10 },
    { overlapTests: 2, overlapToLabel: 0 },
  ])
  for (const { path } of shares) {
    labelNext(path, 20)
    merge(path)
  }
  expect(readGold(store).test.map(({ pairId }) => pairId)).toEqual(next)
  expect(next.map((id) => store.count('labels WHERE pair_id = ?', id))).toEqual([2, 2, 1, 1, 1, 1])
})

it('brings flags to the Unsure queue, until the lead has dealt with them', async () => {
  const { workspace, share, merge } = await study(0)
  const { path } = await share(4, 0)
  const [first, second] = labelNext(path, 2)
  const theirs = await opened(path)
  await theirs.invoke('label.mark', { pairId: first!.pairId, unsure: true, note: 'Which book?' })
  await theirs.invoke('label.mark', { pairId: second!.pairId, unsure: true })
  expect(
    merge(path)
      .flags.map(({ note }) => note)
      .sort(),
  ).toEqual(['', 'Which book?'])

  const next = () => workspace.invoke('label.next', { queue: { kind: 'unsure' } })
  expect(await next()).toMatchObject({ left: 2, pair: { doubts: [{ annotator: 'second' }] } })
  await label(workspace, (await next()).pair!.pairId, said(null))
  await workspace.invoke('label.mark', { pairId: (await next()).pair!.pairId, unsure: false })
  expect([merge(path).flags, (await next()).left]).toEqual([[], 0])
  await workspace.invoke('history.undo', {})
  expect(await workspace.invoke('label.counts', {})).toMatchObject({ unsure: 1 })
})

it('settles by majority but for ties, and writes annotators by pairs', async () => {
  const { workspace, store } = await imported(
    file('Ann', wrote, founded, 'Other'),
    file('Ben', wrote, wrote, 'Other'),
    file('Cy', 'wrote(e2,e1)', 'Other'),
  )
  const disputes = 'labels on which annotators disagree'
  const before = measureAgreement(store)
  expect(listLosses(store).get(disputes)).toBe(6)
  expect(await workspace.invoke('team.majority', {})).toEqual({ settled: 1, ties: 1 })
  expect(measureAgreement(store)).toEqual({ ...before, disagreements: 1 })
  expect(listLosses(store).get(disputes)).toBe(3)

  const { path } = await writePairTable(store, join(scratchFolder(), 'table.csv'))
  const rows = parse<Record<string, string>>(readFileSync(path), { columns: true, bom: true })
  expect(rows.map(({ text, gold, Ann, Ben, Cy }) => [text, gold, Ann, Ben, Cy]).sort()).toEqual([
    ["'=Ada wrote Notes.", wrote, wrote, wrote, 'wrote(e2,e1)'],
    ['Bo founded Mills.', '', founded, wrote, 'Other'],
    ['Cy saw Rome.', 'Other', 'Other', 'Other', ''],
  ])
})

it('takes "ann" for "Ann" in imports, shares, preferences and requests', async () => {
  const { workspace, store, share } = await imported(
    file('Ann', wrote),
    file('ann', wrote, founded),
    file('Ben', 'Other', founded, 'Other'),
  )
  expect(await share(1, 1, 'ANN')).toMatchObject({ annotator: 'Ann' })
  expect(measureAgreement(store, ['ann', 'BEN'])).toMatchObject({ annotators: ['Ann', 'Ben'], pairs: 2 })
  expect(settle(store, { side: 'ann', annotator: 'ben' })).toBe(1)
  await workspace.invoke('preferences.set', { annotator: 'aNN' })
  await label(workspace, 3, said('wrote'))
  expect(store.column('SELECT DISTINCT annotator FROM labels ORDER BY 1')).toEqual(['Ann', 'Ben'])
})

it('unites the spellings of an earlier project, and keeps a label that differs', async () => {
  const { workspace, store } = await imported(file('Ann', wrote, founded, 'Other'), file('Ben', wrote, wrote))
  await workspace.invoke('preferences.set', { annotator: 'Ben' })
  await workspace.invoke('label.mark', { pairId: 3, unsure: true })
  store.exec(`UPDATE stored_labels SET annotator = 'ann' WHERE annotator = 'Ben';
    UPDATE stored_marks SET annotator = 'ann'; UPDATE changes SET after = replace(after, '"Ben"', '"ann"')`)
  const db = new Sqlite(store.path)
  returns.updateRows(db)
  db.close()
  expect(
    store
      .all('SELECT pair_id, annotator, relation FROM labels ORDER BY 1, 2')
      .map((row) => Object.values(row!)),
  ).toEqual([
    [1, 'Ann', 'wrote'],
    [2, 'Ann', 'wrote'],
    [2, 'Ann (earlier)', 'founded'],
    [3, 'Ann', null],
  ])
  await workspace.invoke('history.undo', {})
  await workspace.invoke('history.redo', {})
  expect(store.column('SELECT annotator FROM marks')).toEqual(['Ann'])
})
