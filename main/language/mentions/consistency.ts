/**
 * One type for a name throughout a document, after "one sense per discourse" (Gale, Church and Yarowsky 1992). A name's
 * type is the one with the highest mean log probability over its mentions, with a bonus for a type that the document
 * attests in another way: "Orrin Inc." for "Orrin", or "Ann Reed" for "Reed".
 */
import { byPosition, contains } from '../../../shared/text.ts'
import { lookUp } from '../entities/lexicon.ts'
import { entityTypes, shippedTagger, type EntityType } from '../entities/tagger.ts'
import { ambiguousLegalForms, legalForms, tradeWords } from './firm-names.ts'
import { honorific, isInitials } from './personal-names.ts'
import { findRepeats, getName } from './repeats.ts'
import type { FoundMention, SentenceText } from './sentence.ts'

/** Several words are seldom the start of a firm's name by chance, as one word may be. */
const attestedBonus = { word: Math.log(20), phrase: Math.log(1000) }
/** Writers introduce a person by a full name or a title, so a lone unknown word that has neither is seldom one. */
const strangerPenalty = Math.log(4)
/** No one mention can rule a type out. */
const leastProbability = 0.002

/** The words that follow a firm's own name in its full name. */
const designator = new RegExp(String.raw`(?: ,)? (?:${legalForms}|${ambiguousLegalForms}|${tradeWords})\b`)

interface Evidence {
  readonly name: string
  /** For each type, the sum of its log probabilities. */
  readonly sums: number[]
  count: number
  readonly attested: Set<EntityType>
  /** Whether the document has a firm whose full name begins so. */
  isShortForFirm?: boolean
}

const getType = ({ type }: FoundMention) => entityTypes.find((own) => own === type)

const getLogProbabilities = ({ type, typeProbabilities }: FoundMention) =>
  entityTypes.map((own, at) =>
    Math.log(Math.max(typeProbabilities?.[at] ?? Number(own === type), leastProbability)),
  )

const lookUpName = (name: string) => lookUp(shippedTagger().lexicon, name.toLowerCase())
const isKnownPlace = (name: string) => lookUpName(name).names.includes('L')

function isStranger(name: string): boolean {
  const { names, partOfNames } = lookUpName(name)
  return !name.includes(' ') && !/[PG]/.test(names + partOfNames)
}

/** The shorter names by which the bearer of a full name may be called. */
function listShortNames(name: string, type: EntityType): string[] {
  const words = name.split(' ')
  if (words.length < 2) return []
  if (type === 'Person') {
    const isName = (word: string) => /^\p{Lu}\p{Ll}/u.test(word) && !honorific.test(word) && !isInitials(word)
    const given = lookUpName(words[0]!).partOfNames.includes('G') ? [words[0]!] : []
    return words.includes('of') ? [] : [...given, words.at(-1)!].filter(isName)
  }
  const at = type === 'Organisation' ? name.search(designator) : -1
  return at > 0 ? [name.slice(0, at), words[0]!].filter((short) => !isKnownPlace(short)) : []
}

function gatherEvidence(mentions: readonly (readonly FoundMention[])[], sentences: readonly SentenceText[]) {
  const byName = new Map<string, Evidence>()
  const findOrAdd = (name: string) => {
    const evidence = byName.get(name) ?? {
      name,
      sums: entityTypes.map(() => 0),
      count: 0,
      attested: new Set(),
    }
    byName.set(name, evidence)
    return evidence
  }
  const all = mentions.flatMap((found, at) =>
    found.filter(getType).map((mention) => ({ mention, name: getName(sentences[at]!, mention) })),
  )
  // Where a title is in italics, the same words without them may well be the person or place that it is named after.
  const unmarked = new Set(all.flatMap(({ mention, name }) => (mention.origin === 'markup' ? [] : name)))
  for (const { mention, name } of all) {
    if (mention.origin === 'markup' && unmarked.has(name)) continue
    const evidence = findOrAdd(name)
    getLogProbabilities(mention).forEach((each, index) => (evidence.sums[index]! += each))
    evidence.count++
    if (!mention.typeProbabilities) evidence.attested.add(getType(mention)!)
  }
  // A full name attests the type that all its own mentions agree on, and not that of a single one.
  for (const evidence of [...byName.values()]) {
    const type = chooseType(evidence)
    for (const short of listShortNames(evidence.name, type).map(findOrAdd)) {
      short.attested.add(type)
      short.isShortForFirm ||= type === 'Organisation'
    }
  }
  return byName
}

function chooseType({ name, sums, count, attested }: Evidence, own?: readonly number[]): EntityType {
  const scores = entityTypes.map((type, at) => {
    const score = own?.[at] ?? sums[at]! / Math.max(count, 1)
    if (attested.has(type)) return score + attestedBonus[name.includes(' ') ? 'phrase' : 'word']
    return type === 'Person' && isStranger(name) ? score - strangerPenalty : score
  })
  return entityTypes[scores.indexOf(Math.max(...scores))]!
}

/**
 * A document that has both George Washington and the city, or Henry Ford and his firm, uses one name for two things.
 * Each mention then chooses between them by its own context.
 */
function chooseSense(mention: FoundMention, evidence: Evidence): EntityType {
  const attested = new Set(evidence.attested)
  if (attested.has('Person') && isKnownPlace(evidence.name)) attested.add('Place')
  if (!attested.has('Person') || attested.size === 1) return chooseType(evidence)
  return chooseType({ ...evidence, attested }, getLogProbabilities(mention))
}

/**
 * Gives each name one type, and finds it wherever else it occurs. `mentions` holds what `findMentions` gave for each of
 * a document's `sentences`. A type that a rule or the layout has settled stays as it is.
 */
export function unifyTypes(
  mentions: readonly (readonly FoundMention[])[],
  sentences: readonly SentenceText[],
): FoundMention[][] {
  const byName = gatherEvidence(mentions, sentences)
  const retype = (mention: FoundMention, sentence: SentenceText): FoundMention => {
    if (!mention.typeProbabilities) return mention
    const name = getName(sentence, mention)
    const evidence = byName.get(name)!
    // An article that opens a sentence is easily taken for the start of a title.
    const bare = name.startsWith('The ') ? byName.get(name.slice(4)) : undefined
    if (!bare || bare.count <= evidence.count) return { ...mention, type: chooseSense(mention, evidence) }
    const start = sentence.tokens.find((token) => token.start > mention.start)!.start
    return { ...mention, start, type: chooseSense(mention, bare) }
  }
  const repeats = findRepeats(byName, mentions, sentences)
  return mentions.map((found, at) => {
    const added = repeats[at]!.map(({ start, end, name }): FoundMention => ({
      start,
      end,
      type: chooseType(byName.get(name)!),
      origin: 'tagger',
    }))
    const kept = found.filter((mention) => !added.some((repeat) => contains(repeat, mention)))
    return [...kept.map((mention) => retype(mention, sentences[at]!)), ...added].sort(byPosition)
  })
}
