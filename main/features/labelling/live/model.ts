import { isDeepStrictEqual } from 'node:util'
import { noEncoder } from '../../../../shared/encoders.ts'
import { noEntailment } from '../../../../shared/entailment.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { givesProbabilities } from '../../../../shared/probabilities.ts'
import { seededRandom } from '../../../../shared/random.ts'
import { classKey, type Relation } from '../../../../shared/relations.ts'
import type { Suggestion } from '../../../../shared/views/labelling.ts'
import { hasEncoder } from '../../../language/encoder/checkpoint.ts'
import { openEncoder, type Encoder } from '../../../language/encoder/encoder.ts'
import type { Decision } from '../../../models/decide.ts'
import { openJudge, type Judge } from '../../../models/entailment/judge.ts'
import type { Judgements } from '../../../models/entailment/judgements.ts'
import { chooseShortlist, type Shortlist } from '../../../models/entailment/shortlist.ts'
import type { Instance } from '../../../models/learner.ts'
import { fitReadings } from '../../../models/live/cold-start.ts'
import { buildPrototypes } from '../../../models/live/prototypes.ts'
import { SmartOrder } from '../../../models/live/queue.ts'
import {
  examplesSought,
  listMostPromising,
  toProspects,
  type Prospects,
  type Search,
} from '../../../models/live/seeking.ts'
import { liveSettings } from '../../../models/live/settings.ts'
import { LiveTrainer } from '../../../models/live/trainer.ts'
import { requireRow } from '../../../store/database/errors.ts'
import { readArgumentsKey, readInstance } from '../../../store/corpus/excerpts.ts'
import { sampleGold, type Gold, type GoldPair } from '../../../store/labels/gold.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { readSettings } from '../../../store/settings.ts'
import type { Store } from '../../../store/store.ts'
import { deciderFor, type Decide, type PredictedPair } from '../../evaluation/scoring.ts'

/** How many of the most promising waiting pairs are judged, and how many of the most uncertain. */
const waitingJudged = 150

/** A pair's shortlist is chosen again once the labels have outgrown those that chose it. */
const isOutgrown = (then: number, now: number) => now > 1.5 * then + 10

/** A pair, and those of its classes that the entailment model should judge. */
export interface PairToJudge {
  readonly pairId: number
  readonly shortlist?: Shortlist
}

interface ChosenShortlist {
  readonly classes: Shortlist
  readonly labels: number
  isJudged: boolean
}

interface ReadPair {
  readonly instance: Instance
  readonly signature: string
  /** By the readings' words. Made when first needed. */
  prospects?: Prospects | undefined
  shortlist?: ChosenShortlist | undefined
}

/** The live trainer joined to a project. It reads each pair once, and must have read a pair to say anything of it. */
export class LiveModel implements Disposable {
  readonly #store: Store
  readonly #trainer: LiveTrainer
  readonly #order: SmartOrder
  /** Chooses pairs to be judged, and so must not depend on which have been. */
  readonly #orderWithoutJudgements: SmartOrder
  readonly #encoder: Encoder | undefined
  readonly #judge: Judge | undefined
  readonly #pairs = new Map<number, ReadPair>()
  #relations: readonly Relation[] = []
  #decide: Decide = deciderFor([])
  #labels: Search['labels'] = new Map()

  constructor(store: Store, encoder: string, seed = 1, entailment: string = noEntailment) {
    this.#store = store
    this.#trainer = new LiveTrainer(liveSettings.parse({ entailment }), seededRandom(seed))
    this.#order = new SmartOrder(this.#trainer)
    this.#orderWithoutJudgements = new SmartOrder(this.#trainer, { usesJudgements: false })
    this.#encoder = openEncoder(encoder)
    this.#judge = openJudge(entailment)
    this.#readRelations()
  }

  /** The labelled pairs from which the model learns how far to trust the judgements. */
  get heldOut(): number[] {
    return this.#trainer.heldOut
  }

