/** Facts, patterns, rounds and audits as the window and the command line show them. */
import { z } from 'zod'
import type { FactStatus, Rejection } from '../corpus.ts'
import { warnOfUnanswered, type UnansweredPairs } from '../llm.ts'
import type { Proportion } from '../metrics/proportion.ts'
import type { PatternDefinition } from '../patterns/index.ts'
import { plural, type Span } from '../text.ts'
import type { Excerpt } from './labelling.ts'
import type { SettingField } from './scores.ts'

export interface FactView {
  /** Negative for a fact that only labels or assertions give. */
  readonly id: number
  readonly head: string
  readonly relation: string
  readonly tail: string
  readonly status: FactStatus
  readonly reason: Rejection | null
  /**
   * The estimated probability that the fact is true: 1 or 0 once it was reviewed on its own. Null if nothing scored
   * it.
   */
  readonly confidence: number | null
  /** Whether enough reviews have calibrated the confidence to show it as a percentage. */
  readonly calibrated: boolean
  /** Whether it was accepted or rejected unread: with all of a pattern's facts, or by an imported table. */
  readonly inBulk: boolean
  /** Whether a label or an assertion says that it holds. */
  readonly isStated: boolean
  /** Whether it has no review, and labels or assertions give it its status. */
  readonly byLabels: boolean
  /** The round that first proposed it: 0 where a run or a term-pair method did, and null where somebody gave it. */
  readonly round: number | null
}

/** How many facts were reviewed (`judged`), and how many of those were accepted. */
export interface Tally {
  readonly accepted: number
  readonly judged: number
}

export interface Drift {
  readonly earlier: Tally
  readonly lately: Tally
}

export interface PatternView {
  readonly id: number
  readonly method: string
  readonly round: number
  readonly definition: PatternDefinition
  /** In words. No other pattern of the relation reads the same. */
  readonly pattern: string
  readonly specificity: number
  /** The number of known facts that it was learned from. */
  readonly support: number
  /** The numbers of other facts that it found, by status. */
  readonly pending: number
  readonly accepted: number
  readonly rejected: number
  /** The reviews on those facts that were given one by one. */
  readonly reviewed: Tally
  /** Whether the pattern itself has been rejected. */
  readonly barred: boolean
  /** Null unless its precision has fallen, and it still has facts pending. */
  readonly drift: Drift | null
}

/** The part of a sentence that a pattern matched. */
export interface PatternExample {
  readonly text: string
  readonly head: Span
  readonly tail: Span
}

export interface EvidenceView extends Excerpt {
  /** Whether the fact's head is the excerpt's first mention. */
  readonly headFirst: boolean
  /** Whether the pair is labelled with the fact. */
  readonly isLabelled: boolean
  /** The patterns that matched here. None where the sentence merely holds both entities. */
  readonly patternIds: readonly number[]
}

/** A document that asserts a fact. */
export interface AssertionEvidence {
  readonly documentId: number
  readonly documentName: string
  /** Whether the assertion cites these sentences. If it cites none, they are where its entities are closest. */
  readonly isCited: boolean
  readonly sentences: readonly {
    readonly position: number
    readonly page?: number
    readonly text: string
    readonly head: readonly Span[]
    readonly tail: readonly Span[]
  }[]
}

export interface FactDetail extends FactView {
  readonly headId: number
  readonly tailId: number
  readonly evidence: readonly EvidenceView[]
  /** Pairs of its entities whose label says something else, so that they are no evidence. */
  readonly labelledOtherwise: readonly EvidenceView[]
  readonly assertions: readonly AssertionEvidence[]
  /** The patterns that found it, each with some of the known facts that it was learned from. */
  readonly ancestry: readonly { readonly pattern: PatternView; readonly parents: readonly FactView[] }[]
  /**
   * The shortest chain from a seed to the fact: each parent taught a pattern, which found the next. A rule or a run
   * has no parent.
   */
  readonly descent: readonly { readonly parent: FactView | null; readonly pattern: PatternView }[]
  readonly rivals: readonly ConflictingFact[]
  /** Null unless a term-pair method proposed it. */
  readonly grounds: GroundsView | null
}

export interface GroundsView {
  readonly method: string
  readonly nearest: readonly { readonly fact: FactView; readonly similarity: number }[]
}

/** A fact of another relation between the same two entities. */
export type ConflictingFact = Pick<FactView, 'id' | 'head' | 'relation' | 'tail' | 'status'>

export interface FactSummary {
  readonly counts: Readonly<Record<FactStatus, number>>
  /** The number of rounds that have been run. */
  readonly rounds: number
}

/** A relation's facts, less the rejected ones. */
export const countStandingFacts = ({ counts }: FactSummary): number =>
  counts.seed + counts.accepted + counts.pending

export interface NamePair {
  readonly head: string
  readonly tail: string
}

export interface RoundResult {
  readonly round: number
  /** The seeds and accepted facts, and how often they occur in the corpus. */
  readonly known: number
  readonly occurrences: number
  /** Seeds that no pair of mentions holds. The window is sent the first few. */
  readonly unmatchedSeeds: readonly NamePair[]
  readonly unmatchedCount: number
  /** Seeds whose entities share a document but no sentence, so that no pattern can be learned from them. */
  readonly crossSentenceSeeds: readonly NamePair[]
  readonly crossSentenceCount: number
  readonly newPatterns: number
  readonly newFacts: number
}

