/** Work on files alone, with no project. */
import type { JobRunner } from '../jobs/runner.ts'
import type { ParseInput } from '../jobs/tasks/parse.ts'
import type { ScoreInput } from '../jobs/tasks/score.ts'

export const scoreFiles = (jobs: JobRunner, input: ScoreInput) => jobs.run(null, 'scoreFiles', input)

export const parseFile = (jobs: JobRunner, input: ParseInput) =>
  jobs.run({ kind: 'analyse', title: 'Parsing' }, 'parseFile', input)
