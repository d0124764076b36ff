import { describe, expect, test } from 'vitest'
import { csv } from '../../../main/formats/csv.ts'
import { factsCsv } from '../../../main/formats/knowledge/tables.ts'
import { xlsx } from '../../../main/formats/xlsx.ts'
import { triples } from '../../../main/formats/triples.ts'
import type { FactRecord } from '../../../shared/corpus.ts'
import { scratchFile } from '../../support/files.ts'
import { asItems, mentionOf, writeCorpus } from '../../support/formats.ts'
import { readLinesAsTable, readReported, tableCase } from '../../support/tables.ts'

const relationsOf = (statements: string[]) => statements.map((statement) => statement.split(' | ')[1])

describe('labels', () => {
  test('in five spellings are one relation, and marks of an empty cell are no label', async () => {
    const { statements } = await readReported(tableCase('case.csv'))
    expect(relationsOf(statements)).toEqual([...Array<string>(5).fill('born in'), '-', '?', '?', '?', '?'])
  })

  test('of 0 beside a relation deny it', async () => {
    const { statements } = await readReported(tableCase('binary.csv'))
    expect(statements).toEqual(['Ann | born in | Rome', 'Ann | - | Oslo'])
  })

  test.each([
    ['label', ['NA', 'None', '\\N', '#REF!', 'met'], ['-', '-', '?', '?', 'met']],
    ['label', ['1.0', '0.0', ''], ['related', '-', '?']],
    ['knows', ['Yes', 'no'], ['knows', '-']],
    ['label', ['met', '0', 'DDI-false'], ['met', '-', '-']],
    ['label', ['0', '1', '2'], ['0', '1', '2']],
    ['label', ['positive', 'negative', 'neutral'], ['positive', 'negative', 'neutral']],
    ['relation,is_correct', ['met,TRUE', 'met,FALSE', 'met,'], ['met', '-', '?']],
    ['relation,relation_type', ['1,met', '0,met'], ['met', '-']],
  ])('under %s as %j', async (header, labels, expected) => {
    const rows = labels.map((label, row) => `Ann met Bo ${row} times.,Ann,Bo,${label}`)
    expect(relationsOf((await readLinesAsTable([`text,head,tail,${header}`, ...rows])).statements)).toEqual(
      expected,
    )
  })

  test('that deny one relation of a pair leave it the one that holds', async () => {
    const rows = ['owns,0', 'met,1', 'sued,0'].map((label) => `Ann met Bo.,Ann,Bo,${label}`)
    expect((await readLinesAsTable(['text,head,tail,relation,label', ...rows])).statements).toEqual([
      'Ann | met | Bo',
    ])
  })

  test('follow a column of directions', async () => {
    const { statements } = await readLinesAsTable([
      'text,e1,e2,label,direction',
      'Ann met Bo.,Ann,Bo,met,"(e2,e1)"',
    ])
    expect(statements).toEqual(['Bo | met | Ann'])
  })

  test('of 0 reject a fact', async () => {
    const { facts } = await readLinesAsTable(['head,relation,tail,label', 'Ann,met,Bo,1', 'Ann,met,Cy,0'])
    expect(facts.map(({ status }) => status)).toEqual(['accepted', 'rejected'])
  })

  test.each(['null', '1', 'no', 'unrelated'])(
    'of a relation named %s come back from an export',
    async (relation) => {
      const text = 'Ann met Bo.'
      const mentions = [mentionOf(text, 'Ann'), mentionOf(text, 'Bo')]
      const pairs = [{ e1: 0, e2: 1, labels: [{ relation, reversed: false }] }]
      const { path } = await writeCorpus(csv, asItems({ text, pairing: 'given', mentions, pairs }))
      expect((await readReported(path)).statements).toEqual([`Ann | ${relation} | Bo`])
    },
  )
})

describe('offsets', () => {
  test('without ends choose among the occurrences of a name', async () => {
    expect((await readReported(tableCase('start-offset-only.csv'))).starts).toEqual([
      [0, 28],
      [0, 18],
      [0, 9],
    ])
  })

  const all = 'head,tail,head_start,head_end,tail_start,tail_end'
  test.each([
    [all, 'Zoë,Ferrow,0,2,9,14'],
    [all, 'Zoë,Ferrow,1,3,10,15'],
    [all, 'Zoë,Ferrow,0,4,10,16'],
    [all, 'Zoë,Ferrow,0,1,2,3'],
    [all, 'Zoë,Ferrow,0E+00,3.0,9,１５'],
    ['head,tail,head_end,tail_end', 'Zoë,Ferrow,3,15'],
    ['head,tail,p,q', 'Zoë,Ferrow,1,10'],
    ['head_span,tail_span', '0-3,"[9, 15]"'],
    ['head_start,head_end,tail_start,tail_end', '0,2,9,14'],
    ['subj_start,subj_end,obj_start,obj_end', '0,0,2,2'],
  ])('under %s as %s', async (header, cells) => {
    const { statements, starts } = await readLinesAsTable([
      `text,${header}`,
      `Zoë left Ferrow so Ferrow Zoë said,${cells}`,
    ])
    expect([statements, starts]).toEqual([['Zoë | ? | Ferrow'], [[0, 9]]])
  })
})

