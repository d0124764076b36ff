/**
 * Held-out evaluation by bag (Mintz et al. 2009; Riedel et al. 2010), by OpenNRE's rules. Facts are ranked by score.
 * With hₖ hits among the first k, and F facts to find:
 *
 *   Pₖ = hₖ / k       Rₖ = hₖ / F       area = Σ (Rₖ − Rₖ₋₁) · (Pₖ + Pₖ₋₁) / 2, from k = 2
 *
 * OpenNRE leaves equal scores in the order of its file. Here each rank of a tie gets an equal share of the tie's hits,
 * which is what a random order gives on average.
 */
import type { Random } from '../random.ts'
import { intervalAround, redraw } from './bootstrap.ts'
import { precisionRecall, type RankedPrediction, type ThresholdPoint } from './precision-recall.ts'
import { proportion, type Proportion } from './proportion.ts'

/** What is predicted of two entities, and how many facts the knowledge base has of them. */
export interface JudgedBag {
  readonly predictions: readonly RankedPrediction[]
  readonly known: number
}

/** All figures are percentages. */
export interface RankingScores {
  /** The precision is null where fewer than `rank` facts are ranked. Its interval is Wilson's. */
  readonly precisionAt: readonly { readonly rank: number; readonly precision: Proportion | null }[]
  /** Its interval is a percentile bootstrap over bags. */
  readonly area: Proportion
  /** The threshold with the highest F1. It never divides a tie. */
  readonly best: ThresholdPoint | null
  readonly points: readonly ThresholdPoint[]
}

interface RankedFact extends RankedPrediction {
  readonly bag: number
}

const resamples = 1000

/** Calls `visit` with the hits so far at each rank. The facts of a bag count as many `times` as it was drawn. */
function walkRanks(
  ties: readonly (readonly RankedFact[])[],
  times: Int32Array,
  visit: (hits: number, rank: number) => void,
): void {
  let [hits, rank] = [0, 0]
  for (const tie of ties) {
    let [size, right] = [0, 0]
    for (const { bag, hit } of tie) {
      size += times[bag]!
      if (hit) right += times[bag]!
    }
    for (let step = 1; step <= size; step++) visit(hits + (right * step) / size, rank + step)
    hits += right
    rank += size
  }
}

export function scoreRanking(
  bags: readonly JudgedBag[],
  ranks: readonly number[],
  mostPoints: number,
  random: Random,
): RankingScores {
  const facts = bags
    .flatMap(({ predictions }, bag) => predictions.map((fact): RankedFact => ({ ...fact, bag })))
    .sort((a, b) => b.confidence - a.confidence)
  const ties = [...Map.groupBy(facts, ({ confidence }) => confidence).values()]
  const countKnown = (times: Int32Array) => bags.reduce((all, { known }, bag) => all + known * times[bag]!, 0)

  function computeArea(times: Int32Array): number {
    let [area, lastHits] = [0, 0]
    walkRanks(ties, times, (hits, rank) => {
      if (rank > 1) area += ((hits - lastHits) * (hits / rank + lastHits / (rank - 1))) / 2
      lastHits = hits
    })
    return (100 * area) / (countKnown(times) || 1)
  }

  const once = new Int32Array(bags.length).fill(1)
  const hitsAt: number[] = []
  walkRanks(ties, once, (hits) => hitsAt.push(hits))
  const area = computeArea(once)
  const [times, indexes] = [new Int32Array(bags.length), Int32Array.from(bags.keys())]
  const areas = Float64Array.from({ length: resamples }, () => {
    redraw(times, indexes, random)
    return computeArea(times)
  })
  const known = countKnown(once)
  return {
    precisionAt: ranks.map((rank) => ({
      rank,
      precision: rank <= facts.length ? proportion(hitsAt[rank - 1]!, rank) : null,
    })),
    area: { value: area, ...intervalAround(areas, area) },
    best: precisionRecall(facts, known).points.reduce<ThresholdPoint | null>(
      (best, point) => (best && best.f1 >= point.f1 ? best : point),
      null,
    ),
    points: precisionRecall(facts, known, mostPoints).points,
  }
}