  /** Looks at the store before it first waits, so the pairs are those of the caller's transaction. */
  async read(pairIds: readonly number[], context?: WorkContext): Promise<void> {
    const unread = pairIds
      .filter((pairId) => !this.#pairs.has(pairId))
      .map((pairId) => ({
        pairId,
        instance: readInstance(this.#store, pairId),
        signature: readArgumentsKey(this.#store, pairId),
      }))
    const encoded = await this.#encoder?.pairs(
      unread.map(({ instance }) => instance),
      context,
    )
    for (const [index, { pairId, ...pair }] of unread.entries()) {
      if (this.#pairs.has(pairId)) continue
      this.#pairs.set(pairId, pair)
      this.#trainer.add(pairId, pair.instance, encoded?.[index])
    }
  }

  /** Takes the whole training set each time. */
  learn(train: readonly GoldPair[]): void {
    this.#readRelations()
    this.#labels = new Map(train.map(({ pairId, relationClasses }) => [pairId, relationClasses]))
    this.#trainer.learn(this.#labels, buildPrototypes(this.#relations))
  }

  /** Those of the pairs that the entailment model has yet to judge. With no such model there are none. */
  listUnjudged(pairIds: readonly number[]): number[] {
    if (!this.#judge) return []
    const isJudged = (id: number) => this.#trainer.getJudgements(id) && this.#getShortlist(id).isJudged
    return [...new Set(pairIds)].filter((id) => this.#pairs.has(id) && !isJudged(id))
  }

  /** What another process needs in order to judge the pairs. */
  addShortlists(pairIds: readonly number[]): Required<PairToJudge>[] {
    return pairIds.map((pairId) => ({ pairId, shortlist: this.#getShortlist(pairId).classes }))
  }

  /** Takes the judgements that are in the cache, which another process may have filled. It runs no network. */
  takeJudgements(pairIds: readonly number[]): void {
    const unjudged = this.listUnjudged(pairIds)
    const [instances, asked] = [this.#listInstances(unjudged), this.addShortlists(unjudged)]
    this.#setJudgements(
      unjudged,
      this.#judge?.peek(instances, this.#relations, (at) => asked[at]?.shortlist),
    )
  }

  /** Judges the pairs in this process, which may take minutes. */
  async judge(pairIds: readonly number[], context: WorkContext): Promise<void> {
    const unjudged = this.listUnjudged(pairIds)
    const [instances, asked] = [this.#listInstances(unjudged), this.addShortlists(unjudged)]
    const found = await this.#judge?.judge(instances, this.#relations, context, (at) => asked[at]?.shortlist)
    this.#setJudgements(unjudged, found)
  }

  /** The waiting pairs that are worth judging, the most pressing first. */
  listWorthJudging(pool: readonly number[]): number[] {
    if (!this.#judge) return []
    const promising = listMostPromising(pool, (id) => this.#getProspectsByWords(id), waitingJudged)
    const uncertain = this.#orderWithoutJudgements.sortByUncertainty(pool).slice(0, waitingJudged)
    return [...new Set(uncertain.flatMap((id, index) => [promising[index] ?? id, id]))]
  }

  predict(pairId: number): Decision {
    return this.#decide(
      requireRow(this.#pairs.get(pairId), 'pair').instance,
      this.#trainer.classes,
      this.#trainer.probabilities(pairId),
    )
  }

  predictPairs(pairs: readonly GoldPair[]): PredictedPair[] {
    return pairs.map((pair) => ({ ...pair, ...this.predict(pair.pairId) }))
  }

  /** Null while the model knows only one answer, which it would give for everything. */
  suggest(pairId: number): Suggestion | null {
    const trainer = this.#trainer
    if (trainer.classifier.classes.length < 2 && !trainer.getJudgements(pairId)) return null
    const { relationClass, confidence } = this.predict(pairId)
    if (confidence === 0) return null
    const isProbability = !this.#judge && givesProbabilities({ model: 'live', trainPairs: this.#labels.size })
    return {
      relationClass,
      confidence: isProbability ? confidence : null,
      because: trainer.explain(pairId, relationClass),
    }
  }

  /** Once enough pairs have been judged, it chooses among those, so that each comes with its suggestion. */
  rank(pool: readonly number[], count: number): number[] {
    const judged = pool.filter((id) => this.#trainer.getJudgements(id))
    return this.#order.rank(judged.length >= count ? judged : pool, count, {
      relations: this.#relations.filter(({ removed }) => !removed).map(({ name }) => name),
      labels: this.#labels,
      enoughExamples: this.#judge ? examplesSought.byJudgements : examplesSought.byWords,
      getProspects: (id) => this.#getProspects(id),
    })
  }

  /** Forgets the pairs whose mentions have been moved, retyped or taken away since they were read. */
  forgetEdited(): void {
    for (const [pairId, { signature }] of this.#pairs) {
      if (readArgumentsKey(this.#store, pairId) === signature) continue
      this.#pairs.delete(pairId)
      this.#trainer.forget(pairId)
    }
  }

  [Symbol.dispose](): void {
    this.#encoder?.[Symbol.dispose]()
    this.#judge?.[Symbol.dispose]()
  }

  #listInstances(pairIds: readonly number[]): Instance[] {
    return pairIds.map((pairId) => requireRow(this.#pairs.get(pairId), 'pair').instance)
  }

  #getShortlist(pairId: number): ChosenShortlist {
    const pair = requireRow(this.#pairs.get(pairId), 'pair')
    const [old, labels] = [pair.shortlist, this.#labels.size]
    if (old && !isOutgrown(old.labels, labels)) return old
    const classes = chooseShortlist(pair.instance, this.#relations, this.#trainer.getHint(pairId))
    const judged = new Set(old?.isJudged ? old.classes.map(classKey) : [])
    const isCovered = old && classes.every((each) => judged.has(classKey(each)))
    return (pair.shortlist = isCovered ? { ...old, labels } : { classes, labels, isJudged: false })
  }

  /** A pair for which nothing was found keeps the judgements of its earlier shortlist. */
  #setJudgements(pairIds: readonly number[], found: readonly (Judgements | undefined)[] = []): void {
    for (const [index, pairId] of pairIds.entries()) {
      if (!found[index]) continue
      this.#trainer.setJudgements(pairId, found[index])
      this.#getShortlist(pairId).isJudged = true
    }
  }

  /** Prospects and judgements rest on the relations' names, types and readings, and are dropped when those change. */
  #readRelations(): void {
    const relations = readRelations(this.#store)
    const describe = (each: Relation) => ({ ...each, key: null, guideline: '' })
    if (isDeepStrictEqual(relations.map(describe), this.#relations.map(describe))) return
    this.#relations = relations
    this.#decide = deciderFor(relations)
    for (const [pairId, pair] of this.#pairs) {
      pair.prospects = pair.shortlist = undefined
      this.#trainer.setJudgements(pairId, undefined)
    }
  }

  #getProspectsByWords(pairId: number): Prospects {
    const pair = requireRow(this.#pairs.get(pairId), 'pair')
    return (pair.prospects ??= toProspects(
      fitReadings(pair.instance, this.#relations).map(({ relationClass, score }) => [relationClass, score]),
    ))
  }

  #getProspects(pairId: number): Prospects {
    const judgements = this.#trainer.getJudgements(pairId)
    return judgements
      ? toProspects(judgements.map(({ relationClass, probability }) => [relationClass, probability]))
      : this.#getProspectsByWords(pairId)
  }
}

/** The model keeps every pair that it has read in memory, so of a huge labelled set it reads a sample. */
export const liveGold = (store: Store): Gold => sampleGold(store, { train: 60_000, test: 20_000 })

/** The project's encoder. On a computer that lacks it, the live model does without. */
export function liveEncoder(store: Store): string {
  const { encoder } = readSettings(store)
  return hasEncoder(encoder) ? encoder : noEncoder
}

/** The project's entailment model. On a computer that lacks it, the live model and Facts do without. */
export function liveEntailment(store: Store): string {
  const { entailment } = readSettings(store)
  return hasEncoder(entailment) ? entailment : noEntailment
}

export const listPairIds = (...lists: readonly (readonly GoldPair[])[]) =>
  lists.flat().map(({ pairId }) => pairId)
