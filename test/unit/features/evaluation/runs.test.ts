import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { compareRuns, computeDifferences } from '../../../../main/features/evaluation/comparison/compare.ts'
import { pairwiseSections } from '../../../../main/features/evaluation/report/pairwise.ts'
import { sliceRun } from '../../../../main/features/evaluation/comparison/slices.ts'
import { readGold } from '../../../../main/store/labels/gold.ts'
import { keepRun, listRuns, runWithId } from '../../../../main/store/runs/runs.ts'
import { Store } from '../../../../main/store/store.ts'
import type { Metric } from '../../../../shared/metrics/types.ts'
import { scratchFolder } from '../../../support/files.ts'
import { corpusOf, relata, relataJson, said, semevalFile, type Line } from '../../../support/workspace.ts'
import { addRun, answersFile, projectOf } from './project.ts'

const metric: Metric = { direction: 'halfDirected', average: 'micro', countOther: false }
const tested = corpusOf(80)
const gold = tested.map(([, label]) => label!)

/** Run 1 is always right. Run 2 reads all 20 passives the wrong way round. */
async function twoRuns(train: Line[] = corpusOf(4, 100)) {
  const project = await projectOf(
    { paths: [semevalFile(tested)], split: 'test' },
    { paths: [semevalFile(train, 1000)], split: 'train' },
  )
  await addRun(project, answersFile(gold), 'Right')
  await addRun(project, answersFile(gold.map((label) => label.replace('e2,e1', 'e1,e2'))), 'Forwards')
  return project
}

it('compares by the metric, on the pairs that both runs predicted', async () => {
  using store = new Store(await twoRuns())
  const rivals = { runId: 2, againstId: 1, metric, seed: 1, rounds: 999 }
  expect(compareRuns(store, rivals)).toMatchObject({
    differing: { all: 20, first: 0, second: 20 },
    test: { difference: expect.closeTo(-100 / 3), p: 0.001 },
    classes: [
      { relation: 'founded', first: 100, second: 100 },
      { relation: 'wrote', first: 50, second: 100 },
    ],
  })
  expect(compareRuns(store, { ...rivals, metric: { ...metric, direction: 'undirected' } })).toMatchObject({
    differing: { all: 0 },
    test: { difference: 0, p: 1 },
  })
  const pages = [0, 15].flatMap((offset) =>
    computeDifferences(store, { ...rivals, kind: 'second', offset, limit: 15 }),
  )
  expect(new Set(pages.map(({ text }) => text)).size).toBe(20)
  expect(pages[0]).toMatchObject({
    gold: [said('wrote', true)],
    answers: [{ right: false }, { right: true }],
  })

  const few = readGold(store).test.slice(0, 29)
  const { id, ...run } = runWithId(store, 1)
  const againstId = keepRun(
    store,
    run,
    few.map((pair) => ({ ...pair, relationClass: said(null), confidence: 1 })),
    new Uint8Array(),
  )
  expect(compareRuns(store, { ...rivals, runId: id, againstId })).toMatchObject({
    testPairs: 29,
    leftOut: 51,
    test: null,
  })

  const byAssertions = keepRun(store, { ...run, assertions: 9 }, [], new Uint8Array())
  expect(() => compareRuns(store, { ...rivals, againstId: byAssertions })).toThrow('kept only its scores')
})

it('slices a score, and gives none for a slice of too few pairs', async () => {
  // The first 30 entity pairs are seen, in another sentence and the other order.
  const train = tested
    .slice(0, 30)
    .map(([text]): Line => [text.replace(/(\[.*?\]).*(\[.*?\])/, '$2 and $1'), 'Other'])
  using store = new Store(await twoRuns(train))
  const { slices, curves } = sliceRun(store, { runId: 2, metric })
  expect(slices.distance).toMatchObject([
    { name: '1–2', testPairs: 60, testRelations: 40, estimate: { f1: 100 } },
    { name: '3–5', testPairs: 20, estimate: null },
  ])
  expect(slices.seen).toMatchObject([
    { name: 'Seen', testPairs: 30, estimate: { recall: 1500 / 23 } },
    { name: 'Unseen', testPairs: 50, estimate: { recall: 2500 / 37 } },
  ])
  expect(curves).toEqual([])
})

it('draws a curve from the confidences of outside answers', async () => {
  const project = await twoRuns()
  const rated = gold.map((label) => (label.includes('e2,e1') ? 'wrote(e1,e2)\t0.3' : `${label}\t0.8`))
  const { id } = await addRun(project, answersFile(rated))
  using store = new Store(project)
  expect(sliceRun(store, { runId: id, metric }).curves).toMatchObject([
    { of: null, gold: 60, averagePrecision: expect.closeTo(200 / 3) },
    {
      of: said('wrote'),
      points: [
        { threshold: 0.8, precision: 100, recall: 50 },
        { precision: 50, recall: 50 },
      ],
    },
    { of: said('founded'), averagePrecision: 100 },
  ])
})

it('tests every two of three runs, and corrects for making three tests', async () => {
  const project = await twoRuns()
  await addRun(project, answersFile(gold), 'Also right')
  using store = new Store(project)
  const rowsOf = (count: number, rounds: number) =>
    pairwiseSections(store, listRuns(store).slice(0, count), { metric, seed: 1, rounds })[0]?.rows.map(
      (row) => [row[0], ...row.slice(-3)],
    )
  expect(rowsOf(2, 99)).toBeUndefined()
  expect(rowsOf(3, 99)).toEqual([
    ['Run 2 · Forwards − Run 1 · Right', 0.01, 0.03, 'Run 1 · Right'],
    ['Run 3 · Also right − Run 1 · Right', 1, 1, 'Cannot tell'],
    ['Run 3 · Also right − Run 2 · Forwards', 0.01, 0.03, 'Run 3 · Also right'],
  ])
  expect(rowsOf(3, 49)?.[0]?.slice(1)).toEqual([0.02, 0.06, 'Cannot tell'])
})

it('trains, adds, compares, slices and reports on the command line', { tags: ['slow'] }, async () => {
  const project = await twoRuns(corpusOf(8, 100))
  const trained = await relataJson('train', project, '--model', 'live')
  const [added, compared, sliced] = await Promise.all([
    relata(['add-run', project, answersFile(gold.slice(1), 2)]),
    relataJson('compare', project, '--run', '1', '--against', '2', '--average', 'macro', '--rounds', '199'),
    relataJson('slices', project, '--run', '3'),
  ])
  expect([added.stdout, added.stderr]).toEqual([
    expect.stringContaining('79 of 80'),
    expect.stringContaining('id 1'),
  ])
  expect(compared).toMatchObject({ test: { difference: 25, p: 0.005 }, pages: 1, sentences: { length: 20 } })
  expect(sliced.curves[0].points.at(-1)).toMatchObject(trained.scores.halfDirected.micro)

  const [first, second] = ['a.html', 'b.html'].map((name) => join(scratchFolder(), name))
  const [refused] = await Promise.all([
    relata(['predict', project, semevalFile(tested), '--run', '1', '--out', first!]),
    ...[first!, second!].map((out) =>
      relataJson('report', project, '--run', '3', '--rounds', '100', '--out', out),
    ),
  ])
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('outside system, "Right", and no model'),
  })
  const page = readFileSync(first!, 'utf8')
  expect(page).toBe(readFileSync(second!, 'utf8'))
  for (const part of [
    compared.fingerprint,
    trained.fingerprint,
    'Every two runs compared',
    'Run 3 against run 2',
    'was penned by',
    'aria-label="line"',
  ])
    expect(page).toContain(part)
})
