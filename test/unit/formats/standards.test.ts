/** BioC, DDI's XML, SemEval-2018's, the BioNLP tasks' files and ChemProt's tables. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { listSources } from '../../../main/features/corpus/import/sources.ts'
import { getFormat } from '../../../main/formats/catalogue.ts'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { root, scratchFile, scratchFolder } from '../../support/files.ts'
import { readContent, readCorpus, statementsOf, writeCorpus } from '../../support/formats.ts'
import { chemprotTables, inlineXmlFiles, richBioc, richDdi, taskFiles } from '../../support/standards.ts'
import { folderWith, readAll } from '../../support/tools.ts'

const assertionsOf = (documents: DocumentRecord[]) =>
  documents.flatMap(({ assertions = [] }) =>
    assertions.map(({ head, relation, tail }) => `${head.name} | ${relation} | ${tail.name}`),
  )
const read = (name: string, content: string | Buffer) => readAll(scratchFile(name, content))

test.each([
  ['bioc.json', ['Aspirin/Chemical'], []],
  ['bioc.xml', ['Zorex/Chemical', 'fever/Disease'], ['Zorex | CID | fever']],
  ['ddi.xml', ['Zorex/drug', 'Belcin/drug'], ['Zorex | effect | Belcin']],
  ['inception-cas.json', ['Ada Lovelace/Person'], []],
  ['inception.xmi', ['Mara Voss/PER', 'Kitewell/ORG'], ['Mara Voss | founded | Kitewell']],
  ['three-tsv', ['Zorex/CHEMICAL', 'BEL2/GENE'], ['Zorex | INHIBITOR | BEL2']],
  ['xml-and-list', ['bamboo rods/', 'light frame/'], ['bamboo rods | USAGE | light frame']],
])('%s comes in with its mentions and relations', async (name, mentions, relations) => {
  const found = await readAll(join(root, 'test/fixtures/cases/standards', name))
  expect([found.documents.length, found.problems, found.mentions]).toEqual([1, [], mentions])
  expect([...found.statements, ...assertionsOf(found.documents)]).toEqual(relations)
})

describe('BioC', () => {
  const mention = (id: string, text: string, offset: number, length: number, infons = {}) => ({
    id,
    text,
    infons: { type: 'Thing', ...infons },
    locations: [{ offset, length }],
  })
  const readJson = (value: unknown) => read('a.json', JSON.stringify(value))

  test('reads composite and discontinuous mentions, both kinds of relation, and fields', async () => {
    const { mentions, statements, documents, passedOver, problems } = await read('a.xml', richBioc)
    expect(problems).toEqual([])
    expect(mentions).toEqual(['Tea/Chemical', 'renal or hepatic failure/Disease', 'left ear/Organ'])
    expect(documents[0]?.mentions.map(({ entity }) => entity?.id)).toEqual(['D1', 'D2', undefined])
    expect([statements, assertionsOf(documents)]).toEqual([
      ['Tea | harms | left ear'],
      ['Tea | Association | renal failure'],
    ])
    expect(documents[0]?.fields).toEqual({
      title: 'Tea and renal or hepatic failure',
      year: '1999',
      journal: 'Tea & Health',
    })
    expect(passedOver).toEqual({
      'annotations with no place in the text': 1,
      'parts of composite mentions, which only name their entities': 1,
    })
  })

  test.each(['out.xml', 'out.json'])('exports %s with the passages at their own offsets', async (name) => {
    const first = await read('a.xml', richBioc)
    const path = join(scratchFolder(), name)
    await getFormat('bioc').write!(first.items, path, { lose: (what) => expect.fail(what) })
    const written = readFileSync(path, 'utf8')
    expect(written).toMatch(
      name.endsWith('xml') ? /<location offset="46".*"novel">No/s : /"offset":46.*"novel":"No"/,
    )
    const second = await readAll(path)
    for (const part of ['mentions', 'statements', 'problems'] as const)
      expect(second[part]).toEqual(first[part])
    expect(second.documents[0]?.fields).toEqual(first.documents[0]?.fields)
  })

  test.each([
    ['characters', 4, 8],
    ['bytes', 5, 13],
    ['UTF-16 units', 4, 9],
  ])('counts %s where the annotations show that', async (_, second, offset) => {
    const passages = [
      { offset: 0, text: 'Zoë' },
      { offset: second, text: '🦉 α tea', annotations: [mention('1', 'tea', offset, 3)] },
    ]
    expect(await readJson({ id: 1, passages })).toMatchObject({ mentions: ['tea/Thing'], problems: [] })
  })

  test('keeps sentences, each with its own annotation ids, and lists what is broken', async () => {
    const sentence = (offset: number, text: string, cited: string) => ({
      offset,
      text,
      annotations: [mention('1', text.slice(0, 2), offset, 2), mention('2', text.slice(7, 9), offset + 7, 2)],
      relations: [{ infons: { relation: 'met' }, nodes: [{ refid: '1' }, { refid: cited }] }],
    })
    const sentences = [
      sentence(0, 'Al met Bo', '2'),
      sentence(10, 'Cy met Di', '2'),
      sentence(20, 'Ed met Fu', '9'),
    ]
    const passage = { offset: 0, sentences, annotations: [mention('5', 'Gil', 0, 3)] }
    const { statements, problems, documents } = await readJson([{ documents: [{ passages: [passage] }] }])
    expect(statements).toEqual(['Al | met | Bo', 'Cy | met | Di'])
    expect(documents).toMatchObject([
      { complete: false, sentences: [{ start: 0 }, { start: 10 }, { start: 20 }] },
    ])
    expect(problems).toEqual([
      'in document 1, annotation 5 should be "Gil", but the text there is "Al ".',
      'in document 1, a relation cites 9, which is no annotation of its document.',
    ])
  })

  test.each([
    [{ role1: { identifier: 'MESH:D1' }, role2: { identifier: '1' } }],
    [{ role2: 'Thing|1', role1: 'Thing|MESH:D1' }],
  ])("takes PubTator 3's roles, and not its node: %j", async (roles) => {
    const annotations = [
      mention('0', 'KIT', 9, 3, { identifier: '1' }),
      mention('1', 'Tea', 0, 3, { identifier: 'MESH:D1' }),
    ]
    const relations = [
      { infons: { score: '0.9', ...roles, type: 'Bind' }, nodes: [{ refid: '0', role: '1,0' }] },
    ]
    const passages = [{ offset: 0, text: 'Tea hits KIT', annotations }]
    const { documents } = await readJson({
      PubTator3: [
        { id: 1, passages, relations, journal: 'J' },
        { id: 2, passages },
      ],
    })
    expect(assertionsOf(documents)).toEqual(['Tea | Bind | KIT'])
    expect(documents).toMatchObject([{ complete: false, fields: { journal: 'J' } }, { complete: false }])
  })
})

test('BioC nodes may cite concepts, one of them with no mention', async () => {
  const nodes = '<node refid="D1" role="Chemical"/><node refid="D9" role="Disease"/>'
  const { documents } = await read(
    'a.xml',
    richBioc.replace(/<infon key="entity1">.*?D2<\/infon>(.*)(?=<\/relation>)/, `$1${nodes}`),
  )
  expect(assertionsOf(documents)).toEqual(['Tea | Association | D9'])
})

describe('XML', () => {
  test('is read in the encoding that it declares', async () => {
    const xml = richDdi.replace('UTF-8', 'ISO-8859-1').replaceAll('Zorex', 'Zoréx')
    expect((await read('a.xml', Buffer.from(xml, 'latin1'))).mentions).toContain('Zoréx/brand')
  })

  test.each([
    [
      'entities',
      richBioc.replace(/SYSTEM "BioC.dtd"/, '[<!ENTITY a "b"><!ENTITY b "&a;&a;">]'),
      'line 2: it declares XML entities',
    ],
    ['a missing end', richDdi.slice(0, -30), 'cut short'],
    ['a wrong closing tag', richDdi.replace('</sentence>', '</other>'), 'line 11: the XML is not valid'],
    ['deep nesting', richDdi.replace('<pair', `${'<a>'.repeat(3000)}<pair`), 'nested more than 2,000 deep'],
  ])('with %s is refused', (_, xml, cause) => expect(readContent('a.xml', xml)).rejects.toThrow(cause))

  test('is streamed with no attribute or line break cut in two', async () => {
    const text = 'a > b &amp; c. '.repeat(400)
    const document = `<document>\r\n<sentence text="${text}Zorex">\r\n<entity charOffset="4400-4404" text="Zorex"/></sentence></document>\r\n`
    const xml = `<corpus>${document.repeat(100)}</corpus>`
    const { documents, problems } = await readContent('a.xml', xml)
    expect(documents.flatMap(({ mentions }) => mentions)).toHaveLength(100)
    expect(problems).toEqual([])
  })
})

describe('DDI', () => {
  test('reads gaps, and each pair with its label and id', async () => {
    const { mentions, statements, documents } = await read('a.xml', richDdi)
    expect(mentions).toEqual(['Loop diuretics/group', 'thiazide diuretics/group', 'Zorex/brand'])
    expect(statements).toEqual([
      'Loop diuretics | - | thiazide diuretics',
      'Loop diuretics | effect | Zorex',
      'thiazide diuretics | interaction | Zorex',
    ])
    expect(documents).toMatchObject([
      { id: 'd1', fields: { origId: 'Zorex' }, pairs: [{ id: 'p0' }, { id: 'p1' }, { id: 'p2' }] },
    ])
  })

  test.each([
    ['<interaction e1="b" e2="a" type="PPI"/>', ['BEL | PPI | ZOR'], true],
    ['<interaction e1="a" e2="b" type="None"/>', ['ZOR | interaction | BEL'], true],
    ['<pair e1="a" e2="b" interaction="True"/>', ['ZOR | interaction | BEL'], true],
    ['<pair e1="a" e2="b"/>', ['ZOR | ? | BEL'], false],
    ['<pair e1="a" e2="c" ddi="true"/>', [], false],
  ])('reads %s, with ends that are excluded', async (relation, statements, complete) => {
    const entities =
      '<entity id="a" charOffset="0-3" text="ZOR"/><entity id="b" charOffset="10-13" text="BEL"/>'
    const xml = `<corpus><document><sentence text="ZOR binds BEL.">${entities}${relation}</sentence></document></corpus>`
    expect(await read('a.xml', xml)).toMatchObject({ statements, documents: [{ complete }] })
  })
})

describe('SemEval-2018', () => {
  test('reads a reversed relation, also from the list alone', async () => {
    const folder = folderWith(inlineXmlFiles)
    for (const path of [folder, join(folder, 'a.txt')])
      expect(await readAll(path)).toMatchObject({
        statements: ['rods | PART_WHOLE | Kites'],
        documents: [{ text: 'Kites\n\nWe use rods & silk.', complete: true }],
      })
  })

  test('leaves the pairs unlabelled without the list', async () => {
    expect((await readAll(join(folderWith(inlineXmlFiles), 'a.xml'))).documents).toMatchObject([
      { complete: false, pairs: [] },
    ])
  })
})

describe('BioNLP', () => {
  test('reads events, equivalences and normalisations', async () => {
    const { mentions, statements, documents, problems, passedOver } = await readAll(folderWith(taskFiles))
    expect([mentions, problems]).toEqual([
      ['Zorin/Protein', 'ZOR/Protein', 'BEL2/Protein', 'binds/Binding', 'soil/Habitat'],
      [],
    ])
    expect(statements).toEqual([
      'binds | Theme | Zorin',
      'binds | Theme | BEL2',
      'BEL2 | Lives_In | soil',
      'binds | Theme | ZOR',
    ])
    expect(documents[0]?.mentions.slice(1, 3).map(({ entity }) => entity)).toEqual([
      { name: 'Zorin' },
      { id: 'NCBI_Taxonomy:562', name: 'BEL2' },
    ])
    expect(passedOver).toEqual({
      'titles and paragraphs that are marked as entities': 1,
      'attributes, which only a brat export holds': 1,
    })
  })

  test('joins files whose extensions are in capitals', async () => {
    const files = Object.entries(taskFiles).map(([name, text]) => [
      name.replace(/a2|txt/, (found) => found.toUpperCase()),
      text,
    ])
    expect((await readAll(folderWith(Object.fromEntries(files)))).statements).toHaveLength(4)
  })

  test('keeps its relations through a brat export', async () => {
    const { items, statements } = await readAll(folderWith(taskFiles))
    const { files } = await writeCorpus(getFormat('brat'), items)
    expect(statementsOf((await readCorpus(files[0]!)).items)).toEqual(statements)
  })
})

describe('ChemProt', () => {
  const statements = ['Zorex | INHIBITOR | BEL2']

  test('finds each set of tables by its ids, whatever the files are called', async () => {
    const other = Object.entries(chemprotTables).map(([name, rows]) => [
      `${name}.dat`,
      rows.replace(/^11/gm, '12').replace('INHIBITOR', 'AGONIST'),
    ])
    const found = await readAll(
      folderWith({
        ...chemprotTables,
        ...Object.fromEntries(other),
        'gold.tsv': '11\tCPR:4\tArg1:T1\tArg2:T2\n',
      }),
    )
    expect([found.problems, found.statements]).toEqual([[], [...statements, 'Zorex | AGONIST | BEL2']])
    expect(found.mentions.slice(0, 3)).toEqual(['Zorex/CHEMICAL', 'BEL2/GENE-Y', 'KIT1/GENE-N'])
    expect(found.passedOver['relations that another table gives too']).toBe(1)
  })

  test('reads the files that are given, and seeks the others beside a lone one', async () => {
    const folder = folderWith(chemprotTables)
    const [a, b, c] = ['a.tsv', 'b.tsv', 'c.tsv'].map((name) => join(folder, name))
    expect(await listSources({ paths: [c!, a!, b!] })).toMatchObject([{ path: b, together: [c, a] }])
    expect((await readCorpus(b!, { together: [a!] })).documents).toMatchObject([
      { complete: false, pairs: [] },
    ])
    for (const path of [b!, c!]) expect((await readAll(path)).statements).toEqual(statements)
  })

  test('reads the tables as a spreadsheet saves them', async () => {
    const saved = Object.entries(chemprotTables).map(([name, rows]) => [
      name,
      rows
        .replace(/^11/gm, '11.0')
        .replace(/[^\t\n]+/g, '"$&"')
        .replaceAll('\t', ','),
    ])
    expect(await readAll(folderWith(Object.fromEntries(saved)))).toMatchObject({ statements, problems: [] })
  })

  test('says which table is missing, and lists rows of unknown articles', async () => {
    await expect(read('b.tsv', chemprotTables['b.tsv'])).rejects.toThrow(
      'together with the table of abstracts',
    )
    const folder = folderWith({
      ...chemprotTables,
      'b.tsv': `${chemprotTables['b.tsv']}99\tT1\tGENE\t0\t1\tA\n`,
    })
    expect(await readAll(folder)).toMatchObject({ statements, problems: ['the article 99 has no abstract.'] })
  })
})
