/** The accuracy of a kept record of episodes. */
import type { EpisodesRecord } from '../../../../shared/episodes.ts'
import { computeSpread } from '../../../../shared/metrics/spread.ts'
import type { EpisodesSummary, EpisodesView } from '../../../../shared/views/episodes.ts'

type StoredEpisodes = EpisodesRecord & { readonly id: number }

/** Episodes are drawn independently, so the interval is the usual one: the mean ± 1.96 standard errors. */
export function buildEpisodesView(record: StoredEpisodes): EpisodesView {
  const { design, correct } = record
  const { mean, deviation } = computeSpread(
    correct.map((right) => (100 * right) / (design.ways * design.queries)),
  )
  const margin = (1.96 * deviation) / Math.sqrt(correct.length)
  return {
    ...record,
    accuracy: { value: mean, low: Math.max(0, mean - margin), high: Math.min(100, mean + margin) },
  }
}

export function buildEpisodesSummary(record: StoredEpisodes): EpisodesSummary {
  const { id, kind, at, model, system, design, accuracy } = buildEpisodesView(record)
  return { id, kind, at, model, system, design, accuracy: accuracy.value }
}
