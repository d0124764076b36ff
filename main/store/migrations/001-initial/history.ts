export default `
CREATE TABLE history (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  title TEXT NOT NULL,
  subject TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX history_by_state ON history (undone);

-- A row before and after one write, as JSON; null where it did not exist.
CREATE TABLE changes (
  id INTEGER PRIMARY KEY,
  history_id INTEGER NOT NULL REFERENCES history ON DELETE CASCADE,
  table_name TEXT NOT NULL,
  before TEXT,
  after TEXT
) STRICT;
CREATE INDEX changes_by_entry ON changes (history_id);
`
