import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { finderFor, findMentions, type SentenceText } from '../../../main/language/mentions/index.ts'
import { tokenise } from '../../../main/language/tokens.ts'
import type { MarkupRecord } from '../../../shared/corpus.ts'
import { slice } from '../../../shared/text.ts'

type Marks = Partial<Record<MarkupRecord['kind'], string>>

/** A sentence that opens a paragraph, with markup on the first occurrence of the given words. */
function sentence(text: string, marks: Marks = {}): SentenceText {
  const markup = Object.entries(marks).map(([kind, words]) => {
    const start = text.indexOf(words)
    return { kind: kind as MarkupRecord['kind'], start, end: start + words.length }
  })
  return { text, tokens: tokenise(text), markup, opensParagraph: true }
}

const found = (text: string, marks?: Marks, find = findMentions) =>
  find(sentence(text, marks)).map((mention) => `${mention.name ?? slice(text, mention)}/${mention.type}`)

const works = (text: string, marks?: Marks) =>
  found(text, marks).filter((mention) => mention.endsWith('/Work'))

describe('titles', () => {
  it.each([
    ['She wrote _The Salt\r\nRoad_ in a week.', 'The Salt\r\nRoad'],
    ['Then came *A Winter in Paris*.', 'A Winter in Paris'],
    ['It holds "The Ferryman," a ballad.', 'The Ferryman'],
    ['It holds " The Ferryman " , a ballad .', 'The Ferryman'],
    ['He liked ‘The Miller’s Tale’ best.', 'The Miller’s Tale'],
    ['His _De rebus maritimis_ (1611) is lost.', 'De rebus maritimis'],
    ['"The Ferryman" tells of a flood.', 'The Ferryman'],
    ['Her best book is _Ebb._', 'Ebb'],
  ])('finds one in %s', (text, title) => {
    expect(works(text)).toEqual([`${title}/Work`])
  })

  it.each([
    '_B._ at Leith, he _d._ young (_q.v._).',
    'It was a _tour de force_.',
    'I never said that _Anna_ knew, did I?',
    '_You_ may go.',
    '“Good Heavens!” cried Tom.',
    'Tom said, "Not Today."',
    'They met Edward "Ned" Kelly.',
    'The gull _Larus canus_ nests here.',
    'Set MAX_Line_Width to 2 * Rows * Columns.',
  ])('finds none in %s', (text) => {
    expect(works(text)).toEqual([])
  })

  it('takes italics from markup, and no name from inside a title', () => {
    expect(found('Mary Hale wrote Letters from London.', { italic: 'Letters from London' })).toEqual([
      'Mary Hale/Person',
      'Letters from London/Work',
    ])
  })
})

describe('book lists', () => {
  it.each([
    ['Slow water - Ann Reed, Tom K. Hale (PDF) (CC BY)', ['Ann Reed', 'Tom K. Hale']],
    ['Slow water -- by Reed, Ann Mary; Hale, T. K., translator', ['Ann Mary Reed', 'T. K. Hale']],
    ['Slow water (1990) by Ann Reed and Piet van Dam', ['Ann Reed', 'Piet van Dam']],
    ['Slow water -- by Anonymous', []],
  ])('reads the linked item %s', (text, authors) => {
    const mentions = found(text, { link: 'Slow water', item: text })
    expect(mentions.filter((mention) => mention !== '1990/Date')).toEqual([
      'Slow water/Work',
      ...authors.map((name) => `${name}/Person`),
    ])
  })

  it.each(['* Stand by Me - Ann Reed', 'Stand by Me, by Ann Reed'])('reads the plain line %s', (text) => {
    expect(found(text)).toEqual(['Stand by Me/Work', 'Ann Reed/Person'])
  })

  it.each([
    'Paris - France',
    'The bridge was built by Ann Reed.',
    '* Ann Reed - a painter',
    'It was put into Welsh and Old French by Ann Reed.',
  ])('sees no book in %s', (text) => {
    expect(works(text)).toEqual([])
  })
})

