/**
 * The pairs that the ranker reads in a round: all those of a small corpus. Of a large one it reads a random
 * sample, and the pairs that have between them a keyword which known facts have between them.
 */
import { expressionOf, infixOf, isKeyword, wordsOf } from '../affixes.ts'
import type { Finding, Round, Sighting } from '../method.ts'
import { fewOf } from './ranker.ts'

const sampleSize = 12_000
const cuedSize = 8000
const keywordsTried = 30

export function poolOf(round: Round, matched: readonly Finding[]) {
  const { text } = round
  const sample = text?.sample(sampleSize) ?? [...round.sightings]
  const cued = text && sample.length === sampleSize ? nearKeywords(round).take(cuedSize) : []
  const taught = [...fewOf(round.occurrences), ...fewOf(round.negatives)]
  const pool = new Map<number, Sighting>([...sample, ...cued, ...taught].map((each) => [each.pairId, each]))
  for (const { pairId } of matched.flatMap(({ matches }) => matches)) {
    const sighting = pool.get(pairId) ?? text?.sightingOf(pairId)
    if (sighting) pool.set(pairId, sighting)
  }
  return { sample, pool }
}

function* nearKeywords({ occurrences, text }: Round): Generator<Sighting> {
  const uses = fewOf(occurrences).flatMap((each) => wordsOf(infixOf(each)).filter(isKeyword))
  const keywords = [...Map.groupBy(uses, (word) => word.text)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, keywordsTried)
  if (!text || keywords.length === 0) return
  const cue = new RegExp(keywords.map(([word]) => expressionOf(word)).join('|'), 'u')
  for (const sighting of text.sightings(cue)) if (cue.test(infixOf(sighting))) yield sighting
}
