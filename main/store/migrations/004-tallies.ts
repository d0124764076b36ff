/**
 * Counts that triggers keep, so that no screen counts a whole table. They are by import, so publishing or undoing
 * one rewrites none, and pairs are counted by their types, so editing the schema rewrites none either.
 */

const table = (name: string, keys: Record<string, string>) => `
CREATE TABLE ${name} (
  ${Object.entries(keys)
    .map(([key, type]) => `${key} ${type} NOT NULL,`)
    .join(' ')}
  total INTEGER NOT NULL,
  PRIMARY KEY (${Object.keys(keys).join(', ')})
) STRICT, WITHOUT ROWID;`

const add = (name: string, rows: string) =>
  `INSERT INTO ${name} ${rows} ON CONFLICT DO UPDATE SET total = total + excluded.total;`

/** How many rows of `source` have each value of some columns. A null counts as 0. */
function tally(name: string, source: string, keys: Record<string, string>) {
  const columns = Object.keys(keys)
  const values = (row: string) => columns.map((column) => `coalesce(${row}.${column}, 0)`).join(', ')
  const [rise, fall] = [add(name, `VALUES (${values('new')}, 1)`), add(name, `VALUES (${values('old')}, -1)`)]
  return `${table(name, keys)}
INSERT INTO ${name} SELECT ${values(source)}, count(*) FROM ${source} GROUP BY ${values(source)};
CREATE TRIGGER ${name}_insert AFTER INSERT ON ${source} BEGIN ${rise} END;
CREATE TRIGGER ${name}_delete AFTER DELETE ON ${source} BEGIN ${fall} END;
CREATE TRIGGER ${name}_update AFTER UPDATE OF ${columns.join(', ')} ON ${source} BEGIN ${fall} ${rise} END;`
}

const pairKeys = 'p.import_id, p.proposed, a.type, b.type'
const standingPairs = `stored_pairs p
  CROSS JOIN stored_mentions a ON a.id = p.first_id CROSS JOIN stored_mentions b ON b.id = p.second_id
  WHERE NOT a.rejected AND NOT b.rejected`

/** Pairs are taken off before a change and put back after it. Once a mention has gone, its pairs count for nothing. */
function pairTrigger(time: 'BEFORE' | 'AFTER', event: string, source: 'pairs' | 'mentions') {
  const [row, step] = time === 'BEFORE' ? ['old', -1] : ['new', 1]
  const touched =
    source === 'pairs' ? `p.id = ${row}.id` : `p.first_id = ${row}.id OR p.second_id = ${row}.id`
  return `
CREATE TRIGGER pair_tallies_${time}_${event.replace(/ .*/, '')}_${source} ${time} ${event} ON stored_${source} BEGIN
  ${add('pair_tallies', `SELECT ${pairKeys}, ${step} FROM ${standingPairs} AND (${touched})`)}
END;`
}

const [integer, text] = ['INTEGER', 'TEXT']
const ofImport = { import_id: integer }
const ofMention = { ...ofImport, type: text, rejected: integer }
const [pairEdit, mentionEdit] = [
  'UPDATE OF import_id, proposed, first_id, second_id',
  'UPDATE OF type, rejected',
]

export default [
  tally('document_tallies', 'stored_documents', ofImport),
  tally('sentence_tallies', 'stored_sentences', { ...ofImport, analysed: integer }),
  tally('mention_tallies', 'stored_mentions', ofMention),
  tally('entity_tallies', 'stored_mentions', { entity_id: integer, ...ofMention }),
  tally('label_tallies', 'stored_labels', { ...ofImport, annotator: text, relation_id: integer }),
  tally('assertion_tallies', 'stored_assertions', ofImport),
  tally('fact_tallies', 'stored_facts', { ...ofImport, relation_id: integer, status: text, round: integer }),

  table('pair_tallies', { ...ofImport, proposed: integer, first_type: text, second_type: text }),
  `INSERT INTO pair_tallies SELECT ${pairKeys}, count(*) FROM ${standingPairs} GROUP BY ${pairKeys};`,
  pairTrigger('AFTER', 'INSERT', 'pairs'),
  pairTrigger('BEFORE', 'DELETE', 'pairs'),
  pairTrigger('BEFORE', pairEdit, 'pairs'),
  pairTrigger('AFTER', pairEdit, 'pairs'),
  pairTrigger('BEFORE', 'DELETE', 'mentions'),
  pairTrigger('BEFORE', mentionEdit, 'mentions'),
  pairTrigger('AFTER', mentionEdit, 'mentions'),
].join('\n')
