import type { Progress } from '../../shared/progress.ts'
import type { JobKind, JobStatus } from '../../shared/views/project.ts'
import type { Launch } from './child.ts'
import { JobProcess } from './process.ts'
import type { TaskInput, TaskName, TaskResult } from './tasks/index.ts'

/** How a job is listed. One without a title is housekeeping, and is not listed. */
export type JobTitle = { readonly kind: JobKind; readonly title: string } | null

interface Job {
  readonly id: number
  readonly title: JobTitle
  readonly processes: readonly JobProcess[]
  readonly progress: (Progress | undefined)[]
}

/** Long work gives way to labelling, and to the short jobs that somebody is waiting for. */
const unhurried: readonly TaskName[] = [
  'analyse',
  'applyRun',
  'backUp',
  'fillCurve',
  'readAhead',
  'resume',
  'runExperiment',
  'scoreAllTerms',
  'scoreSealed',
  'train',
]

/** The running jobs, each in processes of its own. */
export class JobRunner {
  readonly launch: Launch
  readonly #onChange: (jobs: JobStatus[]) => void
  readonly #jobs = new Map<number, Job>()
  #lastId = 0

  constructor(launch: Launch, onChange: (jobs: JobStatus[]) => void) {
    this.launch = launch
    this.#onChange = onChange
  }

  list(): JobStatus[] {
    return [...this.#jobs.values()].flatMap(({ id, title, progress }) =>
      title ? [{ id, ...title, progress: combined(progress) }] : [],
    )
  }

  async run<Name extends TaskName>(
    title: JobTitle,
    task: Name,
    input: TaskInput<Name>,
  ): Promise<TaskResult<Name>> {
    const [result] = await this.runTogether(title, task, [input])
    return result as TaskResult<Name>
  }

  /** One job as several processes, one for each input. */
  async runTogether<Name extends TaskName>(
    title: JobTitle,
    task: Name,
    inputs: readonly TaskInput<Name>[],
  ): Promise<TaskResult<Name>[]> {
    const parts = inputs.map((input) => ({ input, child: new JobProcess(this.launch) }))
    return this.#perform(title, task, parts, { keep: false })
  }

  /** A job whose process stays up if it succeeds, with all that it has worked out. The caller ends it. */
  async runAndKeep<Name extends TaskName>(title: JobTitle, task: Name, input: TaskInput<Name>) {
    const child = new JobProcess(this.launch)
    const [result] = await this.#perform(title, task, [{ input, child }], { keep: true })
    return { child, result: result as TaskResult<Name> }
  }

  async #perform<Name extends TaskName>(
    title: JobTitle,
    task: Name,
    parts: readonly { readonly input: TaskInput<Name>; readonly child: JobProcess }[],
    { keep }: { keep: boolean },
  ): Promise<TaskResult<Name>[]> {
    const job: Job = {
      id: ++this.#lastId,
      title,
      processes: parts.map(({ child }) => child),
      progress: parts.map(() => undefined),
    }
    let isKept = false
    this.#jobs.set(job.id, job)
    this.#announce(job)
    try {
      const results = await Promise.all(
        parts.map(async ({ input, child }, index) => {
          if (unhurried.includes(task)) await child.request('yieldPriority', undefined)
          return child.request(task, input, (progress) => {
            job.progress[index] = progress
            this.#announce(job)
          })
        }),
      )
      isKept = keep
      return results
    } finally {
      if (!isKept) await Promise.all(job.processes.map((child) => child.end()))
      this.#jobs.delete(job.id)
      this.#announce(job)
    }
  }

  cancel(id: number): void {
    for (const child of this.#jobs.get(id)?.processes ?? []) child.cancel()
  }

  async cancelAll(): Promise<void> {
    const children = [...this.#jobs.values()].flatMap(({ processes }) => processes)
    for (const child of children) child.cancel()
    await Promise.all(children.map(({ ended }) => ended))
  }

  #announce({ title }: Job): void {
    if (title) this.#onChange(this.list())
  }
}

function combined(parts: readonly (Progress | undefined)[]): Progress | null {
  const first = parts.find((part) => part !== undefined)
  if (first?.fraction === undefined) return first ?? null
  return {
    ...first,
    fraction: parts.reduce((sum, part) => sum + (part?.fraction ?? 0), 0) / parts.length,
  }
}
