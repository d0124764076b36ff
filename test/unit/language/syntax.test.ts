import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parse } from '../../../main/language/syntax/index.ts'
import { projectivised, soundTree } from '../../../main/language/syntax/trees.ts'
import { joinWords } from '../../../main/formats/common/words.ts'
import { tokenise } from '../../../main/language/tokens.ts'
import type { Token } from '../../../shared/text.ts'

const parseText = (text: string) => parse(text, tokenise(text))
const column = (tokens: readonly Token[], key: keyof Token) => tokens.map((token) => token[key]).join(' ')

function expectOneTree(tokens: readonly Token[]) {
  expect(tokens.filter(({ head }) => head === -1)).toHaveLength(Math.min(1, tokens.length))
  for (const token of tokens) {
    let head = token.head!
    for (let steps = 0; head !== -1 && steps < tokens.length; steps++) head = tokens[head]!.head!
    expect(head).toBe(-1)
    expect(token.deprel === 'root').toBe(token.head === -1)
    expect([typeof token.lemma, typeof token.upos, typeof token.xpos]).toEqual(['string', 'string', 'string'])
  }
}

describe('parse', () => {
  it('tags, lemmatises and parses a sentence', () => {
    const tokens = parseText('In London the children wrote two stories.')
    expect(column(tokens, 'lemma')).toBe('in London the child write two story .')
    expect(column(tokens, 'upos')).toBe('ADP PROPN DET NOUN VERB NUM NOUN PUNCT')
    expect(column(tokens, 'head')).toBe('1 4 3 4 -1 6 4 4')
    expect(column(tokens, 'deprel')).toBe('case obl det nsubj root nummod obj punct')
  })

  it('lemmatises words that no treebank has', () => {
    expect(column(parseText('The ferries were zigzagging and the wolves bristled.'), 'lemma')).toBe(
      'the ferry be zigzag and the wolf bristle .',
    )
  })

  it('reads curly quotes as straight ones, and capitals as a name', () => {
    const [plain, printed] = [`Keats didn't write "Emma".`, 'KEATS didn’t write “Emma”.'].map(parseText)
    for (const key of ['upos', 'head', 'deprel'] as const)
      expect(column(printed!, key)).toBe(column(plain!, key))
  })

  it('looks past white space and the underscores of italics', () => {
    const { text, tokens } = joinWords(['She', '\n', 'wrote', '_', 'Emma', '_', '.'])
    expect(column(parse(text, tokens), 'deprel')).toBe('nsubj punct root punct obj punct punct')
  })

  it('keeps given values, and fits its own to them', () => {
    const text = 'They saw her duck'
    const given = tokenise(text).map((token, i) =>
      i === 3 ? { ...token, xpos: 'VB', lemma: 'DUCK', extra: { a: 1 } } : token,
    )
    expect(parse(text, given)[3]).toMatchObject({ ...given[3], upos: 'VERB' })
  })

  it('keeps a given tree whole, crossing arcs included', () => {
    const text = 'een twee drie vier'
    const given = tokenise(text).map((token, i) => ({ ...token, head: [2, 3, -1, 2][i], deprel: `x${i}` }))
    expect(parse(text, given)).toMatchObject(given)
  })

  it('gives one tree for any words and any given heads', () => {
    const word = fc.record({
      form: fc.oneof(
        fc.constantFrom('the', 'dog', 'ran', ' ', '', '_', '東京', 'שלום'),
        fc.string({ unit: 'binary' }),
      ),
      head: fc.option(fc.integer({ min: -1, max: 12 }), { nil: undefined, freq: 2 }),
    })
    const property = fc.property(fc.array(word), (words) => {
      const { text, tokens } = joinWords(words.map(({ form }) => form))
      expectOneTree(parse(text, tokens))
      expectOneTree(
        parse(
          text,
          tokens.map((token, i) => ({ ...token, head: words[i]!.head })),
        ),
      )
    })
    fc.assert(property)
  })

  it('gives one tree for 600 words', () => {
    const tokens = parseText('the dog ran home , and '.repeat(100))
    expect(tokens).toHaveLength(600)
    expectOneTree(tokens)
  })
})

describe('trees', () => {
  it('prefer earlier heads, and break a circle at its last arc', () => {
    expect(soundTree([1, 0, undefined], [2, 2, -1])).toEqual([1, 2, -1])
  })

  it('lose a crossing by lifting the arc', () => {
    expect(projectivised([2, 3, -1, 2])).toEqual([2, 2, -1, 2])
  })
})
