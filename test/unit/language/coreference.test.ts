import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { findDuplicates } from '../../../main/language/coreference/duplicates.ts'
import {
  resolveChains,
  type ChainMention,
  type ChainOptions,
} from '../../../main/language/coreference/index.ts'
import { unifyTypes } from '../../../main/language/mentions/consistency.ts'
import { findMentions } from '../../../main/language/mentions/index.ts'
import { splitSentences } from '../../../main/language/sentences.ts'
import { parse } from '../../../main/language/syntax/index.ts'
import { tokenise } from '../../../main/language/tokens.ts'
import { slice } from '../../../shared/text.ts'
import { root } from '../../support/files.ts'

const toSentence = (text: string) => ({
  text,
  tokens: parse(text, tokenise(text)),
  markup: [],
  opensParagraph: false,
})

/** Reads `[words|Type]`, or `[words|Type|the name that a person gave]`. */
function readMarked(line: string) {
  const mentions: ChainMention[] = []
  let removed = 0
  const text = line.replace(/\[([^|]+)\|([^|\]]+)(?:\|([^\]]+))?\]/g, (all, words, type, name, at) => {
    const start = at - removed
    mentions.push({
      start,
      end: start + words.length,
      type,
      origin: 'model',
      ...(name && { name, linkedBy: 'hand' }),
    })
    removed += all.length - words.length
    return words
  })
  return { sentence: toSentence(text), mentions }
}

/** Gives "words > name" for each mention that has a chain's name. */
function link(lines: readonly string[], options: Partial<ChainOptions> = {}): string[] {
  const read = lines.map(readMarked)
  const sentences = read.map(({ sentence }) => sentence)
  return resolveChains(
    sentences,
    read.map(({ mentions }) => mentions),
    { language: 'en', ...options },
  ).flatMap((found, at) =>
    found.flatMap((mention) =>
      mention.name ? [`${slice(sentences[at]!.text, mention)} > ${mention.name}`] : [],
    ),
  )
}

const linkNames = (...lines: string[]) => link(lines, { anaphors: false })

it('follows one company through a news report', () => {
  const text = readFileSync(join(root, 'test/fixtures/cases/misread/one-name.txt'), 'utf8')
  const sentences = splitSentences(text).map((span) => toSentence(slice(text, span)))
  const found = unifyTypes(sentences.map(findMentions), sentences)
  const mentions = resolveChains(sentences, found, { language: 'en' }).flatMap((inSentence, at) =>
    inSentence.map((mention) => ({ ...mention, text: slice(sentences[at]!.text, mention) })),
  )
  const chain = mentions.filter(({ name, text }) => (name ?? text) === 'Pernal Ricaud')
  expect(chain.filter(({ text }) => text === 'Pernal')).toHaveLength(6)
  expect(chain.flatMap(({ form, text }) => (form ? [text] : []))).toEqual(['it', 'The company', 'its'])
  expect(new Set(chain.map(({ type }) => type))).toEqual(new Set(['Organisation']))
})

describe('names', () => {
  it('links short forms to the full name, whatever the types are called', () => {
    expect(
      linkNames(
        '[Marie Curie|A] met the head of [Acme Corp.|B] in the [United States|C].',
        'Later [Curie|A] sued [Acme|B] in the [U.S.|C] as [M. Curie|A], and [Acme Corporation|B] paid.',
      ),
    ).toEqual([
      'Curie > Marie Curie',
      'Acme > Acme Corp.',
      'U.S. > United States',
      'M. Curie > Marie Curie',
      'Acme Corporation > Acme Corp.',
    ])
  })

  it.each([
    ['[Marie Curie|Person] married [Pierre Curie|Person].', 'Then [Curie|Person] died.'],
    ['[John Smith|Person] came.', '[Mrs Smith|Person] and [Mrs John Smith|Person] stayed.'],
    ['[Jane Bennet|Person] sat with [Mrs. Bennet|Person] and [Miss Bennet|Person].'],
    ['[John Smith Jr.|Person] is the son of [John Smith|Person].'],
    ['[George Washington|Person] never saw [Washington|Place].'],
    ['[West Virginia|Place] borders [Virginia|Place].'],
    ['[Sony|Organisation] owns [Sony Music|Organisation].', 'Shares of [Sony|Organisation] rose.'],
    ['[Robert|Person] met [Roberts|Person].'],
    ['[Acute renal failure|Disease] is not any [failure|Disease], nor is [CO|Drug] [Co|Drug].'],
  ])('keeps apart: %s', (...lines) => {
    expect(linkNames(...lines)).toEqual([])
  })

  it('tells a husband from his wife by their titles', () => {
    expect(
      linkNames(
        '[John Smith|Person] married [Mary Smith|Person].',
        '[Mrs Smith|Person] left [Mr Smith|Person].',
      ),
    ).toEqual(['Mrs Smith > Mary Smith', 'Mr Smith > John Smith'])
  })

  it('links plurals, spellings and stated aliases', () => {
    expect(
      linkNames(
        'A [seizure|Disease] and a [haemorrhage|Disease] followed in [Mumbai|Place], formerly [Bombay|Place].',
        '[Seizures|Disease] and [hemorrhage|Disease] recurred.',
      ),
    ).toEqual(['Bombay > Mumbai', 'Seizures > seizure', 'hemorrhage > haemorrhage'])
  })

  it('marks a defined abbreviation that no tagger found, by its latest definition', () => {
    expect(
      linkNames(
        "Patients with [Parkinson's disease|Disease] (PD) had normal blood pressure (BP).",
        'In PD, BP fell.',
        'Others had [panic disorder|Disease] (PD).',
      ),
    ).toEqual(["PD > Parkinson's disease", "PD > Parkinson's disease", 'PD > panic disorder'])
  })

  it('keeps what a person linked, parted or rejected', () => {
    expect(
      linkNames(
        '[John Smith|Person] met [Smith|Person|Smith], and [Big Blue|Org|IBM] hired [Smith|Person].',
        '[Big Blue|Org] grew.',
      ),
    ).toEqual(['Smith > Smith', 'Big Blue > IBM', 'Smith > John Smith', 'Big Blue > IBM'])
    const lines = ['[Marie Curie|Person] was a physicist.', 'She was born in Warsaw.']
    expect(link(lines)).toEqual(['She > Marie Curie'])
    expect(link(lines, { rejected: [[], [{ start: 0, end: 3 }]] })).toEqual([])
  })

  it('links only names and abbreviations outside English', () => {
    const lines = [
      '[Angela Merkel|P] leitete die [Europäische Union|O] (EU).',
      'Its [Merkel|P] ist in der EU.',
    ]
    expect(link(lines, { language: 'de' })).toEqual([
      'EU > Europäische Union',
      'Merkel > Angela Merkel',
      'EU > Europäische Union',
    ])
  })
})

