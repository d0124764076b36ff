import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { describe, expect, it } from 'vitest'
import { toScoredItem } from '../../../../main/features/evaluation/scoring.ts'
import { scoreSealed } from '../../../../main/features/evaluation/experiments/sealed-scores.ts'
import { setSeal } from '../../../../main/features/evaluation/experiments/sealing.ts'
import { experimentsTasks } from '../../../../main/features/evaluation/experiments/tasks.ts'
import { judgeRun } from '../../../../main/features/evaluation/run-outcomes.ts'
import { exportProject } from '../../../../main/features/corpus/export/export.ts'
import { predictFile } from '../../../../main/features/training/predict.ts'
import { train } from '../../../../main/features/training/train.ts'
import { rules } from '../../../../main/features/patterns/handlers/rules.ts'
import { schema } from '../../../../main/features/corpus/handlers/relations.ts'
import type { Session } from '../../../../main/features/session.ts'
import { readGold } from '../../../../main/store/labels/gold.ts'
import { listSuspects } from '../../../../main/store/labels/suspects.ts'
import { travel } from '../../../../main/store/history/history.ts'
import runRelations from '../../../../main/store/migrations/007-run-relations.ts'
import { relationNamed } from '../../../../main/store/corpus/relations.ts'
import { runWithId } from '../../../../main/store/runs/runs.ts'
import { Store } from '../../../../main/store/store.ts'
import { score } from '../../../../shared/metrics/scores.ts'
import { relation } from '../../../../shared/relations.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { corpusOf, semevalFile, unlabelled, type Line } from '../../../support/workspace.ts'
import { addRun, answersFile, context, projectOf } from './project.ts'

const labelledProject = () =>
  projectOf(
    { paths: [semevalFile(corpusOf(24))], split: 'train' },
    { paths: [semevalFile(corpusOf(8, 100))], split: 'test' },
  )

async function trainedProject() {
  const project = await labelledProject()
  await train({ project, model: 'live', settings: {}, seed: 1 }, context)
  return project
}

function editorOf(store: Store) {
  const session = { store, annotator: () => 'me' } as Session
  const update = (name: string, change: object) =>
    schema['relations.update'](session, { name, relation: { ...relationNamed(store, name), ...change } })
  return {
    update,
    rename: (name: string, to: string) => update(name, { name: to }),
    add: (name: string) => schema['relations.add'](session, relation.parse({ name })),
    merge: (name: string, into: string, reversed: boolean) =>
      schema['relations.merge'](session, { name, into, reversed }),
    undo: () => travel(store, 'undo'),
  }
}
type Edit = (editor: ReturnType<typeof editorOf>) => unknown

function edit(project: string, work: Edit) {
  using store = new Store(project)
  work(editorOf(store))
}

function f1At(project: string) {
  using store = new Store(project)
  return score(judgeRun(store, 1, readGold(store)).map(toScoredItem), { countOther: false }).directed.micro.f1
}

/** Of three sentences: one wrote a book, a book was penned by one, and one founded a firm. */
async function predicted(project: string, format = 'answers') {
  const path = join(scratchFolder(), 'predicted.txt')
  await predictFile(
    { project, runId: 1, file: semevalFile(unlabelled(corpusOf(3, 200))), format, path },
    context,
  )
  return readFileSync(path, 'utf8')
}
const labelsAt = async (project: string) => (await predicted(project)).match(/(?<=\t).+/g)?.join(' ')

async function exported(project: string) {
  const path = join(scratchFolder(), 'all.jsonl')
  await exportProject({ project, format: 'relata', path }, context)
  return path
}

/** Forgets what a project of format 5 did not keep, and takes the migration's step over the rows. */
function migrateAgain(project: string) {
  const db = new Database(project)
  db.exec(
    `DELETE FROM run_relations; DELETE FROM relation_merges; DELETE FROM changes WHERE table_name = 'relation_merges'`,
  )
  runRelations.updateRows(db)
  db.close()
}

const asTrained = 'wrote(e1,e2) wrote(e2,e1) founded(e1,e2)'
const reuse: Edit = ({ rename, add }) => [rename('wrote', 'authored'), add('wrote')]
const swap: Edit = ({ rename }) => [
  rename('wrote', 'other name'),
  rename('founded', 'wrote'),
  rename('other name', 'founded'),
]
const mergeInReverse: Edit = ({ merge, add }) => [merge('wrote', 'founded', true), add('wrote')]

describe.each<[string, Edit, string]>([
  ['a name is used again', reuse, 'authored(e1,e2) authored(e2,e1) founded(e1,e2)'],
  ['two names are swapped', swap, 'founded(e1,e2) founded(e2,e1) wrote(e1,e2)'],
  ['a merge in reverse', mergeInReverse, 'founded(e2,e1) founded(e1,e2) founded(e1,e2)'],
  ['a merge is undone', ({ merge, undo }) => [merge('wrote', 'founded', true), undo()], asTrained],
  [
    'a removed relation is restored',
    ({ update }) => [true, false].map((removed) => update('wrote', { removed })),
    asTrained,
  ],
])('after %s', (_title, work, labels) => {
  it('a run scores and predicts as it did, also once exported or migrated', async () => {
    const project = await trainedProject()
    edit(project, work)
    const copy = await projectOf({ paths: [await exported(project)] })
    for (const each of [project, copy]) expect([f1At(each), await labelsAt(each)]).toEqual([100, labels])
    migrateAgain(project)
    expect([f1At(project), await labelsAt(project)]).toEqual([100, labels])
  })
})

