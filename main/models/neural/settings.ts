/** The settings that every network has. */
import { z } from 'zod'
import { advanced } from '../learner.ts'

export const trainingSettings = (
  defaults: Record<'batchSize' | 'dropout' | 'weightDecay' | 'patience', number>,
) => ({
  epochs: z
    .int()
    .min(0)
    .max(1000)
    .default(0)
    .describe('Passes over the labels. With 0, fewer labels get more passes.'),
  batchSize: z
    .int()
    .min(1)
    .max(1024)
    .default(defaults.batchSize)
    .describe('Pairs to a step. Fewer need less memory.')
    .meta(advanced),
  dropout: z
    .number()
    .min(0)
    .max(0.9)
    .default(defaults.dropout)
    .describe('The share of values hidden in training.')
    .meta(advanced),
  weightDecay: z
    .number()
    .min(0)
    .max(1)
    .default(defaults.weightDecay)
    .describe('How strongly weights are drawn towards 0.')
    .meta(advanced),
  warmUp: z
    .number()
    .min(0)
    .max(1)
    .default(0.1)
    .describe('The share of the steps over which the learning rate rises.')
    .meta(advanced),
  heldOut: z
    .number()
    .min(0)
    .max(0.5)
    .default(0.05)
    .describe('The share of the training split that picks the best epoch, if that makes 100 pairs.')
    .meta(advanced),
  patience: z
    .int()
    .min(1)
    .max(1000)
    .default(defaults.patience)
    .describe('Stop after so many epochs without a better score.')
    .meta(advanced),
  bags: z
    .boolean()
    .default(false)
    .describe('For labels that come from facts: assume only that one of each fact’s sentences states it.'),
})

type TrainingSettings = z.output<z.ZodObject<ReturnType<typeof trainingSettings>>>

/** Longer sentences come in smaller batches. */
const placesPerPair = 48

/** `least` says how long training lasts when the settings leave it open. */
export function scheduleOf(
  settings: TrainingSettings,
  pairs: number,
  least: { epochs: number; steps: number },
) {
  const { batchSize, warmUp, weightDecay, heldOut, patience, bags } = settings
  const epochsForSteps = Math.ceil(least.steps / Math.max(Math.ceil(pairs / batchSize), 5))
  return {
    epochs: settings.epochs || Math.max(least.epochs, epochsForSteps),
    batch: { items: batchSize, places: batchSize * placesPerPair },
    ...{ warmUp, weightDecay, heldOut, patience, bags },
  }
}
