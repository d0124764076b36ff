/**
 * How likely a fact is to be true. Each fact has a score from one scorer, on that scorer's own scale: the column
 * `confidence` holds it, except where it follows from the fact's patterns. The reviews on a scorer's facts of one
 * relation calibrate it, so that all scorers' facts can stand in one queue.
 */
import type { FactScorer, FactStatus, Rejection } from '../../../shared/corpus.ts'
import { applyCurve, fitCurve, type Curve } from '../../bootstrap/calibration.ts'
import { readPatternTallies, scoreByPatterns, type PatternTallies } from './pattern-scores.ts'
import type { Store } from '../store.ts'
import { tallied } from '../corpus/tallies.ts'

/** With fewer reviews than this of a scorer's facts, a confidence rests mostly on the prior. */
const fewestReviews = 10
/** A confidence counts as uncalibrated if its odds are this many times lower than those of every reviewed fact. */
const extrapolationLimit = 4
/** Calibration uses only this many of the latest reviews. */
const mostReviews = 300

/** What each scorer's scores are taken to mean before any review. */
const priors: Readonly<Record<FactScorer['kind'], Curve>> = {
  patterns: { intercept: 0, slope: 1 },
  import: { intercept: 0, slope: 1 },
  // Fitted, with the ranker's offset and half-life, on relations of Wiki80 that the benchmark does not use.
  combined: { intercept: 1.5, slope: 2 },
  // A corpus has more unrelated pairs than a run's training labels have.
  run: { intercept: 0, slope: 0.5 },
  // Of a term's many possible partners, few are true.
  terms: { intercept: -1, slope: 0.5 },
}

/** With no known fact, the ranker has only a relation's readings, whose best matches are often false. */
const readingsPrior: Curve = { intercept: -1, slope: 0.5 }
/** The ranker's own prior was fitted with this many seeds. */
const fittedSeeds = 5

/** The ranker's prior for a relation with no seeds. It moves away from that of the readings as facts are accepted. */
function getSeedlessPrior(acceptedFacts: number): Curve {
  const share = Math.min(acceptedFacts / fittedSeeds, 1)
  const blend = (key: keyof Curve) => share * priors.combined[key] + (1 - share) * readingsPrior[key]
  return { intercept: blend('intercept'), slope: blend('slope') }
}

/** The ranker changes as it learns, so a review's weight halves after this many later reviews. */
const rankerHalfLife = 15

/**
 * The ranker weighs the known facts against a fixed sample of other pairs, so all its scores rise as facts are
 * accepted. This takes the rise off again, over the range in which it was measured.
 */
const rankerOffset = (knownFacts: number) =>
  -1.5 * Math.log(Math.min(Math.max(knownFacts, fittedSeeds), 50) / fittedSeeds)

const odds = (probability: number) => probability / (1 - probability)

/** SQL condition: a method or a table proposed the fact `f`, and a person then reviewed it on its own. */
export const isReviewed = `f.status IN ('accepted', 'rejected') AND f.in_bulk = 0 AND (f.round IS NOT NULL OR f.scorer = 'import')`

/** What a confidence is worked out from: the columns `scoreColumns` of a fact `f`. */
export interface ScoreRow {
  readonly id: number
  readonly status: FactStatus
  readonly reason: Rejection | null
  readonly inBulk: number
  readonly scorer: FactScorer['kind']
  readonly scorerName: string
  readonly storedScore: number | null
}

export const scoreColumns = `f.id, f.status, f.reason, f.in_bulk AS inBulk, f.scorer, f.scorer_name AS scorerName,
  f.confidence AS storedScore`

export interface Estimate {
  readonly score: number | null
  readonly confidence: number | null
  readonly calibrated: boolean
}

/**
 * Estimates the confidences of one relation's facts from the reviews so far. It reads lazily, and caches each
 * calibration.
 */
