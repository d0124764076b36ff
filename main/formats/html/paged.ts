/** HTML that another format has been turned into, in one or more parts, with the breaks between its pages. */
import { defaultTreeAdapter as tree } from 'parse5'
import type { PageRecord } from '../../../shared/corpus.ts'
import { pastLimit, limits, tooLarge } from '../../../shared/limits.ts'
import { shift } from '../../../shared/text.ts'
import type { Anchor } from './anchors.ts'
import { attribute, descendants, getText, isPageBreak, type Node } from './elements.ts'
import { layOut } from './layout.ts'
import { parseHtml, type Page } from './page.ts'

/** Each break that gives its page a number, with its offset in the source. */
const listBreaks = (root: Node) =>
  descendants(root).flatMap((node) => {
    if (!tree.isElementNode(node) || !isPageBreak(node)) return []
    const label = attribute(node, 'aria-label') ?? attribute(node, 'title') ?? getText(node, 4)
    const number = Number(/^\D{0,10}(\d{1,5})\W*$/.exec(label)?.[1])
    return number > 0 ? [{ number, at: node.sourceCodeLocation?.startOffset ?? 0 }] : []
  })

/** Each part is parsed by itself, so that what one leaves open does not reach into the next. */
export function layOutParts(parts: readonly string[], file: string): Page {
  const page = { text: '', source: '', markup: [] as Page['markup'], anchors: [] as Anchor[] }
  const breaks: { number: number; at: number }[] = []
  for (const part of parts) {
    const root = parseHtml(part, file, () => undefined)
    const { text, markup, anchors } = layOut(root, part)
    if (page.text && text) page.text += '\n\n'
    const [textOffset, sourceOffset] = [page.text.length, page.source.length]
    for (const span of markup) page.markup.push(shift(span, textOffset))
    for (const [inText, inSource] of anchors)
      page.anchors.push([inText + textOffset, inSource + sourceOffset])
    for (const { number, at } of listBreaks(root)) breaks.push({ number, at: at + sourceOffset })
    page.text += text
    page.source += part
    const cause = pastLimit('its text', page.text.length, 'characters or more', limits.documentCharacters)
    if (cause) throw tooLarge({ file, cause })
  }
  // A break takes room in the source and none in the text, so the next word has an anchor.
  const byStart = new Map<number, PageRecord>()
  let next = 0
  for (const { number, at } of breaks.sort((a, b) => a.at - b.at)) {
    while ((page.anchors[next]?.[1] ?? Infinity) < at) next++
    const start = page.anchors[next]?.[0]
    if (start !== undefined) byStart.set(start, { number, start })
  }
  return { ...page, pages: byStart.size > 0 ? [...byStart.values()] : undefined }
}
