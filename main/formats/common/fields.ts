/** A document's fields: what is left of a row or a record once its text and annotations have been read. */
import type { DocumentFields } from '../../../shared/corpus.ts'

/** Keys that only wrap a record's fields, and so are no part of their names. */
const wrappers = new Set(['meta', 'metadata', 'infons'])
const deepest = 3
/** A writer puts this before the name of a field that its format would take for something else. */
export const fieldPrefix = 'meta.'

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
      const name = path.join('.').trim()
      const [, wrapper = '', inner = ''] = /^(\w+)\.(.+)$/s.exec(name) ?? []
      const isTaken = fields.has(inner) || (Object.hasOwn(record, inner) && !skipped.has(inner))
      fields.set(wrappers.has(wrapper) && !isTaken ? inner : name, spelled)
    }
  }
  collect(record, [])
  return fields.size > 0 ? Object.fromEntries(fields) : undefined
}

/** What `collectFields` cannot keep of a record: its lists, and what is nested too deeply. Undefined if that is nothing. */
export function omitFields(record: object, depth = 1): Record<string, unknown> | undefined {
  const rest = (Object.entries(record) as [string, unknown][]).flatMap(
    ([key, value]): [string, unknown][] => {
      if (typeof value !== 'object' || value === null) return []
      const kept = isObject(value) && depth < deepest ? omitFields(value, depth + 1) : value
      return kept && Object.keys(kept).length > 0 ? [[key, kept]] : []
    },
  )
  return rest.length > 0 ? Object.fromEntries(rest) : undefined
}

/** Fields as JSON, with numbers and truth values as such. One that is named like a `reserved` key gets the prefix. */
export function spellFields(
  fields: DocumentFields = {},
  reserved: readonly string[] = [],
): Record<string, unknown> {
  const spell = (value: string) => {
    if (value === 'true' || value === 'false') return value === 'true'
    return Number.isFinite(Number(value)) && String(Number(value)) === value ? Number(value) : value
  }
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      reserved.includes(name) ? fieldPrefix + name : name,
      spell(value),
    ]),
  )
}
