/** What the ways of matching a prediction file to the test split share. */
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { flip, type RelationClass } from '../../../../shared/relations.ts'
import { byPosition, hull, plural } from '../../../../shared/text.ts'
import type { DocumentScores } from '../../../../shared/views/by-document.ts'
import type { OutsideRun } from '../../../../shared/views/comparison.ts'
import type { PairRow } from '../../../formats/common/pairs.ts'
import { listDocumentIds } from '../../../store/corpus/document-list.ts'
import { dumpDocument } from '../../../store/dump/documents.ts'
import type { StoredDocumentPrediction } from '../../../store/runs/document-predictions.ts'
import type { Prediction } from '../../../store/runs/runs.ts'
import type { Store } from '../../../store/store.ts'
import {
  readTestSentences,
  type TestSentence,
  type UnpairedPrediction,
} from '../../../store/runs/unpaired-predictions.ts'
import type { RunOutcome } from '../scoring.ts'

export interface OutsidePrediction {
  /** The direction refers to the mentions in text order. */
  readonly relationClass: RelationClass
  readonly confidence?: number
}

export interface Matched {
  /** By the id of the test pair, which may be given several relations. */
  readonly answers: ReadonlyMap<number, readonly OutsidePrediction[]>
  /** The relations between other spans that are known to be false. */
  readonly unpaired: readonly UnpairedPrediction[]
  /** It is apart from the other warnings, which are kept with the run, since the run has its own count of these pairs. */
  readonly unansweredWarning: string | undefined
  readonly warnings: readonly string[]
}

/** A file's predictions, set against the gold by one protocol. */
export interface Scored extends Pick<Matched, 'unpaired' | 'unansweredWarning' | 'warnings'> {
  /** Of the open part of the test split. */
  readonly outcomes: readonly RunOutcome[]
  readonly predictions: readonly Prediction[]
  readonly documents: readonly StoredDocumentPrediction[]
  readonly byDocument?: DocumentScores
  /** Every class that the file gives, and the lines from which the run's fingerprint is made. */
  readonly said: readonly RelationClass[]
  readonly digested: readonly string[]
  readonly missing: number
  readonly skippedTestPairs: number
  readonly confidences: boolean
  readonly sealed: OutsideRun['sealed']
}

export interface ProjectDocument extends DocumentRecord {
  readonly documentId: number
  /** The document's sentences that are in the test split. */
  readonly testSentences: readonly TestSentence[]
}

/** The project's documents as an export has them, where a test pair's `ref` is its id. */
export function documentsWithTests(store: Store, pairIds: readonly number[]): ProjectDocument[] {
  const options = { whole: false, refs: new Map(pairIds.map((pairId) => [pairId, pairId])) }
  const testSentences = Map.groupBy(readTestSentences(store), ({ documentId }) => documentId)
  return listDocumentIds(store).map((id) => {
    const { sentences, ...document } = dumpDocument(store, id, options)
    return {
      ...document,
      // Tokens and markup are most of a corpus's size, and matching needs neither.
      source: undefined,
      sentences: sentences?.map(({ start, end }) => ({ start, end })),
      documentId: id,
      testSentences: testSentences.get(id) ?? [],
    }
  })
}

/** Converts a direction that refers to a file's `e1` and `e2` into one that refers to the mentions in text order. */
export const inTextOrder = (
  relationClass: RelationClass,
  { e1, e2 }: Pick<PairRow, 'e1' | 'e2'>,
): RelationClass => (byPosition(hull(e1.spans), hull(e2.spans)) > 0 ? flip(relationClass) : relationClass)

/** The ids of the test pairs whose answers are kept, but not scored yet. A file need not answer them. */
export interface Unscored {
  /** A warning must not name these. */
  readonly sealed: ReadonlySet<number>
  readonly disputed: ReadonlySet<number>
}

export const isScored = ({ sealed, disputed }: Unscored, pairId = -1): boolean =>
  !sealed.has(pairId) && !disputed.has(pairId)

export const warningOf = {
  unanswered: (count: number, example: string) =>
    `No answer for ${plural(count, 'test pair')}, such as ${example}: scored as “no relation”.`,
  untested: (count: number) =>
    `Passed over ${plural(count, 'answer')} for pairs that are not tested on, such as training or unlabelled ones.`,
}
