import { join } from 'node:path'
import { expect, it } from 'vitest'
import { experimentsSections } from '../../../main/features/evaluation/report/experiments.ts'
import { readSettings } from '../../../main/store/settings.ts'
import { readGold } from '../../../main/store/labels/gold.ts'
import { scratchFolder } from '../../support/files.ts'
import {
  contentsOf,
  corpusOf,
  label,
  openWorkspace,
  relata,
  relataJson,
  said,
  semevalFile,
  type Line,
} from '../../support/workspace.ts'

/** The records with these ids say "founded" or "wrote", and are labelled Other. */
const planted = [3, 9, 23, 41]

async function noisyProject() {
  const workspace = await openWorkspace()
  const lines = corpusOf(80).map(([text, given], index): Line => [
    text,
    planted.includes(index + 1) ? 'Other' : given,
  ])
  await workspace.invoke('import.run', { paths: [semevalFile(lines)], split: 'train' })
  return { workspace, store: workspace.session.store }
}

it(
  'suspects ranks the planted labels, and a reviewed one does not come back',
  { tags: ['slow'] },
  async () => {
    const { workspace, store } = await noisyProject()
    const found = await relataJson('suspects', store.path, '--folds', '3')
    expect(found.suspects.map(({ id }: { id: string }) => Number(id)).sort()).toEqual(planted.toSorted())
    const margins = found.suspects.map(
      ({ confidence, support }: Record<string, number>) => confidence - support,
    )
    expect(margins).toEqual(margins.toSorted((a: number, b: number) => b - a))

    const waiting = async () =>
      (await workspace.invoke('suspects.list', { limit: 10 })).suspects
        .map(({ pairId }) => pairId)
        .sort((a, b) => a - b)
    await workspace.invoke('suspects.keep', { pairIds: [3] })
    await workspace.invoke('suspects.change', { pairId: 9, relationClass: said('founded'), origin: 'typed' })
    expect(readGold(store).train.find(({ pairId }) => pairId === 9)?.relationClasses).toEqual([
      said('founded'),
    ])
    await label(workspace, 23, said('founded'))
    expect(await waiting()).toEqual([41])
    await workspace.invoke('history.undo', {})
    expect(await waiting()).toEqual([23, 41])
    await expect(workspace.invoke('suspects.keep', { pairIds: [23, 3] })).rejects.toThrow(
      'Pair 3 is not in the queue',
    )
    await workspace.invoke('suspects.find', { model: 'live', repeats: 3 })
    expect(await waiting()).toEqual([23, 41])

    const path = join(scratchFolder(), 'all.jsonl')
    await workspace.invoke('export.run', { format: 'relata', path })
    const copy = await openWorkspace()
    await copy.invoke('import.run', { paths: [path] })
    expect([copy.session.store.count('reviews'), copy.session.store.count('experiments')]).toEqual([2, 2])
    expect(contentsOf(copy.session.store)).toEqual(contentsOf(store))
  },
)

it('experiments score as train does, are kept, and become sections', { tags: ['slow'] }, async () => {
  const { workspace, store } = await noisyProject()
  expect((await relata(['seeds', store.path])).stderr).toContain('the test split has 0 pairs')
  await workspace.invoke('import.run', { paths: [semevalFile(corpusOf(40, 100), 101)], split: 'test' })

  const [curve, folds, run] = await Promise.all([
    relataJson('curve', store.path, '--draws', '2', '--more', '100'),
    relataJson('cross-validate', store.path, '--folds', '4', '--other', 'counted'),
    workspace.invoke('runs.train', { model: 'live', seed: 2 }),
  ])
  expect(curve.points.map(({ trainPairs }: { trainPairs: number }) => trainPairs)).toEqual([24, 36, 53, 80])
  expect(curve.forecast).toMatchObject({ more: 100, trainPairs: 180 })
  expect(curve.fingerprint).toBe(run.fingerprint)
  expect(curve.fits.at(-1)).toMatchObject({ seed: 2, ...run.scores!.halfDirected.micro })
  expect(folds.fits).toMatchObject(Array(4).fill({ trainPairs: 60, testPairs: 20 }))
  // Accuracy: all but the planted labels.
  expect(folds.pooled.f1).toBeCloseTo(95)

  await workspace.invoke('experiments.run', { kind: 'seeds', model: 'live', repeats: 2 })
  const sections = experimentsSections(store, readSettings(store).metric)
  expect(new Set(sections.map(({ id }) => id)).size).toBe(5)
  expect(sections.at(-1)!.provenance).toMatchObject({ split: 'test split, 40 pairs', seeds: [1, 2] })
  for (const { columns, rows, drawing } of sections) {
    for (const row of rows) expect(row).toHaveLength(columns.length)
    if (drawing) expect(columns).toEqual(expect.arrayContaining([drawing.x, drawing.y]))
  }
})
