/** The result of N-way K-shot episodes, as the window, the command line and the report show it. */
import type { EpisodeDesign, EpisodesRecord } from '../episodes.ts'
import type { Proportion } from '../metrics/proportion.ts'
import { splitNames } from '../splits.ts'
import { plural } from '../text.ts'

export interface EpisodesView extends EpisodesRecord {
  readonly id: number
  /** The mean over episodes, and its 95% interval. */
  readonly accuracy: Proportion
}

export interface EpisodesSummary extends Pick<
  EpisodesView,
  'id' | 'kind' | 'at' | 'model' | 'system' | 'design'
> {
  readonly accuracy: number
}

/** A file of episodes for another system. */
export interface WrittenEpisodes extends Pick<EpisodesRecord, 'design' | 'pool' | 'fingerprint'> {
  readonly path: string
  /** How many answers the file asks for. */
  readonly questions: number
}

export const nameDesign = ({ ways, shots, names }: EpisodeDesign): string =>
  `${ways}-way ${shots}-shot${names ? ', with names' : ''}`

export const describeEpisodes = ({ design, pool }: Pick<EpisodesRecord, 'design' | 'pool'>): string =>
  `${plural(design.episodes, 'episode')} of ${plural(design.ways * design.queries, 'query', 'queries')}, drawn from ${plural(pool.pairs, 'pair')} of ${plural(pool.relations, 'relation')} in the ${splitNames[design.split]} split`

export const episodesMethod =
  'The interval covers the luck of drawing episodes from these pairs, not that of the pairs or the relations.'

export const describeNames = ({ names }: EpisodeDesign): string =>
  names
    ? 'The relations’ names were given, which FewRel’s protocol does not allow.'
    : 'The relations’ names were withheld, as in FewRel.'

/** What was left out of the draw. */
export const listOmissions = ({ pool }: Pick<EpisodesRecord, 'pool'>): string[] =>
  [
    pool.smallRelations > 0 &&
      `Left out for having too few sentences: ${plural(pool.smallRelations, 'relation')}.`,
    pool.ambiguousPairs > 0 &&
      `Left out for bearing several relations: ${plural(pool.ambiguousPairs, 'pair')}.`,
  ].filter((omission) => omission !== false)
