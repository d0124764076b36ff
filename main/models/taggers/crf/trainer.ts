/** Keeps a CRF fitted to a changing set of examples: from scratch while that is quick, and otherwise by small updates. */
import { seededRandom, shuffled, type Random } from '../../../../shared/random.ts'
import { fitPlatt, type Answer, type PlattPrior } from '../../../math/platt.ts'
import type { Steps } from '../../../math/steps.ts'
import { guessMentions, splitDocuments } from './decoding.ts'
import { estimateMarkedShares, longestMention, type Example } from './examples.ts'
import { learnExample, unlearnExample, type Influence } from './gradient.ts'
import type { Crf } from './lattice.ts'
import { tuning } from './tuning.ts'
import { computeCentre, VectorWeights } from './vectors.ts'
import { Weights } from './weights.ts'

const calibrationPrior: PlattPrior = {
  slope: 0.6,
  intercepts: [-0.3],
  slopeSpread: 0.15,
  interceptSpread: 0.25,
}
/** The calibration follows this many of the latest guesses on sentences that had not been learnt yet. */
const mostAnswers = 1500
const mostHeldOut = 400
/** Up to this many examples, each change is fitted from scratch. */
const fewExamples = 60
/** How many of the other examples are revisited after a change, at the least. */
const replayed = 150
/** A large set gets fewer epochs, so that it has about this many steps. */
const mostSteps = 60_000
/** An epoch visits at most this many partly marked sentences. */
const mostPartialSteps = 800
const stepsBetweenPauses = 100

const countEpochs = (examples: number) =>
  Math.max(3, Math.min(tuning.epochs, Math.round(mostSteps / examples)))

/** About how many steps a fit from scratch takes. */
export function countSteps(examples: readonly Pick<Example, 'complete'>[]): number {
  const checked = examples.filter(({ complete }) => complete).length
  return countEpochs(examples.length) * (checked + Math.min(mostPartialSteps, examples.length - checked))
}

const createCrf = (): Crf => ({
  types: [],
  longest: 8,
  weights: new Weights(1),
  calibration: calibrationPrior,
})

const listTypes = (examples: readonly Example[]) =>
  new Set(examples.flatMap(({ mentions }) => mentions.map(({ type }) => type)))

/** Makes room for the examples' types and longest mention. */
function extend(crf: Crf, examples: readonly Example[]): Crf {
  const types = [...new Set([...crf.types, ...listTypes(examples)])]
  let { longest, vectorWeights } = crf
  for (const { mentions } of examples)
    for (const { from, to } of mentions) longest = Math.max(longest, to - from + 2)
  if (types.length > crf.types.length) {
    crf.weights.widen(types.length + 1)
    const vectors = examples.flatMap(({ sentence }) => sentence.vectors ?? [])
    if (vectors.length > 0)
      vectorWeights = new VectorWeights(
        types.length + 1,
        vectorWeights?.centre ?? computeCentre(vectors),
        vectorWeights?.values,
      )
  }
  return { ...crf, types, longest: Math.min(longest, longestMention), vectorWeights }
}

/** About a fifth of the checked sentences. Whole documents are held out, since names repeat within one. */
function holdOut(examples: readonly Example[], random: Random): Set<Example> {
  const checked = examples.filter(({ complete }) => complete)
  const documents = [...Map.groupBy(checked, ({ sentence }) => sentence.document).values()]
  const size = Math.min(mostHeldOut, Math.floor(checked.length / 5))
  return new Set(
    (documents.length < 5 ? checked.toReversed() : shuffled(documents, random).flat()).slice(0, size),
  )
}

export class CrfTrainer {
  crf = createCrf()
  readonly #seed: number
  #random: Random
  #influences = new Map<Example, Influence>()
  #answers: (Answer & { readonly right: boolean; readonly example: Example })[] = []
  /** The share of the current fit that is done. */
  fraction = 0
  /** Set while a fit is under way. One that was stopped leaves it set, so that the next starts afresh. */
  #isUnfinished = false

  constructor(random: Random) {
    this.#seed = Math.floor(random() * 2 ** 31)
    this.#random = seededRandom(this.#seed)
  }

