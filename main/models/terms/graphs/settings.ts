import { z } from 'zod'
import { advanced } from '../../learner.ts'

/** Some penalty is needed, or RESCAL's equations are singular with more dimensions than terms. */
export const leastPenalty = 0.01

const dimensions = z.int().min(1).max(500).default(100).describe('The length of each term’s vector.')

export const rescalSettings = z.strictObject({
  dimensions,
  penalty: z
    .number()
    .min(leastPenalty)
    .max(1000)
    .default(3)
    .describe(
      'λ, the price of large weights. Too little learns the facts by heart, and too much learns nothing.',
    ),
  types: z
    .boolean()
    .default(false)
    .describe('As in TRESCAL, fit each relation only on terms of the types that it has been seen with.'),
  sweeps: z
    .int()
    .min(1)
    .max(1000)
    .default(30)
    .describe('The most rounds of least squares. It stops sooner once they gain nothing.')
    .meta(advanced),
})
export type RescalSettings = z.output<typeof rescalSettings>

export const transeSettings = z.strictObject({
  dimensions,
  epochs: z.int().min(1).max(10_000).default(100).describe('How many times to go through the facts.'),
  rate: z.number().positive().max(1).default(0.001).describe('The size of a step, for each fact.'),
  margin: z
    .number()
    .positive()
    .max(100)
    .default(1)
    .describe('How much nearer a fact should be than the same fact with a wrong term.'),
  distance: z
    .enum(['L1', 'L2'])
    .default('L1')
    .describe('The sum of the absolute differences, or the straight line.')
    .meta(advanced),
  batch: z.int().min(1).max(100_000).default(128).describe('The facts in one step.').meta(advanced),
})
export type TranseSettings = z.output<typeof transeSettings>
