/** What a file says twice must agree, and the agreement decides how it is read. */
import { expect, test } from 'vitest'
import { getSurface } from '../../../main/formats/common/items.ts'
import { readContent } from '../../support/formats.ts'

async function read(...records: unknown[]) {
  const notes: string[] = []
  const note = (said: string) => void notes.push(said)
  const content = records.map((record) => JSON.stringify(record)).join('\n')
  const { documents, problems } = await readContent('a.jsonl', content, { assume: note, passOver: note })
  const mentions = documents.map(({ text, mentions }) => mentions.map((each) => getSurface(text, each)))
  return { documents, mentions, notes, causes: problems.map(({ cause }) => cause) }
}

const token = ['Mara', 'Voss', 'founded', 'Kitewell', 'Labs', 'in', 'Dorn', '.']
const names = ['Mara Voss', 'Kitewell Labs']
const opennre = (h: number[], t: number[], [head, tail]: (string | undefined)[] = names) => ({
  token,
  h: { name: head, pos: h },
  t: { name: tail, pos: t },
})
const tacred = ([subj_start, subj_end, obj_start, obj_end]: number[], stanford_ner?: string[]) => ({
  ...{ token, subj_start, subj_end, obj_start, obj_end, stanford_ner },
})
const tags = ['PERSON', 'PERSON', 'O', 'ORGANIZATION', 'ORGANIZATION', 'O', 'LOCATION', 'O']
const vertex = (name: string, pos: number[]) => [{ name, pos, sent_id: 0 }]
const inText = { ...opennre([0, 8], [18, 30]), token: undefined, text: token.join(' ') }

test.each([
  ['OpenNRE with inclusive ends', opennre([0, 1], [3, 4])],
  ['OpenNRE counted from 1', opennre([1, 2], [4, 5])],
  ['OpenNRE text with inclusive ends', inText],
  ['TACRED with exclusive ends', tacred([0, 2, 3, 5], tags)],
  ['TACRED with exclusive ends and no tags', tacred([0, 2, 3, 5])],
  [
    'FewRel counted from 1',
    { P1: [{ tokens: token, h: ['mara voss', 'Q1', [[1, 2]]], t: ['kitewell labs', 'Q2', [[4, 5]]] }] },
  ],
  [
    'DocRED with inclusive ends',
    { sents: [token], vertexSet: [vertex('Mara Voss', [0, 1]), vertex('Kitewell Labs', [3, 4])] },
  ],
])('%s is read as its names show, and says so', async (_, record) => {
  const { mentions, notes } = await read(record)
  expect(mentions).toEqual([names])
  expect(notes).toContainEqual(expect.stringContaining('were read as counted'))
})

test('the usual way of counting is not remarked on', async () => {
  expect(await read(tacred([0, 1, 3, 4], tags))).toMatchObject({ mentions: [names], notes: [] })
  expect(await read(opennre([0, 2], [3, 5]))).toMatchObject({ mentions: [names], notes: [] })
})

test('a record with no names follows its file, and one with names follows those', async () => {
  const inclusive = opennre([0, 1], [3, 4])
  const { mentions } = await read(opennre([0, 1], [3, 4], []), inclusive, inclusive, opennre([0, 2], [3, 5]))
  expect(mentions).toEqual([names, names, names, names])
})

test('in SpERT, mentions of one token show inclusive ends, but one empty mention does not', async () => {
  const sentence = (...ends: number[][]) => ({
    tokens: token,
    entities: ends.map(([start, end]) => ({ start, end })),
  })
  expect((await read(sentence([0, 1], [6, 6]), sentence([3, 4], [6, 6]))).mentions).toEqual([
    ['Mara Voss', 'Dorn'],
    ['Kitewell Labs', 'Dorn'],
  ])
  expect(await read(sentence([0, 2], [3, 5]), sentence([6, 6]))).toMatchObject({
    mentions: [names],
    causes: ['entity 0 is empty.'],
  })
})

test('a name that stands elsewhere breaks its record, and one that stands nowhere is counted', async () => {
  const { mentions, causes, notes } = await read(
    opennre([0, 2], [6, 7]),
    opennre([0, 2], [3, 5], ['Mara Voss', 'Kitewell Laboratories']),
  )
  expect(causes).toEqual(['the tail is named "Kitewell Labs", but its offsets point at "Dorn".'])
  expect([mentions, notes]).toEqual([[names], [expect.stringContaining('names that are not in their text')]])
})

test('ids that only number the arguments, or stand for none, join no entities', async () => {
  const record = (head: string, tail: string, [h, t]: string[]) => ({
    token: [head, 'met', tail],
    h: { name: head, id: h, pos: [0, 1] },
    t: { name: tail, id: t, pos: [2, 3] },
  })
  const idsIn = async (...records: unknown[]) =>
    (await read(...records)).documents.flatMap(({ mentions }) =>
      mentions.flatMap(({ entity }) => entity?.id ?? []),
    )
  expect(await idsIn(record('Ann', 'Bo', ['e1', 'e2']), record('Cy', 'Di', ['e1', 'e2']))).toEqual([])
  expect(await idsIn(record('Ann', 'Bo', ['Q1', 'NA']), record('She', 'Di', ['Q1', 'NA']))).toEqual([
    'Q1',
    'Q1',
  ])
})

test('offsets that were counted before accents were decomposed still find their names', async () => {
  const [text, name] = ['Zoë Brontë met Bo', 'Zoë Brontë'].map((words) => words.normalize('NFD'))
  const { mentions } = await read({ text, h: { name, pos: [0, 10] }, t: { name: 'Bo', pos: [15, 17] } })
  expect(mentions).toEqual([[name, 'Bo']])
})

test('spellings of one mention type become the commonest', async () => {
  const { documents, notes } = await read(
    ...['per.', 'PER', 'PER'].map((type) => ({ text: 'Ann', label: [[0, 3, type]] })),
  )
  expect(documents.map(({ mentions }) => mentions[0]?.type)).toEqual(['PER', 'PER', 'PER'])
  expect(notes).toEqual(['The mention type "per." was taken as another spelling of "PER".'])
})

test('a field that is not read is named', async () => {
  const { notes } = await read({
    ...opennre([0, 2], [3, 5]),
    relation: 'founded',
    label: 'checked',
    events: [],
  })
  expect(notes).toEqual(['The key "label" gives no label here, and was read as a field of the document.'])
})
