/** A parsed page as text: blocks between blank lines, a table row on one line, white space as a browser shows it. */
import { decodeHTML } from 'entities/decode'
import { defaultTreeAdapter as tree, type DefaultTreeAdapterTypes } from 'parse5'
import type { MarkupRecord } from '../../../shared/corpus.ts'
import { isNumeric, raiseNumber, takesCitation } from '../common/superscripts.ts'
import { anchor, type Anchor } from './anchors.ts'
import { getText, isBlock, isDataRow, isLeftOut, markupKind, type Element, type Node } from './elements.ts'

export interface Layout {
  readonly text: string
  readonly markup: MarkupRecord[]
  readonly anchors: Anchor[]
}

/** What may stand between two words, weakest first. The strongest that is asked for is written. */
const gaps = ['', ' ', '; ', '\n', ' | ', '\n\n'] as const
type Gap = (typeof gaps)[number]

/** Gathers words, writing a gap only once a word follows it, so that blocks and spans come out trimmed. */
function writer() {
  const markup: MarkupRecord[] = []
  const anchors: Anchor[] = []
  let unstarted: MarkupRecord[] = []
  let text = ''
  let lastWord = ''
  let gap: Gap = ''
  /** The empty cells since the last word, which keep the next cell in its column. */
  let emptyCells = 0
  return {
    separate(wanted: Gap) {
      if (wanted === '\n' && gap === '\n') gap = '\n\n'
      else if (gaps.indexOf(wanted) > gaps.indexOf(gap)) gap = wanted
    },
    write(word: string, source: number) {
      if (gap === ' | ') text += ' |'.repeat(emptyCells)
      if (text) text += gap === '; ' && /[.,;:]$/.test(lastWord) ? ' ' : gap
      for (const span of unstarted) markup.push(Object.assign(span, { start: text.length }))
      anchor(anchors, text.length, source)
      text += lastWord = word
      unstarted = []
      gap = ''
      emptyCells = 0
    },
    /** Writes a raised number, unless it cites something. */
    writeRaised(number: string, source: number) {
      if (gap !== '' || !takesCitation(text.slice(-6))) this.write(raiseNumber(number), source)
    },
    /** Opens a table's cell, and returns the function that closes it. */
    openCell() {
      const { length } = text
      return () => void (emptyCells += Number(text.length === length))
    },
    /** Opens a span, and returns the function that closes it. A span without words is dropped. */
    mark(kind: MarkupRecord['kind']) {
      const span = { start: 0, end: 0, kind }
      unstarted.push(span)
      return () => {
        if (unstarted.at(-1) === span) unstarted.pop()
        span.end = text.length
      }
    },
    result: (): Layout => ({ text, markup, anchors }),
  }
}

interface Context {
  readonly inRow: boolean
  readonly preformatted: boolean
}

function gapAround(element: Element, { inRow }: Context): Gap {
  const { tagName } = element
  if (!isBlock(element)) return ''
  if (!inRow) return '\n\n'
  return tagName === 'td' || tagName === 'th' ? ' | ' : '; '
}

/** A raised number is read from so many nodes at most. */
const raisedNodes = 40

export function layOut(root: Node, source: string): Layout {
  const page = writer()
  const steps: (() => void)[] = []

  function visit(node: Node, context: Context): void {
    if (tree.isTextNode(node)) return writeText(node, context)
    if (!('childNodes' in node)) return
    if (tree.isElementNode(node) && isLeftOut(node)) return
    const raised = node.nodeName === 'sup' ? getText(node, raisedNodes) : ''
    if (isNumeric(raised))
      return page.writeRaised(raised, node.childNodes[0]?.sourceCodeLocation?.startOffset ?? 0)
    const inner = tree.isElementNode(node) ? enter(node, context) : context
    for (const child of node.childNodes.toReversed()) steps.push(() => visit(child, inner))
  }

  function enter(element: Element, context: Context): Context {
    const { tagName } = element
    const gap = gapAround(element, context)
    page.separate(tagName === 'br' ? (context.inRow ? '; ' : '\n') : gap)
    steps.push(() => page.separate(gap))
    if (gap === ' | ') steps.push(page.openCell())
    const kind = markupKind(element)
    if (kind) steps.push(page.mark(kind))
    return {
      inRow: context.inRow || (tagName === 'tr' && isDataRow(element)),
      preformatted: context.preformatted || tagName === 'pre',
    }
  }

  function writeText(node: DefaultTreeAdapterTypes.TextNode, { preformatted }: Context): void {
    for (const [piece, at] of locatedPieces(node, source)) {
      if (piece === softHyphen) continue
      if (piece.trim()) page.write(piece, at)
      else page.separate(preformatted && piece === '\n' ? '\n' : ' ')
    }
  }

  visit(root, { inRow: false, preformatted: false })
  for (let step; (step = steps.pop());) step()
  return page.result()
}

const softHyphen = '\u00ad'
const rawPiece = /[^\s&<\0\u00ad]+|&#?\w{1,32};?|\r\n|<[^<>]*>|[^]/g

/**
 * A text node's words, spaces and character references, each with its offset in the source. The parser
 * locates only the whole node, which may run over stray tags that it ignored.
 */
function* locatedPieces(node: DefaultTreeAdapterTypes.TextNode, source: string): Generator<[string, number]> {
  const { value } = node
  const { startOffset = 0, endOffset = 0 } = node.sourceCodeLocation ?? {}
  let done = 0
  for (const { 0: raw, index } of source.slice(startOffset, endOffset).matchAll(rawPiece)) {
    const decoded = raw.startsWith('&') ? decodeHTML(raw) : raw.startsWith('\r') ? '\n' : raw
    if (!value.startsWith(decoded, done)) continue
    yield [decoded, startOffset + index]
    done += decoded.length
  }
  for (const piece of value.slice(done).match(/\s|\S+/g) ?? []) yield [piece, endOffset]
}
