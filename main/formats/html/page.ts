/** From HTML to a document, for the readers of both HTML and Markdown. */
import { defaultTreeAdapter, parse } from 'parse5'
import type { CorpusItem } from '../../../shared/corpus.ts'
import { describeProblem, fileError, RelataError } from '../../../shared/errors.ts'
import { splitSentences } from '../../language/sentences.ts'
import type { Node } from './elements.ts'
import type { Layout } from './layout.ts'

/** The parser's time grows with the square of the depth. */
export const DEEPEST_NESTING = 2_000

/** A link or a run of italics up to this long may be a title, so no sentence ends inside it. */
const LONGEST_TITLE = 200

export function parseHtml(html: string, path: string): Node {
  let depth = 0
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPop() {
      depth--
    },
    onItemPush() {
      if (++depth <= DEEPEST_NESTING) return
      const cause = `its elements are nested more than ${DEEPEST_NESTING.toLocaleString('en')} deep; save it as plain text.`
      throw new RelataError('too-large', describeProblem({ file: path, cause }))
    },
  }
  return parse(html, { sourceCodeLocationInfo: true, treeAdapter })
}

export interface Page extends Layout {
  readonly source: string
  readonly name: string | undefined
  readonly url: string | undefined
}

export function pageItem({ text, markup, anchors, source, name, url }: Page, path: string): CorpusItem {
  if (text.trim() === '') throw fileError({ file: path, cause: 'it holds no text, only markup or scripts.' })
  const titles = markup.filter(({ kind, start, end }) => {
    const isInline = kind === 'italic' || kind === 'link'
    return isInline && end - start <= LONGEST_TITLE && !text.slice(start, end).includes('\n')
  })
  return {
    kind: 'document',
    document: {
      ...(name && { name }),
      ...(url && { url }),
      text,
      source: { text: source, anchors },
      markup,
      pairing: 'raw',
      sentences: splitSentences(text, titles),
      mentions: [],
      pairs: [],
    },
  }
}

export const webAddress = (candidate: string | undefined): string | undefined =>
  candidate && /^https?:\/\/\S+$/i.test(candidate.trim()) ? candidate.trim() : undefined
