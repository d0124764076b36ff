/** Scores, runs and models, as the window and the command line show them. */
import { describeUnanswered, type UnansweredPairs } from '../llm.ts'
import type { ClassScore, Confusion, Estimates, KeptScores } from '../metrics/types.ts'
import { createRelationNamer, type RelationClass } from '../relations.ts'
import type { DevelopmentRecord, OutsideSystem, TrainingDetails } from '../run-details.ts'
import { plural } from '../text.ts'
import type { DocumentScores } from './by-document.ts'
import type { ExtractionScores } from './extraction.ts'
import type { ArgumentView, Excerpt } from './labelling.ts'

/** With fewer test pairs than this, or fewer that bear a relation, no score is shown. */
export const enough = { testPairs: 30, testRelations: 5 } as const

/** The one rule for whether a figure is shown. `testRelations` is null where an old run did not keep it. */
export const hasEnoughTestPairs = ({
  testPairs,
  testRelations,
}: Pick<RunView, 'testPairs' | 'testRelations'>): boolean =>
  testPairs >= enough.testPairs && (testRelations === null || testRelations >= enough.testRelations)

/** The scores that a run was given when it was made, if they may be shown. */
export const shownScores = (
  run: Pick<RunView, 'testPairs' | 'testRelations' | 'scores'>,
): KeptScores | null => (hasEnoughTestPairs(run) ? run.scores : null)

export const tooFewTestPairs = `Too few test pairs for a score: it needs ${enough.testPairs}, ${enough.testRelations} of them with a relation.`

/** People skip the pairs that are hard, and a model finds the same ones hard. */
export const describeSkipped = (skippedTestPairs: number | null): string | undefined =>
  skippedTestPairs
    ? `Left out: ${plural(skippedTestPairs, 'skipped test pair')}. If those are the hard ones, the score is too high.`
    : undefined

export const describeDisputed = (disputed: number): string | undefined =>
  disputed > 0 ? `Left out: ${plural(disputed, 'test pair')} on which the annotators disagree.` : undefined

export const describeShownAsEvidence = (pairs: number): string | undefined =>
  pairs > 0 ? `Shown as a fact’s evidence, so not unseen: ${plural(pairs, 'test pair')}.` : undefined

export const describeCopies = (pairs: number): string | undefined =>
  pairs > 0
    ? `In a sentence that also occurs outside the test split: ${plural(pairs, 'test pair')}. A system that learned from those copies scores too high.`
    : undefined

export const describeUnpaired = (unpaired: number, byDocument?: DocumentScores): string | undefined =>
  unpaired > 0
    ? `Counted as false positives: ${plural(unpaired, 'relation')} predicted between ${byDocument ? 'entities' : 'spans'} that are no test pair.`
    : undefined

export interface Evaluation {
  readonly trainPairs: number
  readonly testPairs: number
  /** The test pairs that bear a relation. */
  readonly testRelations: number
  /** Test pairs left out because their annotators disagree. */
  readonly disputed: number
  /** Test pairs left out because they were skipped, and nobody has labelled them. */
  readonly skippedTestPairs: number
  /** Relations that an outside system predicted between spans that are no test pair, each a false positive. */
  readonly unpaired: number
  /** Test pairs that were shown as a fact's evidence. */
  readonly shownAsEvidence: number
  /** Null while there are too few test pairs. */
  readonly estimates: Estimates | null
}

/** An evaluation in full. `classes` follows the project's metric; both lists are empty while there is no score. */
export interface Breakdown extends Evaluation {
  readonly classes: readonly ClassScore[]
  readonly confusions: readonly Confusion[]
  /** Given for a run that is scored by document. */
  readonly byDocument?: DocumentScores
}

export interface CurvePoint {
  readonly trainPairs: number
  readonly testPairs: number
  readonly estimates: Estimates
}

/** The live scores from bare text. They are worked out apart from the F1 given the entities, and follow a little later. */
export interface ExtractionStatus {
  /** Null while there is no checked test sentence. */
  readonly scores: ExtractionScores | null
  /** Whether newer scores are on their way. */
  readonly scoring: boolean
  readonly failure: string | null
}

export interface LiveStatus {
  readonly extraction: ExtractionStatus
  /** Whether the model has yet to take in the latest change. */
  readonly learning: boolean
  /** Null until the model has first been fitted. */
  readonly evaluation: Breakdown | null
  /** How many pairs the entailment model has yet to judge. Until it is 0, `evaluation` is provisional. */
  readonly unjudged: number
  /** Why the model stopped, if it did. It starts again with the next label. */
  readonly failure: string | null
}

/** A test pair in its sentence. With no `pairId`, it is two entities, or two spans that only an outside system relates. */
export interface PredictionExcerpt extends Omit<Excerpt, 'pairId' | 'first' | 'second'> {
  readonly pairId: number | null
  readonly first: Omit<ArgumentView, 'mentionId'>
  readonly second: Omit<ArgumentView, 'mentionId'>
}

export interface ScoredExcerpt extends PredictionExcerpt {
  readonly gold: readonly RelationClass[]
  readonly predicted: RelationClass
  readonly confidence: number
}

