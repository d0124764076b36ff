/** The training examples as a matrix. */
import { setImmediate } from 'node:timers/promises'
import { RelataError } from '../../../shared/errors.ts'
import type { Progress, WorkContext } from '../../../shared/progress.ts'
import { noRelation, verdictKey, type Verdict } from '../../../shared/relations.ts'
import { plural } from '../../../shared/text.ts'
import { stacked, type SparseMatrix, type SparseRow } from '../../math/rows.ts'
import type { Steps } from '../../math/steps.ts'
import type { Example } from '../learner.ts'
import { featuresOf, rowOf, type FeatureSet } from './features.ts'

export interface Design {
  /** A row for each example. */
  readonly matrix: SparseMatrix
  /** The name of each column. */
  readonly features: readonly string[]
  /** At least one. */
  readonly classes: readonly Verdict[]
  /** Each example's place among the classes. */
  readonly labels: Int32Array
}

/** After so many pairs, the event loop gets a turn. */
export const batch = 200
const mostExamples = 200_000

export async function designOf(
  examples: readonly Example[],
  set: FeatureSet,
  groups: readonly string[],
  context: WorkContext,
): Promise<Design> {
  if (examples.length > mostExamples)
    throw new RelataError(
      'too-large',
      `This model trains on at most ${plural(mostExamples, 'label')}, and there are ${examples.length.toLocaleString('en')}.`,
    )
  const vocabulary = new Map<string, number>()
  const rows: SparseRow[] = []
  for (const { instance } of examples) {
    if (rows.length % batch === 0)
      await pause(context, { stage: 'Reading the pairs', fraction: rows.length / examples.length })
    const features = featuresOf(set, groups, instance)
    for (const name of features.keys()) if (!vocabulary.has(name)) vocabulary.set(name, vocabulary.size)
    rows.push(rowOf(features, vocabulary))
  }
  const seen = new Map(examples.map(({ verdict }) => [verdictKey(verdict), verdict]))
  const keys = [...seen.keys()].sort()
  return {
    matrix: stacked(rows, vocabulary.size),
    features: [...vocabulary.keys()],
    classes: keys.length > 0 ? keys.map((key) => seen.get(key)!) : [noRelation],
    labels: Int32Array.from(examples, ({ verdict }) => keys.indexOf(verdictKey(verdict))),
  }
}

/** Reports progress, and gives a request to stop the chance to arrive. */
async function pause({ progress, signal }: WorkContext, report: Progress): Promise<void> {
  progress(report)
  await setImmediate()
  signal.throwIfAborted()
}

/** Runs a solver to its end, with a pause after each pass. */
export async function solve<Result>(
  steps: Steps<Result>,
  context: WorkContext,
  report: (passes: number) => Progress,
): Promise<Result> {
  for (let passes = 0; ; passes++) {
    const step = steps.next()
    if (step.done) return step.value
    await pause(context, report(passes))
  }
}
