import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { getFormat } from '../../../main/formats/catalogue.ts'
import type { CorpusItem } from '../../../shared/corpus.ts'
import { surfacesOf } from '../../support/awkward.ts'
import { readContent, statementsOf, writeCorpus } from '../../support/formats.ts'

const text = '🦉 Ada met Bo. Cy left.'
const places = { Ada: [2, 5], Bo: [10, 12], Cy: [14, 16] } as const
type Name = keyof typeof places

const read = (...records: object[]) =>
  readContent('export.jsonl', records.map((each) => JSON.stringify(each)).join('\n'))
const written = async (id: string, items: CorpusItem[]) =>
  JSON.parse(readFileSync((await writeCorpus(getFormat(id), items)).path, 'utf8'))

test('JSON in a code fence is read, and JSON with no text is refused with its fields', async () => {
  const { items } = await readContent('a.json', `\`\`\`json\n${JSON.stringify([{ text }])}\n\`\`\``)
  expect(items).toMatchObject([{ document: { text } }])
  await expect(readContent('a.json', '{"colour": "red"}')).rejects.toThrow('colour')
})

test('JSON Lines of bare texts are raw text, unless a key might hold annotations', async () => {
  const quoting = 'It read {"head": "Ada", "tail": "Bo"}.'
  const { items } = await read({ id: 1, text }, { text: quoting, url: 'a.html' })
  expect(items).toMatchObject([text, quoting].map((text) => ({ document: { text, pairing: 'raw' } })))
  const paired = await read({ text, head: 'Ada', tail: 'Bo' })
  expect(paired.items).toMatchObject([{ document: { text, pairing: 'given' } }])
})

describe('Label Studio', () => {
  const value = (name: Name) => ({ start: places[name][0], end: places[name][1], text: name, labels: ['P'] })
  const region = (name: Name, id: string = name) => ({
    id,
    type: 'labels',
    from_name: 'label',
    to_name: 'text',
    value: value(name),
  })
  const arrow = (from_id: string, to_id: string, more: object) => ({
    type: 'relation',
    from_id,
    to_id,
    ...more,
  })
  const annotation = (completed_by: unknown, ...more: object[]) => ({
    completed_by,
    result: [region('Ada'), region('Bo'), ...more],
  })
  const task = (...annotations: object[]) => ({ id: 1, data: { text }, annotations })
  const met = arrow('Ada', 'Bo', { labels: ['met'] })

  test.each([
    [{ direction: 'right', labels: ['met', 'saw'] }, ['Ada | met | Bo', 'Ada | saw | Bo']],
    [{ direction: 'left', labels: ['met'] }, ['Bo | met | Ada']],
    [{ direction: 'bi', labels: ['met'] }, ['Ada | met | Bo', 'Bo | met | Ada']],
    [{ direction: 'right', labels: ['no_relation'] }, ['Ada | - | Bo']],
    [{ direction: 'right' }, ['Ada | ? | Bo']],
  ])('reads and writes the arrow %j', async (more, statements) => {
    const { items } = await read(task(annotation(1, arrow('Ada', 'Bo', more))))
    expect(statementsOf(items)).toEqual(statements)
    expect(statementsOf((await read(...(await written('label-studio', items)))).items)).toEqual(statements)
  })

  test('joins annotators on the same mentions, and hears their silence', async () => {
    const skipped = { ...annotation(3), was_cancelled: true }
    const { documents } = await read(
      task(annotation({ id: 1, email: 'a@example.org' }, met), annotation(2), annotation(2, met), skipped),
    )
    expect(documents[0]?.mentions).toHaveLength(2)
    expect(
      documents[0]?.pairs[0]?.labels.map(({ annotator, relation }) => `${annotator} ${relation}`),
    ).toEqual(['a@example.org met', '2 (2) met', '2 null'])
  })

  test('lets the ground truth rule, and keeps stacked regions apart', async () => {
    const { items } = await read(
      task(annotation(1), { ...annotation(2, met, region('Bo', 'again')), ground_truth: true }),
    )
    expect(statementsOf(items)).toEqual(['Ada | met | Bo'])
    expect(surfacesOf(items)).toEqual(['Ada', 'Bo', 'Bo'])
  })

  test('finds the text by its regions, and exports the other fields again', async () => {
    const data = { text: 'A title that is longer than the story itself', story: text }
    const { items } = await read({ ...task(annotation(1, met)), data })
    expect(statementsOf(items)).toEqual(['Ada | met | Bo'])
    expect(await written('label-studio', items)).toMatchObject([{ id: 1, data }])
  })

  test.each([
    ['JSON-MIN', { text, id: 1, annotation_id: 4, annotator: 1, label: [value('Ada'), value('Bo')] }],
    ['predictions', { data: { text }, annotations: [], predictions: [annotation(null, met)] }],
  ])('takes only mentions from %s', async (_, record) => {
    const { format, documents } = await read(record)
    expect(format).toBe('label-studio')
    expect(documents).toMatchObject([{ complete: false, pairs: [], mentions: [{}, {}] }])
  })

  test('reports a dangling arrow and a text that is only an address', async () => {
    const remote = { ...task(annotation(1)), data: { text: '/data/upload/1/story.txt' } }
    const { items, problems } = await read(task(annotation(1, met, arrow('Ada', 'gone', {}))), remote)
    expect(statementsOf(items)).toEqual(['Ada | met | Bo'])
    expect(problems).toMatchObject([
      { line: 1 },
      { line: 2, cause: expect.stringContaining('only the address') },
    ])
  })
})

