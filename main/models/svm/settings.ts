import { z } from 'zod'
import { svmLosses } from '../../math/linear-svm.ts'
import { advanced } from '../learner.ts'
import { groupSetting } from '../linear/features.ts'
import { noRelationWeight } from '../no-relation-weight.ts'

const group = (description: string) => groupSetting(description).meta(advanced)

export const svmSettings = z.strictObject({
  cost: z
    .number()
    .min(0.0001)
    .max(100)
    .default(0.05)
    .describe('How closely to fit the labels. Lower it if many of them are wrong.'),
  noRelationWeight,
  loss: z.enum(svmLosses).default('squared-hinge').describe('The paper’s is the hinge.').meta(advanced),
  words: group('Read the words of the mentions, and those between and beside them, by their place.'),
  types: group('Read the mentions’ types.'),
  levels: group('Read whether each mention is a name, a common noun or a pronoun.'),
  overlap: group('Read how far apart the mentions are, or how they nest.'),
  chunks: group('Read the base phrases between and beside them.'),
  dependencies: group('Read the words that they depend on, and the phrases that they share.'),
  parse: group('Read the path between them in the phrase tree.'),
  lists: group('Read whether a mention is a country or a relative.'),
  wordnet: group('Read the hypernyms of the mentions and of the verbs between. Not in the paper.'),
  infix: group('Read the words between as a bag, with their stems. Not in the paper.'),
  path: group('Read the dependency path. Not in the paper.'),
})
export type SvmSettings = z.output<typeof svmSettings>
