/**
 * Adds what the relation's readings say of a pair to the ranker's score. The evidence is an entailment model's
 * judgement, or else how well the pair's words fit a reading. It is costly, so only a shortlist gets any.
 *
 * With no known fact, the evidence is the whole score. With some, it is added as a log-likelihood ratio, by linear
 * discriminant analysis of the known facts against the ranker's best unreviewed pairs:
 *
 *     logit = ranker's logit + gain × novelty × (μ₊ − μ₋) / σ² × (evidence − (μ₊ + μ₋) / 2)
 *
 * So a reading that does not tell the known facts from their likes gets no weight.
 */
import type { WorkContext } from '../../../shared/progress.ts'
import { accepts, type Relation, type RelationClass } from '../../../shared/relations.ts'
import { sigmoid } from '../../math/simplex.ts'
import type { Judge } from '../../models/entailment/judge.ts'
import { toLogit } from '../../models/entailment/judgements.ts'
import { fitCues, readCues } from '../../models/live/cold-start.ts'
import { listParsedWords, listWords } from '../../models/live/words.ts'
import type { Occurrence, Sighting } from '../method.ts'
import { getArguments } from '../sightings.ts'
import type { DirectedPair } from './votes.ts'

export type Confidence = (pair: DirectedPair) => number
export type DirectedSighting = Sighting & DirectedPair

export interface Weighing {
  readonly relation: Relation
  readonly occurrences: readonly Occurrence[]
  readonly negatives: readonly Occurrence[]
  readonly startsFromReadings?: boolean | undefined
  /** The ranker's random sample of pairs. */
  readonly background: readonly Sighting[]
  /** The pairs to find evidence for. */
  readonly shortlist: readonly DirectedSighting[]
  /** The ranker's. */
  readonly scorePair: Confidence
}

/** With this many known facts, the ranker knows more than the readings' words can tell it. */
const factsOutweighingWords = 5
/** The ranker's logits are about half as large as true ones. */
const gain = 0.5
/** The share of a judgement that the ranker does not know already. Chosen on relations of Wiki80 that the benchmark does not use. */
const novelty = 0.6
/** The evidence of a pair that stands close but has none of the readings' words. */
const noWords = -2
const contrastSize = 40
const occurrencesAssessed = 40
/** Before the known facts say otherwise, they are taken to lie this many standard deviations above the others. */
const prior = { separation: 0.8, facts: 5, leastVariance: 0.5, mostWeight: 1.5 }

const computeMean = (values: readonly number[]) => values.reduce((sum, each) => sum + each, 0) / values.length
const countFacts = (occurrences: readonly Occurrence[]) =>
  new Set(occurrences.map(({ factId }) => factId)).size

const needsWords = (occurrences: readonly Occurrence[]): boolean =>
  countFacts(occurrences) < factsOutweighingWords

const hasDirection = ({ symmetric }: Relation, { reversed }: RelationClass, { headFirst }: DirectedPair) =>
  symmetric || reversed !== headFirst

/** The directions in which the relation's types take a pair. */
const listDirections = (relation: Relation, mentionPair: Sighting): DirectedSighting[] =>
  (relation.symmetric ? [true] : [true, false])
    .filter((headFirst) => {
      const { firstType, secondType } = mentionPair
      return accepts(relation, headFirst ? firstType : secondType, headFirst ? secondType : firstType)
    })
    .map((headFirst) => ({ ...mentionPair, headFirst }))

/** The pairs that score highest, each in its better direction. */
function takeBest(
  relation: Relation,
  mentionPairs: readonly Sighting[],
  scorePair: (pair: DirectedSighting) => number,
  count: number,
): DirectedSighting[] {
  const byScore = (a: { score: number }, b: { score: number }) => b.score - a.score
  return mentionPairs
    .flatMap((mentionPair) =>
      listDirections(relation, mentionPair)
        .map((pair) => ({ pair, score: scorePair(pair) }))
        .sort(byScore)
        .slice(0, 1),
    )
    .sort(byScore)
    .slice(0, count)
    .map(({ pair }) => pair)
}

const fitPair = (relation: Relation, pair: DirectedSighting, read: typeof listWords) =>
  fitCues(readCues(read(getArguments(pair))), [relation]).find(({ relationClass }) =>
    hasDirection(relation, relationClass, pair),
  )

/** How well a pair's words fit the readings. It parses nothing, and so is quick enough for a whole pool. */
const skim = (relation: Relation, pair: DirectedSighting): number =>
  fitPair(relation, pair, listWords)?.score ?? 0

