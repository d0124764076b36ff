/** Where a run does well and badly: its score on parts of the test split, and as its threshold moves. */
import { precisionRecall } from '../../../../shared/metrics/precision-recall.ts'
import { classScores } from '../../../../shared/metrics/scores.ts'
import { withoutDirection } from '../../../../shared/metrics/tally.ts'
import { computeEstimate, type Direction, type Metric } from '../../../../shared/metrics/types.ts'
import { classKey } from '../../../../shared/relations.ts'
import { hull, normalise, plural } from '../../../../shared/text.ts'
import type { RelationCurve, RunSlices, Slice } from '../../../../shared/views/comparison.ts'
import {
  enough,
  hasConfidences,
  isOutside,
  type PredictionExcerpt,
  type RunView,
} from '../../../../shared/views/scores.ts'
import { readPairContext } from '../../../store/corpus/excerpts.ts'
import { listFields, readFields } from '../../../store/corpus/fields.ts'
import { requireRow } from '../../../store/database/errors.ts'
import { readGold, type GoldPair } from '../../../store/labels/gold.ts'
import { countSkippedTestPairs } from '../../../store/labels/overlap.ts'
import { sentenceRow } from '../../../store/corpus/sentences.ts'
import { readEntityPairKey } from '../../../store/runs/training-data.ts'
import type { Store } from '../../../store/store.ts'
import {
  areEnough,
  countRelated,
  isOfEntities,
  toDecisions,
  computeEstimates,
  testPairsAmong,
  toScoredItem,
  type RunOutcome,
} from '../scoring.ts'
import { excerptOfOutcome, judgeRun } from '../run-outcomes.ts'
import { isWithinSentence } from '../by-document/outcomes.ts'
import { indexTrainingFacts, scoreByDocument } from '../by-document/scores.ts'
import { groupByField } from './field-slices.ts'
import { isHit, runWithPredictions, testFingerprint } from './outcomes.ts'

const curvePoints = { pooled: 100, single: 40 }

/** Bands of distance in words. Each runs from its `from` up to that of the next. */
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
  const predictions = judgeRun(store, runId, gold)

  const scoreSlice = (name: string, pairs: readonly RunOutcome[] = []): Slice => {
    const estimates = computeEstimates(pairs)
    const estimate = estimates && computeEstimate(estimates, metric)
    return { name, testPairs: testPairsAmong(pairs).length, testRelations: countRelated(pairs), estimate }
  }
  const excerpts = new Map(predictions.map((outcome) => [outcome, excerptOfOutcome(store, outcome)]))
  const getExcerpt = (outcome: RunOutcome) => requireRow(excerpts.get(outcome), 'pair')
  const byBand = Map.groupBy(predictions, (outcome) => getBand(store, outcome, getExcerpt(outcome)))
  const byTypes = Map.groupBy(predictions, (outcome) => listTypes(getExcerpt(outcome)))
  const bySeen = Map.groupBy(predictions, seenTest(store, run, gold.train))
  const fieldsById = new Map<number, Map<string, string>>()
  const withFields = predictions.map((item) => {
    const { documentId } = getExcerpt(item)
    const fields = fieldsById.get(documentId) ?? new Map(Object.entries(readFields(store, documentId) ?? {}))
    fieldsById.set(documentId, fields)
    return { item, documentId, fields }
  })
  const sliceByField = ({ name }: { name: string }) => {
    const groups = groupByField(
      withFields.map(({ fields, ...rest }) => ({ ...rest, value: fields.get(name) })),
    )
    return groups.length > 0 ? [{ name, slices: groups.map((group) => scoreSlice(...group)) }] : []
  }
  return {
    metric,
    fingerprint: testFingerprint(store, testPairsAmong(predictions)),
    testPairs: testPairsAmong(predictions).length,
    skippedTestPairs: countSkippedTestPairs(store),
    slices: {
      distance: bands.flatMap((band) => (byBand.has(band) ? [scoreSlice(band.name, byBand.get(band))] : [])),
      types: [...byTypes]
        .map(([name, pairs]) => scoreSlice(name, pairs))
        .sort((a, b) => b.testRelations - a.testRelations || b.testPairs - a.testPairs),
      seen: [scoreSlice('Seen', bySeen.get(true)), scoreSlice('Unseen', bySeen.get(false))],
    },
    fields: listFields(store).flatMap(sliceByField),
    byDocument: run.byDocument && scoreByDocument(store, predictions.filter(isOfEntities)),
    seenCaveat: seenCaveat(run, gold.train.length),
    curves: hasConfidences(run) && areEnough(predictions) ? listCurves(predictions, metric.direction) : [],
  }
}

