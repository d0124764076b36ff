import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { compareRuns } from '../../../../main/features/evaluation/comparison/compare.ts'
import { scoreSealed } from '../../../../main/features/evaluation/experiments/sealed-scores.ts'
import { setSeal } from '../../../../main/features/evaluation/experiments/sealing.ts'
import { writeReport } from '../../../../main/features/evaluation/report/report.ts'
import { readSealed } from '../../../../main/store/labels/gold.ts'
import { nextEventTime, recordSealEvent, sealRecord } from '../../../../main/store/labels/seal.ts'
import { Store } from '../../../../main/store/store.ts'
import { sealEvent } from '../../../../shared/experiments.ts'
import { scratchFolder } from '../../../support/files.ts'
import { corpusOf, semevalFile } from '../../../support/workspace.ts'
import { addRun, answersFile, context, projectOf } from './project.ts'

const metric = { direction: 'directed', average: 'micro', countOther: false } as const
const lines = corpusOf(100)
const gold = lines.map(([, label]) => label)

/** A test split of which half is sealed. A pair's id is its place in `lines`, from 1. */
async function sealedProject() {
  const project = await projectOf({ paths: [semevalFile(lines)], split: 'test' })
  setSeal({ project, share: 0.5 })
  using store = new Store(project)
  const sealed = readSealed(store).map(({ pairId }) => pairId)
  const score = (runId: number, how: { againstId?: number; allowMissing?: boolean } = {}) =>
    scoreSealed({ project, candidate: { runId }, allowMissing: false, ...how }, context)
  return { project, sealed, score }
}

async function readReport(project: string) {
  const path = join(scratchFolder(), 'report.html')
  await writeReport({ project, format: 'html', path, metric, seed: 1, rounds: 100 }, context)
  return readFileSync(path, 'utf8')
}

it('two outside runs are tested on the sealed part in one use, with which the report opens', async () => {
  const { project, sealed, score } = await sealedProject()
  const isWrong = (index: number) => sealed.includes(index + 1) && gold[index] === 'founded(e1,e2)'
  const weak = await addRun(
    project,
    answersFile(gold.map((label, index) => (isWrong(index) ? 'Other' : label))),
    'weak',
  )
  expect(weak).toMatchObject({
    testPairs: 100 - sealed.length,
    warnings: [],
    sealed: { answered: sealed.length },
  })
  expect(weak.scores!.directed.micro.f1).toBe(100)
  await addRun(project, answersFile(gold), 'right')
  using store = new Store(project)
  const compare = () => compareRuns(store, { runId: 1, againstId: 2, metric, seed: 1, rounds: 100 })
  expect(compare().differing.all).toBe(0)

  const use = await score(1, { againstId: 2 })
  const missed = gold.filter((_, index) => isWrong(index)).length
  const related = sealed.filter((pairId) => gold[pairId - 1] !== 'Other').length
  const f1 = (200 * (related - missed)) / (2 * related - missed)
  expect(use.estimates.withoutOther.directed.micro).toMatchObject({ precision: 100, f1: expect.closeTo(f1) })
  const test = use.comparison!.tests.withoutOther.directed.micro
  expect(test.difference).toBeCloseTo(f1 - 100)
  expect(test.high).toBeLessThan(0)
  expect(test.p).toBeLessThan(0.01)
  expect(sealRecord(store).uses).toBe(1)
  expect(sealEvent.parse(use)).toEqual(use)

  const report = await readReport(project)
  expect(report).toMatch(
    /<h2>1\. Scores on the sealed[^]*<h2>2\. Differences on the sealed[^]*Confusion matrix/,
  )
  expect(report).toContain(`Data fingerprint: sealed ${use.testFingerprint}.`)
  expect(use.testFingerprint).not.toBe(compare().fingerprint)
  expect(report).not.toContain('Where they differ')

  recordSealEvent(store, { kind: 'opened', at: nextEventTime(store) })
  expect(compare().differing.all).toBe(missed)
  expect(await readReport(project)).toMatch(/<mark class="e1">Owner\d+<\/mark><sub>1<\/sub> founded <mark/)
})

it('a run that lacks sealed answers says so before a use is counted, and its warnings reach the report', async () => {
  const { project, sealed, score } = await sealedProject()
  const without = (pairIds: readonly number[]) =>
    gold.map((label, index) => (pairIds.includes(index + 1) ? undefined : label))
  await addRun(project, answersFile(without(sealed)), 'open')
  const open = gold.findIndex((_, index) => !sealed.includes(index + 1))
  await addRun(project, answersFile(without(sealed.slice(0, 3)).with(open, 'sold(e1,e2)')), 'partial')

  await expect(score(1, { allowMissing: true })).rejects.toThrow('no answer for any sealed pair')
  await expect(score(2, { againstId: 1, allowMissing: true })).rejects.toThrow(
    'no answer for any sealed pair',
  )
  await expect(score(2, { againstId: 2 })).rejects.toThrow('Choose two runs')
  await expect(score(2)).rejects.toThrow(`no answer for 3 of the ${sealed.length} sealed pairs`)
  using store = new Store(project)
  expect(sealRecord(store).uses).toBe(0)
  expect(await score(2, { allowMissing: true })).toMatchObject({ missing: 3, testPairs: sealed.length })

  const report = await readReport(project)
  expect(report).toContain('Run 2 · partial gave no answer for 3 sealed pairs')
  expect(report).toContain('Run 2 · partial: The project lacks the relation of 1 answer')
  expect(report).not.toContain('no answer for 3 test pairs')
  recordSealEvent(store, { kind: 'opened', at: nextEventTime(store) })
  expect(await readReport(project)).toContain('Run 2 gave no answer for 3 test pairs')
})

it('a run from before a seal was enlarged could be read only on the pairs that were added', async () => {
  const { project, sealed, score } = await sealedProject()
  await addRun(project, answersFile(gold))
  expect((await score(1)).scoredBefore).toBe(0)
  setSeal({ project, share: 0.8 })
  using store = new Store(project)
  const added = readSealed(store).length - sealed.length
  expect(added).toBeGreaterThan(0)
  expect((await score(1)).scoredBefore).toBe(added)
})
