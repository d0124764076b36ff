/** Interrupted training. Each has a folder in the user's cache, with its plan, its examples and its latest checkpoint. */
import { hash, randomBytes } from 'node:crypto'
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { RelataError } from '../../../shared/errors.ts'
import type { UnfinishedRun } from '../../../shared/views/scores.ts'
import { writeWholeFile } from '../../disk/drafts.ts'
import { cachePath } from '../../language/cache.ts'
import type { Checkpoints, Example } from '../../models/learner.ts'
import type { RelationBinding } from '../../store/runs/run-relations.ts'
import { checkpointsIn } from './checkpoints.ts'

export interface Plan extends Omit<UnfinishedRun, 'seconds'> {
  /** The start time in milliseconds, shifted to leave out the time for which it was stopped. */
  readonly started: number
  /** The encoder to fine-tune as the run's tagger, or `none`. */
  readonly tagger?: string
  /** How many silver pairs follow the labelled ones among its examples. */
  readonly silverPairs?: number
  /** How many assertions it learns from. Left out if it learns from labels alone. */
  readonly assertions?: number
  /** The relations that its examples name, which may be renamed or merged before it ends. An old checkpoint lacks them. */
  readonly bindings?: readonly RelationBinding[]
  /** The examples are saved too, because the project's labels may change before training resumes. */
  readonly examples: readonly Example[]
  /** The examples of the development split to stop early and set thresholds on. */
  readonly tuningExamples?: readonly Example[]
}

const files = {
  plan: 'plan.json',
  examples: 'examples.json',
  tuningExamples: 'development.json',
  checkpoint: 'checkpoint.safetensors',
}

const getFolder = (project: string, id = '') =>
  cachePath('training', hash('sha256', project).slice(0, 16), id)

export const newPlan = (plan: Omit<Plan, 'id'>): Plan => ({ id: randomBytes(4).toString('hex'), ...plan })

/** A whole document would be written again for each of its pairs, and no model that keeps checkpoints reads it. */
const omitWholeDocuments = (key: string, value: unknown) => (key === 'entities' ? undefined : value)

/** The plan is written with the first checkpoint, so a fit that needs none leaves nothing behind. */
export function getCheckpoints(
  project: string,
  { examples, tuningExamples = [], ...plan }: Plan,
): Checkpoints {
  const folder = getFolder(project, plan.id)
  return checkpointsIn(join(folder, files.checkpoint), () => {
    mkdirSync(folder, { recursive: true })
    const write = (name: string, some: readonly Example[]) =>
      writeFileSync(join(folder, name), JSON.stringify(some, omitWholeDocuments), { flush: true })
    if (!existsSync(join(folder, files.checkpoint))) {
      write(files.examples, examples)
      if (tuningExamples.length > 0) write(files.tuningExamples, tuningExamples)
    }
    writeWholeFile(join(folder, files.plan), [JSON.stringify(plan)])
  })
}

/** Lists the training that can be resumed, the latest first. */
export const listUnfinished = (project: string): UnfinishedRun[] =>
  readSavedPlans(project).map(({ bindings: _bindings, ...run }) => run)

function readSavedPlans(project: string) {
  return globSync(join('*', files.checkpoint), { cwd: getFolder(project) })
    .map((checkpoint) => {
      const folder = getFolder(project, dirname(checkpoint))
      const plan = JSON.parse(readFileSync(join(folder, files.plan), 'utf8')) as Omit<
        Plan,
        'examples' | 'tuningExamples'
      >
      return { ...plan, saved: statSync(join(folder, files.checkpoint)).mtimeMs }
    })
    .sort((a, b) => b.saved - a.saved)
    .map(({ started, saved, ...plan }) => ({ ...plan, seconds: Math.max(0, saved - started) / 1000 }))
}

export function readPlan(project: string, id: string): Plan {
  const unfinished = readSavedPlans(project).find((plan) => plan.id === id)
  if (!unfinished) throw new RelataError('not-found', `The project has no unfinished training "${id}".`)
  const { seconds, ...plan } = unfinished
  const locate = (name: string) => join(getFolder(project, id), name)
  const read = (name: string) => JSON.parse(readFileSync(locate(name), 'utf8')) as Example[]
  const tuningExamples = existsSync(locate(files.tuningExamples)) ? read(files.tuningExamples) : []
  return { ...plan, examples: read(files.examples), tuningExamples, started: Date.now() - 1000 * seconds }
}

export function discardPlan(project: string, id: string): void {
  // The id becomes part of a path.
  if (/^\w+$/.test(id)) rmSync(getFolder(project, id), { recursive: true, force: true })
}
