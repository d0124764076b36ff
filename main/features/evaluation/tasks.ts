/** The tasks of evaluation that run in job processes. */
import { Store } from '../../store/store.ts'
import { compareRuns } from './comparison/compare.ts'
import { refuseMixedRuns } from './comparison/outcomes.ts'
import { writeReport } from './report/report.ts'
import { sliceRun } from './comparison/slices.ts'
import { addOutsideRun } from './outside/index.ts'
import { scoreBags } from './bags/score.ts'
import { episodesTasks } from './episodes/tasks.ts'
import { experimentsTasks } from './experiments/tasks.ts'
import { reportRunFromText } from './from-text/score.ts'
import { scoreFiles } from './score-files.ts'
import { scoresScreenTasks } from './screen-tasks.ts'

/** Wraps work as a task that sees one state of the project, whatever is written meanwhile. */
const reading =
  <Input, Result>(work: (store: Store, input: Input) => Result) =>
  (input: Input & { readonly project: string }) => {
    using store = new Store(input.project).freeze()
    return work(store, input)
  }

export const evaluationTasks = {
  ...experimentsTasks,
  ...episodesTasks,
  ...scoresScreenTasks,
  scoreBags,
  scoreFiles,
  reportRunFromText,
  addOutsideRun,
  compareRuns: reading((store, input: Parameters<typeof compareRuns>[1]) => {
    refuseMixedRuns(store, [input.runId, input.againstId])
    return compareRuns(store, input)
  }),
  sliceRun: reading(sliceRun),
  writeReport,
}
