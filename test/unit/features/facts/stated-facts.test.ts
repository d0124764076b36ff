import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { exportProject } from '../../../../main/features/corpus/export/export.ts'
import { curate } from '../../../../main/features/facts/curation.ts'
import { bootstrap } from '../../../../main/features/facts/round.ts'
import type { Workspace } from '../../../../main/features/workspace.ts'
import { relationNamed } from '../../../../main/store/corpus/relations.ts'
import { knownOccurrences } from '../../../../main/store/facts/rounds.ts'
import { recordSealEvent } from '../../../../main/store/labels/seal.ts'
import { readSilver } from '../../../../main/store/labels/silver.ts'
import { readKnowledge } from '../../../../main/store/terms/knowledge.ts'
import type { FactStatus } from '../../../../shared/corpus.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import {
  contentsOf,
  label,
  openWorkspace,
  said,
  semevalFile,
  workspaceWith,
  type Line,
} from '../../../support/workspace.ts'

const relation = 'wrote'
const context = { signal: new AbortController().signal, progress: () => undefined }

const training: Line[] = [
  ['[Austen] wrote [Emma].', 'wrote(e1,e2)'],
  ['[Emma] was penned by [Austen].'],
  ['[Stoker] wrote [Dracula].'],
  ['[Scott] wrote [Ivanhoe].'],
  ['[Hardy] wrote [Tess].'],
  ['[Eliot] talked of [Romola].'],
  ['[Swift] wrote [Gulliver].'],
]
const [emma, penned, dracula, ivanhoe, tess, talked, gulliver, romola] = [1, 2, 3, 4, 5, 6, 7, 8]

/** The last pair, Eliot's, is labelled in the test split. */
async function openProject() {
  const workspace = await openWorkspace()
  await workspace.invoke('import.run', { paths: [semevalFile(training)], split: 'train' })
  const test = semevalFile([['[Eliot] composed [Romola].', 'wrote(e1,e2)']], 100)
  await workspace.invoke('import.run', { paths: [test], split: 'test' })
  const { store } = workspace.session
  const list = (status: FactStatus, name = relation) =>
    workspace.invoke('facts.list', { relation: name, status, offset: 0, limit: 99 })
  /** A tab's facts, which must be as many as its count. */
  async function table(status: FactStatus = 'accepted', name = relation) {
    const facts = await list(status, name)
    expect((await workspace.invoke('facts.summary', { relation: name })).counts[status]).toBe(facts.length)
    return facts.map(({ head, tail }) => `${head} ${tail}`).sort()
  }
  async function find(status: FactStatus, head: string) {
    const { id } = (await list(status)).find((fact) => fact.head === head)!
    return (await workspace.invoke('facts.detail', { factId: id }))!
  }
  const round = () => bootstrap({ project: store.path, relation, method: 'dipre' }, context)
  return { workspace, store, table, find, round }
}

async function exportFacts({ session }: Workspace, format: string) {
  const path = join(scratchFolder(), 'facts.csv')
  await exportProject({ project: session.store.path, path, format }, context)
  return { path, text: readFileSync(path, 'utf8') }
}

