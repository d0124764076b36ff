/** A document's fields: what is left of a row or a record once its text and annotations have been read. */
import type { DocumentFields } from '../../../shared/corpus.ts'

/** Keys that only wrap a record's fields, and so are no part of their names. */
const wrappers = new Set(['meta', 'metadata', 'infons'])
const deepest = 3

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype

function spellScalar(value: unknown): string | undefined {
  if (value instanceof Date) return (value.toJSON() as string | null)?.replace('T00:00:00.000Z', '')
  if (typeof value === 'string') return value.trim()
  if (typeof value === 'boolean' || typeof value === 'bigint' || Number.isFinite(value)) return String(value)
  return undefined
}

/**
 * Turns the keys of a record that are not `used` into fields. Text, numbers, dates, and true or false are kept. A
 * nested object's are named by their path, as in `author.name`. Lists and empty values are left out. A nested key is
 * `used` by its path too.
 */
export function collectFields(record: object, used: Iterable<string> = []): DocumentFields | undefined {
  const skipped = new Set(used)
  const fields = new Map<string, string>()
  const collect = (object: object, parents: readonly string[]) => {
    for (const [key, value] of Object.entries(object) as [string, unknown][]) {
      const path = [...parents, key]
      if (skipped.has(path.join('.'))) continue
      if (isObject(value) && path.length < deepest) collect(value, path)
      const spelled = spellScalar(value)
      if (!spelled || !key.trim()) continue
      const isWrapped = parents.length === 1 && wrappers.has(parents.join())
      const mayUnwrap = isWrapped && !Object.hasOwn(record, key) && !fields.has(key.trim())
      fields.set((mayUnwrap ? key : path.join('.')).trim(), spelled)
    }
  }
  collect(record, [])
  return fields.size > 0 ? Object.fromEntries(fields) : undefined
}
