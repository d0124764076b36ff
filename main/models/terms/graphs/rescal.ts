/**
 * RESCAL (Nickel, Tresp and Kriegel 2011). Terms have vectors, the rows of A, and each relation has a matrix R,
 * so that A R Aᵀ is near the relation's 0/1 matrix X:
 *
 *   minimise Σ |X − Ah R Atᵀ|² + λ(|A|² + Σ |R|²)
 *
 * Ah and At are all of A. In TRESCAL (Chang, Yih, Yang and Meek 2014) they are only the rows of the types that
 * the relation takes, so that nothing is spent on learning that a drug is not a symptom. One type gives RESCAL.
 *
 * Alternating least squares: the best R for a given A has a closed form, and so has the best A on one side of R
 * while its copy on the other side is held still. Neither visits the zeros of X. As both copies then move, that
 * step can overshoot, but it does point downhill: we halve it until the objective falls.
 */
import { EigenvalueDecomposition, Matrix } from 'ml-matrix'
import { filled, randomised, rowOf, type Dense } from '../../../math/arrays.ts'
import { matrixProduct } from '../../../math/matrix-product.ts'
import type { Graph, TermContext } from '../method.ts'
import { pause, type LinkModel } from './links.ts'
import type { RescalSettings } from './settings.ts'
import { gathered, partnerSums, scatter, tensorOf, type End, type FactTensor } from './tensor.ts'

/** A sweep that gains less than this share of the objective is the last. */
const tolerance = 1e-4
const mostHalvings = 8

export interface Factors {
  /** A. */
  readonly terms: Dense
  /** Each relation's R. */
  readonly relations: readonly Dense[]
  readonly objective: number
}

export interface RescalModel extends LinkModel, Factors {}

/** A symmetric matrix as V diag(s) Vᵀ. */
interface Spectrum {
  readonly basis: Dense
  readonly scales: readonly number[]
}

interface State extends Factors {
  /** Of AhᵀAh and AtᵀAt, for each relation. */
  readonly spectra: readonly (readonly [heads: Spectrum, tails: Spectrum])[]
  /** X A, for each relation. Both halves of a sweep need it. */
  readonly tailSums: readonly Dense[]
}

const times = matrixProduct
const timesTransposed = (a: Dense, b: Dense) => matrixProduct(a, b, { transposeB: true })
const transposedTimes = (a: Dense, b: Dense) => matrixProduct(a, b, { transposeA: true })

function add(target: Dense, { values }: Dense): Dense {
  for (let at = 0; at < values.length; at++) target.values[at]! += values[at]!
  return target
}

function scaledColumns({ shape, values }: Dense, factors: readonly number[]): Dense {
  const scaled = new Float32Array(values.length)
  for (let at = 0; at < values.length; at++) scaled[at] = values[at]! * factors[at % factors.length]!
  return { shape, values: scaled }
}

/** All that it is given are sums of squares, so a scale below 0 is a rounding error. */
function spectrumOf({ shape, values }: Dense): Spectrum {
  const matrix = Matrix.from1DArray(shape[0]!, shape[1]!, values)
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(matrix, {
    assumeSymmetric: true,
  })
  return {
    basis: { shape, values: new Float32Array(eigenvectorMatrix.to1DArray()) },
    scales: realEigenvalues.map((scale) => Math.max(0, scale)),
  }
}

/** With AhᵀAh = U diag(s) Uᵀ and AtᵀAt = V diag(t) Vᵀ:   R = U [(Uᵀ AᵀXA V)ᵢⱼ / (sᵢ tⱼ + λ)] Vᵀ. */
async function withBestRelations(tensor: FactTensor, terms: Dense, penalty: number): Promise<State> {
  const width = terms.shape[1]!
  const grams: Dense[] = []
  for (const members of tensor.members) {
    const rows = gathered(terms, members)
    grams.push(await transposedTimes(rows, rows))
  }
  const known = new Map<string, Spectrum>()
  const spectrumAt = ({ types }: End) => {
    const key = types.join()
    if (!known.has(key))
      known.set(key, spectrumOf(types.reduce((sum, type) => add(sum, grams[type]!), filled([width, width]))))
    return known.get(key)!
  }
  const spectra = tensor.slices.map(({ heads, tails }) => [spectrumAt(heads), spectrumAt(tails)] as const)
  const tailSums = tensor.slices.map(({ heads }) => partnerSums(heads, terms))

  // At the best R, a relation's share of the objective is |X|² − ⟨AᵀXA, R⟩.
  let objective = tensor.factCount + penalty * terms.values.reduce((sum, value) => sum + value * value, 0)
  const relations: Dense[] = []
  for (const [relation, { heads }] of tensor.slices.entries()) {
    const [u, v] = spectra[relation]!
    const overlap = await transposedTimes(gathered(terms, heads.terms), tailSums[relation]!)
    const core = await transposedTimes(u.basis, await times(overlap, v.basis))
    for (let row = 0, at = 0; row < width; row++)
      for (let column = 0; column < width; column++, at++) {
        const weight = core.values[at]! / (u.scales[row]! * v.scales[column]! + penalty)
        objective -= weight * core.values[at]!
        core.values[at] = weight
      }
    relations.push(await times(u.basis, await timesTransposed(core, v.basis)))
  }
  return { terms, relations, objective, spectra, tailSums }
}