/** A pair's evidence is a logit. One that has none of the readings' words has none. */
function assessByWords(relation: Relation, pair: DirectedSighting): number | undefined {
  const fit = fitPair(relation, pair, listParsedWords)
  return fit && fit.wording > 0 ? 8 * (fit.score - 0.5) : undefined
}

async function assessByEntailment(
  relation: Relation,
  pairs: readonly DirectedSighting[],
  judge: Judge,
  context?: WorkContext,
) {
  const instances = pairs.map(getArguments)
  const shortlists = pairs.map(({ headFirst }) => [
    { relation: relation.name, reversed: !relation.symmetric && !headFirst },
  ])
  const getShortlist = (index: number) => shortlists[index]
  const judged = context
    ? await judge.judge(instances, [relation], context, getShortlist)
    : judge.peek(instances, [relation], getShortlist)
  return judged.map((judgements) => {
    const own = judgements?.find(({ probability }) => probability > 0)
    return own && toLogit(own.probability)
  })
}

function fitDiscriminant(known: readonly number[], others: readonly number[]) {
  if (others.length < 2) return { weight: 1, centre: 0 }
  const low = computeMean(others)
  const variance = Math.max(prior.leastVariance, computeMean(others.map((each) => (each - low) ** 2)))
  const distances = known.reduce((sum, each) => sum + each - low, 0)
  const separation =
    (distances + prior.facts * prior.separation * Math.sqrt(variance)) / (known.length + prior.facts)
  return {
    weight: Math.min(prior.mostWeight, Math.max(0, separation / variance)),
    centre: low + separation / 2,
  }
}

const toLogOdds = (probability: number) => Math.log(probability / (1 - probability))

/**
 * Gives the confidence of a pair. Where no fact is known, that of a pair with no evidence at all is 0. Without a
 * context it runs no network: it takes the judgements that are in the cache.
 */
export async function weighByReadings(
  weighing: Weighing,
  judge?: Judge,
  context?: WorkContext,
): Promise<Confidence> {
  const { relation, occurrences, negatives, startsFromReadings, background, shortlist, scorePair } = weighing
  const isUnseeded = occurrences.length === 0
  if (isUnseeded ? !startsFromReadings : !judge && !(startsFromReadings && needsWords(occurrences)))
    return scorePair

  const known = occurrences.slice(-occurrencesAssessed)
  const reviewed = new Set([...occurrences, ...negatives].map(({ pairId }) => pairId))
  const unreviewed = background.filter(({ pairId }) => !reviewed.has(pairId))
  const contrast = isUnseeded || !judge ? [] : takeBest(relation, unreviewed, scorePair, contrastSize)
  const getKey = ({ pairId, headFirst }: DirectedPair) => `${pairId} ${headFirst || relation.symmetric}`
  const pairs = [
    ...new Map([...known, ...contrast, ...shortlist].map((each) => [getKey(each), each])).values(),
  ]
  const assessed = judge
    ? await assessByEntailment(relation, pairs, judge, context)
    : pairs.map((pair) => assessByWords(relation, pair))
  const evidence = new Map(pairs.map((pair, index) => [getKey(pair), assessed[index]]))

  if (isUnseeded)
    return (pair) => {
      const own = evidence.get(getKey(pair))
      return own === undefined ? 0 : sigmoid(gain * own - 1)
    }
  const listEvidence = (some: readonly DirectedPair[]) =>
    some.flatMap((pair) => evidence.get(getKey(pair)) ?? [])
  const fitted = judge
    ? fitDiscriminant(listEvidence(known), listEvidence(contrast))
    : { weight: 0, centre: noWords }
  // The readings that found the first facts hand over to the ranker by degrees.
  const fading = startsFromReadings ? 1 - countFacts(occurrences) / factsOutweighingWords : 0
  const weight = gain * Math.max(novelty * fitted.weight, fading)
  return (pair) => {
    const own = evidence.get(getKey(pair))
    return own === undefined
      ? scorePair(pair)
      : sigmoid(toLogOdds(scorePair(pair)) + weight * (own - fitted.centre))
  }
}

/** The pairs that are worth evidence: the ranker's best, and while it knows few facts, those whose words fit best. */
export function buildShortlist(
  { relation, occurrences, scorePair }: Pick<Weighing, 'relation' | 'occurrences' | 'scorePair'>,
  mentionPairs: readonly Sighting[],
  size: number,
): DirectedSighting[] {
  const byRanker = occurrences.length === 0 ? [] : takeBest(relation, mentionPairs, scorePair, size)
  if (!needsWords(occurrences)) return byRanker
  return [
    ...byRanker,
    ...takeBest(relation, mentionPairs, (pair) => skim(relation, pair), 2 * size - byRanker.length),
  ]
}
