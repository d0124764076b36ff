/**
 * Snowball (Agichtein & Gravano 2000): occurrences of known facts with the same order and types are clustered
 * by their contexts, and any pair that is similar enough to a cluster's centre is a match.
 *
 * A matched fact is positive if it is known, and negative if it was rejected as false or, where a head has only
 * one tail, if its head is known with another.
 *
 *     ratio(P)  = positive / (positive + negative)
 *     RlogF(P)  = ratio(P) × log₂ positive, divided by the largest over the patterns
 *     Conf(fact) = 1 − Π (1 − Conf(P) × similarity), over the patterns that found it
 *
 * A pair counts for or against every pattern that it is similar to, but is found only by the most similar.
 */
import { z } from 'zod'
import type { ClusterPattern } from '../../shared/patterns/cluster.ts'
import { accepts, getUnorderedKey } from '../../shared/relations.ts'
import type { BootstrapMethod, Ends, Finding, Match, Occurrence, Round } from './method.ts'
import { getEnds } from './sightings.ts'
import { clusterIndex, extractContexts, type Cluster, type ContextPart } from './snowball-clusters.ts'

const snowballSettings = z.strictObject({
  minSupport: z
    .int()
    .min(1)
    .default(2)
    .describe('How many known facts a cluster must hold to become a pattern.'),
  similarity: z
    .number()
    .gt(0)
    .max(1)
    .default(0.6)
    .describe('How similar to a cluster an occurrence must be, to join it or to match it.'),
  middleWeight: z
    .number()
    .min(0)
    .max(1)
    .default(0.6)
    .describe('The weight of the words between the entities. Those before and after share the rest.'),
  window: z
    .int()
    .min(1)
    .max(20)
    .default(2)
    .describe('How many tokens before and after the pair count as its context.'),
  distance: z.int().min(0).default(30).describe('The most tokens that may lie between the two entities.'),
  oneTail: z
    .boolean()
    .default(false)
    .describe(
      'Whether each head has only one tail. A pattern that finds a second tail then loses confidence.',
    ),
  confidence: z.enum(['rlogf', 'ratio']).default('rlogf').describe("How a pattern's confidence is measured."),
})
type Settings = z.output<typeof snowballSettings>

const termsKept = 12

type Corpus = Pick<Round, 'relation' | 'occurrences' | 'negatives' | 'mentionPairs'>

interface Tally {
  readonly cluster: Cluster<Occurrence>
  readonly definition: ClusterPattern
  readonly positive: Set<string>
  readonly negative: Set<string>
  readonly matches: (Match & { readonly similarity: number })[]
}

export const snowball = {
  id: 'snowball',
  summary: 'Clusters of similar wordings between typed entities: finds more in prose.',
  settings: snowballSettings,
  run(round: Corpus, settings): Finding<ClusterPattern>[] {
    const getKey = ({ headId, tailId }: Ends) =>
      round.relation.symmetric ? getUnorderedKey(headId, tailId) : `${headId} ${tailId}`
    const tallies = matchClusters(round, settings, getKey)
    const confidences = patternConfidences(tallies, settings.confidence)

    const doubts = new Map<string, number>()
    tallies.forEach(({ matches }, index) => {
      for (const [key, own] of Map.groupBy(matches, getKey)) {
        const best = own.reduce((most, { similarity }) => Math.max(most, similarity), 0)
        doubts.set(key, (doubts.get(key) ?? 1) * (1 - (confidences[index] ?? 0) * best))
      }
    })
    return tallies.map(({ cluster, definition, matches }, index) => ({
      definition,
      specificity: confidences[index] ?? 0,
      support: cluster.members,
      matches: matches.map((match) => ({ ...match, confidence: 1 - (doubts.get(getKey(match)) ?? 1) })),
    }))
  },
} satisfies BootstrapMethod<Settings>

function patternConfidences(tallies: readonly Tally[], measure: Settings['confidence']): number[] {
  const getRatio = ({ positive, negative }: Tally) => positive.size / (positive.size + negative.size)
  if (measure === 'ratio') return tallies.map(getRatio)
  const scores = tallies.map((tally) => getRatio(tally) * Math.log2(tally.positive.size))
  const largest = scores.reduce((most, score) => Math.max(most, score), 0)
  // Where no pattern has a second positive, RlogF tells none from another.
  return largest > 0 ? scores.map((score) => score / largest) : tallies.map(getRatio)
}

