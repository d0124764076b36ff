/** The ways to find mentions in a sentence. Each gives them in text order, and without overlaps. */
import type { MentionOrigin } from '../../../shared/corpus.ts'
import { contains, type Span } from '../../../shared/text.ts'
import type { MentionRule } from '../../../shared/extractor.ts'
import { nounPhrases } from '../syntax/phrases.ts'
import { byline } from './bylines.ts'
import { expressionFinder } from './expression.ts'
import { findTickers } from './firm-names.ts'
import { headword } from './headword.ts'
import { markedSpans } from './marked.ts'
import { taggedNames } from './names.ts'
import { withoutOverlaps, workType, type Finder, type FoundMention, type SentenceText } from './sentence.ts'
import { termFinder, type TermMatch } from './terms.ts'
import { isSpeech, titles } from './titles.ts'
import { findValues } from './values/index.ts'

export type { FoundMention, SentenceText }

/**
 * The default finder for raw text. Headwords, bylines and titles take priority, and the entity tagger and the
 * patterns for values handle the rest.
 */
export function findMentions(sentence: SentenceText): FoundMention[] {
  const { text } = sentence
  const marked = markedSpans(sentence)
  const opening = headword(sentence, marked)
  const listed = opening.length > 0 ? [] : byline(sentence, marked)
  const laidOut = withoutOverlaps([...opening, ...listed, ...titles(text, marked)])
  // Names in brackets are dropped in a stock ticker, in a book list, where they are formats and licences, and after
  // a headword, where they are its aliases.
  const tickers = findTickers(text)
  const isNote = ({ start, end }: Span) =>
    tickers.some((ticker) => contains(ticker, { start, end })) ||
    (listed.length > 0 && /\([^)]*$/.test(text.slice(0, start))) ||
    opening.some((name) => /^\s*\([^)\p{Ll}]*$/u.test(text.slice(name.end, start + 2)))
  // The tagger has seen few quotation marks but those of titles.
  const isSpoken = (name: FoundMention) =>
    name.type === workType &&
    marked.some((span) => span.kind === 'quote' && span.start === name.start && isSpeech(text, span))
  const names = taggedNames(sentence, laidOut).filter((name) => !isNote(name) && !isSpoken(name))
  // "Apollo 11" and "1988 Winter Olympics" are names, but "May" in "May 5" is not.
  const isInName = (value: Span) => names.some((name) => contains(name, value) && !contains(value, name))
  const values = findValues(text).filter(
    (value) => !isInName(value) && (value.type === 'Date' || !isNote(value)),
  )
  return withoutOverlaps([...laidOut, ...values, ...names])
}

export function finderFor(rule: MentionRule): Finder {
  if (rule.kind === 'tagger') return findMentions
  const typed =
    (origin: MentionOrigin, find: (sentence: SentenceText) => readonly TermMatch[]): Finder =>
    (sentence) =>
      withoutOverlaps(find(sentence)).map(({ start, end, name }) => ({
        start,
        end,
        type: rule.type,
        origin,
        ...(name && { name }),
      }))
  switch (rule.kind) {
    case 'terms':
      return typed('terms', termFinder(rule.terms, rule.matchCase))
    case 'pattern':
      return typed('pattern', expressionFinder(rule.pattern))
    case 'phrase':
      return typed('phrase', ({ tokens }) => nounPhrases(tokens))
    case 'markup':
      return typed('markup', markedSpans)
  }
}
