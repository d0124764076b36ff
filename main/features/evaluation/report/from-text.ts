/** The runs' scores from bare text, as they were measured when each was made. */
import { stages } from '../../../../shared/metrics/stages.ts'
import { prf } from '../../../../shared/metrics/tally.ts'
import { plural } from '../../../../shared/text.ts'
import {
  describeSkippedSentences,
  extractionKeys,
  scoreNames,
  shownExtraction,
  stageNames,
} from '../../../../shared/views/extraction.ts'
import type { Provenance, ReportSection } from '../../../../shared/views/report-sections.ts'
import { titleOfRun, type RunView } from '../../../../shared/views/scores.ts'
import { intervals, scoreCells, scoreColumns, whiskers } from './captions.ts'

const metrics = {
  entities: 'micro F1 of mentions found in bare text, by exact span and type',
  fromText: 'micro F1 of facts found in bare text, by relation and both names',
  strict: 'micro F1 of relations found in bare text, by relation, both exact spans and both types',
  boundaries:
    'micro F1 of relations found in bare text, by relation and both exact spans, whatever their types',
}

const tables = {
  fromText: { id: 'runs-from-text', gold: 'Gold facts' },
  strict: { id: 'runs-strict', gold: 'Gold relations' },
  boundaries: { id: 'runs-boundaries', gold: 'Gold relations' },
  entities: { id: 'runs-entities', gold: 'Gold mentions' },
}

const describeRuns = (runs: readonly RunView[], key: keyof typeof metrics): Provenance => ({
  metric: metrics[key],
  split: 'checked test sentences, as they were when the run was made',
  seeds: [...new Set(runs.flatMap(({ seed, outside }) => (outside ? [] : seed)))],
  fingerprint: `training ${[...new Set(runs.map(({ fingerprint }) => fingerprint))].join(', ')}`,
})

/** A table for each of the four scores, with the runs that have it. */
export function fromTextSections(runs: readonly RunView[]): ReportSection[] {
  return extractionKeys.flatMap((key) => {
    const scored = runs.filter(({ extraction }) => shownExtraction(extraction)[key])
    if (scored.length === 0) return []
    return {
      id: tables[key].id,
      title: scoreNames[key],
      provenance: describeRuns(scored, key),
      columns: ['Run', 'Sentences', tables[key].gold, ...scoreColumns],
      rows: scored.map((run) => [
        titleOfRun(run),
        run.extraction?.[key === 'entities' ? 'sentences' : 'factSentences'] ?? null,
        run.extraction?.[key]?.gold ?? null,
        ...scoreCells(run.extraction?.[key]),
      ]),
      drawing: { ...whiskers, x: 'Run' },
      note: intervals,
    }
  })
}

/** One run's errors by stage, and its entity F1 by type. */
export function runFromTextSections(run: RunView): ReportSection[] {
  const scores = run.extraction
  const { entities, fromText } = shownExtraction(scores)
  if (!scores || !entities) return []
  const types: ReportSection = {
    id: `run-${run.id}-entity-types`,
    title: `${titleOfRun(run)}: Entity F1 by type`,
    provenance: describeRuns([run], 'entities'),
    columns: ['Type', 'In gold', 'Predicted', 'Precision', 'Recall', 'F1'],
    rows: scores.types.map((row) => [row.type, row.gold, row.predicted, ...scoreCells(prf(row)).slice(0, 3)]),
  }
  if (!fromText) return [types]
  const losses: ReportSection = {
    id: `run-${run.id}-stages`,
    title: `${titleOfRun(run)}: Where facts are lost`,
    provenance: describeRuns([run], 'fromText'),
    columns: ['Stage', 'Missed facts', 'False facts'],
    rows: stages.map((stage) => [stageNames[stage], scores.missed[stage], scores.false[stage]]),
    note: [
      `Of ${plural(scores.fromText?.gold ?? 0, 'gold fact')}. An error counts at the first stage that went wrong.`,
      describeSkippedSentences(scores) ?? [],
    ]
      .flat()
      .join(' '),
  }
  return [losses, types]
}