it('a merge from before the migration can be undone and redone', async () => {
  const project = await trainedProject()
  edit(project, ({ merge }) => merge('wrote', 'founded', true))
  migrateAgain(project)
  edit(project, ({ undo }) => undo())
  expect([f1At(project), await labelsAt(project)]).toEqual([100, asTrained])
  migrateAgain(project)
  using store = new Store(project)
  travel(store, 'redo')
  expect(f1At(project)).toBe(100)
})

/** A context that swaps the two relations' names when the work first reports progress. */
function swapMidway(project: string) {
  let isSwapped = false
  return {
    ...context,
    progress() {
      if (!isSwapped) edit(project, swap)
      isSwapped = true
    },
  }
}

it('a run that trains while its relations are swapped is tested on the right ones', async () => {
  const project = await labelledProject()
  const training = train({ project, model: 'live', settings: {}, seed: 1 }, swapMidway(project))
  expect((await training).scores!.directed.micro.f1).toBe(100)
  expect([f1At(project), await labelsAt(project)]).toEqual([
    100,
    'founded(e1,e2) founded(e2,e1) wrote(e1,e2)',
  ])
})

it('suspects that are sought while the relations are swapped propose the right one', async () => {
  const mislabelled: Line = [corpusOf(1, 200)[0]![0], 'Other']
  const project = await projectOf({ paths: [semevalFile([...corpusOf(40), mislabelled])], split: 'train' })
  await experimentsTasks.runExperiment(
    { project, kind: 'folds', repeats: 2, model: 'live', settings: {}, seed: 1, findsSuspects: true },
    swapMidway(project),
  )
  using store = new Store(project)
  expect(listSuspects(store, 0, 1)).toMatchObject([
    { text: expect.stringContaining('Author200 wrote'), proposed: { relation: 'founded' } },
  ])
})

it('a run of rules predicts, and scores on the sealed split, as it did before a swap', async () => {
  const project = await projectOf(
    { paths: [semevalFile(corpusOf(4))], split: 'train' },
    { paths: [semevalFile(corpusOf(40, 100))], split: 'test' },
  )
  using store = new Store(project)
  rules['rules.add']({ store } as Session, { relation: 'wrote', sources: ['HEAD wrote TAIL'] })
  await train({ project, model: 'rules', settings: {}, seed: 1 }, context)
  setSeal({ project, share: 1 })
  const scoreRun = async () =>
    (await scoreSealed({ project, candidate: { runId: 1 } }, context)).estimates.withoutOther.directed.micro
  const before = await scoreRun()
  expect(before).toMatchObject({ precision: 100, recall: expect.closeTo(100 / 3) })
  edit(project, swap)
  expect(await scoreRun()).toEqual(before)
  expect(await labelsAt(project)).toBe('founded(e1,e2) Other Other')
})

it('an outside run’s unknown relation does not become right by a renaming', async () => {
  const project = await labelledProject()
  await addRun(project, answersFile(['penned(e1,e2)', undefined, 'founded(e1,e2)']))
  const before = f1At(project)
  edit(project, ({ rename }) => rename('wrote', 'penned'))
  expect([before, f1At(project)]).toEqual([25, 25])
})

it('a run of an old export finds its relations, and its macro precision is put right', async () => {
  const project = await labelledProject()
  await addRun(project, answersFile(['wrote(e1,e2)', 'Other', 'founded(e1,e2)']))
  edit(project, swap)
  const oldExport = async (f1?: number) => {
    const lines = readFileSync(await exported(project), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    const { run } = lines.find(({ kind }) => kind === 'run')
    delete run.relations
    Object.assign(run.scores.directed.macro, { precision: 100 }, f1 && { f1 })
    return projectOf({
      paths: [scratchFile('old.jsonl', lines.map((line) => JSON.stringify(line)).join('\n'))],
    })
  }
  const precisionAt = (path: string) => {
    using store = new Store(path)
    return runWithId(store, 1).scores!.directed.macro.precision
  }
  const copy = await oldExport()
  expect([f1At(copy), precisionAt(copy)]).toEqual([50, expect.closeTo(200 / 3)])
  // Today's labels no longer give the score that it had.
  expect(precisionAt(await oldExport(12))).toBeNull()
})

it('predicts into each format of facts', async () => {
  const project = await trainedProject()
  expect((await predicted(project, 'triples')).trim().split('\n').sort()).toEqual([
    'Author200\twrote\tBook200',
    'Author201\twrote\tBook201',
    'Owner202\tfounded\tFirm202',
  ])
  const facts = (await predicted(project, 'facts-jsonl'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const fact = facts.find(({ head }) => head === 'Author201')
  expect(fact).toMatchObject({
    tail: 'Book201',
    status: 'pending',
    evidence: [{ text: 'Book201 was penned by Author201.' }],
  })
  expect(fact.confidence).toBeGreaterThan(0.3)
  expect(await predicted(project, 'facts-csv')).toMatch(
    /Author201,wrote,Book201,pending,0\.\d+,.*was penned by/,
  )
  expect(await predicted(project, 'graphml')).toContain('wrote (pending)')
  expect(await predicted(project, 'turtle')).toMatch(
    /name:Author201 relation:wrote name:Book201[^]*:status "pending"/,
  )
  expect(await predicted(project, 'n-triples')).toMatch(
    /Author201> <urn:relata:relation:wrote> [^]*was penned by/,
  )
})
