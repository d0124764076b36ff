/**
 * Fits a model's machines. Each has a twin that is not shown a fifth of the sentences, and the twins'
 * scores on those set the sharpness and the threshold.
 */
import { cachedRows } from '../../math/kernel/cache.ts'
import { perceptronStudent } from '../../math/kernel/perceptron.ts'
import { svmStudent } from '../../math/kernel/svm.ts'
import { sweeps, type Lesson, type Student } from '../../math/kernel/sweeps.ts'
import { itemsBetweenPauses, mapPaced, pause } from '../../math/pacing.ts'
import type { Example, FitContext } from '../learner.ts'
import { classesOf, holdOut, placesAmong } from '../lessons.ts'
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
import { tune } from './tuning.ts'

export interface Classifier extends Reading {
  /** The examples that the machines' terms refer to. */
  readonly trees: readonly Tree[]
  readonly stages: readonly Stage[]
}

const heldOutShare = 0.2

export async function train(
  examples: readonly Example[],
  trees: readonly Tree[],
  recipe: Recipe,
  settings: MachineSettings,
  context: FitContext,
): Promise<{ classifier: Classifier; converged: boolean }> {
  const classes = classesOf(examples)
  const targets = placesAmong(classes, examples)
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
    if (done % itemsBetweenPauses === 0)
      await pause(context, { stage: `Comparing the trees, pass ${sweep}`, fraction: done / trees.length })

  const tried = twins.map((twin, at) => ({ columns: layout[at]!, machine: twin.machine() }))
  const trials = await mapPaced(
    [...examples.entries()].filter(([, example]) => heldOut.has(example)),
    ([at, example]) => ({
      example,
      target: targets[at]!,
      scores: tried.map((twin) => scoresOf(twin, rows(at))),
    }),
    { context, stage: 'Calibrating' },
  )
  const reading = tune(classes, layout, trials)
  const stages = reading.stages.map((stage, at) => ({ ...stage, machine: students[at]!.machine() }))
  return {
    classifier: withoutIdleTrees({ ...reading, trees, stages }),
    converged: students.every((student) => student.converged()),
  }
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
