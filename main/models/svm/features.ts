import type { FeatureSet } from '../linear/features.ts'
import { infix, path, wordnet } from './additions.ts'
import { chunks, dependencies, levels, lists, overlap, parse, types, words } from './zhou.ts'

const groups = { words, types, levels, overlap, chunks, dependencies, parse, lists, wordnet, infix, path }

/** The templates that count for more than 1, as chosen on training data. */
const emphasised = new Set([
  'infix',
  'stems',
  'shortStems',
  'pathWords',
  'typedInfix',
  'typedDistance',
  'typedPath',
  'typedArcs',
  'typedPathWords',
])
const emphasis = 1.5

export const svmFeatures: FeatureSet<keyof typeof groups> = {
  format: 'relata-svm-1',
  groups,
  // So that a bag of thirty hypernyms does not drown one head word.
  valueOf: (template, count) => (emphasised.has(template) ? emphasis : 1) / Math.sqrt(Math.sqrt(count)),
}
