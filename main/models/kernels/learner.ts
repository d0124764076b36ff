/** The two kernel learners, which differ only in the tree that they make of a pair and in their kernels. */
import { z } from 'zod'
import { mapPaced } from '../../math/pacing.ts'
import type { Instance, Learner, Model } from '../learner.ts'
import { probabilitiesOf, scoresOf } from './cascade.ts'
import { costOf, refuseTooMany } from './cost.ts'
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
  readonly treeOf: (instance: Instance, view: View) => Tree
  readonly recipeOf: (settings: Settings) => Recipe
}

function kernelLearner<Settings extends MachineSettings, View>({
  format,
  view: viewSchema,
  treeOf,
  recipeOf,
  ...description
}: Design<Settings, View>): Learner<Settings> {
  function modelOf(saved: Saved<View>): Model {
    const { view, recipe, classes, trees, stages } = saved
    let kernel: Kernel | undefined
    return {
      classes,
      predict(instances) {
        const row = new Float32Array(trees.length)
        return mapPaced(instances, (instance) => {
          kernel ??= kernelOver(trees, recipe)
          kernel(treeOf(instance, view), row)
          const scores = stages.map((stage) => scoresOf(stage, row))
          return probabilitiesOf(saved, scores)
        })
      },
      save: () => encode(format, saved),
    }
  }

  return {
    ...description,
    async fit(examples, settings, context) {
      refuseTooMany(examples.length)
      const [view, recipe] = [viewSchema.parse(settings), recipeOf(settings)]
      const parsing = { context, stage: 'Parsing the pairs' }
      const trees = await mapPaced(examples, ({ instance }) => treeOf(instance, view), parsing)
      const { classifier, converged } = await train(examples, trees, recipe, settings, context)
      return { ...modelOf({ view, recipe, ...classifier }), converged }
    },
    load: (saved) => modelOf(decode(format, viewSchema, saved)),
    estimate: (sample, count, settings) =>
      Promise.try(() => {
        refuseTooMany(count)
        const view = viewSchema.parse(settings)
        return costOf(sample, count, ({ instance }) => treeOf(instance, view), recipeOf(settings), settings)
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
  treeOf: shallowTree,
  recipeOf: ({ kernel, decay, degree }) => ({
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

/** Here a contiguous run decays in both trees, as a sparse one does, where Zelenko's decays once. */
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
  treeOf: dependencyTree,
  recipeOf: dependencyRecipe,
})
