/** Scoring an outside system on the labelled test pairs. */
import { RelataError } from '../../../../shared/errors.ts'
import { classKey, noRelation } from '../../../../shared/relations.ts'
import { disputedIds } from '../../../store/campaigns/annotations.ts'
import { readSealed, readTestGold, type GoldPair } from '../../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../../store/labels/overlap.ts'
import { isTestPair } from '../../../store/labels/queues.ts'
import { testPassageFinder } from '../../../store/runs/unpaired-predictions.ts'
import type { Store } from '../../../store/store.ts'
import { asDecisions, toDecisions, type PredictedSpans } from '../scoring.ts'
import { matchById } from './by-id.ts'
import { matchByText } from './by-text.ts'
import { gatherFound, hasOwnMentions, placeInTestText } from './found.ts'
import type { Labels } from './labels.ts'
import { documentsWithTests, type Matched, type ProjectDocument, type Scored } from './matching.ts'
import type { Predictions } from './read.ts'

export function scoreOnPairs(store: Store, file: string, given: Predictions, labels: Labels): Scored {
  const [test, sealed] = [readTestGold(store).test, readSealed(store)]
  if (test.length + sealed.length === 0) throw noTestPairs()
  const listIds = (pairs: readonly GoldPair[]) => pairs.map(({ pairId }) => pairId)
  const disputed = disputedIds(store).filter((pairId) => isTestPair(store, pairId))
  const unscored = { sealed: new Set(listIds(sealed)), disputed: new Set(disputed) }
  const documents = documentsWithTests(store, [...listIds(test), ...listIds(sealed), ...disputed])
  const { answers, warnings, ...matched } = given.answers
    ? matchById(file, given.answers, documents, unscored)
    : matchByText(file, given.documents, documents, unscored)
  const countAnswered = (pairs: readonly GoldPair[]) =>
    pairs.filter(({ pairId }) => answers.has(pairId)).length
  const sealedAnswers = countAnswered(sealed)

  const decide = (pairId: number) =>
    asDecisions(
      (answers.get(pairId) ?? []).map(({ relationClass, confidence = 1 }) => ({
        relationClass: labels.translate(relationClass),
        confidence,
      })),
    )
  const answered = test.map((pair) => ({ ...pair, ...decide(pair.pairId) }))
  // Answers are also kept for a use of the seal, and for when a dispute is settled. No figure below rests on those.
  const kept = new Set([...listIds(test), ...(sealedAnswers > 0 ? listIds(sealed) : []), ...answers.keys()])
  const predictions = [...kept].flatMap((pairId) =>
    toDecisions(decide(pairId)).map((decision) => ({
      ...decision,
      pairId,
      unanswered: !answers.has(pairId),
    })),
  )
  const unpaired = distinct(
    matched.unpaired.map((each) => ({ ...each, relationClass: labels.translate(each.relationClass) })),
  )
  const findOpenPassage = testPassageFinder(store, 'open')
  const falsePositives = unpaired.flatMap(({ relationClass, ...spans }): PredictedSpans[] => {
    const passageId = findOpenPassage(spans.sentenceId)
    if (passageId === undefined) return []
    return [
      {
        pairId: null,
        spans,
        passageId,
        relationClasses: [noRelation],
        shown: false,
        relationClass,
        confidence: 1,
      },
    ]
  })
  const said = [...predictions, ...unpaired].map(({ relationClass }) => relationClass)
  return {
    outcomes: [...answered, ...falsePositives],
    predictions,
    unpaired,
    documents: listFound(given, documents, labels),
    said,
    digested: said.map(classKey),
    missing: test.length - countAnswered(test),
    skippedTestPairs: countSkippedTestPairs(store),
    confidences: answers.values().some((own) => own.some(({ confidence }) => confidence !== undefined)),
    sealed: { pairs: sealed.length, answered: sealedAnswers },
    unansweredWarning: matched.unansweredWarning,
    warnings,
  }
}

/** What the system found in each document with test text. It is empty unless the file has mentions of its own. */
function listFound(
  given: Predictions,
  documents: readonly ProjectDocument[],
  labels: Labels,
): Scored['documents'] {
  if (!given.documents.some(hasOwnMentions)) return []
  const texts = Map.groupBy(placeInTestText(given.documents, documents), ({ documentId }) => documentId)
  return documents
    .filter(({ testSentences }) => testSentences.length > 0)
    .map(({ documentId }) => ({
      documentId,
      found: gatherFound(texts.get(documentId) ?? [], labels.translate),
    }))
}

/**
 * Drops repeats and "no relation". Translation can produce both, as when a symmetric relation is given in each
 * direction.
 */
function distinct(predictions: Matched['unpaired']): Matched['unpaired'] {
  const keyed = predictions
    .filter(({ relationClass }) => relationClass.relation !== null)
    .map((each) => {
      const { sentenceId, first, second, relationClass } = each
      return [
        [sentenceId, first.start, first.end, second.start, second.end, classKey(relationClass)].join(),
        each,
      ] as const
    })
  return [...new Map(keyed).values()]
}

const noTestPairs = () =>
  new RelataError(
    'bad-input',
    'The project has no labelled test pair to score on: label some, or import a labelled file as the test split.',
  )
