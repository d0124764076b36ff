/**
 * Running heads, running feet, page numbers and line numbers. A head is told by its recurring at the same height on
 * other pages.
 */
import { endsSentence, isLong, noteMark } from './cues.ts'
import {
  findCommonSize,
  listBands,
  listLines,
  overlapsAcross,
  type Band,
  type Box,
  type Line,
} from './geometry.ts'

export interface Sheet {
  readonly box: Box
  readonly pieces: readonly Line[]
}

/** A band near the top or the bottom of a page. */
interface Candidate {
  readonly band: Band
  readonly page: number
  readonly edge: 'top' | 'bottom'
  /** The number of bands that lie further out. */
  readonly depth: number
  /** From that edge. */
  readonly distance: number
  readonly text: string
  readonly size: number
  /** Whether it is the last band before the white space that parts the margin from the text. */
  readonly isSetOff: boolean
}

const [bandsAtEdge, marginShare, pagesCompared, tolerance] = [4, 0.22, 8, 3]

const pageNumber =
  /^(?:(?:page|p\.|seite|página|pagina|第)\s*)?[-–—[(|]?\s*(?:(?:[A-Z\d]{1,2}-)?\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))\s*[-–—\])|页頁]?(?:\s*(?:of|\/|von|de|sur)\s*\d{1,4})?$/i

function listCandidates({ box, pieces }: Sheet, page: number): Candidate[] {
  const bands = listBands(pieces)
  return (['top', 'bottom'] as const).flatMap((edge) => {
    const inward = edge === 'top' ? bands : bands.toReversed()
    return inward.slice(0, bandsAtEdge).flatMap((band, index) => {
      const [next, size] = [inward[index + 1], findCommonSize(band.lines)]
      const distance = Math.abs(band[edge] - box[edge])
      const gap = next ? Math.max(next.top - band.bottom, band.top - next.bottom) : Infinity
      const text = band.lines.map(({ text }) => text).join(' ')
      const isAligned = (line: Line) => next?.lines.some((other) => overlapsAcross(line, other))
      const isInTable =
        band.lines.length > 1 &&
        next?.lines.length === band.lines.length &&
        gap < 1.2 * size &&
        band.lines.every(isAligned)
      if (distance > marginShare * (box.bottom - box.top)) return []
      return [
        { band, page, edge, depth: index, distance, text, size, isSetOff: gap > 0.6 * size && !isInTable },
      ]
    })
  })
}

const isLevel = (a: Candidate, b: Candidate) =>
  a.edge === b.edge && Math.abs(a.distance - b.distance) < tolerance

const listNumbers = (text: string) => text.match(/\d+/g)?.map(Number) ?? []
const getWording = (text: string) => text.replace(/[\d\s]+/g, '')

/** Whether two bands say the same but for the page's number, or have that number at their ends. */
function recurs(a: Candidate, b: Candidate, bodySize: number): boolean {
  if (a.text === b.text) return true
  if (a.size > 1.15 * bodySize) return false
  const isShared = ({ text }: Line) => text.length > 8 && b.band.lines.some((other) => other.text === text)
  if (a.depth === 0 && a.isSetOff && b.isSetOff && a.band.lines.some(isShared)) return true
  const countsPages = (own: number | undefined, other: number | undefined) =>
    own !== undefined && other !== undefined && own - other === a.page - b.page
  const others = listNumbers(b.text)
  const changes = listNumbers(a.text).flatMap((own, index) =>
    own === others[index] ? [] : [countsPages(own, others[index])],
  )
  if (getWording(a.text) === getWording(b.text) && changes.length === 1 && changes[0])
    return a.size < 0.95 * bodySize || !endsSentence(a.text)
  const listEnds = ({ band: { lines } }: Candidate) =>
    [lines[0], lines.at(-1)].flatMap((line) =>
      line && pageNumber.test(line.text) ? listNumbers(line.text).slice(0, 1) : [],
    )
  return listEnds(a).some((own) => listEnds(b).some((other) => countsPages(own, other)))
}

