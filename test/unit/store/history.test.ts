import { describe, expect, it } from 'vitest'
import type { Workspace } from '../../../main/services/workspace.ts'
import { act, peek } from '../../../main/store/history.ts'
import { labelsOf } from '../../../main/store/labels.ts'
import { readSettings } from '../../../main/store/settings.ts'
import { RelataError } from '../../../shared/errors.ts'
import { seededRandom, type Random } from '../../../shared/random.ts'
import { contentsOf, corpusOf, label, said, unlabelled, workspaceWith } from '../../support/workspace.ts'

const reopen = (workspace: Workspace) => workspace.open(workspace.session.store.path)

describe('the history', () => {
  it('undoes and redoes across a reopening', async () => {
    const workspace = await workspaceWith(corpusOf(4))
    const mine = async () => (await workspace.invoke('label.pair', { pairId: 1 }))?.mine
    await label(workspace, 1, said('founded'))
    await label(workspace, 1, said('wrote', true))
    await reopen(workspace)
    expect(await workspace.invoke('history.undo', {})).toMatchObject({ title: 'label as wrote' })
    expect(await mine()).toEqual([said('founded')])
    await reopen(workspace)
    await workspace.invoke('history.redo', {})
    expect(await mine()).toEqual([said('wrote', true)])
    expect(await workspace.invoke('history.redo', {})).toBeNull()
  })

  it('undoes an import with the spelling that it brought, and redoes it after a reopening', async () => {
    const workspace = await workspaceWith(corpusOf(4))
    const imported = contentsOf(workspace.session.store)
    await workspace.invoke('history.undo', {})
    expect(await workspace.invoke('corpus.summary', {})).toMatchObject({ documents: 0, labels: 0 })
    expect(readSettings(workspace.session.store).directionSuffix).toBe(false)
    await reopen(workspace)
    await workspace.invoke('history.redo', {})
    expect(contentsOf(workspace.session.store)).toEqual(imported)
  })

  it('keeps a setting that was chosen between an undo and its redo', async () => {
    const workspace = await workspaceWith(corpusOf(4))
    await workspace.invoke('history.undo', {})
    await workspace.invoke('project.configure', { negativeLabel: 'none' })
    await workspace.invoke('project.configure', { negativeLabel: 'NA' })
    await workspace.invoke('history.redo', {})
    expect(readSettings(workspace.session.store)).toMatchObject({
      negativeLabel: 'NA',
      directionSuffix: true,
    })
  })

  it('keeps nothing of an action that fails halfway, and no step for one that changes nothing', async () => {
    const workspace = await workspaceWith(unlabelled(corpusOf(2)))
    const { store } = workspace.session
    await label(workspace, 1, said(null))
    await expect(label(workspace, 1, said('unknown'))).rejects.toThrow('no relation called "unknown"')
    act(store, { title: 'nothing', subject: { kind: 'corpus' } }, () => undefined)
    expect(labelsOf(store, 1)).toMatchObject([said(null)])
    expect(peek(store, 'undo')?.title).toBe('label as no relation')
  })

  it.each([1, 2, 3])('matches a stack of snapshots under random actions, seed %i', async (seed) => {
    const random = seededRandom(seed)
    const workspace = await workspaceWith([...corpusOf(6), ...unlabelled(corpusOf(6, 6))])
    const snapshot = () => contentsOf(workspace.session.store)
    const latest = () => peek(workspace.session.store, 'undo')?.id
    const states = [snapshot()]
    let at = 0
    let actions = 0
    for (let turn = 0; turn < 250; turn++) {
      const draw = random()
      if (draw < 0.02) await reopen(workspace)
      else if (draw < 0.25 && at > 0) {
        await workspace.invoke('history.undo', {})
        at--
      } else if (draw < 0.4) {
        const entry = await workspace.invoke('history.redo', {})
        expect(entry !== null).toBe(at < states.length - 1)
        if (entry) at++
      } else {
        const before = latest()
        await randomAction(workspace, random).catch((error: unknown) => {
          if (!(error instanceof RelataError)) throw error
        })
        if (latest() !== before) {
          states.splice(++at, Infinity, snapshot())
          actions++
        }
      }
      expect(snapshot()).toEqual(states[at])
    }
    expect(actions).toBeGreaterThan(60)
    while (at > 0) {
      await workspace.invoke('history.undo', {})
      expect(snapshot()).toEqual(states[--at])
    }
    expect(workspace.session.store.all('PRAGMA foreign_key_check')).toEqual([])
  })
})

/** Some are refused, as a user's would be. */
async function randomAction(workspace: Workspace, random: Random): Promise<unknown> {
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!
  const anyOf = (from: string) => pick(workspace.session.store.column(`SELECT id FROM ${from}`)) ?? 1
  const either = () => random() < 0.5
  const relations = await workspace.invoke('relations.list', {})
  const relation = pick(relations)
  const { name } = relation
  const [pairId, mentionId, factId] = [anyOf('pairs'), anyOf('mentions'), anyOf('facts')]
  const call = workspace.invoke.bind(workspace)
  const names = () => ({ head: `Author${pick([0, 4, 8])}`, tail: `Book${pick([0, 4, 8])}` })
  return pick<() => Promise<unknown>>([
    () => label(workspace, pairId, said(name, either())),
    () => label(workspace, pairId, said(name), said(pick(relations).name, true)),
    () => label(workspace, pairId, ...(either() ? [said(null)] : [])),
    () => call('label.mark', { pairId, skipped: either(), note: pick(['', 'it’s "odd" 😀']) }),
    () => call('preferences.set', { annotator: pick(['me', 'other']) }),
    () => call('samples.draw', { name: pick(['a', 'b']), size: 2, stratified: false }),
    () => call('relations.add', { name: pick(['p', 'q', 'r', 's']), key: pick([1, 2, null]) }),
    () => call('relations.update', { name, relation: { ...relation, name: pick(['p', 'x', 'y']) } }),
    () =>
      call('relations.update', { name, relation: { ...relation, removed: either(), symmetric: either() } }),
    () => call('relations.merge', { name, into: pick(relations).name, reversed: either() }),
    () => call('facts.seed', { relation: name, pairs: [names()] }),
    () => call('facts.judge', { factIds: [factId], status: pick(['accepted', 'rejected'] as const) }),
    () => call('facts.correct', { factId, ...names() }),
    () => call('facts.removeSeed', { factId }),
    () => call('mentions.add', { sentenceId: anyOf('sentences'), span: { start: 0, end: 3 }, type: 'T' }),
    () => call('mentions.update', { mentionId, moveEnd: -1, type: pick(['A', 'B']) }),
    () => call('mentions.reject', { mentionId }),
    () => call('entities.merge', { entityId: anyOf('entities'), intoId: anyOf('entities') }),
  ])()
}
