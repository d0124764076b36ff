import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import writeExcelFile from 'write-excel-file/node'
import { csv } from '../../../main/formats/csv.ts'
import { readSeeds } from '../../../main/formats/tables/lists.ts'
import { triples } from '../../../main/formats/triples.ts'
import type { FactRecord } from '../../../shared/corpus.ts'
import { data, hasData, scratchFile } from '../../support/files.ts'
import {
  asItems,
  mentionOf,
  readContent,
  readCorpus,
  statementsOf,
  writeCorpus,
} from '../../support/formats.ts'

const rows = [
  ['text', 'head', 'relation', 'tail'],
  ['Zoë, a poet, wrote "Dust".', 'Zoë', 'wrote', 'Dust'],
  ['Bo met Al; Al left.', 'Bo', 'no_relation', 'Al'],
  ['Annals say Ann left Oslo.', 'Ann', '', 'oslo'],
]
const expected = ['Zoë | wrote | Dust', 'Bo | - | Al', 'Ann | ? | Oslo']
const quoted = (delimiter: string, table = rows) =>
  table.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)).join('\n')
const sentences = (facts: FactRecord[]) =>
  facts.map(({ head, relation, tail, status }) => `${head.name} | ${relation} | ${tail.name} | ${status}`)

describe('a table of pairs', () => {
  test('finds names as whole words, closest together', async () => {
    const { items, documents } = await readContent('a.csv', quoted(','))
    expect(statementsOf(items)).toEqual(expected)
    expect(documents.map(({ mentions }) => mentions.map(({ spans }) => spans[0]?.start))).toEqual([
      [0, 20],
      [0, 7],
      [11, 20],
    ])
  })

  test.each([
    ['semicolons', 'a.csv', `sep=;\r\n${quoted(';')}`],
    ['bare tabs', 'a.txt', rows.map((row) => row.join('\t')).join('\r\n')],
    ['spaces after commas', 'a.csv', quoted(', ')],
    [
      'a title and blank rows',
      'a.csv',
      `\uFEFFSentences,,,\n,,,\n${quoted(',').replaceAll('\n', '\n\n')}\n,,,\n`,
    ],
    [
      'other names and order',
      'a.csv',
      quoted(',', [
        ['Object', 'Label', 'Entity 1', 'Sentence'],
        ...rows.slice(1).map(([text, head, label, tail]) => [tail!, label!, head!, text!]),
      ]),
    ],
    ['its header again', 'a.csv', quoted(',', [...rows.slice(0, 2), rows[0]!, ...rows.slice(2)])],
  ])('is the same with %s', async (_, name, content) => {
    expect(await readContent(name, content)).toEqual(await readContent('a.csv', quoted(',')))
  })

  test('takes tags or offsets, and lists the rows that fit neither', async () => {
    const content = `text,head,head_start,head_end,tail_start,tail_end,label
"<e1>Ann</e1>\r\nmet <e2>Bo</e2>",,,,,,met
🦉 Ann met Bo,,2.0,5,10,12,met
Ann met Bo,,0,2,8,9,met
Ann met Bo,Bo,0,3,8,10,met
Ann, too, met Bo,,0,3,14,16,met`
    const { items, problems } = await readContent('a.csv', content)
    expect(statementsOf(items)).toEqual(['Ann | met | Bo', 'Ann | met | Bo'])
    expect(problems.map(({ line, cause }) => `${line}: ${cause}`)).toEqual([
      expect.stringMatching(/^5: the head cuts a word/),
      '6: the head is "Bo", but its offsets give "Ann".',
      expect.stringMatching(/^7: the row has 9 cells where 7/),
    ])
  })

  test("joins neighbouring rows that are one pair's labels", async () => {
    const { documents } = await readContent(
      'a.csv',
      'text,head,tail,label,annotator\nAnn met Bo,Ann,Bo,met,first\nAnn met Bo,Bo,Ann,met,second',
    )
    expect(documents.map(({ pairs }) => pairs[0]?.labels)).toEqual([
      [
        { relation: 'met', reversed: false, annotator: 'first' },
        { relation: 'met', reversed: true, annotator: 'second' },
      ],
    ])
  })

  test.each([
    ['a.csv', 'text,head,tail\nAnn met Bo,Ann,Bo\n"Al met Bo,Al,Bo\nBo met Al,Bo,Al'],
    ['a.tsv', 'text\thead\ttail\nAnn met Bo\tAnn\tBo\n"Al met Bo\tAl\tBo\nBo met Al"\tBo\tAl'],
  ])('with a stray quote is refused (%s)', async (name, content) => {
    await expect(readContent(name, content)).rejects.toThrow('line 3: a cell opens with a quote')
  })

  test.each([
    ['with other names', [['Quote', 'Who', 'Did', 'What'], ...rows.slice(1)], 'Quote'],
    [
      'with no header',
      [['Zoë, a fine poet, once wrote Dust.', 'Zoë', 'wrote', 'Dust'], ...rows.slice(2)],
      'Column 1',
    ],
  ])('%s is read by its contents, or as it is mapped', async (_, table, firstName) => {
    const path = scratchFile('a.csv', quoted(';', table))
    const columns = { text: 0, head: 1, relation: 2, tail: 3 }
    expect(statementsOf((await readCorpus(path)).items)).toEqual(expected)
    expect(statementsOf((await readCorpus(path, { columns })).items)).toEqual(expected)
    const preview = await csv.previewMapping!(path, { columns, problem: expect.unreachable })
    expect([preview.mapping.roles.text, preview.fields[0]?.examples.length]).toEqual([firstName, 3])
  })

  test.each(['=1+2', '+1', '-1', '@sum', "'=1"])('keeps %s as text, and reads it back', async (cell) => {
    const text = `${cell} and so on`
    const corpus = asItems({
      text,
      pairing: 'given',
      mentions: [mentionOf(text, cell), mentionOf(text, 'on')],
      pairs: [{ e1: 0, e2: 1, labels: [{ relation: cell, reversed: false }] }],
    })
    const { path } = await writeCorpus(csv, corpus)
    expect(readFileSync(path, 'utf8')).toMatch(/^\uFEFFid,.*\r\n1,'[^,]+,'[^,]+,'[^,]+,on,/)
    const { items, documents } = await readCorpus(path)
    expect([documents[0]?.text, statementsOf(items)]).toEqual([text, statementsOf(corpus)])
  })
})

test('a column of text is raw documents, commas and all', async () => {
  const { documents } = await readContent('a.csv', 'Text\nAnn, a poet, left.\n"Bo; too."')
  expect(documents.map(({ text, pairing }) => [text, pairing])).toEqual([
    ['Ann, a poet, left.', 'raw'],
    ['Bo; too.', 'raw'],
  ])
})

describe('a workbook', () => {
  test('is read from the sheets that have a header, with numbers as text', async () => {
    const sheets = [
      { sheet: 'Notes', data: [['Made in May'], ['Not final']] },
      {
        sheet: 'Pairs',
        data: [
          ['My corpus'],
          [],
          ...rows,
          ['Al wrote 1984.', 'Al', 'wrote', 1984],
          ['Al left.', 'Al', 'met', 'Bo'],
        ],
      },
    ]
    const { items, problems, format } = await readContent('a.xlsx', await writeExcelFile(sheets).toBuffer())
    expect([format, statementsOf(items)]).toEqual(['xlsx', [...expected, 'Al | wrote | 1984']])
    expect(problems).toMatchObject([
      { line: 8, cause: 'in sheet "Pairs", the tail, "Bo", does not occur in the text.' },
    ])
  })

  test('that is cut short is refused', async () => {
    const bytes = await writeExcelFile(rows).toBuffer()
    await expect(readContent('a.xlsx', bytes.subarray(0, 200))).rejects.toThrow('it is damaged')
  })
})

describe('facts', () => {
  test.each([
    ['triples', 'a.txt', '# poets\n"Al" Bo\twrote\ttext\n\nsource\tisa\ttarget'],
    ['triples', 'a.tsv', 'Object\tPredicate\tSubject\tyear\ntext\twrote\t"Al" Bo\t1\ntarget\tisa\tsource\t2'],
    ['csv', 'a.csv', 'head,relation,tail\n"""Al"" Bo",wrote,text\nsource,isa,target'],
  ])('come from %s (%s)', async (id, name, content) => {
    const { format, facts } = await readContent(name, content)
    expect([format, sentences(facts)]).toEqual([
      id,
      ['"Al" Bo | wrote | text | accepted', 'source | isa | target | accepted'],
    ])
  })

  test('keep quotes around a name in triples', async () => {
    const fact: FactRecord = {
      head: { name: '"Heroes"' },
      relation: 'by',
      tail: { name: '-M-' },
      status: 'accepted',
    }
    const { path } = await writeCorpus(triples, [{ kind: 'fact', fact }])
    expect((await readCorpus(path)).facts).toEqual([fact])
  })

  test.skipIf(!hasData)('come from a real knowledge base, with their ids', async () => {
    const { facts, problems } = await readCorpus(data('hetionet/pairs.tsv'))
    expect([facts.length, problems, facts.every(({ head, tail }) => head.id && tail.id)]).toEqual([
      9676,
      [],
      true,
    ])
  })
})

describe('seeds', () => {
  test('may have a header, comments and blank lines', async () => {
    const path = scratchFile('a.tsv', '\uFEFFHead\tTail\r\n# mine\r\n Ann \tDust\t\r\n\r\nBo\tAsh')
    expect(await readSeeds(path)).toEqual([
      { head: 'Ann', tail: 'Dust' },
      { head: 'Bo', tail: 'Ash' },
    ])
  })

  test('are refused for a line without a tab', async () => {
    await expect(readSeeds(scratchFile('a.tsv', 'Ann\tDust\nBo, Ash'))).rejects.toThrow(
      'line 2: the line should be a head, a tab and a tail',
    )
  })
})
