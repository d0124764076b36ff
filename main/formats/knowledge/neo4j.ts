/**
 * The files that `neo4j-admin database import` loads. No value holds a line break, since Neo4j's versions differ in
 * the option that allows one. Arrays are divided by U+001F, since sentences have semicolons.
 */
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { stringify } from 'csv-stringify/sync'
import { neo4jCommand } from '../../../shared/exports.ts'
import { explain, writeText } from '../common/files.ts'
import type { Format } from '../format.ts'
import { createIdentifiers, listEntries, listQuoteColumns } from './columns.ts'
import { factFeatures, isAccepted, readGraphWithoutRejected, type GraphFact } from './graph.ts'

type Value = string | number | readonly string[] | undefined

const arrayDelimiter = '\u001F'
/** Neo4j's reader takes U+FFFF for the end of the file. */
const unwritable = /[\p{Cc}\uFFFF]+/gu

const instructions = `To load this graph into a new Neo4j database, stop Neo4j and run, in this folder:

${neo4jCommand}

entities.csv  The nodes. Each has the label Entity, and its type as a second label.
facts.csv     The accepted facts, as relationships.
pending.csv   The facts that nobody has reviewed. Their status is "pending". To leave them out, drop the last option.

A relationship's sentence, document, page, url, found_by and field_... are arrays with one entry for each sentence.
A page of 0 means that the document has no pages. For example:

match (head:Entity)-[fact]->(tail:Entity) where fact.status <> 'pending'
return head.name, type(fact), tail.name, fact.sentence[0], fact.document[0], fact.page[0]
`

export const neo4j: Format = {
  id: 'neo4j',
  name: 'Graph of facts (Neo4j’s import files)',
  extensions: ['.csv'],
  holds: factFeatures,
  writesFolder: true,
  recognises: () => false,
  async write(items, folder, options) {
    const { entities, facts } = readGraphWithoutRejected(items, neo4j, options)
    const clean = (text: string) =>
      text.toWellFormed().replace(unwritable, () => {
        options.lose('line breaks and control characters, which became spaces')
        return ' '
      })
    // An empty string would become a property, and an empty field becomes none.
    const toField = (value: Value) =>
      (typeof value === 'object' ? value.map(clean).join(arrayDelimiter) : clean(String(value ?? ''))) || null
    function* listLines(header: readonly string[], rows: Iterable<readonly Value[]>) {
      yield `${header.join(',')}\n`
      for (const row of rows) yield stringify([row.map(toField)], { quoted_string: true })
    }
    await mkdir(folder, { recursive: true }).catch(explain(folder))

    const toLabel = createIdentifiers()
    // The command gives every node this label, so a type of that name must not repeat it.
    const getLabel = (type?: string) => (type && toLabel(type) !== 'Entity' ? toLabel(type) : undefined)
    await writeText(
      join(folder, 'entities.csv'),
      listLines(
        ['key:ID', 'name', 'type', 'entity_id', 'value', ':LABEL'],
        entities.map(({ number, name, type, id, value }) => [
          `n${number}`,
          name,
          type,
          id,
          value,
          getLabel(type),
        ]),
      ),
    )

    const [toType, toProperty] = [createIdentifiers((plain) => plain.toUpperCase()), createIdentifiers()]
    const columns = listQuoteColumns(facts, options)
    const header = [
      ...':START_ID :END_ID :TYPE relation status confidence:double symmetric:boolean'.split(' '),
      ...columns.map(({ name }) => `${toProperty(name)}:${name === 'page' ? 'int' : 'string'}[]`),
    ]
    const toRow = (fact: GraphFact): Value[] => [
      `n${fact.head.number}`,
      `n${fact.tail.number}`,
      toType(fact.relation, fact.title),
      fact.relation,
      fact.status,
      fact.confidence,
      String(fact.symmetric),
      ...columns.map((column) =>
        listEntries(fact.quotes, column).map((entry) => (column.name === 'page' ? entry || '0' : entry)),
      ),
    ]
    const pending = facts.filter((fact) => !isAccepted(fact))
    await writeText(
      join(folder, 'facts.csv'),
      listLines(header, facts.values().filter(isAccepted).map(toRow)),
    )
    await writeText(join(folder, 'pending.csv'), listLines(header, pending.values().map(toRow)))
    await writeText(join(folder, 'README.txt'), [instructions])
  },
}
