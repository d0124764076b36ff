/** From a page's runs to pieces of lines. A piece ends at a gap that may lie between two columns or two cells. */
import { squeeze } from '../../../shared/text.ts'
import { unspaced } from '../../language/hyphenation.ts'
import { isNumeric, raiseNumber } from '../common/superscripts.ts'
import { bullet, enumerator, rightToLeft } from './cues.ts'
import {
  countCharacters,
  divide,
  findCommonSize,
  mergeLines,
  type Band,
  type Box,
  type Line,
} from './geometry.ts'
import type { PrintedPage, Run } from './runs.ts'

/** In font sizes. */
const [ascent, descent, narrowestSpace, widestSpace, narrowestTab] = [0.8, 0.22, 0.13, 0.75, 2.8]

const turn = (x: number, y: number, turns: number): [number, number] =>
  turns === 0 ? [x, y] : turn(-y, x, turns - 1)

/** A box, turned clockwise about the page's corner. */
function turnBox({ left, right, top, bottom }: Box, turns: number): Box {
  const [[x, y], [u, v]] = [turn(left, top, turns), turn(right, bottom, turns)]
  return { left: Math.min(x, u), right: Math.max(x, u), top: Math.min(y, v), bottom: Math.max(y, v) }
}

/** The page's own box in the frame of text that has so many turns. */
export const getPageBox = ({ width, height }: PrintedPage, turns: number): Box =>
  turnBox({ left: 0, right: width, top: 0, bottom: height }, (4 - turns) % 4)

/** Ligatures and other forms that are for print become plain letters. Symbol fonts have their bullets among the private characters. */
const clean = (text: string) =>
  text
    .replace(/^[\uf020-\uf0ff\x7f](?=\s|$)/, '•')
    .replace(
      /[\ufb00-\ufb06\u2f00-\u2fd5\ufe10-\ufe19\ufe30-\ufe48\ufb50-\ufdff\ufe70-\ufefc]/g,
      (character) => character.normalize('NFKC'),
    )
    .replace(/[\u2010\u2011]/g, '-')
    .replace(/\s/g, ' ')
    .replace(/[\p{Cc}\p{Co}\p{Cs}\ufffd\ufffe\uffff]/gu, '')

function place(run: Run, order: number, page: number, isMirrored: boolean): Line[] {
  const { size, turns, isBold } = run
  const text = clean(run.text)
  if (turns === undefined || text.trim() === '') return []
  const [left, baseline] = turn(run.x, run.y, (4 - turns) % 4)
  const box = {
    left,
    right: left + run.length,
    top: baseline - ascent * size,
    bottom: baseline + descent * size,
  }
  const mirrored = isMirrored && { left: -box.right, right: -box.left }
  return [
    { ...box, ...mirrored, text, baseline, size, isBold, order, page, turns, shown: turnBox(box, turns) },
  ]
}

/** Spacing accents, and the combining marks that they stand for. */
const accents = new Map(
  Array.from('`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛', (accent, index) => [
    accent,
    '\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328'.charAt(
      index,
    ),
  ]),
)

/** TeX prints an accented letter as two glyphs, one over the other. Undefined unless one of these two is an accent. */
function joinAccent(before: string, after: string): string | undefined {
  const [ending, opening] = [accents.get(before.slice(-1)), accents.get(after.charAt(0))]
  if (ending && /^\p{L}/u.test(after))
    return before.slice(0, -1) + after.charAt(0).replace('ı', 'i') + ending + after.slice(1)
  return opening && /\p{L}$/u.test(before)
    ? before.replace(/ı$/, 'i') + opening + after.slice(1).trimStart()
    : undefined
}

/** Raised digits stay raised, since only the whole page tells a footnote's mark from an exponent. */
function spellRaised(text: string, before: string): string {
  if (isNumeric(text)) return raiseNumber(text)
  if (before === '') return /^[a-z§¶]$/.test(text) ? '*' : text
  const isMark = /^(?:[\d\s,]*[*∗†‡§¶][\d\s,*∗†‡§¶]*|\[[\d\s,–-]+\])$/.test(text)
  return isMark || (/^[a-z](?:, ?[a-z\d])*$/.test(text) && /(?:\p{Ll}{3}|[.,;])$/u.test(before.slice(-3)))
    ? ''
    : text
}

