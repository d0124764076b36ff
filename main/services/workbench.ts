import type { Topic } from '../../shared/api/index.ts'
import type { Launch } from '../jobs/child.ts'
import type { TaskInput, TaskResult } from '../jobs/tasks/index.ts'
import type { WorkbenchTask } from '../jobs/tasks/workbench.ts'
import { WarmJob } from '../jobs/warm.ts'

/** The warm job that re-ranks facts, tries rules and compares paths. Each request says how far the project has moved on. */
export class Workbench {
  readonly #project: string
  readonly #job: WarmJob
  readonly #toRerank = new Set<string>()
  #revisions = { corpus: 0, labels: 0 }
  #reranking = false

  constructor(project: string, launch: Launch) {
    this.#project = project
    this.#job = new WarmJob(launch)
  }

  notice(topics: readonly Topic[]): void {
    const corpus = Number(topics.includes('corpus') || topics.includes('schema'))
    const labels = Number(corpus > 0 || topics.includes('labels'))
    this.#revisions = { corpus: this.#revisions.corpus + corpus, labels: this.#revisions.labels + labels }
  }

  ask<Name extends WorkbenchTask>(
    task: Name,
    input: Omit<TaskInput<Name>, 'project' | 'revisions'>,
  ): Promise<TaskResult<Name>> {
    return this.#job.ask(task, {
      ...input,
      project: this.#project,
      revisions: this.#revisions,
    } as TaskInput<Name>)
  }

  /** Verdicts that come while it ranks are taken in together afterwards. */
  async rerank(relation: string, onRanked: () => void): Promise<void> {
    this.#toRerank.add(relation)
    if (this.#reranking) return
    this.#reranking = true
    try {
      for (const name of this.#toRerank) {
        this.#toRerank.delete(name)
        await this.ask('rerank', { relation: name })
        onRanked()
      }
    } finally {
      this.#reranking = false
    }
  }

  close(): Promise<void> {
    return this.#job.close()
  }
}
