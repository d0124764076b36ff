/** From printed pages to a document's text, with the place of each line of it. */
import type { DocumentRecord, MarkupRecord, PageRecord, PrintedLine } from '../../../shared/corpus.ts'
import { createLineJoiner } from '../../language/hyphenation.ts'
import { isBase, raisedDigits, raiseDigits, takesCitation } from '../common/superscripts.ts'
import { listBlocks, measureStyle, type Block } from './blocks.ts'
import { listRegions } from './columns.ts'
import { bullet, noteMark } from './cues.ts'
import { joinParagraphs } from './flow.ts'
import { removeFurniture } from './furniture.ts'
import { findCommonSize, type Line } from './geometry.ts'
import { getPageBox, readPieces } from './lines.ts'
import type { PrintedPage } from './runs.ts'

type Text = Required<Pick<DocumentRecord, 'text' | 'markup' | 'pages'>>

function readBlocks(printed: readonly PrintedPage[]): Block[] {
  const directions = printed.map((page, index) => readPieces(page, index + 1))
  const sheets = printed.map((page, index) => {
    const pieces = directions[index]?.[0] ?? []
    return { pieces, box: getPageBox(page, pieces[0]?.turns ?? 0) }
  })
  const bodySize = findCommonSize(sheets.flatMap(({ pieces }) => pieces))
  const regions = removeFurniture(sheets, bodySize).map(listRegions)
  const style = measureStyle(regions.flat(), bodySize)
  return joinParagraphs(
    regions.flatMap((upright, index) => {
      const turned =
        directions[index]?.slice(1).flatMap((pieces) => listBlocks(listRegions(pieces), style)) ?? []
      return [
        ...listBlocks(upright, style),
        ...turned.map((block): Block => (block.kind === 'row' ? block : { ...block, kind: 'note' })),
      ]
    }),
  )
}

const raised = new RegExp(`(?<=\\S) ?[${raisedDigits}]+(?:[,⁻][${raisedDigits}]+)*`, 'g')

/**
 * Returns a function that takes the marks of footnotes and references out of a line. A raised number after a digit, a
 * unit or a symbol is an exponent, unless the page has a footnote of that number.
 */
function createMarkRemover(blocks: readonly Block[]) {
  const notes = new Set(
    blocks.flatMap((block) =>
      block.kind === 'note'
        ? [`${block.lines[0].page} ${/^\p{No}+/u.exec(raiseDigits(block.lines[0].text))?.[0] ?? ''}`]
        : [],
    ),
  )
  return ({ text, page }: Line) =>
    text.replace(raised, (mark, at: number) => {
      const before = text.slice(Math.max(0, at - 6), at)
      const isIsotope = mark.startsWith(' ') && /\p{L}/u.test(text.charAt(at + mark.length))
      if (isIsotope || isBase(before)) return mark
      return notes.has(`${page} ${mark.trim()}`) || takesCitation(before) ? '' : mark
    })
}

const round = (length: number) => Math.round(length * 10) / 10

export function composeText(printed: readonly PrintedPage[]): Text {
  const blocks = readBlocks(printed)
  const removeMarks = createMarkRemover(blocks)
  const cellsByBlock = blocks.map((block) =>
    (block.kind === 'row' ? block.cells : [block.lines]).map((lines) =>
      lines
        .map((line, index) => {
          const opening = block.kind === 'note' ? noteMark : bullet
          const text = removeMarks(line).replace(/(?: ?\.){5,} ?/g, ' … ')
          return {
            ...line,
            text: (index === 0 && block.kind !== 'row' ? text.replace(opening, '') : text).trim(),
          }
        })
        .filter(({ text }) => text !== ''),
    ),
  )
  const join = createLineJoiner(cellsByBlock.flat().map((lines) => lines.map(({ text }) => text)))

  const markup: MarkupRecord[] = []
  const pages: Required<PageRecord>[] = []
  let text = ''
  let gap = ''
  function write({ page, shown, turns }: Line, words: string): void {
    if (text) text += gap
    const box = [shown.left, shown.top, shown.right - shown.left, shown.bottom - shown.top].map(round)
    if (pages.at(-1)?.number !== page) pages.push({ number: page, start: text.length, lines: [] })
    pages.at(-1)?.lines.push([text.length, text.length + words.length, ...box, turns] as PrintedLine)
    text += words
  }
  for (const [index, block] of blocks.entries()) {
    const cells = cellsByBlock[index]?.filter(({ length }) => length > 0) ?? []
    const start = text ? text.length + 2 : 0
    gap = '\n\n'
    for (const lines of cells) {
      for (const [at, line] of lines.entries()) {
        const next = lines[at + 1]
        const joint = next && join(line.text, next.text)
        write(line, joint?.dropsHyphen ? line.text.slice(0, -1) : line.text)
        gap = joint?.space ?? ' | '
      }
    }
    const isItem = block.kind === 'text' && bullet.test(block.lines[0].text)
    if (cells.length > 0 && (isItem || block.kind === 'heading'))
      markup.push({ start, end: text.length, kind: isItem ? 'item' : 'heading' })
  }
  return { text, markup, pages }
}
