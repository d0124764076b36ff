/** Works out what goes with some documents, or with an import. It only reads, so it serves the preview too. */
import { RelataError } from '../../../shared/errors.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { plural } from '../../../shared/text.ts'
import { nameImport, type RemovalPreview, type RemovalTarget } from '../../../shared/views/documents.ts'
import { listImports } from '../corpus/import-list.ts'
import { readEntityRecord } from '../entities/entities.ts'
import { readStatedFacts } from '../facts/stated-facts.ts'
import { readSeal, inSealedPassage } from '../labels/seal.ts'
import type { Store } from '../store.ts'
import { selectCascade, type Batch, type Table } from './cascade.ts'

export interface RemovalPlan {
  readonly batches: readonly Batch[]
  readonly preview: RemovalPreview
  /** The imports that lose a row. */
  readonly importIds: readonly number[]
  /** The entities that lose a mention. */
  readonly entityIds: readonly number[]
}

/** What is noted of the rows that go: a table, a column of it, and a condition. */
const noted = {
  documents: ['stored_documents', 'id'],
  passages: ['passages', 'id'],
  sentences: ['stored_sentences', 'id'],
  entities: ['stored_mentions', 'entity_id'],
  labels: ['stored_labels', 'id'],
  ownLabels: ['stored_labels', 'id', 'import_id = 0'],
  checkedSentences: ['stored_checks', 'sentence_id'],
  assertions: ['stored_assertions', 'id'],
  evidence: ['stored_evidence', 'id'],
  citedPairs: ['stored_evidence', 'pair_id'],
  citingFacts: ['stored_evidence', 'fact_id'],
  citingPatterns: ['stored_evidence', 'pattern_id'],
  facts: ['stored_facts', 'id'],
  patterns: ['stored_patterns', 'id'],
  scoredPairs: ['predictions', 'pair_id'],
  runs: ['predictions', 'run_id'],
  scoredDocuments: ['document_predictions', 'document_id'],
  documentRuns: ['document_predictions', 'run_id'],
  sharedPairs: ['stored_share_pairs', 'pair_id', 'share_id IN (SELECT id FROM shares WHERE NOT recalled)'],
  sharedSentences: [
    'stored_share_sentences',
    'sentence_id',
    'share_id IN (SELECT id FROM shares WHERE NOT recalled)',
  ],
} as const
type Going = Record<keyof typeof noted | 'imports', Set<number>>

/** A batch is small enough for its transaction to be short. */
const perBatch = { sentences: 200, rows: 500 }
const factsNamed = 5

export function planRemoval(
  store: Store,
  tables: readonly Table[],
  target: RemovalTarget,
  progress?: WorkContext['progress'],
): RemovalPlan {
  const what = nameTarget(store, target)
  const going = Object.fromEntries([...Object.keys(noted), 'imports'].map((key) => [key, new Set()])) as Going
  const batches: Batch[] = []
  const add = (more: readonly Batch[]) => {
    for (const [index, batch] of more.entries()) {
      progress?.({ stage: 'Finding what goes with it', fraction: index / more.length })
      noteCascade(store, tables, batch, going)
      batches.push(batch)
    }
  }
  add(batchDocuments(store, target))
  if ('importId' in target) add(batchJoinedRows(store, target.importId))
  const stated = sortStatedFacts(store, going)
  add(batchRows('stored_facts', listUnsupportedFacts(store, going, stated)))
  add(batchRows('stored_patterns', listUnsupportedPatterns(store, going)))

  const facts = store.all<FactEnds & { isReviewed: number }>(
    `SELECT head_id AS headId, tail_id AS tailId, relation_id AS relationId, status IN ('accepted', 'rejected') AS isReviewed
     FROM facts WHERE id IN (SELECT value FROM json_each(?))`,
    JSON.stringify([...going.facts]),
  )
  const allFacts = [...facts, ...stated.unstored]
  const preview = {
    what,
    documents: going.documents.size,
    sentences: going.sentences.size,
    labels: going.labels.size,
    ownLabels: going.ownLabels.size,
    checkedSentences: going.checkedSentences.size,
    assertions: going.assertions.size,
    evidence: going.citedPairs.size,
    facts: allFacts.length,
    reviewedFacts: facts.filter(({ isReviewed }) => isReviewed).length,
    factExamples: allFacts.slice(0, factsNamed).map((fact) => nameFact(store, fact)),
    patterns: going.patterns.size,
    scoredPairs: going.scoredPairs.size,
    scoredDocuments: going.scoredDocuments.size,
    runs: going.runs.union(going.documentRuns).size,
    sealedPassages: store.count(`json_each(:ids) WHERE ${inSealedPassage('value')}`, {
      ids: JSON.stringify([...going.passages]),
      ...readSeal(store),
    }),
    sharedPairs: going.sharedPairs.size,
    sharedSentences: going.sharedSentences.size,
  }
  return { batches, preview, importIds: [...going.imports], entityIds: [...going.entities] }
}

