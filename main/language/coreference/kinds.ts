/** Works out whether a type's names are people, organisations, places or things, whatever the type is called. */
import { builtInTypes } from '../../../shared/entity-types.ts'
import { overlaps } from '../../../shared/text.ts'
import { findMentions } from '../mentions/index.ts'
import type { FoundMention, SentenceText } from '../mentions/sentence.ts'
import { getSynset, listSenses } from '../wordnet.ts'
import type { Kind, Name } from './mentions.ts'
import { hasLegalEnding } from './short-forms.ts'
import { isCommonNoun } from './spelling.ts'

const builtInKinds = new Map<string, Kind>([
  ['Person', 'person'],
  ['Organisation', 'organisation'],
  ['Place', 'place'],
])

/** By the number of WordNet's lexicographer file. */
const kindsBySupersense = new Map<number, Kind>([
  [14, 'organisation'],
  [15, 'place'],
  [18, 'person'],
])

/** Artefacts, parts of the body, foods, plants, states such as diseases, and substances. */
const thingSupersenses = [6, 8, 13, 20, 26, 27]

/** Types are often named by the first letters of these, as PER and Org are. */
const oftenShortened = new Map<string, Kind>([
  ['person', 'person'],
  ['people', 'person'],
  ['organization', 'organisation'],
  ['location', 'place'],
])

const votersPerType = 8

/** The kind of a built-in type, or what WordNet makes of a type's name, such as "researcher". */
export function lookUpKind(type: string): Kind | undefined {
  if (builtInTypes.some((own) => own === type)) return builtInKinds.get(type) ?? 'thing'
  const words = type
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim()
  for (const [word, kind] of oftenShortened) if (words.length > 2 && word.startsWith(words)) return kind
  const supersenses = listSenses(words)
    .filter(({ partOfSpeech }) => partOfSpeech === 'noun')
    .map(({ synset }) => getSynset(synset).supersense)
  const [first = -1] = supersenses
  const isThing = thingSupersenses.includes(first) && !supersenses.some((each) => kindsBySupersense.has(each))
  return isThing ? 'thing' : kindsBySupersense.get(first)
}

/**
 * The built-in tagger reads a few of each type's names in their sentences, and the commonest answer is the type's kind.
 * The type's own name counts for three. A name with no type is judged alone.
 */
export function createKindFinder(
  sentences: readonly SentenceText[],
  names: readonly Name[],
): (name: Name) => Kind {
  const tagged = new Map<number, FoundMention[]>()
  function askTagger({ sentence, mention, text }: Name): Kind {
    if (hasLegalEnding(text)) return 'organisation'
    if (isCommonNoun(text)) return 'thing'
    if (!tagged.has(sentence)) tagged.set(sentence, findMentions(sentences[sentence]!))
    const found = tagged.get(sentence)!.find((other) => overlaps(other, mention))
    return builtInKinds.get(found?.type ?? '') ?? 'thing'
  }
  function elect(type: string, ofType: readonly Name[]): Kind {
    if (builtInKinds.has(type)) return builtInKinds.get(type)!
    if (ofType.every(({ mention }) => mention.origin === 'tagger' || mention.origin === 'coreference'))
      return 'thing'
    const voters = [...new Map(ofType.map((name) => [name.text, name])).values()].slice(0, votersPerType)
    const named = lookUpKind(type)
    const votes = [...(named ? [named, named, named] : []), ...voters.map(askTagger)]
    const tallies = [...Map.groupBy(votes, (kind) => kind).values()].sort((a, b) => b.length - a.length)
    return tallies[0]![0]!
  }
  const byType = Map.groupBy(names, ({ mention }) => mention.type)
  byType.delete('')
  const kinds = new Map([...byType].map(([type, ofType]) => [type, elect(type, ofType)]))
  return (name) => kinds.get(name.mention.type) ?? askTagger(name)
}
