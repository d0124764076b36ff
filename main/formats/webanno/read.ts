/** Every span and chain layer gives mentions; every relation layer, and each link of a chain, gives labels. */
import { basename, extname } from 'node:path'
import type { CorpusItem, MentionRecord } from '../../../shared/corpus.ts'
import { hull, slice } from '../../../shared/text.ts'
import { annotated, labelOf, type Arrow } from '../common/graph.ts'
import { broken, checkedSpan, documentItem, readPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import { columnsOf, type Columns } from './columns.ts'
import { entriesOf } from './escapes.ts'
import { readTable, type Layer, type Row } from './table.ts'

export async function readDocument(file: string, options: ReadOptions): Promise<CorpusItem> {
  const { layers: declared, text, sentences, rows } = await readTable(file, options)
  const layers = declared.map((layer) => columnsOf(layer, rows))
  for (const { name, unread } of layers.filter(({ kind }) => kind !== 'CH'))
    for (const feature of unread) options.passOver?.(`documents' values of ${shortName(name)}.${feature}`)
  const tokens = new Map(rows.map(({ id, span }) => [id, span]))
  const found: Found = { text, tokens, mentions: [], positions: new Map(), arrows: [] }
  for (const [kind, read] of [
    ['SP', readSpans],
    ['CH', readChain],
    ['RL', readRelations],
  ] as const) {
    for (const layer of layers.filter((each) => each.kind === kind)) {
      for (const row of rows) readPart({ file, line: row.line }, options, () => read(found, layer, row))
    }
  }
  const arrows = [...found.arrows, ...chainArrows(found)]
  const hasRelations = layers.some(({ kind }) => kind !== 'SP')
  const mentions = found.mentions.map(({ span, type, id }): MentionRecord => ({
    spans: [span],
    type,
    entity: id ? { id, name: slice(text, span) } : undefined,
  }))
  const document = {
    name: basename(file, extname(file)),
    ...annotated(text, mentions, hasRelations ? arrows : undefined),
    sentences,
  }
  return documentItem(document, file, (offset) => rows.find(({ span }) => span.end > offset)?.line)
}

interface Found {
  readonly text: string
  readonly tokens: ReadonlyMap<string, Row['span']>
  readonly mentions: {
    span: Row['span']
    type: string
    id?: string
    next?: { key: string; label: Arrow['label'] }
  }[]
  /** By layer and number, and by layer and token. */
  readonly positions: Map<string, number>
  readonly arrows: Arrow[]
}

/** Adds a mention, or stretches the one that has its key. */
function cover(
  { text, mentions, positions }: Found,
  key: string | undefined,
  mention: Found['mentions'][number],
): number {
  const position = positions.get(key ?? '') ?? mentions.length
  const known = mentions[position]
  if (known) known.span = hull([known.span, mention.span])
  else mentions.push({ ...mention, span: checkedSpan(text, mention.span, 'an annotation') })
  if (key) positions.set(key, position)
  return position
}

function readSpans(found: Found, layer: Columns, { id: token, span, cells }: Row): void {
  const ids = entriesOf(cells[layer.identifier ?? -1])
  for (const { value, id } of entriesOf(cells[layer.label ?? layer.column])) {
    const entity = ids.find((entry) => entry.id === id)?.value
    const type = layer.label === undefined ? shortName(layer.name) : value.trim()
    const position = cover(found, id && `${layer.name} ${id}`, { span, type, id: entity })
    const key = `${layer.name} ${token}`
    if (!id || !found.positions.has(key)) found.positions.set(key, position)
  }
}

/** A link is written `label->chain-place`, and points to the next place of its chain. */
function readChain(found: Found, { name, column, features }: Layer, { span, cells }: Row): void {
  const linkAt = features.indexOf('referenceRelation') === 0 ? 0 : 1
  const types = entriesOf(cells[column + 1 - linkAt])
  for (const [at, { value }] of entriesOf(cells[column + linkAt]).entries()) {
    const [, label, chain = '', place = ''] =
      /^(.*)->(\d+)-(\d+)$/.exec(value) ?? broken(`"${value}" is not a link of a chain.`)
    const next = {
      key: `${name} ${chain} ${Number(place) + 1}`,
      label: labelOf(label === '*' ? shortName(name) : label),
    }
    cover(found, `${name} ${chain} ${place}`, { span, type: types[at]?.value ?? '', next })
  }
}

const shortName = (layer: string) => layer.replace(/.*\./, '')

const chainArrows = ({ mentions, positions }: Found): Arrow[] =>
  mentions.flatMap(({ next }, head) => {
    const tail = positions.get(next?.key ?? '')
    return tail === undefined ? [] : [{ head, tail, label: next?.label }]
  })

/** A relation stands in its target's row and cites its source as `token[source_target]`, with 0 for no number. */
function readRelations(found: Found, layer: Columns, { id: token, cells }: Row): void {
  const base = layer.features.at(-1)?.replace(/^BT_/, '') ?? ''
  const labels = layer.label === undefined ? undefined : entriesOf(cells[layer.label])
  const end = (number: string | undefined, at: string) => {
    const key = `${base} ${number && number !== '0' ? number : at}`
    const known = found.positions.get(key)
    if (known !== undefined) return known
    // Relations between tokens are declared on tokens, or on a tag that a token need not have.
    const span = /\.(Token|POS)$/.test(base) ? found.tokens.get(at) : undefined
    if (!span) broken(`a relation cites an annotation at ${at}, which is not there.`)
    return cover(found, key, { span, type: '' })
  }
  for (const [at, { value, id }] of entriesOf(cells[layer.column + layer.features.length - 1]).entries()) {
    const [source, target] = id?.split('_') ?? []
    const label = labelOf(labels ? labels[at]?.value : shortName(layer.name))
    found.arrows.push({ head: end(source, value), tail: end(target, token), label })
  }
}
