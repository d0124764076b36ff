/** Documents' fields, what the list of documents is searched and sorted by, and the removal of documents and imports. */
import { searchableText } from '../../language/search-words.ts'
import type { Migration } from './migration.ts'

const tallyField = (row: string, step: number) => `
  INSERT INTO field_tallies VALUES (${row}.import_id, ${row}.name, ${row}.kind, ${step})
  ON CONFLICT DO UPDATE SET total = total + excluded.total;`

const fields = `
-- The kind is 'number', 'date' or 'text'. Values of one kind are compared by their sort keys.
CREATE TABLE stored_document_fields (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL,
  document_id INTEGER NOT NULL REFERENCES stored_documents ON DELETE CASCADE,
  name TEXT NOT NULL,
  kind TEXT NOT NULL,
  sort_key ANY NOT NULL,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX fields_by_document ON stored_document_fields (document_id);
CREATE INDEX fields_by_value ON stored_document_fields (name, kind, sort_key, document_id, import_id);

CREATE TABLE field_tallies (
  import_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  kind TEXT NOT NULL,
  total INTEGER NOT NULL,
  PRIMARY KEY (import_id, name, kind)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER field_tallies_insert AFTER INSERT ON stored_document_fields BEGIN ${tallyField('new', 1)} END;
CREATE TRIGGER field_tallies_delete AFTER DELETE ON stored_document_fields BEGIN ${tallyField('old', -1)} END;`

const search = `
-- The words of each document's name and fields.
CREATE VIRTUAL TABLE document_index USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE INDEX documents_by_name ON stored_documents (name COLLATE NOCASE);`

const count = (
  name: string,
  event: string,
  column: string,
  step: string,
  documentId: string,
  when = 'TRUE',
) => `
CREATE TRIGGER document_progress_${name} ${event} WHEN ${when} BEGIN
  UPDATE document_progress SET ${column} = ${column} ${step} WHERE document_id = ${documentId};
END;`

const ofPair = (row: string) => `(SELECT document_id FROM stored_pairs WHERE id = ${row}.pair_id)`
const ofSentence = (row: string) => `(SELECT document_id FROM stored_sentences WHERE id = ${row}.sentence_id)`
const isOnlyLabel = (row: string) =>
  `NOT EXISTS (SELECT 1 FROM stored_labels WHERE pair_id = ${row}.pair_id AND id <> ${row}.id)`

/** A pair or a sentence is counted off before it goes, since what goes with it can then no longer find the document. */
const progress = [
  `
-- It orders the list of documents. Rows that are out of sight count too.
CREATE TABLE document_progress (
  document_id INTEGER PRIMARY KEY,
  sentences INTEGER NOT NULL DEFAULT 0,
  labelled INTEGER NOT NULL DEFAULT 0,
  checked INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO document_progress (document_id, sentences) SELECT document_id, count(*) FROM stored_sentences GROUP BY document_id;
UPDATE document_progress SET labelled = total FROM (
  SELECT document_id AS id, count(*) AS total FROM stored_pairs WHERE id IN (SELECT pair_id FROM stored_labels) GROUP BY +document_id)
WHERE document_id = id;
UPDATE document_progress SET checked = total FROM (
  SELECT s.document_id AS id, count(*) AS total FROM stored_checks c CROSS JOIN stored_sentences s ON s.id = c.sentence_id GROUP BY 1)
WHERE document_id = id;
CREATE INDEX documents_by_sentences ON document_progress (sentences);
CREATE INDEX documents_by_labelled ON document_progress (labelled);
CREATE INDEX documents_by_checked ON document_progress (checked);

CREATE TRIGGER list_document AFTER INSERT ON stored_documents BEGIN
  INSERT INTO document_progress (document_id) VALUES (new.id);
END;
CREATE TRIGGER unlist_document AFTER DELETE ON stored_documents BEGIN
  DELETE FROM document_progress WHERE document_id = old.id;
  DELETE FROM document_index WHERE rowid = old.id;
END;
CREATE TRIGGER document_progress_sentence_deleted BEFORE DELETE ON stored_sentences BEGIN
  UPDATE document_progress SET sentences = sentences - 1,
    checked = checked - (SELECT count(*) FROM stored_checks WHERE sentence_id = old.id)
  WHERE document_id = old.document_id;
END;`,
  count('sentence_added', 'AFTER INSERT ON stored_sentences', 'sentences', '+ 1', 'new.document_id'),
  count('check_added', 'AFTER INSERT ON stored_checks', 'checked', '+ 1', ofSentence('new')),
  count('check_deleted', 'AFTER DELETE ON stored_checks', 'checked', '- 1', ofSentence('old')),
  count('label_added', 'AFTER INSERT ON stored_labels', 'labelled', '+ 1', ofPair('new'), isOnlyLabel('new')),
  count(
    'label_deleted',
    'AFTER DELETE ON stored_labels',
    'labelled',
    '- 1',
    ofPair('old'),
    isOnlyLabel('old'),
  ),
  count(
    'pair_deleted',
    'BEFORE DELETE ON stored_pairs',
    'labelled',
    '- 1',
    'old.document_id',
    'EXISTS (SELECT 1 FROM stored_labels WHERE pair_id = old.id)',
  ),
].join('\n')

const removals = `
-- An earlier import has no time, and its files have no names but what the history calls them together.
ALTER TABLE imported_files ADD COLUMN name TEXT;
ALTER TABLE imported_files ADD COLUMN at TEXT;
CREATE INDEX files_by_import ON imported_files (import_id);
UPDATE imported_files SET name = substr(title, length('import ') + 1) FROM history
WHERE json_valid(subject) AND subject ->> 'kind' = 'import' AND subject ->> 'importId' = import_id;

-- 'part' or 'all', once that much of the import has been removed. Its files may then be imported again.
ALTER TABLE imports ADD COLUMN removed TEXT;
CREATE INDEX test_documents ON stored_documents (import_id) WHERE split = 'test';

-- The state is 'moving' while rows go into removed_rows or come back, and otherwise 'removed' or 'restored'.
CREATE TABLE removals (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  state TEXT NOT NULL,
  owner_pid INTEGER
) STRICT;

-- What the user chose to remove, as JSON. It is apart from its removal, which the history copies.
CREATE TABLE removal_targets (
  removal_id INTEGER PRIMARY KEY REFERENCES removals ON DELETE CASCADE,
  target TEXT NOT NULL
) STRICT;

-- A removed row as JSON, but for its one column of bytes. A batch is the rows that left in one transaction.
CREATE TABLE removed_rows (
  id INTEGER PRIMARY KEY,
  removal_id INTEGER NOT NULL REFERENCES removals,
  batch INTEGER NOT NULL,
  table_name TEXT NOT NULL,
  image TEXT NOT NULL,
  bytes BLOB
) STRICT;
CREATE INDEX removed_rows_by_batch ON removed_rows (removal_id, batch, table_name);`

export default {
  sql: [fields, search, progress, removals].join('\n'),
  updateRows(db) {
    db.function('searchable_text', (text: string) => searchableText(text))
    db.exec('INSERT INTO document_index (rowid, text) SELECT id, searchable_text(name) FROM stored_documents')
  },
} satisfies Migration
