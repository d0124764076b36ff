/** The facts as a workbook of three sheets: Facts, Evidence and Entities. */
import type { Quote } from '../../../shared/corpus.ts'
import { squeeze } from '../../../shared/text.ts'
import type { WriteOptions } from '../format.ts'
import { guard, guardName } from '../tables/cells.ts'
import { listQuoteColumns } from './columns.ts'
import type { FactGraph, GraphEntity, GraphFact } from './graph.ts'
import { toSheets, writeSheets, type Column } from './spreadsheet.ts'
import { spellRelation } from './tables.ts'

/** Leaves out the columns that are empty in every row. */
const keepFilled = <Row>(rows: readonly Row[], columns: readonly Column<Row>[]) =>
  columns.filter(({ read }) => rows.some((row) => (read(row) ?? '') !== ''))

const showText = (value: string | number | undefined) => (typeof value === 'string' ? squeeze(value) : value)

export function writeWorkbook(path: string, { entities, facts }: FactGraph, options: WriteOptions) {
  const naming: Column<GraphFact>[] = [
    { name: 'fact', read: ({ number }) => number },
    { name: 'head', read: ({ head }) => head.name },
    { name: 'relation', read: spellRelation },
    ...keepFilled(facts, [{ name: 'relation_title', read: ({ title }) => title }]),
    { name: 'tail', read: ({ tail }) => tail.name },
    { name: 'status', read: ({ status }) => status },
    { name: 'confidence', style: 'fraction', read: ({ confidence }) => confidence },
  ]
  const details = keepFilled(facts, [
    { name: 'head_type', read: ({ head }) => head.type },
    { name: 'tail_type', read: ({ tail }) => tail.type },
    { name: 'first_quote', style: 'wrapped', read: ({ quotes }) => showText(quotes[0]?.text) },
    { name: 'quoted_from', read: ({ quotes }) => quotes[0]?.document },
    { name: 'quoted_page', read: ({ quotes }) => quotes[0]?.page },
    { name: 'quote_count', read: ({ quotes }) => quotes.length || undefined },
    { name: 'reason', read: ({ reason }) => reason },
    { name: 'head_id', read: ({ head }) => head.id },
    { name: 'tail_id', read: ({ tail }) => tail.id },
    { name: 'head_value', read: ({ head }) => head.value },
    { name: 'tail_value', read: ({ tail }) => tail.value },
  ])

  type Citation = readonly [GraphFact, Quote]
  const citations = facts.flatMap((fact) => fact.quotes.map((quote): Citation => [fact, quote]))
  const evidenceColumns = [
    ...naming.map((column): Column<Citation> => ({ ...column, read: ([fact]) => column.read(fact) })),
    ...listQuoteColumns(facts, options).map(({ name, read }): Column<Citation> => ({
      name,
      style: name === 'sentence' ? 'wrapped' : undefined,
      read: ([, quote]) => showText(read(quote)),
    })),
  ]

  const factsByEntity = Map.groupBy(
    facts.flatMap(({ head, tail, status }) =>
      [...new Set([head, tail])].map((entity) => ({ entity, status })),
    ),
    ({ entity }) => entity,
  )
  const countFacts = (name: string, ...statuses: GraphFact['status'][]): Column<GraphEntity> => ({
    name,
    read: (entity) => factsByEntity.get(entity)?.filter(({ status }) => statuses.includes(status)).length,
  })
  const entityColumns: Column<GraphEntity>[] = [
    { name: 'name', read: ({ name }) => name },
    { name: 'type', read: ({ type }) => type },
    ...keepFilled(entities, [
      { name: 'entity_id', read: ({ id }) => id },
      { name: 'value', read: ({ value }) => value },
    ]),
    countFacts('accepted_facts', 'seed', 'accepted'),
    countFacts('pending_facts', 'pending'),
  ]
  const sheets = [
    ...toSheets('Facts', [...naming, ...details], facts),
    ...toSheets('Evidence', evidenceColumns, citations),
    ...toSheets('Entities', entityColumns, entities),
  ]
  return writeSheets(path, sheets, options)
}

/** Which of the three tables a sheet holds, if it is from such a workbook. People may have added columns since. */
export function recogniseSheet(name: string, header: readonly string[] = []) {
  const has = (...columns: string[]) => columns.every((column) => header.includes(column))
  const table = /^(Facts|Evidence|Entities)( \d+)?$/.exec(name)?.[1]
  if (table === 'Entities') return has('name', 'accepted_facts') ? 'details' : undefined
  if (table === undefined || !has('fact', 'head', 'relation', 'tail', 'status')) return undefined
  return table === 'Facts' ? 'facts' : 'details'
}

/**
 * A row of the Facts sheet as `facts-csv` would have it. The reader of tables would otherwise take a name such as NA
 * for an empty cell, and remove the apostrophe of '=.
 */
export const guardRow = (cells: readonly string[], header: readonly string[]): string[] =>
  cells.map((cell, column) => guard(['head', 'tail'].includes(header[column] ?? '') ? guardName(cell) : cell))
