import type { Launch } from './child.ts'
import { JobProcess } from './process.ts'
import { cancelled } from './protocol.ts'
import type { TaskInput, TaskName, TaskResult } from './tasks/index.ts'

/** A job that stays up between requests, and so keeps what it has read. It starts when first asked, and again if it dies. */
export class WarmJob {
  readonly #launch: Launch
  #process: JobProcess | undefined
  #closed = false

  constructor(launch: Launch) {
    this.#launch = launch
  }

  get isClosed(): boolean {
    return this.#closed
  }

  ask<Name extends TaskName>(task: Name, input: TaskInput<Name>): Promise<TaskResult<Name>> {
    if (!this.#process?.isRunning && !this.#closed) this.#process = new JobProcess(this.#launch)
    return this.#process?.request(task, input) ?? Promise.reject(cancelled())
  }

  async close(): Promise<void> {
    this.#closed = true
    await this.#process?.end()
  }
}
