import type { Bridge, InputOf, MethodName, ResultOf } from '../../shared/api/index.ts'
import { unwrap } from '../../shared/errors.ts'

declare global {
  interface Window {
    readonly relata: Bridge
  }
}

/** Asks the main process, and throws its failure as a `RelataError`. */
export async function call<Name extends MethodName>(
  name: Name,
  input: InputOf<Name>,
): Promise<ResultOf<Name>> {
  return unwrap(await window.relata.call(name, input))
}
