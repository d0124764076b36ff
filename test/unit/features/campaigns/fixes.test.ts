import { expect, it } from 'vitest'
import { listFixes } from '../../../../main/features/campaigns/fixes/review.ts'
import { insertTypeRenaming } from '../../../../main/store/entities/type-renamings.ts'
import type { Store } from '../../../../main/store/store.ts'
import { copyProject, imported, opened } from '../../../support/campaigns.ts'
import { labelNext } from '../../../support/team.ts'
import { contentsOf, label, said, semevalFile } from '../../../support/workspace.ts'

const listMentions = (store: Store) =>
  store.column<string>(`SELECT trim(text || ' ' || type) FROM mentions ORDER BY sentence_id, start`)
const describeFixes = (store: Store) =>
  listFixes(store).items.map(({ annotators, description }) => `${annotators.join()}: ${description}`)

async function campaign(...annotators: string[]) {
  const project = await imported({
    paths: [semevalFile([['[Ada] wrote [the Notes] in London.'], ['[It] founded [Mills] today.']])],
  })
  await project.workspace.invoke('relations.add', { name: 'wrote' })
  const shares = []
  for (const annotator of annotators) {
    const { path } = await project.share(2, 2, annotator)
    const [notes, mills] = labelNext(path, 2, () => said('wrote')).toSorted((a, b) =>
      a.text.localeCompare(b.text),
    )
    shares.push({ path, theirs: await opened(path), notes: notes!, mills: mills! })
  }
  return { ...project, shares }
}

it('keeps every kind of fix until it is taken, through an export, and takes all in one step', async () => {
  const { workspace, store, merge, shares } = await campaign('Ann')
  const { path, theirs, notes, mills } = shares[0]!
  await theirs.invoke('mentions.update', { mentionId: notes.first.mentionId, type: 'Person' })
  await theirs.invoke('mentions.update', { mentionId: notes.second.mentionId, moveStart: 4 })
  await theirs.invoke('mentions.reject', { mentionId: mills.first.mentionId })
  const london = await theirs.invoke('mentions.add', {
    sentenceId: notes.sentenceId,
    span: { start: 23, end: 29 },
    type: 'Place',
  })
  await theirs.invoke('corpus.link', {
    headId: london.mentionId,
    tailId: notes.first.mentionId,
    relation: 'wrote',
  })
  // The project's own later edit is no fix of the annotator's.
  await workspace.invoke('mentions.update', { mentionId: 4, type: 'Firm' })

  expect(merge(path)).toMatchObject({ added: 1, fixes: 5, notes: [] })
  expect(describeFixes(store)).toEqual([
    'Ann: Change “Ada” to “Ada” (Person).',
    'Ann: Change “the Notes” to “Notes”.',
    'Ann: Add “London” (Place).',
    'Ann: Add the pair of “Ada” (Person) and “London” (Place), labelled: “London” wrote “Ada”.',
    'Ann: Reject “It”.',
  ])
  expect(describeFixes((await copyProject(store)).store)).toEqual(describeFixes(store))

  const before = contentsOf(store)
  expect(await workspace.invoke('fixes.answer', { answer: 'taken' })).toEqual({ answered: 5, open: 0 })
  expect(listMentions(store)).toEqual(['Ada Person', 'Notes', 'London Place', 'Mills Firm'])
  expect(store.all('SELECT annotator, reversed FROM labels ORDER BY id')).toEqual([
    { annotator: 'Ann', reversed: 0 },
    { annotator: 'Ann', reversed: 1 },
  ])
  expect(merge(path)).toMatchObject({ fixes: 0, unchanged: 1 })
  await workspace.invoke('history.undo', {})
  expect(contentsOf(store)).toEqual(before)
})

it('joins equal fixes, leaves contradicting ones open, and does not bring back a declined one', async () => {
  const { workspace, store, merge, shares } = await campaign('Ann', 'Ben')
  for (const [index, { path, theirs, notes, mills }] of shares.entries()) {
    await theirs.invoke('mentions.update', { mentionId: notes.second.mentionId, moveStart: 4 })
    await theirs.invoke('mentions.update', {
      mentionId: mills.second.mentionId,
      type: ['Firm', 'Place'][index],
    })
    await label(theirs, mills.pairId, said(null))
    merge(path)
  }
  expect(describeFixes(store)[0]).toBe('Ann,Ben: Change “the Notes” to “Notes”.')
  expect(await workspace.invoke('fixes.answer', { answer: 'taken' })).toEqual({ answered: 1, open: 2 })
  await workspace.invoke('fixes.answer', { ids: [listFixes(store).items[1]!.id], answer: 'declined' })
  expect(merge(shares[1]!.path).fixes).toBe(0)
  // Ann takes her fix back.
  await shares[0]!.theirs.invoke('mentions.update', {
    mentionId: shares[0]!.mills.second.mentionId,
    type: '',
  })
  expect(merge(shares[0]!.path).fixes).toBe(0)
  expect(listMentions(store)).toEqual(['Ada', 'Notes', 'It', 'Mills'])
})

it('does not bring back the name of a type that was renamed while the share was out', async () => {
  const { store, merge, shares } = await campaign('Ann')
  const { path, theirs, notes } = shares[0]!
  await theirs.invoke('mentions.update', { mentionId: notes.first.mentionId, type: 'Person' })
  insertTypeRenaming(store, { former: 'Person', name: 'Author', merged: false, at: new Date().toISOString() })
  merge(path)
  expect(describeFixes(store)).toEqual(['Ann: Change “Ada” to “Ada” (Author).'])
})
