/** A table with a text: each row is a pair, or else a document to analyse. */
import { isDeepStrictEqual } from 'node:util'
import type { CorpusItem, LabelRecord, Split } from '../../../shared/corpus.ts'
import { flip, noRelation, classKey } from '../../../shared/relations.ts'
import { parseSplit } from '../../../shared/splits.ts'
import { argument, pairDocument, type DocumentItem, type RowPair } from '../common/pairs.ts'
import { broken } from '../common/records.ts'
import { readTypeTags } from '../common/type-tags.ts'
import type { ReadOptions } from '../format.ts'
import { ends, type Cell } from './columns.ts'
import type { FactReaders } from './facts.ts'
import { readHolds } from './labels.ts'
import { hasPairMarkers } from './markers.ts'
import { givesOffsets, locatePair, type TextHabits } from './mentions.ts'

export interface DocumentReaders extends FactReaders, TextHabits, Pick<ReadOptions, 'assume'> {
  /** The split of rows that name none. */
  readonly split?: Split
}

/** `verbatim` is the text's cell with its white space, which offsets count. */
export function toDocument(verbatim: string, cell: Cell, readers: DocumentReaders): DocumentItem {
  const written = cell('text')
  if (!written) broken('the text is empty.')
  const source = { id: cell('id') || undefined, split: readSplit(cell('split')) ?? readers.split }
  if (!(givesOffsets(cell) || ends.some(cell) || cell('relation') || hasPairMarkers(written))) {
    const { text, mentions } = readers.hasTypeTags ? readTypeTags(written) : { text: written, mentions: [] }
    const pairing = mentions.length > 0 ? 'all' : 'raw'
    return { kind: 'document', document: { ...source, text, pairing, mentions, pairs: [] } }
  }
  const pair = locatePair(givesOffsets(cell) ? verbatim : written, cell, readers)
  if (pair.isOrderAssumed && ends.some(cell))
    readers.assume?.(
      'Masks have replaced the names of heads and tails. Where nothing says which mask is the head, the first was taken.',
    )
  const mentions = ends.map((end) =>
    argument(pair.text, [pair[end].span], {
      id: readers.readId(cell, end),
      type: cell(`${end}Type`) || pair[end].type,
    }),
  )
  const labels = readLabels(cell, readers).map((label) => ({
    ...label,
    annotator: cell('annotator') || undefined,
  }))
  const item = pairDocument({ ...source, text: pair.text, mentions, labels })
  if (givesOffsets(cell) || !ends.some(cell) || hasPairMarkers(written)) return item
  const pairs = item.document.pairs.map((each): RowPair => ({ ...each, hasOnlyNames: true }))
  return { ...item, document: { ...item.document, pairs } }
}

function readLabels(cell: Cell, { labels, hasHolds }: DocumentReaders): LabelRecord[] {
  if (!hasHolds) return labels.named(cell)
  const holds = readHolds(cell)
  if (holds === undefined) return []
  if (holds && !cell('relation')) broken('the row says that a relation holds, but names none.')
  return holds ? labels.named(cell) : [{ ...noRelation }]
}

const readSplit = (cell: string) =>
  cell ? (parseSplit(cell) ?? broken(`the split "${cell}" is not train, dev or test.`)) : undefined

/** How many characters of text are held back, in case a later row repeats one of their pairs. */
const heldBack = 5_000_000

const getPairKey = ({ document: { text, mentions } }: DocumentItem) =>
  [text.replace(/\s/g, ' '), ...mentions.map(({ spans }) => JSON.stringify(spans)).sort()].join('\n')

/** Rows that give one pair a further relation, or another annotator's label, are one document. A glance joins only neighbours. */
export async function* joinRepeats(
  items: AsyncIterable<CorpusItem>,
  { hasHolds = false, isGlance = false },
): AsyncGenerator<CorpusItem> {
  const held = new Map<DocumentItem, string>()
  const most = isGlance ? 0 : heldBack
  const latestByPair = new Map<string, DocumentItem>()
  let characters = 0
  for await (const item of items) {
    if (item.kind !== 'document') {
      yield item
      continue
    }
    const key = getPairKey(item)
    const earlier = latestByPair.get(key)
    if (earlier && absorb(earlier, item, hasHolds)) continue
    held.set(item, key)
    latestByPair.set(key, item)
    characters += key.length
    // Rows are let go in batches, since finding a map's first entry is slow after many deletions.
    if (characters <= 1.2 * most) continue
    for (const [first, firstKey] of held) {
      if (first === item || characters <= most) break
      held.delete(first)
      if (latestByPair.get(firstKey) === first) latestByPair.delete(firstKey)
      characters -= firstKey.length
      yield first
    }
  }
  yield* held.keys()
}

function absorb(
  { document: first }: DocumentItem,
  { document: next }: DocumentItem,
  hasHolds: boolean,
): boolean {
  const [labels, [given, ...further] = []] = [first.pairs[0]?.labels, next.pairs[0]?.labels]
  if (!labels?.length || !given || first.split !== next.split) return false
  // Each annotator's row may have an id of its own.
  const isNewAnnotator = labels.every(({ annotator }) => annotator !== given.annotator)
  if (first.id !== next.id && !hasHolds && !isNewAnnotator) return false
  const sameOrder = isDeepStrictEqual(first.mentions, next.mentions)
  if (!sameOrder && !isDeepStrictEqual(first.mentions, next.mentions.toReversed())) return false
  const label = sameOrder ? given : flip(given)
  // Where each row asks about one relation, its "no" does not deny the pair's others.
  const earlier = labels.find(({ annotator }) => annotator === label.annotator)
  if (hasHolds && earlier && (label.relation === null || earlier.relation === null)) {
    if (earlier.relation === null) Object.assign(earlier, label)
    return true
  }
  const goesWith = (other: LabelRecord) =>
    other.annotator !== label.annotator ||
    (other.relation !== null && label.relation !== null && classKey(other) !== classKey(label))
  if (!labels.every(goesWith)) return false
  labels.push(label, ...(sameOrder ? further : further.map(flip)))
  return true
}
