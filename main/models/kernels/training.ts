/**
 * Fits a model's machines. Each has a twin that is not shown a fifth of the sentences, and the twins'
 * scores on those set the sharpness and the threshold.
 */
import { setImmediate } from 'node:timers/promises'
import { verdictKey } from '../../../shared/relations.ts'
import { cachedRows } from '../../math/kernel/cache.ts'
import { perceptronStudent } from '../../math/kernel/perceptron.ts'
import { svmStudent } from '../../math/kernel/svm.ts'
import { sweeps, type Lesson, type Student } from '../../math/kernel/sweeps.ts'
import type { Example, FitContext } from '../learner.ts'
import { classesOf, holdOut } from '../lessons.ts'
import {
  columnsOf,
  scoresOf,
  widthOf,
  type Columns,
  type Machine,
  type Reading,
  type Stage,
} from './cascade.ts'
import type { Tree } from './forest.ts'
import { kernelOver, type Recipe } from './kernel.ts'
import type { MachineSettings } from './settings.ts'
import { tune, type Trial } from './tuning.ts'

export interface Classifier extends Reading {
  /** The examples that the machines' terms refer to. */
  readonly trees: readonly Tree[]
  readonly stages: readonly Stage[]
}

const heldOutShare = 0.2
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
    return studentFor({ classes: widthOf(columns), targets: shown }, settings)
  }
  const layout = columnsOf(classes, settings.cascade)
  const students = layout.map((columns) => studentOf(columns))
  const twins = heldOut.size > 0 ? layout.map((columns) => studentOf(columns, heldOut)) : []

  const kernel = kernelOver(trees, recipe)
  const rows = cachedRows(trees.length, (at, into) => kernel(trees[at]!, into), settings.cache * 2 ** 20)
  for (const { sweep, done } of sweeps([...students, ...twins], trees.length, rows, context.random))
    if (done % batch === 0) await pause(context, `Comparing the trees, pass ${sweep}`, done, trees.length)

  const tried = twins.map((twin, at) => ({ columns: layout[at]!, machine: twin.machine() }))
  const trials: Trial[] = []
  for (const [at, example] of examples.entries()) {
    if (!heldOut.has(example)) continue
    await pause(context, 'Calibrating', trials.length, heldOut.size)
    trials.push({ example, target: targets[at]!, scores: tried.map((twin) => scoresOf(twin, rows(at))) })
  }
  const reading = tune(classes, layout, trials)
  const stages = reading.stages.map((stage, at) => ({ ...stage, machine: students[at]!.machine() }))
  return withoutIdleTrees({ ...reading, trees, stages })
}

function studentFor(lesson: Lesson, { learner, cost, epochs }: MachineSettings): Student<Machine> {
  if (learner === 'svm') {
    const student = svmStudent(lesson, { cost })
    return { ...student, machine: () => ({ learner, terms: student.machine() }) }
  }
  const student = perceptronStudent(lesson, epochs)
  return { ...student, machine: () => ({ learner, terms: student.machine() }) }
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
