import type { z } from 'zod'
import type { PatternDefinition } from '../../shared/patterns/index.ts'
import type { WorkContext } from '../../shared/progress.ts'
import type { Relation } from '../../shared/relations.ts'
import type { Span } from '../../shared/text.ts'

/** Two entities side by side in a sentence. Flat, because a corpus has millions. */
export interface Sighting {
  readonly pairId: number
  /** A text's address or else its path; empty for a data set's record. */
  readonly url: string
  readonly text: string
  readonly firstStart: number
  readonly firstEnd: number
  readonly firstType: string
  readonly firstEntity: number
  readonly secondStart: number
  readonly secondEnd: number
  readonly secondType: string
  readonly secondEntity: number
  /** 1 where its file named the second entity as the head. */
  readonly swapped?: number
}

/** A fact's entities. */
export interface Ends {
  readonly headId: number
  readonly tailId: number
}

/** A sighting of a known fact. */
export interface Occurrence extends Sighting {
  readonly factId: number
  readonly headFirst: boolean
}

export interface Match extends Ends {
  readonly pairId: number
  /** How well the pair fits the pattern, from 0 to 1. Left out, it fits exactly. */
  readonly similarity?: number
  /** The method's own confidence in the fact, from 0 to 1. The highest of a fact's matches is kept with it. */
  readonly confidence?: number
}

/** Words that are to become a mention. */
export interface Field extends Span {
  readonly type: string
  /** Its entity's, where that is not its text. */
  readonly name?: string
}

/** A match in raw text. Keeping it makes its mentions and their pair. */
export interface Place {
  readonly sentenceId: number
  readonly head: Field
  readonly tail: Field
}

/** A pattern, with the occurrences that it was learned from and all the pairs that it matches. */
export interface Finding<Definition = PatternDefinition> {
  readonly definition: Definition
  readonly specificity: number
  readonly support: readonly Pick<Occurrence, 'factId' | 'pairId'>[]
  readonly matches: readonly Match[]
  readonly places?: readonly Place[]
}

/** Markup of the source, and its offset in the text. */
export interface Tag {
  readonly at: number
  readonly markup: string
  /** Whether it belongs to the text before it. */
  readonly closes: boolean
}

/** A sentence of a text or a page, as against a data set's, whose mentions and pairs are given. */
export interface RawSentence {
  readonly id: number
  readonly url: string
  readonly text: string
  readonly tags: readonly Tag[]
}

export interface CorpusText {
  /** Only those whose sentence matches `cue`, which is much quicker than reading them all. */
  sightings(cue: RegExp): Iterable<Sighting>
  /** At random, but always the same. */
  sample(size: number): Sighting[]
  sightingOf(pairId: number): Sighting | undefined
  rawSentences(isWanted: (url: string) => boolean): Iterable<RawSentence>
  rawSentenceOf(pairId: number): RawSentence | undefined
}

export interface Round {
  readonly relation: Relation
  /** Of the seeds and the accepted facts. */
  readonly occurrences: readonly Occurrence[]
  /** Of the facts that were rejected as false. */
  readonly negatives: readonly Occurrence[]
  /** A Hugging Face name, a folder, or `none`: the one asked for, else the project's. */
  readonly encoder: string
  /** The whole corpus. */
  readonly sightings: Iterable<Sighting>
  /** Left out, the sightings are all that there is to read. */
  readonly text?: CorpusText
  /** Every fact that has a verdict. */
  readonly judged?: readonly Ends[]
  /** Matches the relation's hand-written rules. */
  readonly ruled?: () => Finding[]
}

export interface BootstrapMethod<Settings = unknown> {
  readonly id: string
  /** One plain sentence on when to use it. */
  readonly summary: string
  /** An object schema whose every field has a default and a description. */
  readonly settings: z.ZodType<Settings>
  run(round: Round, settings: Settings, context: WorkContext): Finding[] | Promise<Finding[]>
}
