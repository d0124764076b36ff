import { describe, expect, it } from 'vitest'
import type { Workspace } from '../../../../main/features/workspace.ts'
import { scratchFile } from '../../../support/files.ts'
import { openWorkspace, workspaceWith } from '../../../support/workspace.ts'

const relation = 'wrote'
const sentences = [
  '[Austen] wrote [Emma].',
  '[Shelley] wrote [Frankenstein].',
  '[Stoker] wrote [Dracula].',
  '[Byron] wrote [home].',
  'She read [Emma], a novel by [Austen].',
  'He lent me [Dracula], a novel by [Stoker].',
  '[Middlemarch], a novel by [Eliot], is long.',
  '[Home], a novel by [BYRON], does not exist.',
]

async function afterFirstRound() {
  const workspace = await workspaceWith(sentences.map((sentence) => [sentence]))
  await workspace.invoke('relations.add', { name: relation })
  const pairs = [
    { head: 'austen', tail: 'Emma' },
    { head: 'Shelley', tail: 'Frankenstein' },
    { head: 'Homer', tail: 'Iliad' },
  ]
  await workspace.invoke('facts.seed', { relation, pairs })
  return { workspace, round: await workspace.invoke('facts.round', { relation, method: 'dipre' }) }
}

const pending = (workspace: Workspace) =>
  workspace.invoke('facts.list', { relation, status: 'pending', offset: 0, limit: 10 })

describe('bootstrapping', () => {
  it('grows from accepted facts, shows their ancestry, and never brings a rejected one back', async () => {
    const { workspace, round } = await afterFirstRound()
    expect(round).toMatchObject({
      round: 1,
      newPatterns: 1,
      newFacts: 2,
      unmatchedSeeds: [{ head: 'Homer' }],
    })
    const [stoker, byron] = await pending(workspace)
    // Two true facts and a prior of one true and one false.
    expect([byron, stoker]).toMatchObject([
      { head: 'Byron', tail: 'home', confidence: 3 / 4 },
      { head: 'Stoker', tail: 'Dracula', confidence: 3 / 4 },
    ])
    await workspace.invoke('facts.judge', { factIds: [byron!.id], status: 'rejected' })
    expect((await pending(workspace))[0]?.confidence).toBeCloseTo(3 / 5)
    await workspace.invoke('facts.judge', { factIds: [stoker!.id], status: 'accepted' })

    await workspace.invoke('facts.round', { relation, method: 'dipre' })
    const found = await pending(workspace)
    expect(found).toMatchObject([{ head: 'Eliot', tail: 'Middlemarch', round: 2 }])
    expect(await workspace.invoke('facts.detail', { factId: found[0]!.id })).toMatchObject({
      evidence: [{ text: 'Middlemarch, a novel by Eliot, is long.', headFirst: false }],
      ancestry: [
        {
          pattern: { definition: { infix: ', a novel by ' } },
          parents: [{ head: 'Austen' }, { head: 'Stoker' }],
        },
      ],
    })
  })

  it('holds only a false fact against its pattern, and undoes a round whole', async () => {
    const { workspace } = await afterFirstRound()
    const [byron] = await pending(workspace)
    await workspace.invoke('facts.judge', { factIds: [byron!.id], status: 'rejected', reason: 'boundary' })
    expect(await pending(workspace)).toMatchObject([{ confidence: 3 / 4 }])
    for (let step = 0; step < 2; step++) await workspace.invoke('history.undo', {})
    expect(await workspace.invoke('facts.summary', { relation })).toEqual({
      counts: { seed: 3, pending: 0, accepted: 0, rejected: 0 },
      rounds: 0,
    })
  })
})

it('spells an entity as running text does, and not as the heading that it was first met in', async () => {
  const workspace = await openWorkspace()
  const text = 'The book was printed in LONDON last year.\n\nJohn Keats was born in London.'
  await workspace.invoke('import.run', { paths: [scratchFile('lives.txt', text)] })
  await workspace.invoke('corpus.analyse', {})
  expect(await workspace.invoke('entities.search', { query: 'london', limit: 5 })).toMatchObject([
    { name: 'London', mentions: 2 },
  ])
})
