/**
 * Resolves third-person pronouns with a log-linear mention-ranking model (Denis and Baldridge 2008; Durrett and Klein
 * 2013). Nearby names, nouns and pronouns compete with "no antecedent". A chain's probability is the sum over its
 * candidates, where an earlier pronoun passes on its own probabilities.
 */
import { readFileSync } from 'node:fs'
import { assetPath } from '../assets.ts'
import type { SentenceText } from '../mentions/sentence.ts'
import type { Markable } from './markables.ts'
import type { Chain } from './mentions.ts'
import { guessGender } from './names.ts'
import {
  describeCandidate,
  describeNoAntecedent,
  mayAgree,
  type Candidate,
  type ChainState,
} from './pronoun-features.ts'

export type PronounWeights = ReadonlyMap<string, number>

/** One pronoun's choice. The last row of `features` is that of having no antecedent. */
export interface Ranking {
  readonly pronoun: Markable
  readonly candidates: readonly Markable[]
  readonly features: readonly (readonly string[])[]
  readonly chain: Chain | undefined
  readonly probability: number
}

/** A pronoun is linked if its likeliest chain is at least so likely. */
export const leastProbability = 0.5
/** How many sentences back an antecedent may be. People stay in mind for longer than things. */
const reach = { personal: 12, other: 3 }
const mostCandidates = 30

export const pronounWeightsPath = (): string => assetPath('language', 'pronouns.json')

let shipped: PronounWeights | undefined
const loadWeights = (): PronounWeights =>
  (shipped ??= new Map(
    Object.entries(JSON.parse(readFileSync(pronounWeightsPath(), 'utf8')) as Record<string, number>),
  ))

export function computeSoftmax(scores: readonly number[]): number[] {
  const top = Math.max(...scores)
  const powers = scores.map((score) => Math.exp(score - top))
  const total = powers.reduce((sum, power) => sum + power, 0)
  return powers.map((power) => power / total)
}

function isMainSubject({ tokens }: SentenceText, { head }: Markable): boolean {
  const { deprel = '', head: verb = -1 } = tokens[head]!
  return deprel.startsWith('nsubj') && tokens[verb]?.head === -1
}

/**
 * Where "It" opens a sentence, and the one before has a thing's name as its subject, that is the only name that it can
 * mean. The model alone prefers whatever an earlier "it" meant.
 */
function findContinuedSubject(
  sentences: readonly SentenceText[],
  markables: readonly (readonly Markable[])[],
  pronoun: Markable,
): Markable | undefined {
  const [sentence, previous] = [sentences[pronoun.sentence]!, sentences[pronoun.sentence - 1]]
  if (!previous || sentence.opensParagraph || pronoun.pronounClass !== 'neuter' || pronoun.start > 0)
    return undefined
  // A singular noun with no article is most likely a name that nothing has marked.
  const isBare = ({ form, head, isPlural }: Markable) =>
    form === 'name' || (form === 'noun' && head === 0 && !isPlural)
  return markables[pronoun.sentence - 1]!.find(
    (one) => isBare(one) && one.chain?.kind !== 'person' && isMainSubject(previous, one),
  )
}

/** The markables before a pronoun, nearest first. A subject just after it is one too: "In her youth, Curie…". */
function* listNearby(markables: readonly (readonly Markable[])[], pronoun: Markable, sentence: SentenceText) {
  const own = markables[pronoun.sentence]!
  const at = own.indexOf(pronoun)
  yield* own.slice(Math.max(0, at - mostCandidates), at).reverse()
  yield* own.slice(at + 1, at + 8).filter((one) => one.form !== 'pronoun' && isMainSubject(sentence, one))
  const isPersonal = pronoun.pronounClass === 'male' || pronoun.pronounClass === 'female'
  const first = Math.max(0, pronoun.sentence - (isPersonal ? reach.personal : reach.other))
  for (let back = pronoun.sentence - 1; back >= first; back--) yield* markables[back]!.toReversed()
}

function createState(chain: Chain, sentences: readonly SentenceText[], isTopic: boolean): ChainState {
  const named = chain.members.find(({ text }) => text === chain.name) ?? chain.members[0]
  const gender = named && chain.kind === 'person' ? guessGender(named, sentences) : undefined
  return { gender, isTopic, mentions: 0, pronouns: { male: 0, female: 0, neuter: 0, plural: 0 } }
}

/** Ranks the antecedents of each pronoun in turn. `described` gives the chains of descriptions. */
export function* rankAntecedents(
  sentences: readonly SentenceText[],
  markables: readonly (readonly Markable[])[],
  described: ReadonlyMap<Markable, Chain>,
  weights = loadWeights(),
): Generator<Ranking> {
  const states = new Map<Chain, ChainState>()
  const beliefs = new Map<Markable, ReadonlyMap<Chain, number>>()
  const linked = new Map(described)
  const findChain = (markable: Markable) => markable.chain ?? linked.get(markable)
  function findState(chain: Chain): ChainState {
    const isTopic = states.size === 0 || chain.members[0]?.mention.origin === 'headword'
    if (!states.has(chain)) states.set(chain, createState(chain, sentences, isTopic))
    return states.get(chain)!
  }

  function rank(pronoun: Markable): Ranking {
    const sentence = sentences[pronoun.sentence]!
    const subject = findContinuedSubject(sentences, markables, pronoun)
    const candidates = [
      ...listNearby(markables, pronoun, sentence)
        .filter((one) => !subject || one === subject || (one.sentence >= subject.sentence && !findChain(one)))
        .map((markable): Candidate => {
          const chain = findChain(markable)
          return { markable, chain, state: chain && findState(chain) }
        })
        .filter((one) => mayAgree(pronoun, one, sentences[one.markable.sentence]!.tokens[one.markable.head]!))
        .take(mostCandidates),
    ]
    const features = [
      ...candidates.map((candidate, at) => describeCandidate(sentences, pronoun, candidate, at)),
      describeNoAntecedent(sentence, pronoun),
    ]
    const probabilities = computeSoftmax(
      features.map((row) => row.reduce((sum, name) => sum + (weights.get(name) ?? 0), 0)),
    )
    const belief = new Map<Chain, number>()
    for (const [at, { markable, chain }] of candidates.entries())
      for (const [meant, share] of beliefs.get(markable) ?? (chain ? [[chain, 1] as const] : []))
        belief.set(meant, (belief.get(meant) ?? 0) + share * probabilities[at]!)
    const likeliest = [...belief].sort((a, b) => b[1] - a[1]).slice(0, 4)
    beliefs.set(pronoun, new Map(likeliest))
    const [chain, probability = 0] = likeliest[0] ?? []
    return { pronoun, candidates: candidates.map(({ markable }) => markable), features, chain, probability }
  }

  for (const markable of markables.flat()) {
    if (markable.pronounClass && !markable.chain) {
      const ranking = rank(markable)
      if (ranking.chain && ranking.probability >= leastProbability) linked.set(markable, ranking.chain)
      yield ranking
    }
    const chain = findChain(markable)
    if (!chain) continue
    findState(chain).mentions++
    if (markable.pronounClass) findState(chain).pronouns[markable.pronounClass]++
  }
}