test('names say which tag is the head, and must agree with the tags', async () => {
  const rows = ['Bo,Ann', 'Bo,Cy'].map((names) => `<e1>Ann</e1> met <e2>Bo</e2> and Cy.,${names},met`)
  const { statements, problems } = await readLinesAsTable(['text,head,tail,label', ...rows])
  expect(statements).toEqual(['Bo | met | Ann'])
  expect(problems).toMatchObject([
    { line: 3, cause: expect.stringContaining('the tags mark "Ann" and "Bo"') as string },
  ])
})

test.each([
  ['OBJ-CITY was home to SUBJ-PERSON SUBJ-PERSON .', 'SUBJ-PERSON SUBJ-PERSON | met | OBJ-CITY'],
  ['DRUG2 is slowed by DRUG1 and DRUG0 .', 'DRUG1 | met | DRUG2'],
  ['[GENE] is tied to [DISEASE] .', '[GENE] | met | [DISEASE]'],
])('the masks of %j are its pair', async (text, expected) => {
  expect((await readLinesAsTable(['sentence,label', `${text},met`])).statements).toEqual([expected])
})

test('masks that replaced the names are ordered by the types, or else by the text, which is said', async () => {
  const record = { text: '@PER$ joined @ORG$ last year.', head: 'Kitewell', tail: 'Mara', relation: 'hired' }
  const read = (more: object) => readReported(scratchFile('a.jsonl', JSON.stringify({ ...record, ...more })))
  const [typed, untyped] = [await read({ head_type: 'org', tail_type: 'per' }), await read({})]
  expect(typed.statements).toEqual(['@ORG$ | hired | @PER$'])
  expect(typed.notes.join()).not.toContain('Masks')
  expect(untyped.statements).toEqual(['@PER$ | hired | @ORG$'])
  expect(untyped.notes.join()).toContain('the first was taken')
})

describe('ids', () => {
  const idsOf = (facts: FactRecord[]) => facts.map(({ head, tail }) => [head.id, tail.id])

  test('that disagree with their names are left out', async () => {
    const { facts, notes } = await readReported(tableCase('ids.csv'))
    expect(idsOf(facts).flat().filter(Boolean)).toEqual([])
    expect(notes).toEqual([expect.stringContaining('The id 1 is given to both "Aspirin" and "Headache"')])
  })

  test('that agree are kept', async () => {
    const { facts } = await readLinesAsTable([
      'head_id,head,relation,tail_id,tail',
      '1,Ann Lee,met,2,Bo',
      '2,Bo,met,1,Lee',
    ])
    expect(idsOf(facts).flat()).toEqual(['1', '2', '2', '1'])
  })

  test('of NA are none', async () => {
    expect(idsOf((await readReported(tableCase('facts-na.csv'))).facts)).toEqual([
      ['Q47152', 'Q84'],
      [undefined, undefined],
      [undefined, undefined],
      [undefined, 'Q39121'],
    ])
  })
})

describe('a name like the mark of an empty cell', () => {
  test('stands if its case or its sentence shows that it is a name', async () => {
    const facts = await readLinesAsTable([
      'head,relation,tail',
      'Na,is a,metal',
      'Nan,is a,river',
      'Bo,born in,nan',
    ])
    expect([facts.statements, facts.problems.map(({ line }) => line)]).toEqual([
      ['Na | is a | metal', 'Nan | is a | river'],
      [4],
    ])
    const pairs = await readLinesAsTable(['text,head,tail,label', 'NA is in Africa.,NA,Africa,in'])
    expect(pairs.statements).toEqual(['NA | in | Africa'])
  })

  test.each([factsCsv, triples, xlsx])('comes back from $id', async (format) => {
    const fact: FactRecord = {
      head: { name: 'NA' },
      relation: 'is not',
      tail: { name: 'null' },
      status: 'accepted',
    }
    const { path } = await writeCorpus(format, [{ kind: 'fact', fact }])
    expect((await readReported(path)).facts).toEqual([fact])
  })
})

test('a quoted cell of triples may hold a line break, and a stray quote takes in no row', async () => {
  const { statements } = await readLinesAsTable(['"Ann', 'Lee"\tmet\tBo', 'Bo\tmet\t"Cy', 'Cy\tmet\tDi'])
  expect(statements).toEqual(['Ann\nLee | met | Bo', 'Bo | met | "Cy', 'Cy | met | Di'])
})

test('what looks like a tag in a rare row stays text', async () => {
  const texts = [
    'Ann wrote <name>x</name> there.',
    ...['a', 'b', 'c', 'd'].map((word) => `So ${word} is plain.`),
  ]
  expect((await readLinesAsTable(['text', ...texts])).documents.map(({ text }) => text)).toEqual(texts)
})
