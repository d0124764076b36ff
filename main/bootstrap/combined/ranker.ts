/**
 * How likely a pair is to state the relation, learned from every verdict. With five seeds there is no negative
 * yet, so a random sample of unreviewed pairs stands in for them, at a low cost: most pairs state something else.
 */
import type { WorkContext } from '../../../shared/progress.ts'
import type { Relation } from '../../../shared/relations.ts'
import { openEncoder, type Encoder } from '../../language/encoder/encoder.ts'
import type { Occurrence, Sighting } from '../method.ts'
import { argumentsOf } from '../sightings.ts'
import { Columns, likenessOf, vectorsOf } from './features.ts'
import { fit, scoreOf, sigmoid, type Direction, type Lesson, type Part } from './regression.ts'

/** A pair, read in one direction. */
export interface Reading {
  readonly pairId: number
  readonly headFirst: boolean
}

/** That a pattern matches a reading. A pattern is named by any text that is its alone. */
export interface Vote extends Reading {
  readonly pattern: string
  /** From 0 to 1. */
  readonly strength: number
  /** Whether the match is exact, so that the pair is too likely to be true to stand in for a negative. */
  readonly exact: boolean
}

export interface Lessons {
  readonly relation: Relation
  readonly occurrences: readonly Occurrence[]
  readonly negatives: readonly Occurrence[]
  readonly background: readonly Sighting[]
  readonly votes: readonly Vote[]
}

/** Chosen on relations of Wiki80 that the benchmark does not use. The background's is shared among its pairs. */
const costs = { accepted: 10, turnedRound: 2, rejected: 6, background: 100 }

export const backgroundSize = 2000
/** A fact that occurs everywhere teaches no more than one that occurs so often. */
const occurrencesPerFact = 3
const mostOccurrences = 1500

const directionOf = (headFirst: boolean): Direction => (headFirst ? 1 : -1)

/** The occurrences worth reading: a few of each fact, and of the latest facts where there are very many. */
export const fewOf = (occurrences: readonly Occurrence[]): Occurrence[] =>
  [...Map.groupBy(occurrences, ({ factId }) => factId).values()]
    .flatMap((own) => own.slice(0, occurrencesPerFact))
    .slice(-mostOccurrences)

/** Reads each pair once, and must have read a pair to say anything of it. */
export class Ranker implements Disposable {
  readonly #encoder: Encoder | undefined
  readonly #columns = new Columns()
  readonly #parts = new Map<number, readonly Part[]>()

  constructor(encoder: string) {
    this.#encoder = openEncoder(encoder)
  }

  get size(): number {
    return this.#parts.size
  }

  async read(sightings: readonly Sighting[], context?: WorkContext): Promise<void> {
    const unread = sightings.filter(({ pairId }) => !this.#parts.has(pairId))
    const encoded = this.#encoder && (await vectorsOf(this.#encoder, unread.map(argumentsOf), context))
    for (const [index, sighting] of unread.entries())
      this.#parts.set(sighting.pairId, this.#columns.ofPair(sighting, encoded?.[index]))
  }

  /** Gives the confidence in any reading, from 0 to 1. */
  learn({ relation, occurrences, negatives, background, votes }: Lessons): (reading: Reading) => number {
    const votesOf = Map.groupBy(votes, ({ pairId }) => pairId)
    const partsOf = (pairId: number) => {
      const own = votesOf.get(pairId)
      const read = this.#parts.get(pairId) ?? []
      return own ? [...read, this.#columns.ofVotes(own)] : read
    }
    const lesson = ({ pairId, headFirst }: Reading, cost: number, turnedRound: number): Lesson => ({
      parts: partsOf(pairId),
      readings: [
        { direction: directionOf(headFirst), cost },
        { direction: directionOf(!headFirst), cost: relation.symmetric ? cost : turnedRound },
      ].filter((reading) => reading.cost !== 0),
    })

    const judged = new Set([...occurrences, ...negatives].map(({ pairId }) => pairId))
    const unknown = background.filter(
      ({ pairId }) => !judged.has(pairId) && !votesOf.get(pairId)?.some(({ exact }) => exact),
    )
    const weak = -costs.background / Math.max(unknown.length, backgroundSize / 10)
    const lessons = [
      ...occurrences.map((each) => lesson(each, costs.accepted, -costs.turnedRound)),
      ...negatives.map((each) => lesson(each, -costs.rejected, 0)),
      ...unknown.map(({ pairId }) => lesson({ pairId, headFirst: true }, weak, weak)),
    ]
    const weights = fit(lessons, this.#columns.count)
    return ({ pairId, headFirst }) => {
      const { even, odd } = scoreOf(weights, partsOf(pairId))
      return sigmoid(relation.symmetric ? even : even + directionOf(headFirst) * odd)
    }
  }

  /** The occurrence that a reading resembles most. */
  nearest(reading: Reading, occurrences: readonly Occurrence[]): Occurrence | undefined {
    const likeness = likenessOf(this.#parts.get(reading.pairId) ?? [], this.#columns.count)
    const scores = occurrences.map(({ pairId, headFirst }) => {
      const { even, odd } = scoreOf(likeness, this.#parts.get(pairId) ?? [])
      return headFirst === reading.headFirst ? even + odd : even - odd
    })
    return occurrences[scores.indexOf(Math.max(...scores))]
  }

  [Symbol.dispose](): void {
    this.#encoder?.[Symbol.dispose]()
  }
}
