/** Every span and chain layer gives mentions; every relation layer, and each link of a chain, gives labels. */
import { basename, extname } from 'node:path'
import type { DocumentRecord, MentionRecord } from '../../../shared/corpus.ts'
import { hull, slice } from '../../../shared/text.ts'
import { annotated, labelOf, type Arrow } from '../common/graph.ts'
import { broken, checkedSpan, readPart } from '../common/records.ts'
import type { ReadOptions } from '../format.ts'
import { entriesOf } from './escapes.ts'
import { readTable, type Layer, type Row } from './table.ts'

export async function readDocument(file: string, options: ReadOptions): Promise<DocumentRecord> {
  const { layers, text, sentences, rows } = await readTable(file, options)
  const found: Found = { text, mentions: [], positions: new Map(), arrows: [] }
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
  return {
    name: basename(file, extname(file)),
    ...annotated(text, mentions, hasRelations ? arrows : undefined),
    sentences,
  }
}

interface Found {
  readonly text: string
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

const isId = (feature: string) => /^(identifier|identity)$/.test(feature)

/** The column of the feature that names a layer's annotations. */
function labelColumn({ features, column }: Layer): number {
  const named = features.findIndex((feature) => /^(value|label|PosValue)$/i.test(feature))
  return (
    column +
    (named >= 0
      ? named
      : Math.max(
          features.findIndex((feature) => !isId(feature)),
          0,
        ))
  )
}

function readSpans(found: Found, layer: Layer, { id: token, span, cells }: Row): void {
  const idColumn = layer.features.findIndex(isId)
  const ids = idColumn < 0 ? [] : entriesOf(cells[layer.column + idColumn])
  for (const { value, id } of entriesOf(cells[labelColumn(layer)])) {
    const entity = ids.find((entry) => entry.id === id)?.value
    const position = cover(found, id && `${layer.name} ${id}`, { span, type: value, id: entity })
    const key = `${layer.name} ${token}`
    if (!id || !found.positions.has(key)) found.positions.set(key, position)
  }
}

/** A link is written `label->chain-place`, and points to the next place of its chain. */
function readChain(found: Found, { name, column, features }: Layer, { span, cells }: Row): void {
  const linkAt = features.indexOf('referenceRelation') === 0 ? 0 : 1
  const types = entriesOf(cells[column + 1 - linkAt])
  for (const [at, { value }] of entriesOf(cells[column + linkAt]).entries()) {
    const [, label, chain, place] =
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
function readRelations({ positions, arrows }: Found, layer: Layer, { id: token, cells }: Row): void {
  const base = layer.features.at(-1)?.replace(/^BT_/, '')
  const labels = layer.features.length > 1 ? entriesOf(cells[labelColumn(layer)]) : undefined
  const end = (number: string | undefined, at: string) =>
    positions.get(`${base} ${number && number !== '0' ? number : at}`) ??
    broken(`a relation cites an annotation at ${at}, which is not there.`)
  for (const [at, { value, id }] of entriesOf(cells[layer.column + layer.features.length - 1]).entries()) {
    const [source, target] = id?.split('_') ?? []
    const label = labelOf(labels ? labels[at]?.value : shortName(layer.name))
    arrows.push({ head: end(source, value), tail: end(target, token), label })
  }
}
