/** A pair's text as five runs of words: before, first argument, between, second argument, after. */
import { contains, overlaps, slice, straightened, type Span } from '../../../shared/text.ts'
import { isShallow } from '../../language/syntax/shallow.ts'
import { tokenise } from '../../language/tokens.ts'
import type { Argument, Instance } from '../learner.ts'
import { listLinks, type Links } from './links.ts'
import { describeOtherMentions, type OtherMentions } from './other-mentions.ts'

export interface Word extends Span {
  /** In lower case, with one spelling for each character. */
  readonly form: string
  /** Its capitals and digits: `Xx` for "London", `9999` for a year. */
  readonly shape: string
  /** Whether it is in another language than English, of which the lexicon knows nothing. */
  readonly isForeign?: boolean
}

export interface Wording {
  readonly before: readonly Word[]
  readonly first: readonly Word[]
  readonly between: readonly Word[]
  readonly second: readonly Word[]
  readonly after: readonly Word[]
  /** The arguments' types, empty where unknown. */
  readonly types: readonly [string, string]
  readonly layout: 'apart' | 'firstInside' | 'secondInside' | 'overlapping'
  /** Left out where the words are read with no tree. */
  readonly links?: Links
  readonly otherMentions?: OtherMentions
}

/** How many words are read at each end of a run of words. This bounds the cost of a very long sentence. */
const reach = 15

const getShape = (text: string): string =>
  text
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, 'x')
    .replace(/\p{Lu}+/gu, 'X')
    .replace(/\p{N}/gu, '9')
    .slice(0, 6)

export function listWords({ text, tokens = tokenise(text), first, second }: Instance): Wording {
  const isForeign = isShallow(tokens[0])
  const within = (start: number, end: number): Span[] =>
    tokens
      .filter((token) => start < end && overlaps(token, { start, end }))
      .map((token) => ({ start: Math.max(token.start, start), end: Math.min(token.end, end) }))
      .filter((span) => slice(text, span).trim() !== '')
  function toWord({ start, end }: Span, words: string): Word {
    const written = straightened(words.normalize('NFKC'))
    return { start, end, form: written.toLowerCase(), shape: getShape(written), isForeign }
  }
  const read = (spans: readonly Span[]): Word[] =>
    spans
      .filter((_, index) => index < reach || index >= spans.length - reach)
      .map((span) => toWord(span, slice(text, span)))
  // A pronoun is read as its entity's name, so that a model which has seen only names judges it as it would those.
  const readArgument = ({ form, entity, ...span }: Argument): Word[] =>
    form === 'pronoun' && entity
      ? tokenise(entity)
          .slice(0, reach)
          .map((token) => toWord(span, slice(entity, token)))
      : read(within(span.start, span.end))
  return {
    before: read(within(0, first.start).slice(-reach)),
    first: readArgument(first),
    between: read(within(first.end, second.start)),
    second: readArgument(second),
    after: read(within(Math.max(first.end, second.end), text.length).slice(0, reach)),
    types: [first.type, second.type],
    layout: getLayout(first, second),
  }
}

export const listParsedWords = (instance: Instance): Wording => ({
  ...listWords(instance),
  links: listLinks(instance),
  otherMentions: describeOtherMentions(instance),
})

function getLayout(first: Span, second: Span): Wording['layout'] {
  if (contains(second, first)) return 'firstInside'
  if (contains(first, second)) return 'secondInside'
  return overlaps(first, second) ? 'overlapping' : 'apart'
}
