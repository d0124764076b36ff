/** Showing a missed or false fact in its sentences, with what went wrong. */
import type { Annotations, TextFact, TextMention } from '../../../../shared/metrics/extraction.ts'
import type { Diagnosis } from '../../../../shared/metrics/stages.ts'
import { byPosition, hull, shift, slice, squeeze, type Span } from '../../../../shared/text.ts'
import type { FactError } from '../../../../shared/views/extraction.ts'
import { sentenceAt } from '../../../store/staging/layout.ts'
import type { GoldText } from './gold.ts'

export interface WrongFact extends Diagnosis {
  readonly text: GoldText
  readonly predicted: Annotations
  readonly result: FactError['result']
  /** A gold fact if it was missed, and a predicted one if it is false. */
  readonly fact: TextFact
}

const gap = ' … '

const listNames = ({ mentions }: Annotations, entity: number): string[] => [
  ...new Set(mentions.flatMap((mention) => (mention.entity === entity ? (mention.name ?? []) : []))),
]

export function describeError(wrong: WrongFact): FactError {
  const { text, result, stage, fact, mentions } = wrong
  const own = result === 'missed' ? text.annotations : wrong.predicted
  const getName = (mention: TextMention | undefined) =>
    mention
      ? (mention.name ?? listNames(own, mention.entity)[0] ?? slice(text.text, mention))
      : '(not mentioned)'
  return {
    result,
    stage,
    head: getName(mentions[0]),
    relation: fact.relation,
    tail: getName(mentions[1]),
    document: text.name,
    ...quoteSentences(text, mentions),
    explanation: explain(wrong),
  }
}

/** Quotes the sentence of each mention, and leaves out what stands between the two. */
export function quoteSentences(
  { text, sentences }: { text: string; sentences: readonly Span[] },
  mentions: readonly [Span | undefined, Span | undefined],
) {
  const [first = { start: 0, end: 0 }, last = first] = mentions
    .flatMap((mention) => (mention ? [hull([mention, sentenceAt(sentences, mention.start) ?? mention])] : []))
    .sort(byPosition)
  const isApart = last.start >= first.end && last !== first
  const opening = isApart ? slice(text, first) + gap : ''
  const place = (mention: Span | undefined): Span | null =>
    mention
      ? shift(
          hull([mention]),
          isApart && mention.start >= last.start ? opening.length - last.start : -first.start,
        )
      : null
  return {
    text: opening + slice(text, isApart ? last : hull([first, last])),
    headSpan: place(mentions[0]),
    tailSpan: place(mentions[1]),
  }
}

function explain({ text, predicted, result, stage, culprit }: WrongFact): string {
  if (!culprit) {
    if (stage !== 'relation') return 'The document has no mention of one of its entities.'
    return result === 'missed'
      ? 'Both entities were found, but not this relation between them.'
      : 'Both entities are right, but the gold does not have this relation between them.'
  }
  const quote = (mention: TextMention) => `“${squeeze(slice(text.text, mention))}”`
  const [gold, found] = result === 'missed' ? [culprit.own, culprit.other] : [culprit.other, culprit.own]
  if (!found) return `${quote(culprit.own)} was not ${stage === 'chain' ? 'linked to its entity' : 'found'}.`
  const describeChain = (side: Annotations, { entity }: TextMention) =>
    listNames(side, entity)
      .slice(0, 4)
      .map((name) => `“${name}”`)
      .join(', ')
  if (stage === 'chain') {
    const inGold = gold
      ? `The gold chain has ${describeChain(text.annotations, gold)}.`
      : 'The gold has no such link.'
    return `${quote(found)} was put in a chain with the names ${describeChain(predicted, found)}. ${inGold}`
  }
  if (!gold) return `${quote(found)} is no mention in the gold.`
  return stage === 'type'
    ? `${quote(found)} was given the type ${found.type}, and the gold has ${gold.type}.`
    : `${quote(found)} was found where the gold has ${quote(gold)}.`
}
