/** The columns that are left once a table's rows have been placed: labels, types and entities' ids. */
import { parseSplit } from '../../../../shared/splits.ts'
import { isNegativeName } from '../../common/labels.ts'
import {
  areCodes,
  computeShare,
  isSurelySentence,
  isWordedAsRelation,
  mostly,
} from '../../tables/contents.ts'
import { isNamed } from '../hints.ts'
import { computeFill, countDistinct, findBest, type Column } from './sample.ts'

const isKnowledgeBaseId = (value: string) =>
  /^(Q\d+|\/?[mg][/.]\w+|https?:\/\/\S+|[A-Z]+:?[A-Z]?\d{5,})$/.test(value)

/** Some files keep an entity's id under "type". A real type may be given by an id too, but then it recurs. */
export const holdsIdsAsTypes = (column: Column): boolean =>
  isNamed(column.path, 'type') &&
  mostly(column.values, isKnowledgeBaseId) &&
  countDistinct(column) > Math.max(3, column.values.length / 2)

export const findEntityId = (columns: readonly Column[], areTypesIds = false): Column | undefined =>
  findBest(columns, ({ path, values }) => {
    if (isNamed(path, 'type')) return Number(areTypesIds)
    if (isNamed(path.replace(/^.*\./, ''), 'name')) return 0
    return computeShare(values, isKnowledgeBaseId) > 0.3 ? 2 : Number(isNamed(path, 'entity'))
  })

/** Classes are short, and with enough rows they repeat. */
function holdsClasses(column: Column): boolean {
  const { path, kind, values } = column
  if (kind === 'other' || computeFill(column) < 0.3 || mostly(values, isSurelySentence)) return false
  if (values.length >= 30 && countDistinct(column) > 0.8 * values.length) return false
  return (
    !/\bid$/i.test(path.replace(/_|(?=I[dD]$)/g, ' ')) ||
    countDistinct(column) < values.length ||
    isNamed(path, 'label')
  )
}

/** A field such as `"type": "span"` says the same in every row. */
const varies = (column: Column) => 0.3 * Number(countDistinct(column) > 1)

/** Such a field, in words that are the tool's own and no type of the data's. */
const namesKindOfRecord = (column: Column) =>
  countDistinct(column) === 1 && /entity|span|annotation|mention/i.test(column.values[0] ?? '')

/** A "name" whose few values recur is a class's, and not the mention's own. */
const namesClasses = (column: Column) =>
  isNamed(column.path, 'name') && column.kind === 'text' && 3 * countDistinct(column) <= column.values.length

export const findType = (columns: readonly Column[]): Column | undefined =>
  findBest(columns.filter(holdsClasses), (column) => {
    const { path, kind, values } = column
    const isHinted = isNamed(path, 'type')
    if (
      !isHinted &&
      !namesClasses(column) &&
      (kind === 'integer' ||
        mostly(values, (value) => /\d$/.test(value)) ||
        (['aside', 'name', 'direction', 'id'] as const).some((hint) => isNamed(path, hint)))
    )
      return 0
    const isDetail = isNamed(path, 'detail') || /mention_?type/i.test(path.replace(/^.*\]/, ''))
    return (
      computeFill(column) +
      Number(isHinted) +
      Number(kind === 'text') +
      varies(column) -
      0.5 * Number(isDetail) -
      Number(namesKindOfRecord(column))
    )
  })

export const namesRelationType = (path: string): boolean => /relation(ship)?_?type$/i.test(path)

/** Keys such as R1 and R2 number the relations, and name them only where nothing else does. */
const areNumberedKeys = ({ path, values }: Column) =>
  path.endsWith('#') && values.every((value) => /^[A-Za-z]{0,3}[_-]?\d+$/.test(value))

/**
 * The column that names the relation. `types` are the values of the mentions' types. `needsSign` is for a record that
 * is one pair, whose other fields may be about anything.
 */
export function findLabel(
  columns: readonly Column[],
  types: ReadonlySet<string>,
  needsSign: boolean,
): Column | undefined {
  return findBest(columns, (column) => {
    const { path, kind, values } = column
    if (values.every((value) => parseSplit(value)) || isNamed(path, 'suggestion')) return 0
    const isHinted = isNamed(path, 'label')
    if (!isHinted && (!holdsClasses(column) || isNamed(path, 'aside') || isNamed(path, 'direction'))) return 0
    const worded = computeShare(values, isWordedAsRelation)
    const hasSign = isHinted || worded > 0.6 || values.some(isNegativeName)
    if (
      !hasSign &&
      (needsSign ||
        (kind === 'integer' && !path.includes('[')) ||
        (kind === 'integer' && isNamed(path, 'id')) ||
        (kind === 'text' && areCodes(values)))
    )
      return 0
    // The head's and the tail's types draw on one vocabulary, and the relation on its own.
    const elsewhere = new Set(
      columns.flatMap((other) => (other === column || other.kind !== 'text' ? [] : other.values)),
    )
    return (
      3 +
      3 * computeFill(column) +
      2 * Number(isHinted) +
      2 * Number(kind === 'text' && namesRelationType(path)) +
      worded +
      varies(column) +
      1.5 * Number(kind === 'text') -
      2 * computeShare(values, (value) => types.has(value) || elsewhere.has(value)) -
      0.5 * computeShare(values, (value) => /^([A-Z]{2,4}|P\d+|https?:.*)$/.test(value)) -
      Number(isNamed(path, 'detail') || isNamed(path, 'guess')) -
      2 * Number(areNumberedKeys(column)) -
      3 * Number(column.isInherited && !path.endsWith('#'))
    )
  })
}