describe('pronouns and descriptions', () => {
  it('go by gender and kind, under a user’s own types', () => {
    expect(
      link([
        '[Alan Turing|Peop] met [Joan Clarke|Peop] in [London|Loc].',
        'She admired his work.',
        '[Acme Corp.|Org] hired him, and its shares rose.',
        'The company is large.',
      ]),
    ).toEqual([
      'She > Joan Clarke',
      'his > Alan Turing',
      'him > Alan Turing',
      'its > Acme Corp.',
      'The company > Acme Corp.',
    ])
  })

  it('use what the text or WordNet says that a name is', () => {
    expect(link(['[Zorblat|Product] is a game for children.', 'The game sold well.'])).toEqual([
      'The game > Zorblat',
    ])
    expect(link(['Patients took [aspirin|Chemical].', 'The drug caused bleeding.'])).toEqual([
      'The drug > aspirin',
    ])
  })

  it.each([
    ['[Marie Curie|Person] lived in [Paris|Place].', 'It is clear that the work was hard.'],
    ['[Acme Corp.|Organisation] bought the company.'],
    ['[Marie Curie|Person] met a man.', 'He was tall.'],
  ])('are left alone where no name fits: %s', (...lines) => {
    expect(link(lines)).toEqual([])
  })
})

it('offers duplicates by spelling, alias, short form and slip, but not ambiguous or numbered names', () => {
  const names = {
    Person: ['Marie Curie', 'Pierre Curie', 'Curie', 'Alan Turing', 'Turing', 'Henry VII', 'Henry VIII'],
    Drug: ['cisplatin', 'cysplatin', 'CDDP', 'beta-blocker', 'beta blockers', 'vitamin A', 'vitamin D'],
    Place: ['Virginia', 'West Virginia'],
  }
  const entities = Object.entries(names)
    .flatMap(([type, ofType]) => ofType.map((name) => ({ name, type })))
    .map((entity, id) => ({ ...entity, id, mentions: 1, externalId: null }))
  const aliases = [{ entityId: entities.findIndex(({ name }) => name === 'cisplatin'), text: 'CDDP' }]
  expect(
    findDuplicates(entities, aliases, true).map(({ entity, into, reason }) => [
      entity.name,
      into.name,
      reason,
    ]),
  ).toEqual([
    ['beta blockers', 'beta-blocker', 'spelling'],
    ['CDDP', 'cisplatin', 'alias'],
    ['Turing', 'Alan Turing', 'short'],
    ['cysplatin', 'cisplatin', 'misspelling'],
  ])
})

it.each([
  ['[Ibuprofen|Drug] was given.', 'He denies [nausea|Condition].'],
  ['Mrs Ellis is a 67 y.o. woman with [type 2 diabetes|Condition].', 'She takes [metformin|Drug].'],
])('never takes a thing for “he” or “she”: %s', (...lines) => {
  expect(link(lines)).toEqual([])
})

describe('a short name that nothing has marked', () => {
  it('is found for a person or a firm of the user’s own types', () => {
    expect(
      linkNames(
        '[Tessa Quill|Player] signed for [Orrin Ltd|Sponsor].',
        'Later Quill left Orrin, and Michael Quill sold Quill pens.',
      ),
    ).toEqual(['Quill > Tessa Quill', 'Orrin > Orrin Ltd'])
  })

  it('is found outside English, but not for a place', () => {
    const lines = ['[Ilo Brandt|Person] kam nach [Bad Homburg|Ort].', 'Dann blieb Brandt in Homburg.']
    expect(link(lines, { language: 'de' })).toEqual(['Brandt > Ilo Brandt'])
  })
})

it('keeps a father apart from the son who bears his name', () => {
  expect(linkNames('[Robert Edward Hale|Person] was the son of [Edward Hale|Person].')).toEqual([])
})

it('links an abbreviation that is a word’s start, or has a Greek letter', () => {
  expect(
    linkNames(
      '[Doxorubicin|Drug] (Dox) raises [growth factor beta|Protein] (GF-β).',
      'Dox binds GF-β.',
    ).slice(2),
  ).toEqual(['Dox > Doxorubicin', 'GF-β > growth factor beta'])
})

it('takes an opening “It” for the subject just before', () => {
  expect(
    link([
      '[Zorex|Drug] inhibits [EGFR|Protein].',
      'It also inhibits [HER2|Protein].',
      '[Belcin|Drug] inhibits [BRAF|Protein].',
      'It also inhibits [KIT|Protein].',
    ]),
  ).toEqual(['It > Zorex', 'It > Belcin'])
})