describe('headwords', () => {
  const headword = (text: string, marks?: Marks) =>
    found(text, marks, (input) => findMentions(input).filter(({ origin }) => origin === 'headword'))

  it.each([
    ['VANE, ADA (1801-1870).--Poet.', 'Ada Vane/Person'],
    ["O'MARA, or MARA, SIR HUGH (_d._ 1572).--Printer.", "Hugh O'Mara/Person"],
    ['McKAY, IAN, Ph.D., etc. (1850).--Critic.', 'Ian McKay/Person'],
    ['HOLME, JOHN PLATT, 2ND EARL of (1601-1660), soldier.', 'John Platt/Person'],
    ['VANE, Ada (born 1950), painter.', 'Ada Vane/Person'],
    ['HALE, of THORNBY, RIGHT HON. JOHN (1801-1870).--Judge.', 'John Hale/Person'],
    ['MOSS, originally MOSE, ADA (1801-1870).--Poet.', 'Ada Moss/Person'],
    ['WESTMERE, a market town in Kent.', 'Westmere/Place'],
  ])('reads %s', (text, expected) => {
    expect(headword(text)).toEqual([expected])
  })

  it('reads one in bold', () => {
    expect(headword('Orrin Works is a software company in Leeds.', { bold: 'Orrin Works' })).toEqual([
      'Orrin Works/Organisation',
    ])
    expect(headword('VANE, ADA (1801-1870). —Poet.', { bold: 'VANE, ADA (1801-1870).' })).toEqual([
      'Ada Vane/Person',
    ])
  })

  it.each([
    'CHAPTER IV',
    'NASA said that it would.',
    'LONDON (AP) - The queen spoke.',
    'NOTE: the door sticks.',
  ])('sees none in %s', (text) => {
    expect(headword(text)).toEqual([])
  })

  it('sees none in mid-paragraph', () => {
    const mentions = findMentions({ ...sentence('VANE, ADA (1801-1870).--Poet.'), opensParagraph: false })
    expect(mentions.map(({ origin }) => origin)).not.toContain('headword')
  })
})

describe('names', () => {
  it.each([
    ['VANE, ADA (MOSS) (1801-1870).--Poet, _b._ at Thornby.', ['Ada Vane/Person', 'Thornby/Place']],
    ['In 1820 V. went to Paris.', ['Paris/Place']],
    ['Then Mr. Hale bowed to Mrs. Hale.', ['Mr. Hale/Person', 'Mrs. Hale/Person']],
    ['He served the Earl of Derby and the Bishop of London.', ['Earl of Derby/Person', 'London/Place']],
    ['It was sold to Harris & Sons in May.', ['Harris & Sons/Organisation']],
    ['It went to Hale, Reed, & Co. in May.', ['Hale, Reed, & Co./Organisation']],
    ['He was called to the Bar, and made a D.D. of Glasgow.', ['Glasgow/Place']],
    ['Yesterday Vorlanth said that she was born in Quessily.', ['Vorlanth/Person', 'Quessily/Place']],
    ['He became Vicar of Thornby in 1820.', ['Thornby/Place']],
    ['She was made Lord Chancellor in May.', []],
  ])('reads %s', (text, expected) => {
    expect(found(text).filter((mention) => !mention.endsWith('/Date'))).toEqual(expected)
  })

  it.each([
    [
      'A Swiss firm hired two South Africans.',
      ['Swiss/Nationality', 'two/Quantity', 'South Africans/Nationality'],
    ],
    [
      'Mr. French wrote to American Airlines in German.',
      ['Mr. French/Person', 'American Airlines/Organisation', 'German/Miscellaneous'],
    ],
    [
      'She won at the 1988 Winter Olympics on May 5, 1988.',
      ['1988 Winter Olympics/Miscellaneous', '1988-05-05/Date'],
    ],
    [
      'Corvane Technologies Inc. paid $3 million.',
      ['Corvane Technologies Inc./Organisation', '$3 million/Money'],
    ],
  ])('tells names from nationalities and values in %s', (text, expected) => {
    expect(found(text)).toEqual(expected)
  })

  it('gives a nationality its country, if it has just one', () => {
    const mentions = findMentions(sentence('They met Dutch painters and Korean poets.'))
    expect(mentions.map(({ value }) => value)).toEqual(['Netherlands', undefined])
  })

  it('never overlaps or leaves the sentence', () => {
    const piece = fc.constantFrom(
      ...' |, |_|*|"|(|)| - | by |Ann|REED|Mr.|& Co.|of|Earl|1801-1870|.--|😀'.split('|'),
      ' ',
    )
    fc.assert(
      fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
        const text = pieces.join('')
        const mentions = findMentions(sentence(text))
        const edges = [0, ...mentions.flatMap(({ start, end }) => [start, end]), text.length]
        expect(edges).toEqual(edges.toSorted((a, b) => a - b))
        expect(mentions.every(({ start, end }) => start < end)).toBe(true)
      }),
    )
  })
})

