/**
 * What queries read. These views are made anew on each connection, so they can change without a migration.
 * Each hides the rows of imports that are still being written, or have been undone.
 */
export const hiddenImports = '(SELECT id FROM imports WHERE NOT published)'
const published = (table: string) => `${table}.import_id NOT IN ${hiddenImports}`

const plain = [
  'relations',
  'documents',
  'document_fields',
  'sentences',
  'entity_types',
  'type_renamings',
  'checks',
  'skipped_sentences',
  'mention_rules',
  'distinctions',
  'taggers',
  'marks',
  'samples',
  'shares',
  'share_pairs',
  'share_sentences',
  'markings',
  'fixes',
  'overlap_pairs',
  'assertions',
  'facts',
  'path_tags',
  'runs',
  'experiments',
  'reviews',
  'term_scores',
]

const tallied = ['document', 'field', 'sentence', 'mention', 'entity', 'pair', 'label', 'assertion', 'fact']

const fits = (types: string, type: string) =>
  `(${types} = '[]' OR ${type} = '' OR instr(${types}, json_quote(${type})))`

/** The SQL form of `accepts`, in either direction, for a row of `relations` and a row of `pairs`. */
export const takes = (relation: string, pair: string): string => `(
  ${fits(`${relation}.head_types`, `${pair}.first_type`)} AND ${fits(`${relation}.tail_types`, `${pair}.second_type`)} OR
  ${fits(`${relation}.head_types`, `${pair}.second_type`)} AND ${fits(`${relation}.tail_types`, `${pair}.first_type`)})`

/** That the pair `p` was given by a file, or fits some relation. With no relation yet, any pair fits. */
export const fitsSchema = (relations: string): string => `(
  NOT p.proposed
  OR NOT EXISTS (SELECT 1 FROM ${relations} WHERE NOT removed)
  OR EXISTS (SELECT 1 FROM ${relations} r WHERE NOT removed AND ${takes('r', 'p')}))`

/** That the pair `p` fits the schema, or has a label. */
export const isCandidate = (relations: string, labels: string): string =>
  `(${fitsSchema(relations)} OR EXISTS (SELECT 1 FROM ${labels} WHERE pair_id = p.id))`

/** That the pair `p` has a label, or is an implied negative. */
export const isLabelled = `(EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin <> 'fact')
  OR (SELECT complete FROM stored_documents WHERE id = p.document_id))`

const testedSide = `(SELECT iif(EXISTS (SELECT 1 FROM imports WHERE published AND has_test_split), 'test', 'reserved'))`

/** That either of two sentences is on one of some sides, or has a copy there. Models do not read the sentences between them. */
const isTextOn =
  (sides: string) =>
  (firstSentenceId: string, lastSentenceId = firstSentenceId): string => `EXISTS (
  SELECT 1 FROM sentence_keys own CROSS JOIN sentence_keys copy ON copy.text_key = own.text_key
  WHERE own.sentence_id IN (${firstSentenceId}, ${lastSentenceId})
    AND copy.side IN (${sides}) AND ${published('copy')})`

/** That either of two sentences is in a test passage, sealed or not, or has a copy in one. */
export const isTestText = isTextOn(testedSide)

/** That either of two sentences is test text or development text. Nothing may learn from such a sentence. */
export const isHeldOutText = isTextOn(`${testedSide}, 'dev'`)

const getSentence = (mentionId: string) => `(SELECT sentence_id FROM stored_mentions WHERE id = ${mentionId})`

/** That the sentences of the pair `p` hold test text. */
export const holdsTestText = isTestText(getSentence('p.first_id'), getSentence('p.second_id'))

/** That the sentences of the pair `p` hold test text or development text. */
export const holdsHeldOutText = isHeldOutText(getSentence('p.first_id'), getSentence('p.second_id'))

/** That the pair `p` was reserved by Relata, and has been drawn for its test sample or scored by a run. */
export const wasTested = `(p.side = 'reserved' AND (p.drawn OR EXISTS (SELECT 1 FROM predictions WHERE pair_id = p.id)))`

/** That a model may learn from the pair `p`. Whatever learns must ask this, since a pair's side does not tell. */
export const mayTrain = `(p.side <> 'dev' AND NOT ${holdsHeldOutText} AND NOT ${wasTested})`

export const views = `
${plain.map((name) => `CREATE TEMP VIEW ${name} AS SELECT * FROM stored_${name} t WHERE ${published('t')};`).join('\n')}

${tallied.map((name) => `CREATE TEMP VIEW ${name}_counts AS SELECT * FROM ${name}_tallies t WHERE total > 0 AND ${published('t')};`).join('\n')}

CREATE TEMP VIEW pattern_counts AS SELECT * FROM pattern_tallies t WHERE ${published('t')} AND fact_import_id NOT IN ${hiddenImports};

CREATE TEMP VIEW implied_negative_counts AS SELECT * FROM complete_pair_tallies p
WHERE ${published('p')} AND (label_import_id = -1 OR label_import_id IN ${hiddenImports}) AND ${fitsSchema('relations')};

CREATE TEMP VIEW all_patterns AS SELECT * FROM stored_patterns p WHERE ${published('p')};

CREATE TEMP VIEW patterns AS SELECT * FROM all_patterns WHERE NOT rejected;

CREATE TEMP VIEW mentions AS SELECT * FROM stored_mentions m WHERE ${published('m')} AND NOT rejected;

-- A direction is kept when its relation is made symmetric, in case that is undone by hand.
CREATE TEMP VIEW labels AS
SELECT l.id, l.pair_id, l.annotator, l.relation_id, r.name AS relation, l.origin, l.adjudicated, l.at, l.extra,
  l.before_adjudication,
  l.reversed AND NOT coalesce(r.symmetric, 0) AS reversed, coalesce(r.removed, 0) AS removed
FROM stored_labels l LEFT JOIN stored_relations r ON r.id = l.relation_id
WHERE ${published('l')};

CREATE TEMP VIEW evidence AS SELECT * FROM stored_evidence e WHERE ${published('e')};

CREATE TEMP VIEW all_pairs AS SELECT * FROM stored_pairs p WHERE ${published('p')};

CREATE TEMP VIEW pairs AS
SELECT p.*, a.sentence_id, a.type AS first_type, b.type AS second_type,
  a.entity_id AS first_entity_id, b.entity_id AS second_entity_id
FROM all_pairs p JOIN stored_mentions a ON a.id = p.first_id JOIN stored_mentions b ON b.id = p.second_id
WHERE NOT a.rejected AND NOT b.rejected;

-- Deciding this on reading makes an edit of the schema instant, however large the corpus.
CREATE TEMP VIEW candidates AS
SELECT * FROM pairs p WHERE ${isCandidate('relations', 'labels')};

CREATE TEMP VIEW unlabelled AS
SELECT * FROM candidates p WHERE NOT ${isLabelled};
`
