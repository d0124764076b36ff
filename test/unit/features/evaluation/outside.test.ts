import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { exportRun } from '../../../../main/features/training/export-run.ts'
import { exportProject } from '../../../../main/features/corpus/export/export.ts'
import { judgeRun } from '../../../../main/features/evaluation/run-outcomes.ts'
import { readTestGold } from '../../../../main/store/labels/gold.ts'
import { listRuns, listPredictions } from '../../../../main/store/runs/runs.ts'
import { Store } from '../../../../main/store/store.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { contentsAt, corpusOf, semevalFile, type Line } from '../../../support/workspace.ts'
import { addRun, answersFile, context, projectOf } from './project.ts'

const tested = corpusOf(8, 100)
const gold = tested.map(([, label]) => label)
/** Both files number their sentences from 1. */
const semevalProject = () =>
  projectOf(
    { paths: [semevalFile(corpusOf(4))], split: 'train' },
    { paths: [semevalFile(tested)], split: 'test' },
  )

const f1Of = ({ scores }: Awaited<ReturnType<typeof addRun>>) => scores!.directed.micro.f1

async function exported(project: string, format: string) {
  const path = join(scratchFolder(), format === 'csv' ? 'exported.csv' : 'exported')
  await exportProject({ project, format, path }, context)
  return path
}

/** Three mentions a sentence, so three pairs with no ids, of which one bears a relation against text order. */
const spertRecord = (n: number, relations = [{ type: 'wrote', head: 2, tail: 0 }], firstEnd = 1) => ({
  tokens: [`Book${n}`, 'II', 'in', `Town${n}`, 'by', `Author${n}`],
  entities: [
    [0, firstEnd],
    [3, 4],
    [5, 6],
  ].map(([start, end]) => ({ type: 'Name', start, end })),
  relations,
})
const spertFile = (...records: object[]) => scratchFile('corpus.json', JSON.stringify(records))
const spertProject = () =>
  projectOf(
    { paths: [spertFile(spertRecord(0))], split: 'train' },
    { paths: [spertFile(spertRecord(1), spertRecord(2))], split: 'test' },
  )

