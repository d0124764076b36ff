/** A PDF's text comes in reading order, with the page and the place of each line. */
import { describe, expect, test } from 'vitest'
import { composeText } from '../../../main/formats/pdf/text.ts'
import { createLineJoiner } from '../../../main/language/hyphenation.ts'
import { limits } from '../../../shared/limits.ts'
import { slice } from '../../../shared/text.ts'
import { data, hasData } from '../../support/files.ts'
import { readContent, readCorpus } from '../../support/formats.ts'
import { article, column, makePdf, type Printed } from '../../support/printed.ts'

const read = async (...made: Parameters<typeof makePdf>) =>
  (await readContent('a.pdf', makePdf(...made))).documents[0]!

const paragraphs = [
  'Lives of the Engineers',
  'Ada Lovelace was born in London, and she studied with a well-known mathematician. Her notes on the engine of Charles Babbage, which was a well-known design, made her famous.',
  'The notes were printed in 1843.',
  '2 Bridges',
  'Isambard Brunel built many bridges, and late in his life he worked with John Russell on a very large ship in Millwall.',
  'Name | Town | Year',
  'Brunel | Bristol | 1831',
  'Telford | Bangor | 1826',
  'Table 1: Bridges and their builders, by the year of the design.',
  'Thomas Telford was born in Scotland.',
  'George Stephenson moved to Newcastle and made engines for the railways of the north.',
]

test('an article is read over columns and pages, with its footnote and its table out of the way', async () => {
  const { text, markup, pages, fields } = await read(article)
  expect(text.split('\n\n')).toEqual(paragraphs)
  expect(markup!.map((span) => slice(text, span))).toEqual(['Lives of the Engineers', '2 Bridges'])
  expect(pages!.map(({ number, start }) => [number, text.slice(start, start + 5)])).toEqual([
    [1, 'Lives'],
    [2, 'John '],
  ])
  expect(fields).toEqual({ title: 'Lives of the Engineers', author: 'A. Writer', date: '2020-01-31' })
})

/** The text of pages, without a file. */
const compose = (...pages: readonly (readonly Printed[])[]) =>
  composeText(
    pages.map((page) => ({
      width: 600,
      height: 800,
      runs: page.map(({ size = 10, font, ...place }) => ({
        ...place,
        size,
        length: 0.6 * size * place.text.length,
        turns: 0,
        isBold: font === 'bold',
      })),
    })),
  ).text.split('\n\n')

describe('layout', () => {
  const prose = (name: string) => [
    `${name} was born in a small town and`,
    'went to school there until the age',
    'of twelve, and then went to work in',
    'a mill that stood by the old river.',
  ]

  test('columns that are drawn line by line across the page are still read one after the other', () => {
    const page = [...column(50, 100, prose('Ada')), ...column(320, 100, prose('Eve'))].sort(
      (a, b) => a.y - b.y,
    )
    expect(compose(page).join(' ')).toBe([...prose('Ada'), ...prose('Eve')].join(' '))
  })

  test('a cell of several lines stays in its row, whether cells are aligned by their tops or by their feet', () => {
    for (const drop of [0, 12]) {
      const rows = ['Ada', 'Eve', 'Tom'].flatMap((name, index) => [
        ...column(50, 100 + 30 * index + drop, [name]),
        ...column(150, 100 + 30 * index, ['Keeper of the', 'Royal Mint']),
        ...column(300, 100 + 30 * index + drop, ['Leeds']),
      ])
      expect(compose(rows)).toEqual(
        ['Ada', 'Eve', 'Tom'].map((name) => `${name} | Keeper of the Royal Mint | Leeds`),
      )
    }
  })

  test('a footnote in the type of the text does not divide a sentence', () => {
    const note = '1 The mill has since been pulled down.'
    const page = [
      ...column(50, 100, prose('Ada').slice(0, 2)),
      ...column(320, 100, prose('Ada').slice(2)),
      ...column(50, 700, [note]),
    ]
    expect(compose(page)).toEqual([prose('Ada').join(' '), note])
  })

  test('pages that say much the same lose none of it', () => {
    const lines = [1, 2, 3, 4].map((number) => `Poet ${number} was born in London.`)
    expect(compose(...lines.map((line) => column(50, 40, [line]))).join(' ')).toBe(lines.join(' '))
  })

  test('an accent joins its letter, a ligature is spelled out, and an exponent stays', () => {
    const page = [
      { text: 'K¨', x: 50, y: 100 },
      { text: 'ohler has a ﬁeld of 40 m', x: 56, y: 100 },
      { text: '2', x: 200, y: 96, size: 6 },
    ]
    expect(compose(page)).toEqual(['Köhler has a field of 40 m²'])
  })
})

