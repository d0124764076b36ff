/**
 * The joint space of Wang et al., "Building Joint Spaces for Relation Extraction". Linear maps f and g take
 * the heads and the tails into one space, where facts lie close (S2), other pairs far apart (S3), and
 * neighbours stay neighbours (S1), whether or not they are in any fact. laplacians.ts has the sums.
 *
 *   minimise  (θ·S1 + S2) / S3
 *
 * By the paper's Theorem 1, γ = [f; g] is the d eigenvectors of smallest λ in
 *
 *   Z (θL + Ls) Zᵀ ξ = λ Z Ld Zᵀ ξ
 *
 * The paper leaves their lengths open. Ours are divided by a power of λ, which is a dimension's own cost,
 * so that the SVM leans on the dimensions that suit the relation best.
 */
import { QrDecomposition, type Matrix } from 'ml-matrix'
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { filled, rowOf, squaredLength, type Dense } from '../../math/arrays.ts'
import { toDense, toMatrix } from '../../math/decompositions.ts'
import { smallestEigenpairs } from '../../math/generalised-eigen.ts'
import { matrixProduct } from '../../math/matrix-product.ts'
import { nearestRows } from '../../math/nearest.ts'
import { allPairsForm, neighbourForm, pairForm, type Neighbourhoods } from './laplacians.ts'
import type { Pairs, Space } from './method.ts'
import type { SpaceSettings } from './settings.ts'

export interface SpaceProblem {
  readonly features: Space
  readonly nearest: Neighbourhoods
  readonly facts: Pairs
  readonly rejected: Pairs
}

export const neighbourhoodsOf = async ({ heads, tails }: Space, k: number, context: WorkContext) => ({
  heads: await nearestRows(heads, k, context),
  tails: await nearestRows(tails, k, context),
})

/** It has fewer than d dimensions where the features span fewer. */
export async function jointSpace(
  { features, nearest, facts, rejected }: SpaceProblem,
  { theta, d, ridge, fading, rejectedWeight }: SpaceSettings,
  context: WorkContext,
): Promise<Space> {
  context.progress({ stage: 'Solving for the joint space' })
  const sides = { heads: compact(features.heads), tails: compact(features.tails) }
  const related = await pairForm(sides, facts)
  const near = (await neighbourForm(sides, nearest)).mul(theta).add(related)
  const apart = (await allPairsForm(sides)).sub(related)
  // An unknown pair is one of m × n, so a rejected one is measured against the pairs that there are for each fact.
  const pairsPerFact = (sides.heads.shape[0]! * sides.tails.shape[0]!) / facts.heads.length
  const pushed = (await pairForm(sides, rejected)).mul(rejectedWeight * pairsPerFact).add(apart)
  context.signal.throwIfAborted()

  const meanDiagonal = near.trace() / (features.heads.shape[1]! + features.tails.shape[1]!) || 1
  const vectors = smallestEigenpairs(near, pushed, ridge * meanDiagonal, d).map(({ vector, value }) =>
    normalised(vector, apart).map((entry) => entry / value ** fading),
  )
  if (vectors.length === 0)
    throw new RelataError(
      'bad-input',
      'The terms’ vectors are all zero, so they make no space; choose other vectors.',
    )
  const project = (side: Dense, start: number) => {
    const map = filled([vectors.length, side.shape[1]!])
    vectors.forEach((vector, row) => rowOf(map, row).set(vector.subarray(start, start + side.shape[1]!)))
    return matrixProduct(side, map, { transposeB: true })
  }
  return rescaled({
    heads: await project(sides.heads, 0),
    tails: await project(sides.tails, sides.heads.shape[1]!),
  })
}

/** To an S3 of 1. With the rejected pairs' extra weight in it, the very directions that part them would shrink. */
function normalised(vector: Float64Array, apart: Matrix): Float64Array {
  let s3 = 0
  for (let row = 0; row < vector.length; row++)
    for (let column = 0; column < vector.length; column++)
      s3 += vector[row]! * apart.get(row, column) * vector[column]!
  const length = Math.sqrt(s3)
  return vector.map((value) => value / length)
}

/** Fewer terms than features lie in a subspace. Their coordinates there keep every distance, and shrink the eigenproblem. */
function compact(side: Dense): Dense {
  if (side.shape[0]! >= side.shape[1]!) return side
  return toDense(new QrDecomposition(toMatrix(side).transpose()).upperTriangularMatrix.transpose())
}

/** By one factor for both sides, to a mean squared length of 1: the SVM's C is meant for such vectors. */
function rescaled({ heads, tails }: Space): Space {
  const meanSquare = ({ shape, values }: Dense) => squaredLength(values) / shape[0]!
  const length = Math.sqrt((meanSquare(heads) + meanSquare(tails)) / 2)
  const scaled = ({ shape, values }: Dense) => ({ shape, values: values.map((value) => value / length) })
  return { heads: scaled(heads), tails: scaled(tails) }
}
