/**
 * Rewrites the large linear layers of a training step as products of 8-bit integers. A layer y = x Wᵀ + b has one
 * product in the forward pass, and two in the backward pass: g W and gᵀ x. All their operands change at each step, so
 * all are rounded as the graph runs. The weights themselves, and their updates, keep 32 bits.
 */
import { multiplyBytes, narrowest, quantiseColumns, quantiseRows, quantiseTransposed } from './bytes.ts'
import { pairwise } from './plain.ts'
import { rewrite, type Outputs, type Source } from './tensor.ts'

/** The backward pass bears rounding better, since the forward pass's errors grow from layer to layer. */
export type QuantisedPasses = 'none' | 'backward' | 'both'

/** Of the products that `linear` makes, only the forward one transposes. */
const isForward = (source: Source) => source.kind === 'operation' && Boolean(source.attributes.transB)

export function isQuantised(source: Source, passes: QuantisedPasses = 'none'): boolean {
  if (passes === 'none' || source.kind !== 'operation' || source.operator !== 'Gemm') return false
  if (passes === 'backward' && isForward(source)) return false
  const [a, b] = source.inputs
  const widths = isForward(source) ? b!.shape : [a!.shape.at(-1), b!.shape.at(-1)]
  return Math.min(...(widths as readonly number[])) >= narrowest
}

export const quantiseTraining = (outputs: Outputs, passes?: QuantisedPasses): Outputs =>
  rewrite(outputs, (source, [a, b, bias]) => {
    if (!isQuantised(source, passes)) return undefined
    const product = multiplyBytes(
      quantiseRows(a!),
      (isForward(source) ? quantiseTransposed : quantiseColumns)(b!),
    )
    return bias ? pairwise('Add', product, bias) : product
  })
