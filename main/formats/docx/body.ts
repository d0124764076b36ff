/**
 * WordprocessingML (ECMA-376, part 1) as HTML. Tracked changes are taken as accepted. A footnote or a text box follows
 * the paragraph or the table that holds it.
 */
import { escapeText } from 'entities/escape'
import { findAll, findChild, getAttribute } from '../common/package.ts'
import { getText, isTrue, listChildren, type XmlElement } from '../common/xml.ts'
import type { ReadOptions } from '../format.ts'
import type { Styles } from './styles.ts'
import { readSymbol, symbolFont } from './symbols.ts'

interface Context extends Pick<ReadOptions, 'passOver'> {
  readonly styles: Styles
  /** Footnotes and endnotes, by the name of the element that refers to one and its id. */
  readonly notes: ReadonlyMap<string, XmlElement>
}

const characters = new Map([
  ['tab', '\t'],
  ['ptab', ' '],
  ['cr', '<br>'],
  ['noBreakHyphen', '-'],
])
/** Properties, a field's instructions, the second copy of a drawing, and the readings printed over Japanese words. */
const notText = new Set(['pPr', 'rPr', 'sdtPr', 'tblPr', 'tcPr', 'sectPr', 'instrText', 'Fallback', 'rt'])
const tags = { heading: 'h2', item: 'li', text: 'p', contents: 'p' }

/** A tab between two words parts them as a table's cells are parted. */
const tabBetweenWords = /(?<=\p{L}{2}(?:<\/\w+>){0,3}) ?\t[\t ]*(?=(?:<\w+>){0,3}\p{Lu})/gu

const stripTags = (html: string) => html.replace(/<[^>]*>/g, '').trim()
const isDeleted = (element: XmlElement, ...path: string[]) => findChild(element, ...path, 'del') !== undefined

/** Word notes where its pages broke when it last saved the file. Other programs do not, and then no page is known. */
function createPageCounter(body: XmlElement) {
  const isKnown = findAll(body, 'lastRenderedPageBreak').length > 0
  let [page, hasText] = [0, false]
  const turn = () => {
    hasText = false
    return isKnown ? `<span role="doc-pagebreak" aria-label="${++page}"></span>` : ''
  }
  // Word notes a break again after one that was typed.
  return { turn, turnIfFilled: () => (hasText ? turn() : ''), fill: () => (hasText = true) }
}

