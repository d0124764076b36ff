/**
 * How sure the app is of a fact. A method that has a confidence of its own keeps it in the fact's row, and that
 * stands. Any other fact's follows from its patterns, and is worked out on reading:
 *
 *     precision(pattern) = (true + 1) / (true + false + 2)
 *     confidence(fact)   = 1 − Π (1 − precision(pattern))
 *
 * A pattern's true facts include those it was learned from, and a rejection counts only where the fact was false.
 * A run is no part of the product, so applying one moves no fact. It speaks only for a fact that no pattern is left to.
 */
import type { Store } from './store.ts'

/** That the evidence `e` is a run's. */
export const isOfRun = `(SELECT method = 'run' FROM stored_patterns WHERE id = e.pattern_id)`

/** A common table, `precisions (pattern_id, precision)`, for relation `:relationId`. It reads only the judged facts. */
export const precisions = `
  precisions AS MATERIALIZED (
    SELECT p.id AS pattern_id, (1.0 + coalesce(upheld, 0)) / (2 + coalesce(judged, 0)) AS precision
    FROM patterns p LEFT JOIN (
      SELECT e.pattern_id, count(DISTINCT f.id) AS judged, count(DISTINCT f.id) FILTER (WHERE status <> 'rejected') AS upheld
      FROM facts f CROSS JOIN evidence e ON e.fact_id = f.id
      WHERE f.relation_id = :relationId AND status IN ('seed', 'accepted', 'rejected') AND coalesce(reason, 'false') = 'false'
      GROUP BY e.pattern_id
    ) ON pattern_id = p.id
    WHERE p.relation_id = :relationId AND p.method <> 'run'
  )`

/** Of the fact `f`, in a query that has `precisions`. Rounded, so that the order of a sum breaks no tie. */
export const confidence = `coalesce(f.confidence, (
  SELECT round(1 - exp(sum(ln(1 - precision))), 12)
  FROM (SELECT DISTINCT pattern_id FROM evidence WHERE fact_id = f.id) CROSS JOIN precisions USING (pattern_id)
), (SELECT max(similarity) FROM evidence e WHERE fact_id = f.id AND ${isOfRun}))`

const pending = `facts WHERE relation_id = :relationId AND status = 'pending'`

/**
 * That the fact `f` is pending, and may be among the first `:offset + :limit` of the whole queue. Two ranges of an
 * index give them, so a page reads none of the rest. It holds only where nothing else filters the queue.
 */
export const nearTheTop = `f.id IN (
  SELECT id FROM ${pending} AND confidence IS NULL
  UNION ALL SELECT id FROM ${pending} AND confidence >= coalesce(
    (SELECT confidence FROM ${pending} ORDER BY confidence DESC LIMIT 1 OFFSET :offset + :limit), -9e999))`

/** Methods' own confidences, by fact. A fact that has gone meanwhile is passed over. */
export function saveConfidences(store: Store, confidences: ReadonlyMap<number, number>): void {
  store.inBursts((mayPause) => {
    for (const [factId, value] of confidences) {
      store.update('stored_facts', factId, { confidence: value })
      mayPause()
    }
  })
}
