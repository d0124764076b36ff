/**
 * The fields that a sample of records has. An array is a list of like things or a tuple of different ones. A short one
 * may be either, such as two mentions or a head and a tail. It then has both views, and the content decides later.
 */
import { mostly } from '../tables/contents.ts'
import { isNamed, namesRole } from './hints.ts'
import {
  getLists,
  isList,
  isObject,
  isScalar,
  joinKey,
  listArrays,
  readBitMask,
  splitRange,
} from './paths.ts'

const atMost = { fields: 300, lists: 3, nesting: 9, tuple: 12, words: 5, values: 3000 }

export function listFields(records: readonly unknown[]): string[] {
  const paths: string[] = []
  const hasLabel = records.some(
    (record) =>
      isObject(record) &&
      Object.entries(record).some(([key, value]) => isScalar(value) && isNamed(joinKey('', key), 'label')),
  )
  function visit(all: readonly unknown[], path: string, nesting: number, isSecondView: boolean): void {
    if (paths.length >= atMost.fields || nesting > atMost.nesting) return
    const values = all.slice(0, atMost.values)
    const descend = (items: readonly unknown[], next: string, isSecond = isSecondView) =>
      visit(items, next, nesting + 1, isSecond)
    const mayList = (items: readonly unknown[]) =>
      getLists(path).length < atMost.lists && (!isSecondView || items.every(isScalar))
    if (path && values.some(isScalar)) paths.push(path)
    if (getLists(path).length > 0 && mostly(values, (value) => !!splitRange(value)))
      paths.push(`${path}[0]`, `${path}[1]`)

    const objects = values.filter(isObject)
    const entries = objects.flatMap((object) => Object.entries(object))
    const getValues = (some: typeof entries) => some.map(([, value]) => value)
    if (!path || !areKeyedLists(objects))
      for (const [key, same] of Map.groupBy(entries, ([key]) => key))
        descend(getValues(same), joinKey(path, key))
    else if (mayList(getValues(entries))) {
      paths.push(`${path}[]#`)
      descend(getValues(entries), `${path}[]`)
    }

    const arrays = values.filter(isList).filter(({ length }) => length > 0)
    if (arrays.length === 0) return
    const { isList: isListed, positions } = chooseViews(arrays, path, hasLabel)
    if (isListed && mayList(arrays.flat())) descend(arrays.flat(), `${path}[]`)
    for (const index of positions)
      descend(
        arrays.map((array) => array.at(index)),
        `${path}[${index}]`,
        isSecondView || isListed,
      )
  }
  visit(records, '', 0, false)
  return paths
}

/** Whether a field takes an array for a tuple, which other fields take for a list. */
export const isSecondView = (path: string, fields: readonly string[]): boolean =>
  listArrays(path).some(
    ({ array, isList }) => !isList && fields.some((field) => field.startsWith(`${array}[]`)),
  )

function describeKind(value: unknown): string | undefined {
  if (!isList(value)) return value === null ? undefined : typeof value
  return value.length === 0 ? undefined : `list of ${isList(value[0]) ? 'lists' : typeof value[0]}`
}

const isMixed = (array: readonly unknown[]) =>
  new Set(array.flatMap((item) => describeKind(item) ?? [])).size > 1

/** Numbers that count up by one are the tokens of a span, of which the first and the last matter. */
const isRun = (array: readonly unknown[]) =>
  array.every((item, at) => typeof item === 'number' && item - at === array[0])

/** Whether the arrays at a path may be lists, and their positions if they may be tuples. */
function chooseViews(arrays: readonly unknown[][], path: string, hasLabel: boolean) {
  const upTo = (length: number) => Array.from({ length: Math.min(length, atMost.tuple) }, (_, at) => at)
  const lengths = arrays.map(({ length }) => length).sort((a, b) => a - b)
  if (mostly(arrays, isMixed)) return { isList: false, positions: upTo(lengths.at(-1) ?? 0) }
  const usual = lengths[lengths.length >> 1] ?? 0
  const isConstant = lengths.filter((length) => length === usual).length >= 0.9 * lengths.length
  const isItem = path === '' || getLists(path).length > 0
  const isPair = isConstant && usual === 2

  if (!isItem && arrays.every(readBitMask)) return { isList: true, positions: [0, 1] }
  if (mostly(arrays, ([first]) => typeof first === 'number')) {
    const positions =
      arrays.every(isRun) && !isPair
        ? [0, -1]
        : isConstant && usual <= (isItem ? atMost.tuple : 4)
          ? upTo(usual)
          : []
    return { isList: !isItem || positions.length === 0, positions }
  }
  const isSentence = (array: readonly unknown[]) => /^[.!?。]$/.test(String(array.at(-1)))
  const areWords = mostly(arrays, ([first]) => isScalar(first))
  if (areWords && isItem && isConstant && usual >= 2 && usual <= atMost.words && !arrays.some(isSentence))
    return { isList: false, positions: upTo(usual) }
  return { isList: true, positions: isPair && (isItem || hasLabel) ? [0, 1] : [] }
}

/** What two values of one keyed list have in common. */
function describeShape(value: unknown): string {
  if (isList(value)) return `[${describeShape(value[0])}]`
  if (!isObject(value)) return typeof value
  return Object.values(value).every(isList) ? 'lists' : Object.keys(value).sort().join()
}

/** Whether objects are lists in all but form: their keys are ids, names or classes, and their values are all alike. */
export function areKeyedLists(objects: readonly Record<string, unknown>[]): boolean {
  const filled = objects.filter((object) => Object.keys(object).length > 0)
  const values = filled.flatMap((object) => Object.values(object))
  if (values.length === 0 || isMixed(values)) return false
  const uses = Map.groupBy(
    filled.flatMap((object) => Object.keys(object)),
    String,
  )
  const keys = [...uses.keys()]
  if (keys.every((key) => /^[TRE]?\d+$/.test(key))) return true
  if (Math.max(...Array.from(uses.values(), ({ length }) => length)) < 0.8 * filled.length) return true

  const shapes = new Set(values.map(describeShape).filter((shape) => shape !== '[undefined]'))
  if (shapes.size > 1 || values.some(isScalar) || keys.some(namesRole)) return false
  const vary = filled.some((object) => Object.keys(object).length < keys.length)
  return vary || keys.every((key) => /^\p{Lu}/u.test(key)) || shapes.has('[[string]]')
}
