/**
 * Reverse-mode differentiation of expressions that are never evaluated here. A tensor is an immutable
 * record of how to compute it, in ONNX operators. Its gradient is one more such expression, so a runtime
 * that only knows how to predict can train as well.
 */

/** A size, or the name of one that is known only when a batch is fed. */
type Dim = number | string
export type Shape = readonly Dim[]
export type ElementType = 'float32' | 'int64' | 'int8' | 'uint8'
export type Attributes = Readonly<Record<string, number | readonly number[] | { readonly float: number }>>

export type Source =
  | { readonly kind: 'input' | 'parameter'; readonly name: string }
  | { readonly kind: 'constant'; readonly values: readonly number[] }
  /** A fresh mask at each run: 0 with probability `rate`, else 1 / (1 − rate). */
  | { readonly kind: 'noise'; readonly rate: number }
  | Operation

interface Operation {
  readonly kind: 'operation'
  readonly operator: string
  readonly inputs: readonly Tensor[]
  readonly attributes: Attributes
}

/** An argument, and how the gradient of the result becomes a gradient of that argument. */
export type Derivative = readonly [argument: Tensor, pull: (gradient: Tensor) => Tensor]

export interface Tensor {
  readonly source: Source
  /** Which of its operation's results it is. */
  readonly output: number
  readonly shape: Shape
  readonly type: ElementType
  readonly derivatives: readonly Derivative[]
}

/** The results of a graph, by name. */
export type Outputs = Readonly<Record<string, Tensor>>

const from = (source: Source, shape: Shape, type: ElementType = 'float32'): Tensor => ({
  source,
  output: 0,
  shape,
  type,
  derivatives: [],
})

export const input = (name: string, shape: Shape, type?: ElementType) =>
  from({ kind: 'input', name }, shape, type)

export const parameter = (name: string, shape: readonly number[]) => from({ kind: 'parameter', name }, shape)

export const noise = (shape: Shape, rate: number) => from({ kind: 'noise', rate }, shape)

export const scalar = (value: number, type?: ElementType) =>
  from({ kind: 'constant', values: [value] }, [], type)

/** Axes or sizes, as operators take them. */
export const integers = (values: readonly number[]) =>
  from({ kind: 'constant', values }, [values.length], 'int64')

/** An ONNX operator's result, through which no gradient flows until `differentiable` says how. */
export const operation = (
  operator: string,
  inputs: readonly Tensor[],
  shape: Shape,
  attributes: Attributes = {},
  type = inputs[0]?.type,
) => from({ kind: 'operation', operator, inputs, attributes }, shape, type)

export const differentiable = (result: Tensor, ...derivatives: Derivative[]): Tensor => ({
  ...result,
  derivatives,
})

/** Sorts the graph under the roots topologically: each tensor comes after those that it is computed from. */
export function inOrder(
  roots: readonly Tensor[],
  listParts: (tensor: Tensor) => readonly Tensor[],
): Tensor[] {
  const ordered = new Set<Tensor>()
  const waiting = roots.toReversed()
  for (let tensor = waiting.at(-1); tensor; tensor = waiting.at(-1)) {
    const missing = listParts(tensor).find((part) => !ordered.has(part))
    if (missing) waiting.push(missing)
    else ordered.add(waiting.pop()!)
  }
  return [...ordered]
}

export const listOperands = ({ source }: Tensor) => (source.kind === 'operation' ? source.inputs : [])

/** Copies a graph. Where `replace` gives a tensor for a source and its copied operands, that takes its place. */
export function rewrite(
  outputs: Outputs,
  replace: (source: Source, operands: readonly Tensor[]) => Tensor | undefined,
): Outputs {
  const sources = new Map<Source, Source>()
  const copies = new Map<Tensor, Tensor>()
  for (const tensor of inOrder(Object.values(outputs), listOperands)) {
    const { source } = tensor
    if (!sources.has(source)) {
      const inputs = listOperands(tensor).map((operand) => copies.get(operand)!)
      const copy = source.kind === 'operation' ? { ...source, inputs } : source
      sources.set(source, replace(source, inputs)?.source ?? copy)
    }
    copies.set(tensor, { ...tensor, source: sources.get(source)! })
  }
  return Object.fromEntries(Object.entries(outputs).map(([name, tensor]) => [name, copies.get(tensor)!]))
}

/** Backpropagation: builds the gradient of a scalar with respect to every tensor that it differentiably depends on. */
export function computeGradients(loss: Tensor): Map<Tensor, Tensor> {
  const gradients = new Map([[loss, scalar(1)]])
  const listArguments = ({ derivatives }: Tensor) => derivatives.map(([argument]) => argument)
  for (const tensor of inOrder([loss], listArguments).reverse()) {
    for (const [argument, pull] of tensor.derivatives) {
      const [earlier, contribution] = [gradients.get(argument), pull(gradients.get(tensor)!)]
      gradients.set(
        argument,
        earlier ? operation('Add', [earlier, contribution], argument.shape) : contribution,
      )
    }
  }
  return gradients
}

/** The shape of each parameter that an expression reads. */
export const getParameters = (root: Tensor): Map<string, readonly number[]> =>
  new Map(
    inOrder([root], listOperands).flatMap(({ source, shape }) =>
      source.kind === 'parameter' ? [[source.name, shape as readonly number[]] as const] : [],
    ),
  )
