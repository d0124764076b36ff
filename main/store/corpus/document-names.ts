/** How a document is cited. */
import type { Quote } from '../../../shared/corpus.ts'
import { requireRow } from '../database/errors.ts'
import type { Store } from '../store.ts'
import { readFields } from './fields.ts'

export function citeDocument(store: Store, documentId: number): Pick<Quote, 'document' | 'url' | 'fields'> {
  const { name, url } = requireRow(
    store.get<{ name: string; url: string | null }>(
      'SELECT name, url FROM stored_documents WHERE id = ?',
      documentId,
    ),
    'document',
  )
  return { document: name, url: url ?? undefined, fields: readFields(store, documentId) }
}
