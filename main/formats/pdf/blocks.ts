/** A page's lines as blocks: paragraphs, headings, captions, footnotes and the rows of tables. */
import { dangles } from '../../language/lines.ts'
import type { Region } from './columns.ts'
import { bullet, endsSentence, enumerator, isFull, isLong, noteMark, startsInLowerCase } from './cues.ts'
import {
  countCharacters,
  divide,
  enclose,
  findMode,
  getWidth,
  isSameSize,
  overlapsAcross,
} from './geometry.ts'
import type { Box, Line } from './geometry.ts'
import type { Row } from './tables.ts'

export interface Paragraph {
  /** A note stands apart from the text: at the foot of a column, or turned on its side. */
  readonly kind: 'text' | 'heading' | 'caption' | 'note'
  readonly lines: readonly [Line, ...Line[]]
  /** The edges between which its lines are set. */
  readonly measure: Box
}

export type Block = Paragraph | { readonly kind: 'row'; readonly cells: Row }

/** How a document is set. */
export interface Style {
  readonly bodySize: number
  /** The usual distance between two baselines of a paragraph, in font sizes, for type of a size. */
  readonly getLeading: (size: number) => number
}

const getPitch = (line: Line, next: Line) => (next.baseline - line.baseline) / next.size

/** The leading is measured where a sentence clearly runs on. */
export function measureStyle(regions: readonly Region[], bodySize: number): Style {
  const steps = regions.flatMap((region) =>
    'lines' in region
      ? region.lines.flatMap((line, index) => {
          const next = region.lines[index + 1]
          const runsOn =
            next &&
            isLong(line) &&
            isSameSize(line.size, next.size) &&
            !endsSentence(line.text) &&
            isFull(line, next, region.column.right)
          return runsOn && getPitch(line, next) < 3
            ? [{ size: Math.round(line.size), pitch: getPitch(line, next) }]
            : []
        })
      : [],
  )
  const leadings = new Map(
    [...Map.groupBy(steps, ({ size }) => size)].map(([size, own]) => [
      size,
      findMode(own, ({ pitch }) => Math.round(pitch * 20) / 20),
    ]),
  )
  return { bodySize, getLeading: (size) => Math.max(leadings.get(Math.round(size)) ?? 1.3, 1.1) }
}

const captionWords =
  'fig(?:ure|ura)?|tab(?:le|leau|elle|ella|el|la|ela)?|abb(?:ildung)?|chart|exhibit|listing|algorithm|scheme|plate|box|map|cuadro|рис(?:унок)?|таблица|图|圖|図|表'
const captionLabel = new RegExp(
  `^(?:${captionWords})\\.?\\s*(?:[A-Z]?\\d+(?:[.-]\\d+)*[a-z]?|[IVX]+\\b)`,
  'iu',
)

/** "Table 2 shows" begins a sentence, and "Table 2: Results" a caption. */
const opensCaption = (text: string) =>
  captionLabel.test(text) && /^(?:$|\s*[:.|–—-]|\s+[\p{Lu}\p{Lo}])/u.test(text.replace(captionLabel, ''))

/** A line of a table of contents. */
const hasLeaders = (text: string) => /(?:\. ?){4}\s*(?:\w?-?\d+|[ivx]+)$/.test(text.slice(-20))

/** Whether two lines are too far apart, or too unlike, to be of one paragraph. */
function areApart(line: Line, next: Line, { getLeading }: Style): boolean {
  const pitch = getPitch(line, next)
  const continues = !endsSentence(line.text) && startsInLowerCase(next.text)
  if (!overlapsAcross(line, next) || pitch < 0.5) return true
  if (!isSameSize(line.size, next.size)) {
    // An address in typewriter type is often set a little smaller.
    const isClose =
      Math.abs(Math.log(line.size / next.size)) < 0.13 &&
      pitch < 1.2 * getLeading(Math.max(line.size, next.size))
    return !isClose || noteMark.test(next.text) || !(continues || dangles(line.text))
  }
  return (
    pitch >
    (continues && isLong(line)
      ? Math.max(2.1, 1.3 * getLeading(next.size))
      : 1.12 * getLeading(next.size) + 0.05)
  )
}

