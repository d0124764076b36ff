import { expect, test } from 'vitest'
import { scratchFile } from '../../support/files.ts'
import { readLinesAsTable, readReported, tableCase } from '../../support/tables.ts'

test.each([
  ['ent.csv', ['Aspirin | treats | headache']],
  ['hdr.tsv', ['Aspirin | treats | Headache', 'Insulin | treats | Diabetes']],
  ['headerless-zh.txt', ['李明 | 创办 | 风筝公司', '王芳 | 任职 | 青石银行', '赵雷 | 创办 | 远山书店']],
  ['chinese-header.csv', ['李明 | 同事 | 王芳']],
  ['e1-is-an-offset.csv', ['Zorex | cause | fever']],
  [
    'masked-sentences.tsv',
    ['@DRUG$ | mechanism | @DRUG$', '@DRUG$ | - | @DRUG$', '@DRUG$ | advise | @DRUG$'],
  ],
  ['masked-with-header.tsv', ['@GENE$ | related | @DISEASE$', '@DISEASE$ | - | @GENE$']],
  [
    'triples-head-tail-relation.tsv',
    [
      'Mara Voss | founded | Kitewell',
      'Ilo Brandt | founded | Ferrow',
      'Tessa Quill | works_for | Lumenix',
      'Oren Pike | works_for | Oakmint',
      'Bram Osk | founded | Brightloom',
    ],
  ],
])('%s is read by its contents, which is said', async (name, expected) => {
  const { statements, problems, notes } = await readReported(tableCase(name))
  expect([statements, problems]).toEqual([expected, []])
  expect(notes).not.toEqual([])
})

const founders = ['Ann Lee | founded | Acme', 'Bo | works for | Zed']

test.each([
  [['Person,Link,Company', 'Ann Lee,founded,Acme', 'Bo,works for,Zed']],
  [['Person\tAction\tCompany', 'Ann Lee\tfounded\tAcme', 'Bo\tworks for\tZed']],
  [['Ann Lee,founded,Acme', 'Bo,works for,Zed']],
  [['founded\tAnn Lee\tAcme', 'works for\tBo\tZed']],
  [['7\tAnn Lee\tfounded\tAcme', '8\tBo\tworks for\tZed']],
  [['0,1,2', 'Ann Lee,founded,Acme', 'Bo,works for,Zed']],
  [['source,target,type,weight', 'Ann Lee,Acme,founded,2', 'Bo,Zed,works for,1']],
  [['who,whom,predicate,notes', 'Ann Lee,Acme,founded,sure', 'Bo,Zed,works for,']],
  [
    [
      ',snippet,person,firm,kind',
      '0,Ann Lee founded Acme.,Ann Lee,Acme,founded',
      '1,Zed pays Bo.,Bo,Zed,works for',
    ],
  ],
  [['Ann Lee founded Acme.,Ann Lee,Acme,founded', 'Zed pays Bo.,Bo,Zed,works for']],
  [['Ann Lee\tAcme\tfounded\tAnn Lee founded Acme', 'Bo\tZed\tworks for\tBo works for Zed']],
  [
    [
      'sentence,target',
      '[E1]Ann Lee[/E1] founded [E2]Acme[/E2].,founded',
      '<obj>Zed</obj> pays <subj>Bo</subj>.,works for',
    ],
  ],
  [['founded\t<< Ann Lee >> founded [[ Acme ]] .', 'works for\t[[ Zed ]] pays << Bo >> .']],
  [
    [
      'text,label',
      '<PER>Ann Lee</PER> founded <ORG>Acme</ORG>.,founded',
      '[Bo](PER) is at [Zed](ORG).,works for',
    ],
  ],
])('the columns of %j are found', async (lines) => {
  const { statements, problems } = await readLinesAsTable(lines)
  expect([statements, problems]).toEqual([founders, []])
})

test.each([
  ['paris\tcapital_of\tfrance', 'lyon\tcity_in\tfrance', 'nice\tport_of\tfrance'],
  ['Ann\tOccupation\tpoet', 'Bo\tOccupation\tcook', 'Cy\tBorn\t1920'],
  ['heart\tpart of\tbody', 'wheel\tpart of\tcar'],
  ['drug\ttreats\tdisease', 'virus\tcauses\tdisease'],
])('triples such as %j keep their order and their first row', async (...lines) => {
  expect((await readLinesAsTable(lines)).statements).toEqual(
    lines.map((line) => line.replaceAll('\t', ' | ')),
  )
})

