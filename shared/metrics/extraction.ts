/**
 * Scoring what an extractor finds in one bare text. A mention is right if its span and type are. A fact is right if its
 * relation is, and each of its entities shares a name with the gold one.
 */
import { normalise, type Span } from '../text.ts'
import type { Outcome } from './counts.ts'

export interface TextMention extends Span {
  readonly type: string
  /** Its words, or null for a pronoun or a description, which counts only through its chain. */
  readonly name: string | null
  /** Equal for the mentions of one chain. */
  readonly entity: number
}

export interface TextFact {
  readonly head: number
  readonly relation: string
  readonly tail: number
  readonly symmetric: boolean
  /** The heads' and tails' mentions that state it. Empty for an assertion, which names none. */
  readonly evidence: readonly (readonly [head: TextMention, tail: TextMention])[]
}

/** A text's mentions and facts: the gold, or an extractor's. */
export interface Annotations {
  readonly mentions: readonly TextMention[]
  /** No two are the same. */
  readonly facts: readonly TextFact[]
}

type TypedSpan = Span & { readonly type: string }

/** Compares mentions by span and type. Where the gold has no type, the span alone decides. */
export function matchMentions<Mention extends TypedSpan>(
  gold: readonly Mention[],
  predicted: readonly Mention[],
): { readonly result: Outcome['result']; readonly mention: Mention }[] {
  const getKey = ({ start, end }: Span, type: string) => `${start} ${end} ${type}`
  const index = (mentions: readonly Mention[]) =>
    new Map(mentions.map((mention) => [getKey(mention, mention.type), mention]))
  const unmatched = index(gold)
  const outcomes = [...index(predicted).values()].map((mention) => {
    const same = unmatched.get(getKey(mention, mention.type)) ?? unmatched.get(getKey(mention, ''))
    if (!same) return { result: 'false', mention } as const
    unmatched.delete(getKey(same, same.type))
    return { result: 'hit', mention: same } as const
  })
  return [...outcomes, ...unmatched.values().map((mention) => ({ result: 'missed', mention }) as const)]
}

/** A relation between two mentions. */
export interface MentionRelation {
  readonly head: TypedSpan
  readonly relation: string
  readonly tail: TypedSpan
  readonly symmetric: boolean
}

/**
 * Compares relations between mentions, as SpERT's evaluator does (Eberts and Ulges 2020). One is right by `boundaries` if
 * its name, its direction and both its spans are, and `strict` if both types are right too. Repeats count once.
 */
export function matchRelations(
  gold: readonly MentionRelation[],
  predicted: readonly MentionRelation[],
  criterion: 'strict' | 'boundaries',
): { readonly result: Outcome['result']; readonly relation: MentionRelation }[] {
  const getSpanKey = ({ start, end }: Span) => `${start} ${end}`
  const untyped = new Set(
    gold.flatMap(({ head, tail }) => [head, tail].filter(({ type }) => type === '')).map(getSpanKey),
  )
  const getEndKey = (end: TypedSpan) =>
    criterion === 'strict' && !untyped.has(getSpanKey(end))
      ? `${getSpanKey(end)} ${end.type}`
      : getSpanKey(end)
  const index = (relations: readonly MentionRelation[]) =>
    new Map(
      relations.map((each) => {
        const ends = [each.head, each.tail].map(getEndKey)
        return [[each.relation, ...(each.symmetric ? ends.sort() : ends)].join('\n'), each]
      }),
    )
  const [golds, predictions] = [index(gold), index(predicted)]
  return [
    ...Array.from(
      golds,
      ([key, relation]) => ({ result: predictions.has(key) ? 'hit' : 'missed', relation }) as const,
    ),
    ...[...predictions].flatMap(([key, relation]) =>
      golds.has(key) ? [] : ({ result: 'false', relation } as const),
    ),
  ]
}

/** Gives a function that finds the entities among `others` with which an entity among `own` shares a name. */
export function alignEntities(own: readonly TextMention[], others: readonly TextMention[]) {
  const named = (mentions: readonly TextMention[]) =>
    mentions.flatMap(({ name, entity }) => (name === null ? [] : [{ key: normalise(name), entity }]))
  const byName = Map.groupBy(named(others), ({ key }) => key)
  const aligned = new Map<number, Set<number>>()
  for (const [entity, names] of Map.groupBy(named(own), (name) => name.entity)) {
    const keys = [...new Set(names.map(({ key }) => key))]
    aligned.set(entity, new Set(keys.flatMap((key) => byName.get(key) ?? []).map((other) => other.entity)))
  }
  return (entity: number): ReadonlySet<number> => aligned.get(entity) ?? new Set()
}

/**
 * Compares facts. Each predicted fact is credited with at most one gold fact, by a maximum bipartite matching (Kuhn's
 * augmenting paths), so their order makes no difference. One that only repeats a credited fact under another of its
 * entities' names is neither a hit nor false.
 */
export function matchFacts(
  gold: Annotations,
  predicted: Annotations,
): { readonly result: Outcome['result']; readonly fact: TextFact }[] {
  const findGold = alignEntities(predicted.mentions, gold.mentions)
  const byRelation = Map.groupBy(gold.facts, ({ relation }) => relation)
  const options = new Map(
    predicted.facts.map((fact) => {
      const [heads, tails] = [findGold(fact.head), findGold(fact.tail)]
      const fits = ({ head, tail, symmetric }: TextFact) =>
        (heads.has(head) && tails.has(tail)) || (symmetric && heads.has(tail) && tails.has(head))
      return [fact, byRelation.get(fact.relation)?.filter(fits) ?? []]
    }),
  )

  const credited = new Map<TextFact, TextFact>()
  const augment = (fact: TextFact, visited: Set<TextFact>): boolean =>
    options.get(fact)!.some((goldFact) => {
      if (visited.has(goldFact)) return false
      visited.add(goldFact)
      const holder = credited.get(goldFact)
      if (holder && !augment(holder, visited)) return false
      credited.set(goldFact, fact)
      return true
    })
  for (const fact of predicted.facts) augment(fact, new Set())

  return [
    ...gold.facts.map((fact) => ({ result: credited.has(fact) ? 'hit' : 'missed', fact }) as const),
    ...predicted.facts
      .filter((fact) => options.get(fact)!.length === 0)
      .map((fact) => ({ result: 'false', fact }) as const),
  ]
}