describe('answers', () => {
  it("are matched by the test file's ids, also where the training file has the same", async () => {
    const run = await addRun(await semevalProject(), answersFile(gold), 'Rival')
    expect(run).toMatchObject({ model: 'outside', outside: { name: 'Rival' }, testPairs: 8, warnings: [] })
    expect(f1Of(run)).toBe(100)
  })

  it.each([
    'ID,label\r\n1,wrote(e1,e2)\r\n2,"wrote(e2,e1)"\r\n',
    '\uFEFF"1"\t"WROTE(e1,e2)"\t\n\n"2"\t"wrote(e2,e1)"\t\n',
    '1;wrote(e1,e2);0,9\n2;wrote(e2,e1);1e-2\n',
    '1 wrote(e1,e2)\n2  wrote(e2,e1)',
  ])('are read from %j', async (text) => {
    const run = await addRun(await semevalProject(), scratchFile('answers.csv', text))
    expect(run).toMatchObject({
      missing: 6,
      scores: { directed: { micro: { precision: 100, recall: 200 / 6 } } },
    })
  })

  it('to a disputed pair are kept, and scored once it is settled', async () => {
    const dissent = semevalFile([[tested[0][0], 'Other']])
    const project = await projectOf(
      { paths: [semevalFile(tested)], split: 'test' },
      { paths: [dissent], split: 'test', annotator: 'second' },
    )
    expect(await addRun(project, answersFile(gold))).toMatchObject({ testPairs: 7, warnings: [] })
    expect(await addRun(project, answersFile(gold.slice(1), 2))).toMatchObject({ missing: 0, warnings: [] })

    using store = new Store(project)
    const countScored = () => [1, 2].map((runId) => judgeRun(store, runId, readTestGold(store)).length)
    expect(countScored()).toEqual([7, 7])
    store.run(`UPDATE stored_labels SET adjudicated = 1 WHERE annotator = 'second'`)
    expect(countScored()).toEqual([8, 7])
  })

  it('that are missing count as no relation, and an unknown relation as wrong', async () => {
    const run = await addRun(
      await semevalProject(),
      answersFile(gold.with(0, undefined).with(3, 'met(e1,e2)')),
    )
    expect(run.scores!.directed.micro).toMatchObject({ precision: 500 / 6, recall: 500 / 6 })
    expect(run.warnings).toEqual([
      'No answer for 1 test pair, such as id 1: scored as “no relation”.',
      'The project lacks the relation of 1 answer, such as "met": scored as wrong.',
    ])
  })

  it('are refused whole for a fault, which is named', async () => {
    const project = await semevalProject()
    const faults = {
      '1\tOther\n77\tOther\n78\tOther\n': 'line 2: no test pair has the id 77, nor 1 more id',
      '1\tOther\n2\tOther\n1\tOther\n': 'line 3: the id 1 was already given on line 1',
      '1\tOther\n2\twrote\n': 'line 2: "wrote" needs a direction',
      '1\tOther\t0.5\n2\tOther\t87\n': 'line 2: "87" follows the label',
      '1\tOther\t0.5\n2\tOther\n': 'line 2: either this line or line 1 lacks a confidence',
      '1\tLABEL_3\n2\tLABEL_0\n': "is one of the project's relations",
    }
    for (const [text, message] of Object.entries(faults))
      await expect(addRun(project, scratchFile('answers.txt', text))).rejects.toThrow(message)
    using store = new Store(project)
    expect(listRuns(store)).toEqual([])
  })

  it('are matched by place where pairs have no ids, but only if all are there', async () => {
    const project = await spertProject()
    const inTestFile = ['wrote(e2,e1)', 'Other', 'Other', 'wrote(e2,e1)', 'Other', 'Other']
    for (const file of [answersFile(inTestFile), await exported(project, 'answers')]) {
      const run = await addRun(project, file)
      expect([f1Of(run), run.warnings[0]]).toEqual([100, expect.stringContaining('matched by their place')])
    }
    await expect(addRun(project, answersFile(inTestFile.slice(0, 5)))).rejects.toThrow('all must be answered')
    await expect(addRun(project, answersFile(inTestFile, 0))).rejects.toThrow('no test pair has the id 0')
  })
})

describe('a labelled file', () => {
  it.each(['semeval', 'tacred', 'opennre', 'csv', 'brat'])('is matched by its text as %s', async (format) => {
    for (const project of [await semevalProject(), await spertProject()]) {
      const run = await addRun(project, await exported(project, format))
      expect([f1Of(run), run.missing]).toEqual([100, 0])
    }
  })

  it('says no relation by silence, and a relation between other spans is false', async () => {
    const file = spertFile(spertRecord(1), spertRecord(2, undefined, 2))
    const run = await addRun(await spertProject(), file)
    expect(run).toMatchObject({ missing: 0, scores: { directed: { micro: { precision: 50, recall: 50 } } } })
    expect(run.warnings).toEqual([expect.stringContaining('Counted as false positives: 1 relation')])
  })

  it('is told of missing pairs, counts each relation of a repeated one, and refused if none is a test pair', async () => {
    const project = await semevalProject()
    const again: Line = [tested[1]![0], 'founded(e1,e2)']
    const run = await addRun(project, semevalFile([...tested.slice(1), again], 500))
    expect(run.scores!.directed.micro).toMatchObject({ precision: 500 / 6, recall: 500 / 6 })
    expect(run.warnings.join()).toMatch(/1 test pair, such as “Author100” and “Book100”/)
    await expect(addRun(project, semevalFile(corpusOf(4)))).rejects.toThrow('none of its pairs')
  })
})

it('an outside run has no weights, and survives the lossless export', async () => {
  const project = await semevalProject()
  await addRun(project, answersFile(gold.toReversed()), 'Rival')
  await expect(exportRun({ project, runId: 1, path: scratchFolder() })).rejects.toThrow(
    'outside system, "Rival"',
  )
  const copy = await projectOf({ paths: [await exported(project, 'relata')] })
  expect(contentsAt(copy)).toEqual(contentsAt(project))
  using store = new Store(copy)
  expect(listPredictions(store, 1)).toHaveLength(8)
})
