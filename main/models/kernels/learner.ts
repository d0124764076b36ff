/**
 * The two tree-kernel learners: the shallow-parse kernel (Zelenko, Aone and Richardella 2003) and the dependency-tree
 * kernel (Culotta and Sorensen 2004). They differ only in the tree that they build for a pair and in their kernels.
 */
import { z } from 'zod'
import { mapPaced } from '../../math/pacing.ts'
import type { Instance, Learner, Model } from '../learner.ts'
import { computeProbabilities, computeScores } from './cascade.ts'
import { computeCost, refuseTooMany } from './cost.ts'
import { dependencyTree } from './dependency-tree.ts'
import { decode, encode, type Saved } from './file.ts'
import type { Tree } from './forest.ts'
import { kernelOver, type Kernel, type Recipe } from './kernel.ts'
import {
  dependencySettings,
  shallowSettings,
  type DependencySettings,
  type MachineSettings,
} from './settings.ts'
import { shallowTree } from './shallow-tree.ts'
import { train } from './training.ts'

interface Design<Settings, View> extends Pick<Learner<Settings>, 'id' | 'name' | 'summary' | 'settings'> {
  readonly format: string
  /** Picks out the settings by which a pair becomes a tree. */
  readonly view: z.ZodType<View>
  readonly buildTree: (instance: Instance, view: View) => Tree
  readonly configureKernel: (settings: Settings) => Recipe
}

const mostTuningExamples = 2000

function kernelLearner<Settings extends MachineSettings, View>({
  format,
  view: viewSchema,
  buildTree,
  configureKernel,
  ...description
}: Design<Settings, View>): Learner<Settings> {
  function createModel(saved: Saved<View>): Model {
    const { view, recipe, classes, trees, stages } = saved
    let kernel: Kernel | undefined
    return {
      classes,
      predict(instances) {
        const row = new Float32Array(trees.length)
        return mapPaced(instances, (instance) => {
          kernel ??= kernelOver(trees, recipe)
          kernel(buildTree(instance, view), row)
          const scores = stages.map((stage) => computeScores(stage, row))
          return computeProbabilities(saved, scores)
        })
      },
      save: () => encode(format, saved),
    }
  }

  return {
    ...description,
    async fit(examples, settings, context) {
      refuseTooMany(examples.length)
      const [view, recipe] = [viewSchema.parse(settings), configureKernel(settings)]
      const parsing = { context, stage: 'Parsing the pairs' }
      const trees = await mapPaced(examples, ({ instance }) => buildTree(instance, view), parsing)
      const tuning = context.development?.examples.slice(0, mostTuningExamples) ?? []
      const development = await mapPaced(
        tuning,
        (example) => ({ example, tree: buildTree(example.instance, view) }),
        parsing,
      )
      context.development?.noteUse('threshold')
      const { classifier, converged } = await train(examples, trees, recipe, settings, context, development)
      return { ...createModel({ view, recipe, ...classifier }), converged }
    },
    load: (saved) => createModel(decode(format, viewSchema, saved)),
    estimate: (sample, count, settings) =>
      Promise.try(() => {
        refuseTooMany(count)
        const view = viewSchema.parse(settings)
        return computeCost(
          sample,
          count,
          ({ instance }) => buildTree(instance, view),
          configureKernel(settings),
          settings,
        )
      }),
  }
}

export const shallowKernel = kernelLearner({
  id: 'shallow-kernel',
  name: 'Shallow-parse kernel',
  summary: 'Zelenko’s kernels, which compare the chunks of two sentences in order: a classical baseline.',
  settings: shallowSettings,
  format: 'relata-shallow-kernel-1',
  view: z.object({ tree: z.enum(['between', 'subtree']), wordnet: z.boolean() }),
  buildTree: shallowTree,
  configureKernel: ({ kernel, decay, degree }) => ({
    parts: ['structure'],
    sparse: kernel === 'sparse',
    decay,
    degree,
  }),
})

const dependencyKernels: Record<DependencySettings['kernel'], Pick<Recipe, 'parts' | 'sparse'>> = {
  K0: { parts: ['structure'], sparse: true },
  K1: { parts: ['structure'], sparse: false },
  K2: { parts: ['bag'], sparse: false },
  K3: { parts: ['structure', 'bag'], sparse: true },
  K4: { parts: ['structure', 'bag'], sparse: false },
}

/**
 * Culotta and Sorensen's contiguous kernel applies the decay in both trees and Zelenko's applies it once, hence the
 * square.
 */
export function dependencyRecipe({ kernel, decay, degree }: DependencySettings): Recipe {
  const { parts, sparse } = dependencyKernels[kernel]
  return { parts, sparse, decay: sparse ? decay : decay ** 2, degree }
}

export const dependencyKernel = kernelLearner({
  id: 'dependency-kernel',
  name: 'Dependency-tree kernel',
  summary:
    'Culotta and Sorensen’s kernels, which compare dependency trees; for up to some thousands of labels.',
  settings: dependencySettings,
  format: 'relata-dependency-kernel-1',
  view: z.object({ tree: z.enum(['path', 'subtree']), features: z.enum(['weighted', 'plain']) }),
  buildTree: dependencyTree,
  configureKernel: dependencyRecipe,
})
