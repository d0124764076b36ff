/** Where a row's head and tail stand in its text. */
import type { MentionRecord } from '../../../shared/corpus.ts'
import { describeCounting, type Counting } from '../../../shared/mapping.ts'
import { slice, type Span } from '../../../shared/text.ts'
import { closestTwo } from '../common/pairs.ts'
import { isNamed, listOccurrences, spanAtOffsets } from '../common/places.ts'
import { broken, BrokenRecord } from '../common/records.ts'
import { readTypeTags } from '../common/type-tags.ts'
import { withoutZeroFraction } from './cells.ts'
import { ends, type Cell, type End } from './columns.ts'
import { hasPairMarkers, readPairMarkers, type MarkedPair } from './markers.ts'
import { countings, countsWords, findAgreedSpan, parseOffsets, usualCounting } from './offsets.ts'

/** What a table's first rows show of all its texts. */
export interface TextHabits {
  readonly counting: Counting
  /** Whether many of the texts tag their mentions. If few do, what looks like a tag is ordinary text. */
  readonly hasTypeTags: boolean
}

export const givesOffsets = (cell: Cell): boolean =>
  ends.some((end) => cell(`${end}Start`) || cell(`${end}End`))

/** Finds a row's head and tail by names, offsets or markers. Where a row gives several of these, they must agree. */
export function locatePair(written: string, cell: Cell, habits: TextHabits): MarkedPair {
  try {
    return locate(written, cell, habits)
  } catch (error) {
    if (!(error instanceof BrokenRecord)) throw error
    // Offsets and names may date from before the accents were stored as separate characters.
    if (written !== written.normalize()) return locatePair(written.normalize(), cell, habits)
    // They may also count in the text without its tags.
    const untagged =
      givesOffsets(cell) && hasPairMarkers(written) ? readPairMarkers(written)?.text : undefined
    if (untagged !== undefined && untagged !== written) return locate(untagged, cell, habits)
    throw error
  }
}

function locate(written: string, cell: Cell, { counting, hasTypeTags }: TextHabits): MarkedPair {
  if (givesOffsets(cell)) return findByCells({ text: written }, cell, counting)
  const hasNames = ends.some(cell)
  if (hasNames && !hasPairMarkers(written))
    return findByCells(hasTypeTags ? readTypeTags(written) : { text: written }, cell, counting)
  const marked = readPairMarkers(written)
  if (!marked)
    broken('the row has a label but no head or tail; give them in columns, or as <e1> and <e2> tags.')
  return hasNames ? orderByNames(marked, cell) : orderByTypes(marked, cell)
}

const listOrders = (pair: MarkedPair): MarkedPair[] =>
  [pair, { ...pair, head: pair.tail, tail: pair.head }].map((each) => ({ ...each, isOrderAssumed: false }))

/** Masks such as @PER$ and @ORG$ give no roles, but the row's types may fit them in only one order. */
function orderByTypes(marked: MarkedPair, cell: Cell): MarkedPair {
  if (!marked.isOrderAssumed) return marked
  const fits = (pair: MarkedPair) =>
    ends.every((end) => [pair[end].type?.toLowerCase(), ''].includes(cell(`${end}Type`).toLowerCase()))
  const [fitting, another] = listOrders(marked).filter(fits)
  return fitting && !another ? fitting : marked
}

/** Tags often go by the order of the text, so the names say which is the head. */
function orderByNames(marked: MarkedPair, cell: Cell): MarkedPair {
  const fits = (pair: MarkedPair) =>
    ends.every((end) => !cell(end) || isNamed(pair.text, pair[end].span, cell(end)))
  const agreed = listOrders(marked).find(fits)
  if (agreed) return agreed
  // A mask stands for a name, and cannot contradict it.
  if (marked.isMasked) return orderByTypes(marked, cell)
  const [first = '', second = ''] = ends.map((end) => slice(marked.text, marked[end].span))
  return broken(
    `the head and tail are "${cell('head')}" and "${cell('tail')}", but the tags mark "${first}" and "${second}".`,
  )
}

/** Of a name's occurrences, those that were tagged as mentions come first. */
function findByCells(
  { text, mentions = [] }: { text: string; mentions?: MentionRecord[] },
  cell: Cell,
  counting: Counting,
): MarkedPair {
  const places = (end: End) => {
    const all = findPlaces(text, end, cell, counting).map((span) => ({
      spans: [span],
      span,
      type: mentions.find(({ spans: [own] }) => own?.start === span.start && own.end === span.end)?.type,
    }))
    return all.some(({ type }) => type) ? all.filter(({ type }) => type) : all
  }
  const [head, tail] = closestTwo(places('head'), places('tail'))
  return { text, head, tail }
}

/** The one span that offsets give, or every occurrence of the name. */
function findPlaces(text: string, end: End, cell: Cell, counting: Counting): Span[] {
  const name = cell(end)
  if (cell(`${end}Start`) || cell(`${end}End`)) return [findAtOffsets(text, end, cell, counting)]
  if (!name) broken(`the ${end} is empty.`)
  for (const spelling of new Set([name, name.normalize(), withoutZeroFraction(name)])) {
    const found = listOccurrences(spelling, text)
    if (found.length > 0) return found
  }
  return broken(`the ${end}, "${name}", does not occur in the text.`)
}

function findAtOffsets(text: string, end: End, cell: Cell, counting: Counting): Span {
  const [what, startCell, endCell] = [`the ${end}`, cell(`${end}Start`), cell(`${end}End`)]
  const name = text.includes(cell(end)) ? cell(end) : withoutZeroFraction(cell(end))
  const offsets = parseOffsets(startCell, endCell)
  if (!offsets) {
    const bad = startCell && !parseOffsets(startCell, '') ? startCell : endCell
    broken(`${what} has "${bad}" as an offset, which is not a whole number.`)
  }
  // One row may count characters differently from the rest, if its name confirms that.
  for (const tried of name ? [counting, ...countings.filter((each) => !countsWords(each))] : [counting]) {
    const span = findAgreedSpan(text, name, offsets, tried)
    if (span) return span
  }
  if (counting !== usualCounting)
    broken(
      `${what}'s offsets do not fit the text, counted as in the other rows: ${describeCounting(counting)}.`,
    )
  const { length } = Array.from(name)
  if (!name && (offsets.start === undefined || offsets.end === undefined))
    broken(`${what} has only one offset, and no name to give its length.`)
  const start = offsets.start ?? (offsets.end ?? 0) - length
  const span = spanAtOffsets(text, { start, end: offsets.end ?? start + length }, name, what)
  if (name && !isNamed(text, span, name))
    broken(`${what} is "${name}", but its offsets give "${slice(text, span)}".`)
  return span
}
