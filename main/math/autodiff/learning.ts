/** A loss compiled together with its gradients. */
import type { Random } from '../../../shared/random.ts'
import { reshape, toFloat } from './operations.ts'
import { Program, type Feeds } from './program.ts'
import { quantiseTraining, type QuantisedPasses } from './quantise-training.ts'
import { computeGradients, listOperands, type Tensor } from './tensor.ts'

export interface Gradient {
  /** The parameter's name. */
  readonly name: string
  /**
   * For an embedding table, the rows that were looked up. Only they have a gradient, and `values` holds those in
   * order.
   */
  readonly rows?: readonly number[]
  readonly values: Float32Array
}

export interface Learning extends AsyncDisposable {
  run(feeds: Feeds, random: Random): Promise<{ loss: number; gradients: Gradient[] }>
}

/** Each parameter that `learns` must be one tensor, and each such table must be looked up once. */
export async function compileLearning(
  loss: Tensor,
  learns: (name: string) => boolean,
  quantised?: QuantisedPasses,
): Promise<Learning> {
  const outputs: Record<string, Tensor> = { loss }
  const names: string[] = []
  for (const [tensor, gradient] of computeGradients(loss)) {
    const isLookup = tensor.source.kind === 'operation' && tensor.source.operator === 'Gather'
    const [{ source } = tensor, ids] = isLookup ? listOperands(tensor) : []
    if (source.kind !== 'parameter' || !learns(source.name)) continue
    names.push(source.name)
    outputs[`gradient of ${source.name}`] = gradient
    if (ids) outputs[`rows of ${source.name}`] = reshape(toFloat(ids), [`reads of ${source.name}`])
  }
  const program = await Program.compile(quantiseTraining(outputs, quantised))
  return {
    async run(feeds, random) {
      const results = await program.run(feeds, random)
      const gradients = names.map((name) => {
        const [{ values }, rows] = [results[`gradient of ${name}`]!, results[`rows of ${name}`]]
        return rows ? { name, ...sumByRow(rows.values, values) } : { name, values }
      })
      return { loss: results.loss!.values[0]!, gradients }
    },
    [Symbol.asyncDispose]: () => program[Symbol.asyncDispose](),
  }
}

function sumByRow(reads: Float32Array, rowGradients: Float32Array) {
  const ids = new Int32Array(reads)
  const slots = new Map<number, number>()
  for (const id of ids) if (!slots.has(id)) slots.set(id, slots.size)
  const width = (rowGradients.length / ids.length) | 0
  const values = new Float32Array(slots.size * width)
  for (let read = 0, from = 0; read < ids.length; read++) {
    const start = slots.get(ids[read]!)! * width
    for (let to = start; to < start + width; to++) values[to]! += rowGradients[from++]!
  }
  return { rows: [...slots.keys()], values }
}
