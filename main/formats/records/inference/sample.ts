/** A sample of records as tables: one for the records themselves, and one for each list that they hold. */
import { mostly } from '../../tables/contents.ts'
import { contradicts, getLists, readField, select, toInteger, type Row } from '../paths.ts'

export interface Column {
  readonly path: string
  /** Its first value in each row, if it has one there. */
  readonly cells: readonly (string | undefined)[]
  /** The same without the gaps. */
  readonly values: readonly string[]
  readonly kind: 'integer' | 'text' | 'other'
  /** It belongs to a list that holds this one. */
  readonly isInherited: boolean
}

export interface Table {
  /** The path of the list, which is empty for the records themselves. */
  readonly path: string
  readonly rows: readonly { readonly record: number; readonly row: Row }[]
  readonly columns: readonly Column[]
}

export interface Sample {
  readonly records: readonly unknown[]
  readonly fields: readonly string[]
  readonly root: Table
  readonly lists: readonly Table[]
}

const atMost = { rows: 120, columns: 40 }

/**
 * A record's own columns may be in lists of one value, as in `head.spans[][0]` or an annotator's
 * `responses.relation[].value`, but not in its lists of annotations.
 */
const mayBeRecords = (field: string) =>
  getLists(field).length === 0 ||
  /^(responses\.\w+\[\]\.value|\["\w+\.responses"\]\[\])$/.test(field) ||
  /^[^[]*(\[\]|\.[^[]*\[\]\[-?\d+\])$/.test(field)

export function buildSample(records: readonly unknown[], fields: readonly string[]): Sample {
  const listRows = (path: string) =>
    records.flatMap((record, at) => select(record, path).map(({ row }) => ({ record: at, row })))

  function buildTable(paths: readonly string[]): Table {
    const [path = ''] = paths
    const [all, depth] = [listRows(path), getLists(path).length]
    // Rows from all over the sample show more than the first ones, which may all be of one record.
    const step = Math.ceil(all.length / atMost.rows)
    const rows = all.filter((_, at) => at % step === 0)
    const holders = getLists(path).slice(0, -1)
    const isInherited = (field: string) => holders.includes(getLists(field).at(-1) ?? '')
    const columns = fields
      .filter((field) =>
        depth === 0
          ? mayBeRecords(field)
          : isInherited(field) || paths.includes(getLists(field)[depth - 1] ?? ''),
      )
      .filter(
        (field) =>
          !getLists(field)
            .slice(depth)
            .some((list) => fields.some((other) => other.startsWith(`${list.slice(0, -1)}0]`))),
      )
      .filter((field) => !contradicts(field, paths))
      .flatMap((field): Column[] => {
        const readers = records.map((record) => readField(record, field, depth))
        const found = rows.map(({ record, row }) => readers[record]?.(row) ?? [])
        if (mostly(found, ({ length }) => length > 1) || found.every(({ length }) => length === 0)) return []
        const cells = found.map(([value]) => value?.toString())
        const values = cells.filter((cell) => cell !== undefined)
        const isWritten = mostly(found.flat(), (value) => typeof value === 'string')
        const areIntegers = mostly(values, (value) => toInteger(value) !== undefined)
        const kind = areIntegers ? 'integer' : isWritten ? 'text' : 'other'
        return [{ path: field, cells, values, kind, isInherited: isInherited(field) }]
      })
    return { path, rows, columns: columns.slice(0, atMost.columns) }
  }

  // Lists of plain values or ranges that stand side by side, and are always equally long, are the columns of one table.
  const isPlain = (path: string) =>
    !fields.some((field) => field.startsWith(path) && !/^(\[(-?1|0)\])?$/.test(field.slice(path.length)))
  const describeShape = (path: string) =>
    isPlain(path) ? JSON.stringify([path.replace(/(^|\.)[^.]*$/, ''), listRows(path)]) : path
  const tables = [...Map.groupBy(new Set(fields.flatMap(getLists)), describeShape).values()]
  return { records, fields, root: buildTable(['']), lists: tables.map(buildTable) }
}

export const countDistinct = ({ values }: Column): number => new Set(values).size

/** The share of its table's rows in which a column has a value. */
export const computeFill = ({ cells, values }: Column): number => values.length / cells.length

/** The item with the highest score, and of equals the first. Undefined if none scores above 0. */
export function findBest<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: { item: T; score: number } | undefined
  for (const item of items) {
    const own = score(item)
    if (own > (best?.score ?? 0) + 1e-9) best = { item, score: own }
  }
  return best?.item
}
