/** What keeps a large project quick: lists come in pages, and nothing is read whole. */
import { expect, expectTypeOf, it } from 'vitest'
import { z } from 'zod'
import { dividingLongTexts } from '../../../../main/features/corpus/import/long-texts.ts'
import { readGold, sampleGold } from '../../../../main/store/labels/gold.ts'
import { api, type ArgumentsOf, type MethodName, type ResultOf } from '../../../../shared/api/index.ts'
import type { CorpusItem } from '../../../../shared/corpus.ts'
import { searchedAhead } from '../../../../shared/views/labelling.ts'
import { scratchFile } from '../../../support/files.ts'
import {
  corpusOf,
  label,
  openWorkspace,
  said,
  unlabelled,
  workspaceWith,
} from '../../../support/workspace.ts'

type Unpaged = {
  [Name in MethodName]: 0 extends 1 & ResultOf<Name>
    ? never
    : ResultOf<Name> extends readonly unknown[] | { items: unknown }
      ? ArgumentsOf<Name> extends { limit: number }
        ? never
        : Name
      : never
}[MethodName]

/** Lists that do not grow with the data: catalogues, what a user makes one by one, and what is cut short. */
type Short =
  | `${'backups' | 'datasets' | 'experiments' | 'formats' | 'jobs' | 'models' | 'relations' | 'rules' | 'runs' | 'samples' | 'shares'}.list`
  | `facts.${'methods' | 'patterns' | 'suggestSeeds'}`
  | `${'runs' | 'terms'}.export`
  | `corpus.${'fields' | 'imports'}`
  | 'dialog.open'
  | 'live.curve'
  | 'mentions.preview'
  | 'project.recent'
  | 'runs.unfinished'
  | 'scores.report'
  | 'seal.lacking'
  | 'terms.relations'

it('gives every list that can grow a limit, of a thousand at most', () => {
  expectTypeOf<Exclude<Unpaged, Short>>().toBeNever()
  const limits = Object.entries(api).flatMap(([name, { input }]) =>
    input instanceof z.ZodObject && 'limit' in input.shape
      ? [{ name, limit: input.shape.limit as z.ZodType }]
      : [],
  )
  expect(limits.length).toBeGreaterThan(10)
  for (const { name, limit } of limits)
    expect(
      [1000, 1001, -1].map((size) => limit.safeParse(size).success),
      name,
    ).toEqual([true, false, false])
})

it('pages a search, and counts its queue only so far', async () => {
  const workspace = await workspaceWith(unlabelled(corpusOf(800)))
  const search = (filter: object, after?: number) =>
    workspace.invoke('corpus.search', { filter, after, limit: 150 })
  const first = await search({ query: 'wrote' })
  const second = await search({ query: 'wrote' }, first.next!)
  expect([first.items.length, second.items.length, second.next]).toEqual([150, 50, null])
  expect(second.items[0]).toMatchObject({
    text: 'Author600 wrote Book600.',
    matches: [{ start: 10, end: 15 }],
  })

  const { pair, left } = await workspace.invoke('label.next', { queue: { kind: 'search', query: 'wro*' } })
  expect(left).toBe(searchedAhead + 1)
  await label(workspace, pair!.pairId, said(null))
  for (const query of ['', 'wrote', 'wro*', '.'])
    expect((await search({ query, relation: null })).items.map(({ text }) => text)).toEqual([pair!.text])
  expect((await search({ query: 'founded', relation: null })).items).toEqual([])
})

it('sends the window the first of the seeds that are in no sentence, and their number', async () => {
  const preferencesPath = scratchFile('preferences.json', '{}')
  const workspace = await workspaceWith(corpusOf(4), { preferencesPath })
  const pairs = Array.from({ length: 30 }, (_, n) => ({ head: `Author${n}`, tail: `Book${n}` }))
  await workspace.invoke('facts.seed', { relation: 'wrote', pairs })
  const round = await workspace.invoke('facts.round', { relation: 'wrote', method: 'dipre' })
  expect([round.unmatchedSeeds.length, round.unmatchedCount]).toEqual([5, 28])
})

it('deals each pair of a search once, also where its sentences differ', async () => {
  const workspace = await openWorkspace()
  const { store } = workspace.session
  const entry =
    'ADAMS, JOHN (1801-1870).--Poet, born in Leeds. Later lived in Paris. Later died in Rome, a poet to the end.'
  await workspace.invoke('import.run', { paths: [scratchFile('entry.txt', entry)], split: 'train' })
  await workspace.invoke('corpus.analyse', {})
  async function dealt(query: string, after?: number): Promise<string[]> {
    const { pair } = await workspace.invoke('label.next', { queue: { kind: 'search', query }, after })
    return pair ? [pair.second.text, ...(await dealt(query, pair.pairId))] : []
  }
  expect(store.count('pairs')).toBe(3)
  expect(await dealt('poet')).toEqual(['Leeds', 'Paris', 'Rome'])
  expect(await dealt('later')).toEqual(['Paris', 'Rome'])
})

it('samples a large labelled set, and keeps what was labelled in the app', async () => {
  const workspace = await workspaceWith([...corpusOf(400), ...unlabelled(corpusOf(20, 400))])
  const { store } = workspace.session
  const own = store.column(`SELECT id FROM unlabelled WHERE side = 'open'`)
  for (const pairId of own) await label(workspace, pairId, said(null))
  const [all, sample] = [readGold(store), sampleGold(store, { train: 100, test: 30 })]
  expect(sampleGold(store, { train: 500, test: 500 })).toEqual(all)
  expect(sampleGold(store, { train: 20, test: 120 }).test).toEqual(all.test)
  expect(sample.train.length + sample.test.length).toBeLessThan(150)
  expect(sample.test.length).toBeGreaterThan(5)
  expect(all.test).toEqual(expect.arrayContaining([...sample.test]))
  expect(sample.train.map(({ pairId }) => pairId)).toEqual(expect.arrayContaining(own))
})

it.each([
  ['paragraphs', 'One. Two.\r\n\r\n'.repeat(200), /\r\n\r\n$/],
  ['sentences', 'One two three. '.repeat(200), /\. $/],
  ['characters', `a${'😀'.repeat(1000)}`, /😀$/u],
])('divides a huge text between its %s, and loses nothing', async (_what, text, ending) => {
  async function* items(): AsyncGenerator<CorpusItem> {
    yield { kind: 'document', document: { name: 'all.txt', text, pairing: 'raw', mentions: [], pairs: [] } }
  }
  const parts = (await Array.fromAsync(dividingLongTexts(items(), () => undefined, 500))).flatMap((item) =>
    item.kind === 'document' ? [item.document] : [],
  )
  expect(parts.map((part) => part.text).join('')).toBe(text)
  expect(parts[1]?.name).toBe('all.txt (part 2)')
  for (const part of parts) {
    expect(part.text.length).toBeLessThanOrEqual(500)
    expect(part.text).toMatch(ending)
  }
})
