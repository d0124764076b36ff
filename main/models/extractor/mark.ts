/**
 * The one way from text to mentions and chains. The stronger source wins: a person or a file, then a list or an
 * expression, then the project's tagger, then the built-in finders, and last the rules for noun phrases and markup.
 */
import { isByPerson, isByUserRule } from '../../../shared/corpus.ts'
import { builtInTypes } from '../../../shared/entity-types.ts'
import type { MentionRule } from '../../../shared/extractor.ts'
import { isEnglish } from '../../../shared/languages.ts'
import { byPosition, contains, hasSameSpan, overlaps, type Span } from '../../../shared/text.ts'
import { resolveChains, type ChainMention } from '../../language/coreference/index.ts'
import { unifyTypes } from '../../language/mentions/consistency.ts'
import { dropDefinedTerms } from '../../language/mentions/defined-terms.ts'
import { finderFor, findMentions } from '../../language/mentions/index.ts'
import type { Finder, FoundMention, SentenceText } from '../../language/mentions/sentence.ts'
import { listKnownTypes, type Extractor } from './extractor.ts'

/** What is settled in a sentence before it is marked. */
export interface FixedMentions {
  readonly mentions: readonly ChainMention[]
  /** Spans that a person has said are no mentions. */
  readonly rejected: readonly Span[]
  /** The types of which the sentence has no further mention. `all` for a sentence that is given only as context. */
  readonly completeTypes: readonly string[] | 'all'
}

const nothingFixed: FixedMentions = { mentions: [], rejected: [], completeTypes: [] }

/**
 * The probability from which a mention is used although the tagger does not yet know its type well. It is higher for a
 * type that a rule or a built-in finder covers.
 */
const sureConfidence = { covered: 0.9, uncovered: 0.7 }

/** Whether a sentence may gain this mention, as far as a person's rejections and checks go. */
export const isOpenTo = ({ rejected, completeTypes }: FixedMentions, mention: FoundMention): boolean =>
  completeTypes !== 'all' &&
  !completeTypes.includes(mention.type) &&
  !rejected.some((span) => hasSameSpan(span, mention))

/**
 * Marks the sentences of one document, given in order. Returns each sentence's mentions in text order, the fixed ones
 * among them.
 */
export async function markDocument(
  extractor: Extractor,
  sentences: readonly SentenceText[],
  fixedMentions: readonly FixedMentions[] = [],
): Promise<ChainMention[][]> {
  const fixed = sentences.map((_, at) => fixedMentions[at] ?? nothingFixed)
  const [tagged, builtIn] = [await tag(extractor, sentences), findBuiltIn(extractor, sentences)]
  const knownTypes = listKnownTypes(extractor)
  const covered = [
    ...extractor.builtInTypes.map((type) => extractor.builtInNames[type] ?? type),
    ...extractor.rules.flatMap((rule) => (rule.kind === 'tagger' ? [] : [rule.type])),
  ]
  const isSure = ({ type, confidence = 0 }: FoundMention) =>
    confidence >= sureConfidence[covered.includes(type) ? 'covered' : 'uncovered']
  const names = sentences.map((sentence, at) => {
    const keepOpen = (found: readonly FoundMention[] = []) =>
      found.filter((each) => isOpenTo(fixed[at]!, each))
    const matches = keepOpen(findByRules(extractor.rules, sentence))
    return joinSources(fixed[at]!.mentions, {
      matches: matches.filter(isByUserRule),
      known: keepOpen(tagged[at]).filter(({ type }) => knownTypes.includes(type)),
      weaker: [
        // A headword pairs with its whole entry, so it does not give way to a guess.
        ...keepOpen(builtIn[at]).filter(({ origin }) => origin === 'headword'),
        ...keepOpen(tagged[at]).filter(isSure),
        ...keepOpen(builtIn[at]).filter(
          ({ type, origin }) => origin !== 'tagger' || !knownTypes.includes(type),
        ),
        ...matches.filter((match) => !isByUserRule(match)),
      ],
    })
  })
  if (!extractor.chains) return names
  const rejected = fixed.map((each) => each.rejected)
  return resolveChains(sentences, names, { language: extractor.language, rejected }).map((mentions, at) =>
    mentions.filter(
      (mention) => names[at]!.some((name) => hasSameSpan(name, mention)) || isOpenTo(fixed[at]!, mention),
    ),
  )
}

