/**
 * A path names a field of a record: `text`, `entities[].span[0]`. `[]` takes each item of a list, or of an object that
 * is keyed by id. A last `#` is the item's key or its position from 0, and `#1` its position from 1.
 */
import { RelataError } from '../../../shared/errors.ts'

export type Scalar = string | number | boolean

type Step = { key: string } | { index: number } | { from: number } | 'each'

/** The position that a value has in each of the lists that hold it. */
export type Row = readonly number[]

interface Found {
  readonly value: unknown
  readonly row: Row
  /** Its key or position in the innermost list. */
  readonly key?: string | number
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const isList = (value: unknown): value is unknown[] => Array.isArray(value)

export const isScalar = (value: unknown): value is Scalar =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)

/** Offsets that are written as one string, such as "4-9", are a tuple too. */
export const splitRange = (value: unknown): string[] | undefined =>
  typeof value === 'string' ? /^(\d{1,9})(?:[-: ]|, ?)(\d{1,9})$/.exec(value)?.slice(1) : undefined

/** So is a list with a 1 for each token of a span and a 0 for the others: it gives the span's start and end. */
export function readBitMask(value: unknown): number[] | undefined {
  if (!isList(value) || value.length < 5 || !value.every((bit) => bit === 0 || bit === 1)) return undefined
  return /^0*1+0*$/.test(value.join('')) ? [value.indexOf(1), value.lastIndexOf(1) + 1] : undefined
}

export function joinKey(path: string, key: string): string {
  if (!/^[^.[\]#"]+$/.test(key)) return `${path}[${JSON.stringify(key)}]`
  return path ? `${path}.${key}` : key
}

const stepPattern = /\[(-?\d+)?\]|\[("(?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4})*")\]|#(1?)$|\.?([^.[\]#"]+)/gy
const parsed = new Map<string, { steps: Step[]; lists: string[] }>()

function parsePath(path: string) {
  const known = parsed.get(path)
  if (known) return known
  const matches = [...path.matchAll(stepPattern)]
  if (matches.map(([written]) => written).join('') !== path)
    throw new RelataError('bad-input', `"${path}" is not the path of a field, such as entities[].start.`)
  const steps = matches.map(([, index, quoted, from, key]): Step => {
    if (index !== undefined) return { index: Number(index) }
    if (from !== undefined) return { from: Number(from) }
    if (quoted !== undefined) return { key: JSON.parse(quoted) as string }
    return key === undefined ? 'each' : { key }
  })
  const lists = matches.filter((_, at) => steps[at] === 'each').map(({ index }) => path.slice(0, index + 2))
  parsed.set(path, { steps, lists })
  return { steps, lists }
}

/** The paths of the lists that hold a field, the outermost first. Their number is the field's depth. */
export const getLists = (path: string): readonly string[] => parsePath(path).lists

/** A path's keys, without its lists and positions. */
export const getKeys = (path: string): string[] =>
  parsePath(path).steps.flatMap((step) => (typeof step === 'object' && 'key' in step ? [step.key] : []))

/** The arrays through which a path leads, and whether it takes each for a list or for a tuple. */
export const listArrays = (path: string): { array: string; isList: boolean }[] =>
  Array.from(path.matchAll(/\[-?\d*\]/g), ({ index, 0: step }) => ({
    array: path.slice(0, index),
    isList: step === '[]',
  }))

/** Whether a path takes an array for a list where one of the others takes it for a tuple, or the reverse. */
export const contradicts = (path: string, others: readonly string[]): boolean =>
  listArrays(path).some((own) =>
    others.flatMap(listArrays).some(({ array, isList }) => array === own.array && isList !== own.isList),
  )

/** Everything that a path leads to, in the record's order. */
export function select(record: unknown, path: string): Found[] {
  let found: Found[] = [{ value: record, row: [] }]
  for (const step of parsePath(path).steps) found = found.flatMap((each) => follow(each, step))
  return found
}

function follow({ value, row, key }: Found, step: Step): Found[] {
  if (step === 'each') {
    if (isList(value)) return value.map((item, at) => ({ value: item, row: [...row, at], key: at }))
    const entries = isObject(value) ? Object.entries(value) : []
    return entries.map(([name, item], at) => ({ value: item, row: [...row, at], key: name }))
  }
  if ('from' in step) return [{ value: typeof key === 'number' ? key + step.from : key, row }]
  if ('index' in step) {
    const mask = row.length === 0 ? readBitMask(value) : undefined
    const tuple = mask ?? (isList(value) ? value : splitRange(value))
    return tuple ? [{ value: tuple.at(step.index), row }] : []
  }
  return isObject(value) && Object.hasOwn(value, step.key) ? [{ value: value[step.key], row }] : []
}

/**
 * Gives the values that a field has in a row of a list `depth` deep. A deeper field may have several, and a shallower
 * one has the same for many rows. Blank values are left out.
 */
export function readField(record: unknown, path: string, depth: number): (row: Row) => Scalar[] {
  const shared = Math.min(depth, getLists(path).length)
  const getKey = (row: Row) => row.slice(0, shared).join()
  const byRow = Map.groupBy(select(record, path), ({ row }) => getKey(row))
  return (row) =>
    (byRow.get(getKey(row)) ?? [])
      .map(({ value }) => value)
      .filter(isScalar)
      .filter((value) => String(value).trim() !== '')
}

export const toInteger = (value: Scalar | undefined): number | undefined =>
  /^-?\d{1,15}(\.0)?$/.test(String(value)) ? Number(value) : undefined
