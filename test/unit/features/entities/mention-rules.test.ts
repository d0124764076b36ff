import { expect, it } from 'vitest'
import { scratchFile } from '../../../support/files.ts'
import { contentsOf, label, openWorkspace, said } from '../../../support/workspace.ts'

async function analysed(text: string) {
  const workspace = await openWorkspace()
  await workspace.invoke('import.run', { paths: [scratchFile('news.txt', text)], split: 'train' })
  await workspace.invoke('corpus.analyse', {})
  const { store } = workspace.session
  const mentions = (like: string) =>
    store.all<{ id: number; text: string; type: string }>(
      'SELECT id, text, type FROM mentions WHERE instr(text, ?) ORDER BY sentence_id, start, end',
      like,
    )
  return { workspace, store, mentions, types: (like: string) => mentions(like).map(({ type }) => type) }
}

it(
  'lets a term list overrule the tagger but not a person, and “mark every” overrule both',
  { tags: ['slow'] },
  async () => {
    const { workspace, store, mentions, types } = await analysed(
      'Mary Jones flew to London. Peter Brown lives in London. They both love London.',
    )
    expect(types('London')).toEqual(['Place', 'Place', 'Place'])
    await workspace.invoke('mentions.update', { mentionId: mentions('London')[0]!.id, type: 'Airport' })
    const before = contentsOf(store)

    const rule = { kind: 'terms', terms: ['london'], matchCase: false, type: 'City' } as const
    expect(await workspace.invoke('mentions.find', { ...rule, terms: ['london'] })).toMatchObject({
      mentions: 0,
      retyped: 2,
    })
    expect(types('London')).toEqual(['Airport', 'City', 'City'])
    await workspace.invoke('mentions.find', { kind: 'tagger' })
    expect(types('London')).toEqual(['Airport', 'City', 'City'])

    expect(
      await workspace.invoke('mentions.markEverywhere', { text: 'London', type: 'Capital' }),
    ).toMatchObject({ retyped: 3 })
    expect(types('London')).toEqual(['Capital', 'Capital', 'Capital'])
    for (let step = 0; step < 2; step++) await workspace.invoke('history.undo', {})
    expect(contentsOf(store)).toEqual(before)
  },
)

it('replaces the tagger’s fragment of a term, unless a label rests on it', async () => {
  const { workspace, store, mentions } = await analysed(
    'Mary Jones caught the London plague. Peter Brown studied the London plague.',
  )
  const [labelled] = mentions('London')
  await label(workspace, store.value('SELECT id FROM pairs WHERE second_id = ?', labelled!.id)!, said(null))
  const before = contentsOf(store)

  const marked = await workspace.invoke('mentions.find', {
    kind: 'pattern',
    pattern: 'London plague',
    type: 'Disease',
  })
  expect(marked).toEqual({ mentions: 2, pairs: 3, retyped: 0, replaced: 1 })
  expect(mentions('London').map(({ text }) => text)).toEqual(['London', 'London plague', 'London plague'])
  const after = contentsOf(store)
  await workspace.invoke('history.undo', {})
  expect(contentsOf(store)).toEqual(before)
  await workspace.invoke('history.redo', {})
  expect(contentsOf(store)).toEqual(after)
})

it('lists an entity under its commonest type', async () => {
  const { workspace, mentions } = await analysed('We saw London. They left London. You love London.')
  await workspace.invoke('mentions.update', { mentionId: mentions('London')[0]!.id, type: 'Writer' })
  expect(await workspace.invoke('entities.search', { query: 'london', limit: 5 })).toMatchObject([
    { type: 'Place', mentions: 3 },
  ])
})

it('names an entity without the capital that only a sentence’s start gave it', async () => {
  const { workspace, store } = await analysed('Aphids spread. We sprayed the aphids. Then Orrin sold orrin.')
  await workspace.invoke('mentions.find', {
    kind: 'terms',
    terms: ['aphids', 'orrin'],
    matchCase: false,
    type: 'T',
  })
  expect(
    store.column(`SELECT name FROM entities WHERE normal_name IN ('aphids', 'orrin') ORDER BY normal_name`),
  ).toEqual(['aphids', 'Orrin'])
})
