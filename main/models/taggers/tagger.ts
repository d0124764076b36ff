/** The contract of every entity tagger that learns: what it is given, and how it is fitted, applied, saved and loaded. */
import type { WorkContext } from '../../../shared/progress.ts'
import type { Random } from '../../../shared/random.ts'
import type { Span, Token } from '../../../shared/text.ts'

export interface TaggerSentence {
  /** All offsets index this. */
  readonly text: string
  /** They have tags and a tree where the sentence has been parsed. A mention may begin or end inside one. */
  readonly tokens: readonly Token[]
  /** The same for all sentences of one document, among those that are given together. */
  readonly document: number
}

export interface TypedSpan extends Span {
  readonly type: string
}

export interface TaggingExample {
  readonly sentence: TaggerSentence
  readonly mentions: readonly TypedSpan[]
  /** Whether the sentence was checked. If it was not, the words outside `mentions` and `rejected` are unknown. */
  readonly complete: boolean
  /** Spans that a person has said are no mentions. */
  readonly rejected: readonly Span[]
  /** Types that were added after the sentence was checked. Their mentions in it are unknown. */
  readonly unaskedTypes?: readonly string[]
}

export interface TaggedMention extends TypedSpan {
  /** The probability that this span, with this type, is a mention. */
  readonly confidence: number
}

export interface Tagging {
  /** In text order, and without overlaps. */
  readonly mentions: readonly TaggedMention[]
  /** The number of words that the tagger expects to have tagged wrongly. */
  readonly uncertainty: number
}

export interface Tagger extends Disposable {
  readonly types: readonly string[]
  /** A document's sentences are given together and in order, so that one may inform another. */
  tag(sentences: readonly TaggerSentence[], context?: WorkContext): Promise<Tagging[]>
  save(): Uint8Array
}

export interface TaggerSettings {
  /** The encoder that is read or fine-tuned, or `none`. */
  readonly encoder: string
  /** The text's language, as a BCP 47 tag. */
  readonly language: string
}

export interface TaggerContext extends WorkContext {
  readonly random: Random
  /** Complete examples of the development split. A network stops early on them, and fits no weight to them. */
  readonly development?: readonly TaggingExample[]
}

export interface TaggerLearner {
  readonly id: string
  /** The name that its saved taggers begin with. A change to what a feature means needs a new one. */
  readonly format: string
  fit(examples: readonly TaggingExample[], settings: TaggerSettings, context: TaggerContext): Promise<Tagger>
  load(saved: Uint8Array): Tagger
}
