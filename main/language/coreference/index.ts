/** Coreference: joins a document's mentions of one thing into a chain, which is known by its best full name. */
import { guessMentionForm } from '../../../shared/anaphors.ts'
import type { MentionForm } from '../../../shared/corpus.ts'
import { isValueType } from '../../../shared/entity-types.ts'
import { isEnglish } from '../../../shared/languages.ts'
import { nameKey } from '../../../shared/names.ts'
import { byPosition, overlaps, slice, squeeze, type Span } from '../../../shared/text.ts'
import type { SentenceText } from '../mentions/sentence.ts'
import { linkAbbreviations } from './abbreviations.ts'
import { findStatedAliases } from './appositions.ts'
import { listTermUses } from './defined-terms.ts'
import { resolveDescriptions } from './descriptions.ts'
import { createKindFinder } from './kinds.ts'
import { listMarkables } from './markables.ts'
import { isGuessed, type Chain, type ChainMention, type Name } from './mentions.ts'
import { compareNames, linkNames } from './names.ts'
import { leastProbability, rankAntecedents } from './pronouns.ts'
import { findUnmarkedNames } from './unmarked-names.ts'

export type { ChainMention }

export interface ChainOptions {
  /** A BCP 47 tag. Outside English, only names and abbreviations are linked. */
  readonly language: string
  /** Whether pronouns and descriptions become mentions. They do unless this is false. They need parsed sentences. */
  readonly anaphors?: boolean
  /** For each sentence, the spans that a person has said are no mentions. */
  readonly rejected?: readonly (readonly Span[])[]
}

type Mentions = readonly (readonly ChainMention[])[]

const isName = (text: string, mention: ChainMention) =>
  !mention.form &&
  mention.value === undefined &&
  !isValueType(mention.type) &&
  mention.type !== 'Nationality' &&
  guessMentionForm(slice(text, mention)) !== 'pronoun'

const createFreeTest =
  (mentions: Mentions, { rejected }: ChainOptions) =>
  (sentence: number, span: Span) =>
    ![mentions[sentence], rejected?.[sentence]].some((spans) => spans?.some((other) => overlaps(other, span)))

function findChains(sentences: readonly SentenceText[], mentions: Mentions, options: ChainOptions): Chain[] {
  const english = isEnglish(options.language)
  const given = sentences.map(({ text }, sentence) =>
    (mentions[sentence] ?? [])
      .filter((mention) => isName(text, mention))
      .sort(byPosition)
      .map((mention): Name => {
        const found = mention.linkedBy ? undefined : mention.name
        return { sentence, mention, text: found ?? squeeze(slice(text, mention)) }
      }),
  )
  const isFree = createFreeTest(mentions, options)
  const { added, aliases: abbreviations } = linkAbbreviations(sentences, given, isFree)
  const aliases = english ? sentences.flatMap((sentence, at) => findStatedAliases(sentence, given[at]!)) : []
  const marked = [...given.flat(), ...added].sort(compareNames)
  const findKind = english ? createKindFinder(sentences, marked) : () => 'unknown' as const
  const names = [...marked, ...findUnmarkedNames(sentences, marked, findKind, isFree)].sort(compareNames)
  return linkNames(names, { abbreviations, aliases }, { sentences, english, findKind })
}

/** A name as its chain leaves it. Where several spellings have joined, a tagger's guess at its type gives way to the chain's. */
function linkName({ mention, text }: Name, chain: Chain, hasShortForms: boolean): ChainMention {
  if (mention.linkedBy === 'hand') return mention
  const typed = hasShortForms && isGuessed(mention) ? { ...mention, type: chain.type } : mention
  if (nameKey(text) !== nameKey(chain.name)) return { ...typed, name: chain.name, linkedBy: 'rule' }
  return mention.linkedBy ? { ...typed, name: undefined, linkedBy: undefined } : typed
}

const createLink = ({ start, end }: Span, { name, type }: Chain, form?: MentionForm): ChainMention => ({
  start,
  end,
  type,
  origin: 'coreference',
  form,
  name,
  linkedBy: 'rule',
})

/** Links the names and the defined terms. Returns each sentence's mentions, and the markables that pronouns and descriptions choose among. */
export function resolveNames(sentences: readonly SentenceText[], mentions: Mentions, options: ChainOptions) {
  const chains = findChains(sentences, mentions, options)
  const chainsByName = new Map(chains.map((chain) => [chain.name, chain]))
  const resolved = sentences.map(({ text }, at) =>
    (mentions[at] ?? []).filter((mention) => !isName(text, mention)),
  )
  const linked = resolved.map((others) =>
    others.flatMap((mention): [ChainMention, Chain][] => {
      const chain = mention.form && chainsByName.get(mention.name ?? '')
      return chain ? [[mention, chain]] : []
    }),
  )
  for (const chain of chains) {
    const hasShortForms = chain.members.some(({ text }) => nameKey(text) !== nameKey(chain.name))
    for (const name of chain.members) {
      resolved[name.sentence]!.push(linkName(name, chain, hasShortForms))
      linked[name.sentence]!.push([name.mention, chain])
    }
  }
  const hasAnaphors = isEnglish(options.language) && options.anaphors !== false && chains.length > 0
  const isFree = createFreeTest(resolved, options)
  for (const { sentence, chain, isShortName, ...span } of listTermUses(sentences, chains)) {
    if (!isFree(sentence, span) || !(isShortName || hasAnaphors)) continue
    const mention = createLink(span, chain, isShortName ? undefined : 'description')
    resolved[sentence]!.push(mention)
    linked[sentence]!.push([mention, chain])
  }
  return { resolved, markables: hasAnaphors ? listMarkables(sentences, linked) : [] }
}

/** Takes one whole document. Returns each sentence's mentions, the given ones and the new ones, in text order. */
export function resolveChains(
  sentences: readonly SentenceText[],
  mentions: Mentions,
  options: ChainOptions,
): ChainMention[][] {
  const { resolved, markables } = resolveNames(sentences, mentions, options)
  const isFree = createFreeTest(resolved, options)
  function add(sentence: number, span: Span, form: MentionForm, chain: Chain): void {
    if (isFree(sentence, span)) resolved[sentence]!.push(createLink(span, chain, form))
  }
  const descriptions = resolveDescriptions(sentences, markables)
  for (const description of descriptions)
    add(description.noun.sentence, description, 'description', description.chain)
  const described = new Map(descriptions.map(({ noun, chain }) => [noun, chain]))
  for (const { pronoun, chain, probability } of rankAntecedents(sentences, markables, described))
    if (chain && probability >= leastProbability) add(pronoun.sentence, pronoun, 'pronoun', chain)
  return resolved.map((inSentence) => inSentence.sort(byPosition))
}