describe('a label', () => {
  it('accepts its fact, and every edit and undo keeps the table right', async () => {
    const { workspace, store, table, find } = await openProject()
    const call = workspace.invoke.bind(workspace)
    const entity = (name: string) => store.value('SELECT id FROM entities WHERE name = ?', name)!
    const mention = (text: string) => store.value('SELECT id FROM mentions WHERE text = ?', text)!
    const imported = ['Austen Emma', 'Eliot Romola']
    expect(await table()).toEqual(imported)
    await label(workspace, penned, said(relation, true))
    expect((await find('accepted', 'Austen')).evidence).toMatchObject([
      { pairId: emma, headFirst: true, isLabelled: true },
      { pairId: penned, headFirst: false, isLabelled: true },
    ])

    const steps: [edit: () => Promise<unknown>, added: string[]][] = [
      [() => label(workspace, dracula, said(relation, true)), ['Dracula Stoker']],
      [() => label(workspace, dracula, said(relation)), ['Stoker Dracula']],
      [() => call('mentions.update', { mentionId: mention('Dracula'), moveEnd: -3 }), ['Stoker Drac']],
      [() => call('entities.merge', { entityId: entity('Stoker'), intoId: entity('Scott') }), ['Scott Drac']],
      [() => label(workspace, tess, said(relation)), ['Hardy Tess', 'Scott Drac']],
      [() => call('mentions.reject', { mentionId: mention('Drac') }), ['Hardy Tess']],
      [() => call('chains.join', { mentionId: mention('Tess'), toMentionId: mention('Hardy') }), []],
      [() => call('chains.part', { mentionId: mention('Tess') }), ['Hardy Tess']],
      [() => label(workspace, tess), []],
    ]
    for (const [edit, added] of steps) {
      await edit()
      expect(await table()).toEqual([...imported, ...added].sort())
    }
    for (const [, added] of steps.toReversed()) {
      expect(await table()).toEqual([...imported, ...added].sort())
      await call('history.undo', {})
    }

    // A label given beside another annotator's adjudicates.
    await label(workspace, romola, said(null))
    expect(await table()).toEqual(['Austen Emma'])
    await call('relations.add', { name: 'written by' })
    await call('relations.merge', { name: relation, into: 'written by', reversed: true })
    expect(await table('accepted', 'written by')).toEqual(['Emma Austen'])
  })

  it('states nothing while annotators disagree', async () => {
    const { workspace, table } = await openProject()
    const other = semevalFile([['[Austen] wrote [Emma].', 'Other']])
    await workspace.invoke('import.run', { paths: [other], annotator: 'second' })
    expect(await table()).toEqual(['Eliot Romola'])
  })

  it('gives way to a review, which is shown as contested and can be taken back', async () => {
    const { workspace, store, table, find } = await openProject()
    const before = contentsOf(store)
    const { id } = await find('accepted', 'Austen')
    await workspace.invoke('facts.judge', { factIds: [id], status: 'rejected' })
    await label(workspace, penned, said(relation, true))
    expect([await table(), await table('rejected')]).toEqual([['Eliot Romola'], ['Austen Emma']])
    const contested = { relation, status: 'pending', only: 'contested', offset: 0, limit: 9 } as const
    expect(await workspace.invoke('facts.list', contested)).toMatchObject([
      { head: 'Austen', isStated: true },
    ])
    await workspace.invoke('history.undo', {})
    await workspace.invoke('facts.judge', { factIds: [id], status: 'pending' })
    expect(contentsOf(store)).toEqual(before)
  })

  it('teaches a round, which proposes no labelled pair, and decides what was proposed', async () => {
    const { workspace, table, find, round } = await openProject()
    await label(workspace, tess, said(null))
    await label(workspace, gulliver, said(relation))
    expect(await round()).toMatchObject({ known: 2, newFacts: 2 })
    expect(await table('pending')).toEqual(['Scott Ivanhoe', 'Stoker Dracula'])

    await label(workspace, dracula, said(relation))
    await label(workspace, ivanhoe, said(null))
    expect([await table('pending'), await table('rejected')]).toEqual([[], ['Scott Ivanhoe']])
    expect(await workspace.invoke('facts.patterns', { relation })).toMatchObject([
      { pending: 0, accepted: 1, rejected: 1 },
    ])
    const denied = await find('rejected', 'Scott')
    expect(denied).toMatchObject({ byLabels: true, evidence: [], labelledOtherwise: [{ pairId: ivanhoe }] })

    await workspace.invoke('facts.judge', { factIds: [denied.id], status: 'accepted' })
    expect(await workspace.invoke('facts.checks', { relation })).toMatchObject({ contradicted: 1 })
    await label(workspace, ivanhoe)
    await label(workspace, dracula)
    expect(await table()).toContain('Scott Ivanhoe')
    expect(await table('pending')).toEqual(['Stoker Dracula'])
  })

  it('says nothing of a relation that was added after it', async () => {
    const { workspace, store, table } = await openProject()
    await label(workspace, tess, said(null))
    await workspace.invoke('relations.add', { name: 'made' })
    await label(workspace, gulliver, said(null))
    const pairs = [
      { head: 'Austen', tail: 'Emma' },
      { head: 'Stoker', tail: 'Dracula' },
    ]
    await workspace.invoke('facts.seed', { relation: 'made', pairs })
    await bootstrap({ project: store.path, relation: 'made', method: 'dipre' }, context)
    expect(await table('pending', 'made')).toEqual(['Hardy Tess', 'Scott Ivanhoe'])
  })

  it('is exported with its sentence, and teaches nothing if it is a test label, even once imported again', async () => {
    const { workspace, store, table } = await openProject()
    store.run(`UPDATE stored_mentions SET value = 'Q1' WHERE text = 'Romola'`)
    const { path, text } = await exportFacts(workspace, 'facts-csv')
    expect(text).toContain(
      'Eliot,wrote,Romola,accepted,1,,,,,Eliot composed Romola.,corpus.txt #100,label,,Q1',
    )
    expect((await exportFacts(workspace, 'triples')).text).toBe('Austen\twrote\tEmma\nEliot\twrote\tRomola\n')
    await workspace.invoke('import.run', { paths: [path] })

    const taught = () =>
      knownOccurrences(store, relationNamed(store, relation)).occurrences.map(({ pairId }) => pairId)
    const { terms, facts } = readKnowledge(store)
    expect([taught(), readSilver(store).stating]).toEqual([[emma], []])
    expect(facts.map(({ tail }) => terms[tail]?.name)).toEqual(['Emma'])
    // A seed teaches by its other sentences, whatever the test pair is labelled.
    await workspace.invoke('facts.seed', { relation, pairs: [{ head: 'Eliot', tail: 'Romola' }] })
    expect(taught()).toEqual([emma, talked])
    await label(workspace, talked, said(null))
    expect(taught()).toEqual([emma])
    expect(await table('seed')).toEqual(['Eliot Romola'])
  })

  it('shows nowhere once it is sealed', async () => {
    const { workspace, store, table, find } = await openProject()
    expect(await table()).toContain('Eliot Romola')
    recordSealEvent(store, {
      kind: 'sealed',
      at: new Date().toISOString(),
      side: 'test',
      share: 1,
      labelledBefore: 1,
    })
    expect(await table()).toEqual(['Austen Emma'])
    expect((await exportFacts(workspace, 'facts-jsonl')).text).not.toContain('Romola')
    await label(workspace, talked, said(relation))
    expect((await find('accepted', 'Eliot')).evidence).toMatchObject([{ pairId: talked }])
  })
})

