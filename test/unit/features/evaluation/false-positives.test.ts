import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { compareRuns, computeDifferences } from '../../../../main/features/evaluation/comparison/compare.ts'
import { writeReport } from '../../../../main/features/evaluation/report/report.ts'
import { sliceRun } from '../../../../main/features/evaluation/comparison/slices.ts'
import { computeBreakdown } from '../../../../main/features/evaluation/scoring.ts'
import { judgeRun } from '../../../../main/features/evaluation/run-outcomes.ts'
import { exportProject } from '../../../../main/features/corpus/export/export.ts'
import { train } from '../../../../main/features/training/train.ts'
import { readGold } from '../../../../main/store/labels/gold.ts'
import { Store } from '../../../../main/store/store.ts'
import { shownScores } from '../../../../shared/views/scores.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { contentsAt, corpusOf, semevalFile, unlabelled } from '../../../support/workspace.ts'
import { addRun, context, projectOf } from './project.ts'

const metric = { direction: 'directed', average: 'micro', countOther: false } as const

type Arrow = readonly [type: string, head: readonly [number, number], tail: readonly [number, number]]
const wrote: Arrow = ['wrote', [0, 1], [2, 4]]

function record(n: number, arrows: readonly Arrow[]) {
  const spans = [...new Set(arrows.flatMap(([, ...ends]) => ends.map(String)))]
  return {
    tokens: [`Author${n}`, 'wrote', `Book${n}`, 'II', 'in', `Town${n}`],
    entities: spans
      .map((span) => span.split(',').map(Number))
      .map(([start, end]) => ({ type: 'Name', start, end })),
    relations: arrows.map(([type, head, tail]) => ({
      type,
      head: spans.indexOf(String(head)),
      tail: spans.indexOf(String(tail)),
    })),
  }
}

/** Thirty sentences with a pair each, and a last one with no mention. */
const spertFile = (changed: Record<number, Arrow[]> = {}) =>
  scratchFile(
    'corpus.json',
    JSON.stringify(Array.from({ length: 31 }, (_, n) => record(n, changed[n] ?? (n < 30 ? [wrote] : [])))),
  )

const mistakes: Record<number, Arrow[]> = {
  0: [wrote, ['wrote', [0, 1], [5, 6]]],
  1: [wrote, ['wrote', [2, 4], [0, 1]]],
  2: [['wrote', [0, 1], [2, 3]]],
  30: [wrote],
}
/** 29 hits, and false positives on another span, in the other direction, at a wrong boundary and in the bare sentence. */
const expected = { precision: expect.closeTo(2900 / 33), recall: expect.closeTo(2900 / 30) }

async function projectWithMistakes() {
  const project = await projectOf({ paths: [spertFile()], split: 'test' })
  return { project, run: await addRun(project, spertFile(mistakes)) }
}

function breakdownAt(project: string) {
  using store = new Store(project)
  return computeBreakdown(
    judgeRun(store, 1, readGold(store)),
    { trainPairs: 0, disputed: 0, skippedTestPairs: 0 },
    metric,
  )
}

it('counts every false relation in completely annotated text, wherever the run is used', async () => {
  const { project, run } = await projectWithMistakes()
  expect(run).toMatchObject({ testPairs: 30, unpaired: 3, scores: { directed: { micro: expected } } })
  const { estimates, ...counts } = breakdownAt(project)
  expect(counts).toMatchObject({ testPairs: 30, unpaired: 3 })
  expect(estimates!.withoutOther.directed.micro).toMatchObject(expected)

  await addRun(project, spertFile())
  using store = new Store(project)
  const rivals = { runId: 1, againstId: 2, metric }
  expect(compareRuns(store, { ...rivals, seed: 1, rounds: 100 })).toMatchObject({
    testPairs: 30,
    leftOut: 0,
    differing: { all: 5, first: 0, second: 5 },
    test: { first: expected, second: { f1: 100 } },
  })
  // Spans that are no test pair give the perfect run no further hits of "no relation".
  const withOther = { ...rivals, metric: { ...metric, countOther: true }, seed: 1, rounds: 100 }
  expect(compareRuns(store, withOther).test!.first.recall).toBeCloseTo(2900 / 30)
  expect(
    computeDifferences(store, { ...rivals, kind: 'all', offset: 0, limit: 9 })
      .filter(({ pairId }) => pairId === null)
      .map(({ first, second }) => `${first.text}; ${second.text}`),
  ).toEqual(['Author0; Town0', 'Author2; Book2', 'Author30; Book30 II'])
  expect(sliceRun(store, { runId: 1, metric }).slices.types).toMatchObject([
    { testPairs: 30, estimate: expected },
  ])

  const path = join(scratchFolder(), 'report.html')
  await writeReport(
    { project, format: 'html', path, runId: 1, againstId: 2, metric, seed: 1, rounds: 100 },
    context,
  )
  expect(readFileSync(path, 'utf8')).toMatch(/false positives: 3 relations[^]*splits and their overlap/)
})

it('carries them through the lossless export', async () => {
  const { project } = await projectWithMistakes()
  const path = join(scratchFolder(), 'all.jsonl')
  await exportProject({ project, format: 'relata', path }, context)
  const copy = await projectOf({ paths: [path] })
  expect(contentsAt(copy)).toEqual(contentsAt(project))
  expect(breakdownAt(copy).estimates!.withoutOther.directed.micro).toMatchObject(expected)
})

it('counts a wrong boundary in partly annotated text, but not a relation that nobody has judged', async () => {
  const sentence = (n: number) => [`[Author${n}] wrote [Book${n} II] in Town${n}`, 'wrote(e1,e2)'] as const
  const project = await projectOf({ paths: [semevalFile([sentence(0), sentence(2)])], split: 'test' })
  const run = await addRun(
    project,
    scratchFile('run.json', JSON.stringify([0, 2].map((n) => record(n, mistakes[n]!)))),
  )
  expect(run).toMatchObject({ unpaired: 1, scores: { directed: { micro: { precision: 50, recall: 50 } } } })
  expect(run.warnings.join()).toMatch(/Not scored: 1 relation .* “Author0” and “Town0”/)
})

it('says how many test pairs were skipped, and shows no figure with too few relations', async () => {
  const tested = corpusOf(160, 100).filter(([, label], index) => label === 'Other' || index < 4)
  const project = await projectOf(
    { paths: [semevalFile(corpusOf(8))], split: 'train' },
    { paths: [semevalFile(tested)], split: 'test' },
    { paths: [semevalFile(unlabelled(corpusOf(2, 900)))], split: 'test' },
  )
  {
    using store = new Store(project)
    for (const pairId of store.column('SELECT id FROM unlabelled'))
      store.insert('stored_marks', {
        pair_id: pairId,
        annotator: 'me',
        skipped: true,
        unsure: false,
        note: '',
      })
  }
  const run = await train({ project, model: 'live', settings: {}, seed: 1 }, context)
  expect(run).toMatchObject({ testPairs: 43, testRelations: 3, skippedTestPairs: 2 })
  expect([run.scores === null, shownScores(run)]).toEqual([false, null])
})
