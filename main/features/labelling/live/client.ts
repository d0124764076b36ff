import type { Topic } from '../../../../shared/api/index.ts'
import type { Suggestion } from '../../../../shared/views/labelling.ts'
import type { LiveStatus } from '../../../../shared/views/scores.ts'
import { toFailure, captureOutcome } from '../../../jobs/protocol.ts'
import type { Jobs, TaskInput, TaskName, TaskResult, Tasks } from '../../tasks.ts'
import type { Store } from '../../../store/store.ts'
import { LiveFromText } from './from-text.ts'
import { Judging } from '../judging/client.ts'
import type { LiveQueue, LiveSnapshot } from './tasks.ts'
import { WarmJob } from '../../../jobs/warm.ts'

const learnsFrom: readonly Topic[] = ['labels', 'schema', 'corpus', 'project']
/** While labels come faster than the model learns, the score goes first, and the queue sits out so many turns. */
const turnsUnranked = 4
/** While pairs are being judged, the model rests this many times as long as it worked, so that a label finds it free. */
const restFactor = 8
const longestRestMs = 5000

/**
 * The live model, as the main process sees it: a warm job, and the last thing that it said. Changes that
 * come while it learns are taken in together afterwards, so it never falls further behind than one fit.
 */
export class Live {
  readonly fromText: LiveFromText
  readonly judging: Judging
  readonly #project: string
  readonly #jobs: Jobs
  readonly #onChange: () => void
  readonly #job: WarmJob<Tasks>
  #snapshot: LiveSnapshot | undefined
  #queue: LiveQueue['entries'] = []
  /** The pairs that have been judged since the model last caught up. */
  #judged: number[] = []
  /** How many more fits the queue may sit out. */
  #patience = 0
  #failure: string | null = null
  #behind: { corpusChanged: boolean } | undefined
  #isCatchingUp = false
  /** Unlike `#isCatchingUp`, it is false while the model takes in only new judgements. */
  #learning = false
  /** Until then, new judgements alone do not make it catch up. */
  #restsUntil = 0
  #fillingCurve = false
  #isTestExhausted = false

  constructor(store: Store, jobs: Jobs, onChange: () => void) {
    this.fromText = new LiveFromText(store, jobs, onChange)
    this.judging = new Judging(store, jobs, (pairIds, isIdle) => this.#takeJudged(pairIds, isIdle))
    this.#project = store.path
    this.#jobs = jobs
    this.#job = new WarmJob(jobs.launch)
    this.#onChange = onChange
  }

  get status(): LiveStatus {
    return {
      learning: this.#learning,
      evaluation: this.#snapshot?.evaluation ?? null,
      unjudged: this.#snapshot?.unjudged ?? 0,
      failure: this.#failure ?? this.judging.failure,
      extraction: this.fromText.status,
    }
  }

  /** That no test pair waits. It takes reading them all to know, so the job finds it out. */
  get isTestExhausted(): boolean {
    return this.#isTestExhausted
  }

  /** The pairs that the model last asked for, the best first. */
  get queue(): number[] {
    return this.#queue.map(({ pairId }) => pairId)
  }

  notice(topics: readonly Topic[]): void {
    if (topics.some((topic) => topic === 'extractor' || learnsFrom.includes(topic))) this.fromText.refresh()
    if (this.#job.isClosed || !topics.some((topic) => learnsFrom.includes(topic))) return
    this.judging.resume()
    this.#behind = { corpusChanged: topics.includes('corpus') || this.#isCorpusAhead }
    if (topics.some((topic) => topic !== 'labels' && learnsFrom.includes(topic))) this.#patience = 0
    if (this.#behind.corpusChanged) this.#isTestExhausted = false
    if (this.#learning) return
    this.#learning = true
    void this.#catchUp()
    this.#onChange()
  }

  async suggest(pairId: number): Promise<Suggestion | null> {
    const ready = this.#queue.find((entry) => entry.pairId === pairId)
    if (ready?.suggestion !== undefined) return ready.suggestion
    const pairIds = [pairId]
    if (this.judging.isOn)
      for (const pair of await this.ask('liveToJudge', { pairIds })) await this.judging.judgeNow(pair)
    const [suggestion = null] = await this.ask('liveSuggest', { pairIds })
    return suggestion
  }

  /** Answered after any fit that is under way. */
  ask<Name extends Extract<TaskName, `live${string}`>>(
    task: Name,
    input: TaskInput<Name>,
  ): Promise<TaskResult<Name>> {
    return this.#job.ask(task, input)
  }

  async close(): Promise<void> {
    await Promise.all([this.#job.close(), this.fromText.close(), this.judging.close()])
  }

  get #isCorpusAhead(): boolean {
    return this.#behind?.corpusChanged ?? false
  }

  #takeJudged(pairIds: readonly number[], isIdle: boolean): void {
    this.#judged.push(...pairIds)
    if (!isIdle && Date.now() < this.#restsUntil) return
    this.#behind ??= { corpusChanged: false }
    void this.#catchUp()
  }

  async #catchUp(): Promise<void> {
    if (this.#isCatchingUp) return
    this.#isCatchingUp = true
    while (this.#behind && !this.#job.isClosed) {
      const started = Date.now()
      const change = { ...this.#behind, judged: this.#judged.splice(0) }
      this.#behind = undefined
      try {
        this.#snapshot = await this.ask('liveSync', { project: this.#project, ...change })
        this.#failure = null
        this.#isTestExhausted = this.#snapshot.isTestExhausted && !this.#isCorpusAhead
        if (this.#snapshot.curveHasGaps) void this.#fillCurve()
        this.#onChange()
        await this.#rank()
      } catch (error) {
        this.#failure = toFailure(error).message
      }
      this.#restsUntil = Date.now() + Math.min(longestRestMs, restFactor * (Date.now() - started))
      this.#onChange()
    }
    this.#learning = this.#isCatchingUp = false
    this.#onChange()
  }

  async #rank(): Promise<void> {
    if (this.#behind && this.#patience-- > 0) return
    this.#patience = turnsUnranked
    const { entries, toJudge } = await this.ask('liveRank', undefined)
    this.#queue = entries
    this.judging.want(toJudge)
  }

  async #fillCurve(): Promise<void> {
    if (this.#fillingCurve) return
    this.#fillingCurve = true
    // Earlier points are a nicety: if they cannot be had now, the next fit asks again.
    await captureOutcome(() => this.#jobs.run(null, 'fillCurve', { project: this.#project }))
    this.#fillingCurve = false
    this.#onChange()
  }
}
