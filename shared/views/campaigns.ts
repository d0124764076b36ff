import { z } from 'zod'
import type { RelationClass } from '../relations.ts'
import { plural } from '../text.ts'
import type { Excerpt } from './labelling.ts'

export const annotatorName = z
  .string()
  .trim()
  .min(1, 'An annotator needs a name.')
  .regex(/^\P{Cc}*$/u, 'A name cannot hold a tab or a line break.')

/** A share is merged in one transaction, which must not keep a label waiting. */
export const largestShare = 5000

/** A share, as the project that handed it out knows it. */
export interface ShareView {
  readonly id: string
  readonly annotator: string
  readonly pairs: number
  /** Those that have come back with a label. */
  readonly merged: number
  /** Whether its unlabelled pairs are back in the project's queues. */
  readonly recalled: boolean
}

/** A share, as the person who labels it sees it. */
export interface OwnShare {
  readonly annotator: string
  /** The name of the project that it came from. */
  readonly from: string
  readonly pairs: number
  readonly labelled: number
}

export interface HandOut {
  readonly id: string
  readonly path: string
  readonly annotator: string
  readonly pairs: number
  /** Its pairs that somebody else labels too, and those of them that nobody has yet. */
  readonly overlap: number
  readonly overlapToLabel: number
  /** The test pairs among the overlap. */
  readonly overlapTests: number
}

export interface Flag {
  readonly pairId: number
  /** The texts of the pair's mentions. */
  readonly first: string
  readonly second: string
  readonly note: string
}

/** Counts of pairs. */
export interface MergeReport {
  readonly annotator: string
  readonly added: number
  readonly changed: number
  readonly cleared: number
  readonly unchanged: number
  readonly unlabelled: number
  /** The pairs that the annotator flagged or left a note on, and that nobody has dealt with. */
  readonly flags: readonly Flag[]
  /** What was left out, or should be looked at. */
  readonly notes: readonly string[]
  /** In the whole project, afterwards. */
  readonly disagreements: number
}

export interface Coefficients {
  readonly kappa: number | null
  readonly alpha: number | null
}

export interface Interval {
  readonly low: number
  readonly high: number
}

export interface CountedCoefficients extends Coefficients {
  readonly pairs: number
  /** Those on which everybody said the same. */
  readonly agreed: number
}

export interface Agreement extends CountedCoefficients {
  /** Those who share a pair with another. */
  readonly annotators: readonly string[]
  readonly intervals: Readonly<Record<keyof Coefficients, Interval | null>>
  /** A relation's pairs are those to which somebody gave it. Null is "no relation". */
  readonly relations: readonly (CountedCoefficients & { readonly relation: string | null })[]
  readonly couples: readonly (CountedCoefficients & { readonly first: string; readonly second: string })[]
  /** The pairs that wait for an adjudication, whoever's they are. */
  readonly disagreements: number
  readonly fingerprint: string
}

export interface Annotation {
  readonly annotator: string
  /** The relation classes that the annotator gave. `disagreements --json` prints this key. */
  readonly verdicts: readonly RelationClass[]
}

export interface Disagreement extends Excerpt {
  readonly opinions: readonly Annotation[]
}

/** Counts of disagreements. */
export interface Settlement {
  readonly settled: number
  readonly ties: number
}

export interface WrittenTable {
  readonly path: string
  readonly rows: number
}

export const describeSettlement = ({ settled, ties }: Settlement): string =>
  `Settled ${plural(settled, 'disagreement')} by majority.` +
  (ties > 0 ? ` ${plural(ties, 'tie stays', 'ties stay')} open.` : '')

export const describeFlag = ({ first, second, note }: Flag): string =>
  `“${first}” and “${second}”${note && `: ${note}`}`

export const describeFlags = ({ annotator, flags }: MergeReport): string =>
  `${annotator} flagged ${plural(flags.length, 'pair')}, now in the Unsure queue.`

export const formatCoefficient = (value: number | null): string => value?.toFixed(2) ?? '–'

export const describeInterval = ({ low, high }: Interval): string =>
  `95% interval ${formatCoefficient(low)} to ${formatCoefficient(high)}`

export const describeHandOut = ({
  annotator,
  pairs,
  overlap,
  overlapToLabel,
  overlapTests,
}: HandOut): string =>
  `The share holds ${plural(pairs, 'pair')} for ${annotator}, with an overlap of ${overlap.toLocaleString('en')}` +
  (overlapTests > 0 ? `, including ${plural(overlapTests, 'test pair')}.` : '.') +
  (overlapToLabel > 0
    ? ` Nobody has labelled ${overlapToLabel.toLocaleString('en')} of the overlap yet: do so in the Overlap queue, or hand out another share.`
    : '')

export function describeMerge({ annotator, added, changed, cleared, unchanged }: MergeReport): string {
  const parts = Object.entries({ added, changed, cleared }).flatMap(([what, count]) =>
    count > 0 ? [`${count.toLocaleString('en')} ${what}`] : [],
  )
  if (parts.length > 0) return `Merged the labels of ${annotator}: ${parts.join(', ')}.`
  return unchanged > 0
    ? `The project already has these labels of ${annotator}.`
    : `The share has no label of ${annotator} to merge.`
}
