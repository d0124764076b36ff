/** What an import makes of names in capitals, of stock sentences, and of files that it should not read. */
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { entitiesCalled, internEntity, searchEntities } from '../../../../main/store/entities/entities.ts'
import { readAssertedForTraining } from '../../../../main/store/entities/entity-pairs.ts'
import { scratchFile, scratchFolder } from '../../../support/files.ts'
import { analyseRawText, emptyStore, exportFrom, importInto } from '../../../support/importing.ts'
import { corpusOf, semevalFile } from '../../../support/workspace.ts'

it.each([
  ['ROME', 'Rome'],
  ['Rome', 'ROME'],
])('takes %s and then %s in running text for one entity', async (first, second) => {
  const store = emptyStore()
  await importInto(store, semevalFile([[`[${first}] greets [CO].`], [`[Co] came from [${second}].`]]))
  expect(searchEntities(store, 'rome', 5)).toMatchObject([{ mentions: 2 }])
  expect(searchEntities(store, 'co', 5)).toHaveLength(2)
  expect([internEntity(store, { name: second })]).toEqual(entitiesCalled(store, first))
})

it("gives a dateline's entity the spelling of running text", async () => {
  const store = emptyStore()
  const text = 'OSLO (Reuters) - Talks in OSLO ended on Monday. Anna Berg flew to Oslo from Paris.'
  await importInto(store, scratchFile('news.txt', text))
  await analyseRawText(store)
  const found = searchEntities(store, 'oslo', 5)
  expect(found).toMatchObject([{ name: 'Oslo' }])
  expect(found[0]?.mentions).toBeGreaterThan(1)
})

it('keeps short symbols apart that only a table of facts names', async () => {
  const store = emptyStore()
  await importInto(store, scratchFile('genes.csv', 'head,relation,tail\nSHH,in,human\nShh,in,mouse'))
  expect(store.count('(SELECT DISTINCT head_id FROM facts)')).toBe(2)
})

it('withholds a pair of entities from training only if the sentence of a mention is test text', async () => {
  const docred = (title: string, sentences: string[], places: number[]) =>
    scratchFile(
      `${title}.json`,
      JSON.stringify([
        {
          title,
          sents: sentences.map((sentence) => sentence.split(' ')),
          vertexSet: places.map((at) => [
            { name: sentences[at]!.split(' ')[0], sent_id: at, pos: [0, 1], type: 'MISC' },
          ]),
          labels: [{ h: 0, t: 1, r: 'knows', evidence: [] }],
        },
      ]),
    )
  const stock = 'Reuters holds all rights .'
  const store = emptyStore()
  await importInto(store, docred('a', ['Ada spoke first .', stock, 'Byron replied .'], [0, 2, 1]), {
    split: 'train',
  })
  await importInto(store, docred('b', ['Mary sang .', stock, 'Percy listened .'], [0, 2]), { split: 'test' })
  const pairs = readAssertedForTraining(store, [1])
  expect(pairs.map(({ first, second }) => [first.text, second.text])).toEqual([['Ada', 'Byron']])
})

it('reads an exported folder without remarking on its manifest', async () => {
  const store = emptyStore()
  await importInto(store, semevalFile(corpusOf(2)))
  const { notes, added } = await importInto(emptyStore(), await exportFrom(store, 'brat'))
  expect(added.documents).toBe(2)
  expect(notes.join()).not.toContain('Not read')
})

it('imports the records of a folder, and names the JSON that only describes them', async () => {
  const folder = scratchFolder()
  const describe = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, { short: name, verbose: `${name} in full` }]))
  const record = { text: 'Mara Voss founded Kitewell.', triples: [['Mara Voss', 'founder_of', 'Kitewell']] }
  writeFileSync(join(folder, 'train.jsonl'), JSON.stringify(record))
  writeFileSync(join(folder, 'rel2id.json'), JSON.stringify({ founder_of: 0, based_in: 1 }))
  writeFileSync(
    join(folder, 'types.json'),
    JSON.stringify({ entities: describe('Per', 'Org'), relations: describe('Work_For') }),
  )
  const { added, notes } = await importInto(emptyStore(), folder)
  expect(added).toMatchObject({ labels: 1, facts: 0 })
  expect(notes.filter((note) => note.startsWith('Not read'))).toHaveLength(2)
})
