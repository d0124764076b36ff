/**
 * Between the browser's selection and offsets into a sentence. A sentence's element holds its text and
 * nothing else, and the DOM counts UTF-16 units as Relata does, so the two agree exactly.
 */
import type { Span } from '../../../../shared/text.ts'

function offsetIn(sentence: Element, node: Node, offset: number): number {
  const before = new Range()
  before.selectNodeContents(sentence)
  const side = before.comparePoint(node, offset)
  if (side < 0) return 0
  if (side === 0) before.setEnd(node, offset)
  return before.toString().length
}

/** What is selected of the sentence in which the selection began. */
export function readSelection(): { position: number; span: Span } | undefined {
  const selection = getSelection()
  if (!selection || selection.isCollapsed) return undefined
  const sentence = selection.anchorNode?.parentElement?.closest<HTMLElement>('[data-position]')
  if (!sentence) return undefined
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0)
  return {
    position: Number(sentence.dataset.position),
    span: {
      start: offsetIn(sentence, startContainer, startOffset),
      end: offsetIn(sentence, endContainer, endOffset),
    },
  }
}

function pointAt(sentence: Element, offset: number): [Node, number] {
  const texts = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT)
  let left = offset
  for (let node = texts.nextNode(); node instanceof Text; node = texts.nextNode()) {
    if (left <= node.length) return [node, left]
    left -= node.length
  }
  return [sentence, sentence.childNodes.length]
}

export function showSelection(sentence: Element, { start, end }: Span): void {
  getSelection()?.setBaseAndExtent(...pointAt(sentence, start), ...pointAt(sentence, end))
}

export const clearSelection = () => getSelection()?.removeAllRanges()
