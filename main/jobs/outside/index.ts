/** Keeping another system's predictions of the test pairs as a run, which has no weights. */
import { hash } from 'node:crypto'
import { basename, parse } from 'node:path'
import type { DocumentRecord } from '../../../shared/corpus.ts'
import { fileError, RelataError, type Problem } from '../../../shared/errors.ts'
import { score } from '../../../shared/metrics/scores.ts'
import type { WorkContext } from '../../../shared/progress.ts'
import { noRelation, verdictKey, type Relation, type Verdict } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import type { OutsideRun } from '../../../shared/views/comparison.ts'
import { outsideModel } from '../../../shared/views/scores.ts'
import { readAnswers, type Answer } from '../../formats/answers.ts'
import { readGold } from '../../store/gold.ts'
import { findRelation, readRelations, updateVerdict } from '../../store/relations.ts'
import { keepRun, runWithId } from '../../store/runs.ts'
import { readSettings } from '../../store/settings.ts'
import { Store } from '../../store/store.ts'
import { trialOf } from '../evaluation.ts'
import { hasDirection, isAnswers } from '../tasks/score.ts'
import { formatFor, readSource, sourcesOf } from '../tasks/sources.ts'
import { matchById } from './by-id.ts'
import { matchByText } from './by-text.ts'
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
  const relations = readRelations(store)
  const { negativeLabel, directionSuffix } = readSettings(store)

  progress({ stage: `Reading ${basename(file)}` })
  const match = await readPredictions(input, (answer) =>
    directionSuffix ? lacksDirection(answer, relations) : undefined,
  )
  progress({ stage: 'Matching the test pairs' })
  const { test, documents } = store.reading(() => {
    const { test } = readGold(store)
    if (test.length === 0) throw noTestPairs()
    return { test, documents: documentsWithTests(store, test) }
  })
  const { verdicts, warnings } = match(documents)

  const judged = test.map((pair) => {
    const said = verdicts.get(pair.pairId) ?? noRelation
    const verdict = said.relation === negativeLabel ? noRelation : updateVerdict(relations, said)
    return { ...pair, verdict, confidence: 1 }
  })
  const said = judged.map(({ verdict }) => verdict)
  const strangers = checkRelations(file, said, relations)
  const missing = test.length - verdicts.size
  const run = {
    model: outsideModel,
    settings: { name, file: basename(file), missing },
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

/** Reads the file, and gives the way to match it. A score over part of a file would mislead, so any fault refuses it. */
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
    if (!source.inFolder && isAnswers(reader)) {
      const answers = await readAnswers(file, { encoding }, check)
      return (documents) => matchById(file, answers, documents)
    }
    for await (const item of readSource(source, reader, { encoding, problem }))
      if (item.kind === 'document') predicted.push(item.document)
  }
  return (documents) => matchByText(file, predicted, documents)
}

/** Taken for (e1,e2), a bare name would be wrong half of the time. */
function lacksDirection(answer: Answer, relations: readonly Relation[]): string | undefined {
  const relation = findRelation(relations, answer.verdict.relation ?? '')
  return relation && !relation.symmetric && !hasDirection(answer)
    ? `"${answer.label}" needs a direction, (e1,e2) or (e2,e1), as in the project's labels.`
    : undefined
}

/** A system may know more relations than the project, but one that shares none spells them otherwise. */
function checkRelations(file: string, said: readonly Verdict[], relations: readonly Relation[]): string[] {
  const names = said.flatMap(({ relation }) => relation ?? [])
  const strangers = names.filter((name) => !findRelation(relations, name))
  const [stranger] = strangers
  if (stranger === undefined) return []
  if (strangers.length === names.length)
    throw fileError({
      file,
      cause: `none of its labels, such as "${stranger}", is one of the project's relations, such as "${relations[0]?.name ?? ''}".`,
    })
  return [
    `The project lacks the relation of ${plural(strangers.length, 'answer')}, such as "${stranger}": scored as wrong.`,
  ]
}
