import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { strFromU8, unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { getFormat } from '../../../main/formats/catalogue.ts'
import { walkXml } from '../../../main/formats/common/xml.ts'
import type { WriteOptions } from '../../../main/formats/format.ts'
import { toSheets, writeSheets } from '../../../main/formats/knowledge/spreadsheet.ts'
import { readWorkbook } from '../../../main/formats/tables/workbook.ts'
import type { CorpusItem, FactRecord } from '../../../shared/corpus.ts'
import { baseAddress } from '../../../shared/exports.ts'
import { relation } from '../../../shared/relations.ts'
import { scratchFolder } from '../../support/files.ts'
import { readCorpus, writeCorpus } from '../../support/formats.ts'

const names = ['=1+1', "'=A1", 'NA', 'say "hi"; <&>', 'bell\u0007 _x0041_ 😀', '007', 'a\\', '..']
const quotes = [
  {
    text: 'Ada;\nborn in London.',
    document: 'a.pdf',
    page: 3,
    fields: { date: '1815' },
    patterns: ['label'],
  },
  { text: 'Ada of London.', document: 'b.txt', patterns: [] },
]
const ada = { name: 'Ada', type: 'Person' }
const facts: FactRecord[] = [
  {
    head: ada,
    relation: 'P19',
    tail: { name: 'London', id: 'Q84' },
    status: 'accepted',
    confidence: 1,
    quotes,
  },
  { head: ada, relation: 'P19', tail: { name: 'Paris' }, status: 'pending', confidence: 0.25 },
  { head: ada, relation: 'P19', tail: { name: 'Atlantis' }, status: 'rejected', reason: 'false' },
  ...names.map((name): FactRecord => ({ head: { name }, relation: 'is near', tail: ada, status: 'seed' })),
]
const items: CorpusItem[] = [
  { kind: 'relation', relation: relation.parse({ name: 'P19', title: 'place of birth' }) },
  ...facts.map((fact) => ({ kind: 'fact', fact }) as const),
]
const write = (id: string) => writeCorpus(getFormat(id), items)

async function writeAsText(id: string, options: Partial<WriteOptions> = {}) {
  const path = join(scratchFolder(), 'facts')
  await getFormat(id).write!(items, path, { lose: () => undefined, ...options })
  return readFileSync(path, 'utf8')
}

test('a workbook has its three sheets and no formula, and is read back as the same facts', async () => {
  const { path } = await write('xlsx')
  const [, evidence, entities] = (await readWorkbook(path)).map(({ rows }) => rows.map(({ value }) => value))
  expect(evidence!.map((row) => row.slice(7))).toEqual([
    ['sentence', 'document', 'page', 'url', 'found_by', 'field_date'],
    ['Ada; born in London.', 'a.pdf', '3', '', 'label', '1815'],
    ['Ada of London.', 'b.txt', '', '', '', ''],
  ])
  expect(entities![1]).toEqual(['Ada', 'Person', '', '9', '1'])
  const sheet = strFromU8(unzipSync(readFileSync(path))['xl/worksheets/sheet1.xml']!)
  expect(sheet).toContain('state="frozen"')
  expect(sheet).not.toContain('<f>')

  const summarise = ({ head, relation, tail, status, confidence }: FactRecord) =>
    [head.name, relation, tail.name, tail.id, status, confidence].join()
  const read = await readCorpus(path)
  expect(read.problems).toEqual([])
  expect(read.facts.map(summarise)).toEqual(facts.map(summarise))
})

test('a table goes on in further sheets, and a text is cut to fit its cell', async () => {
  const [path, losses] = [join(scratchFolder(), 'long.xlsx'), [] as string[]]
  const sheets = toSheets('Facts', [{ name: 'text', read: String }], ['a', 'b', 'c'.repeat(40_000)], 2)
  await writeSheets(path, sheets, { lose: (what) => losses.push(what) })
  const read = await readWorkbook(path)
  expect(read.map(({ name, rows }) => [name, rows.map(({ value }) => value[0]!.length)])).toEqual([
    ['Facts', [4, 1, 1]],
    ['Facts 2', [4, 32_767]],
  ])
  expect(losses).toEqual([expect.stringContaining('32,767')])
})

test('GraphML marks pending facts, leaves out rejected ones, and keeps text as text', async () => {
  const { path, losses } = await write('graphml')
  const texts: string[] = []
  walkXml(readFileSync(path, 'utf8'), { text: (text) => texts.push(text) })
  expect(texts).toEqual(
    expect.arrayContaining([
      'say "hi"; <&>',
      'bell\uFFFD _x0041_ 😀',
      'place of birth (pending)',
      'Ada; born in London.\nAda of London.',
      '3\n',
      'Person',
    ]),
  )
  expect(texts).not.toContain('Atlantis')
  expect(losses).toMatchObject({ 'rejected facts': 1 })
})

test('Neo4j’s files have one line a record, arrays that line up, and the pending facts apart', async () => {
  const { path } = await write('neo4j')
  const [nodes, accepted, pending] = ['entities', 'facts', 'pending'].map((name) => {
    const text = readFileSync(join(path, `${name}.csv`), 'utf8')
    const records = parse<Record<string, string>>(text, { columns: true })
    expect(text.trimEnd().split('\n')).toHaveLength(records.length + 1)
    return records
  })
  expect(nodes![0]).toMatchObject({ 'key:ID': 'n1', name: 'Ada', ':LABEL': 'Person' })
  expect(nodes!.map(({ name }) => name)).toEqual([
    'Ada',
    'London',
    'Paris',
    ...names.with(4, 'bell  _x0041_ 😀'),
  ])
  expect(accepted![0]).toMatchObject({
    ':START_ID': 'n1',
    ':END_ID': 'n2',
    ':TYPE': 'PLACE_OF_BIRTH',
    'sentence:string[]': 'Ada; born in London.\u001FAda of London.',
    'page:int[]': '3\u001F0',
    'field_date:string[]': '1815\u001F',
  })
  expect(pending).toMatchObject([{ ':END_ID': 'n3', status: 'pending', 'confidence:double': '0.25' }])
})

test('RDF goes under the base address, and asserts only accepted facts', async () => {
  const triples = await writeAsText('n-triples', { baseAddress: 'https://example.org/kb' })
  const kb = 'https://example.org/kb'
  expect(triples).toContain(`<${kb}/name/Ada> <${kb}/relation/P19> <${kb}/id/Q84> .`)
  expect(triples).toContain(`_:fact1quote1 <${kb}/page> "3"^^`)
  expect(triples).toContain(`<${kb}/name/%2E%2E>`)
  expect(triples).not.toMatch(/urn:relata|Paris|Atlantis/)

  const turtle = await writeAsText('turtle')
  expect(turtle).toContain('name:Ada relation:P19 id:Q84 .')
  expect(turtle).toMatch(/rdf:object name:Paris ;\s+:status "pending" ;\s+:confidence "0.25"\^\^xsd:double/)
  expect(turtle).not.toMatch(/relation:P19 name:Paris|Atlantis/)
})

test.each(['example.org', 'https://', 'https://a.org/b c', 'https://a.org/>'])(
  '%s is no base address',
  (text) => expect(baseAddress.safeParse(text).success).toBe(false),
)

test('the tables of facts have pages, fields, types and titles', async () => {
  const [row] = parse<object>(await writeAsText('facts-csv'), { columns: true, bom: true })
  expect(row).toMatchObject({
    head_type: 'Person',
    relation_title: 'place of birth',
    quoted_pages: '3\n',
    field_date: '1815\n',
  })
  const [line] = (await writeAsText('facts-jsonl')).split('\n')
  expect(JSON.parse(line!)).toMatchObject({
    headType: 'Person',
    relationTitle: 'place of birth',
    evidence: quotes,
  })
})
