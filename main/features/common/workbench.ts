/** The main process's handle on a long-lived job behind the Facts, Patterns and Graph screens. */
import { graphTopics } from '../../../shared/api/graph.ts'
import type { Topic } from '../../../shared/api/index.ts'
import type { Launch } from '../../jobs/child.ts'
import type { TaskInput, TaskResult, Tasks } from '../tasks.ts'
import type { WorkbenchTask } from './workbench-tasks.ts'
import { WarmJob } from '../../jobs/warm.ts'

/**
 * Sends requests to the job that re-ranks facts, previews rules and compares paths. Each request carries revision
 * numbers, by which the job knows when its caches are out of date.
 */
export class Workbench {
  readonly #project: string
  readonly #job: WarmJob<Tasks>
  readonly #waiting = new Map<string, Promise<unknown>>()
  #last: Promise<unknown> = Promise.resolve()
  #revisions = { corpus: 0, labels: 0, facts: 0 }

  constructor(project: string, launch: Launch) {
    this.#project = project
    this.#job = new WarmJob(launch)
  }

  notice(topics: readonly Topic[]): void {
    const corpus = Number(topics.includes('corpus') || topics.includes('schema'))
    const labels = Number(corpus > 0 || topics.includes('labels'))
    const facts = Number(topics.some((topic) => graphTopics.includes(topic)))
    const last = this.#revisions
    this.#revisions = {
      corpus: last.corpus + corpus,
      labels: last.labels + labels,
      facts: last.facts + facts,
    }
  }

  /**
   * Requests run one at a time. Equal requests that are still waiting share one answer, so fast typing builds no
   * backlog.
   */
  ask<Name extends WorkbenchTask>(
    task: Name,
    input: Omit<TaskInput<Name>, 'project' | 'revisions'>,
  ): Promise<TaskResult<Name>> {
    const key = JSON.stringify([task, input])
    const send = () => {
      this.#waiting.delete(key)
      return this.#job.ask(task, { ...input, project: this.#project, revisions: this.#revisions })
    }
    if (!this.#waiting.has(key)) this.#waiting.set(key, (this.#last = this.#last.then(send, send)))
    return this.#waiting.get(key) as Promise<TaskResult<Name>>
  }

  close(): Promise<void> {
    return this.#job.close()
  }
}
