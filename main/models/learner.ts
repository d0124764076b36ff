/** The contract of every relation model: what it is given, and how it is fitted, applied, saved and loaded. */
import type { z } from 'zod'
import type { MentionForm } from '../../shared/corpus.ts'
import type { UnansweredPairs } from '../../shared/llm.ts'
import type { WorkContext } from '../../shared/progress.ts'
import type { Random } from '../../shared/random.ts'
import type { Relation, RelationClass } from '../../shared/relations.ts'
import type { DevelopmentUse } from '../../shared/run-details.ts'
import type { Span, Token } from '../../shared/text.ts'
import type { TrainingCost } from '../../shared/views/scores.ts'
import type { VectorTable } from '../language/vectors/table.ts'
import type { TrainedSource } from '../language/vectors/training.ts'
import type { Dense, Matrices } from '../math/arrays.ts'

export interface Argument extends Span {
  /** Empty where unknown. */
  readonly type: string
  /** The name of the entity that it refers to, shared by all of that entity's mentions. Defaults to its own text. */
  readonly entity?: string
  readonly form?: MentionForm
}

/** A pair as a model sees it. It has no gold label, so a prediction cannot depend on one. */
export interface Instance {
  /** The pair's sentence, or its two sentences joined by a space. All offsets index this. */
  readonly text: string
  /** Left out where the sentence has been neither analysed nor imported with tokens. */
  readonly tokens?: readonly Token[]
  /** In text order. */
  readonly first: Argument
  readonly second: Argument
  /** The text's other mentions, in text order. */
  readonly others?: readonly Argument[]
  readonly place?: Place
  /** Given where the pair stands for two entities of a document, and not only for these two mentions. */
  readonly entities?: EntityPairPlace
}

export interface DocumentMention extends Span {
  /** The index of the sentence that its offsets count in. */
  readonly sentence: number
  readonly type: string
  readonly form?: MentionForm
}

export interface WholeDocument {
  readonly sentences: readonly Pick<Instance, 'text' | 'tokens'>[]
  /** Each has at least one mention. Its mentions are in text order. */
  readonly entities: readonly { readonly mentions: readonly DocumentMention[] }[]
}

/** A document, which all its pairs share, and the indexes of two of its entities. */
export interface EntityPairPlace {
  readonly document: WholeDocument
  readonly first: number
  readonly second: number
}

/** Where a pair stands in its document. */
interface Place {
  /** Identifies the document among the pairs that are trained on together. */
  readonly document: number
  /** 0 within a sentence, 1 for neighbouring sentences, and so on. */
  readonly sentencesApart: number
  /** For each argument, whether the document's first sentence mentions its entity. */
  readonly topical: readonly [boolean, boolean]
}

/** A pair and its gold class. A pair with several relations gives one example for each. */
export interface Example {
  readonly instance: Instance
  readonly relationClass: RelationClass
}

export interface WrittenRule {
  readonly relation: string
  readonly symmetric: boolean
  readonly source: string
}

export interface FitContext extends WorkContext {
  readonly random: Random
  /** The project's hand-written rules. */
  readonly rules?: readonly WrittenRule[]
  /** The project's relations, with their readings. */
  readonly relations?: readonly Relation[]
  readonly checkpoints?: Checkpoints
  /** The development split, in a random order. A learner may stop early and set thresholds on it, and fits no weight to it. */
  readonly development?: Development
  /** Trains word vectors on the project's text. */
  readonly corpusVectors?: (method: TrainedSource, context: WorkContext) => Promise<VectorTable>
}

export interface Development {
  /** At least one of them has a relation. */
  readonly examples: readonly Example[]
  /** A learner calls it to say what it chose by the examples. */
  readonly noteUse: (use: DevelopmentUse) => void
}

/** Stores the state of a long fit, so that an interrupted fit can resume. */
export interface Checkpoints {
  /** What was last saved, if anything was. */
  load(): { readonly state: string; readonly arrays: Map<string, Dense> } | undefined
  /** Saves the state, unless a checkpoint was saved a short while ago. */
  offer(state: string, arrays: Matrices): void
}

export interface Model {
  /** At least one. */
  readonly classes: readonly RelationClass[]
  /** False if the solver reached its limit of passes before converging. A loaded model leaves this out. */
  readonly converged?: boolean
  /** Set if each class is judged on its own. A pair then bears every relation whose probability is at least this. */
  readonly threshold?: number
  /** For each instance, the probability of each class. */
  predict(instances: readonly Instance[], context?: WorkContext): Promise<Float32Array[]>
  /** The pairs for which a server has given no answer so far, if there are any. `predict` gave those a row of zeros. */
  readonly getUnanswered?: () => UnansweredPairs | undefined
  save(): Uint8Array
  /** Exports the model as ONNX, with the files that other programs need to run it, by file name. */
  toOnnx?(): Record<string, Uint8Array | string>
}

/** Marks a setting as advanced, so that the form folds it away. */
export const advanced = { advanced: true }

export interface Learner<Settings = unknown> {
  readonly id: string
  readonly name: string
  /** One plain sentence on when to use it. */
  readonly summary: string
  /** An object schema whose every field has a default and a description: forms and flags are made from it. */
  readonly settings: z.ZodType<Settings>
  /** True if the model is built from the project's hand-written rules, and so needs no labels. */
  readonly written?: boolean
  fit(examples: readonly Example[], settings: Settings, context: FitContext): Promise<Model>
  load(saved: Uint8Array): Model
  /**
   * Estimates the time and memory to fit `count` examples like those in the sample. It is for models whose cost
   * cannot be extrapolated from a small trial fit.
   */
  estimate?(sample: readonly Example[], count: number, settings: Settings): Promise<Required<TrainingCost>>
}
