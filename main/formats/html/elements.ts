/** What HTML's elements mean for the text of a page. */
import { defaultTreeAdapter as tree, type DefaultTreeAdapterTypes } from 'parse5'
import type { MarkupRecord } from '../../../shared/corpus.ts'

export type Node = DefaultTreeAdapterTypes.Node
export type Element = DefaultTreeAdapterTypes.Element

const set = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/))

const blocks = set(`address article aside blockquote caption center dd details div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu ol p pre section summary table td th tr ul`)

const notProse =
  set(`audio button canvas datalist del head iframe math nav noembed noframes noscript object rp rt script
  select style svg template textarea title video`)
const asideRoles = set('navigation search doc-noteref doc-backlink doc-pagebreak')
/** The classes by which MediaWiki, Project Gutenberg and common style sheets mark what is not to be read. */
const asideClasses = set(
  'mw-editsection mw-cite-backlink mw-jump-link noprint pagenum sr-only visually-hidden',
)

const markupKinds = new Map<string, MarkupRecord['kind']>([
  ...['i', 'em', 'cite'].map((name) => [name, 'italic'] as const),
  ...['b', 'strong'].map((name) => [name, 'bold'] as const),
  ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((name) => [name, 'heading'] as const),
  ...['li', 'dt', 'dd'].map((name) => [name, 'item'] as const),
  ['a', 'link'],
])

export const attribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((attr) => attr.name === name)?.value

const listClasses = (element: Element) => (attribute(element, 'class') ?? '').split(/\s+/)

const getChildren = (node: Node): readonly Node[] => ('childNodes' in node ? node.childNodes : [])

/** A node and all below it, in document order. A stack stands in for recursion, as pages may nest deeply. */
export function* descendants(root: Node): Generator<Node> {
  for (let waiting = [root], node; (node = waiting.pop());) {
    yield node
    for (const child of getChildren(node).toReversed()) waiting.push(child)
  }
}

export const getText = (node: Node, nodes = Infinity): string =>
  [...descendants(node).take(nodes)].map((part) => (tree.isTextNode(part) ? part.value : '')).join('')

export function markupKind(element: Element): MarkupRecord['kind'] | undefined {
  const isTarget = element.tagName === 'a' && attribute(element, 'href') === undefined
  // A <cite> of many parts is a whole reference, and not a title.
  const isReference = element.tagName === 'cite' && element.childNodes.length > 2
  return isTarget || isReference ? undefined : markupKinds.get(element.tagName)
}

export const isBlock = (element: Element): boolean =>
  blocks.has(element.tagName) && !/display\s*:\s*(?:-\w+-)?inline/i.test(attribute(element, 'style') ?? '')

/** What an element is, by its ARIA role or by the same word in an EPUB book's `epub:type`. */
const listRoles = (element: Element) => [
  attribute(element, 'role') ?? '',
  ...(attribute(element, 'epub:type')
    ?.split(/\s+/)
    .map((type) => `doc-${type}`) ?? []),
]

/** Whether an element marks where a page of the printed text begins. */
export const isPageBreak = (element: Element): boolean =>
  listRoles(element).includes('doc-pagebreak') ||
  listClasses(element).some((name) => /pageno$|^pagenum$/.test(name))

export function isLeftOut(element: Element): boolean {
  return (
    notProse.has(element.tagName) ||
    attribute(element, 'hidden') !== undefined ||
    attribute(element, 'aria-hidden') === 'true' ||
    listRoles(element).some((role) => asideRoles.has(role)) ||
    /display\s*:\s*none|visibility\s*:\s*hidden/i.test(attribute(element, 'style') ?? '') ||
    listClasses(element).some((name) => asideClasses.has(name)) ||
    isFootnoteMarker(element)
  )
}

const markerNodes = 12

/**
 * A footnote marker is a superscript link within the page, or a superscript or such a link in square brackets. An
 * exponent is not one.
 */
function isFootnoteMarker(element: Element): boolean {
  const isRaised = (node: Node) => node.nodeName === 'sup'
  const isJump = (node: Node) => tree.isElementNode(node) && attribute(node, 'href')?.startsWith('#') === true
  if (!isRaised(element) && !isJump(element)) return false
  if (isRaised(element) && listClasses(element).includes('reference')) return true
  const parts = [...descendants(element).take(markerNodes)]
  return (
    (parts.some(isRaised) && parts.some(isJump)) || /^\s*\[.{1,30}\]\s*$/.test(getText(element, markerNodes))
  )
}

const longestRow = 2_000

/** Whether a row holds data, rather than laying out a page with its cells. */
export function isDataRow(row: Element): boolean {
  let length = 0
  for (const node of descendants(row)) {
    if (/^(?:table|h\d|pre)$/.test(node.nodeName)) return false
    if (tree.isTextNode(node) && node.parentNode?.nodeName !== 'style') length += node.value.trim().length
  }
  return length <= longestRow
}
