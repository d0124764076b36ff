/** Comparing several annotators' markings of one sentence. */
import type { Marking } from './campaigns.ts'
import { byPosition, overlaps } from './text.ts'
import type { MarkedSpan } from './views/teaching.ts'

export const mentionKey = ({ start, end, type }: MarkedSpan): string => `${start} ${end} ${type}`

/** Keeps to the types that everybody was asked for, since a marking says nothing of any other. */
export function restrictToCommonTypes(markings: readonly Marking[]): Marking[] {
  const types = (markings[0]?.types ?? []).filter((type) =>
    markings.every((other) => other.types.includes(type)),
  )
  return markings.map(({ annotator, mentions }) => ({
    annotator,
    types,
    mentions: mentions.filter(({ type }) => types.includes(type)),
  }))
}

export interface Candidate extends MarkedSpan {
  /** Those who marked it. */
  readonly annotators: readonly string[]
}

/** Every mention that somebody marked, in text order. */
export function listCandidates(markings: readonly Marking[]): Candidate[] {
  const candidates = new Map<string, Candidate>()
  for (const { annotator, mentions } of markings)
    for (const mention of mentions) {
      const earlier = candidates.get(mentionKey(mention))?.annotators ?? []
      candidates.set(mentionKey(mention), { ...mention, annotators: [...earlier, annotator] })
    }
  return [...candidates.values()].sort(byPosition)
}

export const areUnanimous = (markings: readonly Marking[]): boolean =>
  listCandidates(markings).every(({ annotators }) => annotators.length === markings.length)

/**
 * The mentions that more than half of the annotators marked. It is a tie if at least half marked something at some other
 * place, as when each of three gave one name other boundaries.
 */
export function voteOnMentions(markings: readonly Marking[]): { mentions: Candidate[]; isTied: boolean } {
  const candidates = listCandidates(markings)
  const mentions = candidates.filter(({ annotators }) => 2 * annotators.length > markings.length)
  const touches = (place: MarkedSpan, others: readonly MarkedSpan[]) =>
    others.some((other) => overlaps(place, other))
  const isTied = candidates.some(
    (place) =>
      !touches(place, mentions) &&
      2 * markings.filter((each) => touches(place, each.mentions)).length >= markings.length,
  )
  return { mentions, isTied }
}
