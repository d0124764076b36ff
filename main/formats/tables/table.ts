/** From a table's rows to pairs, raw documents or facts, whichever its columns give. */
import { isDeepStrictEqual } from 'node:util'
import type { CorpusItem, LabelRecord, Split } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { flip, verdictKey } from '../../../shared/relations.ts'
import type { ColumnMapping, TablePreview } from '../../../shared/views/corpus.ts'
import { labelReader, type LabelReader } from '../common/labels.ts'
import { argument, closestTwo, pairDocument, type DocumentItem } from '../common/pairs.ts'
import { broken, convertItems, type Located } from '../common/records.ts'
import { hasTags, untag } from '../common/tags.ts'
import type { ReadOptions } from '../format.ts'
import { unguard } from './cells.ts'
import { isUsable, layoutOf, mappable, type Cell, type Layout, type Role } from './columns.ts'
import { toFact } from './facts.ts'
import { placesOf } from './mentions.ts'

export type Row = Located<string[]>

/** The header is sought among this many rows that are not blank. */
export const openingRows = 30
const previewRows = 10

export const isBlank = (cells: readonly string[]): boolean => cells.every((cell) => !cell.trim())

export function previewOf(opening: readonly string[][], mapping?: ColumnMapping): TablePreview {
  const { skipped, header, width, columns } = layoutOf(opening, mapping)
  return {
    header: header ?? Array.from({ length: width }, (_, index) => `Column ${index + 1}`),
    rows: opening.slice(skipped, skipped + previewRows).map((cells) => cells.map(unguard)),
    columns: mappable(columns),
  }
}

/** `rows` are all the table's rows that are not blank. */
export function readTable(
  rows: AsyncIterable<Row> | Iterable<Row>,
  layout: Layout,
  path: string,
  options: ReadOptions,
): AsyncIterable<CorpusItem> {
  checkColumns(layout, path)
  const { columns, width } = layout
  const reader = labelReader()
  const items = convertItems(body(rows, layout), { path, what: 'table row', ...options }, (cells) => {
    if (!isBlank(cells.slice(width)))
      broken(
        `the row has ${cells.length} cells where ${width} are expected; put quotes around a cell that holds the separator.`,
      )
    const verbatim = (role: Role) => unguard(cells[columns[role] ?? -1] ?? '')
    const cell = (role: Role) => verbatim(role).trim()
    if (columns.text === undefined) return [toFact(cell)]
    const document = toDocument(
      cell('headStart') || cell('tailStart') ? verbatim('text') : cell('text'),
      cell,
      reader,
    )
    return [...reader.news(), document]
  })
  return joinRepeats(items)
}

function checkColumns({ columns, header }: Layout, file: string): void {
  if (isUsable(columns) && (columns.text ?? columns.relation) !== undefined) return
  const found = header
    ? `its columns are ${header
        .slice(0, 12)
        .map((name) => `"${name.slice(0, 30)}"`)
        .join(', ')}`
    : 'it has no header'
  throw fileError({
    file,
    cause: `${found}, but a table needs one named "text", or three named "head", "relation" and "tail"; name them so in a header row, or choose them in the import preview.`,
  })
}

/** The rows after the header, less the copies of it that joining files leaves. */
async function* body(
  rows: AsyncIterable<Row> | Iterable<Row>,
  { skipped, header }: Layout,
): AsyncGenerator<Row> {
  let seen = 0
  for await (const row of rows) {
    if (++seen > skipped && !header?.every((name, index) => name === row.value[index])) yield row
  }
}

function toDocument(written: string, cell: Cell, reader: LabelReader): DocumentItem {
  if (!written.trim()) broken('the text is empty.')
  const source = { id: cell('id') || undefined, split: splitOf(cell('split')) }
  const isPair =
    hasTags(written) || (['head', 'tail', 'headStart', 'tailStart', 'relation'] as const).some(cell)
  if (!isPair)
    return {
      kind: 'document',
      document: { ...source, text: written, pairing: 'raw', mentions: [], pairs: [] },
    }
  const { text, e1, e2 } = locate(written, cell)
  const mentions = [
    argument(text, e1, { id: cell('headId'), type: cell('headType') }),
    argument(text, e2, { id: cell('tailId'), type: cell('tailType') }),
  ]
  const labels = reader
    .labels(cell('relation'))
    .map((label) => ({ ...label, annotator: cell('annotator') || undefined }))
  return pairDocument({ ...source, text, mentions, labels })
}

/** Offsets win over tags, and tags over names. */
function locate(written: string, cell: Cell) {
  if (hasTags(written) && !cell('headStart')) {
    const { text, e1, e2 } = untag(written)
    return { text, e1: [e1], e2: [e2] }
  }
  if (!(['head', 'tail', 'headStart', 'tailStart'] as const).some(cell))
    broken('the row has a label but no head or tail; give them in columns, or as <e1> and <e2> tags.')
  const places = (role: 'head' | 'tail') =>
    placesOf(written, {
      what: `the ${role}`,
      name: cell(role),
      start: cell(`${role}Start`),
      end: cell(`${role}End`),
    }).map((span) => ({ spans: [span] }))
  const [head, tail] = closestTwo(places('head'), places('tail'))
  return { text: written, e1: head.spans, e2: tail.spans }
}

/** A development set is for tuning, so it goes with the training data. */
function splitOf(cell: string): Split | undefined {
  if (!cell) return undefined
  if (/^test(ing)?$/i.test(cell)) return 'test'
  if (/^(train(ing)?|dev(elopment)?|val(id(ation)?)?)$/i.test(cell)) return 'train'
  return broken(`the split "${cell}" is not train, dev or test.`)
}

/** Neighbouring rows that give one pair a further relation, or another annotator's label, are one document. */
async function* joinRepeats(items: AsyncIterable<CorpusItem>): AsyncGenerator<CorpusItem> {
  let open: DocumentItem | undefined
  for await (const item of items) {
    if (item.kind !== 'document') yield item
    else if (!open || !absorb(open, item)) {
      if (open) yield open
      open = item
    }
  }
  if (open) yield open
}

function absorb({ document: first }: DocumentItem, { document: next }: DocumentItem): boolean {
  const [labels, given] = [first.pairs[0]?.labels, next.pairs[0]?.labels[0]]
  if (!labels?.length || !given || first.text !== next.text || first.id !== next.id) return false
  const sameOrder = isDeepStrictEqual(first.mentions, next.mentions)
  if (!sameOrder && !isDeepStrictEqual(first.mentions, next.mentions.toReversed())) return false
  const label = sameOrder ? given : flip(given)
  const goesWith = (other: LabelRecord) =>
    other.annotator !== label.annotator ||
    (other.relation !== null && label.relation !== null && verdictKey(other) !== verdictKey(label))
  if (!labels.every(goesWith)) return false
  labels.push(label)
  return true
}
