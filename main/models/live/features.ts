/**
 * The live model's feature vector of a pair, made with the hashing trick (Weinberger et al. 2009). Each group of
 * features is normalised and then multiplied by its weight, so that a large group cannot outweigh a small one.
 *
 * The second argument's features mirror the first's: what is learnt of a relation's head holds whichever argument
 * comes first.
 */
import type { PairVectors } from '../../language/encoder/encoder.ts'
import type { VectorTable } from '../../language/vectors/table.ts'
import type { SparseVector } from '../../math/sparse.ts'
import { addDoubt } from './doubts.ts'
import {
  ofBothArguments,
  ofContext,
  ofEachArgument,
  ofEachBranch,
  ofEachPosition,
  ofLinkedArgument,
  ofOtherMentions,
  ofPath,
  type Features,
} from './groups.ts'
import { buildSketch } from './sketch.ts'
import { toBag, VectorBuilder } from './vector-builder.ts'
import { computeMeans } from './vectors.ts'
import type { Wording } from './words.ts'

/** The factor on context features when there is a dependency tree, which carries much of the same information. */
const contextBesideTree = 0.75

/** Brings a typical vector to a length near 1. */
const scale = 0.25

const encoderWeight = 2
const meanWeights = { argument: 1.5, between: 1 }

export function extractFeatures(wording: Wording, encoded?: PairVectors, table?: VectorTable): SparseVector {
  const sketch = buildSketch(wording)
  const { first, second, link } = sketch
  const vector = new VectorBuilder()
  const add = (group: string, weight: number, features: Features, mirrored = false) =>
    vector.add(group, scale * weight, features, mirrored)

  for (const [group, [weight, extract]] of Object.entries(ofEachArgument)) {
    add(group, weight, extract(first))
    add(group, weight, extract(second), true)
  }
  for (const [group, [weight, extract]] of Object.entries(ofBothArguments)) {
    const [a, b] = [extract(first), extract(second)]
    if (a || b) add(group, weight, [[a, b].sort().join('\t')], a > b)
  }
  for (const [group, [weight, extract]] of Object.entries(ofLinkedArgument)) {
    add(`${group} before ${link}`, weight, extract(first))
    add(`${group} after ${link}`, weight, extract(second))
  }
  const { links, otherMentions } = wording
  for (const [group, [weight, extract]] of Object.entries(ofContext))
    add(group, links ? contextBesideTree * weight : weight, extract(sketch))
  if (links) {
    for (const [group, [weight, extract]] of Object.entries(ofEachBranch)) {
      add(group, weight, extract(links.first))
      add(group, weight, extract(links.second), true)
    }
    const path = { ...links, types: wording.types.join('\t') }
    for (const [group, [weight, extract]] of Object.entries(ofPath)) add(group, weight, extract(path))
    for (const doubt of links.doubts) addDoubt(vector, doubt)
  }
  if (otherMentions) {
    for (const [group, [weight, extract]] of Object.entries(ofEachPosition)) {
      add(group, weight, extract(otherMentions.first))
      add(group, weight, extract(otherMentions.second), true)
    }
    for (const [group, [weight, extract]] of Object.entries(ofOtherMentions))
      add(group, weight, extract(otherMentions))
  }
  if (encoded) {
    add('encodedArgument', encoderWeight, [toBag(links ? encoded.firstMidway : encoded.first)])
    add('encodedArgument', encoderWeight, [toBag(links ? encoded.secondMidway : encoded.second)], true)
    add('encodedBetween', encoderWeight, [toBag(encoded.between)])
  }
  if (table) {
    const means = computeMeans(table, sketch, links)
    if (means.first) add('meanOfArgument', meanWeights.argument, [toBag(means.first)])
    if (means.second) add('meanOfArgument', meanWeights.argument, [toBag(means.second)], true)
    if (means.infix) add('meanOfInfix', meanWeights.between, [toBag(means.infix)])
    if (means.path) add('meanOfPath', meanWeights.between, [toBag(means.path)])
  }
  return vector.build()
}
