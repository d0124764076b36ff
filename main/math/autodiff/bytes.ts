/**
 * Matrix products of 8-bit integers, with a scale s for each row of A and a scale t for each column of B (the
 * vector-wise scheme of Dettmers et al. 2022):
 *
 *     A B ≈ s (round(A / s) round(B / t)) t
 */
import { each, pairwise, reduce } from './plain.ts'
import { integers, operation, scalar, type Tensor } from './tensor.ts'

/** A smaller layer, such as a classifier, gains no time and stays exact. */
export const narrowest = 128
/** Keeps a row of zeros from being divided by 0. */
export const smallestScale = 1e-12
/** The byte that stands for 0 in A. */
const zeroPoint = 128
/**
 * A processor with AVX2 but no VNNI adds each two neighbouring products in 16 bits, which saturate unless the two
 * integers of B sum to at most 128.
 */
const largestOfB = 64

export interface Quantised {
  readonly bytes: Tensor
  readonly scales: Tensor
}

const toScales = (magnitudes: Tensor, largestInteger: number) =>
  pairwise('Max', pairwise('Div', magnitudes, scalar(largestInteger)), scalar(smallestScale))

function scaleRows(x: Tensor, largestInteger: number, zero: Tensor): Quantised {
  const [highest, lowest] = [reduce('ReduceMax', x, [1], false), reduce('ReduceMin', x, [1], false)]
  const scales = toScales(pairwise('Max', highest, each('Neg', lowest)), largestInteger)
  const zeros = operation('Expand', [zero, operation('Shape', [scales], [1], {}, 'int64')], scales.shape)
  return { bytes: operation('QuantizeLinear', [x, scales, zeros], x.shape, { axis: 0 }, zero.type), scales }
}

/** Rounds A. */
export const quantiseRows = (a: Tensor) => scaleRows(a, zeroPoint - 1, scalar(zeroPoint, 'uint8'))

/** Rounds B. */
export function quantiseColumns(b: Tensor): Quantised {
  const scales = toScales(reduce('ReduceMax', each('Abs', b), [0], false), largestOfB)
  // The runtime's own scaling along the last axis is forty times slower than this.
  const scaled = pairwise('Mul', b, each('Reciprocal', scales))
  return {
    bytes: operation('QuantizeLinear', [scaled, scalar(1), scalar(0, 'int8')], b.shape, {}, 'int8'),
    scales,
  }
}

/** Rounds B, given Bᵀ. */
export function quantiseTransposed(transposed: Tensor): Quantised {
  const { bytes, scales } = scaleRows(transposed, largestOfB, scalar(0, 'int8'))
  return { bytes: operation('Transpose', [bytes], bytes.shape.toReversed()), scales }
}

export function multiplyBytes(a: Quantised, b: Quantised): Tensor {
  const operands = [a.bytes, b.bytes, scalar(1), b.scales, scalar(zeroPoint, 'uint8')]
  const product = operation(
    'com.microsoft.MatMulIntegerToFloat',
    operands,
    ['rows', 'columns'],
    {},
    'float32',
  )
  return pairwise('Mul', product, operation('Unsqueeze', [a.scales, integers([1])], ['rows', 1]))
}