export interface AppliedRun {
  readonly run: number
  /** How many pairs it read. */
  readonly pairs: number
  /** How many pairs, and how many whole documents, it passed over because they are annotated already. */
  readonly labelledPairs: number
  readonly annotatedDocuments: number
  /** Given if a language model left pairs unanswered. */
  readonly unanswered?: UnansweredPairs
  readonly newFacts: number
  /** For each relation, how many of the facts found were new, were pending already, or had been reviewed or labelled. */
  readonly relations: readonly {
    readonly relation: string
    readonly newFacts: number
    readonly pending: number
    readonly judged: number
    /** Whether the run has been rejected as a pattern of the relation, so that it proposes nothing there. */
    readonly barred: boolean
  }[]
}

export function describeAppliedRun({
  run,
  pairs,
  newFacts,
  labelledPairs,
  annotatedDocuments,
  unanswered,
}: AppliedRun): string {
  const found = `Run ${run} read ${plural(pairs, 'pair')}, and found ${newFacts > 0 ? plural(newFacts, 'new fact') : 'no new fact'}.`
  const passedOver = [
    ...(labelledPairs > 0 ? [plural(labelledPairs, 'labelled pair')] : []),
    ...(annotatedDocuments > 0 ? [plural(annotatedDocuments, 'annotated document')] : []),
  ]
  const read = passedOver.length > 0 ? `${found} It passed over ${passedOver.join(' and ')}.` : found
  return unanswered ? `${read} ${warnOfUnanswered(unanswered)}` : read
}

export interface MethodInfo {
  readonly id: string
  readonly summary: string
  readonly settings: readonly SettingField[]
}

/**
 * How much a rejection withdraws. `unreviewed` withdraws the pending facts and the patterns that only the rejected
 * item supported, and `whole` also such accepted facts. `preview` changes nothing. `ask` saves the rejection only if
 * it withdraws nothing.
 */
export const reach = z.enum(['preview', 'ask', 'unreviewed', 'whole'])
export type Reach = z.infer<typeof reach>

/** The length of a list, and its first items. */
export interface Listed<Item> {
  readonly count: number
  readonly first: readonly Item[]
}

/** The facts and patterns that only a rejected fact or pattern supported. */
export interface Withdrawal {
  /** Whether the review was saved. */
  readonly done: boolean
  readonly pending: Listed<NamePair>
  readonly patterns: Listed<PatternDefinition & Pick<PatternView, 'pattern'>>
  /** These stay unless the whole branch is asked for. */
  readonly accepted: Listed<NamePair>
  /** How many more pending facts and patterns are withdrawn if the accepted facts are. */
  readonly beyond: { readonly pending: number; readonly patterns: number }
}

/** The facts that nobody has read: the pending ones, or those that were accepted in bulk. */
export const auditedFacts = z.enum(['pending', 'bulk'])
export type AuditedFacts = z.infer<typeof auditedFacts>

export interface Audit extends Tally {
  readonly of: AuditedFacts
  /** How many such facts there were when the sample was drawn. */
  readonly population: number
  readonly size: number
  /** How many facts of the sample are still unread. `judged` counts only the reviews before the first of them. */
  readonly pending: number
  readonly precision: Proportion | null
}

export interface Checks {
  /** How many patterns the relation has, including those that the window does not list. */
  readonly patterns: number
  readonly audit: Audit | null
  readonly acceptedInBulk: number
  readonly bulkAudit: Audit | null
  /** The number of pending facts that have a rival. */
  readonly contested: number
  /** The number of facts whose review the labels contradict. */
  readonly contradicted: number
}

/** Such as "3 pending facts and 1 pattern". Empty if nothing is withdrawn. */
export function describeWithdrawal(
  { pending, patterns, accepted, beyond }: Withdrawal,
  whole: boolean,
): string {
  const counts = {
    'accepted fact': whole ? accepted.count : 0,
    'pending fact': pending.count + (whole ? beyond.pending : 0),
    pattern: patterns.count + (whole ? beyond.patterns : 0),
  }
  const parts = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? [plural(count, noun)] : []))
  return new Intl.ListFormat('en-GB').format(parts)
}

export const describeDrift = ({ earlier, lately }: Drift): string =>
  `${lately.judged - lately.accepted} of its last ${lately.judged} facts were false` +
  (earlier.judged > 0 ? `, against ${earlier.judged - earlier.accepted} of ${earlier.judged} before` : '')

export function describeAudit({ of, population, size, judged, precision }: Audit): string {
  const facts =
    of === 'bulk' ? `${plural(population, 'fact')} accepted in bulk` : plural(population, 'pending fact')
  const sample = `a random sample of ${size} from ${facts}`
  if (!precision) return `Review ${sample}, in order, to estimate their precision.`
  const { value, low, high } = precision
  return `Precision ${value.toFixed(0)}% (95% interval ${low.toFixed(0)}–${high.toFixed(0)}), by the first ${judged} of ${sample}.`
}
