import { describe, expect, it } from 'vitest'
import {
  buildMatrix,
  keepConfused,
  listMistakes,
  mostClassesShown,
} from '../../../renderer/screens/evaluation/matrix.ts'
import { findChoices } from '../../../renderer/screens/labelling/finding.ts'
import { chooseCuts } from '../../../renderer/widgets/elision.ts'
import { relation } from '../../../shared/relations.ts'

function elide(text: string, names: readonly string[], room: number): string {
  const anchors = names.map((name) => ({ start: text.indexOf(name), end: text.indexOf(name) + name.length }))
  return chooseCuts(text, anchors, room).reduceRight(
    (left, { start, end }) => `${left.slice(0, start)}…${left.slice(end)}`,
    text,
  )
}

describe('eliding', () => {
  const filler = 'lorem ipsum '.repeat(50)

  it('keeps both entities with whole words around them, within the room', () => {
    const shown = elide(`${filler}Ann ${filler}Emma ${filler}`, ['Emma', 'Ann'], 200)
    expect(shown).toMatch(/^…((lorem|ipsum) )+Ann( (lorem|ipsum))+…((lorem|ipsum) )+Emma( (lorem|ipsum))+…$/)
    expect(shown.length).toBeLessThan(204)
  })

  it('keeps all that is between two near entities, and a short text whole', () => {
    expect(elide(`${filler}Ann is said to have written Emma.`, ['Ann', 'Emma'], 200)).toMatch(
      /^….* Ann is said to have written Emma\.$/,
    )
    expect(elide('Ann wrote Emma.', ['Ann', 'Emma'], 200)).toBe('Ann wrote Emma.')
  })

  it('cuts text without spaces between its characters', () => {
    for (const room of [100, 101, 150])
      expect(elide(`${'𠮷'.repeat(200)}甲${'𠮷'.repeat(200)}乙`, ['甲', '乙'], room)).toMatch(
        /^…𠮷+甲𠮷+…𠮷+乙$/u,
      )
  })
})

it('a large confusion matrix keeps to its commonest mistakes, and to a chosen one', () => {
  const of = (n: number) => ({ relation: `r${n}`, reversed: false })
  const whole = buildMatrix(
    Array.from({ length: 36 }, (_, n) => [
      { gold: of(2 * n), predicted: of(2 * n), count: 100 },
      { gold: of(2 * n), predicted: of(2 * n + 1), count: n + 1 },
    ]).flat(),
  )
  const kept = keepConfused(whole, listMistakes(whole).at(-1))
  expect(kept.classes).toHaveLength(mostClassesShown)
  expect(listMistakes(kept).map(({ count }) => count)).toEqual([36, 35, 34, 33, 32, 31, 30, 1])
  for (const { row, column, gold, predicted } of kept.rows.flat())
    expect([kept.classes[row], kept.classes[column]]).toEqual([gold, predicted])
})

it.each([
  ['no rel', [null]],
  ['no_relation', [null]],
  ['not', ['notable work']],
  ['rel', ['religion', null]],
  ['', ['notable work', 'religion']],
])('typing "%s" finds "no relation" in its rank', (query, names) => {
  const relations = ['notable work', 'religion'].map((name) => relation.parse({ name }))
  expect(findChoices(relations, query).map((found) => found?.name ?? null)).toEqual(names)
})
