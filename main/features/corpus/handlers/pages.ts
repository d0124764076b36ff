/** Showing the page of a PDF on which a sentence stands. */
import { cutLine } from '../../../formats/pdf/marks.ts'
import { readPdfResource } from '../../../formats/pdf/resources.ts'
import { hasOriginal, readOriginal, readPrintedPage } from '../../../store/corpus/pages.ts'
import { contains, overlaps } from '../../../../shared/text.ts'
import type { Handlers, Session } from '../../session.ts'

export const pageHandlers = {
  'pages.canDraw': ({ store }, { documentId }) => hasOriginal(store, documentId),
  'pages.original': ({ store }, { documentId }) => readOriginal(store, documentId) ?? null,
  'pages.view'({ store }, { page, ...cited }) {
    const { text, lines, citedSpans, sealedSpans, citedPages } = readPrintedPage(store, cited, page)
    const cutLines = (spans: typeof citedSpans) =>
      lines.flatMap((line) =>
        spans
          .filter((span) => overlaps(span, { start: line[0], end: line[1] }))
          .map((span) => cutLine(text, line, span)),
      )
    // A sealed sentence that is cited is on the screen already, as when it is being labelled.
    const hidden = sealedSpans.filter((sealed) => !citedSpans.some((span) => contains(span, sealed)))
    return { marked: cutLines(citedSpans), sealed: cutLines(hidden), citedPages }
  },
  'pages.resource': (_, { name }) => readPdfResource(name),
} satisfies Handlers<Session>
