/** FewRel's N-way K-shot episodes: how they are drawn, and the record that is kept of a system's answers. */
import { z } from 'zod'

/** The least, default and greatest value of each count of a design. */
export const episodeCounts = {
  ways: { least: 2, usual: 5, most: 100 },
  shots: { least: 1, usual: 1, most: 100 },
  queries: { least: 1, usual: 1, most: 100 },
  episodes: { least: 20, usual: 1000, most: 50_000 },
} as const

function bounded(name: keyof typeof episodeCounts) {
  const { least, usual, most } = episodeCounts[name]
  return z.int().min(least).max(most).default(usual)
}

export const episodeSplit = z.enum(['test', 'dev', 'train'])

/** The same design draws the same episodes from the same labels. */
export const episodeDesign = z.object({
  ways: bounded('ways'),
  shots: bounded('shots'),
  /** For each relation of an episode. */
  queries: bounded('queries'),
  episodes: bounded('episodes'),
  seed: z.int().default(1),
  split: episodeSplit.default('test'),
  /** Whether the system is told the relations' names and readings, which FewRel's protocol withholds. */
  names: z.boolean().default(false),
})
export type EpisodeDesign = z.output<typeof episodeDesign>

const count = z.int().nonnegative()

/** What the episodes were drawn from. */
const episodePool = z.object({
  pairs: count,
  relations: count,
  /** Relations with too few sentences for an episode. */
  smallRelations: count,
  /** Pairs that bear several relations, and so have no one right answer. */
  ambiguousPairs: count,
})
export type EpisodePool = z.infer<typeof episodePool>

export const episodesRecord = z.object({
  kind: z.literal('episodes'),
  at: z.iso.datetime({ precision: 3 }),
  seconds: z.number(),
  model: z.string(),
  settings: z.record(z.string(), z.unknown()),
  /** The name of an outside system. */
  system: z.string().nullable(),
  converged: z.boolean(),
  design: episodeDesign,
  pool: episodePool,
  /** A hash of the episodes. Two systems with the same one answered the same questions. */
  fingerprint: z.string(),
  /** How many queries of each episode were answered rightly. */
  correct: z.array(count).min(episodeCounts.episodes.least),
})
export type EpisodesRecord = z.infer<typeof episodesRecord>
