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
    .describe(
      'The number of passes over the training examples. With 0 it is chosen automatically, with more passes for fewer labels.',
    ),
  batchSize: z
    .int()
    .min(1)
    .max(1024)
    .default(defaults.batchSize)
    .describe('The number of pairs in each training step. Smaller batches need less memory.')
    .meta(advanced),
  dropout: z
    .number()
    .min(0)
    .max(0.9)
    .default(defaults.dropout)
    .describe('The dropout rate: the share of activations that are set to 0 at random during training.')
    .meta(advanced),
  weightDecay: z
    .number()
    .min(0)
    .max(1)
    .default(defaults.weightDecay)
    .describe('AdamW’s weight decay, which draws the weights towards 0.')
    .meta(advanced),
  warmUp: z
    .number()
    .min(0)
    .max(1)
    .default(0.1)
    .describe('The share of the training steps over which the learning rate rises to its peak.')
    .meta(advanced),
  heldOut: z
    .number()
    .min(0)
    .max(0.5)
    .default(0.05)
    .describe(
      'The share of the training split that is held out to choose the best epoch. Nothing is held out if there is a development split, or if that would be fewer than 100 pairs.',
    )
    .meta(advanced),
  patience: z
    .int()
    .min(1)
    .max(1000)
    .default(defaults.patience)
    .describe('Stop early after this many epochs without a better held-out F1.')
    .meta(advanced),
  bags: z
    .boolean()
    .default(false)
    .describe(
      'Use multi-instance learning for labels that come from facts: assume only that at least one of each fact’s sentences states it.',
    ),
})

type TrainingSettings = z.output<z.ZodObject<ReturnType<typeof trainingSettings>>>

/** A batch may hold this many tokens for each pair of the batch size, so longer sentences come in smaller batches. */
const placesPerPair = 48

/** `least` gives the minimum numbers of epochs and steps, which apply when `epochs` is 0. */
export function buildSchedule(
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
