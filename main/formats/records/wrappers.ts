/** Records that a file wraps: under a key, keyed by id or by label, inside larger records, or stored column by column. */
import type { Located } from '../common/records.ts'
import { mostly } from '../tables/contents.ts'
import { areKeyedLists } from './fields.ts'
import { getLists, isList, isObject, isScalar, joinKey, select } from './paths.ts'

/** Stands for a path where each key holds a column, or where `columns` names the cells of `data`, as pandas writes. */
const byColumn = 'columns'
const atMost = { wrappers: 8, keys: 12, steps: 4, values: 200 }

const isContainer = (value: unknown) => typeof value === 'object' && value !== null

/** The paths at which the records might be, the outermost first. `values` are a file's first values. */
export function listWrappers(values: readonly unknown[]): string[] {
  const paths: string[] = values.length === 1 && transpose(values[0]).length > 0 ? [byColumn] : []
  let level = [{ path: '', found: values.slice(0, atMost.values) }]
  for (let step = 0; step < atMost.steps; step++) {
    level = level.flatMap(({ path, found }) => {
      const objects = found.filter(isObject)
      const items = found
        .filter(isContainer)
        .flatMap((each): unknown[] => Object.values(each).slice(0, atMost.values))
      const isKeyed =
        objects.length === 1 ? items.every(isObject) || items.every(isList) : areKeyedLists(objects)
      const holdsItems = mostly(items, isContainer) && (objects.length === 0 || isKeyed)
      if (holdsItems) paths.push(`${path}[]`)
      const keys = [...new Set(objects.flatMap((object) => Object.keys(object)))]
      const byKey = keys.length > atMost.keys && isKeyed ? [] : keys
      return [
        ...(holdsItems ? [{ path: `${path}[]`, found: items.slice(0, atMost.values) }] : []),
        ...byKey.map((key) => ({
          path: joinKey(path, key),
          found: objects.map((object) => object[key]).filter(isContainer),
        })),
      ].filter((next) => next.found.length > 0)
    })
  }
  return paths.slice(0, atMost.wrappers)
}

function transpose(value: unknown): unknown[] {
  if (!isObject(value)) return []
  const { columns, data } = value
  if (isList(columns) && isList(data))
    return data
      .filter(isList)
      .map((cells) => Object.fromEntries(columns.map((name, at) => [String(name), cells[at]])))
  const entries = Object.entries(value).map(
    ([key, column]) => [key, isContainer(column) ? Object.entries(column) : []] as const,
  )
  const rows = entries[0]?.[1] ?? []
  const isEven = entries.every(
    ([, cells]) => cells.length === rows.length && cells.every(([row]) => /^\d+$/.test(row)),
  )
  if (!isEven || entries.length < 2) return []
  return rows.map((_, row) => Object.fromEntries(entries.map(([key, cells]) => [key, cells[row]?.[1]])))
}

/**
 * The records that one of a file's values holds. A record that is keyed gets its key as a field. With `inherits`, it
 * also gets the plain fields of the larger record.
 */
export function unwrap(
  outer: Located<unknown>,
  path: string | undefined,
  inherits: boolean,
): Located<unknown>[] {
  if (!path) return [outer]
  const locate = (value: unknown, index: number): Located<unknown> => ({
    value,
    place: [outer.place !== 'record 1' && outer.place, `item ${index + 1}`].filter(Boolean).join(', '),
    get line() {
      return inherits ? outer.line : undefined
    },
  })
  if (path === byColumn) return transpose(outer.value).map(locate)
  const inherited =
    inherits && isObject(outer.value)
      ? Object.entries(outer.value).filter(([, value]) => isScalar(value))
      : []
  const keyed = getLists(path).map(
    (list) => new Map(select(outer.value, `${list}#`).map(({ row, value }) => [row.join(), value])),
  )
  return select(outer.value, path).map(({ value, row }, index) => {
    const keys = keyed
      .map((byRow, depth) => byRow.get(row.slice(0, depth + 1).join()))
      .filter((key) => typeof key === 'string')
    const key = keys.at(-1)
    // The key of a list of records is their group, such as their relation or split. The key of one record is its id.
    const name = typeof keyed.at(-1)?.get(row.join()) === 'string' ? 'key' : 'group'
    return locate(
      isObject(value) ? { ...Object.fromEntries(inherited), ...(key && { [name]: key }), ...value } : value,
      index,
    )
  })
}
