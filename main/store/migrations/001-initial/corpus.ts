export default `
-- Redoing an import leaves a setting that has been chosen since.
CREATE TABLE settings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL UNIQUE ON CONFLICT IGNORE,
  value TEXT NOT NULL
) STRICT;

-- Import 0 stands for everything that was made in the app.
CREATE TABLE imports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  published INTEGER NOT NULL DEFAULT 0,
  owner_pid INTEGER,
  has_test_split INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO imports (id, published) VALUES (0, 1);

CREATE TABLE imported_files (import_id INTEGER NOT NULL, digest TEXT NOT NULL) STRICT;
CREATE INDEX files_by_digest ON imported_files (digest);

CREATE TABLE stored_relations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  name TEXT NOT NULL,
  head_types TEXT NOT NULL,
  tail_types TEXT NOT NULL,
  symmetric INTEGER NOT NULL,
  reading TEXT NOT NULL,
  guideline TEXT NOT NULL,
  key INTEGER,
  removed INTEGER NOT NULL,
  aliases TEXT NOT NULL,
  -- Labels up to this id were given before the relation existed.
  after_label_id INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE stored_documents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  external_id TEXT,
  name TEXT NOT NULL,
  url TEXT,
  pairing TEXT NOT NULL,
  complete INTEGER NOT NULL,
  split TEXT,
  -- The large columns come last, so that reading the others does not page through them.
  extra TEXT,
  markup TEXT,
  text TEXT NOT NULL,
  source TEXT
) STRICT;
CREATE INDEX documents_by_fingerprint ON stored_documents (fingerprint);
CREATE INDEX complete_documents ON stored_documents (id) WHERE complete;

-- A side is a given split, 'train' or 'test'; or else 'reserved' for testing, or 'open'.
CREATE TABLE passages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  document_id INTEGER NOT NULL REFERENCES stored_documents ON DELETE CASCADE,
  side TEXT NOT NULL
) STRICT;
CREATE INDEX passages_by_document ON passages (document_id);

-- Offsets in a sentence's tokens, markup and mentions count from the sentence's start.
CREATE TABLE stored_sentences (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL,
  document_id INTEGER NOT NULL,
  passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
  position INTEGER NOT NULL,
  start INTEGER NOT NULL,
  opens_paragraph INTEGER NOT NULL,
  analysed INTEGER NOT NULL,
  text TEXT NOT NULL,
  markup TEXT,
  tokens TEXT,
  extra TEXT
) STRICT;
CREATE INDEX sentences_by_document ON stored_sentences (document_id, position);
CREATE INDEX sentences_by_passage ON stored_sentences (passage_id);
CREATE INDEX unanalysed_sentences ON stored_sentences (passage_id) WHERE NOT analysed;

CREATE VIRTUAL TABLE sentence_index USING fts5 (
  text, content = stored_sentences, content_rowid = id, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TRIGGER unindex_sentence AFTER DELETE ON stored_sentences BEGIN
  INSERT INTO sentence_index (sentence_index, rowid, text) VALUES ('delete', old.id, old.text);
END;

CREATE TABLE entities (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL UNIQUE,
  external_id TEXT,
  name TEXT NOT NULL,
  normal_name TEXT NOT NULL,
  merged_into INTEGER REFERENCES entities
) STRICT;
CREATE INDEX entities_by_name ON entities (normal_name);

CREATE TABLE stored_mentions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  sentence_id INTEGER NOT NULL REFERENCES stored_sentences ON DELETE CASCADE,
  start INTEGER NOT NULL,
  end INTEGER NOT NULL,
  -- Only where the mention is discontinuous.
  spans TEXT,
  text TEXT NOT NULL,
  type TEXT NOT NULL,
  entity_id INTEGER NOT NULL REFERENCES entities,
  origin TEXT NOT NULL,
  rejected INTEGER NOT NULL DEFAULT 0,
  extra TEXT
) STRICT;
CREATE INDEX mentions_by_sentence ON stored_mentions (sentence_id);
CREATE INDEX mentions_by_entity ON stored_mentions (entity_id);

-- The mentions are in text order; swapped says that the file gave them the other way round.
-- Shuffle is a hash of the pair: its place in the random order.
CREATE TABLE stored_pairs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  document_id INTEGER NOT NULL,
  passage_id INTEGER NOT NULL,
  side TEXT NOT NULL,
  shuffle INTEGER NOT NULL,
  first_id INTEGER NOT NULL REFERENCES stored_mentions ON DELETE CASCADE,
  second_id INTEGER NOT NULL REFERENCES stored_mentions ON DELETE CASCADE,
  proposed INTEGER NOT NULL,
  swapped INTEGER NOT NULL DEFAULT 0,
  drawn INTEGER NOT NULL DEFAULT 0,
  shown INTEGER NOT NULL DEFAULT 0,
  external_id TEXT,
  extra TEXT
) STRICT;
CREATE INDEX pairs_by_first ON stored_pairs (first_id, second_id);
CREATE INDEX pairs_by_second ON stored_pairs (second_id);
CREATE INDEX pairs_by_document ON stored_pairs (document_id);
CREATE INDEX pairs_by_side ON stored_pairs (side, shuffle);
CREATE INDEX pairs_by_shuffle ON stored_pairs (shuffle);

-- A null relation is "no relation".
CREATE TABLE stored_labels (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  pair_id INTEGER NOT NULL REFERENCES stored_pairs ON DELETE CASCADE,
  annotator TEXT NOT NULL,
  relation_id INTEGER REFERENCES stored_relations,
  reversed INTEGER NOT NULL,
  origin TEXT NOT NULL,
  adjudicated INTEGER NOT NULL,
  at TEXT NOT NULL,
  extra TEXT
) STRICT;
CREATE INDEX labels_by_pair ON stored_labels (pair_id);
CREATE INDEX labels_by_relation ON stored_labels (relation_id);

CREATE TABLE stored_marks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  pair_id INTEGER NOT NULL REFERENCES stored_pairs ON DELETE CASCADE,
  annotator TEXT NOT NULL,
  skipped INTEGER NOT NULL,
  unsure INTEGER NOT NULL,
  note TEXT NOT NULL
) STRICT;
CREATE INDEX marks_by_pair ON stored_marks (pair_id);

CREATE TABLE stored_samples (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  name TEXT NOT NULL,
  pair_id INTEGER NOT NULL REFERENCES stored_pairs ON DELETE CASCADE
) STRICT;
CREATE INDEX samples_by_pair ON stored_samples (pair_id);

CREATE TABLE stored_assertions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL,
  document_id INTEGER NOT NULL REFERENCES stored_documents ON DELETE CASCADE,
  head_id INTEGER NOT NULL REFERENCES entities,
  relation_id INTEGER NOT NULL REFERENCES stored_relations,
  tail_id INTEGER NOT NULL REFERENCES entities,
  evidence TEXT,
  extra TEXT
) STRICT;
CREATE INDEX assertions_by_document ON stored_assertions (document_id);
`
