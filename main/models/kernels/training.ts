/**
 * Trains the stages of a kernel model. Each stage is trained twice in the same passes: on all the examples, and
 * without a fifth of the sentences. The second copy's scores on those sentences set the inverse temperatures and the
 * threshold. With a development split there is no second copy, and the scores on that split set them.
 */
import { classKey } from '../../../shared/relations.ts'
import { cachedRows } from '../../math/kernel/cache.ts'
import { perceptronStudent } from '../../math/kernel/perceptron.ts'
import { svmStudent } from '../../math/kernel/svm.ts'
import { sweeps, type KernelProblem, type OnlineSolver } from '../../math/kernel/sweeps.ts'
import { itemsBetweenPauses, mapPaced, pause } from '../../math/pacing.ts'
import type { Example, FitContext } from '../learner.ts'
import { listClasses, holdOut, placesAmong } from '../examples.ts'
import {
  getColumns,
  computeScores,
  getWidth,
  type Columns,
  type Machine,
  type Cascade,
  type Stage,
} from './cascade.ts'
import type { Tree } from './forest.ts'
import { kernelOver, type Recipe } from './kernel.ts'
import type { MachineSettings } from './settings.ts'
import { tune } from './tuning.ts'

export interface Classifier extends Cascade {
  /** The trees of the support vectors. The machines' terms refer to them by index. */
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
  development: readonly { readonly example: Example; readonly tree: Tree }[] = [],
): Promise<{ classifier: Classifier; converged: boolean }> {
  const classes = listClasses(examples)
  const targets = placesAmong(classes, examples)
  const singles = examples.map((example) => [example])
  const heldOut = new Set(holdOut(singles, development.length > 0 ? 0 : heldOutShare, context.random).heldOut)
  const createStageSolver = (columns: Columns, excluded?: ReadonlySet<Example>) => {
    const stageTargets = targets.map((target, at) => (excluded?.has(examples[at]!) ? -1 : columns[target]!))
    return studentFor({ classes: getWidth(columns), targets: stageTargets }, settings)
  }
  const layout = getColumns(classes, settings.cascade)
  const solvers = layout.map((columns) => createStageSolver(columns))
  const calibrationSolvers =
    heldOut.size > 0 ? layout.map((columns) => createStageSolver(columns, heldOut)) : []

  const kernel = kernelOver(trees, recipe)
  const rows = cachedRows(trees.length, (at, into) => kernel(trees[at]!, into), settings.cache * 2 ** 20)
  for (const { sweep, done } of sweeps(
    [...solvers, ...calibrationSolvers],
    trees.length,
    rows,
    context.random,
  ))
    if (done % itemsBetweenPauses === 0)
      await pause(context, { stage: `Comparing the trees, pass ${sweep}`, fraction: done / trees.length })

  const calibrationStages = calibrationSolvers.map((solver, at) => ({
    columns: layout[at]!,
    machine: solver.machine(),
  }))
  const outcomes = await mapPaced(
    [...examples.entries()].filter(([, example]) => heldOut.has(example)),
    ([at, example]) => ({
      example,
      target: targets[at]!,
      scores: calibrationStages.map((solver) => computeScores(solver, rows(at))),
    }),
    { context, stage: 'Calibrating' },
  )
  const fitted = solvers.map((solver, at) => ({ columns: layout[at]!, machine: solver.machine() }))
  const row = new Float32Array(trees.length)
  const known = new Map(classes.map((relationClass, target) => [classKey(relationClass), target]))
  const developmentOutcomes = await mapPaced(
    development.filter(({ example }) => known.has(classKey(example.relationClass))),
    ({ example, tree }) => {
      kernel(tree, row)
      const scores = fitted.map((stage) => computeScores(stage, row))
      return { example, target: known.get(classKey(example.relationClass))!, scores }
    },
    { context, stage: 'Calibrating' },
  )
  const calibration = tune(classes, layout, [...outcomes, ...developmentOutcomes])
  const stages = calibration.stages.map((stage, at) => ({ ...stage, machine: fitted[at]!.machine }))
  return {
    classifier: withoutIdleTrees({ ...calibration, trees, stages }),
    converged: solvers.every((solver) => solver.converged()),
  }
}

function studentFor(
  problem: KernelProblem,
  { learner, cost, epochs }: MachineSettings,
): OnlineSolver<Machine> {
  if (learner === 'svm') {
    const solver = svmStudent(problem, { cost })
    return { ...solver, machine: () => ({ learner, terms: solver.machine() }) }
  }
  const solver = perceptronStudent(problem, epochs)
  return { ...solver, machine: () => ({ learner, terms: solver.machine() }) }
}

function withoutIdleTrees({ trees, stages, ...rest }: Classifier): Classifier {
  const used = [...new Set(stages.flatMap(({ machine }) => machine.terms.map(([example]) => example)))]
  const positions = new Map(used.map((example, position) => [example, position]))
  const renumbered = <M extends Machine>(machine: M): M => ({
    ...machine,
    terms: machine.terms.map(([example, ...others]) => [positions.get(example), ...others]),
  })
  return {
    ...rest,
    trees: used.map((example) => trees[example]!),
    stages: stages.map((stage) => ({ ...stage, machine: renumbered(stage.machine) })),
  }
}