function startsParagraph(
  next: Line,
  line: Line,
  lines: readonly Line[],
  measure: Box,
  { bodySize }: Style,
): boolean {
  const isEnded = endsSentence(line.text)
  const isFilled = isFull(line, next, measure.right)
  if (
    hasLeaders(line.text) ||
    (bullet.test(next.text) &&
      (!/^[-–—]/.test(next.text) || isEnded || !isFilled || bullet.test(lines[0]?.text ?? '')))
  )
    return true
  if (noteMark.test(next.text) && (isEnded || !isFilled || next.size < 0.95 * bodySize)) return true
  if (enumerator.test(next.text) && (!isFilled || /(?:[.:;]|; (?:and|or))$/.test(line.text))) return true
  if (dangles(line.text)) return false
  if (startsInLowerCase(next.text) && !isEnded && (isFilled || getWidth(line) > 0.5 * getWidth(measure)))
    return false
  if (line.isBold !== next.isBold && (isEnded || !isFilled || lines.every(({ isBold }) => isBold)))
    return true

  const indent = (next.left - line.left) / next.size
  const isCentred =
    Math.abs(next.left + next.right - line.left - line.right) < next.size && Math.abs(indent) > 0.3
  const isHeading = line.size > 1.15 * bodySize
  if (isHeading && isLong(line) && (isCentred || getWidth(line) > 0.6 * getWidth(measure)))
    return isEnded && !line.text.endsWith(':')
  // Lines that were broken by a count of characters end well short of the edge.
  if (!isLong(line) || (!isFilled && (isEnded || getWidth(line) < 0.75 * getWidth(measure)))) return true
  // After a first line, an indent is a hanging one.
  if (lines.length === 1) return false
  return Math.abs(indent) > 0.6 && (isEnded || (indent < 0 && !startsInLowerCase(next.text)))
}

/** An abstract or a quotation is set narrower than its column, which shows in how many of its lines end alike. */
function findMeasure(lines: readonly Line[], column: Box): Box {
  const own = enclose(lines)
  const flush = lines.filter((line) => isLong(line) && own.right - line.right < 0.3 * line.size)
  const wrapped = lines.filter((line) => isLong(line) && startsInLowerCase(line.text))
  const left =
    findMode(
      lines,
      (line) => Math.round(line.left),
      ({ text }) => text.length,
    ) ?? own.left
  const isOwn = flush.length >= 3 || wrapped.length >= Math.max(2, lines.length / 3)
  // A line may stick out of a justified column.
  const edge = findMode(lines, (line) => Math.round(line.right)) ?? own.right
  const isJustified =
    lines.filter(({ right }) => Math.abs(right - edge) < 1).length >= Math.max(3, lines.length / 2)
  return {
    ...own,
    left: lines.length > 2 ? left : column.left,
    right: isJustified ? edge : isOwn ? own.right : column.right,
  }
}

function classify(lines: Paragraph['lines'], below: readonly Line[], { bodySize }: Style): Paragraph['kind'] {
  const [first] = lines
  const text = lines.map((line) => line.text).join(' ')
  if (opensCaption(first.text)) return 'caption'
  const isSmall = ({ size }: Line) => size < 0.95 * bodySize
  const listUnderneath = () =>
    below.filter((line) => line.baseline > first.baseline && overlapsAcross(line, first))
  if (
    noteMark.test(first.text) &&
    (isSmall(first) || (!bullet.test(first.text) && listUnderneath().length < 12))
  )
    return 'note'
  if (isSmall(first) && /^\d{1,3}\.? ?\p{Lu}/u.test(text) && listUnderneath().every(isSmall)) return 'note'
  const isShort = lines.length <= 3 && text.length <= 200 && /\p{L}/u.test(text) && !bullet.test(text)
  const isSentence = /[.,;]$/.test(text) && text.length > 60
  const standsOut =
    first.size > 1.15 * bodySize || (lines.every(({ isBold }) => isBold) && first.size > 0.85 * bodySize)
  return isShort && standsOut && !isSentence && !startsInLowerCase(text) ? 'heading' : 'text'
}

/** A longer row lays out a page, and its cells are read as text. */
const longestRow = 2000

export function listBlocks(regions: readonly Region[], style: Style): Block[] {
  const all = regions.flatMap((region) => ('lines' in region ? region.lines : []))
  const listParagraphs = (lines: readonly Line[], column: Box): Block[] =>
    divide(lines, (next, line) => areApart(line, next, style)).flatMap((stack) => {
      const measure = findMeasure(stack, column)
      return divide(stack, (next, line, own) => startsParagraph(next, line, own, measure, style)).map(
        (own) => ({
          kind: classify(own, all, style),
          lines: own,
          measure,
        }),
      )
    })
  return regions.flatMap((region) =>
    'lines' in region
      ? listParagraphs(region.lines, region.column)
      : region.rows.flatMap((cells): Block[] =>
          countCharacters(cells.flat()) > longestRow
            ? cells.flatMap((cell) => listParagraphs(cell, enclose(cell)))
            : [{ kind: 'row', cells }],
        ),
  )
}
