/**
 * Runs all the other methods, and ranks their facts with a model that learns from the reviews.
 *
 * Whatever DIPRE or a rule matches is proposed. So are the ranker's best guesses among the other pairs, so that a
 * round finds something even where no wording repeats. A guess cites the Snowball cluster that matches it, or else
 * the known fact that it resembles most, so that it too can be traced to a seed. With no known fact, the relation's
 * readings find the guesses.
 */
import { z } from 'zod'
import { noEntailment } from '../../../shared/entailment.ts'
import { accepts, listReadings, type Relation } from '../../../shared/relations.ts'
import { squeeze } from '../../../shared/text.ts'
import { findSharedJudge } from '../../models/entailment/judge.ts'
import { dipre } from '../dipre.ts'
import type { BootstrapMethod, Finding, Match, Occurrence, Round, Sighting } from '../method.ts'
import { getEnds, keyOfEnds } from '../sightings.ts'
import { snowball } from '../snowball.ts'
import { buildPool } from './pool.ts'
import { backgroundSize, getSharedRanker, takeFew } from './ranker.ts'
import { buildShortlist, weighByReadings, type Confidence } from './readings.ts'
import { getDirectedPair, similarVotes, listVotes, type DirectedPair } from './votes.ts'

const combinedSettings = z.strictObject({
  guesses: z
    .int()
    .min(0)
    .max(5000)
    .default(100)
    .describe(
      'How many facts a round proposes. The ranker’s guesses fill up what the patterns find, and at least a fifth of this number are added.',
    ),
  ...dipre.settings.pick({ minSupport: true, raw: true }).shape,
  ...snowball.settings.pick({ oneTail: true }).shape,
})
type Settings = z.output<typeof combinedSettings>

/** The ranker scores about this many exact matches. Each of the others gets the mean score of its pattern's matches. */
const matchesRead = 5000
const fewestRead = 20
/** How many of the ranker's best pairs the readings are tried on. */
const shortlisted = { fewest: 50, most: 1500 }
/** With no known fact, a pair that the entailment model all but rules out has less confidence, and is not proposed. */
const leastEntailed = 0.2

export const combined = {
  id: 'combined',
  summary: 'Runs all the other methods, and ranks their facts with a model that learns from your reviews.',
  settings: combinedSettings,
  async run(round, { guesses, minSupport, raw, oneTail }, context): Promise<Finding[]> {
    const exact = [
      ...dipre.run(round, dipre.settings.parse({ minSupport, raw })),
      ...(round.matchRules?.() ?? []),
    ]
    const share = Math.max(fewestRead, Math.ceil(matchesRead / exact.length))
    const read = exact.map((finding) => ({ ...finding, matches: finding.matches.slice(0, share) }))
    const { sample, pool } = buildPool(round, read)
    const taught = { ...round, occurrences: takeFew(round.occurrences), negatives: takeFew(round.negatives) }
    const similar = snowball.run(
      { ...taught, mentionPairs: pool.values() },
      snowball.settings.parse({ minSupport, oneTail }),
    )

    context.progress({ stage: 'Ranking the facts' })
    const ranker = getSharedRanker(round.encoder)
    await ranker.read([...pool.values()], context)
    const background = sample.slice(0, backgroundSize)
    const byRanker = ranker.learn({
      ...taught,
      background,
      votes: [...listVotes(read, pool), ...similarVotes(similar, pool)],
    })

    const settled = settledBy(round)
    const judge = findSharedJudge(round.entailment ?? noEntailment)
    const weighing = { ...taught, background, scorePair: byRanker }
    const shortlistSize = Math.min(Math.max(1.5 * guesses, shortlisted.fewest), shortlisted.most)
    const shortlist =
      judge || round.startsFromReadings
        ? buildShortlist(weighing, listOpen(round, pool, settled), shortlistSize)
        : []
    const scorePair = await weighByReadings({ ...weighing, shortlist }, judge, context)

    const proposed = exact.flatMap(({ matches }) =>
      matches.filter(({ pairId }) => round.mayPropose?.(pairId) ?? true),
    )
    const found = new Set(proposed.map(keyOfEnds)).difference(settled)
    const places = exact.reduce((sum, finding) => sum + (finding.places?.length ?? 0), 0)
    const wanted = Math.max(guesses - found.size - places, Math.ceil(guesses / 5))
    const best = bestGuesses(round, pool.values(), settled.union(found), scorePair).slice(0, wanted)
    return [
      ...exact.map((finding) => rated(finding, pool, scorePair)),
      ...(round.occurrences.length === 0
        ? creditReading(round.relation, best)
        : credit(best, similar, (guess) => ranker.nearest(guess, taught.occurrences))),
    ]
  },
} satisfies BootstrapMethod<Settings>

