/** Where a run does well and badly: its score on parts of the test split, and as its threshold moves. */
import { precisionRecall } from '../../../shared/metrics/precision-recall.ts'
import { classScores } from '../../../shared/metrics/scores.ts'
import { withoutDirection } from '../../../shared/metrics/tally.ts'
import { estimateOf, type Direction, type Metric } from '../../../shared/metrics/types.ts'
import { verdictKey } from '../../../shared/relations.ts'
import { hull, plural } from '../../../shared/text.ts'
import type { RelationCurve, RunSlices, Slice } from '../../../shared/views/comparison.ts'
import { enough, hasConfidences, isOutside, type RunView } from '../../../shared/views/scores.ts'
import { sceneOf, type Scene } from '../../store/excerpts.ts'
import { readGold, type GoldPair } from '../../store/gold.ts'
import type { Store } from '../../store/store.ts'
import { areEnough, countRelated, estimatesOf, judgeRun, trialOf, type Judged } from '../evaluation.ts'
import { isRight, runWithPredictions, testFingerprint } from './judged.ts'

const curvePoints = { pooled: 100, single: 40 }

/** Each band takes the distances from its own to the next one's. */
const bands = [
  { from: 0, name: '0' },
  { from: 1, name: '1–2' },
  { from: 3, name: '3–5' },
  { from: 6, name: '6–10' },
  { from: 11, name: '11–20' },
  { from: 21, name: '21 or more' },
  { from: Infinity, name: 'In two sentences' },
]

export function sliceRun(store: Store, { runId, metric }: { runId: number; metric: Metric }): RunSlices {
  const run = runWithPredictions(store, runId)
  const gold = readGold(store)
  const judged = judgeRun(store, runId, gold)
  const trained = new Set(gold.train.map((pair) => entitiesOf(store, pair)))

  const sliceOf = (name: string, pairs: readonly Judged[] = []): Slice => {
    const estimates = estimatesOf(pairs)
    const estimate = estimates && estimateOf(estimates, metric)
    return { name, testPairs: pairs.length, testRelations: countRelated(pairs), estimate }
  }
  const byBand = Map.groupBy(judged, ({ pairId }) => bandOf(sceneOf(store, pairId)))
  const byTypes = Map.groupBy(judged, ({ pairId }) => typesOf(sceneOf(store, pairId)))
  const bySeen = Map.groupBy(judged, (pair) => trained.has(entitiesOf(store, pair)))
  return {
    metric,
    fingerprint: testFingerprint(store, judged),
    testPairs: judged.length,
    slices: {
      distance: bands.flatMap((band) => (byBand.has(band) ? [sliceOf(band.name, byBand.get(band))] : [])),
      types: [...byTypes]
        .map(([name, pairs]) => sliceOf(name, pairs))
        .sort((a, b) => b.testRelations - a.testRelations || b.testPairs - a.testPairs),
      seen: [sliceOf('Seen', bySeen.get(true)), sliceOf('Unseen', bySeen.get(false))],
    },
    seenCaveat: seenCaveat(run, gold.train.length),
    curves: hasConfidences(run) && areEnough(judged) ? curvesOf(judged, metric.direction) : [],
  }
}

/** Unicode's words, so that a distance is the same before and after analysis, and in any script. */
const words = new Intl.Segmenter('en', { granularity: 'word' })

function bandOf({ text, first, second, sentences }: Scene) {
  const between = text.slice(hull(first.spans).end, hull(second.spans).start)
  const distance =
    sentences.length > 1 ? Infinity : [...words.segment(between)].filter((each) => each.isWordLike).length
  return bands.findLast(({ from }) => from <= distance)
}

/** In either order, as the direction is the label's. */
const typesOf = ({ first, second }: Scene) =>
  [first.type || 'untyped', second.type || 'untyped'].sort().join(' and ')

const entitiesOf = (store: Store, { pairId }: GoldPair) =>
  store.value<string>(
    `SELECT concat_ws(' ', min(first_entity_id, second_entity_id), max(first_entity_id, second_entity_id))
     FROM pairs WHERE id = ?`,
    pairId,
  )

/** A run does not record which pairs it learned from. */
function seenCaveat(run: RunView, trainPairs: number): string | null {
  const split = `“Seen” means in today’s training split, of ${plural(trainPairs, 'pair')}`
  if (isOutside(run)) return `${split}; what the outside system learned from is not known.`
  if (run.trainPairs === trainPairs && !run.settings.silver) return null
  return `${split}; this run learned from ${plural(run.trainPairs, 'labelled pair')}${run.settings.silver ? ' and silver ones' : ''}.`
}

function curvesOf(judged: readonly Judged[], direction: Direction): RelationCurve[] {
  const claims = judged
    .filter(({ verdict }) => verdict.relation !== null)
    .map((pair) => ({ ...pair, hit: isRight(pair, direction) }))
  const byClass = Map.groupBy(claims, ({ verdict }) =>
    verdictKey(direction === 'directed' ? verdict : withoutDirection(verdict)),
  )
  const classes = classScores(judged.map(trialOf), { direction, countOther: false })
  const all = classes.reduce((sum, { gold }) => sum + gold, 0)
  return [
    { of: null, gold: all, ...precisionRecall(claims, all, curvePoints.pooled) },
    ...classes
      .filter(({ gold }) => gold >= enough.testRelations)
      .sort((a, b) => b.gold - a.gold)
      .map(({ relation, reversed, gold }) => {
        const of = { relation, reversed }
        return { of, gold, ...precisionRecall(byClass.get(verdictKey(of)) ?? [], gold, curvePoints.single) }
      }),
  ]
}
