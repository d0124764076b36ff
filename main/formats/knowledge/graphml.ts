/** GraphML 1.0, for Gephi, Cytoscape, yEd, NetworkX and igraph. It is only written. */
import { escapeUTF8 } from 'entities/escape'
import { writeText } from '../common/files.ts'
import type { Format, WriteOptions } from '../format.ts'
import { createIdentifiers, listEntries, listQuoteColumns } from './columns.ts'
import {
  factFeatures,
  readGraphWithoutRejected,
  type FactGraph,
  type GraphEntity,
  type GraphFact,
} from './graph.ts'

interface Attribute<Element> {
  readonly name: string
  readonly type?: 'double' | 'int' | 'boolean'
  readonly read: (element: Element) => string | number | boolean | undefined
}

const entityAttributes: readonly Attribute<GraphEntity>[] = [
  { name: 'label', read: ({ name }) => name },
  { name: 'type', read: ({ type }) => type },
  { name: 'entity_id', read: ({ id }) => id },
  { name: 'value', read: ({ value }) => value },
]

const factAttributes: readonly Attribute<GraphFact>[] = [
  // A viewer draws the label and nothing else, so that is where a pending fact must show.
  {
    name: 'label',
    read: ({ title, relation, status }) => (title ?? relation) + (status === 'pending' ? ' (pending)' : ''),
  },
  { name: 'relation', read: ({ relation }) => relation },
  { name: 'status', read: ({ status }) => status },
  { name: 'confidence', type: 'double', read: ({ confidence }) => confidence },
  { name: 'symmetric', type: 'boolean', read: ({ symmetric }) => symmetric },
  { name: 'sentence_count', type: 'int', read: ({ quotes }) => quotes.length },
]

export const graphml: Format = {
  id: 'graphml',
  name: 'Graph of facts (GraphML)',
  extensions: ['.graphml'],
  holds: factFeatures,
  recognises: () => false,
  write: (items, path, options) =>
    writeText(path, listLines(readGraphWithoutRejected(items, graphml, options), options)),
}

/** XML 1.0 has no way to write these, not even as references. */
const unwritable = /[^\t\n\r\u0020-\uFFFD\u{10000}-\u{10FFFF}]/gu

function* listLines({ entities, facts }: FactGraph, options: WriteOptions): Generator<string> {
  const escape = (text: string) =>
    escapeUTF8(text.toWellFormed())
      .replaceAll('\r', '&#13;')
      .replace(unwritable, () => {
        options.lose('control characters, each of which became U+FFFD')
        return '\uFFFD'
      })
  const identify = createIdentifiers()
  const edgeAttributes = [
    ...factAttributes,
    ...listQuoteColumns(facts, options).map((column): Attribute<GraphFact> => ({
      name: identify(column.name),
      read: ({ quotes }) => listEntries(quotes, column).join('\n'),
    })),
  ]
  // Gephi takes a label from the keys with these two ids.
  const getKey = (owner: string, name: string, index: number) =>
    name === 'label' ? (owner === 'node' ? 'label' : 'edgelabel') : `${owner}${index}`
  const declare = (owner: string, attributes: readonly Attribute<never>[]) =>
    attributes.map(
      ({ name, type = 'string' }, index) =>
        `  <key id="${getKey(owner, name, index)}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`,
    )
  const spellData = <Element>(owner: string, attributes: readonly Attribute<Element>[], element: Element) =>
    attributes
      .map(({ name, read }, index) => {
        const value = String(read(element) ?? '')
        return value && `      <data key="${getKey(owner, name, index)}">${escape(value)}</data>\n`
      })
      .join('')

  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
  yield* declare('node', entityAttributes)
  yield* declare('edge', edgeAttributes)
  yield '  <graph id="facts" edgedefault="directed">\n'
  for (const entity of entities)
    yield `    <node id="n${entity.number}">\n${spellData('node', entityAttributes, entity)}    </node>\n`
  for (const fact of facts) {
    const ends = `source="n${fact.head.number}" target="n${fact.tail.number}"`
    yield `    <edge id="e${fact.number}" ${ends}>\n${spellData('edge', edgeAttributes, fact)}    </edge>\n`
  }
  yield '  </graph>\n</graphml>\n'
}
