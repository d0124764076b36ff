/**
 * The order of a relation's pending facts: by falling confidence, whatever scored them, and then as they were found.
 * Calibration keeps the order of each scorer's facts, so the head of the queue is among the heads of theirs, and a page
 * reads none of the rest.
 */
import { scoreColumns, type confidenceEstimator, type ScoreRow } from './confidence.ts'
import { isOfRun, patternPrecision, type PatternTallies } from './pattern-scores.ts'
import type { Store } from '../store.ts'

type Estimator = ReturnType<typeof confidenceEstimator>
type Scorer = Pick<ScoreRow, 'scorer' | 'scorerName'>

/** With up to this many facts, scoring them all is quicker than searching for the best. */
const fewFacts = 1000

const pending = `facts f WHERE f.relation_id = :relationId AND f.status = 'pending'`
const ofScorer = `${pending} AND f.scorer = :scorer AND f.scorer_name = :scorerName`

/** The ids of the first `count` pending facts. With `patternId`, only the facts that this pattern found are ranked. */
export function queuedFactIds(
  store: Store,
  estimator: Estimator,
  { relationId, patternId, count }: { relationId: number; patternId?: number; count: number },
): number[] {
  const candidates =
    patternId !== undefined
      ? store.column('SELECT DISTINCT fact_id FROM evidence WHERE pattern_id = ?', patternId)
      : count === Infinity
        ? store.column(`SELECT id FROM ${pending}`, { relationId })
        : pendingScorers(store, relationId).flatMap((scorer) =>
            scorer.scorer === 'patterns'
              ? bestByPatterns(store, estimator, relationId, count)
              : bestByStoredScore(store, relationId, scorer, count),
          )
  return store
    .all<ScoreRow>(
      `SELECT ${scoreColumns} FROM facts f
       WHERE f.id IN (SELECT value FROM json_each(?)) AND +f.relation_id = ? AND +f.status = 'pending'`,
      JSON.stringify(candidates),
      relationId,
    )
    .map((row) => ({ id: row.id, ...estimator.estimate(row) }))
    .sort(
      (a, b) =>
        (b.confidence ?? -1) - (a.confidence ?? -1) || (b.score ?? -1) - (a.score ?? -1) || a.id - b.id,
    )
    .slice(0, count)
    .map(({ id }) => id)
}

/** The scorers that have pending facts. Each takes one look-up in an index, whereas DISTINCT would read every fact. */
function pendingScorers(store: Store, relationId: number): Scorer[] {
  const first = (condition: string, after: object) =>
    store.get<Scorer>(
      `SELECT scorer, scorer_name AS scorerName FROM ${pending} AND ${condition} ORDER BY scorer, scorer_name LIMIT 1`,
      { relationId, ...after },
    )
  const next = (after: object) =>
    first('scorer = :scorer AND scorer_name > :scorerName', after) ?? first('scorer > :scorer', after)
  const scorers: Scorer[] = []
  for (let scorer = first('TRUE', {}); scorer; scorer = next(scorer)) scorers.push(scorer)
  return scorers
}

const bestByStoredScore = (store: Store, relationId: number, scorer: Scorer, count: number): number[] =>
  store.column(`SELECT id FROM ${ofScorer} ORDER BY confidence DESC, id LIMIT :count`, {
    relationId,
    ...scorer,
    count,
  })

function bestByPatterns(store: Store, estimator: Estimator, relationId: number, count: number): number[] {
  const some = (limit: number) =>
    store.column(`SELECT id FROM ${pending} AND scorer = 'patterns' LIMIT :limit`, { relationId, limit })
  const few = some(fewFacts)
  if (few.length < fewFacts) return few
  const best = bestOfEachPattern(store, estimator.patternTallies(), count)
  return best.length >= count ? best : some(-1)
}

/** No fact scores above its best pattern's precision, so the patterns are read in that order until none can compete. */
function bestOfEachPattern(store: Store, tallies: PatternTallies, count: number): number[] {
  const patterns = [...tallies]
    .map(([patternId, tally]) => ({ patternId, isRun: tally.isRun, precision: patternPrecision(tally) }))
    .sort((a, b) => b.precision - a.precision)
  const scores = new Map<number, number>()
  let lastPrecision = Infinity
  for (const { patternId, isRun, precision } of patterns) {
    if (
      precision < lastPrecision &&
      [...scores.values()].filter((score) => score > precision).length >= count
    )
      break
    lastPrecision = precision
    for (const { id, similarity } of bestOfPattern(store, { patternId, isRun }, count))
      scores.set(id, Math.max(precision * similarity, scores.get(id) ?? 0))
  }
  return [...scores.keys()]
}

/** The pending facts that a pattern matches best. No match beats an exact one, so reading stops at `count` of those. */
function bestOfPattern(store: Store, pattern: { patternId: number; isRun: number }, count: number) {
  const found = []
  let exactMatches = 0
  for (const fact of store.each<{ id: number; similarity: number }>(
    `SELECT f.id, max(coalesce(own.similarity, 1)) AS similarity
     FROM evidence own CROSS JOIN facts f ON f.id = own.fact_id
     WHERE own.pattern_id = :patternId AND own.role = 'found' AND +f.status = 'pending' AND +f.scorer = 'patterns'
       AND NOT (:isRun AND EXISTS (SELECT 1 FROM evidence e WHERE fact_id = f.id AND NOT ${isOfRun}))
     GROUP BY own.fact_id ORDER BY own.fact_id`,
    pattern,
  )) {
    found.push(fact)
    if (fact.similarity === 1 && ++exactMatches === count) break
  }
  return found.sort((a, b) => b.similarity - a.similarity).slice(0, count)
}
