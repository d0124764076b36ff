/** The table of term-pair methods, and the reasons for the facts that they propose. */
export default `
-- As JSON. Such a fact may have no sentence, and so no evidence.
ALTER TABLE stored_facts ADD COLUMN grounds TEXT;

CREATE TABLE stored_term_scores (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  record TEXT NOT NULL
) STRICT;
`
