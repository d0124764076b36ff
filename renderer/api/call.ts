import type { Bridge, InputOf, MethodName, ResultOf } from '../../shared/api/index.ts'
import type { Zoom } from '../../shared/api/zoom.ts'
import { unwrap } from '../../shared/errors.ts'

declare global {
  interface Window {
    readonly relata: Bridge & Zoom
  }
}

/** Asks the main process, and throws its failure as a `RelataError`. */
export async function call<Name extends MethodName>(
  name: Name,
  input: InputOf<Name>,
): Promise<ResultOf<Name>> {
  return unwrap(await window.relata.call(name, input))
}