function settledBy({ occurrences, negatives, reviewed = [] }: Round): Set<string> {
  const ends = [...occurrences, ...negatives].map((each) => getEnds(each, each))
  return new Set([...ends, ...reviewed].map(keyOfEnds))
}

/** The pairs that may still become facts. */
const listOpen = (
  { mayPropose = () => true }: Round,
  pool: ReadonlyMap<number, Sighting>,
  settled: ReadonlySet<string>,
) =>
  [...pool.values()].filter(
    (each) =>
      [true, false].every((headFirst) => !settled.has(keyOfEnds(getEnds(each, { headFirst })))) &&
      mayPropose(each.pairId),
  )

function rated(finding: Finding, pool: ReadonlyMap<number, Sighting>, scorePair: Confidence): Finding {
  const own = finding.matches
    .map((match) => getDirectedPair(match, pool))
    .map((read) => read && scorePair(read))
  const known = own.filter((confidence) => confidence !== undefined)
  const mean = known.reduce((sum, confidence) => sum + confidence, 0) / known.length
  return {
    ...finding,
    matches: finding.matches.map((match, at) => ({ ...match, confidence: own[at] ?? mean })),
  }
}

type Guess = DirectedPair & Match & { readonly confidence: number }

/** For each two entities that are not yet a fact, their likeliest pair and direction. The best come first. */
function bestGuesses(
  { relation, occurrences, startsFromReadings, entailment = noEntailment, mayPropose = () => true }: Round,
  mentionPairs: Iterable<Sighting>,
  taken: ReadonlySet<string>,
  scorePair: Confidence,
): Guess[] {
  if (occurrences.length === 0 && !startsFromReadings) return []
  const least = occurrences.length > 0 ? -1 : entailment === noEntailment ? 0 : leastEntailed
  const known = new Set(occurrences.map(({ pairId }) => pairId))
  const best = new Map<string, Guess>()
  for (const mentionPair of mentionPairs) {
    const { pairId, firstType, secondType, firstEntity, secondEntity } = mentionPair
    const entities = [firstEntity, secondEntity].sort().join()
    for (const headFirst of known.has(pairId) || !mayPropose(pairId) ? [] : [true, false]) {
      const ends = getEnds(mentionPair, { headFirst })
      const isTaken = (order: boolean) => taken.has(keyOfEnds(getEnds(mentionPair, { headFirst: order })))
      if (isTaken(headFirst) || (relation.symmetric && isTaken(!headFirst))) continue
      if (!accepts(relation, headFirst ? firstType : secondType, headFirst ? secondType : firstType)) continue
      const confidence = scorePair({ pairId, headFirst })
      if (confidence > (best.get(entities)?.confidence ?? least))
        best.set(entities, { pairId, headFirst, ...ends, confidence })
    }
  }
  return [...best.values()].sort((a, b) => b.confidence - a.confidence)
}

function creditReading(relation: Relation, matches: readonly Guess[]): Finding[] {
  const [reading = ''] = listReadings(relation)
  const wording = reading.replaceAll('{head}', 'HEAD').replaceAll('{tail}', 'TAIL')
  return matches.length === 0
    ? []
    : [{ definition: { kind: 'reading', wording }, specificity: 0, support: [], matches }]
}

/** Gives each guess a pattern to cite: a cluster that matches it, or else the wording of the nearest known fact. */
function credit(
  guesses: readonly Guess[],
  clusters: readonly Finding[],
  nearest: (guess: Guess) => Occurrence | undefined,
): Finding[] {
  const getKey = (match: Match) => `${match.pairId} ${match.headId}`
  const left = new Map(guesses.map((guess) => [getKey(guess), guess]))
  const clustered = clusters.map((finding) => ({
    ...finding,
    matches: finding.matches.flatMap((match) => {
      const guess = left.get(getKey(match))
      return guess && left.delete(getKey(match)) ? [{ ...match, confidence: guess.confidence }] : []
    }),
  }))
  const alike = [...Map.groupBy(left.values(), nearest)].flatMap(([parent, matches]): Finding[] =>
    parent
      ? [
          {
            definition: { kind: 'likeness', wording: getWording(parent) },
            specificity: 0,
            support: [parent],
            matches,
          },
        ]
      : [],
  )
  return [...clustered.filter(({ matches }) => matches.length > 0), ...alike]
}

const longestWording = 50

function getWording({ text, firstEnd, secondStart, headFirst }: Occurrence): string {
  const between = Array.from(text.slice(firstEnd, secondStart))
  if (between.length > longestWording)
    between.splice(longestWording / 2, between.length - longestWording, ' … ')
  return squeeze(headFirst ? `HEAD${between.join('')}TAIL` : `TAIL${between.join('')}HEAD`)
}