test('a column without a role is a field, and is not taken for labels or arguments', async () => {
  const pairs = await readLinesAsTable(['Report', 'text,head,tail,remarks', 'Ann met Bo.,Ann,Bo,checked'])
  expect([pairs.statements, pairs.passedOver, pairs.documents[0]?.fields]).toEqual([
    ['Ann | ? | Bo'],
    { 'rows above the header': 1 },
    { remarks: 'checked' },
  ])
  const texts = await readLinesAsTable(['title,author,type,text', 'Dust,Ann,poem,Ann wrote Dust in a week.'])
  expect(texts.documents.map(({ pairing }) => pairing)).toEqual(['raw'])
  expect(texts.documents[0]?.fields).toEqual({ title: 'Dust', author: 'Ann', type: 'poem' })
})

test('chosen columns join those that the header names, and one may be left out', async () => {
  const path = tableCase('e1-is-an-offset.csv')
  const read = async (columns: object) => (await readReported(path, { columns })).statements
  expect(await read({ head: 2, tail: 5 })).toEqual(['Zorex | cause | fever'])
  expect(await read({ relation: null })).toEqual(['Zorex | ? | fever'])
  await expect(read({ text: 20 })).rejects.toThrow('column 21 was chosen, but the table has only 9')
})

test('choosing columns keeps the first row of a table without a header', async () => {
  const columns = { head: 0, tail: 1, relation: 2, text: 3 }
  expect((await readReported(tableCase('headerless-zh.txt'), { columns })).statements).toHaveLength(3)
})

test('a table of titles and abstracts without a header is refused with its cause', () =>
  expect(readReported(tableCase('x_abstracts.tsv'))).rejects.toThrow('it has no header'))

test.each([
  [['name,city,country', 'Ann,Oslo,Norway', 'Bo,Rome,Italy'], 'its columns are "name", "city", "country"'],
  [['Ann met Bo in May.,Ann,Bo,person,friend'], 'any of the columns 4, 5 could hold the relation'],
])('%j is ambiguous', async (lines, cause) => {
  await expect(readLinesAsTable(lines)).rejects.toThrow(cause)
})

test.each([
  'Well, he smiled, and left.\nThen, she waved, and sat.\nSo, it ended, at last.',
  '\tAnn met Bo in the old town.\n\tThey talked for a long time.',
  'Use <b>bold</b> for <name> and [see below](a.html), as [Smith 2001] says.',
])('prose such as %j stays prose', async (content) => {
  expect((await readReported(scratchFile('a.txt', content))).format).toBe('text')
})

test.each([
  ['Satz;Objekt;Beziehung;Subjekt', 'Ann met Bo.;Bo;met;Ann', 'Ann | met | Bo'],
  ['Objet;Prédicat;Sujet', 'Bo;met;Ann', 'Ann | met | Bo'],
  ['Satz;Entität 1;Entität 2;Relation;Korrekt', 'Ann met Bo.;Ann;Bo;met;nein', 'Ann | - | Bo'],
  ['text;head;tail;relation', 'Ann met Bo.;Ann;Bo;keine Beziehung', 'Ann | - | Bo'],
])('a table in another language says the same: %s', async (header, row, statement) => {
  expect((await readLinesAsTable([header, row])).statements).toEqual([statement])
})

test.each([
  ['title,text,label', 'Monday,Ann met Bo in Leeds.,business', ['title', 'label']],
  ['From,To,Subject,Text', 'Cy,Di,Report,Ann met Bo in Leeds.', ['From', 'To', 'Subject']],
  ['Title,Abstract', 'On how two people came to meet,Ann met Bo in Leeds.', ['Title']],
  [
    'Name,Story',
    'On how two people came to meet,Ann met Bo in Leeds. They talked for an hour about the old mill and the new canal.',
    ['Name'],
  ],
])('a table of documents has no pairs, and keeps its other columns: %s', async (header, row, fields) => {
  const { documents, problems } = await readLinesAsTable([header, row])
  expect(problems).toEqual([])
  expect(documents).toMatchObject([{ pairing: 'raw', text: expect.stringContaining('Ann met Bo') }])
  expect(Object.keys(documents[0].fields!)).toEqual(fields)
})

test('each annotator’s rows label the same pairs, though they are far apart and have their own ids', async () => {
  const { documents } = await readLinesAsTable([
    'id,text,head,tail,relation,annotator',
    '1,Ann met Bo.,Ann,Bo,met,first',
    '2,Cy met Di.,Cy,Di,met,first',
    '3,Ann\u00a0met Bo.,Ann,Bo,knows,second',
    '4,Cy met Di.,Di,Cy,met,second',
  ])
  expect(documents.map(({ pairs }) => pairs[0].labels)).toMatchObject([
    [{ relation: 'met' }, { relation: 'knows', annotator: 'second' }],
    [{ reversed: false }, { reversed: true, annotator: 'second' }],
  ])
})

test('a row of totals states no fact', async () => {
  const { statements, problems } = await readLinesAsTable(['head,relation,tail', 'Ann,met,Bo', 'Total,1,1'])
  expect([statements, problems.length]).toEqual([['Ann | met | Bo'], 1])
})