/** A = [Σ X A Rᵀ + Xᵀ A R] [Σ R AtᵀAt Rᵀ + Rᵀ AhᵀAh R + λI]⁻¹, each type with the addends whose ends take it. */
async function bestTerms(tensor: FactTensor, state: State, penalty: number) {
  const { terms, relations, spectra, tailSums } = state
  const width = terms.shape[1]!
  const pulls = filled(terms.shape)
  const curvatures = tensor.members.map(() => filled([width, width]))
  for (const [relation, { heads, tails }] of tensor.slices.entries()) {
    const [weights, [u, v]] = [relations[relation]!, spectra[relation]!]
    scatter(await timesTransposed(tailSums[relation]!, weights), heads.terms, pulls)
    scatter(await times(partnerSums(tails, terms), weights), tails.terms, pulls)
    for (const [{ types }, turned, { scales }] of [
      [heads, await times(weights, v.basis), v],
      [tails, await transposedTimes(weights, u.basis), u],
    ] as const) {
      const curvature = await timesTransposed(scaledColumns(turned, scales), turned)
      for (const type of types) add(curvatures[type]!, curvature)
    }
  }
  const best = filled(terms.shape)
  for (const [type, members] of tensor.members.entries()) {
    const { basis, scales } = spectrumOf(curvatures[type]!)
    const inverses = scales.map((scale) => 1 / (scale + penalty))
    const inverse = await timesTransposed(scaledColumns(basis, inverses), basis)
    scatter(await times(gathered(pulls, members), inverse), members, best)
  }
  return best
}

/** The next state, or the same where no step lowers the objective. */
async function sweep(tensor: FactTensor, state: State, penalty: number): Promise<State> {
  const [from, to] = [state.terms.values, await bestTerms(tensor, state, penalty)]
  for (let halvings = 0; halvings <= mostHalvings; halvings++) {
    const next = await withBestRelations(tensor, to, penalty)
    if (next.objective < state.objective) return next
    for (let at = 0; at < from.length; at++) to.values[at] = (from[at]! + to.values[at]!) / 2
  }
  return state
}

/** aᵀ R b. Each aᵀR is kept, since a head is mostly asked about with many tails. */
function scorerOf({ typeOf, slices }: FactTensor, { terms, relations }: Factors): LinkModel['score'] {
  const width = terms.shape[1]!
  const images = new Map<number, Float32Array>()
  const imageOf = (head: number, relation: number) => {
    const key = head * relations.length + relation
    if (images.has(key)) return images.get(key)!
    const [image, weights] = [new Float32Array(width), relations[relation]!.values]
    rowOf(terms, head).forEach((value, row) => {
      for (let column = 0; column < width; column++) image[column]! += value * weights[row * width + column]!
    })
    images.set(key, image)
    return image
  }
  return (head, relation, tail) => {
    const { heads, tails } = slices[relation]!
    if (!heads.types.includes(typeOf[head]!) || !tails.types.includes(typeOf[tail]!)) return 0
    const image = imageOf(head, relation)
    let sum = 0
    for (let column = 0; column < width; column++)
      sum += image[column]! * terms.values[tail * width + column]!
    return sum
  }
}

/** A term that is in no fact scores 0 with every other, and so does one of a type that the relation never takes. */
export async function fitRescal(
  graph: Graph,
  settings: RescalSettings,
  context: TermContext,
): Promise<RescalModel> {
  const { dimensions, penalty, sweeps } = settings
  const tensor = tensorOf(settings.types ? graph : { ...graph, types: graph.types.map(() => '') })
  const start = filled([graph.types.length, dimensions])
  const seen = tensor.members.flat()
  scatter(randomised([seen.length, dimensions], 1 / Math.sqrt(dimensions), context.random), seen, start)

  let state = await withBestRelations(tensor, start, penalty)
  for (let done = 0; done < sweeps; done++) {
    await pause(context, 'Fitting RESCAL', done / sweeps)
    const before = state.objective
    state = await sweep(tensor, state, penalty)
    if (before - state.objective <= tolerance * before) break
  }
  const { terms, relations, objective } = state
  return { terms, relations, objective, score: scorerOf(tensor, state) }
}
