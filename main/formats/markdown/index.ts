/** Markdown is turned into HTML, with a map of offsets, so that it and the HTML inside it are laid out as a page is. */
import type { SyntaxNodeRef, Tree } from '@lezer/common'
import { slice } from '../../../shared/text.ts'
import { lineAt, readText } from '../common/files.ts'
import type { Format } from '../format.ts'
import { anchor, compose, type Anchor } from '../html/anchors.ts'
import { layOut } from '../html/layout.ts'
import { pageItem, parseHtml, webAddress } from '../html/page.ts'
import { parseMarkdown } from './parse.ts'

const tags: Readonly<Record<string, string>> = {
  Paragraph: 'p',
  Task: 'p',
  Blockquote: 'blockquote',
  BulletList: 'ul',
  OrderedList: 'ol',
  ListItem: 'li',
  CodeBlock: 'pre',
  FencedCode: 'pre',
  Table: 'table',
  TableHeader: 'tr',
  TableRow: 'tr',
  TableCell: 'td',
  Emphasis: 'i',
  StrongEmphasis: 'b',
  HardBreak: 'br',
  Link: 'a',
}

const isHtml = /^(?:HTMLBlock|HTMLTag|Entity)$/
const isSyntax =
  /Mark$|Marker$|^Comment|^ProcessingInstruction|^(?:Link(?:Reference|Title|Label)|Image|CodeInfo|TableDelimiter|HorizontalRule|Strikethrough)$/
const frontMatter = /^(---|\+\+\+)[ \t]*\n(?=[\w"-]+ ?[:=]|#)((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/

export const markdown: Format = {
  id: 'markdown',
  name: 'Markdown',
  extensions: ['.md', '.markdown', '.mdown'],
  recognises: ({ extension }) => markdown.extensions.includes(extension),
  async *read(path, options) {
    const source = await readText(path, options)
    const { lines, toSource } = withLineFeeds(source)
    const [header = '', , fields = ''] = frontMatter.exec(lines) ?? []
    const body = '\n'.repeat(header.length) + lines.slice(header.length)
    const getLine = (offset: number) => lineAt(lines, offset)
    const { html, toBody } = render(parseMarkdown(body, path, getLine), body)
    const root = parseHtml(html, path, (offset) =>
      getLine(toBody.find(([at]) => at >= offset)?.[1] ?? body.length),
    )
    const { text, markup, anchors } = layOut(root, html)
    const field = (key: string) => new RegExp(`^(?:${key}) ?[:=] *(["']?)(.+)\\1 *$`, 'm').exec(fields)?.[2]
    const [first] = markup
    const heading = first?.kind === 'heading' && first.start === 0 ? slice(text, first) : undefined
    const page = {
      text,
      markup,
      source,
      anchors: compose(compose(anchors, toBody, text.length), toSource, text.length),
      name: field('title') ?? heading,
      url: webAddress(field('canonical_url|url|source')),
    }
    yield pageItem(page, path)
  },
}

/** The parser knows no line break but a line feed. */
function withLineFeeds(source: string) {
  const toSource: Anchor[] = [[0, 0]]
  let dropped = 0
  const lines = source.replace(/\r\n?/g, (lineBreak, at: number) => {
    dropped += lineBreak.length - 1
    anchor(toSource, at + lineBreak.length - dropped, at + lineBreak.length)
    return '\n'
  })
  return { lines, toSource }
}

function render(tree: Tree, body: string) {
  const toBody: Anchor[] = []
  const defined = definedLabels(tree, body)
  let html = ''
  let done = 0
  let inHtml = false

  function copyTo(end: number): void {
    for (const { 0: piece, index } of body.slice(done, end).matchAll(/[^&<]+|[&<]/g)) {
      anchor(toBody, html.length, done + index)
      html += inHtml ? piece : piece === '&' ? '&amp;' : piece === '<' ? '&lt;' : piece
    }
    done = Math.max(done, end)
  }

  const getTag = ({ name }: SyntaxNodeRef) => tags[name] ?? /Heading(\d)$/.exec(name)?.[1]?.replace(/^/, 'h')

  /** The parser takes any text in square brackets for a link. */
  function isMerelyBracketed({ node }: SyntaxNodeRef): boolean {
    const label = node.getChild('LinkLabel')
    const named = label && label.to - label.from > 2 ? label : { from: node.from, to: label?.from ?? node.to }
    return body[node.to - 1] !== ')' && !defined.has(labelKey(body, named))
  }

  tree.iterate({
    enter(node) {
      const { name, from, to } = node
      copyTo(from)
      const isFootnote = name === 'Link' && body[from + 1] === '^'
      const isTarget =
        name === 'URL' && node.matchContext(['Link']) && body[node.node.prevSibling?.from ?? 0] === '('
      if (isFootnote || isTarget || isSyntax.test(name)) {
        // A footnote's own text follows its mark and a colon.
        done = isFootnote && body[to] === ':' && body[from - 1] === '\n' ? to + 1 : to
        return false
      }
      if (name === 'Link' && isMerelyBracketed(node)) return false
      if (name === 'Escape' || name === 'HardBreak') done++
      inHtml = isHtml.test(name)
      const tag = getTag(node)
      if (tag) html += tag === 'a' ? '<a href>' : `<${tag}>`
      return true
    },
    leave(node) {
      copyTo(node.to)
      inHtml = false
      const tag = getTag(node)
      if (tag && tag !== 'br') html += `</${tag}>`
    },
  })
  return { html, toBody }
}

const labelKey = (body: string, { from, to }: { from: number; to: number }) =>
  body.slice(from, to).toLowerCase()

function definedLabels(tree: Tree, body: string): Set<string> {
  const labels = tree.topNode.getChildren('LinkReference').map((reference) => reference.getChild('LinkLabel'))
  return new Set(labels.flatMap((label) => (label ? [labelKey(body, label)] : [])))
}
