/** The imports of files that a project holds. */
import type { ImportView } from '../../../shared/views/documents.ts'
import type { Store } from '../store.ts'
import { tallied } from './tallies.ts'

const filesNamed = 3

/** The latest first. */
export const listImports = (store: Store): ImportView[] =>
  store
    .column(
      `SELECT id FROM imports i WHERE published AND removed IS NOT 'all'
         AND EXISTS (SELECT 1 FROM imported_files WHERE import_id = i.id) ORDER BY id DESC`,
    )
    .map((id) => ({
      id,
      at: store.value<string | null>('SELECT at FROM imported_files WHERE import_id = ? LIMIT 1', id) ?? null,
      files: store.column<string>(
        `SELECT DISTINCT name FROM imported_files WHERE import_id = ? AND name IS NOT NULL LIMIT ${filesNamed}`,
        id,
      ),
      fileCount: store.count('imported_files WHERE import_id = ?', id),
      documents: tallied(store, 'document_counts WHERE import_id = ?', id),
      labels: tallied(store, 'label_counts WHERE import_id = ?', id),
      facts: tallied(store, 'fact_counts WHERE import_id = ?', id),
    }))
