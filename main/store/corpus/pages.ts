/** The pages of a document, and the PDF that it was read from. */
import type { Cited } from '../../../shared/api/pages.ts'
import type { DocumentRecord, PageRecord, PrintedLine } from '../../../shared/corpus.ts'
import { overlaps, type Span } from '../../../shared/text.ts'
import { requireRow } from '../database/errors.ts'
import { readSeal, inSealedPassage } from '../labels/seal.ts'
import { fromJson, type Json, type Store } from '../store.ts'

/** The page on which a sentence begins. Undefined where its document has no pages. */
export const findSentencePage = (store: Store, sentenceId: number): number | undefined =>
  store.value(
    `SELECT p.number FROM stored_sentences s CROSS JOIN pages p ON p.document_id = s.document_id AND p.start <= s.start
     WHERE s.id = ? ORDER BY p.start DESC LIMIT 1`,
    sentenceId,
  )

export function insertPages(
  store: Store,
  documentId: number,
  { pages = [], original }: Pick<DocumentRecord, 'pages' | 'original'>,
  mayPause: () => void,
): void {
  for (const { number, start, lines } of pages) {
    store.insert('pages', { document_id: documentId, number, start, lines })
    mayPause()
  }
  if (original) store.insert('originals', { document_id: documentId, bytes: Buffer.from(original, 'base64') })
}

export function listPages(store: Store, documentId: number): PageRecord[] | undefined {
  const rows = store.all<Omit<PageRecord, 'lines'> & { lines: Json<PageRecord['lines']> | null }>(
    'SELECT number, start, lines FROM pages WHERE document_id = ? ORDER BY start',
    documentId,
  )
  return rows.length > 0 ? rows.map((row) => ({ ...row, lines: fromJson(row.lines) })) : undefined
}

export const readOriginal = (store: Store, documentId: number): Buffer | undefined =>
  store.value<Buffer>('SELECT bytes FROM originals WHERE document_id = ?', documentId)

export const hasOriginal = (store: Store, documentId: number): boolean =>
  store.count('originals WHERE document_id = ?', documentId) > 0

/** A page's lines, with the spans of the document's text that are cited, and of the page's sentences that are sealed. */
export function readPrintedPage(
  store: Store,
  { documentId, sentenceId, position, pairId }: Cited,
  page: number,
) {
  const text = requireRow(
    store.value<string>('SELECT text FROM documents WHERE id = ?', documentId),
    'document',
  )
  const listSpans = (condition: string, parameters: object): Span[] =>
    store
      .all<{ start: number; text: string }>(
        `SELECT start, text FROM stored_sentences s WHERE document_id = :documentId AND (${condition})`,
        { documentId, ...parameters },
      )
      .map(({ start, text: own }) => ({ start, end: start + own.length }))
  const citedSpans = listSpans(
    `id = :sentenceId OR position = :position OR id IN (
       SELECT m.sentence_id FROM stored_pairs p CROSS JOIN stored_mentions m ON m.id IN (p.first_id, p.second_id)
       WHERE p.id = :pairId)`,
    { sentenceId: sentenceId ?? null, position: position ?? null, pairId: pairId ?? null },
  )
  const starts = store.all<Pick<PageRecord, 'number' | 'start'>>(
    'SELECT number, start FROM pages WHERE document_id = ? ORDER BY start',
    documentId,
  )
  const parts = starts.map((part, index) => ({ ...part, end: starts[index + 1]?.start ?? text.length }))
  const isOnPage = (span: Span) => parts.some((part) => part.number === page && overlaps(part, span))
  return {
    text,
    lines: store
      .column<Json<PrintedLine[]>>(
        'SELECT lines FROM pages WHERE document_id = ? AND number = ? AND lines IS NOT NULL',
        documentId,
        page,
      )
      .flatMap((cell) => fromJson(cell)),
    citedSpans,
    sealedSpans: listSpans(inSealedPassage('s.passage_id'), readSeal(store)).filter(isOnPage),
    citedPages: [
      ...new Set(
        parts.filter((part) => citedSpans.some((span) => overlaps(span, part))).map(({ number }) => number),
      ),
    ],
  }
}
