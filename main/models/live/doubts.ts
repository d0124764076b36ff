/**
 * Signs that a sentence does not state what its words suggest. They are rare, so a model with few labels has seen none.
 * It therefore starts from a prior against each, which labels overrule where the sign makes no difference.
 */
import { lookUpSupersense, peopleField } from '../../language/entities/supersenses.ts'
import type { Point } from '../../math/dual.ts'
import type { ParsedToken } from '../syntax.ts'
import { VectorBuilder } from './vector-builder.ts'

/** The tokens of a dependency path, from one argument's head to the other's. */
type Path = readonly number[]

export const negator = /^(?:not|n['’]t|never|no|neither|nor)$/i
/** "Not only" and "not until" deny nothing, and nor does "No. 5". */
const cancelsNegator = /^(?:only|just|merely|until|matter|\.|\d+)$/
/** These deny the clause that they govern: "denied that it bought", "failed to buy". */
const denyingVerb = /^(?:deny|refuse|fail|decline)$/

/** "Orrin did not buy Apex". */
function isNegated(tokens: readonly ParsedToken[], path: Path): boolean {
  function negatesPath({ lemma, head }: ParsedToken, at: number): boolean {
    if (!negator.test(lemma) || cancelsNegator.test(tokens[at + 1]?.lemma ?? '')) return false
    // In "no longer works", the negator is two arcs below its verb.
    return path.includes(tokens[head]?.deprel === 'advmod' ? tokens[head].head : head)
  }
  const isDenied = ({ deprel, head }: ParsedToken) =>
    /^[cx]comp$/.test(deprel) && denyingVerb.test(tokens[head]?.lemma ?? '')
  return tokens.some(negatesPath) || path.some((at) => isDenied(tokens[at]!))
}

/** "Reed's wife was born in Leeds" says nothing of Reed and Leeds. */
const isOfRelative = (tokens: readonly ParsedToken[], path: Path): boolean =>
  [path, path.toReversed()].some((order) => {
    const [owner, relative, verb] = order.map((at) => tokens[at]!)
    return (
      owner?.deprel === 'nmod:poss' &&
      relative?.deprel.startsWith('nsubj') === true &&
      verb?.upos === 'VERB' &&
      lookUpSupersense(relative.lemma) === peopleField
    )
  })

const signs = { negation: isNegated, relative: isOfRelative }
export type Doubt = keyof typeof signs
const doubts = Object.keys(signs) as Doubt[]

export const listDoubts = (tokens: readonly ParsedToken[], path: Path): Doubt[] =>
  doubts.filter((doubt) => signs[doubt](tokens, path))

const featureValue = 0.7

export const addDoubt = (vector: VectorBuilder, doubt: Doubt, value = featureValue): void =>
  vector.add('doubt', value, [doubt])

/**
 * For each doubt, a made-up example of "no relation" that has its feature alone, at half the value. The solver gives
 * that a margin of 1, so a real pair is moved by 2, which outweighs the words of a clear statement.
 */
export const createDoubtPriors = (): Point[] =>
  doubts.map((doubt) => {
    const vector = new VectorBuilder()
    addDoubt(vector, doubt, featureValue / 2)
    return { vector: vector.build(), targets: [0], cost: 10 }
  })
