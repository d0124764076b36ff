export default `
CREATE TABLE stored_runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  model TEXT NOT NULL,
  settings TEXT NOT NULL,
  seed INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  at TEXT NOT NULL,
  seconds REAL NOT NULL,
  train_pairs INTEGER NOT NULL,
  test_pairs INTEGER NOT NULL,
  scores TEXT NOT NULL
) STRICT;

-- A saved model, in the order of its rows. A network's is too large for one transaction.
CREATE TABLE weights (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES stored_runs ON DELETE CASCADE,
  bytes BLOB NOT NULL
) STRICT;
CREATE INDEX weights_by_run ON weights (run_id);

-- A run is a record of its day, so it names relations as they were named then.
CREATE TABLE predictions (
  run_id INTEGER NOT NULL REFERENCES stored_runs ON DELETE CASCADE,
  pair_id INTEGER NOT NULL REFERENCES stored_pairs ON DELETE CASCADE,
  relation TEXT,
  reversed INTEGER NOT NULL,
  confidence REAL NOT NULL,
  PRIMARY KEY (pair_id, run_id)
) STRICT;
CREATE INDEX predictions_by_run ON predictions (run_id);

CREATE TABLE curve (
  train_pairs INTEGER PRIMARY KEY,
  test_pairs INTEGER NOT NULL,
  basis TEXT NOT NULL,
  estimates TEXT NOT NULL
) STRICT;
`
