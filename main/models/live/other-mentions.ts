/**
 * How a pair's arguments stand among the sentence's other mentions. A relation is likelier of the sentence's topic, of
 * the only mention of its type, and of two mentions with no rival between them.
 */
import type { Argument, Instance } from '../learner.ts'

export interface ArgumentPosition {
  readonly type: string
  /** How many mentions come before it. */
  readonly index: number
  readonly isFirstOfType: boolean
  readonly isOnlyOfType: boolean
  /** Whether another mention of its type stands between the arguments. */
  readonly hasRival: boolean
}

export interface OtherMentions {
  readonly count: number
  readonly first: ArgumentPosition
  readonly second: ArgumentPosition
}

/**
 * Undefined if the sentence has no other mention. Pronouns and descriptions do not count, since annotated corpora
 * mostly lack them and a model trained on one must also read plain text.
 */
export function describeOtherMentions({ first, second, others = [] }: Instance): OtherMentions | undefined {
  const names = others.filter(({ form }) => form === undefined)
  if (names.length === 0) return undefined
  function locate(argument: Argument, partner: Argument): ArgumentPosition {
    const rest = [...names, partner]
    const isEarlier = ({ start }: Argument) => start < argument.start
    const alike = rest.filter(({ type }) => type === argument.type)
    return {
      type: argument.type,
      index: rest.filter(isEarlier).length,
      isFirstOfType: !alike.some(isEarlier),
      isOnlyOfType: alike.length === 0,
      hasRival: alike.some(({ start, end }) => start >= first.end && end <= second.start),
    }
  }
  return { count: names.length, first: locate(first, second), second: locate(second, first) }
}
