/**
 * Trains the live model incrementally: a linear classifier with the sparsemax loss (Martins and Astudillo 2016),
 * solved by stochastic dual coordinate ascent (Shalev-Shwartz and Zhang 2013). It keeps each pair's features and the
 * solver's state, so a new label costs a short pass instead of a new fit.
 */
import { isDeepStrictEqual } from 'node:util'
import { noEntailment } from '../../../shared/entailment.ts'
import { RelataError } from '../../../shared/errors.ts'
import { shuffled, type Random } from '../../../shared/random.ts'
import { classKey, noRelation, type RelationClass } from '../../../shared/relations.ts'
import type { Span } from '../../../shared/text.ts'
import type { PairVectors } from '../../language/encoder/encoder.ts'
import type { VectorTable } from '../../language/vectors/table.ts'
import { DualSolver } from '../../math/dual.ts'
import type { SparseVector } from '../../math/sparse.ts'
import type { Steps } from '../../math/steps.ts'
import type { Judgements } from '../entailment/judgements.ts'
import type { Hint } from '../entailment/shortlist.ts'
import type { Example, Instance } from '../learner.ts'
import { computeProbabilities, mapScores, type Classifier } from './classifier.ts'
import { Columns } from './columns.ts'
import {
  calibrate,
  forecast,
  forecastsKept,
  computeNoRelationBias,
  type Forecasts,
  type LiveExample,
} from './confidence.ts'
import { createDoubtPriors } from './doubts.ts'
import { supportingWords } from './explain.ts'
import { extractFeatures } from './features.ts'
import type { LiveSettings } from './settings.ts'
import { addClasses, applyStacking, fitStacking, type StackingWeights } from './stacking.ts'
import { listParsedWords } from './words.ts'

interface Pair {
  readonly instance: Instance
  readonly vector: SparseVector
  /** The features without the dense ones. Made when first needed. */
  wording?: SparseVector
  judgements?: Judgements | undefined
}

const tolerance = 0.05
const mostSweeps = 30
/** How many other examples the solver revisits for each changed label. One label barely moves a large model. */
const revisitsPerChange = 1000
/** The share of a batch of new labels that is predicted before it is learnt, for calibration. */
const heldBack = 0.2
/** With judgements to weigh, every new label is predicted first, in steps that grow the training set by this share. */
const growthPerStep = 0.2
const prototypeCost = 1
/** The ids of the priors start here, far below those of the prototypes. */
const firstPriorId = Number.MIN_SAFE_INTEGER

export class LiveTrainer {
  readonly #settings: LiveSettings
  readonly #random: Random
  readonly #table: VectorTable | undefined
  readonly #solver = new DualSolver()
  readonly #pairs = new Map<number, Pair>()
  readonly #columns = new Columns()
  readonly #learnt = new Map<number, readonly number[]>()
  readonly #forecasts: Forecasts = new Map()
  /** The scores that the latest labelled pairs got before their labels were learnt, by class key. */
  readonly #heldOutScores = new Map<number, ReadonlyMap<string, number>>()
  /** "No relation" and the classes of all judgements so far, by key. Empty until the first judgements come. */
  readonly #judgedClasses = new Map<string, RelationClass>()
  #classifier: Classifier
  /** These two are made when first needed after a change. */
  #stacking: StackingWeights | undefined
  #classes: readonly RelationClass[] | undefined
  /** How many labels were added or removed since the solver last ran. */
  #changes = 0
  #revision = 0
  /** Their ids in the solver are −1, −2 and so on. */
  #prototypes: readonly Example[] = []
  #hasDoubtPriors = false

  constructor(settings: LiveSettings, random: Random, table?: VectorTable) {
    this.#table = table
    this.#settings = settings
    this.#random = random
    this.#classifier = this.#current()
  }

  /**
   * The classes of the labels and prototypes last learnt, or with none "no relation" alone. The classes that only
   * judgements have follow them.
   */
  get classes(): readonly RelationClass[] {
    return (this.#classes ??= addClasses(this.#classifier.classes, this.#judgedClasses.values()))
  }

  /** The labelled pairs whose judgements tell how far judgements can be trusted. No other labelled pair needs any. */
  get heldOut(): number[] {
    return [...this.#heldOutScores.keys()]
  }

  /** How the classifier's scores and the judgements are weighed. */
  get stacking(): StackingWeights {
    return (this.#stacking ??= fitStacking(
      [...this.#heldOutScores].flatMap(([id, scores]) => {
        const { judgements } = this.#pair(id)
        const targets = this.#learnt.get(id)!.map((column) => classKey(this.#columns.classAt(column)))
        return judgements ? { scores, judgements, targets } : []
      }),
      this.#learnt.size,
    ))
  }

