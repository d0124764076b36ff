import { seededRandom } from '../../shared/random.ts'
import type { Decision } from '../models/decide.ts'
import type { Instance } from '../models/learner.ts'
import { rankQueue } from '../models/live/queue.ts'
import { liveSettings, type LiveSettings } from '../models/live/settings.ts'
import { LiveTrainer } from '../models/live/trainer.ts'
import type { Suggestion } from '../../shared/views/labelling.ts'
import { argumentsOf, instanceOf } from '../store/excerpts.ts'
import type { GoldPair } from '../store/gold.ts'
import { readRelations } from '../store/relations.ts'
import type { Store } from '../store/store.ts'
import { deciderFor, type Decide, type Judged } from './evaluation.ts'

/** The live trainer joined to a project: it reads each pair once, when it is first needed. */
export class LiveModel {
  readonly #store: Store
  readonly #trainer: LiveTrainer
  readonly #pairs = new Map<number, { readonly instance: Instance; readonly signature: string }>()
  #decide: Decide = deciderFor([])

  constructor(store: Store, settings: LiveSettings = liveSettings.parse({}), seed = 1) {
    this.#store = store
    this.#trainer = new LiveTrainer(settings, seededRandom(seed))
  }

  /** Takes the whole training set each time. */
  learn(train: readonly GoldPair[]): void {
    for (const { pairId } of train) this.#read(pairId)
    this.#trainer.learn(new Map(train.map(({ pairId, verdicts }) => [pairId, verdicts])))
    this.#decide = deciderFor(readRelations(this.#store))
  }

  predict(pairId: number): Decision {
    return this.#decide(this.#read(pairId), this.#trainer.classes, this.#trainer.probabilities(pairId))
  }

  judge(pairs: readonly GoldPair[]): Judged[] {
    return pairs.map((pair) => ({ ...pair, ...this.predict(pair.pairId) }))
  }

  /** Null while the model knows only one answer, which it would give for everything. */
  suggest(pairId: number): Suggestion | null {
    if (this.#trainer.classes.length < 2) return null
    const decision = this.predict(pairId)
    return decision.confidence > 0
      ? { ...decision, because: this.#trainer.explain(pairId, decision.verdict) }
      : null
  }

  rank(pool: readonly number[], count: number): number[] {
    for (const pairId of pool) this.#read(pairId)
    return rankQueue(this.#trainer, pool, count)
  }

  /** Forgets the pairs whose mentions have been moved, retyped or taken away since they were read. */
  forgetEdited(): void {
    for (const [pairId, { signature }] of this.#pairs) {
      if (argumentsOf(this.#store, pairId) === signature) continue
      this.#pairs.delete(pairId)
      this.#trainer.forget(pairId)
    }
  }

  #read(pairId: number): Instance {
    let pair = this.#pairs.get(pairId)
    if (!pair) {
      pair = { instance: instanceOf(this.#store, pairId), signature: argumentsOf(this.#store, pairId) }
      this.#pairs.set(pairId, pair)
      this.#trainer.add(pairId, pair.instance)
    }
    return pair.instance
  }
}
