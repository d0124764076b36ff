/**
 * Rewrites a graph's large linear layers as products of 8-bit integers (see `bytes.ts`):
 *
 *     x Wᵀ + b ≈ s (round(x / s) round(Wᵀ / t)) t + b
 *
 * Each column of Wᵀ has its own scale t, which is found once. Each row of x has its own scale s, which is found as the
 * graph runs, so that no row's result depends on the others in its batch.
 *
 * A few channels of a transformer's x are far larger than the rest, and would leave those few bits. So each channel is
 * first centred, and divided by the root of its range, and b and W make up for that (SmoothQuant, Xiao et al. 2023).
 * The centres and ranges are measured once, on a sample.
 */
import { toRow, type Dense, type Matrices } from '../arrays.ts'
import { multiplyBytes, narrowest, quantiseRows, smallestScale } from './bytes.ts'
import type { Weight } from './onnx.ts'
import { pairwise } from './plain.ts'
import {
  inOrder,
  listOperands,
  operation,
  parameter,
  rewrite,
  type Outputs,
  type Source,
  type Tensor,
} from './tensor.ts'

/** x becomes (x − centres) factors. */
interface Smoothing {
  readonly centres: Float32Array
  readonly factors: Float32Array
}

interface Layer {
  /** Its input, before that is flattened into rows. Several layers may share one. */
  readonly x: Tensor
  readonly matrix: Dense
  readonly bias: Dense | undefined
}

/** `evaluate` computes tensors exactly, for the sample. */
export async function quantise(
  outputs: Outputs,
  given: Matrices,
  evaluate: (tensors: Outputs) => Promise<Record<string, Dense>>,
) {
  const tensors = inOrder(Object.values(outputs), listOperands)
  const layers = findLayers(tensors, given)
  const weights = new Map<string, Weight>(given)
  if (layers.size === 0) return { outputs, weights }
  const inputs = [...new Set(layers.values().map(({ x }) => x))]
  const samples = await evaluate(Object.fromEntries(inputs.map((x, index) => [`sample ${index}`, x])))

  function store(values: Weight['values'], shape = [values.length]): Tensor {
    const name = `quantised ${weights.size}`
    weights.set(name, { shape, values })
    return { ...parameter(name, shape), type: values instanceof Int8Array ? 'int8' : 'float32' }
  }

  function quantiseInput(x: Tensor, rows: Tensor) {
    const smoothing = measureChannels(samples[`sample ${inputs.indexOf(x)}`]!)
    const matrix = { ...rows, shape: ['rows', smoothing.centres.length] }
    const centred = pairwise('Sub', matrix, store(smoothing.centres))
    return { smoothing, ...quantiseRows(pairwise('Mul', centred, store(smoothing.factors))) }
  }

  const quantisedInputs = new Map<Tensor, ReturnType<typeof quantiseInput>>()
  function multiplyIntegers(layer: Layer, rows: Tensor): Tensor {
    if (!quantisedInputs.has(layer.x)) quantisedInputs.set(layer.x, quantiseInput(layer.x, rows))
    const { smoothing, ...quantisedRows } = quantisedInputs.get(layer.x)!
    const { rounded, scales, bias } = quantiseLayer(layer, smoothing)
    // The runtime transposes once, as it loads the graph.
    const transposed = operation(
      'Transpose',
      [store(rounded, [...layer.matrix.shape])],
      layer.matrix.shape.toReversed(),
    )
    return pairwise(
      'Add',
      multiplyBytes(quantisedRows, { bytes: transposed, scales: store(scales) }),
      store(bias),
    )
  }

  const quantised = rewrite(outputs, (source, [rows]) => {
    const layer = layers.get(source)
    return layer && multiplyIntegers(layer, rows!)
  })
  return { outputs: quantised, weights }
}

/** The products that `linear` made of a batch and a large matrix. What a whole batch shares is little, and stays exact. */
function findLayers(tensors: readonly Tensor[], weights: Matrices): Map<Source, Layer> {
  const layers = new Map<Source, Layer>()
  for (const { source } of tensors) {
    if (source.kind !== 'operation' || source.operator !== 'Gemm' || !source.attributes.transB) continue
    const [rows, ...parameters] = source.inputs
    const arrays = parameters.map(({ source }) =>
      source.kind === 'parameter' ? weights.get(source.name) : undefined,
    )
    const [[x], [matrix, bias]] = [listOperands(rows!), arrays]
    if (x?.shape[0] === 'batch' && arrays.every(Boolean) && Math.min(...matrix!.shape) >= narrowest)
      layers.set(source, { x, matrix: matrix!, bias })
  }
  return layers
}

function measureChannels({ shape, values }: Dense): Smoothing {
  const width = shape.at(-1)!
  const channel = new Float32Array(values.length / width)
  const [centres, ranges] = [new Float32Array(width), new Float32Array(width)]
  for (let column = 0; column < width; column++) {
    for (let row = 0; row < channel.length; row++) channel[row] = values[row * width + column]!
    // The median, because the special pieces have huge values of their own.
    const centre = (centres[column] = channel.sort()[channel.length >> 1]!)
    ranges[column] = Math.max(channel.at(-1)! - centre, centre - channel[0]!)
  }
  // A channel that is quiet in the sample may not be so elsewhere.
  const least = ranges.toSorted()[width >> 1]! || 1
  return { centres, factors: ranges.map((range) => Math.sqrt(least / Math.max(least, range))) }
}

/** An output's scale bounds the sum of each two neighbouring weights too, so that none saturates: see `bytes.ts`. */
function quantiseLayer({ matrix, bias: given }: Layer, { centres, factors }: Smoothing) {
  const [outputs, width] = matrix.shape as readonly [number, number]
  const rounded = new Int8Array(outputs * width)
  const [scales, bias] = [new Float32Array(outputs), new Float32Array(outputs)]
  const smoothed = new Float32Array(width)
  for (let output = 0; output < outputs; output++) {
    const row = toRow(matrix, output)
    let [largest, previous, offset] = [smallestScale, 0, given?.values[output] ?? 0]
    for (let input = 0; input < width; input++) {
      offset += row[input]! * centres[input]!
      const weight = (smoothed[input] = row[input]! / factors[input]!)
      if (Math.abs(weight) > largest) largest = Math.abs(weight)
      if (input % 2 === 1 && Math.abs(weight + previous) > largest) largest = Math.abs(weight + previous)
      previous = weight
    }
    const inverse = 127 / largest
    for (let input = 0; input < width; input++)
      rounded[output * width + input] = Math.floor(smoothed[input]! * inverse + 0.5)
    scales[output] = largest / 127
    bias[output] = offset
  }
  return { rounded, scales, bias }
}