describe('doccano', () => {
  const entities = [
    { id: 8, start_offset: 3, end_offset: 6, label: 'P' },
    { id: 9, start_offset: 11, end_offset: 13, label: 'P' },
  ]
  const lists = [
    [2, 5, 'P'],
    [10, 12, 'P'],
  ]

  test.each([
    { text, entities },
    { text, label: lists },
    { text, labels: lists, meta: {} },
    { data: text, label: lists },
    { text, entities: entities.map((each) => ({ ...each, end_offset: String(each.end_offset) })) },
    { text, entities: lists, cats: ['news'] },
    { text, entities: [], label: lists },
    { text, spans: entities, label: ['news'] },
    { text, annotations: entities.map((each) => ({ ...each, label: 4, user: 1 })) },
  ])('reads the spans of %j', async (record) => {
    const { format, items, documents } = await read(record)
    expect([format, surfacesOf(items), documents[0]?.complete]).toEqual(['doccano', ['Ada', 'Bo'], false])
  })

  test('reports a dangling relation, and exports metadata again', async () => {
    const relations = [8, 7].map((to_id) => ({ from_id: 9, to_id, type: 'met' }))
    const { items, problems } = await read({ id: 3, text, entities, relations, source: 'diary' })
    expect(statementsOf(items)).toEqual(['Bo | met | Ada'])
    expect(problems).toMatchObject([
      { line: 1, cause: 'a relation cites the mention 7, which is not there.' },
    ])
    expect(await written('doccano', items)).toMatchObject({ id: 3, source: 'diary' })
  })
})

describe('Prodigy', () => {
  const span = (name: Name) => ({ start: places[name][0], end: places[name][1], label: 'P' })
  const tokens = [
    [0, 1],
    [2, 5],
    [6, 9],
    [10, 12],
    [12, 13],
    [14, 16],
    [17, 21],
    [21, 22],
  ].map(([start, end]) => ({ start, end }))
  const task = {
    text,
    tokens,
    spans: [span('Ada'), span('Bo')],
    relations: [{ head_span: span('Bo'), child_span: span('Ada'), label: 'met' }],
  }

  test('takes only the text of a rejected or ignored task', async () => {
    const { documents } = await read(...['accept', 'reject', 'ignore'].map((answer) => ({ ...task, answer })))
    expect(documents.map(({ pairs, mentions }) => [mentions.length, pairs.length])).toEqual([
      [2, 1],
      [0, 0],
      [0, 0],
    ])
  })

  test('lets an arrow end at a bare token, and divides the tokens into sentences', async () => {
    const { items, documents } = await read({ ...task, relations: [{ head: 2, child: 1, label: 'agent' }] })
    expect(statementsOf(items)).toEqual(['met | agent | Ada'])
    expect(documents[0]?.sentences?.map((each) => each.tokens?.length)).toEqual([5, 3])
  })

  test('does not let an arrow bring back a broken span', async () => {
    const { items, problems } = await read({ ...task, spans: [span('Ada'), { ...span('Bo'), text: 'Di' }] })
    expect([surfacesOf(items), problems.length]).toEqual([['Ada'], 2])
  })

  test('keeps an arrow that was drawn twice, and the annotator', async () => {
    const { items, documents } = await read({
      ...task,
      relations: [...task.relations, ...task.relations],
      _annotator_id: 'first',
    })
    expect(documents[0]?.pairs[0]?.labels.map(({ annotator }) => annotator)).toEqual(['first', 'first'])
    expect(statementsOf(items)).toEqual(['Bo | met | Ada'])
    expect((await written('prodigy', items)).relations).toHaveLength(2)
  })
})

describe('DocRED', () => {
  const mention = (name: string, sent_id: number, start: number) => ({
    name,
    sent_id,
    pos: [start, start + 1],
    type: 'PER',
  })
  const record = {
    title: 'Meeting',
    sents: [
      ['Ada', 'met', 'Bo'],
      ['She', 'met', 'Bo'],
    ],
    vertexSet: [
      [mention('Bo', 1, 2)],
      [mention('Ada L.', 0, 0), mention('She', 1, 0)],
      [mention('Bo', 0, 2)],
    ],
  }
  const labels = [{ h: 1, t: 2, r: 'P1', evidence: [0] }]

  test.each([record, { ...record, labels }])('exports as it came, with labels or without', async (given) => {
    expect(await written('docred', (await read(given)).items)).toEqual([given])
  })

  test('reports a label of a missing entity, and keeps the rest', async () => {
    const { documents, problems } = await read({ ...record, labels: [...labels, { h: 0, t: 5, r: 'P1' }] })
    expect(documents[0]?.assertions).toHaveLength(1)
    expect(problems).toMatchObject([{ line: 1, cause: 'a label cites entity 5, which is not there.' }])
  })
})
