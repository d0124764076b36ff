import type { z } from 'zod'
import type { WorkContext } from '../../shared/progress.ts'
import type { Random } from '../../shared/random.ts'
import type { Verdict } from '../../shared/relations.ts'
import type { Span, Token } from '../../shared/text.ts'

export interface Argument extends Span {
  /** Empty where unknown. */
  readonly type: string
}

/** A pair as a model sees it. It has no gold field, so a prediction cannot peek. */
export interface Instance {
  /** The pair's sentence, or its two sentences joined by a space. All offsets index this. */
  readonly text: string
  /** Left out where the sentence has been neither analysed nor imported with tokens. */
  readonly tokens?: readonly Token[]
  /** In text order. */
  readonly first: Argument
  readonly second: Argument
}

/** A pair with several relations is several examples. */
export interface Example {
  readonly instance: Instance
  readonly verdict: Verdict
}

export interface FitContext extends WorkContext {
  readonly random: Random
}

export interface Model {
  /** At least one. */
  readonly classes: readonly Verdict[]
  /** For each instance, the probability of each class. */
  predict(instances: readonly Instance[]): Promise<Float32Array[]>
  save(): Uint8Array
}

export interface Learner<Settings = unknown> {
  readonly id: string
  readonly name: string
  /** One plain sentence on when to use it. */
  readonly summary: string
  /** An object schema whose every field has a default and a description: forms and flags are made from it. */
  readonly settings: z.ZodType<Settings>
  fit(examples: readonly Example[], settings: Settings, context: FitContext): Promise<Model>
  load(saved: Uint8Array): Model
}