/** Refuses a target that the project does not have. */
export function nameTarget(store: Store, target: RemovalTarget): string {
  if ('importId' in target) {
    const found = listImports(store).find(({ id }) => id === target.importId)
    if (!found) throw new RelataError('not-found', `The project has no import ${target.importId}.`)
    return `the import of ${nameImport(found)}`
  }
  const names = [...new Set(target.documentIds)].map((id) => {
    const name = store.value<string>('SELECT name FROM documents WHERE id = ?', id)
    if (name === undefined) throw new RelataError('not-found', `The project has no document ${id}.`)
    return name
  })
  return names.length === 1 ? `“${names.join()}”` : plural(names.length, 'document')
}

function noteCascade(store: Store, tables: readonly Table[], batch: Batch, going: Going): void {
  for (const { table, inSight } of selectCascade(store, tables, batch)) {
    const note = (ids: Set<number>, column: string, condition = 'TRUE') => {
      const sql = `SELECT DISTINCT ${column} FROM ${table.name} WHERE (${inSight.sql}) AND ${condition}`
      for (const id of store.column(sql, ...inSight.parameters)) ids.add(id)
    }
    for (const [key, [name, column, condition]] of Object.entries<readonly string[]>(noted))
      if (name === table.name && column) note(going[key as keyof Going], `+${column}`, condition)
    if (table.name.startsWith('stored_')) note(going.imports, '+import_id')
  }
}

function batchDocuments(store: Store, target: RemovalTarget): Batch[] {
  const [chosen, parameter] =
    'importId' in target
      ? ['d.import_id = ?', target.importId]
      : ['d.id IN (SELECT value FROM json_each(?))', JSON.stringify(target.documentIds)]
  const batches: number[][] = []
  let size = Infinity
  for (const { id, sentences } of store.each<{ id: number; sentences: number }>(
    `SELECT d.id, sentences FROM documents d CROSS JOIN document_progress ON document_id = d.id WHERE ${chosen}`,
    parameter,
  )) {
    if (size + sentences > perBatch.sentences) {
      batches.push([])
      size = 0
    }
    batches.at(-1)?.push(id)
    size += sentences
  }
  return batches.map((ids) => ({ table: 'stored_documents', ids }))
}

const batchRows = (table: string, ids: readonly number[]): Batch[] =>
  Array.from({ length: Math.ceil(ids.length / perBatch.rows) }, (_, index) => ({
    table,
    ids: ids.slice(index * perBatch.rows, (index + 1) * perBatch.rows),
  }))

/**
 * What an import added to text that others brought, and its facts and patterns. A mention or a pair stays if somebody
 * else's label or check rests on it. Relations, entity types, rules and runs stay too.
 */