function findFurniture(sheets: readonly Sheet[], bodySize: number): Set<Line> {
  const byPage = sheets.map(listCandidates)
  const listNeighbours = (own: Candidate) =>
    byPage
      .slice(Math.max(0, own.page - pagesCompared), own.page + pagesCompared + 1)
      .flat()
      .filter((other) => other.page !== own.page && isLevel(own, other))
  const recurring = new Set(
    byPage.flat().filter((own) => {
      if (pageNumber.test(own.text) && own.isSetOff) return own.size < 1.5 * bodySize
      if (noteMark.test(own.text)) return false
      const neighbours = listNeighbours(own)
      const repeats = neighbours.filter((other) => recurs(own, other, bodySize)).length
      // Where most pages have their text, two lines may be alike by chance.
      const others = Math.min(sheets.length - 1, pagesCompared)
      if (own.depth > 0) return repeats > 0 && repeats >= others / 2.5 && repeats >= neighbours.length / 2.5
      return repeats > 0 && (own.size < 0.95 * bodySize || repeats >= neighbours.length / 5)
    }),
  )
  // A head that names a short section is on one page only, but it stands where the others do.
  const standsAsOthers = (own: Candidate) => {
    const neighbours = listNeighbours(own)
    const alike = neighbours.filter(
      (other) => recurring.has(other) && other.isSetOff && Math.abs(other.size - own.size) < 0.5,
    )
    return (
      own.depth === 0 &&
      own.isSetOff &&
      !noteMark.test(own.text) &&
      alike.length >= Math.max(2, neighbours.length / 2.5)
    )
  }
  const furniture = byPage.flatMap((candidates, page) => {
    const found = Object.values(Object.groupBy(candidates, ({ edge }) => edge)).flatMap((inward) => {
      const isFurniture = (own: Candidate) => recurring.has(own) || standsAsOthers(own)
      // Small print that only this page has, such as a first page's imprint, may lie further out.
      const text = inward.findIndex((own) => !isFurniture(own) && own.size > 0.95 * bodySize)
      const margin = inward.slice(0, text < 0 ? undefined : text).filter(isFurniture)
      return margin.slice(0, margin.findLastIndex(({ isSetOff }) => isSetOff) + 1)
    })
    // A page that would be left empty has repeated its text.
    const isAll = listLines(found.map(({ band }) => band)).length === sheets[page]?.pieces.length
    return isAll ? found.filter(({ text }) => !endsSentence(text)) : found
  })
  return new Set(listLines(furniture.map(({ band }) => band)))
}

const fewestLineNumbers = 8

/** A manuscript's line numbers count up evenly in a margin, beside prose. A table's first column has cells beside it. */
function findLineNumbers(pieces: readonly Line[]): Line[] {
  const { numbers = [], words = [] } = Object.groupBy(pieces, ({ text }) =>
    /^\d{1,4}$/.test(text) ? 'numbers' : 'words',
  )
  if (words.filter(isLong).length < 0.6 * words.length) return []
  const margins = [
    numbers.filter(({ right }) => words.every(({ left }) => left > right)),
    numbers.filter(({ left }) => words.every(({ right }) => left > right)),
  ]
  return margins.flatMap((margin) => {
    const values = margin.toSorted((a, b) => a.baseline - b.baseline).map(({ text }) => Number(text))
    const steps = new Set(values.slice(1).map((value, index) => value - (values[index] ?? 0)))
    const isEven = steps.size === 1 && (steps.has(1) || steps.has(5))
    const runsOn = words.filter(({ text }) => /^\p{Ll}/u.test(text)).length > words.length / 4
    return isEven && runsOn && values.length >= (steps.has(5) ? 3 : fewestLineNumbers) ? margin : []
  })
}

/** Each page's pieces without its furniture. */
export function removeFurniture(sheets: readonly Sheet[], bodySize: number): Line[][] {
  const furniture = findFurniture(sheets, bodySize)
  return sheets.map(({ pieces }) => {
    const text = pieces.filter((piece) => !furniture.has(piece))
    const lineNumbers = new Set(findLineNumbers(text))
    return text.filter((piece) => !lineNumbers.has(piece))
  })
}