  /** The classifier shares the trainer's weights, so it is valid only until the trainer next changes. */
  get classifier(): Classifier {
    return this.#classifier
  }

  /** The ids of the pairs learnt, the latest last. */
  get labelled(): number[] {
    return [...this.#learnt.keys()]
  }

  /** How many labels it has learnt or unlearnt in all. */
  get revision(): number {
    return this.#revision
  }

  /** Adds a pair's features. If the id was in use, its label is dropped until the next call of `learn`. */
  add(id: number, instance: Instance, encoded?: PairVectors): void {
    this.#unlearn(id)
    const vector = extractFeatures(listParsedWords(instance), encoded, this.#table)
    this.#pairs.set(id, { instance, vector, wording: encoded || this.#table ? undefined : vector })
  }

  /** Gives an added pair its judgements, at any time. They count at once, and its label stays. Undefined drops them. */
  setJudgements(id: number, judgements: Judgements | undefined): void {
    this.#pair(id).judgements = judgements
    if (this.#heldOutScores.has(id)) this.#stacking = undefined
    if (!judgements) return
    const known = this.#judgedClasses.size
    for (const each of [noRelation, ...judgements.map(({ relationClass }) => relationClass)])
      this.#judgedClasses.set(classKey(each), each)
    if (this.#judgedClasses.size > known) this.#classes = undefined
  }

  /** What the classifier says of a pair, or said before it learnt the pair's label, for choosing its shortlist. */
  getHint(id: number): Hint {
    const scores = this.#heldOutScores.get(id) ?? mapScores(this.#classifier, this.vector(id))
    return { labels: this.#learnt.size, scores }
  }

  getJudgements(id: number): Judgements | undefined {
    return this.#pair(id).judgements
  }

  has(id: number): boolean {
    return this.#pairs.has(id)
  }

  forget(id: number): void {
    this.#unlearn(id)
    this.#pairs.delete(id)
  }

  /**
   * Takes the whole training set, and learns only what changed since the last call. A pair with no classes is
   * unlabelled.
   */
  learn(gold: ReadonlyMap<number, readonly RelationClass[]>, prototypes?: readonly Example[]): void {
    Array.from(this.learning(gold, prototypes))
  }

  /** As `learn`, but pausing after each sweep. */
  *learning(
    gold: ReadonlyMap<number, readonly RelationClass[]>,
    prototypes: readonly Example[] = [],
  ): Steps<void> {
    const examples = shuffled(this.#reconcile(gold), this.#random)
    // Prototypes are used only once the labels have two classes, so that the model never predicts from prototypes
    // alone.
    const classes = new Set([...this.#learnt.values(), ...examples.map(({ targets }) => targets)].flat())
    this.#replacePrototypes(classes.size > 1 ? prototypes : [])
    this.#setDoubtPriors(classes.size > 1 && classes.has(0))
    const isJudged = this.#settings.entailment !== noEntailment
    const unforecast = isJudged ? 0 : Math.floor(examples.length * (1 - heldBack))
    let done = Math.max(unforecast, examples.length - forecastsKept)
    if (done > 0) yield* this.#fitExamples(examples.slice(0, done))
    do {
      const size = isJudged ? 1 + Math.floor(growthPerStep * this.#learnt.size) : examples.length
      const step = examples.slice(done, done + size)
      this.#forecast(step)
      yield* this.#fitExamples(step)
      done += size
    } while (done < examples.length)
    const learnt = this.#current()
    this.#classifier = { ...learnt, ...calibrate(this.#forecasts, this.#learnt.size, learnt) }
    this.#stacking = this.#classes = undefined
  }

  /** In the order of `classes`. A pair with no judgements is predicted by the classifier alone. */
  probabilities(id: number): Float32Array {
    const { vector, judgements } = this.#pair(id)
    if (judgements)
      return applyStacking(this.stacking, this.classes, {
        scores: mapScores(this.#classifier, vector),
        judgements,
      })
    const probabilities = new Float32Array(this.classes.length)
    probabilities.set(computeProbabilities(this.#classifier, vector))
    return probabilities
  }

  /** The few words of the pair's text that most support a class, in text order. */
  explain(id: number, relationClass: RelationClass): Span[] {
    return supportingWords(this.#classifier, listParsedWords(this.#pair(id).instance), relationClass)
  }

  vector(id: number): SparseVector {
    return this.#pair(id).vector
  }

  /**
   * The features by which active learning compares pairs. Dense vectors are left out, because they would make that
   * slow.
   */
  wording(id: number): SparseVector {
    const pair = this.#pair(id)
    return (pair.wording ??= extractFeatures(listParsedWords(pair.instance)))
  }

  #pair(id: number) {
    const pair = this.#pairs.get(id)
    if (!pair) throw new RelataError('internal', `The live model has not been given pair ${id}.`)
    return pair
  }

  #current(): Classifier {
    const { columns, weights } = this.#solver
    const { width } = this.#columns
    const rest = {
      width,
      weights,
      noRelationBias: computeNoRelationBias([...this.#learnt.values()]),
      inverseTemperature: 1,
    }
    if (columns.length === 0) return { classes: [noRelation], columns: [0], ...rest }
    return { classes: columns.map((column) => this.#columns.classAt(column)), columns, ...rest }
  }

  #forecast(examples: readonly LiveExample[]): void {
    const classifier = this.#current()
    forecast(this.#forecasts, classifier, examples)
    for (const { id, vector } of examples) this.#heldOutScores.set(id, mapScores(classifier, vector))
    for (const id of this.#heldOutScores.keys())
      if (this.#heldOutScores.size > forecastsKept) this.#heldOutScores.delete(id)
  }

  /** Unlearns the labels that are gone or changed, and returns those still to learn. */
  #reconcile(gold: ReadonlyMap<number, readonly RelationClass[]>): LiveExample[] {
    const examples: LiveExample[] = []
    for (const [id, relationClasses] of gold) {
      if (relationClasses.length === 0) continue
      const vector = this.vector(id)
      const targets = [...new Set(relationClasses.map((relationClass) => this.#columns.of(relationClass)))]
      const known = this.#learnt.get(id)
      if (known?.length !== targets.length || !targets.every((column) => known.includes(column)))
        examples.push({ id, vector, targets })
    }
    for (const id of this.#learnt.keys()) if (!gold.get(id)?.length) this.#unlearn(id)
    for (const { id } of examples) this.#unlearn(id)
    return examples
  }

  #replacePrototypes(prototypes: readonly Example[]): void {
    if (isDeepStrictEqual(prototypes, this.#prototypes)) return
    this.#prototypes.forEach((_, index) => this.#solver.remove(-1 - index))
    prototypes.forEach(({ instance, relationClass }, index) => {
      const vector = extractFeatures(listParsedWords(instance), undefined, this.#table)
      this.#solver.add(-1 - index, {
        vector,
        targets: [this.#columns.of(relationClass)],
        cost: prototypeCost,
      })
    })
    this.#changes += this.#prototypes.length + prototypes.length
    this.#prototypes = prototypes
  }

  #setDoubtPriors(isWanted: boolean): void {
    if (isWanted === this.#hasDoubtPriors) return
    for (const [index, prior] of createDoubtPriors().entries())
      if (isWanted) this.#solver.add(firstPriorId + index, prior)
      else this.#solver.remove(firstPriorId + index)
    this.#hasDoubtPriors = isWanted
    this.#changes++
  }

  #unlearn(id: number): void {
    if (!this.#learnt.delete(id)) return
    this.#solver.remove(id)
    this.#forecasts.delete(id)
    this.#heldOutScores.delete(id)
    this.#changes++
  }

  *#fitExamples(examples: readonly LiveExample[]): Steps<void> {
    const { cost, noRelationWeight } = this.#settings
    for (const { id, vector, targets } of examples) {
      this.#solver.add(id, { vector, targets, cost: targets[0] === 0 ? cost * noRelationWeight : cost })
      this.#learnt.set(id, targets)
      this.#changes++
    }
    for (const { id } of examples) this.#solver.step(id)
    for (let sweep = 0; sweep < mostSweeps && this.#changes > 0; sweep++) {
      if (this.#solver.sweep(this.#random, this.#changes * revisitsPerChange) < tolerance) break
      yield
    }
    this.#revision += this.#changes
    this.#changes = 0
  }
}