export function convertBody(body: XmlElement, { styles, notes, passOver }: Context): string {
  const pages = createPageCounter(body)
  const unread = new Map(notes)
  let asides: XmlElement[] = []
  /** Pages are counted along the body's text, and along one cell of a row. */
  let countsPages = true
  let renderedBreaks = 0
  let typedBreaks = 0

  function convertInline(element: XmlElement): string {
    const { name } = element
    switch (name) {
      case 't': {
        const text = getText(element)
        if (text.trim()) pages.fill()
        return escapeText(text.replaceAll('\u00ad', ''))
      }
      case 'r':
        return convertRun(element)
      case 'br':
        if (getAttribute(element, 'type') !== 'page') return '<br>'
        typedBreaks++
        return ` ${countsPages ? pages.turn() : ''}`
      case 'lastRenderedPageBreak':
        if (!countsPages) return ''
        renderedBreaks++
        return pages.turnIfFilled()
      case 'del':
      case 'moveFrom':
        if (name === 'del' && listChildren(element).length > 0) passOver?.('deletions among tracked changes')
        return ''
      case 'commentReference':
        passOver?.('comments in the margin')
        return ''
      case 'altChunk':
        passOver?.('files embedded in a Word file')
        return ''
      case 'footnoteReference':
      case 'endnoteReference': {
        const key = `${name} ${getAttribute(element, 'id') ?? ''}`
        const note = unread.get(key)
        if (note && unread.delete(key)) asides.push(note)
        return ''
      }
      case 'txbxContent':
        asides.push(element)
        return ''
      case 'sym': {
        const code = parseInt(getAttribute(element, 'char') ?? '', 16)
        const isSymbol = getAttribute(element, 'font') === symbolFont
        const character = isSymbol ? readSymbol(String.fromCharCode(code)) : undefined
        if (!character) passOver?.('symbols of special fonts')
        return character ?? ''
      }
      case 'drawing':
        pages.fill()
    }
    return (
      characters.get(name) ?? (notText.has(name) ? '' : listChildren(element).map(convertInline).join(''))
    )
  }

  function convertRun(run: XmlElement): string {
    if (styles.isOn(run, 'vanish')) {
      if (findChild(run, 't')) passOver?.('pieces of hidden text')
      return ''
    }
    // A mark that the author chose for a footnote follows its reference as text.
    const hasOwnMark = listChildren(run).some((child) => isTrue(getAttribute(child, 'customMarkFollows')))
    let html = listChildren(run)
      .map((child) => (hasOwnMark && child.name === 't' ? '' : convertInline(child)))
      .join('')
    if (getAttribute(findChild(run, 'rPr', 'rFonts'), 'ascii') === symbolFont)
      html = html.replace(/<[^>]*>|&\w+;|./g, (piece) => readSymbol(piece) ?? piece)
    if (getAttribute(findChild(run, 'rPr', 'vertAlign'), 'val') === 'superscript') return `<sup>${html}</sup>`
    for (const tag of ['b', 'i']) if (html.trim() && styles.isOn(run, tag)) html = `<${tag}>${html}</${tag}>`
    return html
  }

  function convertAsides(): string {
    const [own, counted] = [asides, countsPages]
    ;[asides, countsPages] = [[], false]
    const html = own.map((aside) => convertBlocks(aside)).join('')
    countsPages = counted
    return html
  }

  function convertRow(row: XmlElement): string {
    const [counted, before] = [countsPages, renderedBreaks]
    const cells = findAll(row, 'tc').map((cell) => {
      countsPages = counted && renderedBreaks === before
      return `<td>${convertBlocks(cell, true)}</td>`
    })
    countsPages = counted
    return `<tr>${cells.join('')}</tr>\n`
  }

  const listBlocks = (parent: XmlElement): XmlElement[] =>
    listChildren(parent).flatMap((child) =>
      ['sdt', 'sdtContent', 'customXml', 'ins', 'moveTo'].includes(child.name) ? listBlocks(child) : [child],
    )

  function convertBlocks(parent: XmlElement, isCell = false): string {
    const blocks: { tag: string; html: string; after: string }[] = []
    let [isOpen, breaksBefore, carried] = [false, typedBreaks, '']
    for (const block of listBlocks(parent)) {
      const role = block.name === 'p' ? styles.getRole(block) : 'text'
      const rows =
        block.name === 'tbl' ? findAll(block, 'tr').filter((row) => !isDeleted(row, 'trPr')) : undefined
      const html = (rows ? rows.map(convertRow).join('') : convertInline(block))
        .replace(/<\/(b|i|sup)><\1>/g, '')
        .replace(tabBetweenWords, ' | ')
      const words = stripTags(html)
      if (role === 'contents' && words) passOver?.('lines of tables of contents')
      if (role === 'contents' || (words === '' && asides.length === 0)) {
        carried += html.match(/<span role[^>]*><\/span>/g)?.join('') ?? ''
        continue
      }
      const after = isCell ? '' : convertAsides()
      const last = blocks.at(-1)
      // A file that was converted from print may end a paragraph, and begin another, where a page breaks a sentence.
      const isBroken =
        (typedBreaks > breaksBefore || (role === 'text' && last?.tag === 'p' && last.html.length > 200)) &&
        /^\p{Ll}{2}/u.test(words) &&
        /[\p{Ll},]$/u.test(stripTags(last?.html.slice(-200) ?? ''))
      // Bold type makes a heading in most files that do not use the styles.
      const isBoldLine = !isCell && role === 'text' && /^\s*<b>[^<]{2,100}(?<![.:,\s])\s*<\/b>\s*$/.test(html)
      const tag = rows ? 'table' : isCell ? 'p' : tags[isBoldLine ? 'heading' : role]
      if (last && !rows && last.tag !== 'table' && (isOpen || isBroken)) {
        last.html += (isOpen ? '' : ' ') + carried + html
        last.after += after
      } else blocks.push({ tag, html: (rows ? '' : carried) + html, after })
      if (rows && carried) blocks.splice(-1, 0, { tag: 'p', html: carried, after: '' })
      ;[isOpen, breaksBefore, carried] = [isDeleted(block, 'pPr', 'rPr'), typedBreaks, '']
    }
    return blocks.map(({ tag, html, after }) => `<${tag}>${html}</${tag}>\n${after}`).join('') + carried
  }

  return pages.turn() + convertBlocks(body)
}
