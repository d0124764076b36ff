/** The questions of the Scores screen that read all the test gold. A warm job answers them, so the window never waits. */
import type { Cell } from '../../../shared/metrics/scores.ts'
import type { Breakdown, ScoredExcerpt } from '../../../shared/views/scores.ts'
import { readSealed, readTestGold } from '../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../store/labels/overlap.ts'
import { sealedPassages } from '../../store/labels/seal.ts'
import { runWithId } from '../../store/runs/runs.ts'
import { countTestPairs, readTestDocuments } from '../../store/runs/test-documents.ts'
import { readSettings } from '../../store/settings.ts'
import { Store } from '../../store/store.ts'
import { scoreByDocument } from './by-document/scores.ts'
import { computeDifferences } from './comparison/compare.ts'
import { listLackingAnswers } from './experiments/sealed-scores.ts'
import { readSealedSet } from './experiments/sealed-sets.ts'
import { judgeRun, toScoredExcerpt } from './run-outcomes.ts'
import { computeBreakdown, inCell, isOfEntities } from './scoring.ts'

interface RunRequest {
  readonly project: string
  readonly runId: number
}

/** Reads one state of a project. The job keeps no connection between questions, so no answer can be stale. */
function readProject<Result>(project: string, read: (store: Store) => Result): Result {
  using store = new Store(project)
  return store.reading(() => read(store))
}

function scoreRun({ project, runId }: RunRequest): Breakdown {
  const { outcomes, counts, metric, byDocument } = readProject(project, (store) => {
    const gold = readTestGold(store)
    const run = runWithId(store, runId)
    const outcomes = judgeRun(store, runId, gold)
    return {
      outcomes,
      byDocument: run.byDocument && scoreByDocument(store, outcomes.filter(isOfEntities)),
      counts: {
        trainPairs: run.trainPairs,
        disputed: gold.disputed,
        skippedTestPairs: countSkippedTestPairs(store),
      },
      metric: readSettings(store).metric,
    }
  })
  return { ...computeBreakdown(outcomes, counts, metric), byDocument }
}

const listRunCell = ({
  project,
  runId,
  offset,
  limit,
  ...cell
}: RunRequest & Cell & { offset: number; limit: number }): ScoredExcerpt[] =>
  readProject(project, (store) =>
    inCell(judgeRun(store, runId, readTestGold(store)), cell)
      .slice(offset, offset + limit)
      .map((outcome) => toScoredExcerpt(store, outcome)),
  )

const listRunDifferences = (request: RunRequest & Parameters<typeof computeDifferences>[1]) =>
  readProject(request.project, (store) => computeDifferences(store, request))

const countSealed = ({ project }: { project: string }) =>
  readProject(project, (store) => ({
    passages: sealedPassages(store).size,
    pairs: Math.max(readSealed(store).length, countTestPairs(readTestDocuments(store, 'sealed'))),
  }))

const checkSealedAnswers = ({ project, runIds }: { project: string; runIds: readonly number[] }) =>
  readProject(project, (store) =>
    runIds.flatMap((runId) => listLackingAnswers(store, [runId], readSealedSet(store, [runId]))),
  )

export const scoresScreenTasks = {
  checkSealedAnswers,
  scoreRun,
  listRunCell,
  listRunDifferences,
  countSealed,
}
