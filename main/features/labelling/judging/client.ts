/** The project's entailment model, as the main process sees it. */
import { noEntailment } from '../../../../shared/entailment.ts'
import type { Relation } from '../../../../shared/relations.ts'
import { captureOutcome, toFailure } from '../../../jobs/protocol.ts'
import { WarmJob } from '../../../jobs/warm.ts'
import type { Judgements } from '../../../models/entailment/judgements.ts'
import type { Store } from '../../../store/store.ts'
import type { Jobs, Tasks } from '../../tasks.ts'
import { liveEntailment, type PairToJudge } from '../live/model.ts'

const getKey = (pair: PairToJudge) => JSON.stringify(pair)

/**
 * A warm job of low priority, which fills the cache of judgements that the live model reads. It works in short
 * slices, one at a time, so what the user is waiting for never stands behind more than one slice of other work.
 */
export class Judging {
  readonly #store: Store
  readonly #job: WarmJob<Tasks>
  readonly #onJudged: (pairIds: readonly number[], isIdle: boolean) => void
  #last: Promise<unknown> = Promise.resolve()
  #wanted: readonly PairToJudge[] = []
  /** The pairs judged since the project last changed. None is judged twice on one shortlist, even if the cache has lost it. */
  #done = new Set<string>()
  #isWorking = false
  #failure: string | null = null
  #draftsAsked = 0

  /** `onJudged` hears of the background work: the pairs of each slice, and whether it was the last. */
  constructor(store: Store, jobs: Jobs, onJudged: (pairIds: readonly number[], isIdle: boolean) => void) {
    this.#store = store
    this.#job = new WarmJob(jobs.launch, { lowPriority: true })
    this.#onJudged = onJudged
  }

  get isOn(): boolean {
    return liveEntailment(this.#store) !== noEntailment
  }

  /** Why the background work stopped, if it did. It stays stopped until `resume`. */
  get failure(): string | null {
    return this.#failure
  }

  /** To be called when the project changes. */
  resume(): void {
    this.#done = new Set()
    this.#failure = null
  }

  /** Replaces the list of pairs to judge in the background. */
  want(pairs: readonly PairToJudge[]): void {
    this.#wanted = pairs.filter((pair) => !this.#done.has(getKey(pair)))
    if (!this.#isWorking) void this.#work()
  }

  /** Judges a pair ahead of the background work. If that fails, the live model suggests without it. */
  async judgeNow(pair: PairToJudge): Promise<void> {
    if (this.#failure === null) await captureOutcome(() => this.#ask([pair]))
  }

  /** Judges pairs by a relation that is being edited. Null if a later draft has been asked about meanwhile. */
  async judgeDraft(pairIds: readonly number[], relation: Relation): Promise<Judgements[] | null> {
    const draft = ++this.#draftsAsked
    const pairs = pairIds.map((pairId) => ({ pairId }))
    const results: Judgements[] = []
    while (results.length < pairs.length) {
      if (draft !== this.#draftsAsked) return null
      results.push(...(await this.#ask(pairs.slice(results.length), [relation])))
    }
    return results
  }

  close(): Promise<void> {
    return this.#job.close()
  }

  #ask(pairs: readonly PairToJudge[], relations?: readonly Relation[]): Promise<Judgements[]> {
    const send = () => this.#job.ask('judgeSome', { project: this.#store.path, pairs, relations })
    return (this.#last = this.#last.then(send, send))
  }

  async #work(): Promise<void> {
    this.#isWorking = true
    while (this.#wanted.length > 0 && this.#failure === null) {
      const [asked, done] = [this.#wanted, this.#done]
      let judged: PairToJudge[] = []
      try {
        judged = asked.slice(0, (await this.#ask(asked)).length)
      } catch (error) {
        this.#failure = toFailure(error).message
        this.#wanted = []
      }
      if (this.#job.isClosed) return
      for (const pair of judged) done.add(getKey(pair))
      this.#wanted = this.#wanted.filter((pair) => !done.has(getKey(pair)))
      this.#onJudged(
        judged.map(({ pairId }) => pairId),
        this.#wanted.length === 0,
      )
    }
    this.#isWorking = false
  }
}
