/** A table with a head, a relation and a tail but no text: each row is a fact. */
import { factStatus, rejection, type CorpusItem } from '../../../shared/corpus.ts'
import { relation as relationSchema } from '../../../shared/relations.ts'
import { semevalReadings } from '../../../shared/semeval.ts'
import { parseLabel } from '../common/labels.ts'
import { broken } from '../common/records.ts'
import type { Cell } from './columns.ts'

/** The types that each relation's rows give their heads and their tails, with '' for a row that gives none. */
export type TypesSeen = Map<string, Record<'head' | 'tail', Set<string>>>

export function toFact(cell: Cell, seen: TypesSeen): CorpusItem {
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

  const types = seen.get(relation) ?? { head: new Set(), tail: new Set() }
  seen.set(relation, types)
  if (status !== 'rejected') {
    types.head.add(cell(`${head}Type`))
    types.tail.add(cell(`${tail}Type`))
  }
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

/**
 * An entity has no type of its own, so the table's types become those that its relations take. A relation must be
 * defined before its first fact, so the facts wait until the last row has been seen.
 */
export async function* withTypedRelations(
  items: AsyncIterable<CorpusItem>,
  seen: TypesSeen,
): AsyncGenerator<CorpusItem> {
  const facts: CorpusItem[] = []
  for await (const item of items) facts.push(item)
  const allowed = (types: ReadonlySet<string>) => (types.has('') ? [] : [...types])
  for (const [name, { head, tail }] of seen) {
    const types = { headTypes: allowed(head), tailTypes: allowed(tail) }
    // The project gives it another digit if this one is taken.
    const draft = { name, ...types, key: 1, reading: semevalReadings.get(name) }
    yield { kind: 'relation', relation: relationSchema.parse(draft) }
  }
  yield* facts
}
