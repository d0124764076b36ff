export default `
CREATE TABLE stored_facts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  head_id INTEGER NOT NULL REFERENCES entities,
  relation_id INTEGER NOT NULL REFERENCES stored_relations,
  tail_id INTEGER NOT NULL REFERENCES entities,
  status TEXT NOT NULL,
  reason TEXT,
  confidence REAL,
  round INTEGER,
  judged_at TEXT,
  -- Its place in the random sample of an audit, as JSON.
  audit TEXT
) STRICT;
CREATE INDEX facts_by_head ON stored_facts (head_id, tail_id);
CREATE INDEX facts_by_tail ON stored_facts (tail_id);
CREATE INDEX facts_by_status ON stored_facts (relation_id, status, confidence);
CREATE INDEX audited_facts ON stored_facts (relation_id) WHERE audit IS NOT NULL;

CREATE TABLE stored_patterns (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  relation_id INTEGER NOT NULL REFERENCES stored_relations,
  method TEXT NOT NULL,
  round INTEGER NOT NULL,
  definition TEXT NOT NULL,
  specificity REAL NOT NULL,
  rejected INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE stored_evidence (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  fact_id INTEGER NOT NULL REFERENCES stored_facts ON DELETE CASCADE,
  pattern_id INTEGER NOT NULL REFERENCES stored_patterns ON DELETE CASCADE,
  pair_id INTEGER NOT NULL REFERENCES stored_pairs ON DELETE CASCADE,
  role TEXT NOT NULL,
  -- Null where the pair fits the pattern exactly.
  similarity REAL
) STRICT;
CREATE INDEX evidence_by_fact ON stored_evidence (fact_id, pattern_id, pair_id);
CREATE INDEX evidence_by_pattern ON stored_evidence (pattern_id, role, fact_id);
CREATE INDEX evidence_by_pair ON stored_evidence (pair_id);

CREATE TABLE stored_path_tags (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  like_path TEXT NOT NULL,
  path TEXT NOT NULL,
  is_right INTEGER NOT NULL
) STRICT;
`
