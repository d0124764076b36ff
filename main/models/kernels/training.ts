/**
 * Fits a model's machines. Each has a twin that is not shown a fifth of the sentences, and the twins'
 * scores on those set the sharpness and the threshold.
 */
import { setImmediate } from 'node:timers/promises'
import { verdictKey, type Verdict } from '../../../shared/relations.ts'
import { fitSharpness } from '../../math/calibration.ts'
import { cachedRows } from '../../math/kernel/cache.ts'
import { perceptronStudent } from '../../math/kernel/perceptron.ts'
import { svmStudent } from '../../math/kernel/svm.ts'
import { sweeps, type Lesson, type Student } from '../../math/kernel/sweeps.ts'
import type { Example, FitContext } from '../learner.ts'
import { classesOf, heldOutF1, holdOut } from '../neural/lessons.ts'
import {
  columnsOf,
  probabilitiesOf,
  scoresOf,
  widthOf,
  type Columns,
  type Machine,
  type Stage,
} from './cascade.ts'
import type { Tree } from './forest.ts'
import { kernelOver, type Recipe } from './kernel.ts'
import type { MachineSettings } from './settings.ts'

export interface Classifier {
  readonly classes: readonly Verdict[]
  /** The examples that the machines' terms refer to. */
  readonly trees: readonly Tree[]
  readonly stages: readonly Stage[]
  readonly threshold: number
}

/** A held-out example, and each twin's scores for it. */
interface Trial {
  readonly example: Example
  readonly target: number
  readonly scores: readonly Float64Array[]
}

const heldOutShare = 0.2
const usualSharpness = { mean: 3, spread: 1 }
const thresholds = [0.25, 0.35, 0.5, 0.7, 1, 1.4, 2]
/** A threshold must gain so many points of F1, times |ln threshold| / √trials, or the gain may be luck. */
const doubt = 30
/** After so many examples, the event loop gets a turn. */
export const batch = 50

export async function pause({ signal, progress }: FitContext, stage: string, done: number, total: number) {
  if (done % batch !== 0) return
  progress({ stage, fraction: done / total })
  await setImmediate()
  signal.throwIfAborted()
}

export async function train(
  examples: readonly Example[],
  trees: readonly Tree[],
  recipe: Recipe,
  settings: MachineSettings,
  context: FitContext,
): Promise<Classifier> {
  const classes = classesOf(examples)
  const keys = classes.map(verdictKey)
  const targets = examples.map(({ verdict }) => keys.indexOf(verdictKey(verdict)))
  const singles = examples.map((example) => [example])
  const heldOut = new Set(holdOut(singles, heldOutShare, context.random).heldOut)
  const studentOf = (columns: Columns, hidden?: ReadonlySet<Example>) => {
    const shown = targets.map((target, at) => (hidden?.has(examples[at]!) ? -1 : columns[target]!))
    return { columns, ...studentFor({ classes: widthOf(columns), targets: shown }, settings) }
  }
  const students = columnsOf(classes, settings.cascade).map((columns) => studentOf(columns))
  const twins = heldOut.size > 0 ? students.map(({ columns }) => studentOf(columns, heldOut)) : []

  const kernel = kernelOver(trees, recipe)
  const rows = cachedRows(trees.length, (at, into) => kernel(trees[at]!, into), settings.cache * 2 ** 20)
  for (const { sweep, done } of sweeps([...students, ...twins], trees.length, rows, context.random))
    if (done % batch === 0) await pause(context, `Comparing the trees, pass ${sweep}`, done, trees.length)

  const tried = twins.map((twin) => ({ columns: twin.columns, machine: twin.machine() }))
  const trials: Trial[] = []
  for (const [at, example] of examples.entries()) {
    if (!heldOut.has(example)) continue
    await pause(context, 'Calibrating', trials.length, heldOut.size)
    trials.push({ example, target: targets[at]!, scores: tried.map((twin) => scoresOf(twin, rows(at))) })
  }
  const stages = students.map((student, at) => ({
    columns: student.columns,
    machine: student.machine(),
    sharpness: sharpnessOf(trials, at, student.columns),
  }))
  return withoutIdleTrees({ classes, trees, stages, threshold: thresholdOf(trials, classes, stages) })
}

function studentFor(lesson: Lesson, { learner, cost, epochs }: MachineSettings): Student<Machine> {
  if (learner === 'svm') {
    const student = svmStudent(lesson, { cost })
    return { ...student, machine: () => ({ learner, terms: student.machine() }) }
  }
  const student = perceptronStudent(lesson, epochs)
  return { ...student, machine: () => ({ learner, terms: student.machine() }) }
}

function sharpnessOf(trials: readonly Trial[], stage: number, columns: Columns): number {
  const forecasts = trials
    .filter(({ target }) => columns[target]! >= 0 && widthOf(columns) > 1)
    .map(({ target, scores }) => ({
      scores: scores[stage]!,
      right: scores[stage]!.indexOf(Math.max(...scores[stage]!)) === columns[target],
    }))
  return fitSharpness(forecasts, usualSharpness)
}

function thresholdOf(
  trials: readonly Trial[],
  classes: readonly Verdict[],
  stages: readonly Stage[],
): number {
  if (trials.length === 0) return 1
  const examples = trials.map(({ example }) => example)
  const merits = thresholds.map((threshold) => {
    const rows = trials.map(({ scores }) => probabilitiesOf(classes, stages, scores, threshold))
    return (
      heldOutF1(examples, classes, rows) - (doubt * Math.abs(Math.log(threshold))) / Math.sqrt(trials.length)
    )
  })
  return thresholds[merits.indexOf(Math.max(...merits))]!
}

function withoutIdleTrees({ trees, stages, ...rest }: Classifier): Classifier {
  const used = [...new Set(stages.flatMap(({ machine }) => machine.terms.map(([example]) => example)))]
  const places = new Map(used.map((example, place) => [example, place]))
  const renumbered = <M extends Machine>(machine: M): M => ({
    ...machine,
    terms: machine.terms.map(([example, ...others]) => [places.get(example), ...others]),
  })
  return {
    ...rest,
    trees: used.map((example) => trees[example]!),
    stages: stages.map((stage) => ({ ...stage, machine: renumbered(stage.machine) })),
  }
}
