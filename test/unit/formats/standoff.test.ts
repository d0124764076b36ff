import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { getFormat } from '../../../main/formats/catalogue.ts'
import { surfacesOf } from '../../support/awkward.ts'
import { scratchFile } from '../../support/files.ts'
import { readContent, readCorpus, statementsOf, writeCorpus } from '../../support/formats.ts'

const linesOf = (path: string) => readFileSync(path, 'utf8').trimEnd().split('\n')

describe('brat', () => {
  function read(text: string, lines: string[]) {
    const path = scratchFile('story.ann', lines.join('\r\n'))
    writeFileSync(path.replace(/ann$/, 'txt'), text)
    return readCorpus(path)
  }
  const text = '🦉 Acme (AC) bought north and south mills'
  const lines = [
    'R1\towns Arg1:T1 Arg2:T3',
    'T1\tFirm 2 6\tAcme',
    'T2\tFirm 8 10\tAC',
    'T3\tSite 19 24;35 40\tnorth mills',
    'T4\tBuy 12 18\tbought',
    'E1\tBuy:T4 Buyer:T1 Goods:T3',
    'R2\tcauses Arg1:E1 Arg2:T3',
    'R3\tOther Left:T2 Right:T3',
    '*\tAlias T1 T2',
    'A1\tDoubt R1 High',
    'M1\tNegation E1',
    'N1\tReference T1 Registry:7\tAcme Ltd',
    '#1\tAnnotatorNotes T2\tShort for Acme',
  ]

  test('reads gaps, relations and ids, and exports every line again', async () => {
    const { items, documents, problems } = await read(text, lines)
    expect(problems).toEqual([])
    expect(statementsOf(items)).toEqual([
      'Acme | owns | north mills',
      'bought | causes | north mills',
      'AC | - | north mills',
    ])
    expect(documents[0]?.mentions[0]?.entity).toEqual({ id: 'Registry:7', name: 'Acme Ltd' })
    const { files, losses } = await writeCorpus(getFormat('brat'), items)
    expect(linesOf(files[0]!).sort()).toEqual(lines.toSorted())
    expect(losses).toEqual({})
  })

  test('drops, and reports, what hangs on a rejected mention', async () => {
    const { items, documents } = await read(text, lines)
    documents[0]!.mentions[3]!.rejected = true
    const { files, losses } = await writeCorpus(getFormat('brat'), items)
    expect(linesOf(files[0]!).join()).not.toContain('E1')
    expect(losses['brat annotations of things that are gone']).toBe(2)
  })

  test.each([
    ['code points', '6 9'],
    ['UTF-16 units', '7 10'],
    ['a CRLF as one', '5 8'],
  ])('takes offsets that count %s', async (_, offsets) => {
    expect(surfacesOf((await read('🦉 a\r\n Ada', [`T1\tP ${offsets}\tAda`])).items)).toEqual(['Ada'])
  })

  test('lists broken lines and keeps the rest', async () => {
    const { items, problems } = await read(text, [
      lines[1]!,
      'T2\tFirm 8 10\tXY',
      'R1\tr Arg1:T1 Arg2:T9',
      '?',
    ])
    expect(surfacesOf(items)).toEqual(['Acme'])
    expect(problems.map(({ line }) => line)).toEqual([2, 3, 4])
  })

  test('names a missing text', async () => {
    await expect(readContent('alone.ann', lines[1]!)).rejects.toThrow('alone.txt, is not beside it')
  })
})

