import { join } from 'node:path'
import { expect, it } from 'vitest'
import { exportProject } from '../../../../main/features/corpus/export/export.ts'
import { compareRuns } from '../../../../main/features/evaluation/comparison/compare.ts'
import { sliceRun } from '../../../../main/features/evaluation/comparison/slices.ts'
import { scoreSealed } from '../../../../main/features/evaluation/experiments/sealed-scores.ts'
import { setSeal } from '../../../../main/features/evaluation/experiments/sealing.ts'
import { reportRunFromText } from '../../../../main/features/evaluation/from-text/score.ts'
import { sealSections } from '../../../../main/features/evaluation/report/seal.ts'
import { splitSection } from '../../../../main/features/evaluation/report/split.ts'
import { gatherWarnings } from '../../../../main/features/evaluation/report/warnings.ts'
import { scoresScreenTasks } from '../../../../main/features/evaluation/screen-tasks.ts'
import { readTables } from '../../../../main/store/removal/cascade.ts'
import { planRemoval } from '../../../../main/store/removal/plan.ts'
import { listRuns } from '../../../../main/store/runs/runs.ts'
import { readGold } from '../../../../main/store/labels/gold.ts'
import { Store } from '../../../../main/store/store.ts'
import { describeRemoval } from '../../../../shared/views/documents.ts'
import { shownExtraction } from '../../../../shared/views/extraction.ts'
import { describeCopies } from '../../../../shared/views/scores.ts'
import { docredDocument, docredFile, docredResults, lifeFacts } from '../../../support/docred.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { said } from '../../../support/workspace.ts'
import { addRun, context, projectOf } from './project.ts'

const metric = { direction: 'directed', average: 'micro', countOther: false } as const
const numbers = Array.from({ length: 12 }, (_, n) => n)
const [born, works] = lifeFacts

/** Twelve test documents with a fact within a sentence and one across, and one with none. Training shares one fact. */
const docredProject = () =>
  projectOf(
    {
      paths: [
        docredFile([
          {
            ...docredDocument(0, [born]),
            title: 'Earlier',
            sents: [
              ['Ann0', 'grew', 'up', 'near', 'Town0', '.'],
              ['Then', 'came', 'big', 'Firm0', '.'],
            ],
          },
        ]),
      ],
      split: 'train',
    },
    {
      paths: [docredFile([...numbers.map((n) => docredDocument(n)), docredDocument(12, [])])],
      split: 'test',
    },
  )

/** Every birthplace but the last document's, which it leaves out, and the first three employers. */
const hits = numbers.slice(0, 11).map((n) => docredDocument(n, n < 3 ? [born, works] : [born]))
const counts = (hits: number, predicted: number, gold: number) => ({ hits, predicted, gold })

it('scores a result.json by DocRED’s rules, and says how it took each irregularity', async () => {
  const project = await docredProject()
  const run = await addRun(
    project,
    docredResults([
      ...hits,
      docredDocument(1, [born]),
      docredDocument(4, [
        { ...born, h: born.t, t: born.h },
        { ...works, t: 9 },
      ]),
      docredDocument(12, [born]),
      docredDocument(99, [born]),
      { ...docredDocument(0, [works]), title: 'Earlier' },
    ]),
  )
  expect(run.byDocument).toMatchObject({
    documents: 13,
    all: counts(14, 18, 24),
    ign: { precision: expect.closeTo(1300 / 17), recall: expect.closeTo(1400 / 24) },
    within: counts(11, 13, 12),
    across: counts(3, 4, 12),
  })
  expect(run.scores?.directed.micro.f1).toBeCloseTo(2800 / 42)
  expect(run.warnings).toEqual([
    expect.stringContaining('nothing of 1 test document, such as “Life 11”'),
    expect.stringContaining('1 fact of 1 document that the project lacks, such as “Life 99”'),
    expect.stringContaining('“entity 9”'),
    expect.stringContaining('Counted once: 1 fact'),
    expect.stringContaining('Passed over 1 document'),
  ])

  const breakdown = scoresScreenTasks.scoreRun({ project, runId: run.id })
  expect(breakdown.byDocument).toEqual(run.byDocument)
  expect(run.byDocument?.all).toMatchObject(breakdown.estimates!.withoutOther.directed.micro)
  const cell = { gold: said('works'), predicted: said(null), offset: 0, limit: 20 }
  const missed = scoresScreenTasks.listRunCell({ project, runId: run.id, ...cell })
  expect(missed.map(({ text }) => text)).toContain('Ann5 was born in Town5 . … She works at Firm5 .')
  expect(missed).toHaveLength(9)
})

it('matches a file’s own entities by their mentions, whatever their order, and scores them from text', async () => {
  const project = await docredProject()
  const reordered = hits.map(({ vertexSet, labels, ...rest }) => ({
    ...rest,
    title: `${rest.title}.txt`,
    vertexSet: vertexSet
      .toReversed()
      .map((group, at) => group.map((each) => (at === 0 ? { ...each, type: 'LOC' } : each))),
    labels: labels.map(({ h, t, r }) => ({ h: 2 - h, t: 2 - t, r })),
  }))
  const own = await addRun(project, docredFile(reordered))
  expect(own.byDocument?.all).toMatchObject(counts(14, 14, 24))
  expect(own.extraction).toMatchObject({
    entities: counts(22, 33, 39),
    fromText: counts(14, 14, 24),
    strict: null,
  })
  expect((await reportRunFromText({ project, runId: own.id }, context))?.scores).toEqual(own.extraction)

  const given = await addRun(project, docredFile(hits))
  expect(shownExtraction(given.extraction).entities).toBeNull()
})

