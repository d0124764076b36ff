/** Which of a layer's features name its annotations, and which identify their entities. */
import { entriesOf } from './escapes.ts'
import type { Layer, Row } from './table.ts'

export interface Columns extends Layer {
  /** Left out where the layer has no feature to name an annotation with, so that its own name must do. */
  readonly label: number | undefined
  readonly identifier: number | undefined
  /** The features that have values and are not read. */
  readonly unread: readonly string[]
}

export function columnsOf(layer: Layer, rows: readonly Row[]): Columns {
  const { features } = layer
  const all = features.map((name, at) => ({
    name,
    column: layer.column + at,
    // A slot takes two columns: its roles, then its fillers. A relation's last column cites its source.
    isLink: /^(ROLE|BT)_/.test(name) || Boolean(features[at - 1]?.startsWith('ROLE_')),
    values: rows.flatMap(({ cells }) => entriesOf(cells[layer.column + at])).filter(({ value }) => value),
  }))
  const identifier = all.find(({ name }) => /^(identifier|identity)$/.test(name))
  const plain = all.filter((feature) => !feature.isLink && feature !== identifier)
  const worded = plain.filter(({ values }) =>
    values.some(({ value }) => !/^(true|false|[\d.-]+)$/.test(value)),
  )
  const isUsual = ({ name }: { name: string }) => /^(value|label|PosValue)$/i.test(name)
  const label = worded.find(isUsual) ?? worded[0] ?? plain.find(isUsual) ?? plain[0]
  const unread = [...plain, ...all.filter(({ name }) => name.startsWith('ROLE_'))]
    .filter((feature) => feature !== label && feature.values.length > 0)
    .map(({ name }) => name.replace(/^ROLE_.*?:([^_]*).*/, '$1'))
  return { ...layer, label: label?.column, identifier: identifier?.column, unread }
}
