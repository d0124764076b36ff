/**
 * All the methods at once, ranked by what the verdicts teach.
 *
 * Whatever DIPRE or a rule matches is proposed. So are the ranker's best guesses among the other pairs, which
 * keep a round from running dry where no wording repeats. A guess is credited to the Snowball cluster that
 * matches it, or else to the known fact that it resembles most, so that it too has a line of descent.
 */
import { z } from 'zod'
import { accepts } from '../../../shared/relations.ts'
import { squeeze } from '../../../shared/text.ts'
import { dipre } from '../dipre.ts'
import type { BootstrapMethod, Finding, Match, Occurrence, Round, Sighting } from '../method.ts'
import { endsOf, keyOfEnds } from '../sightings.ts'
import { snowball } from '../snowball.ts'
import { poolOf } from './pool.ts'
import { backgroundSize, fewOf, Ranker, type Reading } from './ranker.ts'
import { readingOf, similarVotes, votesOf } from './votes.ts'

const combinedSettings = z.strictObject({
  guesses: z
    .int()
    .min(0)
    .max(5000)
    .default(100)
    .describe(
      'Guesses make a round up to so many facts; it has a fifth as many however much the patterns find.',
    ),
  ...dipre.settings.pick({ minSupport: true, raw: true }).shape,
  ...snowball.settings.pick({ oneTail: true }).shape,
})
type Settings = z.output<typeof combinedSettings>

/** Of all the exact matches, the ranker reads about so many. The rest take the mean of their pattern's. */
const matchesRead = 5000
const fewestRead = 20

type Confidence = (reading: Reading) => number

export const combined = {
  id: 'combined',
  summary: 'Every other method, ranked by a model that learns from each verdict.',
  settings: combinedSettings,
  async run(round, { guesses, minSupport, raw, oneTail }, context): Promise<Finding[]> {
    const exact = [...dipre.run(round, dipre.settings.parse({ minSupport, raw })), ...(round.ruled?.() ?? [])]
    const share = Math.max(fewestRead, Math.ceil(matchesRead / exact.length))
    const read = exact.map((finding) => ({ ...finding, matches: finding.matches.slice(0, share) }))
    const { sample, pool } = poolOf(round, read)
    const taught = { ...round, occurrences: fewOf(round.occurrences), negatives: fewOf(round.negatives) }
    const similar = snowball.run(
      { ...taught, sightings: pool.values() },
      snowball.settings.parse({ minSupport, oneTail }),
    )

    context.progress({ stage: 'Ranking the facts' })
    using ranker = new Ranker(round.encoder)
    await ranker.read([...pool.values()], context)
    const confidenceOf = ranker.learn({
      ...taught,
      background: sample.slice(0, backgroundSize),
      votes: [...votesOf(read, pool), ...similarVotes(similar, pool)],
    })

    const settled = settledBy(round)
    const found = new Set(exact.flatMap(({ matches }) => matches.map(keyOfEnds))).difference(settled)
    const places = exact.reduce((sum, finding) => sum + (finding.places?.length ?? 0), 0)
    const wanted = Math.max(guesses - found.size - places, Math.ceil(guesses / 5))
    const best = bestGuesses(round, pool.values(), settled.union(found), confidenceOf).slice(0, wanted)
    return [
      ...exact.map((finding) => rated(finding, pool, confidenceOf)),
      ...credit(best, similar, (guess) => ranker.nearest(guess, taught.occurrences)),
    ]
  },
} satisfies BootstrapMethod<Settings>

function settledBy({ occurrences, negatives, judged = [] }: Round): Set<string> {
  const ends = [...occurrences, ...negatives].map((each) => endsOf(each, each))
  return new Set([...ends, ...judged].map(keyOfEnds))
}

function rated(finding: Finding, pool: ReadonlyMap<number, Sighting>, confidenceOf: Confidence): Finding {
  const own = finding.matches.map((match) => readingOf(match, pool)).map((read) => read && confidenceOf(read))
  const known = own.filter((confidence) => confidence !== undefined)
  const mean = known.reduce((sum, confidence) => sum + confidence, 0) / known.length
  return {
    ...finding,
    matches: finding.matches.map((match, at) => ({ ...match, confidence: own[at] ?? mean })),
  }
}

type Guess = Reading & Match & { readonly confidence: number }

/** The likeliest reading of each two entities that are not yet a fact, the best first. */
function bestGuesses(
  { relation, occurrences }: Round,
  sightings: Iterable<Sighting>,
  taken: ReadonlySet<string>,
  confidenceOf: Confidence,
): Guess[] {
  if (occurrences.length === 0) return []
  const known = new Set(occurrences.map(({ pairId }) => pairId))
  const best = new Map<string, Guess>()
  for (const sighting of sightings) {
    const { pairId, firstType, secondType, firstEntity, secondEntity } = sighting
    const entities = [firstEntity, secondEntity].sort().join()
    for (const headFirst of known.has(pairId) ? [] : [true, false]) {
      const ends = endsOf(sighting, { headFirst })
      const isTaken = (order: boolean) => taken.has(keyOfEnds(endsOf(sighting, { headFirst: order })))
      if (isTaken(headFirst) || (relation.symmetric && isTaken(!headFirst))) continue
      if (!accepts(relation, headFirst ? firstType : secondType, headFirst ? secondType : firstType)) continue
      const confidence = confidenceOf({ pairId, headFirst })
      if (confidence > (best.get(entities)?.confidence ?? -1))
        best.set(entities, { pairId, headFirst, ...ends, confidence })
    }
  }
  return [...best.values()].sort((a, b) => b.confidence - a.confidence)
}

function credit(
  guesses: readonly Guess[],
  clusters: readonly Finding[],
  nearest: (guess: Guess) => Occurrence | undefined,
): Finding[] {
  const keyOf = (match: Match) => `${match.pairId} ${match.headId}`
  const left = new Map(guesses.map((guess) => [keyOf(guess), guess]))
  const clustered = clusters.map((finding) => ({
    ...finding,
    matches: finding.matches.flatMap((match) => {
      const guess = left.get(keyOf(match))
      return guess && left.delete(keyOf(match)) ? [{ ...match, confidence: guess.confidence }] : []
    }),
  }))
  const alike = [...Map.groupBy(left.values(), nearest)].flatMap(([parent, matches]): Finding[] =>
    parent
      ? [
          {
            definition: { kind: 'likeness', wording: wordingOf(parent) },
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

function wordingOf({ text, firstEnd, secondStart, headFirst }: Occurrence): string {
  const between = Array.from(text.slice(firstEnd, secondStart))
  if (between.length > longestWording)
    between.splice(longestWording / 2, between.length - longestWording, ' … ')
  return squeeze(headFirst ? `HEAD${between.join('')}TAIL` : `TAIL${between.join('')}HEAD`)
}
