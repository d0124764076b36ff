/**
 * How likely a pair is to state the relation, learned from every review. With five seeds there is no negative
 * yet, so a random sample of unreviewed pairs stands in for them, at a low cost: most pairs state something else.
 */
import type { WorkContext } from '../../../shared/progress.ts'
import type { Relation } from '../../../shared/relations.ts'
import { openEncoder, type Encoder } from '../../language/encoder/encoder.ts'
import type { Occurrence, Sighting } from '../method.ts'
import { getArguments } from '../sightings.ts'
import { Columns, computeLikeness, getVectors } from './features.ts'
import { sigmoid } from '../../math/simplex.ts'
import {
  fit,
  computeScore,
  type Direction,
  type WeightedExample,
  type Part,
  type Score,
} from './regression.ts'
import type { DirectedPair, Vote } from './votes.ts'

export interface RankerTrainingData {
  readonly relation: Relation
  readonly occurrences: readonly Occurrence[]
  readonly negatives: readonly Occurrence[]
  readonly background: readonly Sighting[]
  readonly votes: readonly Vote[]
}

/**
 * The weights of the kinds of example, chosen on relations of Wiki80 that the benchmark does not use. The background's
 * is divided among its pairs.
 */
const costs = { accepted: 10, reversed: 2, rejected: 6, background: 100 }

export const backgroundSize = 2000
/** Only this many occurrences of a fact are used, so that a frequent fact does not outweigh the others. */
const occurrencesPerFact = 3
const mostOccurrences = 1500

/** A pair is read again if one of these has changed. */
const fieldsRead = [
  'text',
  'firstStart',
  'firstEnd',
  'firstType',
  'secondStart',
  'secondEnd',
  'secondType',
  'swapped',
] as const

const getDirection = (headFirst: boolean): Direction => (headFirst ? 1 : -1)

/** The occurrences to train on: a few of each fact, and only of the latest facts if there are very many. */
export const takeFew = (occurrences: readonly Occurrence[]): Occurrence[] =>
  [...Map.groupBy(occurrences, ({ factId }) => factId).values()]
    .flatMap((own) => own.slice(0, occurrencesPerFact))
    .slice(-mostOccurrences)

/** Caches each pair's features. A pair must be passed to `read` before it can be learned from or scored. */
export class Ranker implements Disposable {
  readonly #encoder: Encoder | undefined
  readonly #columns = new Columns()
  readonly #pairs = new Map<number, { readonly source: Sighting; readonly parts: readonly Part[] }>()

  constructor(encoder: string) {
    this.#encoder = openEncoder(encoder)
  }

  get size(): number {
    return this.#pairs.size
  }

  async read(mentionPairs: readonly Sighting[], context?: WorkContext): Promise<void> {
    const unread = mentionPairs.filter((mentionPair) => {
      const source = this.#pairs.get(mentionPair.pairId)?.source
      return !source || fieldsRead.some((field) => source[field] !== mentionPair[field])
    })
    const encoded = this.#encoder && (await getVectors(this.#encoder, unread.map(getArguments), context))
    for (const [index, source] of unread.entries())
      this.#pairs.set(source.pairId, { source, parts: this.#columns.ofPair(source, encoded?.[index]) })
  }

  /** Fits the model, and gives a function from a directed pair to its confidence, from 0 to 1. */
  learn({
    relation,
    occurrences,
    negatives,
    background,
    votes,
  }: RankerTrainingData): (pair: DirectedPair) => number {
    const votesByPair = Map.groupBy(votes, ({ pairId }) => pairId)
    const getParts = (pairId: number) => {
      const own = votesByPair.get(pairId)
      const read = this.#getParts(pairId)
      return own ? [...read, this.#columns.ofVotes(own)] : read
    }
    const makeExample = (
      { pairId, headFirst }: DirectedPair,
      cost: number,
      reversed: number,
    ): WeightedExample => ({
      parts: getParts(pairId),
      targets: [
        { direction: getDirection(headFirst), cost },
        { direction: getDirection(!headFirst), cost: relation.symmetric ? cost : reversed },
      ].filter((target) => target.cost !== 0),
    })

    const reviewed = new Set([...occurrences, ...negatives].map(({ pairId }) => pairId))
    const unknown = background.filter(
      ({ pairId }) => !reviewed.has(pairId) && !votesByPair.get(pairId)?.some(({ exact }) => exact),
    )
    const weak = -costs.background / Math.max(unknown.length, backgroundSize / 10)
    const examples = [
      ...occurrences.map((each) => makeExample(each, costs.accepted, -costs.reversed)),
      ...negatives.map((each) => makeExample(each, -costs.rejected, 0)),
      ...unknown.map(({ pairId }) => makeExample({ pairId, headFirst: true }, weak, weak)),
    ]
    const weights = fit(examples, this.#columns.count)
    const scores = new Map<number, Score>()
    return ({ pairId, headFirst }) => {
      const { even, odd } = scores.get(pairId) ?? computeScore(weights, getParts(pairId))
      scores.set(pairId, { even, odd })
      return sigmoid(relation.symmetric ? even : even + getDirection(headFirst) * odd)
    }
  }

  /** The occurrence that a directed pair resembles most. */
  nearest(pair: DirectedPair, occurrences: readonly Occurrence[]): Occurrence | undefined {
    const likeness = computeLikeness(this.#getParts(pair.pairId), this.#columns.count)
    const scores = occurrences.map(({ pairId, headFirst }) => {
      const { even, odd } = computeScore(likeness, this.#getParts(pairId))
      return headFirst === pair.headFirst ? even + odd : even - odd
    })
    return occurrences[scores.indexOf(Math.max(...scores))]
  }

  [Symbol.dispose](): void {
    this.#encoder?.[Symbol.dispose]()
  }

  #getParts(pairId: number): readonly Part[] {
    return this.#pairs.get(pairId)?.parts ?? []
  }
}

const sharedRankers = new Map<string, Ranker>()

/** A ranker that stays open while the process lives, so that a round and its re-ranking read each pair once. */
export function getSharedRanker(encoder: string): Ranker {
  const ranker = sharedRankers.get(encoder) ?? new Ranker(encoder)
  sharedRankers.set(encoder, ranker)
  return ranker
}
