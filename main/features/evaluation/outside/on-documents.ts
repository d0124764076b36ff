/**
 * Scoring an outside system by document, as DocRED's and CDR's scorers do. A fact counts once however often it is given.
 * A fact about an unknown document or entity is false, and the facts of a document that the file lacks are missed.
 */
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { fileError } from '../../../../shared/errors.ts'
import { classKey } from '../../../../shared/relations.ts'
import type { EntityReference, PredictedFact } from '../../../../shared/runs.ts'
import { plural } from '../../../../shared/text.ts'
import { listAssertions } from '../../../formats/common/assertions.ts'
import { getConfidence } from '../../../formats/pubtator/predictions.ts'
import type { StoredDocumentPrediction } from '../../../store/runs/document-predictions.ts'
import {
  createDocumentTest,
  countTestPairs,
  readTestDocuments,
  type TestDocument,
} from '../../../store/runs/test-documents.ts'
import type { Store } from '../../../store/store.ts'
import { judgeDocuments } from '../by-document/outcomes.ts'
import { scoreByDocument } from '../by-document/scores.ts'
import { toDecisions } from '../scoring.ts'
import { createEntityAligner, createVertexFinder } from './entities.ts'
import { createPlacer, gatherFound, hasOwnMentions, type PlacedText } from './found.ts'
import type { Labels } from './labels.ts'
import type { Scored } from './matching.ts'
import { getWhole, textKey } from './places.ts'
import type { Predictions } from './read.ts'

interface GivenFact {
  readonly first: EntityReference
  readonly relation: string
  readonly second: EntityReference
  readonly confidence: number | undefined
}

/** What the file says of one document. */
interface Answer {
  readonly name: string
  readonly document: TestDocument | 'untested' | 'unknown'
  readonly facts: readonly GivenFact[]
  readonly text?: PlacedText
  readonly hasOtherText?: boolean
}

export function scoreOnDocuments(store: Store, file: string, given: Predictions, labels: Labels): Scored {
  const [open, sealed] = [readTestDocuments(store, 'open'), readTestDocuments(store, 'sealed')]
  const answers = listAnswers(store, given, [...open, ...sealed])
  const byDocument = Map.groupBy(answers, ({ document }) => document)
  const isAnswered = (document: TestDocument) => byDocument.has(document)
  if (![...open, ...sealed].some(isAnswered))
    throw fileError({
      file,
      cause: `none of its documents, such as "${answers[0]?.name ?? ''}", is a test document${open[0] ? `, such as "${open[0].name}"` : ''}.`,
    })

  const listFacts = (own: readonly Answer[]): PredictedFact[] =>
    own
      .flatMap(({ facts }) => facts)
      .map(({ relation, confidence = 1, ...ends }) => ({
        ...ends,
        ...labels.translate({ relation, reversed: false }),
        confidence,
      }))
      .filter(({ relation }) => relation !== null)
  const hasMentions = answers.some(({ text }) => text && hasOwnMentions(text.record))
  // The answers to sealed documents are kept for a use of the seal. No figure below rests on them.
  const known = [...open, ...(sealed.some(isAnswered) ? sealed : [])].map((document) => {
    const own = byDocument.get(document) ?? []
    const found = hasMentions
      ? gatherFound(
          own.flatMap(({ text }) => text ?? []),
          labels.translate,
        )
      : undefined
    return {
      documentId: document.id,
      facts: listFacts(own),
      found,
      unanswered: own.length === 0 || undefined,
    }
  })
  const unknown = [...Map.groupBy(byDocument.get('unknown') ?? [], ({ name }) => name)]
    .map(([unknownName, own]) => ({ documentId: null, unknownName, facts: listFacts(own) }))
    .filter(({ facts }) => facts.length > 0)
  const documents: StoredDocumentPrediction[] = [...known, ...unknown]
  const outcomes = judgeDocuments(store, open, documents)

  const countFacts = (some: readonly { facts: readonly unknown[] }[]) =>
    some.reduce((sum, { facts }) => sum + facts.length, 0)
  const missing = open.filter((document) => !isAnswered(document))
  const decisions = outcomes
    .flatMap(toDecisions)
    .filter(({ relationClass }) => relationClass.relation !== null)
  const repeats = countFacts([...known.slice(0, open.length), ...unknown]) - decisions.length
  const strangers = outcomes
    .filter(({ passageId }) => passageId > 0)
    .flatMap((outcome) => {
      const stranger = [outcome.entities.first, outcome.entities.second].find(({ isStranger }) => isStranger)
      return stranger ? toDecisions(outcome).map(() => stranger.name) : []
    })
  const untested = byDocument.get('untested') ?? []
  const retold = open.filter((document) => byDocument.get(document)?.some(({ hasOtherText }) => hasOtherText))
  const warnings = [
    unknown[0] &&
      `Counted as false, as DocRED’s and CDR’s scorers do: ${plural(countFacts(unknown), 'fact')} of ${plural(unknown.length, 'document')} that the project lacks, such as “${unknown[0].unknownName}”.`,
    strangers[0] !== undefined &&
      `Counted as false: ${plural(strangers.length, 'fact')} about an entity that the gold document lacks, such as “${strangers[0]}”.`,
    repeats > 0 && `Counted once: ${plural(repeats, 'fact')} that the file repeats.`,
    untested[0] &&
      `Passed over ${plural(untested.length, 'document')} that the project does not test on, such as “${untested[0].name}”.`,
    retold[0] &&
      `The file has another text for ${plural(retold.length, 'test document')}, such as “${retold[0].name}”. Their entities were matched by id or name, and their mentions are not scored.`,
  ]
  const facts = documents.flatMap((document) => document.facts ?? [])
  return {
    outcomes,
    predictions: [],
    unpaired: [],
    documents,
    byDocument: scoreByDocument(store, outcomes),
    said: facts,
    digested: facts.map((fact) => JSON.stringify([fact.first, classKey(fact), fact.second])),
    missing: countTestPairs(missing),
    skippedTestPairs: 0,
    confidences: answers.some((answer) => answer.facts.some(({ confidence }) => confidence !== undefined)),
    sealed: { pairs: countTestPairs(sealed), answered: countTestPairs(sealed.filter(isAnswered)) },
    unansweredWarning:
      missing[0] &&
      `The file says nothing of ${plural(missing.length, 'test document')}, such as “${missing[0].name}”: their facts are scored as missed.`,
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  }
}

