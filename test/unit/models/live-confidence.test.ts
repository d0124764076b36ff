import { describe, expect, it } from 'vitest'
import { LiveModel } from '../../../main/features/labelling/live/model.ts'
import { argmax } from '../../../main/math/arrays.ts'
import { applyPlatt, fitPlatt, withTopProbability } from '../../../main/math/platt.ts'
import { softmax } from '../../../main/math/simplex.ts'
import { best } from '../../../main/models/decide.ts'
import type { Example } from '../../../main/models/learner.ts'
import {
  decode,
  encode,
  formats,
  computeLogits,
  computeProbabilities,
  computeScores,
} from '../../../main/models/live/classifier.ts'
import { liveSettings } from '../../../main/models/live/settings.ts'
import { LiveTrainer } from '../../../main/models/live/trainer.ts'
import { readGold } from '../../../main/store/labels/gold.ts'
import { noEncoder } from '../../../shared/encoders.ts'
import { seededRandom } from '../../../shared/random.ts'
import { noRelation } from '../../../shared/relations.ts'
import { scratchFile } from '../../support/files.ts'
import { openWorkspace } from '../../support/workspace.ts'
import { pairIn, trainingExamples, wrote } from './examples.ts'

function trainerOf(examples: readonly Example[]) {
  const trainer = new LiveTrainer(liveSettings.parse({}), seededRandom(1))
  examples.forEach(({ instance }, id) => trainer.add(id, instance))
  return trainer
}

const learnFirst = (trainer: LiveTrainer, examples: readonly Example[], count: number) =>
  trainer.learn(new Map(examples.slice(0, count).map(({ relationClass }, id) => [id, [relationClass]])))

describe('Platt scaling', () => {
  const prior = { slope: 1, intercepts: [0, 0], slopeSpread: 1, interceptSpread: 1 }

  it('finds how often each kind of answer is right, and keeps to the prior without answers', () => {
    const answers = Array.from({ length: 2000 }, (_, index) => ({
      confidence: 0.8,
      kind: index % 2,
      right: Math.floor(index / 2) % 10 < (index % 2 ? 4 : 9),
    }))
    const scale = fitPlatt(answers, prior)
    expect(applyPlatt(scale, { confidence: 0.8, kind: 0 })).toBeCloseTo(0.9, 1)
    expect(applyPlatt(scale, { confidence: 0.8, kind: 1 })).toBeCloseTo(0.4, 1)
    expect(fitPlatt([], prior)).toEqual({ slope: 1, intercepts: [0, 0] })
  })

  it.each([
    [0.9, 0.9],
    [0.4, 0.4],
    [0.1, 0.336],
  ])('moves the top towards %d and keeps the order', (target, reached) => {
    const [third, first, second] = withTopProbability(Float64Array.of(0.1, 0.6, 0.3), 1, target)
    expect(first).toBeCloseTo(reached, 3)
    expect(first + second + third).toBeCloseTo(1)
    expect([first > second, second > third]).toEqual([true, true])
  })
})

describe('the live model’s confidence', () => {
  it('nears the share of right answers, for a relation and for “no relation” alike', () => {
    const draws = [1, 2, 3, 4, 5, 6].map((seed) => {
      const random = seededRandom(seed)
      const examples = Array.from({ length: 460 }, (_, index): Example => {
        const [verb, share] = index % 2 ? ['signed', 0.7] : ['visited', 0.03]
        return {
          instance: pairIn(`[Ann] ${verb} [Emma].`),
          relationClass: random() < share ? wrote : noRelation,
        }
      })
      const trainer = trainerOf(examples)
      for (let count = 20; count <= examples.length; count += 20) learnFirst(trainer, examples, count)
      const [visited, signed] = [0, 1].map((id) => best(trainer.classes, trainer.probabilities(id))!)
      expect([visited.relationClass, signed.relationClass]).toEqual([noRelation, wrote])
      return [visited.confidence, signed.confidence]
    })
    const [visited, signed] = [0, 1].map((at) =>
      draws.reduce((sum, draw) => sum + draw[at] / draws.length, 0),
    )
    // One draw varies by 5 points, and the prior holds the mean about 8 points towards the softmax's own answer.
    expect(Math.abs(signed - 0.7)).toBeLessThan(0.11)
    expect(Math.abs(visited - 0.97)).toBeLessThan(0.06)
  })

  it('is saved, changes no answer, and is the plain softmax in a model that was saved without it', () => {
    const trainer = trainerOf(trainingExamples)
    learnFirst(trainer, trainingExamples, trainingExamples.length)
    const saved = { ...trainer.classifier, format: formats.parsed, encoder: noEncoder }
    const vector = trainer.vector(0)
    const plain = new Float32Array(
      softmax(computeLogits(computeScores(saved, vector)), saved.inverseTemperature),
    )
    expect(computeProbabilities(decode(encode({ ...saved, calibration: undefined })), vector)).toEqual(plain)
    const calibrated = computeProbabilities(decode(encode(saved)), vector)
    expect(calibrated).toEqual(trainer.probabilities(0))
    expect(calibrated).not.toEqual(plain)
    expect(argmax(calibrated)).toBe(argmax(plain))
  })

  it('is given with a suggestion only from 500 labels on', async () => {
    const rows = Array.from({ length: 500 }, (_, index) =>
      index % 2 ? `Ann wrote Emma in ${index}.,Ann,Emma,wrote` : `Ann left Kent in ${index}.,Ann,Kent,left`,
    )
    const workspace = await openWorkspace()
    const paths = [scratchFile('labels.csv', ['text,head,tail,relation', ...rows].join('\n'))]
    await workspace.invoke('import.run', { paths, split: 'train' })
    const { store } = workspace.session
    const { train } = readGold(store)
    using model = new LiveModel(store, noEncoder)
    await model.read(train.map(({ pairId }) => pairId))
    model.learn(train.slice(0, 499))
    expect(model.suggest(train[0].pairId)).toMatchObject({ confidence: null })
    model.learn(train)
    expect(model.suggest(train[0].pairId)?.confidence).toBeGreaterThan(0.9)
  })
})