/**
 * Clusters the occurrences, with one index for each order and pair of types. Single-pass clustering depends on the
 * order of its input, so they are taken in text order.
 */
function listClusters({ occurrences }: Corpus, settings: Settings) {
  const outer = (1 - settings.middleWeight) / 2
  const weights = { left: outer, middle: settings.middleWeight, right: outer }
  const groups = Map.groupBy(
    occurrences.toSorted((a, b) => a.pairId - b.pairId),
    ({ headFirst, firstType, secondType }) => JSON.stringify([headFirst, firstType, secondType]),
  )
  return [...groups.values()].flatMap((group) => {
    const index = clusterIndex<Occurrence>(weights, settings.similarity)
    for (const occurrence of group) {
      const contexts = extractContexts(occurrence, settings)
      if (contexts) index.add(occurrence, contexts)
    }
    const clusters = index.keep(
      ({ members }) => new Set(members.map(({ factId }) => factId)).size >= settings.minSupport,
    )
    const [example] = group
    return example && clusters.length > 0 ? [{ example, index, clusters }] : []
  })
}

function getDefinition({ sums, members }: Cluster<Occurrence>, example: Occurrence): ClusterPattern {
  const { headFirst, firstType, secondType } = example
  const mean = (position: ContextPart) =>
    [...sums[position]]
      .map(([term, sum]): [string, number] => [term, Number((sum / members.length).toFixed(3))])
      .sort(([, a], [, b]) => b - a)
      .slice(0, termsKept)
  return {
    kind: 'cluster',
    headFirst,
    ...(firstType + secondType !== '' && { types: [firstType, secondType] }),
    left: mean('left'),
    middle: mean('middle'),
    right: mean('right'),
  }
}

const agrees = (a: string, b: string) => a === b || a === '' || b === ''

function matchClusters(round: Corpus, settings: Settings, keyOf: (ends: Ends) => string): Tally[] {
  const { relation } = round
  const getFact = (occurrence: Occurrence) => keyOf(getEnds(occurrence, occurrence))
  const groups = listClusters(round, settings)
  const tallies = new Map<Cluster<Occurrence>, Tally>()
  for (const { example, clusters } of groups)
    for (const cluster of clusters) {
      const positive = new Set(cluster.members.map(getFact))
      const definition = getDefinition(cluster, example)
      tallies.set(cluster, { cluster, definition, positive, negative: new Set(), matches: [] })
    }
  if (tallies.size === 0) return []

  const [known, rejected] = [new Set(round.occurrences.map(getFact)), new Set(round.negatives.map(getFact))]
  const knownEnds = settings.oneTail ? round.occurrences.map((each) => getEnds(each, each)) : []
  const taken = new Set(
    knownEnds.flatMap(({ headId, tailId }) => (relation.symmetric ? [headId, tailId] : headId)),
  )
  const isTaken = ({ headId, tailId }: Ends) => taken.has(headId) || (relation.symmetric && taken.has(tailId))

  for (const mentionPair of round.mentionPairs) {
    const { pairId, firstType, secondType } = mentionPair
    const fitting = groups.filter(
      ({ example }) =>
        agrees(example.firstType, firstType) &&
        agrees(example.secondType, secondType) &&
        (example.headFirst
          ? accepts(relation, firstType, secondType)
          : accepts(relation, secondType, firstType)),
    )
    const contexts = fitting.length > 0 ? extractContexts(mentionPair, settings) : undefined
    if (!contexts) continue
    const similar = fitting.flatMap(({ index }) => index.similarTo(contexts)).sort(([, a], [, b]) => b - a)
    similar.forEach(([cluster, similarity], rank) => {
      const tally = tallies.get(cluster)
      if (!tally) return
      const ends = getEnds(mentionPair, tally.definition)
      const key = keyOf(ends)
      const isSecondTail = !known.has(key) && !rejected.has(key) && isTaken(ends)
      if (known.has(key)) tally.positive.add(key)
      else if (rejected.has(key) || isSecondTail) tally.negative.add(key)
      if (rank === 0 && !isSecondTail)
        tally.matches.push({ pairId, ...ends, similarity: Math.min(similarity, 1) })
    })
  }
  return [...tallies.values()]
}
