/** Keeping another system's predictions of the test pairs as a run, which has no weights. */
import { hash } from 'node:crypto'
import { basename, parse } from 'node:path'
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { fileError, RelataError, type Problem } from '../../../../shared/errors.ts'
import { score } from '../../../../shared/metrics/scores.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { noRelation, classKey } from '../../../../shared/relations.ts'
import { outsideModel } from '../../../../shared/run-details.ts'
import type { OutsideRun } from '../../../../shared/views/comparison.ts'
import { describeUnpaired } from '../../../../shared/views/scores.ts'
import { isAnswerTable, readAnswerTable } from '../../../formats/answer-table.ts'
import type { Answer } from '../../../formats/answers.ts'
import { readSealed, readTestGold, type GoldPair } from '../../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../../store/labels/overlap.ts'
import { bindRelations } from '../../../store/runs/run-relations.ts'
import { keepRun, runWithId } from '../../../store/runs/runs.ts'
import { testPassageFinder } from '../../../store/runs/unpaired-predictions.ts'
import { Store } from '../../../store/store.ts'
import { asDecisions, countRelated, toDecisions, toScoredItem } from '../scoring.ts'
import { isAnswers } from '../score-files.ts'
import { formatFor, readSource, listSources } from '../../corpus/import/sources.ts'
import { matchById } from './by-id.ts'
import { matchByText } from './by-text.ts'
import { listLabels } from './labels.ts'
import { documentsWithTests, type Matched, type ProjectDocument } from './matching.ts'

export interface OutsideInput {
  readonly project: string
  /** A file, or a folder of them. */
  readonly file: string
  readonly name?: string
  readonly format?: string
  readonly encoding?: string
}

export async function addOutsideRun(input: OutsideInput, { progress }: WorkContext): Promise<OutsideRun> {
  const { file, name = parse(file).name } = input
  using store = new Store(input.project)
  const { labels, bindings } = store.reading(() => ({
    labels: listLabels(store, file),
    bindings: bindRelations(store),
  }))

  progress({ stage: `Reading ${basename(file)}` })
  const match = await readPredictions(input, labels.lacksDirection)
  progress({ stage: 'Matching the test pairs' })
  const [test, sealed] = store.reading(() => [readTestGold(store).test, readSealed(store)] as const)
  if (test.length + sealed.length === 0) throw noTestPairs()
  const sealedIds = new Set(sealed.map(({ pairId }) => pairId))
  const { answers, warnings, ...matched } = match(documentsWithTests(store, [...test, ...sealed]), sealedIds)
  const countAnswered = (pairs: readonly GoldPair[]) =>
    pairs.filter(({ pairId }) => answers.has(pairId)).length
  const sealedAnswers = countAnswered(sealed)

  const decide = (pair: GoldPair) => {
    const said = (answers.get(pair.pairId) ?? []).map(({ relationClass, confidence = 1 }) => ({
      relationClass: labels.translate(relationClass),
      confidence,
    }))
    return { ...pair, ...asDecisions(said) }
  }
  const answered = test.map(decide)
  // The answers to sealed pairs are kept for a use of the seal. No figure below rests on them.
  const predictions = [...answered, ...(sealedAnswers > 0 ? sealed.map(decide) : [])].flatMap((pair) =>
    toDecisions(pair).map((decision) => ({
      ...decision,
      pairId: pair.pairId,
      unanswered: !answers.has(pair.pairId),
    })),
  )
  const unpaired = distinct(
    matched.unpaired.map((each) => ({ ...each, relationClass: labels.translate(each.relationClass) })),
  )
  const said = [...predictions, ...unpaired].map(({ relationClass }) => relationClass)
  const unknownWarnings = labels.warnOfUnknownRelations(said)
  const findOpenPassage = testPassageFinder(store, 'open')
  const openUnpaired = unpaired.filter(({ sentenceId }) => findOpenPassage(sentenceId) !== undefined)
  const falsePositives = openUnpaired.map(({ relationClass }) => ({
    gold: [noRelation],
    predicted: [relationClass],
    group: 0,
    unpaired: true,
  }))
  const missing = test.length - countAnswered(test)
  const confidences = answers
    .values()
    .flatMap((own) => own)
    .some(({ confidence }) => confidence !== undefined)
  const run = {
    model: outsideModel,
    settings: {},
    outside: {
      name,
      file: basename(file),
      missing,
      confidences,
      warnings: [...warnings, ...unknownWarnings],
    },
    seed: 0,
    fingerprint: hash('sha256', said.map(classKey).join('\n')).slice(0, 12),
    at: new Date().toISOString(),
    seconds: 0,
    trainPairs: 0,
    silverPairs: 0,
    assertions: null,
    converged: true,
    calibrated: false,
    testPairs: test.length,
    testRelations: countRelated(test),
    skippedTestPairs: countSkippedTestPairs(store),
    scores: score([...answered.map(toScoredItem), ...falsePositives], { countOther: false }),
  }
  const runId = keepRun(store, run, predictions, new Uint8Array(), { bindings, unpaired })
  return {
    ...runWithId(store, runId),
    missing,
    unpaired: openUnpaired.length,
    sealed: { pairs: sealed.length, answered: sealedAnswers },
    warnings: [
      matched.unansweredWarning ?? [],
      ...warnings,
      describeUnpaired(openUnpaired.length) ?? [],
      ...unknownWarnings,
    ].flat(),
  }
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

/**
 * Reads the predictions, refusing the file at any fault. Returns a function that matches them to the project's
 * documents.
 */
async function readPredictions(
  { file, format, encoding }: OutsideInput,
  check: (answer: Answer) => string | undefined,
): Promise<(documents: readonly ProjectDocument[], sealed: ReadonlySet<number>) => Matched> {
  const problem = (found: Problem) => {
    throw fileError(found)
  }
  const predicted: DocumentRecord[] = []
  for (const source of await listSources({ paths: [file], format })) {
    const reader = await formatFor(source.path, { format, encoding })
    const holdsAnswers =
      isAnswers(reader) || (reader.id === 'csv' && (await isAnswerTable(source.path, { encoding })))
    if (holdsAnswers && !source.inFolder) {
      const answers = await readAnswerTable(file, { encoding }, check)
      return (documents, sealed) => matchById(file, answers, documents, sealed)
    }
    for await (const item of readSource(source, reader, { encoding, problem }))
      if (item.kind === 'document') predicted.push(item.document)
  }
  return (documents, sealed) => matchByText(file, predicted, documents, sealed)
}
