/** Joining a record of one pair, such as a row of a table, to the pair that it came from. */
import { getGold } from '../../../shared/gold.ts'
import { flip, classKey } from '../../../shared/relations.ts'
import { byPosition, hull, overlaps, slice, type Span } from '../../../shared/text.ts'
import type { RowPair } from '../../formats/common/pairs.ts'
import { requireRow } from '../database/errors.ts'
import { listLabels } from '../labels/labels.ts'
import type { Side } from '../labels/splits.ts'
import { stageFields } from '../corpus/fields.ts'
import { compactOffsets } from '../corpus/text-keys.ts'
import { inSight } from './imports.ts'
import { compareType, joinPair, type JoiningRecord } from './join-documents.ts'
import type { FileStage, PairsByPlace, StoredPair } from './stage.ts'
import {
  isSameType,
  maySplitJoin,
  placeKey,
  readPlacedMentions,
  readStoredText,
  type TextAnchor,
} from './stored-texts.ts'

/** A text with more copies than this is remembered for the whole file, since each of its rows needs them all. */
const fewCopies = 8

/** Joins a row to its pair, and returns that pair's side. Undefined if the project lacks the pair. */
export function joinRow(
  stage: FileStage,
  { record, compact }: JoiningRecord,
  row: RowPair,
  findAnchors: () => readonly TextAnchor[],
): Side | undefined {
  const byPlace = storedPairsByPlace(stage, compact, findAnchors)
  if (byPlace.size === 0) return undefined
  const places = compactOffsets(record.text)
  const argument = (index: number) => {
    const { spans, type } = requireRow(record.mentions[index], 'mention')
    const { start, end } = hull(spans)
    return { start: places[start] ?? 0, end: places[end] ?? 0, type }
  }
  const [e1, e2] = [argument(row.e1), argument(row.e2)]
  const matches = (
    row.hasOnlyNames ? matchByNames(byPlace, compact, e1, e2) : matchByPlaces(byPlace, e1, e2)
  ).filter(({ pair }) => maySplitJoin(stage, record.split, pair.side))
  const orient = ({ swapped }: Match) =>
    swapped
      ? { first: e2, second: e1, labels: row.labels.map(flip) }
      : { first: e1, second: e2, labels: row.labels }

  // Several matches are told apart by their ids. Without ids, each takes one row, preferably one with the same label.
  const scoreMatch = (match: Match) => {
    const { pair } = match
    const {
      first,
      second,
      labels: [label],
    } = orient(match)
    return (
      16 * Number(row.id !== undefined && pair.externalId === row.id) +
      (pair.takenBy === undefined ? 8 : 9 * Number(pair.takenBy === row.id)) +
      4 * Number(!pair.first.rejected && !pair.second.rejected) +
      2 * Number(label ? pair.gold.includes(classKey(label)) : pair.gold.length === 0) +
      Number(isSameType(pair.first.type, first.type) && isSameType(pair.second.type, second.type))
    )
  }
  const match = maxBy(matches, scoreMatch)
  if (!match) return undefined
  const { pair } = match
  const { first, second, labels } = orient(match)
  pair.takenBy = row.id ?? ''
  if (matches.length > 1) stage.rowIds.set(pair.id, pair.takenBy)
  compareType(stage, pair.first, first.type, false)
  compareType(stage, pair.second, second.type, false)
  if (record.fields && pair.wholeDocumentId !== undefined)
    stageFields(stage.store, pair.wholeDocumentId, record.fields, stage.importId)
  joinPair(stage, pair.id, { ...row, labels }, record.split !== undefined)
  return pair.side
}

/** A stored pair that a row may mean. `swapped` says that the row's first argument is the pair's second mention. */
interface Match {
  readonly pair: StoredPair
  readonly swapped: boolean
}

function matchByPlaces(byPlace: PairsByPlace, e1: Span, e2: Span): Match[] {
  const swapped = byPosition(e1, e2) > 0
  const key = (swapped ? [e2, e1] : [e1, e2]).map(placeKey).join(' ')
  return (byPlace.get(key) ?? []).map((pair) => ({ pair, swapped }))
}

/** The pairs whose mentions have the same words as the row's arguments, the closest first and overlapping ones last. */
function matchByNames(byPlace: PairsByPlace, compact: string, e1: Span, e2: Span): Match[] {
  const hasWords = ({ place }: StoredPair['first'], argument: Span) =>
    slice(compact, place) === slice(compact, argument)
  const measureGap = ({ pair: { first, second } }: Match) =>
    overlaps(first.place, second.place) ? compact.length : second.place.start - first.place.end
  return [...byPlace.values()]
    .flat()
    .flatMap((pair) => [
      ...(hasWords(pair.first, e1) && hasWords(pair.second, e2) ? [{ pair, swapped: false }] : []),
      ...(hasWords(pair.first, e2) && hasWords(pair.second, e1) ? [{ pair, swapped: true }] : []),
    ])
    .sort((a, b) => measureGap(a) - measureGap(b))
}

function maxBy<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  let [best, highest] = [items[0], -Infinity]
  for (const item of items.length > 1 ? items : []) {
    const next = score(item)
    if (next > highest) [best, highest] = [item, next]
  }
  return best
}

/** The pairs in all copies of a text, by the places of their two mentions. */
function storedPairsByPlace(stage: FileStage, compact: string, findAnchors: () => readonly TextAnchor[]) {
  const remembered =
    stage.latestText?.compact === compact ? stage.latestText.pairs : stage.commonTexts.get(compact)
  if (remembered) return remembered
  const anchors = findAnchors()
  const pairs = Map.groupBy(
    anchors.flatMap((anchor) => readStoredPairs(stage, anchor, compact)),
    ({ first, second }) => `${placeKey(first.place)} ${placeKey(second.place)}`,
  )
  stage.latestText = { compact, pairs }
  if (anchors.length > fewCopies) stage.commonTexts.set(compact, pairs)
  return pairs
}

function readStoredPairs(stage: FileStage, anchor: TextAnchor, compact: string): StoredPair[] {
  const { store, importId } = stage
  const text = readStoredText(stage, anchor, compact)
  if (!text) return []
  const mentions = new Map(readPlacedMentions(stage, text, compact).map((mention) => [mention.id, mention]))
  return [...mentions.values()].flatMap((first) =>
    store
      .all<{ id: number; secondId: number; side: Side; externalId: string | null }>(
        `SELECT id, second_id AS secondId, side, external_id AS externalId FROM stored_pairs
         WHERE first_id = :firstId AND ${inSight}`,
        { firstId: first.id, importId },
      )
      .flatMap(({ secondId, ...pair }) => {
        const second = mentions.get(secondId)
        if (!second) return []
        let keys: string[] | undefined
        return {
          ...pair,
          first,
          second,
          wholeDocumentId: text.isWhole ? text.documentId : undefined,
          takenBy: stage.rowIds.get(pair.id),
          get gold() {
            return (keys ??= goldKeys(stage, pair.id, anchor.complete === 1))
          },
        }
      }),
  )
}

function goldKeys({ store }: FileStage, pairId: number, complete: boolean): string[] {
  const gold = getGold(listLabels(store, pairId), complete)
  return gold === 'disputed' ? [] : gold.map(classKey)
}