describe('rules', () => {
  const terms = (list: string[], matchCase = false) =>
    finderFor({ kind: 'terms', terms: list, matchCase, type: 'T' })
  const pattern = (source: string) => finderFor({ kind: 'pattern', pattern: source, type: 'T' })

  it('finds the longest term, as whole tokens, across a line wrap', () => {
    const find = terms(['York', 'new york', 'New York Times', 'time', ''])
    expect(found('Yorkshire, New\r\n York and the New York Times’s timetable', {}, find)).toEqual([
      'New\r\n York/T',
      'New York Times/T',
    ])
  })

  it('finds terms however their punctuation and accents are typed', () => {
    const find = terms(["Crohn's disease", 'caf\u00e9', 'Orrin Inc', 'IL-2'])
    expect(found('Crohn’s disease, cafe\u0301, Orrin Inc. and IL-2', {}, find)).toHaveLength(4)
  })

  it('matches case on request', () => {
    expect(found('us and US', {}, terms(['US'], true))).toEqual(['US/T'])
  })

  it('finds the matches of an expression, across a line wrap and after an emoji', () => {
    expect(found('😀 Route\r\n66 or Route 9', {}, pattern('Route \\d+|x*'))).toEqual([
      'Route\r\n66/T',
      'Route 9/T',
    ])
  })

  it('cannot be hung by an expression', () => {
    expect(found(`${'a'.repeat(200)}!`, {}, pattern('^(a+)+$'))).toEqual([])
  })

  it('says what is wrong with an expression', () => {
    expect(() => pattern('(a')).toThrow(/not a valid regular expression: missing closing \)/)
    expect(() => pattern('a(?=b)')).toThrow(/look-ahead/)
  })

  it('finds every marked-up span', () => {
    const find = finderFor({ kind: 'markup', type: 'T' })
    expect(found('A _slow_ "old" mill', { link: 'mill' }, find)).toEqual(['slow/T', 'old/T', 'mill/T'])
  })

  it('finds noun phrases in a parsed sentence', () => {
    const input = sentence('The old mill fell')
    const tree = [
      ['DET', 2, 'det'],
      ['ADJ', 2, 'amod'],
      ['NOUN', 3, 'nsubj'],
      ['VERB', -1, 'root'],
    ] as const
    const tokens = tree.map(([upos, head, deprel], i) => ({ ...input.tokens[i]!, upos, head, deprel }))
    expect(finderFor({ kind: 'phrase', type: 'T' })({ ...input, tokens })).toEqual([
      { start: 4, end: 12, type: 'T', origin: 'phrase' },
    ])
  })
})

it('finds a listed term’s plural and its other hyphens, under the listed name', () => {
  const text = 'Statins and allergies, IL‐6 and TNFα, but not the Roberts.'
  const find = finderFor({
    kind: 'terms',
    type: 'Term',
    matchCase: false,
    terms: ['statin', 'allergy', 'IL-6', 'TNF-α', 'Robert'],
  })
  const found = find({ text, tokens: tokenise(text), markup: [], opensParagraph: false })
  expect(found.map((mention) => `${slice(text, mention)} > ${mention.name}`)).toEqual([
    'Statins > statin',
    'allergies > allergy',
    'IL‐6 > IL-6',
    'TNFα > TNF-α',
  ])
})

it.each([
  ['Sammy Davis Jr. married May Britt.', 'Sammy Davis Jr.'],
  ['President Yoon Suk-yeol met them.', 'Yoon Suk-yeol'],
  ['A. Karen Holt did.', 'Karen Holt'],
])('takes the whole name and no more in: %s', (text, name) => {
  const [first] = findMentions({ text, tokens: tokenise(text), markup: [], opensParagraph: false })
  expect(slice(text, first)).toBe(name)
})
