/**
 * Filtered ranks, for link prediction (Bordes et al. 2013). A test fact is ranked twice: among all the terms that
 * could be its tail, and among all that could be its head. Terms that would make another known fact are left out.
 * A tie costs half a place, which is the mean over all ways to break it, so scoring everything alike earns nothing.
 */
type Triple = readonly [head: number, relation: number, tail: number]

export interface RankScores {
  /** The mean of 1 / rank, from 0 to 1. */
  readonly mrr: number
  /** The share of ranks that are 10 or better, from 0 to 1. */
  readonly hitsAt10: number
}

/** For each test fact, the rank of its tail and then of its head. `known` need not repeat the test facts. */
export function filteredRanks(
  score: (...triple: Triple) => number,
  termCount: number,
  tests: readonly Triple[],
  known: readonly Triple[],
): number[] {
  const facts = new Set([...known, ...tests].map((fact) => fact.join()))
  const rankAmong = (own: number, rivalWith: (term: number) => Triple) => {
    let rank = 1
    for (let term = 0; term < termCount; term++) {
      const rival = rivalWith(term)
      const theirs = score(...rival)
      // A score that is not a number beats nothing, so a model that has diverged comes last.
      if (!(own > theirs) && !facts.has(rival.join())) rank += own === theirs ? 0.5 : 1
    }
    return rank
  }
  return tests.flatMap(([head, relation, tail]) => {
    const own = score(head, relation, tail)
    return [
      rankAmong(own, (term) => [head, relation, term]),
      rankAmong(own, (term) => [term, relation, tail]),
    ]
  })
}

export function rankScores(ranks: readonly number[]): RankScores | null {
  if (ranks.length === 0) return null
  return {
    mrr: ranks.reduce((sum, rank) => sum + 1 / rank, 0) / ranks.length,
    hitsAt10: ranks.filter((rank) => rank <= 10).length / ranks.length,
  }
}