/** Words are counted by Unicode's rules, so that a distance is the same before and after analysis, and in any script. */
const words = new Intl.Segmenter('en', { granularity: 'word' })

function getBand(store: Store, outcome: RunOutcome, { text, first, second, sentenceId }: PredictionExcerpt) {
  const isAcross = isOfEntities(outcome)
    ? !isWithinSentence(outcome)
    : hull(second.spans).start > sentenceRow(store, sentenceId).text.length
  const between = text.slice(hull(first.spans).end, hull(second.spans).start)
  const distance = isAcross ? Infinity : [...words.segment(between)].filter((each) => each.isWordLike).length
  return bands.findLast(({ from }) => from <= distance)
}

/** Names a pair's two types in alphabetical order, since direction belongs to the label. */
const listTypes = ({ first, second }: PredictionExcerpt) =>
  [first.type || 'untyped', second.type || 'untyped'].sort().join(' and ')

/**
 * Returns a test of whether a training pair has the same two entities. Spans that are not mentions are
 * compared by their text.
 */
function seenTest(store: Store, run: RunView, train: readonly GoldPair[]) {
  const findTrained = run.byDocument && indexTrainingFacts(store)
  const joinNames = ({ first, second }: Pick<PredictionExcerpt, 'first' | 'second'>) =>
    [normalise(first.text), normalise(second.text)].sort().join('\n')
  const entities = new Set(train.map((pair) => readEntityPairKey(store, pair.pairId)))
  let names: Set<string> | undefined
  return (outcome: RunOutcome): boolean => {
    if (isOfEntities(outcome)) return findTrained !== undefined && findTrained(outcome).length > 0
    if (outcome.pairId !== null) return entities.has(readEntityPairKey(store, outcome.pairId))
    names ??= new Set(train.map(({ pairId }) => joinNames(readPairContext(store, pairId))))
    return names.has(joinNames(excerptOfOutcome(store, outcome)))
  }
}

/** A run does not record which pairs it learned from, so "seen" needs a caveat when today's training split may differ. */
function seenCaveat(run: RunView, trainPairs: number): string | null {
  if (run.byDocument)
    return '“Seen” means that today’s training split asserts some relation between entities of the same names.'
  const split = `“Seen” means in today’s training split, of ${plural(trainPairs, 'pair')}`
  if (isOutside(run)) return `${split}; what the outside system learned from is not known.`
  if (run.trainPairs === trainPairs && run.silverPairs === 0) return null
  return `${split}; this run learned from ${plural(run.trainPairs, 'labelled pair')}${run.silverPairs > 0 ? ' and silver ones' : ''}.`
}

function listCurves(predictions: readonly RunOutcome[], direction: Direction): RelationCurve[] {
  const claims = predictions.flatMap((outcome) =>
    toDecisions(outcome)
      .filter(({ relationClass }) => relationClass.relation !== null)
      .map((decision) => ({ ...decision, hit: isHit(outcome, decision.relationClass, direction) })),
  )
  const byClass = Map.groupBy(claims, ({ relationClass }) =>
    classKey(direction === 'directed' ? relationClass : withoutDirection(relationClass)),
  )
  const classes = classScores(predictions.map(toScoredItem), { direction, countOther: false })
  const all = classes.reduce((sum, { gold }) => sum + gold, 0)
  return [
    { of: null, gold: all, ...precisionRecall(claims, all, curvePoints.pooled) },
    ...classes
      .filter(({ gold }) => gold >= enough.testRelations)
      .sort((a, b) => b.gold - a.gold)
      .map(({ relation, reversed, gold }) => {
        const of = { relation, reversed }
        return { of, gold, ...precisionRecall(byClass.get(classKey(of)) ?? [], gold, curvePoints.single) }
      }),
  ]
}
