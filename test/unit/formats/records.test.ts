/** The reader of any layout proves its guess, says what it assumes, and refuses what it cannot prove. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { getSurface } from '../../../main/formats/common/items.ts'
import type { ReadOptions } from '../../../main/formats/format.ts'
import { records } from '../../../main/formats/records/index.ts'
import { readMappingFile, writeMappingFile } from '../../../main/formats/records/mapping-file.ts'
import { parseLiteral } from '../../../main/formats/records/sources/literals.ts'
import { limits } from '../../../shared/limits.ts'
import { data, hasData, scratchFile } from '../../support/files.ts'
import { readLinesAsTable, readReported } from '../../support/tables.ts'

const layout = (name: string) => join(import.meta.dirname, '../../fixtures/layouts', name)
const fileOf = (values: readonly unknown[]) =>
  scratchFile('a.jsonl', values.map((each) => JSON.stringify(each)).join('\n'))

async function read(values: readonly unknown[], options?: Partial<ReadOptions>) {
  const corpus = await readReported(fileOf(values), options)
  const mentions = corpus.documents.flatMap(({ text, mentions }) =>
    mentions.map((each) => getSurface(text, each)),
  )
  return {
    ...corpus,
    mentions,
    said: corpus.notes.join(' '),
    causes: corpus.problems.map(({ cause }) => cause),
  }
}

const text = 'Mara Voss founded Kitewell in Dorn.'
const sound = {
  text,
  found: [
    [0, 9, 'PER', 'Mara Voss'],
    [18, 26, 'ORG', 'Kitewell'],
  ],
  links: [[0, 1, 'founder_of']],
}

describe('offsets', () => {
  const awkward = 'Né 🙂 Zoë Voss met Ilo Brandt today.'
  const measures = {
    characters: (before: string) => Array.from(before).length,
    'UTF-16 units': (before: string) => before.length,
    bytes: (before: string) => Buffer.byteLength(before),
    words: (before: string) => before.match(/\S+/g)?.length ?? 0,
  }
  const ways = Object.entries(measures).flatMap(([unit, measure]) =>
    [
      [0, 0],
      [0, 1],
      [1, 1],
    ].map(([first = 0, included = 0]) => ({ unit, measure, first, included })),
  )
  test.each(ways)(
    'in $unit from $first, with $included included, fit with names or without',
    async ({ measure, first, included }) => {
      const names = ['Zoë Voss', 'Ilo Brandt']
      const spans = names.map((name) => {
        const at = awkward.indexOf(name)
        return [
          measure(awkward.slice(0, at)) + first,
          measure(awkward.slice(0, at + name.length)) + first - included,
          'PER',
        ]
      })
      for (const found of [spans, spans.map((span, at) => [...span, names[at]])])
        expect((await read([{ satz: awkward, found }])).mentions).toEqual(names)
    },
  )

  test('that fit in two ways are noted', async () => {
    const { said } = await read([
      { words: 'the small engine drives large pumps well'.split(' '), ner: [[1, 3, 'part']] },
    ])
    expect(said).toContain('would also fit as tokens from 0, with the end included')
  })

  test('that contradict a name are broken, and leave the pairs unlabelled', async () => {
    const wrong = { ...sound, found: [...sound.found, [1, 5, 'LOC', 'Dorn']] }
    const { causes, documents } = await read([sound, sound, wrong])
    expect(causes).toEqual([expect.stringContaining('do not spell "Dorn"')])
    expect(documents.map(({ complete }) => complete)).toEqual([true, true, false])
  })
})

test('a reference that does not resolve is broken, and shifts no other', async () => {
  const wrong = {
    text,
    found: [[40, 50, 'X', 'Nobody'], ...sound.found],
    links: [
      [1, 2, 'founder_of'],
      [0, 2, 'founder_of'],
    ],
  }
  const { statements, causes } = await read([...Array<unknown>(8).fill(sound), wrong])
  expect(new Set(statements)).toEqual(new Set(['Mara Voss | founder_of | Kitewell']))
  expect([statements.length, causes[1]]).toEqual([9, 'a relation cites the mention 0, which is not there.'])
})

test.each([
  [{ text, entities: [{ start: 100, end: 120, kind: 'PER' }] }, '"entities[]" seems to list mentions'],
  [{ ...sound, links: [[7, 9, 'founder_of']] }, '"links[]" seems to list relations'],
  [{ text, triples: [['Mara Voss', 'founder_of', 'Ferrow']] }, '"triples[]" seems to list relations'],
  [{ tokens: ['Mara', 'sang', 'well', '.'], ner_tags: [1, 0, 0, 0] }, 'does not say what they stand for'],
  [{ description: 'A set of sentences about firms and their founders.', size: 3 }, 'neither a text nor'],
])('%j is refused', (record, cause) => expect(read([record])).rejects.toThrow(cause))

test('titles, authors and keywords that occur in a text are no annotations', async () => {
  const article = {
    title: 'Kitewell',
    author: 'Mara Voss',
    body: text,
    keywords: ['Dorn', 'Kitewell'],
    meta: { year: 1998 },
  }
  const { documents, passedOver } = await read([article, article])
  expect(documents[0]).toMatchObject({
    pairing: 'raw',
    fields: { title: 'Kitewell', author: 'Mara Voss', year: '1998' },
  })
  expect(passedOver).toEqual({ 'values of the field "keywords"': 2 })
})

describe('what a record does not list', () => {
  const states = async (values: unknown[], options?: Partial<ReadOptions>) =>
    (await read(values, options)).documents.map(
      ({ pairing, complete }) => `${pairing}${complete ? ' complete' : ''}`,
    )
  const blank = { text: 'It rained all day.', found: [], links: [] }

  test('is no relation only where it has the list', async () => {
    const values = [
      sound,
      { ...sound, links: [] },
      { ...sound, links: undefined },
      blank,
      { text: blank.text },
    ]
    expect(await states(values)).toEqual(['all complete', 'all complete', 'all', 'all complete', 'raw'])
  })

  test('is unknown for the other mentions of a related name', async () => {
    const entities = [
      [0, 4, 'PER'],
      [9, 12, 'PER'],
      [18, 22, 'PER'],
    ]
    const record = { text: 'Mara met Ilo, and Mara left.', entities, triples: [['Mara', 'friend_of', 'Ilo']] }
    expect(await states([record])).toEqual(['all'])
  })

  const annotatedBy = {
    records: (entities: unknown[][]) => ({ text, found: entities.map((each) => [...each, 'Mara Voss']) }),
    doccano: (entities: unknown[][]) => ({ text, entities }),
    prodigy: (entities: unknown[][]) => ({
      text,
      answer: 'accept',
      spans: entities.map(([start, end, label]) => ({ start, end, label })),
    }),
    'label-studio': (entities: unknown[][]) => ({
      data: { text },
      annotations: [
        {
          result: entities.map(([start, end]) => ({ from_name: 'a', type: 'labels', value: { start, end } })),
        },
      ],
    }),
  }
  test.each(Object.entries(annotatedBy))(
    'in %s, is no mention among annotated texts, but not in a long stretch',
    async (id, make) => {
      const [marked, unmarked] = [make([[0, 9, 'PER']]), make([])]
      const values = [
        marked,
        unmarked,
        ...Array<unknown>(20).fill(marked),
        ...Array<unknown>(20).fill(unmarked),
      ]
      const found = await states(values)
      expect([(await read(values)).format, found[1], found.at(-1)]).toEqual([id, 'all complete', 'raw'])
    },
  )
})

test('relations between entities with several mentions are assertions', async () => {
  const mentions = [
    [0, 'Mara Voss', 0],
    [18, 'Kitewell', 1],
    [28, 'Voss', 0],
  ].map(([begin, name, concept]) => ({ begin, name, concept }))
  const concepts = [
    { concept: 0, text: 'Mara Voss', count: 1, tags: ['person'] },
    { concept: 1, text: 'Kitewell', count: 0, tags: ['firm'] },
  ]
  const { documents } = await read([
    {
      content: 'Mara Voss founded Kitewell. Voss left.',
      mentions,
      concepts,
      relations: [{ s: 0, p: 'member_of', o: 1 }],
    },
  ])
  expect(documents[0]).toMatchObject({
    complete: false,
    mentions: [{}, {}, { entity: { name: 'Mara Voss' } }],
    assertions: [{ head: { name: 'Mara Voss' }, relation: 'member_of', tail: { name: 'Kitewell' } }],
  })
})

test('the commas of a list in a cell do not divide a table', async () => {
  const row = `${text};[(0, 9, 'PER'), (18, 26, 'ORG')];[(0, 1, 'founder_of')]`
  const { statements } = await readLinesAsTable(['texte;entités;liens', row])
  expect(statements).toEqual(['Mara Voss | founder_of | Kitewell'])
})

test('relations that begin late in a file are found', async () => {
  const { statements } = await read([...Array<unknown>(2100).fill({ ...sound, links: [] }), sound])
  expect(statements).toEqual(['Mara Voss | founder_of | Kitewell'])
})

test('JSON Lines in a code fence are read', async () => {
  const line = JSON.stringify(sound)
  const path = scratchFile('chat.jsonl', ['```jsonl', line, line, '```'].join('\n'))
  const items = await Array.fromAsync(records.read(path, { problem: expect.unreachable }))
  expect(items.filter(({ kind }) => kind === 'document')).toHaveLength(2)
})

describe('a mapping', () => {
  test('is saved as previewed, and reads a file without labels', async () => {
    const { mapping } = await records.previewMapping!(layout('pair-klue.jsonl'), {
      problem: expect.unreachable,
    })
    const saved = scratchFile('mapping.json', '')
    writeMappingFile(saved, mapping)
    const [first = ''] = readFileSync(layout('pair-klue.jsonl'), 'utf8').split('\n')
    const { statements, said } = await read([{ ...JSON.parse(first), label: undefined }], {
      mapping: await readMappingFile(saved),
    })
    expect([statements, said]).toEqual([
      ['Mara Voss | ? | Kitewell'],
      expect.stringContaining('names "label"'),
    ])
  })

  test('names classes and a relation, and can leave unlisted pairs unlabelled', async () => {
    const { statements, documents } = await read(
      [{ tokens: ['Mara', 'met', 'Ilo'], ner_tags: [1, 0, 1], pairs: [[1, 0]] }],
      {
        mapping: {
          roles: { text: 'tokens[]', tags: 'ner_tags[]', headKey: 'pairs[][0]', tailKey: 'pairs[][1]' },
          classes: { 'ner_tags[]': ['O', 'B-PER'] },
          relation: 'knows',
          unlisted: 'unlabelled',
        },
      },
    )
    expect([statements, documents[0]?.complete]).toEqual([['Ilo | knows | Mara'], false])
  })

  test('holds for a table, by its header', async () => {
    const lines = ['text,head,tail,relation', 'Ann met Bo.,Ann,Bo,met']
    const roles = { text: 'text', head: 'tail', tail: 'head', relation: 'relation' }
    expect((await readLinesAsTable(lines, { mapping: { roles } })).statements).toEqual(['Bo | met | Ann'])
  })

  test('that does not fit is refused', async () => {
    await expect(read([sound], { mapping: { roles: { text: 'body' } } })).rejects.toThrow(
      'takes the text from "body"',
    )
    await expect(readMappingFile(scratchFile('m.json', '{"roles": {"hed": "a"}}'))).rejects.toThrow(
      'it is no mapping',
    )
  })
})

test.each<[string, unknown]>([
  [String.raw`[('O\'Hara', "a\nb", None, True), {1: -2.5},]`, [["O'Hara", 'a\nb', null, true], { 1: -2.5 }]],
  ["{'a': array(['x', 'y'], dtype=object), 'b': [1 2]}", { a: ['x', 'y'], b: [1, 2] }],
  ['[1] is a note', undefined],
  ['[__import__("os")]', undefined],
  ['['.repeat(1000) + ']'.repeat(1000), undefined],
])('the literal of case %# is parsed, and never run', (written, value) =>
  expect(parseLiteral(written)).toEqual(value),
)

test('a Parquet file past a limit is refused from its footer', async () => {
  const limit = vi.spyOn(limits, 'parquetValues', 'get').mockReturnValue(5 as never)
  await expect(readReported(layout('class-labels.parquet'))).rejects.toThrow('and the limit is 5')
  limit.mockRestore()
})

test.skipIf(!hasData)('CrossRE comes in whole', async () => {
  const path = data('crossre/ai-train.json')
  const given = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map(
      (line) =>
        JSON.parse(line) as { sentence: string[]; relations: [number, number, number, number, string][] },
    )
  const expected = given.flatMap(({ sentence, relations }) =>
    relations.map(([a, b, c, d, label]) =>
      [sentence.slice(a, b + 1).join(' '), label, sentence.slice(c, d + 1).join(' ')].join(' | '),
    ),
  )
  expect(new Set((await readReported(path)).statements)).toEqual(new Set(expected))
})

test('a class is taken from its own field, and not from the tool’s words, an id or the head’s type', async () => {
  const read = async (toRecord: (n: number) => object) => {
    const lines = [1, 2, 3, 4, 5, 6].map((n) => JSON.stringify(toRecord(n)))
    const { documents, statements } = await readReported(scratchFile('a.jsonl', lines.join('\n')))
    return [statements[0], ...documents[0].mentions.map(({ type, entity }) => entity?.id ?? type)]
  }
  const text = (n: number) => `Drug${n} at 5 mg helps.`
  const [drug, dose] = [
    (n: number) => ({ text: `Drug${n}`, start: 0, end: 5 }),
    { text: '5 mg', start: 9, end: 13 },
  ]
  expect(
    await read((n) => ({
      text: text(n),
      objects: [
        { id: `ck${n}a`, name: 'DRUG', kind: 'TextEntity', location: drug(n) },
        { id: `ck${n}b`, name: 'DOSE', kind: 'TextEntity', location: dose },
        { id: `ck${n}c`, name: 'DOSE', kind: 'TextEntity', location: { text: 'helps', start: 14, end: 19 } },
      ],
      relationships: [{ label: 'dose_of', source: `ck${n}a`, target: `ck${n}b` }],
    })),
  ).toEqual(['Drug1 | dose_of | 5 mg', 'DRUG', 'DOSE', 'DOSE'])
  const [nested] = await read((n) => ({
    text: text(n),
    entities: [
      { ...drug(n), type: 'GENERIC', attributes: [{ ...dose, type: 'DOSAGE', relationshipType: 'DOSAGE' }] },
    ],
  }))
  expect(nested).toBe('Drug1 | DOSAGE | 5 mg')
  expect(
    await read((n) => ({
      sentence: text(n),
      relation: 'dose_of',
      head: { ...drug(n), type: `Q${n}0` },
      tail: { ...dose, type: 'Q7' },
    })),
  ).toEqual(['Drug1 | dose_of | 5 mg', 'Q10', 'Q7'])
})
