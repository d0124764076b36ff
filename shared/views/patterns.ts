import type { RuleFault } from '../patterns/rule.ts'
import type { Span } from '../text.ts'
import type { Tally } from './facts.ts'
import type { Excerpt } from './labelling.ts'

export interface RuleView {
  readonly id: number
  readonly relation: string
  readonly source: string
}

/** A pair that a rule matches. */
export interface RuleMatch extends Excerpt {
  readonly headFirst: boolean
  /** Whether its label, or else its fact's verdict, agrees. Null where it has neither. */
  readonly right: boolean | null
  /** The other relations whose rules match it too. */
  readonly rivals: readonly string[]
}

/** How a rule, or all of a relation's, does on the training split. */
export interface RuleFigures {
  readonly matches: number
  /** Of the matches that have a label or a judged fact, those that are right. */
  readonly precision: Tally
  /** Of the pairs labelled with the relation, those that it matches. */
  readonly coverage: Tally
  /** The matches that a rule of another relation claims too. */
  readonly conflicts: number
}

export interface Trial {
  /** How many pairs were read, and whether they are only a sample. */
  readonly pairs: number
  readonly sampled: boolean
  /** Of the relation's saved rules, each and together. */
  readonly saved: readonly (RuleView & RuleFigures)[]
  readonly together: RuleFigures
  /** Of the rule that was asked about. Wrong and contested matches come first. */
  readonly draft: (RuleFigures & { readonly examples: readonly RuleMatch[] }) | null
  readonly fault: RuleFault | null
}

export interface TreeWord extends Span {
  readonly text: string
  readonly lemma: string
  readonly upos: string
  /** -1 for a root. */
  readonly head: number
  readonly deprel: string
}

/** A pair's parse, and the rules that would match it. */
export interface Anatomy {
  readonly words: readonly TreeWord[]
  /** The words on the shortest route between its mentions. */
  readonly route: readonly number[]
  readonly wordRule: string | null
  readonly pathRule: string | null
}

export interface PathExample {
  readonly text: string
  readonly x: Span
  readonly y: Span
}

export interface PathView {
  readonly path: string
  readonly similarity: number
  readonly count: number
  readonly examples: readonly PathExample[]
}

export interface SimilarPaths {
  /** The path that was asked about. */
  readonly like: Omit<PathView, 'similarity'>
  readonly paths: readonly PathView[]
  readonly sentences: number
  readonly sampled: boolean
}

export const describeTally = ({ accepted, judged }: Tally): string =>
  judged === 0 ? '–' : `${Math.round((100 * accepted) / judged)}% of ${judged.toLocaleString('en')}`

/** Of some paths, the tagged ones that are right. */
export function accuracyOf(
  paths: readonly { path: string }[],
  tags: Readonly<Record<string, boolean>>,
): Tally {
  const given = paths.flatMap(({ path }) => tags[path] ?? [])
  return { accepted: given.filter(Boolean).length, judged: given.length }
}
