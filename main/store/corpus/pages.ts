/** The pages of a document, and the PDF that it was read from. */
import type { DocumentRecord, PageRecord } from '../../../shared/corpus.ts'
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
