/**
 * Rows of numbers that are multiplied and added four at a time. JavaScript has no SIMD, and a call to ONNX Runtime
 * costs more than a short row does, so the two operations are WebAssembly, unrolled here for the rows' width.
 * The encoding is that of the WebAssembly Core Specification 2.0, chapter 5.
 */
export interface SimdRows {
  /** A view of one row. */
  readonly row: (index: number) => Float32Array
  readonly dot: (first: number, second: number) => number
  /** to ← to + factor · from */
  readonly add: (to: number, from: number, factor: number) => void
  readonly clear: (index: number) => void
}

type Bytes = readonly number[]
type Kernels = Pick<SimdRows, 'dot' | 'add' | 'clear'> & { readonly memory: { readonly buffer: ArrayBuffer } }

// Node's types leave this global out.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Instance: new (module: object) => { exports: Kernels }
}

const lanes = 4
const chunkBytes = 16
const pageBytes = 65_536

/** They start as zeros, and must fit in 4 GiB. */
export function simdRows(count: number, width: number): SimdRows {
  const chunks = Math.ceil(width / lanes)
  const bytes = chunks * chunkBytes
  const binary = moduleOf(chunks, Math.ceil((count * bytes) / pageBytes))
  const { memory, dot, add, clear } = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports
  return {
    row: (index) => new Float32Array(memory.buffer, index * bytes, width),
    dot: (first, second) => dot(first * bytes, second * bytes),
    add: (to, from, factor) => add(to * bytes, from * bytes, factor),
    clear: (index) => clear(index * bytes),
  }
}

const unsigned = (value: number): Bytes =>
  value < 128 ? [value] : [128 | (value & 127), ...unsigned(value >>> 7)]
const sized = (bytes: Bytes) => [...unsigned(bytes.length), ...bytes]
const list = (items: readonly Bytes[]) => [...unsigned(items.length), ...items.flat()]

const [i32, f32, v128] = [0x7f, 0x7d, 0x7b]
const get = (local: number) => [0x20, local]
const set = (local: number, value: Bytes) => [...value, 0x21, local]
const simd = (opcode: number, ...operands: Bytes[]) => [...operands.flat(), 0xfd, ...unsigned(opcode)]
const place = (chunk: number) => [Math.log2(chunkBytes), ...unsigned(chunk * chunkBytes)]
const load = (row: number, chunk: number) => [...simd(0x00, get(row)), ...place(chunk)]
const store = (row: number, chunk: number, value: Bytes) => [...simd(0x0b, get(row), value), ...place(chunk)]
const splat = (scalar: Bytes) => simd(0x13, scalar)
const lane = (vector: Bytes, index: number) => [...simd(0x1f, vector), index]
const plus = (a: Bytes, b: Bytes) => simd(0xe4, a, b)
const times = (a: Bytes, b: Bytes) => simd(0xe6, a, b)
const scalarPlus = (a: Bytes, b: Bytes) => [...a, ...b, 0x92]

/** As a balanced tree, whose additions need not wait for each other. */
function sum(terms: readonly Bytes[], add: typeof plus): Bytes {
  const half = terms.length >> 1
  return half === 0 ? terms[0]! : add(sum(terms.slice(0, half), add), sum(terms.slice(half), add))
}

/** A function's locals are its parameters, and then one vector that starts as zeros. */
function functionsOf(chunks: number) {
  const each = (count: number, code: (index: number) => Bytes) =>
    Array.from({ length: count }, (_, index) => code(index))
  const products = each(chunks, (chunk) => times(load(0, chunk), load(1, chunk)))
  const parts = each(lanes, (index) => lane(get(2), index))
  const steps = each(chunks, (chunk) => store(0, chunk, plus(load(0, chunk), times(get(3), load(1, chunk)))))
  return [
    {
      name: 'dot',
      takes: [i32, i32],
      gives: [f32],
      code: [set(2, sum(products, plus)), sum(parts, scalarPlus)],
    },
    { name: 'add', takes: [i32, i32, f32], gives: [], code: [set(3, splat(get(2))), ...steps] },
    { name: 'clear', takes: [i32], gives: [], code: each(chunks, (chunk) => store(0, chunk, get(1))) },
  ]
}

function moduleOf(chunks: number, pages: number): Uint8Array {
  const functions = functionsOf(chunks)
  const section = (id: number, items: readonly Bytes[]) => [id, ...sized(list(items))]
  const exported = (name: string, kind: number, index: number) => [
    ...sized([...Buffer.from(name)]),
    kind,
    index,
  ]
  const types = functions.map(({ takes, gives }) => [0x60, ...sized(takes), ...sized(gives)])
  const typeIndexes = functions.map((_, index) => [index])
  const memories = [[0, ...unsigned(pages)]]
  const names = [...functions.map(({ name }, index) => exported(name, 0, index)), exported('memory', 2, 0)]
  const bodies = functions.map(({ code }) => sized([...list([[1, v128]]), ...code.flat(), 0x0b]))
  return Uint8Array.from([
    ...Buffer.from('\0asm\x01\0\0\0'),
    ...section(1, types),
    ...section(3, typeIndexes),
    ...section(5, memories),
    ...section(7, names),
    ...section(10, bodies),
  ])
}
