import { expect, it } from 'vitest'
import { best } from '../../../main/models/decide.ts'
import { applyStacking, fitStacking } from '../../../main/models/live/stacking.ts'
import { classKey, noRelation } from '../../../shared/relations.ts'

const classes = Array.from({ length: 9 }, (_, n) => ({ relation: `r${n}`, reversed: false }))

/** The entailment model doubts every class but one, and the classifier has no opinion. */
const favouring = (index: number, probability: number) => ({
  scores: new Map<string, number>(),
  judgements: classes.map((relationClass, at) => ({
    relationClass,
    probability: at === index ? probability : 0.01,
  })),
})

it('keeps to the judgements after a few labels that they missed, and learns from many', () => {
  const missed = { ...favouring(1, 0.01), targets: [classKey(classes[0])] }
  const unrelated = { ...favouring(2, 0.3), targets: [classKey(noRelation)] }
  function predictAfter(copies: number) {
    const examples = Array.from({ length: copies }, () => [missed, unrelated]).flat()
    const all = [noRelation, ...classes]
    const weights = fitStacking(examples, examples.length)
    return best(all, applyStacking(weights, all, favouring(1, 0.6)))?.relationClass
  }
  expect([0, 4, 100].map(predictAfter)).toEqual([
    classes[1],
    classes[1],
    expect.not.objectContaining(classes[1]),
  ])
})
