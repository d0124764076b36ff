/**
 * Whether a sentence denies what links two arguments, as in "Orrin did not buy Apex". Such sentences are rare, so a
 * model with few labels has seen none, and would take the words for a statement. It therefore starts from a prior
 * against them, which labels overrule where the project's relations hold whether or not they are denied.
 */
import type { Point } from '../../math/dual.ts'
import type { ParsedToken } from '../syntax.ts'
import { VectorBuilder } from './vector-builder.ts'

export const negator = /^(?:not|n['’]t|never|no|neither|nor)$/i
/** These deny the clause that they govern: "denied that it bought", "failed to buy". */
const denyingVerb = /^(?:deny|refuse|fail|decline)$/

/** "Not only" and "not until" deny nothing, and nor does "No. 5". */
const cancelsNegator = /^(?:only|just|merely|until|matter|\.|\d+)$/

/** `path` holds the tokens of the dependency path, with its ends. */
export function isNegated(tokens: readonly ParsedToken[], path: readonly number[]): boolean {
  function negatesPath({ lemma, head }: ParsedToken, at: number): boolean {
    if (!negator.test(lemma) || cancelsNegator.test(tokens[at + 1]?.lemma ?? '')) return false
    // In "no longer works", the negator is two arcs below its verb.
    return path.includes(tokens[head]?.deprel === 'advmod' ? tokens[head].head : head)
  }
  const isDenied = ({ deprel, head }: ParsedToken) =>
    /^[cx]comp$/.test(deprel) && denyingVerb.test(tokens[head]?.lemma ?? '')
  return tokens.some(negatesPath) || path.some((at) => isDenied(tokens[at]!))
}

export const negationFeature = { group: 'negation', value: 0.7 }

/**
 * A made-up example of "no relation" that has only the negation feature, at half its value. The solver gives it a
 * margin of 1, so a negated pair is moved by 2, which outweighs the words of a clear statement.
 */
export function createNegationPrior(): Point {
  const vector = new VectorBuilder()
  vector.add(negationFeature.group, negationFeature.value / 2, [''])
  return { vector: vector.build(), targets: [0], cost: 10 }
}
