/** UIMA's CAS in XMI and JSON, and INCEpTION's archives. */
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchFile, scratchFolder } from '../../support/files.ts'
import { annotatedXmi, casElement, richXmi, makeXmi } from '../../support/standards.ts'
import { makeZip } from '../../support/zip.ts'
import { folderWith, readAll } from '../../support/tools.ts'

const read = (name: string, content: string | Buffer, features?: string[]) =>
  readAll(scratchFile(name, content), features)

const typeSystem = (...types: [name: string, ...features: string[]][]) =>
  `<typeSystemDescription><types>${types
    .map(([name, ...features]) => {
      const described = features.map((feature) => {
        const range = /^[A-Z]/.test(feature) ? 'uima.tcas.Annotation' : 'uima.cas.String'
        return `<featureDescription><name>${feature}</name><rangeTypeName>${range}</rangeTypeName></featureDescription>`
      })
      return `<typeDescription><name>webanno.custom.${name}</name><features>${described.join('')}</features></typeDescription>`
    })
    .join('')}</types></typeSystemDescription>`
const bothLayers = typeSystem(['Span', 'label'], ['Relation', 'Governor', 'Dependent', 'label'])

describe('XMI', () => {
  test('gives mentions, labels, tokens, a tree and fields, and counts the rest', async () => {
    const { mentions, statements, documents, passedOver, problems } = await read('a.xmi', richXmi)
    expect([mentions, problems]).toEqual([['Ada/PER', 'Bo/Person', 'met/Event'], []])
    expect(statements).toEqual(['Ada | met | Bo', 'Ada | knows | Bo'])
    expect(documents).toMatchObject([
      { name: 'a', fields: { genre: 'letter' }, mentions: [{ entity: { id: 'Q1' } }, {}, {}] },
    ])
    expect(documents[0]?.sentences?.[0]?.tokens).toMatchObject([
      { head: 2 },
      { deprel: 'nsubj' },
      { head: -1, xpos: 'VBD' },
      { head: 2 },
    ])
    expect(passedOver).toEqual({ 'links of the slot Event.args': 2, 'values of the feature Link.note': 1 })
  })

  test('takes a feature that is named, also inside an archive', async () => {
    const { statements } = await read('a.zip', makeZip({ 'a.xmi': richXmi }), ['Link.note'])
    expect(statements).toEqual(['Ada | sure | Bo'])
  })

  test('reads chains, and leaves out a deleted annotation and another view', async () => {
    const xmi = makeXmi(
      'Ada said she left',
      casElement('custom:Link', 2, 0, 3, 'next="3" referenceType="name" referenceRelation="same"'),
      casElement('custom:Link', 3, 9, 12),
      '<custom:Chain xmi:id="4" sofa="1" first="2"/>',
      '<custom:Span xmi:id="5" begin="4" end="8"/>',
      '<custom:Span xmi:id="6" sofa="7" begin="0" end="2"/>',
    )
    expect(await read('a.xmi', xmi)).toMatchObject({
      mentions: ['Ada/name', 'she/'],
      statements: ['Ada | same | she'],
      passedOver: { 'annotations of other views': 1 },
    })
  })

  test.each([
    [bothLayers, true],
    [typeSystem(['Span', 'label']), false],
  ])('asks its type system whether relations were annotated: %#', async (types, complete) => {
    const { documents } = await readAll(folderWith({ 'a.xmi': annotatedXmi(), 'TypeSystem.xml': types }))
    expect(documents).toMatchObject([{ complete }])
  })

  test('lists a relation to nothing, and then takes no silence for "no relation"', async () => {
    const { problems, documents } = await read(
      'a.xmi',
      annotatedXmi('joined').replace('Governor="2"', 'Governor="9"'),
    )
    expect([problems, documents[0]?.complete]).toEqual([
      ['relation 4 cites an annotation that is not there.'],
      false,
    ])
  })
})

