/** A table with a head, a relation and a tail but no text: each row is a fact. */
import { factStatus, rejection, type CorpusItem } from '../../../shared/corpus.ts'
import { parseLabel } from '../common/labels.ts'
import { broken } from '../common/records.ts'
import type { Cell } from './columns.ts'

export function toFact(cell: Cell): CorpusItem {
  if (!cell('relation') && !cell('tail'))
    broken(`"${cell('head').slice(0, 40)}" has no relation and no tail in cells of their own.`)
  const required = (role: 'head' | 'relation' | 'tail') => cell(role) || broken(`the ${role} is empty.`)
  const entity = (role: 'head' | 'tail') => ({ name: required(role), id: cell(`${role}Id`) || undefined })
  const entities = { head: entity('head'), tail: entity('tail') }
  const { relation, reversed } = parseLabel(required('relation')).verdict
  if (relation === null) broken(`"${cell('relation')}" means no relation, so the row states no fact.`)
  const status = factStatus.safeParse(cell('status').toLowerCase() || 'accepted').data
  if (!status) broken(`the status "${cell('status')}" is not one of ${factStatus.options.join(', ')}.`)
  const confidence = Number(cell('confidence').replace(',', '.') || NaN)
  const [head, tail] = reversed ? (['tail', 'head'] as const) : (['head', 'tail'] as const)
  const fact = {
    head: entities[head],
    relation,
    tail: entities[tail],
    status,
    reason: rejection.safeParse(cell('reason')).data,
    confidence: confidence >= 0 && confidence <= 1 ? confidence : undefined,
  }
  return { kind: 'fact', fact }
}