describe('PubTator', () => {
  const article = [
    '7|t|Tea and renal or hepatic failure.',
    '7|a|A deletion | harms.',
    '7\t0\t3\tTea\tChemical\tD1',
    '7\t8\t32\trenal or hepatic failure\tDisease\tD2|D3\trenal failure|hepatic failure',
    '7\t36\t44\tdeletion\tVariant\tc|DEL|4_5|',
    '7\t47\t52\tharms\tDisease\t-1',
    '7\tCID\tD1\tD3',
    '7\tAssociation\tc|DEL|4_5|\tD2\tNovel',
  ]
  const read = (lines: string[]) => readContent('articles.txt', lines.join('\r\n'))

  test('names the parts of a composite mention, and exports the same lines', async () => {
    const { items, documents } = await read(article)
    expect(documents[0]?.assertions?.map(({ head, tail }) => [head.name, tail.name])).toEqual([
      ['Tea', 'hepatic failure'],
      ['deletion', 'renal failure'],
    ])
    expect(documents[0]?.mentions.map(({ entity }) => entity?.id)).toEqual([
      'D1',
      'D2',
      'c|DEL|4_5|',
      undefined,
    ])
    const { path, losses } = await writeCorpus(getFormat('pubtator'), items)
    expect(linesOf(path)).toEqual(article.map((line) => line.replace('\t-1', '\t-')))
    expect(losses).toEqual({})
  })

  test('reads the same with spaces at the ends of its lines', async () => {
    const { items, problems } = await read(article.map((line) => `${line} `))
    expect([surfacesOf(items), problems]).toEqual([surfacesOf((await read(article)).items), []])
  })

  test('takes arguments written with their types, and an empty abstract', async () => {
    const { documents } = await read(['7|t|Tea', '7|a|', article[2]!, '7\ttreat\tChemical|D1\tD9'])
    expect(documents[0]?.text).toBe('Tea')
    expect(documents[0]?.assertions?.[0]?.head).toEqual({ id: 'D1', name: 'Tea' })
  })

  test("keeps another article's lines out", async () => {
    const { documents, problems } = await read([...article, '8\tCID\tD1\tD2', '9|a|No title.', '10|t|Fine.'])
    expect(documents.map(({ id, assertions }) => [id, assertions?.length])).toEqual([
      ['7', 2],
      ['10', 0],
    ])
    expect(problems.map(({ line }) => line)).toEqual([9, 10])
  })
})

describe('WebAnno TSV', () => {
  /** Rows are given with spaces for tabs. */
  const read = (layers: string[], ...lines: string[]) =>
    readContent(
      'story.tsv',
      ['#FORMAT=WebAnno TSV 3.3', ...layers, '', ...lines]
        .map((line) => (/^\d/.test(line) ? `${line.replaceAll(' ', '\t')}\t` : line))
        .join('\n'),
    )
  const layers = ['#T_SP=my.Thing|sure|kind', '#T_RL=my.Link|kind|BT_my.Thing']

  test('reads stacked, multi-token and sub-token spans, and escapes', async () => {
    const { items, documents, problems } = await read(
      layers,
      '#Text=🦉 New York_City ex-mayor',
      '1-1 0-2 🦉 _ _ _ _',
      String.raw`1-2 3-6 New true[1]|false[2] a\|b\[1\][1]|*[2] led\_by|* 1-4.1[0_1]|1-2[1_2]`,
      String.raw`1-3 7-16 York\_City true[1] a\|b\[1\][1] _ _`,
      '1-4 17-25 ex-mayor _ _ _ _',
      '1-4.1 20-25 mayor true Role _ _',
    )
    expect(problems).toEqual([])
    expect(documents[0]?.mentions.map(({ type }) => type)).toEqual(['a|b[1]', '', 'Role'])
    const statements = ['mayor | led_by | New York_City', 'New York_City | ? | New']
    expect(statementsOf(items)).toEqual(statements)
    const { files } = await writeCorpus(getFormat('webanno'), items)
    expect(linesOf(files[0]!)).toContain('#Text=🦉 New York_City ex-mayor')
    expect(statementsOf((await readCorpus(files[0]!)).items).sort()).toEqual(statements.sort())
  })

  test('reads chains, and spans across sentences and lines', async () => {
    const { items } = await read(
      ['#T_CH=my.Coref|referenceRelation|referenceType'],
      '#Text=Dr.',
      '1-1 0-3 Dr. same->1-1 name[1]',
      '',
      '#Sentence.id=2',
      '#Text=Ada',
      '#Text=she',
      '2-1 4-7 Ada same->1-1 name[1]',
      '2-2 8-11 she *->1-2 pronoun[1]',
    )
    expect(statementsOf(items)).toEqual(['Dr.\nAda | same | she'])
  })

  test('takes no slot for a type, and reads relations between bare tokens', async () => {
    const { items, documents } = await read(
      ['#T_SP=my.Event|ROLE_my.Event:args_my.Link|my.Event', '#T_RL=my.Dep|flag|value|BT_core.Token'],
      '#Text=Ada ran',
      '1-1 0-3 Ada _ _ true nsubj 1-2',
      '1-2 4-7 ran agent;theme 1-1;1-1 _ _ _',
    )
    expect(documents[0]?.mentions.map(({ type }) => type)).toEqual(['Event', '', ''])
    expect(statementsOf(items)).toEqual(['ran | nsubj | Ada'])
  })

  test('lists broken rows and keeps the rest', async () => {
    const { items, problems } = await read(
      layers,
      '#Text=Ada ran',
      '1-1 0-3 Ada true P r 9-9',
      '1-2 4-7 sat _ _ _ _',
    )
    expect(surfacesOf(items)).toEqual(['Ada'])
    expect(problems.map(({ line }) => line).sort()).toEqual([6, 7])
  })
})
