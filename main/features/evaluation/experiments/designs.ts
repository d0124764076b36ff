/** The three experiments: which models each fits, on which pairs, and what it tests them on. */
import { RelataError } from '../../../../shared/errors.ts'
import type { FitsRecord } from '../../../../shared/experiments.ts'
import { estimate } from '../../../../shared/metrics/bootstrap.ts'
import { isSameClass } from '../../../../shared/metrics/tally.ts'
import type { WorkContext } from '../../../../shared/progress.ts'
import { seededRandom, shuffled } from '../../../../shared/random.ts'
import { plural } from '../../../../shared/text.ts'
import type { Suspect } from '../../../store/labels/suspects.ts'
import { areEnough, toScoredItem } from '../scoring.ts'
import type { PairWithLikelihood } from '../test-model.ts'
import { buildFolds, listGroups } from './folds.ts'
import { refuseTooFew, runRounds, type Study } from './study.ts'

/** Each size of a curve is two thirds of the next. */
const curve = { sizes: 7, step: 1.5, smallest: 20, folds: 5 }

/** An experiment's record without the fields that all kinds share. */
type ResultOf<Record> = Record extends unknown
  ? Omit<Record, keyof Study['training'] | 'at' | 'seconds' | 'converged'>
  : never

interface Findings {
  readonly result: ResultOf<FitsRecord>
  /** Whether the solver converged in every fit. */
  readonly converged: boolean
  readonly suspects?: readonly Suspect[]
}

const listSeeds = ({ training }: Study, count: number) =>
  Array.from({ length: count }, (_, index) => training.seed + index)

/** Splits the training pairs into folds, and returns each fold as a test set with the other pairs as its training set. */
function divide({ train, training }: Study, count: number) {
  const groups = listGroups(train)
  if (groups.length < count) {
    throw new RelataError(
      'bad-input',
      `${count} folds need as many different passages, and the training labels lie in ${plural(groups.length, 'passage')}.`,
    )
  }
  const folds = buildFolds(groups, count, seededRandom(training.seed))
  return folds.map((test) => {
    const heldOut = new Set(test)
    return { test, train: train.filter((pair) => !heldOut.has(pair)) }
  })
}

/** Cross-validates on the training split alone. Intervals resample the groups that the folds kept together. */
export async function crossValidate(study: Study, count: number, context: WorkContext): Promise<Findings> {
  refuseTooFew(study.train, 'the training split', 'label some more')
  const { seed } = study.training
  const plans = divide(study, count).map((fold, index) => ({
    ...fold,
    seed,
    title: `Fold ${index + 1} of ${count}`,
  }))
  const { fits, predictions, converged } = await runRounds(study, plans, context)
  const groupByPairId = new Map(
    listGroups(study.train).flatMap((pairs, group) => pairs.map(({ pairId }) => [pairId, group])),
  )
  const outcomes = predictions.map((pair) => ({
    ...toScoredItem(pair),
    group: groupByPairId.get(pair.pairId) ?? -1,
  }))
  return {
    result: { kind: 'folds', fits, pooled: estimate(outcomes, seededRandom(1)) },
    converged,
    suspects: suspectsAmong(predictions),
  }
}

/**
 * Finds the labels that a model contradicts without having seen them. They are ranked by how far its own
 * answer leads the label, the normalised margin of confident learning (Northcutt et al. 2021). A label is not
 * suspected if the model was trained on no example of its class.
 */
const suspectsAmong = (predictions: readonly PairWithLikelihood[]): Suspect[] =>
  predictions.flatMap(({ pairId, relationClasses, relationClass, confidence, support }) =>
    support === null || relationClasses.some((label) => isSameClass(label, relationClass))
      ? []
      : [{ pairId, relationClass, confidence, support }],
  )

/** Trains with several seeds, and tests on the test split. Each fit equals the one that `train` makes with that seed. */
export async function trySeeds(study: Study, count: number, context: WorkContext): Promise<Findings> {
  const { train, test } = study
  refuseTooFew(test, 'the test split', 'label some more, or cross-validate instead')
  const plans = listSeeds(study, count).map((seed) => ({ train, test, seed, title: `Seed ${seed}` }))
  const { fits, converged } = await runRounds(study, plans, context)
  return { result: { kind: 'seeds', fits }, converged }
}

/**
 * Traces a learning curve. For each seed it trains on growing samples of whole passages, each containing the
 * one before. Without a usable test split, each seed holds out a different fold of the training split.
 */
export async function traceCurve(study: Study, count: number, context: WorkContext): Promise<Findings> {
  const heldOut = !areEnough(study.test)
  const splits = heldOut ? divide(study, Math.max(count, curve.folds)).slice(0, count) : [study]
  for (const { test } of splits)
    refuseTooFew(test, 'the fold that stands in for a test split', 'label some more')
  const most = Math.min(...splits.map(({ train }) => train.length))
  const sizes = Array.from({ length: curve.sizes }, (_, index) => Math.round(most / curve.step ** index))
    .filter((size) => size >= curve.smallest)
    .reverse()
  if (sizes.length < 2) {
    throw new RelataError(
      'bad-input',
      `A learning curve needs ${curve.smallest * curve.step} training pairs, and there are ${most}: label some more.`,
    )
  }
  const plans = listSeeds(study, count).flatMap((seed, index) => {
    const { train, test } = splits[index] ?? study
    const order = shuffled(listGroups(train), seededRandom(seed)).flat()
    return sizes.map((size) => {
      const drawn = new Set(order.slice(0, size))
      const title = `Draw ${index + 1} of ${count}, ${plural(size, 'pair')}`
      return { title, seed, test, train: train.filter((pair) => drawn.has(pair)) }
    })
  })
  const { fits, converged } = await runRounds(study, plans, context)
  return { result: { kind: 'curve', heldOut, fits }, converged }
}