it('compares by document, follows today’s gold, and survives an export', async () => {
  const project = await docredProject()
  await addRun(project, docredResults(hits))
  await addRun(project, docredResults(numbers.map((n) => docredDocument(n))))
  const path = join(scratchFolder(), 'all.jsonl')
  await exportProject({ project, format: 'relata', path }, context)
  using store = new Store(project)
  using copy = new Store(await projectOf({ paths: [path] }))
  const compare = (each: Store) => compareRuns(each, { runId: 2, againstId: 1, metric, seed: 1, rounds: 100 })
  expect(compare(store)).toMatchObject({ byDocument: true, passages: 13, differing: { all: 10, first: 10 } })
  expect(compare(copy)).toEqual(compare(store))

  store.run(`DELETE FROM stored_assertions WHERE id = (SELECT max(id) FROM stored_assertions)`)
  expect(sliceRun(store, { runId: 2, metric }).byDocument?.all).toMatchObject(counts(23, 24, 23))
})

it('keeps its answers to sealed documents for a use of the seal', async () => {
  const project = await docredProject()
  setSeal({ project, share: 1 })
  const run = await addRun(project, docredResults(hits))
  expect(run).toMatchObject({
    testPairs: 0,
    byDocument: { all: null },
    sealed: { pairs: 39, answered: 33 },
    warnings: [],
  })
  const use = await scoreSealed({ project, candidate: { runId: run.id }, allowMissing: true }, context)
  expect(use).toMatchObject({ testPairs: 39, missing: 6, byDocument: { all: counts(14, 14, 24) } })
  using store = new Store(project)
  const listWarnings = () => sealSections(store, metric)[0]?.warnings?.join(' ')
  expect(listWarnings()).not.toContain('has changed')
  store.run('DELETE FROM stored_assertions WHERE id = (SELECT max(id) FROM assertions)')
  expect(listWarnings()).toContain('has changed since use 1: it now has 39 pairs')
})

it('warns a report of test documents’ sentences that the training split has too', async () => {
  const tested = docredDocument(0, [born])
  const trained = { ...tested, title: 'Earlier', sents: [...tested.sents, ['It', 'rained', '.']] }
  const project = await projectOf(
    { paths: [docredFile([trained])], split: 'train' },
    { paths: [docredFile([tested])], split: 'test' },
  )
  await addRun(project, docredFile([tested]))
  using store = new Store(project)
  const runs = listRuns(store)
  const pairs = store.count(`pairs WHERE side = 'test'`)
  expect(pairs).toBeGreaterThan(0)
  expect(gatherWarnings(store, runs).givenEntities(runs)).toContain(describeCopies(pairs))
  expect(splitSection(store, readGold(store), {}).rows.slice(0, 2)).toEqual([
    ['Training documents with assertions', 1],
    ['Test documents', 1],
  ])
})

it('takes PubTator’s relation lines alone, by their concept ids', async () => {
  const article = (n: number) =>
    `${n}|t|Drug${n} causes rash.\n${n}|a|None.\n${n}\t0\t5\tDrug${n}\tChemical\tD1${n}\n${n}\t13\t17\trash\tDisease\tD2\n${n}\tCID\tD1${n}\tD2\n${n}\tCID\tD1${n}\tD3\n\n`
  const project = await projectOf({
    paths: [scratchFile('gold.txt', article(1) + article(2))],
    split: 'test',
  })
  const lines = [
    '2\tCID\tD12\tD3\t0.5',
    '1\tCID\tMESH:D11\tD2\t0.9',
    '2\tCID\tD2\tD12\t0.2',
    '7\tCID\tD1\tD2\t0.1',
  ]
  const run = await addRun(project, scratchFile('found.txt', lines.join('\n')))
  expect(run).toMatchObject({
    byDocument: { all: counts(2, 4, 4) },
    extraction: null,
    outside: { confidences: true },
  })
  await expect(addRun(project, scratchFile('other.pubtator', '7\tCID\tD1\tD2\n'))).rejects.toThrow(
    'none of its documents',
  )
})

it('gives strict and boundaries-only F1 to a file with mentions of its own, a copy of a sentence at a time', async () => {
  const record = (n: number, { type = 'Work', end = 4, related = true } = {}) => ({
    tokens: [`Author${n}`, 'wrote', `Book${n}`, 'II'],
    entities: [
      { type: 'Person', start: 0, end: 1 },
      { type, start: 2, end },
    ],
    relations: related ? [{ type: 'wrote', head: 0, tail: 1 }] : [],
  })
  const fileOf = (records: readonly object[]) =>
    scratchFile('corpus.json', JSON.stringify(records.map((each, at) => ({ ...each, orig_id: at }))))
  const project = await projectOf({ paths: [fileOf([0, 1, 2, 3, 3].map((n) => record(n)))], split: 'test' })
  const run = await addRun(
    project,
    fileOf([
      record(0),
      record(1, { type: 'Misc' }),
      record(2, { end: 3 }),
      record(3),
      record(3, { related: false }),
    ]),
  )
  expect(run.extraction).toMatchObject({
    entities: counts(8, 10, 10),
    strict: counts(2, 4, 5),
    boundaries: counts(3, 4, 5),
  })
  expect(run.scores?.directed.micro.f1).toBe(run.extraction?.boundaries?.f1)
})

it('says that removing a test document changes what a run by document is scored on', async () => {
  const project = await docredProject()
  await addRun(project, docredResults(hits))
  using store = new Store(project)
  const { preview } = planRemoval(store, readTables(store), { documentIds: [2] })
  expect(describeRemoval(preview)).toContainEqual(expect.stringContaining('1 test document scored by 1 run'))
})
