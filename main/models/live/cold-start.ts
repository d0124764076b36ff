/**
 * Cheap evidence that a pair bears a relation, from the relation's readings alone. It orders the Label queue and the
 * facts before there are labels, and shortlists pairs for an entailment model. The score is from 0 to 1, and only
 * ranks: it is no probability.
 *
 *   fit = closeness of the two arguments × (a floor + the reading's content words + its prepositions) × word order
 *         × doubts
 *
 * A content word is matched by its lemma, or through WordNet by a synonym, a derived word or a narrower one, so that
 * "killed" finds "assassination". It counts most on the dependency path between the arguments.
 */
import {
  accepts,
  listReadings,
  splitAtSlots,
  type Relation,
  type RelationClass,
} from '../../../shared/relations.ts'
import { closedClassOf } from '../../language/closed-classes.ts'
import { boundedMemo } from '../../language/memo.ts'
import { tokenise } from '../../language/tokens.ts'
import { getSynset } from '../../language/wordnet.ts'
import type { Instance } from '../learner.ts'
import { lookUpSenses } from '../word-senses.ts'
import { negator, type Doubt } from './doubts.ts'
import { getEntry } from './lexicon.ts'
import { listParsedWords, type Word, type Wording } from './words.ts'

export interface ReadingFit {
  readonly relationClass: RelationClass
  readonly score: number
  /** How well the text has the reading's own words, from 0 to 1. Without them a pair scores by closeness alone. */
  readonly wording: number
}

/** Weights by synset. */
type Concepts = ReadonlyMap<string, number>

interface Frame {
  readonly isHeadFirst: boolean
  readonly isPassive: boolean
  readonly isNegated: boolean
  readonly contentWords: readonly string[]
  readonly prepositions: readonly string[]
}

/** What the score needs of a pair, whatever the relation. */
export interface PairCues {
  readonly types: readonly [string, string]
  readonly closeness: number
  /** The content words around the arguments, each weighted by where it stands. */
  readonly words: readonly { readonly form: string; readonly weight: number; readonly isForeign: boolean }[]
  /** The prepositions that introduce each argument. */
  readonly markers: readonly [readonly string[], readonly string[]]
  readonly isPassive: boolean
  readonly doubts: readonly Doubt[]
}

const sensesRead = 3
const decay = { sense: 0.7, derivation: 0.8, hypernym: 0.75, synonym: 0.9 }
const hypernymSteps = 2
const placeWeights = { path: 1, argument: 0.8, between: 0.6, beside: 0.4, elsewhere: 0.35 }
/** How many words before the first argument and after the second are read. */
const margin = 3
const shares = { floor: 0.25, content: 0.6, preposition: 0.15 }
/** The factor on a pair whose arguments stand in the other order than the reading's. */
const otherOrder = 0.75
/** The factor on a pair whose sentence denies the reading, or states it of somebody else. */
const doubted = 0.3

const leastFound = 0.3

const isContentWord = (form: string) => /\p{L}/u.test(form) && !closedClassOf.has(form)

const follow = (synset: string, symbol: string) =>
  getSynset(synset).pointers.flatMap((pointer) => (pointer.symbol === symbol ? [pointer.target] : []))

/** A word's commonest senses and those of words derived from it, with their hypernyms up to so many steps. */
function collectConcepts(word: string, steps: number): Concepts {
  const concepts = new Map<string, number>()
  function add(synset: string, weight: number, stepsLeft: number) {
    if (weight > (concepts.get(synset) ?? 0)) concepts.set(synset, weight)
    if (stepsLeft > 0)
      for (const above of follow(synset, '@')) add(above, weight * decay.hypernym, stepsLeft - 1)
  }
  for (const [index, { synset }] of lookUpSenses(word).slice(0, sensesRead).entries()) {
    const weight = decay.sense ** index
    add(synset, weight, steps)
    for (const derived of follow(synset, '+')) add(derived, weight * decay.derivation, steps)
  }
  return concepts
}

const ownConcepts = boundedMemo<Concepts>(5000)
const broaderConcepts = boundedMemo<Concepts>(30_000)
const similarities = boundedMemo<number>(200_000)

/** How nearly a word of the text says a word of a reading. A narrower word says it, and a broader one does not. */
const measureSimilarity = (sought: string, found: string): number =>
  similarities(`${sought} ${found}`, () => {
    if (getEntry(sought).lemma === getEntry(found).lemma) return 1
    const broader = broaderConcepts(found, () => collectConcepts(found, hypernymSteps))
    let best = 0
    for (const [synset, weight] of ownConcepts(sought, () => collectConcepts(sought, 0)))
      best = Math.max(best, weight * (broader.get(synset) ?? 0))
    return best * decay.synonym
  })

/** Outside English, words that begin alike are taken for forms of one word. */
const shareStem = (a: string, b: string) => a.slice(0, 5) === b.slice(0, 5)

function parseFrame(reading: string): Frame {
  const text = splitAtSlots(reading)
    .filter((part) => part !== '{head}' && part !== '{tail}')
    .join(' ')
    .toLowerCase()
  const forms = tokenise(text).map(({ start, end }) => text.slice(start, end))
  return {
    isHeadFirst: reading.indexOf('{head}') < reading.indexOf('{tail}'),
    isPassive: forms.at(-1) === 'by',
    isNegated: forms.some((form) => negator.test(form)),
    contentWords: forms.filter(isContentWord),
    prepositions: forms.filter((form) => closedClassOf.get(form) === 'preposition'),
  }
}

