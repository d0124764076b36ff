import { Store } from '../../store/store.ts'
import { compareRuns } from '../comparison/compare.ts'
import { writeReport } from '../comparison/report.ts'
import { sliceRun } from '../comparison/slices.ts'
import { addOutsideRun } from '../outside/index.ts'

/** A task that reads one state of a project. */
const reading =
  <Input, Result>(work: (store: Store, input: Input) => Result) =>
  (input: Input & { readonly project: string }) => {
    using store = new Store(input.project).freeze()
    return work(store, input)
  }

export const comparisonTasks = {
  addOutsideRun,
  compareRuns: reading(compareRuns),
  sliceRun: reading(sliceRun),
  writeReport,
}