function batchJoinedRows(store: Store, importId: number): Batch[] {
  const inOthersText = (table: string, id: string) =>
    `(SELECT d.import_id FROM ${table} o CROSS JOIN stored_documents d ON d.id = o.document_id WHERE o.id = t.${id}) <> :importId`
  const [onPair, onSentence] = [
    inOthersText('stored_pairs', 'pair_id'),
    inOthersText('stored_sentences', 'sentence_id'),
  ]
  const onDocument = '(SELECT import_id FROM stored_documents WHERE id = t.document_id) <> :importId'
  const byOthers = (table: string, condition: string) =>
    `EXISTS (SELECT 1 FROM stored_${table} WHERE ${condition}
       AND import_id IN (SELECT id FROM imports WHERE published AND id <> :importId))`
  const pairsOfMention = '(SELECT id FROM stored_pairs WHERE first_id = t.id OR second_id = t.id)'
  const conditions = {
    stored_labels: onPair,
    stored_marks: onPair,
    stored_samples: onPair,
    stored_reviews: onPair,
    stored_pairs: `${onDocument} AND NOT ${byOthers('labels', 'pair_id = t.id')}`,
    stored_checks: onSentence,
    stored_markings: onSentence,
    stored_fixes: onSentence,
    stored_skipped_sentences: onSentence,
    stored_mentions: `${onSentence} AND NOT ${byOthers('labels', `pair_id IN ${pairsOfMention}`)}
      AND NOT ${byOthers('checks', 'sentence_id = t.sentence_id')}`,
    stored_assertions: onDocument,
    stored_document_fields: onDocument,
    stored_facts: 'TRUE',
    stored_patterns: `NOT ${isWritten('t')}`,
  }
  return Object.entries(conditions).flatMap(([table, condition]) =>
    batchRows(
      table,
      store.column(`SELECT id FROM ${table} t WHERE import_id = :importId AND ${condition}`, { importId }),
    ),
  )
}

/** That a person wrote or trained a pattern, so that it needs no evidence. */
const isWritten = (pattern: string) => `(${pattern}.definition ->> 'kind' IN ('rule', 'run', 'reading'))`

type FactEnds = Record<'headId' | 'relationId' | 'tailId', number>

/** Sorts the facts that labels and assertions give into those that keep a statement, and those that lose their last. */
function sortStatedFacts(store: Store, going: Going) {
  const [keptIds, lostIds, unstored] = [new Set<number>(), new Set<number>(), [] as FactEnds[]]
  for (const relationId of store.column('SELECT id FROM relations')) {
    for (const { id, headId, tailId, statements } of readStatedFacts(store, relationId).stated.values()) {
      if (!statements.every(({ kind, id }) => going[kind === 'label' ? 'labels' : 'assertions'].has(id)))
        keptIds.add(id)
      else if (id > 0) lostIds.add(id)
      else unstored.push({ headId, relationId, tailId })
    }
  }
  return { keptIds, lostIds, unstored }
}

const keepsEvidence = (store: Store, going: Going, column: 'fact_id' | 'pattern_id', id: number) =>
  store.column(`SELECT id FROM evidence WHERE ${column} = ?`, id).some((each) => !going.evidence.has(each))

/** A seed stays, and so does a fact that a file listed. Neither came from the text. */
function listUnsupportedFacts(
  store: Store,
  going: Going,
  stated: ReturnType<typeof sortStatedFacts>,
): number[] {
  const shaken = going.citingFacts.union(stated.lostIds).difference(stated.keptIds).difference(going.facts)
  return [...shaken].filter(
    (id) =>
      store.count(`facts WHERE id = ? AND status <> 'seed' AND (round IS NOT NULL OR import_id = 0)`, id) >
        0 && !keepsEvidence(store, going, 'fact_id', id),
  )
}

/** A learned pattern quotes the text that it was learned from. */
const listUnsupportedPatterns = (store: Store, going: Going): number[] =>
  [...going.citingPatterns.difference(going.patterns)].filter(
    (id) =>
      store.count(`all_patterns p WHERE id = ? AND NOT ${isWritten('p')}`, id) > 0 &&
      !keepsEvidence(store, going, 'pattern_id', id),
  )

const nameFact = (store: Store, { headId, relationId, tailId }: FactEnds) => ({
  head: readEntityRecord(store, headId).name,
  relation: store.value<string>('SELECT name FROM stored_relations WHERE id = ?', relationId) ?? '',
  tail: readEntityRecord(store, tailId).name,
})
