/** Joins the parts of a paragraph that a column, a page, a float or footnotes have divided. What came between follows it. */
import { dangles } from '../../language/lines.ts'
import type { Block, Paragraph } from './blocks.ts'
import { bullet, endsSentence, enumerator, isFull, isLong, noteMark, startsInLowerCase } from './cues.ts'
import { findCommonSize, getWidth, isSameSize, overlapsAcross, type Line } from './geometry.ts'

/** The rest of a paragraph is looked for this far ahead. Floats may fill the pages between. */
const reach = { pages: 3, blocks: 400 }

const getLastLine = ({ lines }: Paragraph) => lines.at(-1) ?? lines[0]

const standsBelow = (line: Line, other: Line) =>
  line.page === other.page && line.baseline > other.baseline && overlapsAcross(line, other)

/** Whether a paragraph's last line is so full that `next` may be its next line. */
function fills(part: Paragraph, next: Line): boolean {
  const last = getLastLine(part)
  return (
    isLong(last) && (isFull(last, next, part.measure.right) || getWidth(last) > 0.75 * getWidth(part.measure))
  )
}

/** Whether a block is running text, and not a label in a figure or a line of an imprint. */
function isRunningText({ lines, measure }: Paragraph): boolean {
  const [first] = lines
  const isFlush = first.left < measure.left + 2.5 * first.size
  return lines.length > 1
    ? lines.some(isLong)
    : isFlush && (endsSentence(first.text) || (isLong(first) && getWidth(first) > 0.75 * getWidth(measure)))
}

/** Whether `next` is the rest of a paragraph, given the blocks that lie between the two. */
function continues(part: Paragraph, next: Paragraph, between: readonly Block[]): boolean {
  const [last, [first, second]] = [getLastLine(part), next.lines]
  if (noteMark.test(first.text) || bullet.test(first.text)) return false
  const isBelow = standsBelow(first, last)
  const isEnded = endsSentence(last.text)
  const isFilled = fills(part, first)
  // A heading or other text before `next` has ended the paragraph, unless it is part of a figure.
  const isText = (block: Block) =>
    block.kind === 'heading' ||
    (block.kind === 'text' &&
      block.lines[0].page === first.page &&
      isSameSize(block.lines[0].size, last.size))
  const isPullQuote = (block: Block) =>
    block.kind === 'heading' &&
    block.lines.length > 1 &&
    !/^\d/.test(block.lines[0].text) &&
    part.lines.length > 2 &&
    isFilled
  const hasFloat = between.some((block) => block.kind === 'caption' || isPullQuote(block))
  const isCutOff = between.some(isText) && (isEnded || !hasFloat)

  if (startsInLowerCase(first.text))
    return isBelow
      ? isFilled && !isEnded && !isCutOff
      : isFilled || (!isEnded && (isLong(last) || dangles(last.text)))
  if (isCutOff || (isBelow && between.length === 0)) return false
  if (dangles(last.text)) return isFilled || !isBelow
  const indent = (first.left - (second?.left ?? next.measure.left)) / first.size
  if (!isFilled || (isBelow && !hasFloat) || enumerator.test(first.text) || Math.abs(indent) > 0.6)
    return false
  return !isEnded || (!isBelow && part.lines.length > 1 && part.measure.right - last.right < 0.3 * last.size)
}

/** A footnote in the type of the text is known only by standing well below a sentence that is unfinished. */
function interrupts(part: Paragraph, { lines }: Paragraph): boolean {
  const [last, [first]] = [getLastLine(part), lines]
  const isUnfinished = part.lines.length > 1 && !endsSentence(last.text) && fills(part, first)
  const isShortOrMarked =
    (lines.length <= 2 && !startsInLowerCase(first.text)) ||
    /^(?:\d{1,2}\.?|\[\d{1,2}\]|\*) ?\p{Lu}/u.test(first.text)
  return (
    isUnfinished &&
    isShortOrMarked &&
    standsBelow(first, last) &&
    first.baseline - last.baseline > 2.2 * last.size
  )
}

/** The index of the block in which a paragraph goes on, if there is one. */
function findRest(
  blocks: readonly Block[],
  index: number,
  part: Paragraph,
  taken: ReadonlySet<number>,
): number | undefined {
  const size = findCommonSize(part.lines)
  const last = getLastLine(part)
  const between: Block[] = []
  for (let at = index + 1, next; at < index + reach.blocks && (next = blocks[at]); at++) {
    if (taken.has(at)) continue
    if (next.kind !== 'text' || next.lines[0].turns !== last.turns) {
      between.push(next)
      continue
    }
    const [first] = next.lines
    if (first.page > last.page + reach.pages) return undefined
    const isLowerCase = startsInLowerCase(first.text)
    if (!isSameSize(findCommonSize(next.lines), size)) {
      // Smaller type does not go on past the text around it, unless it is a footnote.
      if (part.kind === 'text' && first.size > size && next.lines.length > 3) return undefined
      between.push(next)
    } else if (part.kind === 'note' && (endsSentence(last.text) || !isLowerCase)) return undefined
    else if (isLowerCase && between.length === 0 && continues(part, next, between)) return at
    else if (!isRunningText(next) && !bullet.test(first.text)) between.push(next)
    else if (continues(part, next, between)) return at
    else if (interrupts(part, next)) between.push({ ...next, kind: 'note' })
    else return undefined
  }
  return undefined
}

export function joinParagraphs(blocks: readonly Block[]): Block[] {
  const taken = new Set<number>()
  return blocks.flatMap((block, start): Block[] => {
    if (taken.has(start)) return []
    if (block.kind !== 'text' && block.kind !== 'note') return [block]
    const lines: [...Paragraph['lines']] = [...block.lines]
    for (let [index, part] = [start, block]; ;) {
      const rest = findRest(blocks, index, part, taken)
      const next = rest === undefined ? undefined : blocks[rest]
      if (rest === undefined || next?.kind !== 'text') return [{ ...block, lines }]
      taken.add(rest)
      lines.push(...next.lines)
      ;[index, part] = [rest, { ...next, kind: block.kind }]
    }
  })
}
