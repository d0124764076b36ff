/** Reading a file of predictions, which is refused at any fault. */
import type { DocumentRecord } from '../../../../shared/corpus.ts'
import { fileError, type Problem } from '../../../../shared/errors.ts'
import { isAnswerTable, readAnswerTable, type RatedAnswer } from '../../../formats/answer-table.ts'
import type { Answer } from '../../../formats/answers.ts'
import { firstLines, readFileSample } from '../../../formats/common/files.ts'
import { collect } from '../../../formats/common/records.ts'
import { isDocredResults, readDocredResults, type DocredResult } from '../../../formats/docred-results.ts'
import { pubtator } from '../../../formats/pubtator/index.ts'
import { findCitedArticle, readPubtatorPredictions } from '../../../formats/pubtator/predictions.ts'
import { formatFor, listSources, readSource } from '../../corpus/import/sources.ts'
import { isAnswers } from '../score-files.ts'

export interface PredictionFile {
  /** A file, or a folder of them. */
  readonly file: string
  readonly format?: string
  readonly encoding?: string
}

export interface Predictions {
  /** Given if the file is lines of an id and a label. It then has nothing else. */
  readonly answers?: readonly RatedAnswer[]
  readonly documents: readonly DocumentRecord[]
  readonly results: readonly DocredResult[]
}

interface Project {
  readonly checkAnswer: (answer: Answer) => string | undefined
  /** Finds the text of a document that has assertions, by its id or name. */
  readonly findText: (id: string) => string | undefined
}

/** How many lines are looked at for an article of the project, in a file that may be PubTator without its text. */
const linesSampled = 200

export async function readPredictions(
  { file, format, encoding }: PredictionFile,
  { checkAnswer, findText }: Project,
): Promise<Predictions> {
  const problem = (found: Problem) => {
    throw fileError(found)
  }
  const options = { encoding, problem }
  const mayBe = (id: string) => format === undefined || format === id
  const citesArticle = (line: string) => {
    const id = findCitedArticle(line)
    return id !== undefined && findText(id) !== undefined
  }
  const [documents, results]: [DocumentRecord[][], DocredResult[][]] = [[], []]
  for (const source of await listSources({ paths: [file], format })) {
    const { path } = source
    const fileStart = await readFileSample(path, encoding)
    if (mayBe('docred') && isDocredResults(fileStart)) {
      results.push(await readDocredResults(path, options))
      continue
    }
    const isPubtator = mayBe(pubtator.id) && firstLines(fileStart.text, linesSampled).some(citesArticle)
    const reader = isPubtator ? pubtator : await formatFor(path, { format, encoding })
    const holdsAnswers =
      isAnswers(reader) || (reader.id === 'csv' && (await isAnswerTable(path, { encoding })))
    if (holdsAnswers && !source.inFolder)
      return { answers: await readAnswerTable(file, { encoding }, checkAnswer), documents: [], results: [] }
    if (reader.id === pubtator.id) documents.push(await readPubtatorPredictions(path, options, findText))
    else {
      const items = await collect(readSource(source, reader, options))
      documents.push(items.flatMap((item) => (item.kind === 'document' ? [item.document] : [])))
    }
  }
  return { documents: documents.flat(), results: results.flat() }
}
