import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { ClusterPattern } from '../../../shared/patterns/cluster.ts'
import {
  describePattern,
  distinguishPatterns,
  type PatternDefinition,
} from '../../../shared/patterns/index.ts'

const weigh = (terms: readonly string[]) => terms.map((term, rank): [string, number] => [term, 1 - rank / 20])
const cluster = (middle: readonly string[], right: readonly string[] = []): ClusterPattern => ({
  kind: 'cluster',
  headFirst: true,
  types: ['Person', 'Place'],
  left: [],
  middle: weigh(middle),
  right: weigh(right),
})
const affix = {
  kind: 'affix',
  headFirst: true,
  urlPrefix: '',
  prefix: '',
  infix: ' wrote ',
  suffix: '',
} as const

function describeAll(definitions: readonly PatternDefinition[]) {
  const distinctions = distinguishPatterns(definitions.map((definition, id) => ({ id, definition })))
  return definitions.map((definition, id) => describePattern(definition, distinctions.get(id)))
}

test('a pattern reads by its words, not by its heavier punctuation', () => {
  expect(
    describeAll([
      cluster(['.', '#', ',', '(', 'born', 'at']),
      cluster(['.', '#', ',', '(', 'educated']),
      cluster([',', '(']),
      { ...affix, prefix: '⟨', infix: ' (0) ⋯ ' },
    ]),
  ).toEqual([
    'HEAD (Person), then mostly “born”, “at”, a number and punctuation, then TAIL (Place)',
    'HEAD (Person), then mostly “educated”, a number and punctuation, then TAIL (Place)',
    'HEAD (Person), then mostly a comma and an opening bracket, then TAIL (Place)',
    '[start] HEAD ([number]) [any text] TAIL',
  ])
})

test('patterns that would read alike say how they differ', () => {
  const endings = describeAll([
    cluster(['of'], [',']),
    cluster(['of'], ['⟩']),
    { ...affix, types: [['Person'], []] },
    { kind: 'rule', source: 'HEAD wrote TAIL' },
  ]).map((wording) => wording.split(' — ')[1])
  expect(endings).toEqual(['before a comma', 'before the sentence’s end', 'HEAD is Person', 'a rule'])
})

test('no two patterns read the same', () => {
  const terms = fc.shuffledSubarray(['in', 'at', ',', '–', '—', '#'], { maxLength: 3 })
  const text = fc.constantFrom('', ' ', '0', '[number]')
  const definition = fc.oneof(
    fc.tuple(terms, terms).map(([middle, right]): PatternDefinition => cluster(middle, right)),
    fc.record({ prefix: text, suffix: text }).map((parts): PatternDefinition => ({ ...affix, ...parts })),
  )
  const property = fc.property(fc.array(definition, { minLength: 10, maxLength: 30 }), (definitions) => {
    expect(new Set(describeAll(definitions)).size).toBe(definitions.length)
  })
  fc.assert(property, { numRuns: 30, seed: 1 })
})