describe('JSON', () => {
  const sofa = { '%ID': 1, '%TYPE': 'uima.cas.Sofa', sofaID: '_InitialView', sofaString: '🦉 é Bo' }

  test.each([
    [undefined, 2, 5],
    [undefined, 1, 4],
    ['UTF-32', 1, 4],
    ['UTF-8', 4, 8],
  ])(
    'counts offsets as its header says, or as alone fits the words: %s, %i',
    async (encoding, owlEnd, begin) => {
      const structures = [
        { '%ID': 2, '%TYPE': 'my.Span', '@sofa': 1, end: owlEnd, '@labels': 4 },
        { '%ID': 3, '%TYPE': 'my.Span', '@sofa': 1, begin, end: begin + 2 },
        { '%ID': 4, '%TYPE': 'uima.cas.StringArray', '%ELEMENTS': ['Bird'] },
        { '%ID': 5, '%TYPE': 'my.Link', '@sofa': 1, '@Governor': 3, '@Dependent': 2, label: 'feeds' },
        sofa,
      ]
      const cas = { '%HEADER': { 'offset-encoding': encoding }, '%FEATURE_STRUCTURES': structures }
      expect(await read('a.json', JSON.stringify(cas))).toMatchObject({
        mentions: ['🦉/Bird', 'Bo/'],
        statements: ['Bo | feeds | 🦉'],
      })
    },
  )

  test('reads the legacy form', async () => {
    const cas = {
      _context: { _types: { Span: { _id: 'my.Span' } } },
      _views: {
        _InitialView: {
          Span: [2, 3, { sofa: 1, begin: 3, end: 4, label: 'C' }],
          Link: [{ sofa: 1, Governor: 2, Dependent: 3, label: 'eyes' }],
        },
      },
      _referenced_fss: {
        1: { _type: 'Sofa', sofaString: sofa.sofaString },
        2: { _type: 'Span', sofa: 1, end: 2, label: 'A' },
        3: { _type: 'Span', sofa: 1, begin: 5, end: 7, label: 'B' },
      },
    }
    expect(await read('a.json', JSON.stringify(cas))).toMatchObject({
      mentions: ['🦉/A', 'é/C', 'Bo/B'],
      statements: ['🦉 | eyes | Bo'],
    })
  })
})

describe('a project', () => {
  const inner = (name: string, relation?: string) =>
    makeZip({ [`${name}.xmi`]: annotatedXmi(relation), 'TypeSystem.xml': bothLayers })
  const files = {
    'source/note': 'Mara joined Kitewell',
    'source/untouched.txt': 'Nobody has opened this.',
    'annotation/note/INITIAL_CAS.zip': inner('INITIAL_CAS'),
    'annotation/note/anna.zip': inner('anna', 'founded'),
    'annotation/note/webanno3259911804369export.zip': inner('ben'),
    'annotation_ser/note/anna.ser': '',
    'curation/note/CURATION_USER.zip': inner('CURATION_USER', 'works_for'),
    'exportedproject.json': JSON.stringify({
      source_documents: [{ name: 'note', state: 'CURATION_FINISHED' }],
    }),
  }
  const unpack = () => {
    const folder = scratchFolder()
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true })
      writeFileSync(join(folder, name), content)
    }
    return folder
  }
  const inFolder = Object.fromEntries(
    Object.entries(files).map(([name, content]) => [`export/${name}`, content]),
  )

  test.each([
    ['zipped', () => scratchFile('project.zip', makeZip(files))],
    ['zipped with its folder', () => scratchFile('project', makeZip(inFolder))],
    ['unpacked', unpack],
  ])('gives its annotators, its curation as gold and its sources, %s', async (_, make) => {
    const { documents, labels, statements, problems, passedOver } = await readAll(make())
    expect(documents.map(({ name, pairing }) => [name?.replace('source/', ''), pairing])).toEqual([
      ['note', 'all'],
      ['untouched.txt', 'raw'],
    ])
    expect(labels).toEqual(['anna: founded', 'curator: works_for', 'ben: null'])
    expect([statements, problems, passedOver]).toEqual([['Mara | works_for | Kitewell'], [], {}])
  })

  test('takes no vote from unfinished or locked work, and lists a damaged file', async () => {
    const states = { anna: 'FINISHED', ben: 'IN_PROGRESS', cy: 'IGNORE' }
    const record = {
      source_documents: [],
      annotation_documents: Object.entries(states).map(([user, state]) => ({ name: 'n.txt', user, state })),
    }
    const archive = makeZip({
      'annotation/n.txt/anna.xmi': annotatedXmi('founded'),
      'annotation/n.txt/ben.xmi': annotatedXmi(),
      'annotation/n.txt/cy.xmi': annotatedXmi('left'),
      'annotation/n.txt/di.zip': 'cut',
      'exportedproject.json': JSON.stringify(record),
    })
    expect(await read('a.zip', archive)).toMatchObject({
      labels: ['anna: founded'],
      problems: [expect.stringContaining('damaged ZIP')],
    })
  })

  test("in INCEpTION's binary form alone is refused, with the way out", async () => {
    const archive = makeZip({
      'source/n.txt': 'Mara',
      'annotation_ser/n.txt/anna.ser': '',
      'exportedproject.json': '{}',
    })
    await expect(read('a.zip', archive)).rejects.toThrow('as the secondary format')
  })

  test('is not unpacked past the sizes that it states', async () => {
    const withSize = (size: number) => {
      const archive = makeZip({ 'a.xmi': richXmi }, { deflate: true })
      archive.writeUInt32LE(size, archive.lastIndexOf('PK\x01\x02') + 24)
      return read('a.zip', archive)
    }
    await expect(withSize(100)).rejects.toThrow('damaged')
    await expect(withSize(2 ** 29)).rejects.toThrow('a.xmi unpacks to more than 400 MB')
    await expect(withSize(2 ** 32 - 2)).rejects.toThrow('it unpacks to more than 4000 MB')
  })
})