async function tag({ tagger }: Extractor, sentences: readonly SentenceText[]): Promise<FoundMention[][]> {
  const taggings = await tagger?.tag(sentences.map(({ text, tokens }) => ({ text, tokens, document: 0 })))
  return (taggings ?? []).map(({ mentions }) => mentions.map((mention) => ({ ...mention, origin: 'model' })))
}

function findBuiltIn(extractor: Extractor, sentences: readonly SentenceText[]): FoundMention[][] {
  if (!isEnglish(extractor.language) || extractor.builtInTypes.length === 0) return []
  const unused: readonly string[] = builtInTypes.filter((type) => !extractor.builtInTypes.includes(type))
  const found = sentences.map((sentence) => findMentions(sentence))
  const unified = unifyTypes(found, sentences)
  return (extractor.chains ? dropDefinedTerms(unified, sentences) : unified).map((mentions) =>
    mentions.flatMap((mention) =>
      unused.includes(mention.type)
        ? []
        : [{ ...mention, type: extractor.builtInNames[mention.type] ?? mention.type }],
    ),
  )
}

/** A long list takes a while to prepare, so each rule's finder is made once. */
const finders = new WeakMap<MentionRule, Finder>()

/** The rules' matches, those of later rules first. */
export const findByRules = (rules: readonly MentionRule[], sentence: SentenceText): FoundMention[] =>
  rules.toReversed().flatMap((rule) => {
    const find = finders.get(rule) ?? finderFor(rule)
    finders.set(rule, find)
    return find(sentence)
  })

interface Sources {
  readonly matches: readonly FoundMention[]
  /** The tagger's mentions of the types that it speaks for. */
  readonly known: readonly FoundMention[]
  /** The strongest first. */
  readonly weaker: readonly FoundMention[]
}

function joinSources(fixed: readonly ChainMention[], { matches, known, weaker }: Sources): ChainMention[] {
  const kept = [...fixed]
  const isPartOf = (part: FoundMention, whole: FoundMention) =>
    part.type === whole.type && contains(whole, part) && !hasSameSpan(whole, part)
  const fitting = known.filter((mention) => !fixed.some((other) => overlaps(other, mention)))
  const personal = fixed.filter(isByPerson)
  for (const match of matches) {
    // A listed "hypertension" is marked already where the tagger, or a person, has "pulmonary hypertension".
    const isCovered =
      fitting.some((whole) => isPartOf(match, whole)) ||
      personal.some((other) => other.type === match.type && overlaps(other, match))
    if (!isCovered && !kept.some((other) => hasSameSpan(other, match))) kept.push(match)
  }
  for (const found of [...fitting, ...weaker]) {
    const same = kept.findIndex((other) => hasSameSpan(other, found))
    if (same >= fixed.length) kept[same] = supplement(kept[same]!, found)
    // A listed name may stand inside a longer mention, as "London" does in "Bank of London".
    const clashes = (other: FoundMention) =>
      overlaps(other, found) && !(isByUserRule(other) && contains(found, other) && !hasSameSpan(found, other))
    if (!kept.some(clashes)) kept.push(found)
  }
  return kept.sort(byPosition)
}

/** Gives a mention what a weaker source knows of the same words: a type where it has none, a value, or that they head an entry. */
function supplement(mention: FoundMention, weaker: FoundMention): FoundMention {
  const type = mention.type || weaker.type
  if (weaker.origin === 'headword') return { ...weaker, type }
  if (type !== weaker.type) return mention
  return { ...mention, type, name: mention.name ?? weaker.name, value: mention.value ?? weaker.value }
}
