import { z } from 'zod'
import { encoderName, smallEncoder } from '../../../shared/encoders.ts'
import { advanced } from '../learner.ts'
import { trainingSettings } from '../neural/settings.ts'

export const variant = {
  entities: z
    .enum(['markers', 'types', 'unmarked'])
    .default('markers')
    .describe(
      'How the encoder is shown the two entities: between marker tokens, by token types, or not at all.',
    ),
  output: z
    .enum(['start', 'max', 'mean', 'cls'])
    .default('start')
    .describe(
      'What is classified: each entity’s start, its max-pooling, its mean-pooling with CLS, or CLS alone.',
    ),
  head: z
    .enum(['norm', 'linear'])
    .default('norm')
    .describe('What follows that: a layer norm or a linear layer.')
    .meta(advanced),
  window: z
    .int()
    .min(16)
    .max(512)
    .default(128)
    .describe('The most word pieces to read. Those nearest the entities are kept.')
    .meta(advanced),
}

export const transformerSettings = z.strictObject({
  encoder: encoderName.default(smallEncoder.name).describe('The BERT checkpoint to fine-tune.'),
  ...variant,
  layers: z
    .int()
    .min(0)
    .max(100)
    .default(0)
    .describe('Fine-tune only so many layers from the top. 0 tunes all.'),
  learningRate: z
    .number()
    .min(0)
    .max(1)
    .default(0)
    .describe('The peak rate. With 0, it follows from the encoder’s width.')
    .meta(advanced),
  ...trainingSettings({ batchSize: 32, dropout: 0.1, weightDecay: 0.01, patience: 3 }),
})
export type TransformerSettings = z.output<typeof transformerSettings>