export function confidenceEstimator(store: Store, relationId: number) {
  let tallies: PatternTallies | undefined
  const patternTallies = () => (tallies ??= readPatternTallies(store, relationId))
  const calibrations = new Map<string, ReturnType<typeof calibrate>>()

  /** A stored score is frozen when its fact is reviewed. A score from patterns leaves out the fact's own review. */
  function scoreFact({ id, status, reason, inBulk, scorer, storedScore }: ScoreRow): number | null {
    if (scorer !== 'patterns') return storedScore
    const isTallied = status !== 'pending' && !inBulk && (reason ?? 'false') === 'false'
    const own = isTallied ? { upheld: Number(status !== 'rejected'), judged: 1 } : undefined
    return scoreByPatterns(store, patternTallies(), id, own)
  }

  function calibrate({ scorer, scorerName }: ScoreRow) {
    const isRanker = scorer === 'combined'
    const offsetWith = (knownFacts: number) => (isRanker ? rankerOffset(knownFacts) : 0)
    const known = tallied(
      store,
      `fact_counts WHERE relation_id = ? AND status IN ('seed', 'accepted')`,
      relationId,
    )
    let knownThen = known
    const reviews = store
      .all<ScoreRow>(
        `SELECT ${scoreColumns} FROM facts f
         WHERE f.relation_id = ? AND ${isReviewed} AND +f.scorer = ? AND +f.scorer_name = ?
         ORDER BY f.judged_at DESC, f.id DESC LIMIT ${mostReviews}`,
        relationId,
        scorer,
        scorerName,
      )
      .flatMap((row, age) => {
        const [score, isTrue] = [scoreFact(row), row.status === 'accepted']
        if (isTrue) knownThen--
        const weight = isRanker ? 0.5 ** (age / rankerHalfLife) : 1
        return score === null ? [] : [{ score, offset: offsetWith(knownThen), isTrue, weight }]
      })
    const calibrated = reviews.length >= fewestReviews
    // Until there are enough reviews, an imported confidence is kept, and so is a pattern's precision, which already
    // counts them.
    const isKept = !calibrated && (scorer === 'patterns' || scorer === 'import')
    const isSeedless =
      isRanker && tallied(store, `fact_counts WHERE relation_id = ? AND status = 'seed'`, relationId) === 0
    const curve = fitCurve(reviews, isSeedless ? getSeedlessPrior(known) : priors[scorer])
    const toConfidence = (score: number) => (isKept ? score : applyCurve(curve, score, offsetWith(known)))
    const leastReviewedOdds = Math.min(
      ...reviews.map(({ score, offset }) => odds(applyCurve(curve, score, offset))),
    )
    const isCalibrated = (confidence: number) =>
      calibrated && odds(confidence) >= leastReviewedOdds / extrapolationLimit
    return { toConfidence, isCalibrated }
  }

  function estimate(row: ScoreRow): Estimate {
    const score = scoreFact(row)
    if (score === null) return { score, confidence: null, calibrated: false }
    if (row.status !== 'pending' && !row.inBulk)
      return { score, confidence: Number(row.status !== 'rejected'), calibrated: true }
    const key = `${row.scorer} ${row.scorerName}`
    const calibration = calibrations.get(key) ?? calibrate(row)
    calibrations.set(key, calibration)
    const confidence = calibration.toConfidence(score)
    return { score, confidence, calibrated: calibration.isCalibrated(confidence) }
  }

  return { estimate, patternTallies }
}

/** Saves the scores of `combined`, by fact id. Skips a fact that was deleted or reviewed meanwhile. */
export function saveRankerScores(store: Store, scores: ReadonlyMap<number, number>): void {
  store.inBursts((mayPause) => {
    for (const [factId, score] of scores) {
      store.run(
        `UPDATE stored_facts SET confidence = ?, scorer = 'combined', scorer_name = '' WHERE id = ? AND status = 'pending'`,
        score,
        factId,
      )
      mayPause()
    }
  })
}
