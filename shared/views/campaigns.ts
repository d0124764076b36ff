import { z } from 'zod'
import type { FixChange, Marking } from '../campaigns.ts'
import type { RelationClass } from '../relations.ts'
import { plural, type Span } from '../text.ts'
import type { Excerpt } from './labelling.ts'

export const annotatorName = z
  .string()
  .trim()
  .min(1, 'An annotator needs a name.')
  .regex(/^\P{Cc}*$/u, 'A name cannot hold a tab or a line break.')

/** A share is merged in one transaction, which must not keep a label waiting. */
export const largestShare = { pairs: 5000, sentences: 1000 }

/** A share holds pairs to label, or else sentences to check for entities. */
export interface ShareSize {
  readonly pairs: number
  readonly sentences: number
}

/** A share, as the project that handed it out knows it. */
export interface ShareView extends ShareSize {
  readonly id: string
  readonly annotator: string
  /** Those that have come back with a label. */
  readonly merged: number
  /** Whether its unlabelled pairs are back in the project's queues. */
  readonly recalled: boolean
}

/** A share, as the person who labels it sees it. */
export interface OwnShare extends ShareSize {
  readonly annotator: string
  /** The name of the project that it came from. */
  readonly from: string
  readonly labelled: number
}

export interface HandOut extends ShareSize {
  readonly id: string
  readonly path: string
  readonly annotator: string
  /** Its items that somebody else labels too, and those of them that nobody has yet. */
  readonly overlap: number
  readonly overlapToLabel: number
  /** The test items among the overlap. */
  readonly overlapTests: number
}

export interface Flag {
  readonly pairId: number
  /** The texts of the pair's mentions. */
  readonly first: string
  readonly second: string
  readonly note: string
}

export interface MergeReport {
  readonly annotator: string
  /** What the share holds, and the counts are of. */
  readonly item: 'pair' | 'sentence'
  readonly added: number
  readonly changed: number
  readonly cleared: number
  readonly unchanged: number
  readonly unlabelled: number
  /** The pairs that the annotator flagged or left a note on, and that nobody has dealt with. */
  readonly flags: readonly Flag[]
  /** The share's fixes that wait for a review. */
  readonly fixes: number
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
  /** Null unless some sentence has been checked by several. */
  readonly spans: SpanAgreement | null
  readonly fingerprint: string
}

/** F1 between annotators, from 0 to 100. Null where nobody marked anything. */
export interface SpanScores {
  /** Each annotator's mention counts once for every other annotator whom it is compared with. */
  readonly mentions: number
  /** With the same boundaries and type. */
  readonly exact: number | null
  readonly boundaries: number | null
}

export interface SpanAgreement extends SpanScores {
  readonly annotators: readonly string[]
  readonly sentences: number
  /** The sentences in which everybody marked the same. */
  readonly agreed: number
  readonly intervals: Readonly<Record<'exact' | 'boundaries', Interval | null>>
  readonly types: readonly (SpanScores & { readonly type: string })[]
  readonly couples: readonly (SpanScores & {
    readonly first: string
    readonly second: string
    readonly sentences: number
  })[]
  /** The sentences that wait for an adjudication. */
  readonly disagreements: number
  readonly fingerprint: string
}

export const spanScoreNames = { exact: 'Span F1, with types', boundaries: 'Span F1, by boundaries' }

export interface SentenceDisagreement {
  readonly sentenceId: number
  readonly text: string
  readonly markings: readonly Marking[]
}

/** A change to a mention, or an added pair, that one or more annotators made in their shares. */
export interface FixView {
  readonly id: number
  readonly kind: FixChange['kind']
  readonly annotators: readonly string[]
  readonly description: string
  readonly text: string
  /** The mention as the fix would have it, and a pair's second. */
  readonly first: Span
  readonly second?: Span
}

export interface FixesAnswered {
  readonly answered: number
  readonly open: number
}

export interface Page<Item> {
  /** How many there are in all. */
  readonly count: number
  readonly items: readonly Item[]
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

export const describeInterval = ({ low, high }: Interval, format = formatCoefficient): string =>
  `95% interval ${format(low)} to ${format(high)}`

export const formatPercentage = (value: number | null): string => value?.toFixed(1) ?? '–'

export const nameItem = ({ sentences }: ShareSize) => (sentences > 0 ? 'sentence' : 'pair')

export const countItems = ({ pairs, sentences }: ShareSize): number => pairs + sentences

export function describeHandOut(share: HandOut): string {
  const { annotator, overlap, overlapToLabel, overlapTests } = share
  const item = nameItem(share)
  const [done, queue] = item === 'pair' ? ['labelled', 'Overlap'] : ['checked', 'Entities']
  return (
    `The share holds ${plural(countItems(share), item)} for ${annotator}, with an overlap of ${overlap.toLocaleString('en')}` +
    (overlapTests > 0 ? `, including ${plural(overlapTests, `test ${item}`)}.` : '.') +
    (overlapToLabel > 0
      ? ` Nobody has ${done} ${overlapToLabel.toLocaleString('en')} of the overlap yet: do so in the ${queue} queue, or hand out another share.`
      : '')
  )
}

export const describeFixes = ({ annotator, fixes }: MergeReport): string =>
  `${plural(fixes, 'fix', 'fixes')} by ${annotator} to mentions and pairs ${fixes === 1 ? 'waits' : 'wait'} for a review.`

export const describeContradictions = (count: number): string =>
  `${plural(count, 'fix stays', 'fixes stay')} open, where annotators changed the same words differently.`

export function describeMerge({ annotator, item, added, changed, cleared, unchanged }: MergeReport): string {
  const work = item === 'pair' ? 'label' : 'checked sentence'
  const parts = Object.entries({ added, changed, cleared }).flatMap(([what, count]) =>
    count > 0 ? [`${count.toLocaleString('en')} ${what}`] : [],
  )
  if (parts.length > 0) return `Merged the ${work}s of ${annotator}: ${parts.join(', ')}.`
  return unchanged > 0
    ? `The project already has these ${work}s of ${annotator}.`
    : `The share has no ${work} of ${annotator} to merge.`
}
