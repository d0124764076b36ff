/**
 * Resolves bare definite descriptions, such as "the company", by rule. The antecedent is a recent name that the noun is
 * known to fit: by the text, by the name's own words, by its type, or by WordNet.
 */
import { slice, type Span } from '../../../shared/text.ts'
import { boundedMemo } from '../memo.ts'
import type { SentenceText } from '../mentions/sentence.ts'
import { listHypernyms, listSenses } from '../wordnet.ts'
import type { Markable } from './markables.ts'
import type { Chain } from './mentions.ts'
import { hasLegalEnding } from './short-forms.ts'

export interface Description extends Span {
  readonly noun: Markable
  readonly chain: Chain
}

/** How many sentences back a name may be, if the text itself ties it to the noun, and otherwise. */
const reach = { stated: 8, inferred: 2 }
/** One of two fitting names wins if it has been mentioned so many times as often. */
const dominance = 3
/** A synset with fewer hypernyms than this, such as "object" or "state", fits too much to tell anything. */
const leastDepth = 6

/** These nouns are as often general as they are about a name. */
const vagueNoun = /^(?:area|region|world|place|work|condition|effect|process|case|time)$/
const businessNoun = /^(?:company|firm|corporation)$/
/** An organisation with one of these words in its name is no business. */
const institution =
  /\b(?:Academy|Agency|Army|Assembly|Association|Church|College|Commission|Committee|Congress|Council|Court|Department|Government|Institute|League|Ministry|Museum|Nations|Navy|Office|Parliament|Party|School|Senate|Society|Union|University)\b/

const listNounSynsets = (word: string) =>
  listSenses(word)
    .filter(({ partOfSpeech }) => partOfSpeech === 'noun')
    .map(({ synset }) => synset)

const hypernymMemo = boundedMemo<ReadonlySet<string>>(20_000)
const meaningMemo = boundedMemo<readonly string[]>(20_000)

/** Whether WordNet has the noun above the name's first sense, as "city" is above "Paris" and "drug" above "aspirin". */
function isHypernym(noun: string, name: string): boolean {
  const above = hypernymMemo(name, () => new Set(listNounSynsets(name).slice(0, 1).flatMap(listHypernyms)))
  const meanings = meaningMemo(noun, () =>
    listNounSynsets(noun)
      .slice(0, 2)
      .filter((synset) => listHypernyms(synset).length >= leastDepth),
  )
  return meanings.some((synset) => above.has(synset))
}

/** The span of "the company" or "this drug", if the noun has no other modifier. */
function findBareDescription({ text, tokens }: SentenceText, noun: Markable): Span | undefined {
  const [article, token] = [tokens[noun.head - 1], tokens[noun.head]!]
  if (noun.form !== 'noun' || noun.chain || noun.isPlural || vagueNoun.test(noun.lemma) || !article)
    return undefined
  if (article.head !== noun.head || !/^(?:the|this)$/i.test(slice(text, article))) return undefined
  const isModified = tokens.some(
    ({ head, deprel = '' }) => head === noun.head && /^(?:nmod|acl|appos|flat|nummod|cop)/.test(deprel),
  )
  const isFollowed = /^(?:of|that|which|who)$/.test(tokens[noun.head + 1]?.lemma ?? '')
  return isModified || isFollowed ? undefined : { start: article.start, end: token.end }
}

/** The noun that heads a proper name: "university" for both "Yale University" and "University of Oslo". */
function findNameHead({ name, kind }: Chain): string | undefined {
  const words = name.replace(/ (?:of|for) .*/, '').split(' ')
  return kind !== 'person' && name.includes(' ') && /^\p{Lu}\p{Ll}/u.test(words.at(-1)!)
    ? words.at(-1)!.toLowerCase()
    : undefined
}

function isInferred(noun: string, { name, type, kind }: Chain): boolean {
  if (kind === 'person') return false
  if (businessNoun.test(noun))
    return kind === 'organisation' && (hasLegalEnding(name) || !institution.test(name))
  return noun === type.toLowerCase() || isHypernym(noun, name)
}

export function resolveDescriptions(
  sentences: readonly SentenceText[],
  markables: readonly (readonly Markable[])[],
): Description[] {
  const descriptions = new Map<Markable, Description>()
  const statedNouns = new Map<Chain, Set<string>>()
  const counts = new Map<Chain, number>()
  const count = (chain: Chain) => counts.get(chain) ?? 0
  const findChain = (markable: Markable) => markable.chain ?? descriptions.get(markable)?.chain
  const getToken = ({ sentence, head }: Markable) => sentences[sentence]!.tokens[head]!
  const isSubject = (markable: Markable) => getToken(markable).deprel?.startsWith('nsubj') ?? false

  function fits(noun: Markable, other: Markable): boolean {
    const chain = findChain(other)
    if (!chain || getToken(other).deprel === 'amod') return false
    // In "Acme bought the company", the company is not Acme.
    if (other.sentence === noun.sentence && getToken(other).head === getToken(noun).head) return false
    const isStated = statedNouns.get(chain)?.has(noun.lemma) === true || findNameHead(chain) === noun.lemma
    return isStated || (noun.sentence - other.sentence <= reach.inferred && isInferred(noun.lemma, chain))
  }

  /** In "Orrin hired Reed. He had been at Apex. The company grew", the text may well be back at Orrin. */
  function hasEarlierRival(noun: Markable, chain: Chain, sentence: number): boolean {
    const earlier = markables.slice(Math.max(0, noun.sentence - reach.stated), sentence).flat()
    return earlier.filter(isSubject).some((other) => {
      const rival = findChain(other)
      return rival && rival !== chain && count(rival) >= count(chain) && isInferred(noun.lemma, rival)
    })
  }

  /** In the nearest sentence with a fitting name, the subject wins, or else the one that dominates the text. */
  function findAntecedent(noun: Markable): Chain | undefined {
    for (let at = noun.sentence; at >= Math.max(0, noun.sentence - reach.stated); at--) {
      const earlier = markables[at]!.filter((other) => at < noun.sentence || other.end <= noun.start)
      const fitting = earlier.filter((other) => fits(noun, other))
      const isUnnamed = (other: Markable) => other.lemma === noun.lemma && !findChain(other)
      if (earlier.some(isUnnamed) && !fitting.some(isSubject)) return undefined
      if (fitting.length === 0) continue
      const rivals = fitting.some(isSubject) ? fitting.filter(isSubject) : fitting
      const [first, second] = [...new Set(rivals.map((one) => findChain(one)!))].sort(
        (a, b) => count(b) - count(a),
      )
      if (at < noun.sentence && !fitting.some(isSubject) && hasEarlierRival(noun, first!, at))
        return undefined
      return !second || count(first!) >= dominance * count(second) ? first : undefined
    }
    return undefined
  }

  for (const markable of markables.flat()) {
    const span = findBareDescription(sentences[markable.sentence]!, markable)
    const antecedent = span && findAntecedent(markable)
    if (antecedent) descriptions.set(markable, { ...span, noun: markable, chain: antecedent })
    const chain = findChain(markable)
    if (chain) counts.set(chain, count(chain) + 1)
    if (chain && markable.form === 'noun')
      statedNouns.set(chain, (statedNouns.get(chain) ?? new Set<string>()).add(markable.lemma))
  }
  return [...descriptions.values()]
}