it('merging entities makes one fact of a symmetric relation’s two directions', async () => {
  const workspace = await openWorkspace()
  await workspace.invoke('relations.add', { name: 'met', symmetric: true })
  const facts = scratchFile('facts.tsv', 'head\trelation\ttail\nAnn\tmet\tBo\nBo\tmet\tAnne\n')
  await workspace.invoke('import.run', { paths: [facts] })
  const { store } = workspace.session
  const entity = (name: string) => store.value<number>('SELECT id FROM entities WHERE name = ?', name)!
  expect(store.count('facts')).toBe(2)
  await workspace.invoke('entities.merge', { entityId: entity('Anne'), intoId: entity('Ann') })
  expect(store.count('facts')).toBe(1)
})

it('a seed may leave out a firm’s legal form', async () => {
  const workspace = await workspaceWith([['[Orrin Systems, Inc.] bought [Apex AG].']])
  const { store } = workspace.session
  const seeds = [{ head: 'orrin systems', tail: 'Apex' }]
  curate(store, { relation: 'bought', seeds, rejects: [] })
  expect(
    await workspace.invoke('facts.list', { relation: 'bought', status: 'seed', offset: 0, limit: 9 }),
  ).toMatchObject([{ head: 'Orrin Systems, Inc.', tail: 'Apex AG' }])
})

it('an export quotes where a fact was found, and not every sentence with its names', async () => {
  const lines = [
    'Austen] wrote [Emma',
    'Scott] wrote [Ivanhoe',
    'Hardy] wrote [Tess',
    'Hardy] never read [Tess',
  ]
  const workspace = await workspaceWith(lines.map((line): Line => [`[${line}].`]))
  const { store } = workspace.session
  const seeds = [
    { head: 'Austen', tail: 'Emma' },
    { head: 'Scott', tail: 'Ivanhoe' },
  ]
  curate(store, { relation, seeds, rejects: [] })
  await bootstrap({ project: store.path, relation, method: 'dipre' }, context)
  const { text } = await exportFacts(workspace, 'facts-csv')
  expect(text).toContain('Hardy wrote Tess.')
  expect(text).not.toContain('never read')
})

it('a merged relation takes the argument types of both, turned round if it was', async () => {
  const workspace = await openWorkspace()
  await workspace.invoke('relations.add', { name: 'eats', headTypes: ['Pest'], tailTypes: ['Plant'] })
  await workspace.invoke('relations.add', { name: 'hosts', headTypes: ['Tree'], tailTypes: ['Pest'] })
  await workspace.invoke('relations.merge', { name: 'hosts', into: 'eats', reversed: true })
  expect(await workspace.invoke('relations.list', {})).toMatchObject([
    { headTypes: ['Pest'], tailTypes: ['Plant', 'Tree'] },
  ])
})
