/** Relations that an outside system predicted between spans of the test text that are no test pair. */
import type { RelationClass } from '../../../shared/relations.ts'
import type { UnpairedSpans } from '../../../shared/runs.ts'
import { sealedPassages, type TestPart } from '../labels/seal.ts'
import { testSide } from '../labels/splits.ts'
import type { Store } from '../store.ts'

export interface UnpairedPrediction extends UnpairedSpans {
  /** The first span's sentence, with which `text` starts. */
  readonly sentenceId: number
  readonly relationClass: RelationClass
}

export function insertUnpaired(
  store: Store,
  runId: number,
  predictions: readonly UnpairedPrediction[],
): void {
  for (const { sentenceId, text, first, second, relationClass } of predictions)
    store.insert('unpaired_predictions', {
      run_id: runId,
      sentence_id: sentenceId,
      first_start: first.start,
      first_end: first.end,
      first_type: first.type,
      second_start: second.start,
      second_end: second.end,
      second_type: second.type,
      relation: relationClass.relation,
      reversed: relationClass.reversed,
      text,
    })
}

interface UnpairedRow
  extends
    Record<`${'first' | 'second'}_${'start' | 'end'}` | 'sentence_id' | 'reversed', number>,
    Record<'first_type' | 'second_type' | 'text' | 'sentence' | 'document', string> {
  readonly relation: string | null
}

/** Reads a run's unpaired predictions, each with its sentence's text and its document's name. */
export const readUnpaired = (store: Store, runId: number) =>
  store
    .all<UnpairedRow>(
      `SELECT u.*, s.text AS sentence, d.name AS document FROM unpaired_predictions u
       CROSS JOIN sentences s ON s.id = u.sentence_id CROSS JOIN stored_documents d ON d.id = s.document_id
       WHERE run_id = ? ORDER BY u.rowid`,
      runId,
    )
    .map((row) => ({
      sentenceId: row.sentence_id,
      sentence: row.sentence,
      document: row.document,
      text: row.text,
      first: { start: row.first_start, end: row.first_end, type: row.first_type },
      second: { start: row.second_start, end: row.second_end, type: row.second_type },
      relationClass: { relation: row.relation, reversed: row.reversed === 1 },
    }))

/** The pairs whose mentions lie at these spans today, whether or not they are candidates. */
export const findPairsAt = (store: Store, { sentenceId, first, second }: UnpairedPrediction): number[] =>
  store.column(
    `SELECT p.id FROM stored_mentions a CROSS JOIN all_pairs p ON p.first_id = a.id
     CROSS JOIN stored_mentions b ON b.id = p.second_id
     CROSS JOIN stored_sentences s ON s.id = a.sentence_id CROSS JOIN stored_sentences t ON t.id = b.sentence_id
     WHERE a.sentence_id = ? AND a.start = ? AND a.end = ?
       AND t.start - s.start + b.start = ? AND t.start - s.start + b.end = ?`,
    sentenceId,
    first.start,
    first.end,
    second.start,
    second.end,
  )

/** Whether a pair has no relation because a completely annotated document gives it none, although it is not a candidate. */
export const isImpliedNegative = (store: Store, pairId: number): boolean =>
  store.count(
    `all_pairs p CROSS JOIN stored_documents d ON d.id = p.document_id WHERE p.id = ? AND d.complete
       AND NOT EXISTS (SELECT 1 FROM labels WHERE pair_id = p.id AND origin <> 'fact')
       AND NOT EXISTS (SELECT 1 FROM candidates WHERE id = p.id)`,
    pairId,
  ) > 0

export interface TestSentence {
  readonly id: number
  readonly documentId: number
  readonly passageId: number
  readonly start: number
}

/** The sentences of the test split, sealed or not, in text order. */
export const readTestSentences = (store: Store): TestSentence[] =>
  store.all(
    `SELECT s.id, s.document_id AS documentId, s.passage_id AS passageId, s.start
     FROM passages p CROSS JOIN sentences s ON s.passage_id = p.id WHERE p.side = ? ORDER BY s.id`,
    testSide(store),
  )

/** Returns a function that finds a sentence's passage, if that passage is in this part of the test split. */
export function testPassageFinder(store: Store, part: TestPart): (sentenceId: number) => number | undefined {
  const [side, sealed] = [testSide(store), sealedPassages(store)]
  return (sentenceId) => {
    const passageId = store.value(
      'SELECT p.id FROM sentences s CROSS JOIN passages p ON p.id = s.passage_id WHERE s.id = ? AND p.side = ?',
      sentenceId,
      side,
    )
    return passageId === undefined || sealed.has(passageId) !== (part === 'sealed') ? undefined : passageId
  }
}
