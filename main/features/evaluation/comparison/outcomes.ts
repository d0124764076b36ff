/** Tests on predictions that comparisons and slices share. */
import { createHash } from 'node:crypto'
import { RelataError } from '../../../../shared/errors.ts'
import { isSameClass } from '../../../../shared/metrics/tally.ts'
import type { Direction } from '../../../../shared/metrics/types.ts'
import { classKey, type RelationClass } from '../../../../shared/relations.ts'
import { testedOnAssertions, type RunView } from '../../../../shared/views/scores.ts'
import { readPairContext } from '../../../store/corpus/excerpts.ts'
import type { GoldPair } from '../../../store/labels/gold.ts'
import { hasPredictions, runWithId } from '../../../store/runs/runs.ts'
import type { Store } from '../../../store/store.ts'
import { excerptOfEntities } from '../by-document/outcomes.ts'
import { isOfEntities, toDecisions, type PredictedEntities, type RunOutcome } from '../scoring.ts'

/** An earlier release kept only the scores of a run that was tested on pairs of entities. */
export const lacksPredictions = (store: Store, run: RunView): boolean =>
  run.assertions !== null && !run.byDocument && run.scores !== null && !hasPredictions(store, run.id)

/** Runs by document and runs on labelled pairs have no test pair in common. */
export function refuseMixedRuns(store: Store, runIds: readonly number[]): void {
  if (new Set(runIds.map((id) => runWithPredictions(store, id).byDocument === undefined)).size < 2) return
  throw new RelataError(
    'bad-input',
    `Runs ${runIds.join(' and ')} cannot be compared: one is scored by document, and the other on labelled pairs.`,
  )
}

export function runWithPredictions(store: Store, runId: number): RunView {
  const run = runWithId(store, runId)
  if (lacksPredictions(store, run)) throw new RelataError('bad-input', testedOnAssertions(run))
  return run
}

const areAlike = (a: RelationClass, b: RelationClass, direction: Direction): boolean =>
  direction === 'undirected' ? a.relation === b.relation : isSameClass(a, b)

/** Whether two runs gave a pair the same relations. */
export function giveSameAnswer(a: RunOutcome, b: RunOutcome, direction: Direction): boolean {
  const covers = (one: RunOutcome, other: RunOutcome) =>
    toDecisions(other).every(({ relationClass }) =>
      toDecisions(one).some((own) => areAlike(own.relationClass, relationClass, direction)),
    )
  return covers(a, b) && covers(b, a)
}

export const isHit = (
  { relationClasses }: RunOutcome,
  relationClass: RelationClass,
  direction: Direction,
): boolean => relationClasses.some((gold) => areAlike(gold, relationClass, direction))

/** Whether every relation that the run predicted for the pair is right. */
export const isRight = (outcome: RunOutcome, direction: Direction): boolean =>
  toDecisions(outcome).every(({ relationClass }) => isHit(outcome, relationClass, direction))

/** Hashes test pairs by their sentences, mentions and gold. The hash does not depend on the project or on their order. */
export function testFingerprint(store: Store, pairs: readonly (GoldPair | PredictedEntities)[]): string {
  const lines = pairs.map((pair) => {
    const { text, first, second } = isOfEntities(pair)
      ? excerptOfEntities(pair)
      : readPairContext(store, pair.pairId)
    return JSON.stringify([text, first.spans, second.spans, pair.relationClasses.map(classKey).sort()])
  })
  const digest = createHash('sha256')
  for (const line of lines.sort()) digest.update(line)
  return digest.digest('hex').slice(0, 12)
}