  /** Examples are recognised by identity, so one that was edited must be a new record. */
  *fit(examples: readonly Example[]): Steps<void> {
    const current = new Set(examples)
    const added = examples.filter((example) => !this.#influences.has(example))
    const removed = [...this.#influences].filter(([example]) => !current.has(example))
    const changes = added.length + removed.length
    if (changes === 0 && !this.#isUnfinished) return
    const types = listTypes(examples)
    const startsAfresh =
      this.#isUnfinished ||
      examples.length <= fewExamples ||
      changes > examples.length / 4 ||
      this.crf.types.some((type) => !types.has(type))
    this.#isUnfinished = true
    if (startsAfresh) yield* this.#fitAfresh(examples)
    else {
      for (const [example, influence] of removed) {
        unlearnExample(this.crf, example, influence)
        this.#influences.delete(example)
      }
      this.#answers = this.#answers.filter(({ example }) => current.has(example))
      this.crf = extend(this.crf, added)
      yield* this.#add(added, examples)
    }
    this.#isUnfinished = false
  }

  *#fitAfresh(examples: readonly Example[]): Steps<void> {
    this.#random = seededRandom(this.#seed)
    this.#influences = new Map()
    this.#answers = []
    this.crf = extend(createCrf(), examples)
    const heldOut = holdOut(examples, this.#random)
    const first = examples.filter((example) => !heldOut.has(example))
    yield* this.#train(first, examples, 0)
    if (heldOut.size > 0)
      yield* this.#add(
        examples.filter((example) => heldOut.has(example)),
        examples,
      )
  }

  *#add(added: readonly Example[], all: readonly Example[]): Steps<void> {
    this.#calibrate(added.filter(({ complete }) => complete).slice(-mostHeldOut))
    yield* this.#train(added, all, Math.min(all.length, Math.max(added.length, replayed / tuning.epochs)))
  }

  /** Guesses the mentions of examples before they are learnt, and fits the confidences to how often those are right. */
  #calibrate(unseen: readonly Example[]): void {
    for (const document of splitDocuments(
      unseen.map((example) => ({ example, document: example.sentence.document })),
    ))
      guessMentions(
        this.crf,
        document.map(({ example }) => example.sentence),
      ).forEach((guesses, index) => {
        const { example } = document[index]!
        for (const { from, to, type, probability } of guesses) {
          if (example.unaskedTypes.includes(type)) continue
          const right = example.mentions.some(
            (mention) => mention.from === from && mention.to === to && mention.type === type,
          )
          this.#answers.push({ confidence: probability, kind: 0, right, example })
        }
      })
    this.#answers = this.#answers.slice(-mostAnswers)
    this.crf = { ...this.crf, calibration: fitPlatt(this.#answers, calibrationPrior) }
  }

  /** Each epoch visits the `fresh` examples, mixed with `others` that are drawn from all. */
  *#train(fresh: readonly Example[], all: readonly Example[], others: number): Steps<void> {
    const random = this.#random
    for (const example of fresh) this.#influences.set(example, new Map())
    if (this.crf.types.length === 0) return
    const markedShares = estimateMarkedShares(all, this.crf.types)
    // Checked and partly marked sentences are drawn equally often, since the checked ones are fewer and say more.
    const kinds = [...Map.groupBy(all, ({ complete }) => complete).values()]
    const draw = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!
    const epochs = countEpochs(all.length)
    for (let epoch = 0, steps = 0; epoch < epochs; epoch++) {
      const visits = [
        ...fresh.filter(({ complete }) => complete),
        ...shuffled(
          fresh.filter(({ complete }) => !complete),
          random,
        ).slice(0, mostPartialSteps),
        ...Array.from({ length: others }, () => draw(draw(kinds))),
      ]
      for (const example of shuffled(visits, random)) {
        if (steps++ % stepsBetweenPauses === 0) {
          this.fraction = steps / (epochs * visits.length)
          yield
        }
        learnExample(this.crf, example, this.#influences.get(example)!, markedShares, random)
      }
    }
  }
}
