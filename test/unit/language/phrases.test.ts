import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  chunks,
  chunkTags,
  nounPhrases,
  phraseTree,
  type Phrase,
} from '../../../main/language/syntax/phrases.ts'
import { slice, type Token } from '../../../shared/text.ts'

/** Words written as form/UPOS/head/relation, with heads counted from 1. */
function sentence(notation: string) {
  const words = notation.split(/\s+/).map((word) => word.split('/'))
  let end = -1
  const tokens = words.map(([form, upos, head, deprel]): Token => {
    return { start: end + 1, end: (end += 1 + form!.length), upos, head: Number(head) - 1, deprel }
  })
  return { text: words.map(([form]) => form).join(' '), tokens }
}

const { text, tokens } = sentence(`The/DET/2/det poet/NOUN/5/nmod:poss 's/PART/2/case old/ADJ/5/amod
  friend/NOUN/9/nsubj Ada/PROPN/5/appos Byron/PROPN/6/flat has/AUX/9/aux lived/VERB/0/root in/ADP/12/case
  her/PRON/12/nmod:poss house/NOUN/9/obl because/SCONJ/16/mark it/PRON/16/nsubj is/AUX/16/cop
  warm/ADJ/9/advcl ./PUNCT/9/punct`)

const bracketed = (node: Phrase | number): string =>
  typeof node === 'number'
    ? slice(text, tokens[node]!)
    : `(${node.label} ${node.children.map(bracketed).join(' ')})`

const leaves = (node: Phrase | number): number[] =>
  typeof node === 'number' ? [node] : node.children.flatMap(leaves)

describe('phrases', () => {
  it('are wrapped by their function words', () => {
    expect(bracketed(phraseTree(tokens)!)).toBe(
      "(S (NP (NP The poet 's) old friend (NP Ada Byron)) (VP has (VP lived (PP in (NP her house)) " +
        '(SBAR because (S (NP it) (VP is (ADJP warm)))))) .)',
    )
  })

  it('give base chunks', () => {
    expect(chunkTags(tokens).join(' ')).toBe(
      'B-NP I-NP I-NP I-NP I-NP B-NP I-NP B-VP I-VP B-PP B-NP I-NP B-SBAR B-NP B-VP B-ADJP O',
    )
  })

  it('give noun phrases without determiners or pronouns', () => {
    expect(nounPhrases(tokens).map((span) => slice(text, span))).toEqual([
      'poet',
      'old friend',
      'Ada Byron',
      'house',
    ])
  })

  it('need a tree', () => {
    const bare = tokens.map(({ start, end }) => ({ start, end }))
    expect([phraseTree(bare), phraseTree([]), chunks(bare), nounPhrases(bare)]).toEqual([
      undefined,
      undefined,
      [],
      [],
    ])
  })

  it('cover every token once and in order, whatever the heads', () => {
    const word = fc.record({
      head: fc.integer({ min: -1, max: 9 }),
      upos: fc.constantFrom('NOUN', 'VERB', 'ADP', 'PART', 'PUNCT'),
      deprel: fc.constantFrom('nsubj', 'case', 'mark', 'aux', 'det', 'nmod:poss', 'flat', 'punct', 'amod'),
    })
    const property = fc.property(fc.array(word, { minLength: 1, maxLength: 10 }), (words) => {
      const any = words.map((annotation, i) => ({ ...annotation, start: 2 * i, end: 2 * i + 1 }))
      expect(leaves(phraseTree(any)!)).toEqual([...any.keys()])
      const edges = chunks(any).flatMap(({ from, to }) => [from, to])
      expect(edges).toEqual(edges.toSorted((a, b) => a - b))
      expect(nounPhrases(any).filter(({ start, end }) => start >= end)).toEqual([])
    })
    fc.assert(property, { numRuns: 500 })
  })
})

it('projects phrases from a chain of 20,000 words, each below the last', () => {
  const { tokens } = sentence(Array.from({ length: 20_000 }, (_, head) => `of/NOUN/${head}/nmod`).join(' '))
  expect(phraseTree(tokens)).toMatchObject({ from: 0, to: 20_000, head: 0 })
})
