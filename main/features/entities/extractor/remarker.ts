/** Decides when the corpus is re-marked. */
import type { Topic } from '../../../../shared/api/index.ts'
import type { RemarkedCounts } from '../../../../shared/views/extractor.ts'
import type { JobKind } from '../../../../shared/views/project.ts'
import { hasStalePassages } from '../../../store/corpus/analysis.ts'
import { tallied } from '../../../store/corpus/tallies.ts'
import { holdPairs } from '../../../store/entities/dependence.ts'
import type { Store } from '../../../store/store.ts'
import type { Jobs } from '../../tasks.ts'
import { readExtractorKey, readRulesKey } from './definition.ts'

const watchedTopics: readonly Topic[] = ['extractor', 'corpus', 'schema', 'project', 'runs']
/** These jobs write rows that rest on mentions and pairs which they have read earlier, so re-marking gives way to them. */
const rivalJobs: readonly JobKind[] = ['import', 'analyse', 'mentions', 'bootstrap', 'predict', 'remove']

/** Changes that come within this time are followed by one pass. */
const settleMs = 800
/** While only the tagger changes, each pass is followed by a rest of this many times its length, up to a limit. */
const rest = { factor: 3, longestMs: 60_000 }
/**
 * How often a pass announces its new mentions. Each time the live model ranks its queue again, so the gaps grow to a
 * share of the time that the pass has taken.
 */
const refresh = { shortestMs: 5000, share: 0.5, longestMs: 60_000 }
/** The latest pairs of the Label screen, to any of which the user may go back. */
const mostHeld = 5

interface Listener {
  readonly changed: (topics: readonly Topic[]) => void
  /** Given by the window. Without it, the corpus is re-marked only on request. */
  readonly background?: (work: Promise<unknown>) => void
}

/** Keeps the corpus marked as the project's extractor would mark it, in the background and at a low priority. */
export class Remarker {
  readonly #store: Store
  readonly #jobs: Jobs
  readonly #listener: Listener
  #timer: NodeJS.Timeout | undefined
  #pass: Promise<RemarkedCounts> | undefined
  /** Whether somebody waits for the pass that is under way. */
  #isAwaited = false
  /** The extractor and the corpus of the latest pass. A pass that the user has cancelled is not begun again. */
  #attempted: string | undefined
  #attemptedRules: string | undefined
  /** The key of the extractor as a command found it. */
  readonly #keyAtOpening: string | undefined
  #restsUntil = 0
  #held: readonly number[] = []
  #isClosed = false

  constructor(store: Store, jobs: Jobs, listener: Listener) {
    this.#store = store
    this.#jobs = jobs
    this.#listener = listener
    this.#keyAtOpening = listener.background ? undefined : readExtractorKey(store)
  }

  notice(topics: readonly Topic[]): void {
    if (topics.some((topic) => watchedTopics.includes(topic))) this.#schedule()
  }

  noticeJobs(): void {
    if (!this.#isAwaited && this.#hasRival) this.#interrupt()
  }

  /** Keeps a pair that the Label screen shows from being removed before it has its label. */
  hold(pairId: number): void {
    if (this.#held[0] === pairId) return
    this.#held = [pairId, ...this.#held].slice(0, mostHeld)
    if (this.#pass) this.#saveHeld()
  }

  /** Re-marks now what another extractor marked, or with `all` everything. */
  run({ all }: { all: boolean }): Promise<RemarkedCounts> {
    return this.#start({ all, isAwaited: true })
  }

  async #start({ all, isAwaited }: { all: boolean; isAwaited: boolean }): Promise<RemarkedCounts> {
    while (this.#pass) {
      this.#interrupt()
      await Promise.allSettled([this.#pass])
    }
    this.#isAwaited = isAwaited
    this.#pass = this.#remark(all).finally(() => (this.#pass = undefined))
    return this.#pass
  }

  /** Re-marks if the extractor has changed since the project was opened. */
  async catchUp(): Promise<void> {
    if (readExtractorKey(this.#store) !== this.#keyAtOpening) await this.run({ all: false })
  }

  close(): void {
    this.#isClosed = true
    clearTimeout(this.#timer)
  }

  get #hasRival(): boolean {
    return this.#jobs.list().some(({ kind }) => rivalJobs.includes(kind))
  }

  get #state(): string {
    return `${readExtractorKey(this.#store)} ${tallied(this.#store, 'sentence_counts')}`
  }

  #schedule(): void {
    const { background } = this.#listener
    if (!background || this.#timer || this.#isClosed) return
    this.#timer = setTimeout(() => {
      this.#timer = undefined
      background(this.#runIfDue())
    }, settleMs).unref()
  }

  async #runIfDue(): Promise<void> {
    if (this.#state === this.#attempted) return
    const hasNewRules = readRulesKey(this.#store) !== this.#attemptedRules
    if (hasNewRules && !this.#isAwaited) this.#interrupt()
    if (this.#pass || this.#hasRival || (!hasNewRules && Date.now() < this.#restsUntil)) this.#schedule()
    else await this.#start({ all: false, isAwaited: false })
  }

  #interrupt(): void {
    const job = this.#jobs.list().find(({ kind }) => kind === 'remark')
    if (!job) return
    this.#jobs.cancel(job.id)
    this.#attempted = undefined
    this.#schedule()
  }

  #saveHeld(): void {
    this.#store.transaction(() => holdPairs(this.#store, this.#held))
  }

  async #remark(all: boolean): Promise<RemarkedCounts> {
    this.#attempted = this.#state
    this.#attemptedRules = readRulesKey(this.#store)
    if (!all && !hasStalePassages(this.#store, readExtractorKey(this.#store)))
      return { added: 0, changed: 0, removed: 0 }
    this.#saveHeld()
    const started = Date.now()
    const announce = () => this.#listener.changed(['corpus'])
    let dueAt = started
    using _refreshing = setInterval(() => {
      if (Date.now() < dueAt) return
      dueAt = Date.now() + Math.min(refresh.share * (Date.now() - started), refresh.longestMs)
      announce()
    }, refresh.shortestMs)
    let isChanged = true
    try {
      const { pairs, ...counts } = await this.#jobs.run(
        { kind: 'remark', title: 'Re-marking the text' },
        'remark',
        {
          project: this.#store.path,
          all,
        },
      )
      isChanged = pairs + counts.added + counts.changed + counts.removed > 0
      return counts
    } finally {
      this.#restsUntil = Date.now() + Math.min(rest.factor * (Date.now() - started), rest.longestMs)
      if (isChanged) announce()
    }
  }
}
