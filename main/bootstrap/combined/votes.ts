/** What the other methods found, as evidence for the ranker. */
import type { Finding, Match, Sighting } from '../method.ts'
import type { Reading, Vote } from './ranker.ts'

type Pool = ReadonlyMap<number, Sighting>

/** Undefined for a pair outside the pool. */
export function readingOf({ pairId, headId }: Match, pool: Pool): Reading | undefined {
  const sighting = pool.get(pairId)
  return sighting && { pairId, headFirst: sighting.firstEntity === headId }
}

const votes = (findings: readonly Finding[], pool: Pool, exact: boolean): Vote[] =>
  findings.flatMap(({ definition, matches }) => {
    const pattern = JSON.stringify(definition)
    return matches.flatMap((match) => {
      const reading = readingOf(match, pool)
      return reading ? [{ ...reading, pattern, exact, strength: match.confidence ?? 1 }] : []
    })
  })

export const votesOf = (findings: readonly Finding[], pool: Pool) => votes(findings, pool, true)

export const similarVotes = (findings: readonly Finding[], pool: Pool) => votes(findings, pool, false)