/** Pieces that follow each other on a line, as one. */
function joinPieces(pieces: readonly [Line, ...Line[]]): Line {
  const { size, baseline } = mergeLines(pieces, '')
  let [text, right, wasRaised] = ['', -Infinity, false]
  for (const piece of pieces) {
    const gap = (piece.left - right) / size
    const isRaised = piece.size < 0.87 * size && baseline - piece.baseline > 0.15 * size
    const own = isRaised ? spellRaised(piece.text.trim(), text) : piece.text
    const isUnspaced = gap < 1 && unspaced.test(text.slice(-1)) && unspaced.test(own.charAt(0))
    const isSpaced =
      gap > (isRaised ? 2 : 1) * narrowestSpace && !isUnspaced && !(wasRaised && /^[,;.]/.test(own))
    const standsApart = text !== '' && gap > narrowestTab && /^[\p{Lu}\p{Lo}]/u.test(own)
    text =
      (gap < -0.1 ? joinAccent(text, own) : undefined) ??
      text + (standsApart ? ' | ' : isSpaced && own ? ' ' : '') + own
    wasRaised = isRaised
    right = gap < -0.1 && accents.has(piece.text) ? right : piece.right
  }
  return mergeLines(pieces, squeeze(text).normalize())
}

/** Each band as one line. */
export const joinBands = (bands: readonly Band[]): Line[] =>
  bands.flatMap(({ lines: [first, ...others] }) =>
    first ? [others.length > 0 ? joinPieces([first, ...others]) : first] : [],
  )

const sharesLine = (a: Line, b: Line) => Math.abs(a.baseline - b.baseline) < 0.55 * Math.max(a.size, b.size)

function follows(last: Line, next: Line): boolean {
  const size = Math.max(last.size, next.size)
  const gap = (next.left - last.right) / size
  return sharesLine(last, next) && gap > -1.1 && gap < widestSpace && !isDropCap(last, next)
}

const isDropCap = (letter: Line, next: Line) =>
  /^["“‘]?\p{Lu}$/u.test(letter.text) &&
  letter.size > 1.8 * next.size &&
  next.baseline < letter.baseline - 0.5 * next.size &&
  next.bottom > letter.top &&
  Math.abs(next.left - letter.right) < 1.5 * next.size

/** A bullet, or the number of an item or of a heading, which stands some way before its text. */
function isLabel(label: Line, next: Line): boolean {
  const { text, size, isBold } = label
  const gap = (next.left - label.right) / size
  if (text.length > 8 || !sharesLine(label, next) || gap < 0 || !/\p{L}/u.test(next.text)) return false
  if (`${text} `.replace(bullet, '') === '' || text.replace(enumerator, '') === '' || text === 'o')
    return gap < 3.5
  return /^(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.?$/.test(text) && isBold && next.isBold && gap < 2.5
}

function attach([first, ...others]: readonly [Line, ...Line[]]): Line {
  const [next] = others
  if (!next) return first
  if (isDropCap(first, next)) return { ...next, left: first.left, text: first.text + next.text }
  return mergeLines([first, next], `${first.text === 'o' ? '◦' : first.text} ${next.text}`)
}

/** Some programs make bold type, or a shadow, by printing twice. */
function withoutOverprints(lines: readonly Line[]): Line[] {
  const printed = new Set<string>()
  const getKey = ({ text, left, baseline, size }: Line, across = 0, down = 0) =>
    [Math.round((10 * left) / size) + across, Math.round((10 * baseline) / size) + down, text].join()
  return lines.filter((line) => {
    const isRepeat = [-1, 0, 1].some((across) =>
      [-1, 0, 1].some((down) => printed.has(getKey(line, across, down))),
    )
    printed.add(getKey(line))
    return !isRepeat
  })
}

/** The pieces of each direction of writing that the page has, the one with the most text first. */
export function readPieces({ runs }: PrintedPage, page: number): Line[][] {
  const isMirrored =
    countCharacters(runs.filter(({ text }) => rightToLeft.test(text))) > countCharacters(runs) / 2
  const placed = withoutOverprints(runs.flatMap((run, order) => place(run, order, page, isMirrored)))
  // A font that does not say which characters its glyphs are gives codes that are no text.
  if (countCharacters(placed) < countCharacters(runs.filter(({ turns }) => turns !== undefined)) / 5)
    return []
  return [...Map.groupBy(placed, ({ turns }) => turns).values()]
    .map((lines) => divide(lines, (next, last) => !follows(last, next)).map(joinPieces))
    .map((pieces) =>
      divide(
        pieces,
        (next, last, { length }) => length > 1 || !(isLabel(last, next) || isDropCap(last, next)),
      ).map(attach),
    )
    .sort((a, b) => countCharacters(b) * findCommonSize(b) - countCharacters(a) * findCommonSize(a))
}
