/** From the cells of a WebAnno TSV 3 file to annotations. An annotation repeats its values at each of its tokens. */
import { hull, type Span } from '../../../shared/text.ts'
import { broken, readPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import { chainFeatures, type Cas, type CasAnnotation, type Layer } from '../uima/cas.ts'
import { listEntries } from './escapes.ts'
import { parseTable, type Columns, type Row } from './table.ts'

interface Reading {
  readonly rows: readonly Row[]
  readonly eachRow: (read: (row: Row) => void) => void
  readonly tokens: ReadonlyMap<string, Span>
  /** By layer and number, and by layer and token. */
  readonly cited: Map<string, CasAnnotation>
}

export function parseTsv(tsv: string, file: string, options: ReadOptions): Cas {
  const { text, sentences, rows, layers } = parseTable(tsv, file, options)
  const reading: Reading = {
    rows,
    eachRow(read) {
      for (const row of rows) readPart({ file, line: row.line }, options, () => read(row))
    },
    tokens: new Map(rows.map(({ id, span }) => [id, span])),
    cited: new Map(),
  }
  const ofKind = (wanted: string) => layers.filter(({ kind }) => kind === wanted)
  return {
    text,
    sentences,
    findLine: (offset) => rows.find(({ span }) => span.end > offset)?.line,
    layers: [
      ...ofKind('SP').map((columns) => readSpans(columns, reading)),
      ...ofKind('CH').map((columns) => readChains(columns, reading)),
      ...ofKind('RL').map((columns) => readRelations(columns, reading)),
    ],
  }
}

/** A slot takes two columns: its roles, then its fillers. A relation's last column cites its source. */
function sortFeatures({ features: declared, column }: Columns, rows: readonly Row[]) {
  const all = declared.map((name, at) => ({ name, column: column + at }))
  const isSlot = (name: string | undefined) => name?.startsWith('ROLE_')
  const plain = all.filter(({ name }, at) => !/^(ROLE|BT)_/.test(name) && !isSlot(declared[at - 1]))
  const countLinks = (roles: number) =>
    rows.flatMap(({ cells }) =>
      listEntries(cells[roles]).flatMap(({ value }) => (value ? value.split(';') : [])),
    ).length
  const slots = all
    .filter(({ name }) => isSlot(name))
    .map(({ name, column }) => [name.replace(/^ROLE_.*?:([^_]*).*/, '$1'), countLinks(column)] as const)
  return { plain, features: plain.map(({ name }) => name), slots: new Map(slots) }
}

/** Makes the annotation that has a key, or stretches it over one more token. */
function cover(annotations: Map<string, CasAnnotation>, key: string, { span, line }: Row): CasAnnotation {
  const annotation = annotations.get(key) ?? { span, line, values: new Map() }
  annotation.span = hull([annotation.span, span])
  annotations.set(key, annotation)
  return annotation
}

function readSpans(columns: Columns, { rows, cited }: Reading): Layer {
  const { name } = columns
  const { plain, features, slots } = sortFeatures(columns, rows)
  const annotations = new Map<string, CasAnnotation>()
  for (const row of rows) {
    for (const feature of plain.length > 0 ? plain : [{ name: '', column: columns.column }]) {
      let unnumbered = 0
      for (const { value, id } of listEntries(row.cells[feature.column])) {
        const annotation = cover(annotations, id ?? `${row.line} ${unnumbered++}`, row)
        if (value && !annotation.values.has(feature.name)) annotation.values.set(feature.name, [value])
        if (id) cited.set(`${name} ${id}`, annotation)
        if (!id || !cited.has(`${name} ${row.id}`)) cited.set(`${name} ${row.id}`, annotation)
      }
    }
  }
  return { kind: 'span', name, features, slots, annotations: [...annotations.values()] }
}

/** A link is written `label->chain-place`, and points to the next place of its chain. */
function readChains({ name, column, features }: Columns, { eachRow }: Reading): Layer {
  const linkAt = features.indexOf(chainFeatures.label) === 0 ? 0 : 1
  const links = new Map<string, CasAnnotation>()
  const nextKeys = new Map<CasAnnotation, string>()
  eachRow((row) => {
    const types = listEntries(row.cells[column + 1 - linkAt])
    for (const [at, { value }] of listEntries(row.cells[column + linkAt]).entries()) {
      const [, label = '', chain = '', place = ''] =
        /^(.*)->(\d+)-(\d+)$/.exec(value) ?? broken(`"${value}" is not a link of a chain.`)
      const link = cover(links, `${chain} ${place}`, row)
      link.values.set(chainFeatures.type, [types[at]?.value ?? ''])
      if (label !== '*') link.values.set(chainFeatures.label, [label])
      nextKeys.set(link, `${chain} ${Number(place) + 1}`)
    }
  })
  for (const [link, key] of nextKeys) link.next = links.get(key)
  return { kind: 'chain', name, features, slots: new Map(), annotations: [...links.values()] }
}

/** A relation stands in its target's row and cites its source as `token[source_target]`, with 0 for no number. */
function readRelations(columns: Columns, { rows, eachRow, tokens, cited }: Reading): Layer {
  const base = columns.features.at(-1)?.replace(/^BT_/, '') ?? ''
  const { plain, features, slots } = sortFeatures(columns, rows)
  const annotations: CasAnnotation[] = []
  let given = 0
  const findEnd = (number: string | undefined, token: string) => {
    const key = `${base} ${number && number !== '0' ? number : token}`
    // Relations between tokens are declared on tokens, or on a tag that a token need not have.
    const span = /\.(Token|POS)$/.test(base) ? tokens.get(token) : undefined
    if (span && !cited.has(key)) cited.set(key, { span, values: new Map() })
    return cited.get(key) ?? broken(`a relation cites an annotation at ${token}, which is not there.`)
  }
  eachRow(({ id: token, span, cells, line }) => {
    const sources = listEntries(cells[columns.column + columns.features.length - 1])
    const entries = plain.map(({ name, column }) => [name, listEntries(cells[column])] as const)
    given += sources.length
    for (const [at, { value, id }] of sources.entries()) {
      const [source, target] = id?.split('_') ?? []
      const values = new Map<string, string[]>()
      for (const [name, own] of entries) if (own[at]?.value) values.set(name, [own[at].value])
      annotations.push({ span, line, values, ends: [findEnd(source, value), findEnd(target, token)] })
    }
  })
  const hasBrokenRelations = annotations.length < given
  return { kind: 'relation', name: columns.name, base, features, slots, annotations, hasBrokenRelations }
}
