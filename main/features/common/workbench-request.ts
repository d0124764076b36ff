/** What every task of the workbench is sent, and the cache in which it keeps what it has read. */
import type { Store } from '../../store/store.ts'

export interface WorkbenchRequest {
  readonly project: string
  /** Each goes up when that part of the project changes. */
  readonly revisions: { readonly corpus: number; readonly labels: number; readonly facts: number }
}

export type OpenStore = (request: WorkbenchRequest) => Store

/** Caches one value, for as long as its key stays the same. */
export function createSingleCache<Value>(discard?: (value: Value) => void) {
  let kept: { key: unknown; value: Value } | undefined
  return (key: unknown, make: () => Value): Value => {
    if (kept && kept.key === key) return kept.value
    const value = make()
    if (kept) discard?.(kept.value)
    return (kept = { key, value }).value
  }
}
