/**
 * Facts as RDF, in N-Triples and in Turtle. Both are only written.
 *
 * An accepted fact is a triple. Its status, confidence and sentences belong to an `rdf:Statement` about that triple.
 * A pending fact has the statement alone, which in RDF asserts nothing.
 */
import type { EntityRecord, FactRecord, Quote } from '../../../shared/corpus.ts'
import { writeText } from '../common/files.ts'
import type { Format, WriteOptions } from '../format.ts'
import {
  factFeatures,
  isAccepted,
  readGraph,
  readGraphWithoutRejected,
  type FactGraph,
  type GraphFact,
} from './graph.ts'

/** Each term is written as in N-Triples. */
type Triple = readonly [subject: string, predicate: string, object: string]

const vocabularies = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  prov: 'http://www.w3.org/ns/prov#',
  dcterms: 'http://purl.org/dc/terms/',
}
const term = (vocabulary: keyof typeof vocabularies, name: string) => `<${vocabularies[vocabulary]}${name}>`
const [type, label] = [term('rdf', 'type'), term('rdfs', 'label')]

/** Both syntaxes read every escape that JSON writes. */
const literal = (text: string) => JSON.stringify(text.toWellFormed())
const typed = (value: number, datatype: string) => `"${value}"^^${term('xsd', datatype)}`

const kinds = ['name', 'id', 'relation', 'type', 'field'] as const

/** The addresses of the project's own things and properties. */
function createAddresses({ baseAddress }: WriteOptions) {
  const given = baseAddress?.toWellFormed() || 'urn:relata:'
  const separator = /^https?:/i.test(given) ? '/' : ':'
  const base = /[/#:]$/.test(given) ? given : given + separator
  const getNamespace = (kind: (typeof kinds)[number]) => base + kind + separator
  // A path's segment of one or two full stops would be resolved away.
  const encode = (name: string) =>
    separator === '/' && /^\.\.?$/.test(name)
      ? name.replaceAll('.', '%2E')
      : encodeURIComponent(name.toWellFormed())
  const thing = (kind: (typeof kinds)[number], name: string) => `<${getNamespace(kind)}${encode(name)}>`
  return {
    namespaces: { '': base, ...Object.fromEntries(kinds.map((kind) => [kind, getNamespace(kind)])) },
    thing,
    entity: ({ id, name }: EntityRecord) => (id === undefined ? thing('name', name) : thing('id', id)),
    property: (name: string) => `<${base}${name}>`,
  }
}
type Addresses = ReturnType<typeof createAddresses>

/** Whoever asks a run for its predictions wants them as triples. Their status still says that they are pending. */
const isAsserted = (fact: FactRecord, { arePredictions = false }: WriteOptions) =>
  arePredictions || isAccepted(fact)

function* listTriples(
  { entities, facts }: FactGraph,
  own: Addresses,
  options: WriteOptions,
): Generator<Triple> {
  const getTriple = ({ head, relation, tail }: GraphFact): Triple => [
    own.entity(head),
    own.thing('relation', relation),
    own.entity(tail),
  ]
  for (const fact of facts) if (isAsserted(fact, options)) yield getTriple(fact)

  const labels = new Map(
    facts.map(({ relation, title }) => [own.thing('relation', relation), title ?? relation]),
  )
  for (const entity of entities) {
    const subject = own.entity(entity)
    yield [subject, label, literal(entity.name)]
    if (entity.value !== undefined) yield [subject, term('rdf', 'value'), literal(entity.value)]
    if (entity.type === undefined) continue
    yield [subject, type, own.thing('type', entity.type)]
    labels.set(own.thing('type', entity.type), entity.type)
  }
  for (const [subject, name] of labels) yield [subject, label, literal(name)]

  for (const fact of facts) {
    const node = `_:fact${fact.number}`
    const [subject, predicate, object] = getTriple(fact)
    const quotes = fact.quotes.map((quote, index) => [`${node}quote${index + 1}`, quote] as const)
    yield [node, type, term('rdf', 'Statement')]
    yield [node, term('rdf', 'subject'), subject]
    yield [node, term('rdf', 'predicate'), predicate]
    yield [node, term('rdf', 'object'), object]
    yield [node, own.property('status'), literal(fact.status)]
    if (fact.confidence !== undefined)
      yield [node, own.property('confidence'), typed(fact.confidence, 'double')]
    for (const [quoteNode] of quotes) yield [node, term('prov', 'wasDerivedFrom'), quoteNode]
    for (const [quoteNode, quote] of quotes) yield* describeQuote(quoteNode, quote, own)
  }
}

function* describeQuote(node: string, quote: Quote, own: Addresses): Generator<Triple> {
  const { text, document, url, page, patterns, fields = {} } = quote
  yield [node, term('prov', 'value'), literal(text)]
  yield [node, term('dcterms', 'source'), literal(url ?? document)]
  yield [node, own.property('document'), literal(document)]
  if (page !== undefined) yield [node, own.property('page'), typed(page, 'integer')]
  for (const pattern of patterns) yield [node, own.property('foundBy'), literal(pattern)]
  for (const [name, value] of Object.entries(fields)) yield [node, own.thing('field', name), literal(value)]
}

export const nTriples: Format = {
  id: 'n-triples',
  name: 'Accepted facts as RDF (N-Triples)',
  extensions: ['.nt'],
  holds: factFeatures.filter((feature) => feature !== 'otherFacts'),
  recognises: () => false,
  async write(items, path, options) {
    const format = options.arePredictions ? { ...nTriples, holds: factFeatures } : nTriples
    const graph = readGraph(items, format, options, (fact) => isAsserted(fact, options))
    const triples = listTriples(graph, createAddresses(options), options)
    await writeText(
      path,
      triples.map((terms) => `${terms.join(' ')} .\n`),
    )
  },
}

export const turtle: Format = {
  id: 'turtle',
  name: 'Facts as RDF (Turtle)',
  extensions: ['.ttl'],
  holds: factFeatures,
  recognises: () => false,
  async write(items, path, options) {
    const own = createAddresses(options)
    const triples = listTriples(readGraphWithoutRejected(items, turtle, options), own, options)
    await writeText(path, spellTurtle(triples, { ...vocabularies, ...own.namespaces }))
  },
}

/** A local name that needs no escape of Turtle's own. Any other address is written in full. */
const plainName = /^\w([\w-]|%[\dA-F]{2})*$/

function* spellTurtle(triples: Iterable<Triple>, namespaces: Record<string, string>): Generator<string> {
  const prefixes = Object.entries(namespaces)
  function shorten(written: string): string {
    if (written.startsWith('"')) return written.replace(/(?<="\^\^)<[^"]+>$/, shorten)
    for (const [prefix, namespace] of prefixes) {
      const name = written.slice(1 + namespace.length, -1)
      if (written.startsWith(`<${namespace}`) && plainName.test(name)) return `${prefix}:${name}`
    }
    return written
  }
  yield prefixes.map(([prefix, namespace]) => `@prefix ${prefix}: <${namespace}>`).join(' .\n')
  let last: string | undefined
  for (const [subject, predicate, object] of triples) {
    yield subject === last ? ' ;\n    ' : ` .\n\n${shorten(subject)} `
    yield `${predicate === type ? 'a' : shorten(predicate)} ${shorten(object)}`
    last = subject
  }
  yield ' .\n'
}
