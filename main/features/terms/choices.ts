/** The vectors and terms that suit what a project has, and the choices that cannot work with it. */
import { statSync } from 'node:fs'
import { noEncoder } from '../../../shared/encoders.ts'
import { RelataError } from '../../../shared/errors.ts'
import { getTitle } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import { isVectorFile, type TermChoices, type TermSetup } from '../../../shared/views/terms.ts'
import { hasEncoder } from '../../language/encoder/checkpoint.ts'
import { isTrained } from '../../language/vectors/training.ts'
import type { StoredRelation } from '../../store/corpus/relations.ts'
import { isMentioned, readEntityRecord } from '../../store/entities/entities.ts'
import { readSettings } from '../../store/settings.ts'
import type { Store } from '../../store/store.ts'
import { isInText, listKnownPairs, measureOpening, type KnownPair } from '../../store/terms/known-facts.ts'
import { buildPlan } from './plan.ts'

const factsSampled = 50
/** Vectors can be trained on little text, but not on a few lines. */
const least = { characters: 3000, sentences: 500 }
/** The share of facts whose terms the text must have, for vectors that are trained on it to be the default. */
const mostFacts = 0.9

/** The share of a sample of the facts in which both terms pass a test. */
function computeCoverage(facts: readonly KnownPair[], test: (entityId: number) => boolean): number {
  const step = Math.ceil(facts.length / factsSampled)
  const sample = facts.filter((_, index) => index % step === 0)
  return sample.filter(({ headId, tailId }) => test(headId) && test(tailId)).length / (sample.length || 1)
}

export function listChoices(store: Store, relation: StoredRelation): TermChoices {
  const facts = listKnownPairs(store, relation.id).filter(({ holds }) => holds)
  const characters = measureOpening(store, least.sentences)
  const inText =
    characters < least.characters
      ? 0
      : computeCoverage(
          facts,
          (id) => isMentioned(store, id) || isInText(store, readEntityRecord(store, id).name),
        )
  const textObstacle =
    characters < least.characters
      ? `The project has ${characters === 0 ? 'no' : 'too little'} text to train them on.`
      : inText * facts.length < Math.min(facts.length, 3)
        ? 'The project’s text does not have this relation’s terms.'
        : null
  // A few facts from text have few terms, and what is new is among the text's other entities.
  const isFromText = computeCoverage(facts, (id) => isMentioned(store, id)) >= 0.5
  const terms = isFromText ? { terms: 'types' } : {}

  const { encoder } = readSettings(store)
  const [vectors, source] =
    encoder !== noEncoder && hasEncoder(encoder)
      ? ['encoder', 'what the project’s encoder makes of their names']
      : inText >= mostFacts
        ? ['lsa', 'how the text uses them']
        : ['spelling', 'their spelling']
  // Most names in a text occur once, and some only inside longer ones, but each needs a vector.
  const settings = { ...terms, ...(vectors === 'lsa' && { minCount: 1, fallback: 'spelling' }) }
  const candidates = isFromText ? 'all entities of the same types' : 'the terms of those facts'
  return {
    facts: facts.length,
    obstacle: findFactsObstacle(relation, facts, isFromText),
    textObstacle,
    suggested: { method: 'combined', vectors, settings, seed: 1 },
    explanation: `It learns from ${plural(facts.length, 'known fact')}, and pairs ${candidates}. It compares terms by their facts and by ${source}.`,
  }
}

/** A method needs two facts, and two pairs that are none, to learn a difference from. */
function findFactsObstacle(relation: StoredRelation, facts: readonly KnownPair[], hasMoreTerms: boolean) {
  const title = getTitle(relation)
  if (facts.length < 2)
    return `“${title}” has ${plural(facts.length, 'fact')} to learn from, and needs at least 2. Pending facts and those of test text do not count.`
  const count = (end: 'headId' | 'tailId') => new Set(facts.map((fact) => fact[end])).size
  return hasMoreTerms || relation.symmetric || count('headId') * count('tailId') - facts.length >= 2
    ? null
    : `Nearly every pair of the terms of “${title}” is a fact already, so there is nothing to find. Add facts with other terms.`
}

/** Why a setup would fail before it learnt anything, or null. */
export function findSetupObstacle(setup: TermSetup, { textObstacle }: TermChoices): string | null {
  try {
    const { shared } = buildPlan(setup)
    for (const source of [setup.vectors, shared.tailVectors]) {
      if (!source) continue
      if (isTrained(source) && textObstacle) return `These vectors need text. ${textObstacle}`
      if (source === 'encoder' && !hasEncoder(shared.encoder))
        return 'Download the encoder first, or choose other vectors.'
      if (isVectorFile(source) && !statSync(source, { throwIfNoEntry: false })?.isFile())
        return `There is no file of vectors at ${source}.`
    }
    return null
  } catch (error) {
    if (error instanceof RelataError) return error.message
    throw error
  }
}
