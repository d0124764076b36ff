/** PDF.js in a thread of its own, held to limits of time and memory. */
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { fileError } from '../../../shared/errors.ts'
import { limits, megabytes, tooLarge } from '../../../shared/limits.ts'
import { isSource } from './resources.ts'
import type { Replies, Reply, Request } from './runs.ts'

/** Starting a thread takes longer than reading a short PDF, so one is kept for the next file. */
let idle: Worker | undefined

function startThread(): Worker {
  const thread = new Worker(join(import.meta.dirname, isSource ? 'thread.ts' : 'pdf-thread.js'), {
    execArgv: [],
    // PDF.js warns that it has no canvas, which reading text does not need.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: limits.pdfPageBytes / 2 ** 20 },
  })
  // A failure between two requests must not end the job.
  thread.on('error', () => undefined)
  thread.once('exit', () => {
    if (idle === thread) idle = undefined
  })
  return thread
}

const watchMs = 100

export class PdfEngine implements Disposable {
  readonly #file: string
  readonly #thread: Worker
  #isStopped = false

  constructor(file: string) {
    this.#file = file
    this.#thread = idle ?? startThread()
    idle = undefined
  }

  async open(bytes: Uint8Array): Promise<Replies['open']> {
    const reply = await this.#ask({ kind: 'open', bytes }, 'opening it')
    if ('value' in reply) return reply.value as Replies['open']
    const cause =
      reply.failure === 'locked'
        ? 'it is a PDF that is locked with a password; save a copy without one, and import that.'
        : 'it is a damaged PDF, or no PDF at all.'
    throw fileError({ file: this.#file, cause })
  }

  /** Undefined for a damaged page. */
  async readPage(number: number): Promise<Replies['page'] | undefined> {
    const reply = await this.#ask({ kind: 'page', number }, `its page ${number}`)
    return 'value' in reply ? (reply.value as Replies['page']) : undefined
  }

  async #ask(request: Request, subject: string): Promise<Reply> {
    const thread = this.#thread
    const { promise, resolve, reject } = Promise.withResolvers<Reply>()
    const stop = (error: Error) => {
      this.#isStopped = true
      reject(error)
    }
    const refuse = (limit: string) =>
      stop(tooLarge({ file: this.#file, cause: `${subject} takes more than ${limit}, which is the limit.` }))
    const memory = `${megabytes(limits.pdfPageBytes)} of memory`
    const fail = (error: NodeJS.ErrnoException) =>
      error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? refuse(memory) : stop(error)
    const bytesBefore = process.memoryUsage.rss()
    // Counting the looks, and not the clock, leaves out the time for which the computer sleeps.
    let looks = 0
    const watch = setInterval(() => {
      if (++looks * watchMs > limits.pdfPageSeconds * 1000) refuse(`${limits.pdfPageSeconds} seconds`)
      else if (process.memoryUsage.rss() - bytesBefore > limits.pdfPageBytes) refuse(memory)
    }, watchMs)
    thread.on('message', resolve).on('error', fail).postMessage(request)
    try {
      return await promise
    } finally {
      clearInterval(watch)
      thread.off('message', resolve).off('error', fail)
    }
  }

  [Symbol.dispose](): void {
    this.#thread.unref()
    if (this.#isStopped || idle) void this.#thread.terminate()
    else idle = this.#thread
  }
}
