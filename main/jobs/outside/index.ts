/** Keeping another system's predictions of the test pairs as a run, which has no weights. */
import { hash } from 'node:crypto'
import { basename, parse } from 'node:path'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { fileError, RelataError, type Problem } from '../../../shared/errors.ts'
import { score } from '../../../shared/metrics/scores.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { noRelation, verdictKey } from '../../../shared/relations.ts'
import type { OutsideRun } from '../../../shared/views/comparison.ts'
import { outsideModel } from '../../../shared/views/scores.ts'
import { isAnswerTable, readAnswerTable } from '../../formats/answer-table.ts'
import type { Answer } from '../../formats/answers.ts'
import { readGold } from '../../store/gold.ts'
import { keepRun, runWithId } from '../../store/runs.ts'
import { Store } from '../../store/store.ts'
import { trialOf } from '../evaluation.ts'
import { isAnswers } from '../tasks/score.ts'
import { formatFor, readSource, sourcesOf } from '../tasks/sources.ts'
import { matchById } from './by-id.ts'
import { matchByText } from './by-text.ts'
import { labelsOf } from './labels.ts'
import { documentsWithTests, type Matched } from './matching.ts'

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
  const labels = labelsOf(store, file)

  progress({ stage: `Reading ${basename(file)}` })
  const match = await readPredictions(input, labels.lacksDirection)
  progress({ stage: 'Matching the test pairs' })
  const { test, documents } = store.reading(() => {
    const { test } = readGold(store)
    if (test.length === 0) throw noTestPairs()
    return { test, documents: documentsWithTests(store, test) }
  })
  const { answers, warnings } = match(documents)

  const judged = test.map((pair) => {
    const { verdict = noRelation, confidence = 1 } = answers.get(pair.pairId) ?? {}
    return { ...pair, verdict: labels.translate(verdict), confidence }
  })
  const said = judged.map(({ verdict }) => verdict)
  const strangers = labels.warnOfStrangers(said)
  const missing = test.length - answers.size
  const confidences = answers.values().some(({ confidence }) => confidence !== undefined)
  const run = {
    model: outsideModel,
    settings: { name, file: basename(file), missing, confidences },
    seed: 0,
    fingerprint: hash('sha256', said.map(verdictKey).join('\n')).slice(0, 12),
    at: new Date().toISOString(),
    seconds: 0,
    trainPairs: 0,
    testPairs: test.length,
    scores: score(judged.map(trialOf), { countOther: false }),
  }
  const runId = keepRun(store, run, judged, new Uint8Array())
  return { ...runWithId(store, runId), missing, warnings: [...warnings, ...strangers] }
}

const noTestPairs = () =>
  new RelataError(
    'bad-input',
    'The project has no labelled test pair to score on: label some, or import a labelled file as the test split.',
  )

/** Reads the file, which any fault refuses, and gives the way to match it. */
async function readPredictions(
  { file, format, encoding }: OutsideInput,
  check: (answer: Answer) => string | undefined,
): Promise<(documents: readonly DocumentRecord[]) => Matched> {
  const problem = (found: Problem) => {
    throw fileError(found)
  }
  const predicted: DocumentRecord[] = []
  for (const source of await sourcesOf({ paths: [file], format })) {
    const reader = await formatFor(source.path, { format, encoding })
    const holdsAnswers =
      isAnswers(reader) || (reader.id === 'csv' && (await isAnswerTable(source.path, { encoding })))
    if (holdsAnswers && !source.inFolder) {
      const answers = await readAnswerTable(file, { encoding }, check)
      return (documents) => matchById(file, answers, documents)
    }
    for await (const item of readSource(source, reader, { encoding, problem }))
      if (item.kind === 'document') predicted.push(item.document)
  }
  return (documents) => matchByText(file, predicted, documents)
}
