/** The scores of the whole way from bare text to facts, as a run keeps them and as they are shown. */
import { z } from 'zod'
import { stages, type Stage } from '../metrics/stages.ts'
import { countedEstimate, type Estimate } from '../metrics/types.ts'
import { plural, type Span } from '../text.ts'

const count = z.int().nonnegative()
const counts = { hits: count, predicted: count, gold: count }
const byStage = z.record(z.enum(stages), count)

export const extractionScores = z.object({
  /** The checked test sentences, on which entities are scored. */
  sentences: count,
  /** Those of them whose facts are known. */
  factSentences: count,
  /** Those that are left out of the facts' score because a pair was skipped or is disputed. */
  skippedSentences: count,
  /** Null where there is no gold mention, or no gold fact. The live model has no F1 from text until it has a label. */
  entities: countedEstimate.nullable(),
  fromText: countedEstimate.nullable(),
  /** The relations between mentions. Null where the gold has only assertions, and left out by earlier releases. */
  strict: countedEstimate.nullish(),
  boundaries: countedEstimate.nullish(),
  /** Set if an outside system's mentions are exactly the gold's. */
  givenMentions: z.boolean().optional(),
  types: z.array(z.object({ type: z.string(), ...counts })),
  /** The missed facts and the false ones, by the stage at which they went wrong. */
  missed: byStage,
  false: byStage,
})
export type ExtractionScores = z.infer<typeof extractionScores>

/** A missed or false fact, in the sentences that hold its two mentions. */
export interface FactError {
  readonly result: 'missed' | 'false'
  readonly stage: Stage
  readonly head: string
  readonly relation: string
  readonly tail: string
  readonly document: string
  readonly text: string
  /** Offsets in `text`. An entity that the text never mentions has none. */
  readonly headSpan: Span | null
  readonly tailSpan: Span | null
  /** What went wrong, in a sentence. */
  readonly explanation: string
}

/** `errors` has at most `mostErrorsListed` of each result and stage. */
export interface ExtractionReport {
  readonly scores: ExtractionScores
  readonly errors: readonly FactError[]
}

export const mostErrorsListed = 200

/** With fewer gold mentions or gold facts than this, no score is shown. */
export const enoughGold = { mentions: 30, facts: 5 } as const

export const scoreNames = {
  given: 'F1 given the entities',
  ownMentions: 'F1 with its own mentions',
  entities: 'Entity F1',
  fromText: 'F1 from text',
  strict: 'Relation F1, strict',
  boundaries: 'Relation F1, boundaries only',
} as const

/** The scores from text, in the order in which they are shown. */
export const extractionKeys = ['fromText', 'strict', 'boundaries', 'entities'] as const
export type ExtractionKey = (typeof extractionKeys)[number]

/** The scores that rest on enough gold to be shown. A system that was given the entities has none. */
export function shownExtraction(scores: ExtractionScores | null): Record<ExtractionKey, Estimate | null> {
  const isShown = scores && !scores.givenMentions && (scores.entities?.gold ?? 0) >= enoughGold.mentions
  const show = (key: ExtractionKey) =>
    (isShown && (scores[key]?.gold ?? 0) >= enoughGold.facts && scores[key]) || null
  return {
    entities: show('entities'),
    fromText: show('fromText'),
    strict: show('strict'),
    boundaries: show('boundaries'),
  }
}

/** Whether an outside system with these scores found its mentions itself. */
export const foundOwnMentions = (scores: ExtractionScores | null | undefined): boolean =>
  scores ? !scores.givenMentions : false

/** Says how an outside system's own mentions bear on its usual score, which is named for systems that are given them. */
export function describeOwnMentions(
  scores: ExtractionScores | null | undefined,
  byDocument: boolean,
): string | undefined {
  if (!foundOwnMentions(scores)) return undefined
  const rule = byDocument
    ? 'its entities are matched with the gold’s by their ids, or else by their spans or names'
    : 'a relation is right only between the gold’s exact spans, whatever their types'
  return `It was not given the entities, since it has mentions of its own. In its usual scores, ${rule}.`
}

/** Says what the F1 from text still needs, or nothing if it is shown. */
export function describeExtractionShortfall(scores: ExtractionScores | null): string | undefined {
  if (shownExtraction(scores).fromText) return undefined
  if (!scores)
    return 'For the F1 from text, check test sentences in the Entities queue and label their pairs.'
  if (scores.givenMentions)
    return 'Its mentions are exactly the gold’s, so it was given the entities and has no score from text.'
  const mentions = enoughGold.mentions - (scores.entities?.gold ?? 0)
  if (mentions > 0)
    return `The scores from text need ${plural(mentions, 'more mention')} in checked test sentences.`
  const waiting = scores.sentences - scores.factSentences - scores.skippedSentences
  if (waiting > 0)
    return `The F1 from text needs all pairs labelled in ${plural(waiting, 'checked test sentence')}.`
  if (!scores.fromText && stages.some((stage) => scores.missed[stage] > 0))
    return 'The live model has no labelled pair to learn from, and so no F1 from text. A trained run has one.'
  const facts = enoughGold.facts - (scores.fromText?.gold ?? 0)
  return `The F1 from text needs ${plural(facts, 'more fact')} in checked test sentences.`
}

export const describeSkippedSentences = ({ skippedSentences }: ExtractionScores): string | undefined =>
  skippedSentences > 0
    ? `Left out of the F1 from text: ${plural(skippedSentences, 'sentence')} with a skipped or disputed pair.`
    : undefined

export const stageNames: Record<Stage, string> = {
  mention: 'Mention',
  type: 'Type',
  chain: 'Chain',
  relation: 'Relation',
}
