/** Kambhatla (2004): a maximum entropy classifier over words, types and both kinds of parse tree. */
import { z } from 'zod'
import { entropyProblem, fitByGis, fitByLbfgs } from '../../math/maximum-entropy.ts'
import { solve } from '../../math/pacing.ts'
import { advanced, type Learner } from '../learner.ts'
import { designOf } from '../linear/design.ts'
import { groupSetting, groupsOn } from '../linear/features.ts'
import { loadModel, modelOf } from '../linear/model.ts'
import { kambhatla } from './features.ts'

const maxentSettings = z.strictObject({
  optimiser: z
    .enum(['lbfgs', 'gis'])
    .default('lbfgs')
    .describe('Both tend to the same model. GIS, the paper’s, needs far more passes to reach it.'),
  smoothing: z
    .number()
    .min(0)
    .max(1000)
    .default(1)
    .describe(
      'How strongly weights are drawn towards 0. With 0, each feature is expected just as often as it was seen.',
    ),
  words: groupSetting('Read the words of the mentions and those between them.'),
  types: groupSetting('Read the mentions’ types.'),
  levels: groupSetting('Read whether each mention is a name, a common noun or a pronoun.'),
  overlap: groupSetting('Read how many words and mentions lie between the two.'),
  phrases: groupSetting('Read whether they share a noun, verb or prepositional phrase.'),
  dependencies: groupSetting('Read their neighbours in the dependency tree.'),
  path: groupSetting('Read the path between them in the phrase tree.'),
  tolerance: z
    .number()
    .min(0)
    .max(100)
    .default(0.1)
    .describe('Stop when no feature’s expected count is further than this from its goal.')
    .meta(advanced),
  passes: z
    .int()
    .min(1)
    .max(1_000_000)
    .default(1000)
    .describe('Stop after so many passes over the labels in any case.')
    .meta(advanced),
})

const optimisers = { lbfgs: fitByLbfgs, gis: fitByGis }

export const maxent: Learner<z.output<typeof maxentSettings>> = {
  id: 'maxent',
  name: 'Maximum entropy',
  summary:
    'Kambhatla’s classifier, whose seven groups of features can be switched off to see what each is worth.',
  settings: maxentSettings,

  async fit(examples, settings, context) {
    const { optimiser, smoothing, tolerance, passes: mostPasses } = settings
    const groups = groupsOn(kambhatla, settings)
    const { matrix, labels, features, classes } = await designOf(examples, kambhatla, groups, context)
    const problem = entropyProblem(matrix, labels, classes.length)
    const solution = await solve(
      optimisers[optimiser](problem, { smoothing, tolerance, mostPasses }),
      context,
      (passes) => ({ stage: `Fitting the weights, pass ${passes + 1}` }),
    )
    const weights = { ...problem.constraints, values: Float32Array.from(solution.weights) }
    const model = modelOf(kambhatla, { groups, features, classes, weights, sharpness: 1 })
    return { ...model, converged: solution.converged }
  },

  load: (saved) => loadModel(kambhatla, saved),
}
