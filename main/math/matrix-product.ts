/** Large matrix products, on all cores and in single precision. */
import type { Dense } from './arrays.ts'
import { Program } from './autodiff/program.ts'
import { input, operation } from './autodiff/tensor.ts'

const programs = new Map<string, Promise<Program<'product'>>>()

function compile(transposeA: boolean, transposeB: boolean) {
  const a = input('a', transposeA ? ['inner', 'rows'] : ['rows', 'inner'])
  const b = input('b', transposeB ? ['columns', 'inner'] : ['inner', 'columns'])
  const attributes = { transA: Number(transposeA), transB: Number(transposeB) }
  return Program.compile({ product: operation('Gemm', [a, b], ['rows', 'columns'], attributes) })
}

/** A B, with either read as its transpose at no cost. The result must stay well under 2 GiB. */
export async function matrixProduct(a: Dense, b: Dense, { transposeA = false, transposeB = false } = {}) {
  const key = [transposeA, transposeB].join()
  if (!programs.has(key)) programs.set(key, compile(transposeA, transposeB))
  const program = await programs.get(key)!
  return (await program.run(new Map(Object.entries({ a, b })))).product
}
