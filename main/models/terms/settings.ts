import { z } from 'zod'
import { advanced } from '../learner.ts'

export const spaceSettings = z.strictObject({
  theta: z
    .number()
    .min(0)
    .max(1e6)
    .default(1)
    .describe('θ: the weight of keeping neighbours close, against bringing facts close.'),
  k: z.int().min(1).max(100).default(10).describe('Neighbours of each term.'),
  d: z.int().min(1).max(1024).default(100).describe('Dimensions of the joint space, at most.'),
  ridge: z
    .number()
    .min(1e-3)
    .max(1e3)
    .default(1e-3)
    .describe('How much the maps into the space are held back.')
    .meta(advanced),
  fading: z
    .number()
    .min(0)
    .max(4)
    .default(2)
    .describe('Each dimension is divided by its eigenvalue to this power. With 0, all count alike.')
    .meta(advanced),
  rejectedWeight: z
    .number()
    .min(0)
    .max(1e3)
    .default(0.1)
    .describe(
      'The extra weight of a rejected pair, as a share of the unknown pairs that there are for each fact.',
    )
    .meta(advanced),
})

export type SpaceSettings = z.infer<typeof spaceSettings>

export const typesSetting = z.boolean().default(true).describe('Add each term’s semantic type to its vector.')

export const positiveWeightSetting = (byDefault: number) =>
  z
    .number()
    .min(0.01)
    .max(1e4)
    .default(byDefault)
    .describe('The weight of a fact in the SVM, where a negative has 1.')
    .meta(advanced)

export const vectorSettings = (expansions: boolean) => ({
  expansions: z
    .boolean()
    .default(expansions)
    .describe('Give the SVM the sum, difference and product of the two vectors too.'),
  types: typesSetting,
  positiveWeight: positiveWeightSetting(100),
})
