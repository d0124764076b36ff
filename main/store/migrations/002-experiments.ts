/** The sealed test split, the results of experiments, and the queue of suspect labels. */
export default `
-- A number in [0, 1) drawn by the passage's text, by which it is sealed. Older passages get theirs with the first seal.
ALTER TABLE passages ADD COLUMN lot REAL;

-- Outside the history and never deleted, so that nothing erases a use.
CREATE TABLE seal_events (
  at TEXT NOT NULL,
  kind TEXT NOT NULL,
  record TEXT NOT NULL,
  PRIMARY KEY (at, kind) ON CONFLICT IGNORE
) STRICT;

CREATE TABLE stored_experiments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  at TEXT NOT NULL,
  record TEXT NOT NULL
) STRICT;

-- What a model that had not seen the pair said instead of its labels, the latest of which was last_label_id.
-- The relation is no foreign key: it may be merged away, and come back by undo.
CREATE TABLE suspects (
  pair_id INTEGER PRIMARY KEY REFERENCES stored_pairs ON DELETE CASCADE,
  experiment_id INTEGER NOT NULL REFERENCES stored_experiments ON DELETE CASCADE,
  last_label_id INTEGER,
  relation_id INTEGER,
  reversed INTEGER NOT NULL,
  confidence REAL NOT NULL,
  support REAL NOT NULL
) STRICT;

-- Pairs whose label was suspected, and has been kept or changed.
CREATE TABLE stored_reviews (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  pair_id INTEGER NOT NULL REFERENCES stored_pairs ON DELETE CASCADE
) STRICT;
CREATE INDEX reviews_by_pair ON stored_reviews (pair_id);
`
