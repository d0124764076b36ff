/** A table with a head, a relation and a tail but no text: each row is a fact. */
import { factStatus, rejection, type CorpusItem, type FactStatus } from '../../../shared/corpus.ts'
import { broken } from '../common/records.ts'
import type { Cell, End, Role } from './columns.ts'
import { isNumber } from './contents.ts'
import type { IdReader } from './ids.ts'
import { readHolds, type RowLabelReader } from './labels.ts'

export const factRoles: readonly Role[] = [
  'head',
  'relation',
  'tail',
  'headId',
  'tailId',
  'holds',
  'direction',
  'status',
  'confidence',
  'reason',
]

export interface FactReaders {
  readonly labels: RowLabelReader
  readonly readId: IdReader
  /** The table has a column that says whether each fact holds. */
  readonly hasHolds: boolean
}

export function toFact(cell: Cell, { labels, readId, hasHolds }: FactReaders): CorpusItem {
  if (!cell('relation') && !cell('tail'))
    broken(`"${cell('head').slice(0, 40)}" has no relation and no tail in cells of their own.`)
  if (/^(grand )?(total|sum):?$/i.test(cell('head')) && isNumber(cell('relation')))
    broken('the row is a total, and states no fact.')
  const entity = (end: End) => ({
    name: cell(end).normalize() || broken(`the ${end} is empty.`),
    id: readId(cell, end),
  })
  const entities = { head: entity('head'), tail: entity('tail') }
  const [{ relation, reversed } = broken('the relation is empty.')] = labels.named(cell)
  if (relation === null) broken(`"${cell('relation')}" means no relation, so the row states no fact.`)
  const holds = readHolds(cell)
  const [head, tail] = reversed ? (['tail', 'head'] as const) : (['head', 'tail'] as const)
  const fact = {
    head: entities[head],
    relation,
    tail: entities[tail],
    status: holds === false ? 'rejected' : readStatus(cell, hasHolds && !holds ? 'pending' : 'accepted'),
    reason: holds === false ? 'false' : rejection.safeParse(keyword(cell('reason'))).data,
    confidence: parseConfidence(cell('confidence')),
  } as const
  return { kind: 'fact', fact }
}

const keyword = (cell: string) => cell.normalize('NFKC').toLowerCase().replace(/\.$/, '')

const readStatus = (cell: Cell, otherwise: FactStatus): FactStatus =>
  factStatus.safeParse(keyword(cell('status')) || otherwise).data ??
  broken(`the status "${cell('status')}" is not one of ${factStatus.options.join(', ')}.`)

/** From 0 to 1. Nothing for any other value. */
export function parseConfidence(cell: string): number | undefined {
  const plain = cell.normalize('NFKC').replace(',', '.')
  const confidence = plain.endsWith('%') ? Number(plain.slice(0, -1)) / 100 : Number(plain || NaN)
  return confidence >= 0 && confidence <= 1 ? confidence : undefined
}