/** A document is found by its text, or else by its title or id. */
function listAnswers(
  store: Store,
  { documents, results }: Predictions,
  tests: readonly TestDocument[],
): Answer[] {
  const getKey = (document: Pick<DocumentRecord, 'text'>) => textKey(document, getWhole(document))
  const byText = Map.groupBy(tests, getKey)
  const byName = new Map(
    tests
      .toReversed()
      .flatMap((test) => [[test.externalId ?? test.name, test] as const, [test.name, test] as const]),
  )
  const isInProject = createDocumentTest(store)
  const placeOther = (name: string, text?: string) => (isInProject(name, text) ? 'untested' : 'unknown')
  const taken = new Set<TestDocument>()

  const ofRecords = documents.map((record): Answer => {
    const name = record.name ?? record.id ?? ''
    const named = byName.get(record.id ?? name) ?? byName.get(name)
    const copies = byText.get(getKey(record)) ?? []
    // The training split may have a copy of a test document, under another name.
    const isOtherCopy =
      !named && isInProject(name) && copies.length > 0 && copies.every((copy) => taken.has(copy))
    const same = copies.find((copy) => copy === named) ?? copies.find((copy) => !taken.has(copy)) ?? copies[0]
    const test = isOtherCopy ? undefined : (same ?? named)
    if (test) taken.add(test)
    const place =
      same && createPlacer({ ...getWhole(record), text: record.text }, { ...getWhole(same), text: same.text })
    const align = test ? createEntityAligner(record, test, place) : (entity: EntityReference) => entity
    return {
      name,
      document: test ?? placeOther(record.id ?? name, record.text),
      facts: listAssertions(record).map((assertion) => ({
        first: align(assertion.head),
        relation: assertion.relation,
        second: align(assertion.tail),
        confidence: getConfidence(assertion),
      })),
      text: test && place && { record, documentId: test.id, place },
      hasOtherText: !same,
    }
  })

  const ofResults = [...Map.groupBy(results, ({ title }) => title)].map(([name, own]): Answer => {
    const test = byName.get(name)
    const findVertex = test && createVertexFinder(store, test)
    const refer = (index: number) =>
      findVertex?.(index) ?? { name: `entity ${index}`, id: `${name}#entity ${index}` }
    return {
      name,
      document: test ?? placeOther(name),
      facts: own.map(({ h_idx, r, t_idx, score }) => ({
        first: refer(h_idx),
        relation: r,
        second: refer(t_idx),
        confidence: score ?? undefined,
      })),
    }
  })
  return [...ofRecords, ...ofResults]
}