test.each([
  ['a know-', 'ledge of it', 'a knowledge of it'],
  ['with-', 'out it', 'without it'],
  ['a gene-', 'disease link', 'a gene-disease link'],
  ['autosomal-', 'recessive', 'autosomal-recessive'],
  ['Miss Can-', 'nan', 'Miss Cannan'],
  ['by Lamu-', 'rias', 'by Lamurias'],
  ['by Sousa-', 'Couto', 'by Sousa-Couto'],
  ['the IL-', '6 gene', 'the IL-6 gene'],
  ['a co-', 'operative shop', 'a co-operative shop'],
  ['both pre-', 'and postwar', 'both pre- and postwar'],
  ['at https://example.', 'org/a', 'at https://example.org/a'],
  ['北京', '大学', '北京大学'],
])('"%s" and "%s" join as "%s"', (line, next, joined) => {
  const { dropsHyphen, space } = createLineJoiner([['It is a co-operative.'], [line, next]])(line, next)
  expect((dropsHyphen ? line.slice(0, -1) : line) + space + next).toBe(joined)
})

test('Chinese is read through a character map that the file does not hold', async () => {
  expect((await read([[{ text: '鲁迅生于绍兴。', x: 50, y: 100, font: 'chinese' }]])).text).toBe(
    '鲁迅生于绍兴。',
  )
})

const picture = '0 0 600 800 re f'

test('pages with no text are counted', async () => {
  const passed: unknown[] = []
  await readContent('a.pdf', makePdf([picture, article[0]!, picture]), {
    passOver: (...what) => passed.push(what),
  })
  expect(passed).toEqual([['pages with no text, which may be scans, in a.pdf', 2]])
})

const lock = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'11'.repeat(32)}>/U<${'22'.repeat(32)}>>>`

test.each([
  ['a scanned PDF', () => makePdf([picture])],
  ['locked with a password', () => makePdf(article, lock)],
  ['a damaged PDF', () => '%PDF-1.4\n1 0 obj\n'],
  ['5,001 pages, and the limit is 5,000', () => makePdf(Array<string>(limits.pdfPages + 1).fill(''))],
])('a file is refused as %s', async (what, make) => {
  await expect(readContent('a.pdf', make())).rejects.toThrow(what)
})

test('a PDF that takes too long is stopped, and the next is read', { tags: ['slow'] }, async () => {
  const { pdfPageSeconds } = limits
  Object.assign(limits, { pdfPageSeconds: 0.1 })
  const reading = read(['q Q '.repeat(5_000_000)]).finally(() => Object.assign(limits, { pdfPageSeconds }))
  await expect(reading).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('0.1 seconds'),
  })
  expect((await read(article)).text).toContain('Millwall')
})

test.skipIf(!hasData)(
  'a real paper runs on past its footnotes, its page numbers and its tables',
  async () => {
    const { text } = (await readCorpus(data('documents/pgr-paper.pdf'))).documents[0]!
    expect(text).toContain('(Papanikolaou et al., 2015), drug-drug interactions')
    expect(text).toContain('(Lobo et al., 2017) to extract human phenotype mentions')
    expect(text).toContain('are comparable to the ones obtained')
    expect(text).not.toContain('1489')
  },
)
