/** Scores as the text that the command line prints. */
import { formatPercent } from '../../../../shared/metrics/semeval.ts'
import type { Estimate, KeptPrf, KeptScores } from '../../../../shared/metrics/types.ts'
import { stages } from '../../../../shared/metrics/stages.ts'
import {
  listDocumentScores,
  titleDocumentScores,
  type DocumentScores,
} from '../../../../shared/views/by-document.ts'
import {
  describeExtractionShortfall,
  describeOwnMentions,
  describeSkippedSentences,
  scoreNames,
  shownExtraction,
  type ExtractionScores,
} from '../../../../shared/views/extraction.ts'
import {
  describeSkipped,
  shownScores,
  tooFewTestPairs,
  type RunView,
} from '../../../../shared/views/scores.ts'
import { paragraphs, table } from '../../output.ts'

export const prfCells = ({ precision, recall, f1 }: KeptPrf): string[] =>
  [precision, recall, f1].map((figure) => (figure === null ? '' : formatPercent(figure)))

export const f1Cells = (scores: KeptScores | null) =>
  scores ? [scores.halfDirected.micro.f1, scores.halfDirected.macro.f1].map(formatPercent) : ['', '']

export const scoreTable = (scores: KeptScores): string =>
  table(
    (['directed', 'undirected', 'halfDirected'] as const).flatMap((direction) =>
      (['micro', 'macro'] as const).map((average) => [
        direction,
        average,
        ...prfCells(scores[direction][average]),
      ]),
    ),
    ['', '', 'Precision', 'Recall', 'F1'],
  )

export const estimateColumns = ['Precision', 'Recall', 'F1', '95% interval']
export const estimateCells = (estimate: Estimate) => [
  ...prfCells(estimate),
  [estimate.low, estimate.high].map(formatPercent).join('–'),
]

export function documentScoresText(scores: DocumentScores): string {
  const rows = listDocumentScores(scores).map((row) => [
    row.name,
    row.gold.toLocaleString('en'),
    ...estimateCells(row),
  ])
  return `${titleDocumentScores(scores)}:\n${table(rows, ['', 'Gold facts', ...estimateColumns])}`
}

/** A run's scores with what they leave out, or why it has none. */
export function runScoresText(run: Omit<RunView, 'id'>): string {
  const scores = shownScores(run)
  return paragraphs(
    scores ? `Given the entities:\n${scoreTable(scores)}` : tooFewTestPairs,
    scores && run.byDocument && documentScoresText(run.byDocument),
    run.outside && describeOwnMentions(run.extraction, run.byDocument !== undefined),
    describeSkipped(run.skippedTestPairs),
    run.extraction ? extractionText(run.extraction) : undefined,
  )
}

/** A run's entity F1 and its F1 from text. */
export function extractionCells({ extraction }: RunView): string[] {
  const { entities, fromText } = shownExtraction(extraction)
  return [entities, fromText].map((estimate) => (estimate ? formatPercent(estimate.f1) : ''))
}

function extractionText(scores: ExtractionScores): string {
  const { entities, fromText, strict, boundaries } = shownExtraction(scores)
  const named = {
    Entities: entities,
    Facts: fromText,
    [scoreNames.strict]: strict,
    [scoreNames.boundaries]: boundaries,
  }
  const rows = Object.entries(named).flatMap(([name, estimate]) =>
    estimate ? [[name, ...estimateCells(estimate)]] : [],
  )
  const listByStage = (counts: ExtractionScores['missed']) =>
    stages.map((stage) => `${stage} ${counts[stage].toLocaleString('en')}`).join(', ')
  return paragraphs(
    entities ? `From bare text:\n${table(rows, ['', ...estimateColumns])}` : undefined,
    fromText
      ? `Missed facts by stage: ${listByStage(scores.missed)}.\nFalse facts by stage: ${listByStage(scores.false)}.`
      : describeExtractionShortfall(scores),
    describeSkippedSentences(scores),
  )
}
