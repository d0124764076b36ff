/** Scores a run's kept predictions by bag, against a knowledge base. */
import { describeUnconverged } from '../../../../shared/convergence.ts'
import { RelataError } from '../../../../shared/errors.ts'
import { scoreRanking } from '../../../../shared/metrics/held-out.ts'
import { sum } from '../../../../shared/metrics/spread.ts'
import { prf } from '../../../../shared/metrics/tally.ts'
import { seededRandom } from '../../../../shared/random.ts'
import { plural } from '../../../../shared/text.ts'
import type { BagScores, KnowledgeSource, Pooling } from '../../../../shared/views/bags.ts'
import {
  enough,
  hasConfidences,
  titleOfRun,
  unansweredBy,
  type RunView,
} from '../../../../shared/views/scores.ts'
import { readRelations } from '../../../store/corpus/relations.ts'
import { readTestGold } from '../../../store/labels/gold.ts'
import { runWithId } from '../../../store/runs/runs.ts'
import { Store } from '../../../store/store.ts'
import { testFingerprint } from '../comparison/outcomes.ts'
import { judgeRun } from '../run-outcomes.ts'
import { countUnpaired } from '../scoring.ts'
import { createFactKeyMaker, gatherBags, poolAnswers } from './bags.ts'
import {
  buildGoldKnowledge,
  matchTriples,
  readProjectKnowledge,
  readTriples,
  type TripleFile,
} from './knowledge.ts'

interface BagOptions<Source> {
  readonly knowledge: Source
  readonly pooling: Pooling
  readonly ranks: readonly number[]
  /** The most points of the curve to give. */
  readonly points: number
}

/** Gives a sentence instead, where the run cannot be scored so. */
export function computeBagScores(
  store: Store,
  run: RunView,
  { knowledge, pooling, ranks, points }: BagOptions<'gold' | 'project' | TripleFile>,
): BagScores | string {
  const outcomes = judgeRun(store, run.id, readTestGold(store))
  const pairs = outcomes.filter((outcome) => outcome.pairId !== null)
  if (pairs.length < enough.testPairs)
    return `A score by bag needs a run’s answers to ${enough.testPairs} labelled test pairs, and run ${run.id} has ${pairs.length}. A run that is scored by document has none.`

  const bags = gatherBags(store, pairs)
  const makeKey = createFactKeyMaker(readRelations(store))
  const base =
    knowledge === 'gold'
      ? buildGoldKnowledge(bags, makeKey)
      : knowledge === 'project'
        ? readProjectKnowledge(store, bags, makeKey)
        : matchTriples(store, bags, makeKey, knowledge)
  const judged = [...bags].map(([key, bag]) => {
    const known = base.facts.get(key) ?? new Set()
    const predictions = poolAnswers(bag, pooling, makeKey).map(({ fact, confidence }) => ({
      confidence,
      hit: known.has(fact),
    }))
    return { predictions, known: known.size }
  })
  const knownFacts = sum(judged.map(({ known }) => known))
  if (knownFacts < enough.testRelations)
    return [
      `A score by bag needs ${enough.testRelations} known facts whose entities share a test pair, and there are ${knownFacts} in ${base.name}.`,
      ...base.warnings,
    ].join(' ')

  const predicted = judged.flatMap(({ predictions }) => predictions)
  const isRanked = hasConfidences(run) || pooling === 'mean'
  const unpaired = countUnpaired(outcomes)
  return {
    pooling,
    knowledgeBase: base.name,
    bags: bags.size,
    testPairs: pairs.length,
    knownFacts,
    predictedFacts: predicted.length,
    all: prf({
      hits: predicted.filter(({ hit }) => hit).length,
      predicted: predicted.length,
      gold: knownFacts,
    }),
    ranking: isRanked ? scoreRanking(judged, ranks, points, seededRandom(1)) : null,
    fingerprint: testFingerprint(store, pairs),
    warnings: [
      ...base.warnings,
      !hasConfidences(run) &&
        `Run ${run.id} has no confidences, so ${isRanked ? 'a fact is ranked by the share of its bag’s sentences that give it' : 'its facts have no order, and only their precision, recall and F1 are given'}.`,
      unansweredBy(run),
      !run.converged && describeUnconverged(titleOfRun(run)),
      ...(run.outside?.warnings ?? []).map((warning) => `${titleOfRun(run)}: ${warning}`),
      unpaired > 0 &&
        `Run ${run.id} also predicts ${plural(unpaired, 'relation')} between spans that are no test pair. Those have no bag, and are not counted.`,
    ].filter((warning) => typeof warning === 'string'),
  }
}

export async function scoreBags({
  project,
  runId,
  knowledge: source,
  ...options
}: BagOptions<KnowledgeSource> & { readonly project: string; readonly runId: number }): Promise<BagScores> {
  const knowledge = typeof source === 'string' ? source : await readTriples(source.file)
  using store = new Store(project).freeze()
  const scores = computeBagScores(store, runWithId(store, runId), { ...options, knowledge })
  if (typeof scores === 'string') throw new RelataError('bad-input', scores)
  return scores
}