export interface ModelInfo {
  readonly id: string
  readonly name: string
  readonly summary: string
  readonly settings: readonly SettingField[]
  /** A network trains by epochs, and its runs export as ONNX. */
  readonly isNetwork: boolean
  readonly needsLabels: boolean
  readonly answersEpisodes: boolean
}

export interface SettingField {
  readonly key: string
  readonly description: string
  readonly type: 'number' | 'boolean' | 'string'
  readonly default: unknown
  readonly choices?: readonly string[]
  /** Whether the form folds it away, as few people need to change it. */
  readonly advanced: boolean
  /** Whether its value may be the path of a file. */
  readonly file: boolean
}

export interface RunView extends Readonly<TrainingDetails> {
  readonly id: number
  readonly model: string
  readonly settings: Readonly<Record<string, unknown>>
  readonly seed: number
  /** Equal for runs that trained on the same examples, and for outside runs that gave the same answers. */
  readonly fingerprint: string
  readonly at: string
  readonly seconds: number
  readonly trainPairs: number
  readonly testPairs: number
  /** The test pairs that bore a relation, and those left out as skipped. Null where an old run did not keep the count. */
  readonly testRelations: number | null
  readonly skippedTestPairs: number | null
  /** "No relation" not counted; null where there was no test pair. */
  readonly scores: KeptScores | null
  /** Its scores from bare text; null where there was no checked test sentence. */
  readonly extraction: ExtractionScores | null
  /** Given if it is scored by document, on pairs of entities. Runs of earlier releases kept neither this nor their predictions. */
  readonly byDocument?: DocumentScores
  /** Whether its confidences are probabilities, and so may be shown as percentages. */
  readonly calibrated: boolean
  /** The system whose predictions the run holds. Null for a run that was trained here. */
  readonly outside: OutsideSystem | null
  /** The encoder that was fine-tuned as its tagger, if one was. */
  readonly tagger: string | null
  /** Given if the project had a development split. */
  readonly development?: DevelopmentRecord
  /** Given if its language model left pairs unanswered while it was scored. */
  readonly unanswered?: UnansweredPairs
}

export const isOutside = ({ outside }: Pick<RunView, 'outside'>): boolean => outside !== null

export const hasConfidences = (run: RunView): boolean => run.outside?.confidences ?? true

/** A run's model, or the outside system's name. */
export const getSystem = (run: Pick<RunView, 'model' | 'outside'>): string => run.outside?.name ?? run.model

export const titleOfRun = (run: RunView): string => `Run ${run.id} · ${getSystem(run)}`

/** Returns a caveat if an outside system or a language model left test pairs unanswered. */
export function unansweredBy(run: Pick<RunView, 'id' | 'outside' | 'unanswered'>): string | undefined {
  if (run.unanswered)
    return `Run ${run.id} got ${describeUnanswered(run.unanswered)}: scored as “no relation”. Train it again to ask about only those.`
  const missing = run.outside?.missing ?? 0
  return missing > 0
    ? `Run ${run.id} gave no answer for ${plural(missing, 'test pair')}: scored as “no relation”.`
    : undefined
}

export const testedOnAssertions = ({ id }: RunView): string =>
  `Run ${id} was tested on documents’ assertions by an earlier version, which kept only its scores. Train it again for an interval, slices and comparisons.`

export type ClassNamer = (relationClass: RelationClass) => string

export function createClassNamer(relations: Parameters<typeof createRelationNamer>[0]): ClassNamer {
  const nameRelation = createRelationNamer(relations)
  return ({ relation, reversed }) =>
    relation === null ? 'No relation' : nameRelation(relation) + (reversed ? ', reversed' : '')
}

/** Training that stopped after a checkpoint. `seconds` is how long it had run by then. */
export interface UnfinishedRun extends Pick<
  RunView,
  'model' | 'settings' | 'seed' | 'trainPairs' | 'seconds'
> {
  readonly id: string
}

export interface TrainingCost {
  readonly seconds: number
  /** The memory needed. Given only by models that may run short of it. */
  readonly bytes?: number
}

export interface TrainingEstimate extends TrainingCost {
  /** How many test pairs a language model will be asked about. `seconds` leaves out its time, which only asking would tell. */
  readonly questions?: number
}

export interface EncoderInfo {
  readonly name: string
  /** A `remote` one is a Hugging Face name that has not been downloaded; a `missing` one, a folder with no checkpoint. */
  readonly state: 'ready' | 'remote' | 'missing'
  /** Title, size and licence are known only for the encoders that Relata recommends. */
  readonly title?: string
  readonly megabytes?: number
  readonly licence?: string
}

export interface TrainResult extends RunView {
  /** The scores at increasing numbers of labels. Given only if the Label queue was replayed. */
  readonly curve?: readonly { readonly labels: number; readonly scores: KeptScores | null }[]
}

export function describeDuration(seconds: number): string {
  if (seconds < 55) return plural(Math.max(1, Math.round(seconds)), 'second')
  return seconds < 5400 ? plural(Math.round(seconds / 60), 'minute') : `${(seconds / 3600).toFixed(1)} hours`
}

export const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`

export const describeCost = ({ seconds, bytes, questions }: TrainingEstimate) =>
  questions !== undefined
    ? `Sends ${plural(questions, 'test pair')}, and any more in checked test text.`
    : `About ${describeDuration(seconds)}${bytes ? ` and ${gigabytes(bytes)} of memory` : ''}.`
