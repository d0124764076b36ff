/** From HTML to a document, for the readers of both HTML and Markdown. */
import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes } from 'parse5'
import type { CorpusItem, DocumentRecord, MarkupRecord } from '../../../shared/corpus.ts'
import { fileError } from '../../../shared/errors.ts'
import { limits, tooDeep, tooLarge } from '../../../shared/limits.ts'
import { splitSentences } from '../../language/sentences.ts'
import { lineAt } from '../common/files.ts'
import { documentItem } from '../common/records.ts'
import type { Node } from './elements.ts'
import type { Layout } from './layout.ts'

/** A link or a run of italics up to this long may be a title, so no sentence ends inside it. */
const longestTitle = 200

export const nestedTooDeep = (file: string, line: number | undefined) =>
  tooLarge({ file, line, cause: tooDeep('its elements', limits.nesting) })

/** The parser's time grows with the square of the depth. `lineOf` gives the file's line for an offset in `html`. */
export function parseHtml(
  html: string,
  file: string,
  lineOf = (offset: number): number | undefined => lineAt(html, offset),
): Node {
  let depth = 0
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPop() {
      depth--
    },
    onItemPush({ sourceCodeLocation: place }: DefaultTreeAdapterTypes.ParentNode) {
      if (++depth > limits.nesting) throw nestedTooDeep(file, place ? lineOf(place.startOffset) : undefined)
    },
  }
  return parse(html, { sourceCodeLocationInfo: true, treeAdapter })
}

export interface Page extends Layout, Pick<DocumentRecord, 'name' | 'url' | 'fields' | 'pages'> {
  readonly source: string
}

/** The italics and links that may be titles. No sentence ends inside one. */
export const listTitleSpans = (text: string, markup: readonly MarkupRecord[]): MarkupRecord[] =>
  markup.filter(({ kind, start, end }) => {
    const isInline = kind === 'italic' || kind === 'link'
    return isInline && end - start <= longestTitle && !text.slice(start, end).includes('\n')
  })

export function pageItem(
  { text, markup, anchors, source, name, url, fields, pages }: Page,
  path: string,
): CorpusItem {
  if (text.trim() === '') throw fileError({ file: path, cause: 'it holds no text, only markup or scripts.' })
  const document: DocumentRecord = {
    ...(name && { name }),
    ...(url && { url }),
    ...(fields && { fields }),
    ...(pages && { pages }),
    text,
    source: { text: source, anchors },
    markup,
    pairing: 'raw',
    sentences: splitSentences(text, listTitleSpans(text, markup)),
    mentions: [],
    pairs: [],
  }
  return documentItem(document, path)
}

export const webAddress = (candidate: string | undefined): string | undefined =>
  candidate && /^https?:\/\/\S+$/i.test(candidate.trim()) ? candidate.trim() : undefined
