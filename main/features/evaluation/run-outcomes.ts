/** A saved run's predictions, set against today's gold. */
import { noRelation } from '../../../shared/relations.ts'
import type { UnpairedSpans } from '../../../shared/runs.ts'
import { hull, slice } from '../../../shared/text.ts'
import {
  isOutside,
  type PredictionExcerpt,
  type RunView,
  type ScoredExcerpt,
} from '../../../shared/views/scores.ts'
import type { Decision } from '../../models/decide.ts'
import { citeDocument } from '../../store/corpus/document-names.ts'
import { buildExcerpt, readPairContext } from '../../store/corpus/excerpts.ts'
import type { Gold, GoldPair } from '../../store/labels/gold.ts'
import type { TestPart } from '../../store/labels/seal.ts'
import { runTranslator } from '../../store/runs/run-relations.ts'
import { listPredictions, runWithId } from '../../store/runs/runs.ts'
import { readTestDocuments } from '../../store/runs/test-documents.ts'
import { sentenceRow } from '../../store/corpus/sentences.ts'
import type { Store } from '../../store/store.ts'
import {
  findPairsAt,
  isImpliedNegative,
  readUnpaired,
  testPassageFinder,
  type UnpairedPrediction,
} from '../../store/runs/unpaired-predictions.ts'
import { excerptOfEntities, judgeDocuments, judgeRunByDocument } from './by-document/outcomes.ts'
import {
  asDecisions,
  isOfEntities,
  testPairsAmong,
  type PredictedEntities,
  type PredictedPair,
  type PredictedSpans,
  type RunOutcome,
} from './scoring.ts'

/**
 * Reads the run's predictions of the test pairs, followed by an outside system's false positives on other spans. A run by
 * document is judged on the test documents instead. Only a recorded use of the seal may ask for the sealed `part`.
 */
export function judgeRun(
  store: Store,
  runId: number,
  { test }: Pick<Gold, 'test'>,
  part: TestPart = 'open',
): RunOutcome[] {
  const run = runWithId(store, runId)
  if (run.byDocument) return judgeRunByDocument(store, runId, part)
  const translate = runTranslator(store, runId)
  const byPair = Map.groupBy(listPredictions(store, runId), ({ pairId }) => pairId)
  const unpaired: (UnpairedPrediction & Decision)[] = []

  // Editing mentions or argument types can turn a test pair into bare spans, or the reverse. Its prediction counts either
  // way.
  if (isOutside(run)) {
    const tested = new Set(test.map(({ pairId }) => pairId))
    for (const { pairId, relationClass, confidence } of [...byPair.values()].flat()) {
      if (!tested.has(pairId) && relationClass.relation !== null && isImpliedNegative(store, pairId))
        unpaired.push({ ...spansOfPair(store, pairId), relationClass, confidence })
    }
    for (const prediction of readUnpaired(store, runId)) {
      const pairId = findPairsAt(store, prediction).find((id) => tested.has(id))
      const decision = { relationClass: prediction.relationClass, confidence: 1 }
      if (pairId === undefined) unpaired.push({ ...prediction, ...decision })
      else byPair.set(pairId, [...(byPair.get(pairId) ?? []), { pairId, ...decision }])
    }
  }

  const decide = (predictions: readonly Decision[]) =>
    asDecisions(
      predictions.map(({ relationClass, confidence }) => ({
        relationClass: translate(relationClass),
        confidence,
      })),
    )
  const pairs = test.flatMap((pair): PredictedPair[] => {
    const predictions = byPair.get(pair.pairId)
    return predictions ? [{ ...pair, ...decide(predictions) }] : []
  })
  if (unpaired.length === 0) return pairs

  const findTestPassage = testPassageFinder(store, part)
  const others = [...Map.groupBy(unpaired, spansKey).values()].flatMap((predictions): PredictedSpans[] => {
    const [spans] = predictions
    const passageId = spans && findTestPassage(spans.sentenceId)
    if (!spans || passageId === undefined) return []
    return [
      { pairId: null, spans, passageId, relationClasses: [noRelation], shown: false, ...decide(predictions) },
    ]
  })
  return [...pairs, ...others]
}

/** Lists today's test pairs of some runs: the labelled ones, or the test documents' pairs of entities. */
export function listTestPairs(
  store: Store,
  runs: readonly RunView[],
  { test }: Pick<Gold, 'test'>,
): readonly (GoldPair | PredictedEntities)[] {
  const byDocument = runs.filter((run) => run.byDocument).length
  if (byDocument === 0 || (byDocument < runs.length && test.length > 0)) return test
  return testPairsAmong(judgeDocuments(store, readTestDocuments(store, 'open'), []))
}

const spansKey = ({ sentenceId, first, second }: PredictedSpans['spans']) =>
  [sentenceId, first.start, first.end, second.start, second.end].join()

/** A key that is equal for two runs' predictions of the same pair, or of the same spans. */
export function outcomeKey(outcome: RunOutcome): number | string {
  if (isOfEntities(outcome))
    return [outcome.passageId, outcome.entities.first.key, outcome.entities.second.key].join('\n')
  return outcome.pairId === null ? spansKey(outcome.spans) : outcome.pairId
}

function spansOfPair(store: Store, pairId: number): UnpairedSpans & { sentenceId: number } {
  const { text, first, second, sentences } = readPairContext(store, pairId)
  return {
    sentenceId: sentences[0].id,
    text,
    first: { ...hull(first.spans), type: first.type },
    second: { ...hull(second.spans), type: second.type },
  }
}

export function excerptOfOutcome(store: Store, outcome: RunOutcome): PredictionExcerpt {
  if (isOfEntities(outcome)) return excerptOfEntities(outcome)
  if (outcome.pairId !== null) return buildExcerpt(store, readPairContext(store, outcome.pairId))
  const { sentenceId, text, first, second } = outcome.spans
  const documentId = sentenceRow(store, sentenceId).document_id
  const toArgument = ({ type, ...span }: typeof first) => ({ spans: [span], text: slice(text, span), type })
  return {
    pairId: null,
    documentId,
    documentName: citeDocument(store, documentId).document,
    sentenceId,
    text,
    first: toArgument(first),
    second: toArgument(second),
  }
}

export const toScoredExcerpt = (store: Store, outcome: RunOutcome): ScoredExcerpt => ({
  ...excerptOfOutcome(store, outcome),
  gold: outcome.relationClasses,
  predicted: outcome.relationClass,
  confidence: outcome.confidence,
})
