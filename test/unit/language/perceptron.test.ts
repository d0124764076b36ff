import { describe, expect, it } from 'vitest'
import { Features, hashText } from '../../../main/language/perceptron/features.ts'
import { loadWeights, saveWeights } from '../../../main/language/perceptron/file.ts'
import { Perceptron } from '../../../main/language/perceptron/perceptron.ts'
import { score, type Weights } from '../../../main/language/perceptron/weights.ts'
import { argmax } from '../../../main/math/arrays.ts'
import { scratchFile } from '../../support/files.ts'

const labels = ['a', 'b', 'c']

function featuresOf(word: string) {
  const features = new Features()
  features.add(hashText(word))
  return features
}

const scoresOf = (weights: Weights, word: string) =>
  score(weights, featuresOf(word), new Float64Array(labels.length))

describe('the averaged perceptron', () => {
  it('weighs an update by how long it stood', () => {
    const perceptron = new Perceptron(labels)
    perceptron.update(featuresOf('early'), 0, 1)
    for (let i = 0; i < 3; i++) perceptron.tick()
    perceptron.update(featuresOf('late'), 1, 1)
    perceptron.tick()
    expect(scoresOf(perceptron.average(), 'early')[0]).toBeCloseTo(1)
    expect(scoresOf(perceptron.average(), 'late')[1]).toBeCloseTo(0.25)
    expect([...scoresOf(perceptron.average(0.5), 'late')]).toEqual([0, 0, 0])
  })

  it('keeps every feature as it grows, is saved and is loaded', () => {
    const words = Array.from({ length: 5000 }, (_, i) => `word ${i}`)
    const perceptron = new Perceptron(labels)
    words.forEach((word, i) => perceptron.update(featuresOf(word), i % 3, 1))
    const path = scratchFile('weights.bin', '')
    saveWeights(path, perceptron.average())
    const loaded = loadWeights(path)
    expect(loaded.labels).toEqual(labels)
    expect(words.map((word) => argmax(scoresOf(loaded, word)))).toEqual(words.map((_, i) => i % 3))
  })

  it('tells features apart by template and by the order of their atoms', () => {
    const keysOf = (...atoms: number[]) => {
      const features = new Features()
      features.add(...atoms)
      features.add(...atoms)
      return [...features.keys.subarray(0, features.count)]
    }
    expect(new Set([...keysOf(1, 2), ...keysOf(2, 1)]).size).toBe(4)
  })
})
