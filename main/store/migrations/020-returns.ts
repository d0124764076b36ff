/** What comes back in a share besides labels, shares of sentences, and one spelling for each annotator's name. */
import type { Database } from 'better-sqlite3'
import { createNameSpeller, uniteSpellings } from '../../../shared/annotators.ts'
import type { Migration } from './migration.ts'

const sql = `
-- Somebody else has dealt with the flag, which is therefore no longer in their Unsure queue.
ALTER TABLE stored_marks ADD COLUMN answered INTEGER NOT NULL DEFAULT 0;

-- A change that an annotator made to a share's mentions, or a pair that they added, as JSON.
-- The state is 'open', 'taken' or 'declined'. Types and relations have the names of the time of the merge.
CREATE TABLE stored_fixes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  sentence_id INTEGER NOT NULL REFERENCES stored_sentences ON DELETE CASCADE,
  share_key TEXT NOT NULL,
  annotator TEXT NOT NULL,
  change TEXT NOT NULL,
  state TEXT NOT NULL,
  merged_at TEXT NOT NULL
) STRICT;
CREATE INDEX fixes_by_sentence ON stored_fixes (sentence_id);

CREATE TABLE stored_share_sentences (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  share_id INTEGER NOT NULL REFERENCES stored_shares ON DELETE CASCADE,
  sentence_id INTEGER NOT NULL REFERENCES stored_sentences ON DELETE CASCADE,
  overlap INTEGER NOT NULL
) STRICT;
CREATE INDEX share_sentences_by_share ON stored_share_sentences (share_id);
CREATE INDEX share_sentences_by_sentence ON stored_share_sentences (sentence_id);

-- The mentions that one annotator marked in a sentence independently, and the types that were asked for, as JSON.
CREATE TABLE stored_markings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  import_id INTEGER NOT NULL DEFAULT 0,
  sentence_id INTEGER NOT NULL REFERENCES stored_sentences ON DELETE CASCADE,
  annotator TEXT NOT NULL,
  types TEXT NOT NULL,
  mentions TEXT NOT NULL,
  at TEXT NOT NULL,
  merged_at TEXT NOT NULL
) STRICT;
CREATE INDEX markings_by_sentence ON stored_markings (sentence_id);

-- The check was made after the sentence's markings, and stands whatever is merged later.
ALTER TABLE stored_checks ADD COLUMN adjudicated INTEGER NOT NULL DEFAULT 0;

-- Only the file of a share of sentences has these: when it was handed out, and the project's key for each sentence.
ALTER TABLE share_heading ADD COLUMN at TEXT;
CREATE TABLE sentence_origins (
  sentence_id INTEGER PRIMARY KEY REFERENCES stored_sentences ON DELETE CASCADE,
  key TEXT NOT NULL
) STRICT;
`

const signedTables = ['stored_labels', 'stored_shares', 'stored_marks', 'stored_checks']
/** The columns that hold copies of rows, for undo. */
const copies = [
  ['changes', 'before'],
  ['changes', 'after'],
  ['removed_rows', 'image'],
] as const

const readCopy = (column: string, key: string) => `iif(json_valid(${column}), ${column} ->> '${key}', NULL)`

/** The name with the most labels comes first, and so gives the spelling. */
function listNames(db: Database): string[] {
  const queries = [
    'SELECT annotator FROM label_tallies GROUP BY annotator HAVING sum(total) > 0 ORDER BY sum(total) DESC, annotator',
    ...signedTables.slice(1).map((table) => `SELECT DISTINCT annotator FROM ${table}`),
    ...copies.map(
      ([table, column]) =>
        `SELECT DISTINCT ${readCopy(column, 'annotator')} FROM ${table} WHERE table_name IN ('${signedTables.join("', '")}')`,
    ),
  ]
  return queries
    .flatMap((query) => db.prepare(query).pluck().all())
    .filter((name) => typeof name === 'string')
}

interface SignedRow {
  readonly id: number
  readonly pair_id: number
  readonly annotator: string
  readonly says: string
}

/** Unites the rows of the pairs that have some under one of `names`. `says` is what a row says, in SQL. */
function uniteRows(
  db: Database,
  table: string,
  says: string,
  names: string,
  spell: (name: string) => string,
): void {
  const rows = db
    .prepare<[string], SignedRow>(
      `SELECT id, pair_id, annotator, json_array(${says}, import_id IN (SELECT id FROM imports WHERE published)) AS says
       FROM ${table} WHERE pair_id IN (SELECT pair_id FROM ${table} WHERE annotator IN (SELECT value FROM json_each(?)))
       ORDER BY id`,
    )
    .all(names)
  const rename = db.prepare(`UPDATE ${table} SET annotator = ? WHERE id = ?`)
  const remove = db.prepare(`DELETE FROM ${table} WHERE id = ?`)
  const setApart = new Map<number, string>()
  const removed: number[] = []
  for (const own of Map.groupBy(rows, (row) => row.pair_id).values()) {
    const united = uniteSpellings(own, spell, (row) => row.says)
    for (const { id, annotator } of own) {
      const name = united.find((row) => row.id === id)?.annotator
      if (name === undefined) removed.push(id)
      else if (name !== annotator) rename.run(name, id)
      if (name !== undefined && name !== spell(annotator)) setApart.set(id, name)
    }
  }
  for (const id of removed) remove.run(id)
  db.prepare(
    `DELETE FROM changes WHERE table_name = ? AND ${readCopy('after', 'id')} IN (SELECT value FROM json_each(?))`,
  ).run(table, JSON.stringify(removed))
  for (const column of ['before', 'after'])
    db.prepare(
      `UPDATE changes SET ${column} = json_set(${column}, '$.annotator', apart.value ->> 1) FROM json_each(?) apart
       WHERE table_name = ? AND ${readCopy(column, 'id')} = apart.value ->> 0`,
    ).run(JSON.stringify([...setApart]), table)
}

function uniteAnnotators(db: Database): void {
  const known = listNames(db)
  const spell = createNameSpeller(known)
  const variants = [...new Set(known)].filter((name) => spell(name) !== name)
  if (variants.length === 0) return
  const names = JSON.stringify(variants)
  uniteRows(db, 'stored_labels', 'relation_id, reversed, adjudicated', names, spell)
  uniteRows(db, 'stored_marks', 'skipped, unsure, note', names, spell)
  for (const name of variants) {
    for (const table of ['stored_shares', 'stored_checks'])
      db.prepare(`UPDATE ${table} SET annotator = ? WHERE annotator = ?`).run(spell(name), name)
    for (const [table, column] of copies)
      db.prepare(
        `UPDATE ${table} SET ${column} = json_set(${column}, '$.annotator', ?) WHERE ${readCopy(column, 'annotator')} = ?`,
      ).run(spell(name), name)
  }
}

export default { sql, updateRows: uniteAnnotators } satisfies Migration