export function readCues({ before, between, after, types, layout, links }: Wording): PairCues {
  const onPath = new Set(links?.via.map(({ start }) => start))
  const weigh = (words: readonly Word[], weight: number, reach = words) =>
    words.flatMap(({ form, start, isForeign = false }, index) => {
      const isRead = onPath.has(start) || reach.includes(words[index]!)
      if (!isRead || !isContentWord(form)) return []
      return [{ form, isForeign, weight: onPath.has(start) ? placeWeights.path : weight }]
    })
  const arcs = links ? links.first.climb.length + links.second.climb.length : 1
  const rivals = links?.intervening.filter((type) => types.includes(type)).length ?? 0
  const distance = 0.15 * Math.max(0, arcs - 2) + 0.04 * between.length + 0.3 * rivals
  const isList = links?.second.link.relation === 'conj' && between.every(({ form }) => !isContentWord(form))
  const listMarkers = (side: 'first' | 'second') => links?.[side].link.markers.map(({ lemma }) => lemma) ?? []
  const secondMarkers = [...listMarkers('second'), ...between.slice(links ? -1 : -2).map(({ form }) => form)]
  return {
    types,
    closeness: Math.exp(-distance) * (layout !== 'apart' || isList ? 0.5 : 1),
    words: [
      ...weigh(before, placeWeights.beside, before.slice(-margin)),
      ...weigh(between, placeWeights.between),
      ...weigh(after, placeWeights.beside, after.slice(0, margin)),
    ],
    markers: [listMarkers('first'), secondMarkers],
    isPassive: secondMarkers.includes('by'),
    doubts: links?.doubts ?? [],
  }
}

/**
 * Cues that compare the relations of one pair, where `readCues` compares pairs. Distance then says nothing, and every
 * word may: "guitar" as an argument speaks for "plays the instrument".
 */
export function readWideCues(wording: Wording): PairCues {
  const { before, first, second, after } = wording
  const weigh = (words: readonly Word[], weight: number) =>
    words.flatMap(({ form, isForeign = false }) => (isContentWord(form) ? [{ form, isForeign, weight }] : []))
  const cues = readCues(wording)
  const further = [
    ...weigh([...first, ...second], placeWeights.argument),
    ...weigh([...before, ...after], placeWeights.elsewhere),
  ]
  return { ...cues, closeness: 1, words: [...cues.words, ...further] }
}

function matchFrame(cues: PairCues, frame: Frame, reversed: boolean, symmetric: boolean) {
  const matches = frame.contentWords.map((sought) =>
    Math.max(
      0,
      ...cues.words.map(
        ({ form, weight, isForeign }) =>
          weight * (isForeign ? Number(shareStem(sought, form)) : measureSimilarity(sought, form)),
      ),
    ),
  )
  const isSameOrder = frame.isHeadFirst !== reversed
  // The reading's prepositions introduce the argument that it names last.
  const markers = cues.markers[isSameOrder || symmetric ? 1 : 0]
  const preposition = Number(frame.prepositions.some((each) => markers.includes(each)))
  // One word that is found says more than half of a reading of two, such as "was born and raised in".
  const content =
    matches.length === 0
      ? preposition
      : (Math.max(...matches) + matches.reduce((sum, each) => sum + each) / matches.length) / 2
  const fitsOrder = symmetric || isSameOrder === (frame.isPassive === cues.isPassive)
  const evidence = shares.floor + shares.content * content + shares.preposition * preposition
  const isDoubted = cues.doubts.some((doubt) => doubt !== 'negation' || !frame.isNegated)
  const factor = (fitsOrder ? 1 : otherOrder) * (isDoubted ? doubted : 1)
  return { score: cues.closeness * evidence * factor, wording: content }
}

/** The fit of each relation class whose types take the pair, by the best of its readings. The best fit is first. */
export function fitCues(cues: PairCues, relations: readonly Relation[]): ReadingFit[] {
  const [first, second] = cues.types
  return relations
    .filter(({ removed }) => !removed)
    .flatMap((relation) =>
      (relation.symmetric ? [false] : [false, true])
        .filter((reversed) =>
          reversed ? accepts(relation, second, first) : accepts(relation, first, second),
        )
        .map((reversed) => ({
          relationClass: { relation: relation.name, reversed },
          ...listFrames(relation)
            .map((frame) => matchFrame(cues, frame, reversed, relation.symmetric))
            .reduce((best, each) => (each.score > best.score ? each : best)),
        })),
    )
    .sort((a, b) => b.score - a.score)
}

/** Whether a fit is good enough to say that the reading finds the pair. */
export const isFound = ({ score, wording }: ReadingFit): boolean => wording > 0 && score >= leastFound

const framesByRelation = new WeakMap<Relation, readonly Frame[]>()

function listFrames(relation: Relation): readonly Frame[] {
  if (!framesByRelation.has(relation)) framesByRelation.set(relation, listReadings(relation).map(parseFrame))
  return framesByRelation.get(relation)!
}

/** As `fitCues`, of a pair that is scored only once. */
export const fitReadings = (instance: Instance, relations: readonly Relation[]): ReadingFit[] =>
  fitCues(readCues(listParsedWords(instance)), relations)
