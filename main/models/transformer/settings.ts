/** The settings of the transformer. */
import { z } from 'zod'
import { encoderName, smallEncoder } from '../../../shared/encoders.ts'
import { advanced } from '../learner.ts'
import { trainingSettings } from '../neural/settings.ts'

export const variant = {
  entities: z
    .enum(['markers', 'types', 'unmarked'])
    .default('markers')
    .describe(
      'How the two entities are marked in the input: with marker tokens, with token types, or not at all.',
    ),
  output: z
    .enum(['start', 'max', 'mean', 'cls'])
    .default('start')
    .describe(
      'Which hidden states represent the pair: each entity’s first token, max-pooling over each entity, mean-pooling over each entity together with CLS, or CLS alone.',
    ),
  head: z
    .enum(['norm', 'linear'])
    .default('norm')
    .describe(
      'The layer between the pair’s representation and the classifier: layer normalisation or a linear layer.',
    )
    .meta(advanced),
  window: z
    .int()
    .min(16)
    .max(512)
    .default(128)
    .describe(
      'The maximum input length, in word pieces. A longer text keeps the pieces nearest the entities.',
    )
    .meta(advanced),
}

export const transformerSettings = z.strictObject({
  encoder: encoderName.default(smallEncoder.name).describe('The encoder to fine-tune.'),
  ...variant,
  layers: z
    .int()
    .min(0)
    .max(100)
    .default(0)
    .describe('How many of the encoder’s top layers to fine-tune. With 0, all are fine-tuned.'),
  learningRate: z
    .number()
    .min(0)
    .max(1)
    .default(0)
    .describe('The peak learning rate. With 0, it is chosen from the encoder’s hidden size.')
    .meta(advanced),
  quantised: z
    .boolean()
    .default(true)
    .describe(
      'Train with 8-bit matrix products where the encoder bears them. They are quicker and slightly less exact. The model itself is not rounded to 8 bits.',
    )
    .meta(advanced),
  ...trainingSettings({ batchSize: 32, dropout: 0.1, weightDecay: 0.01, patience: 3 }),
})
export type TransformerSettings = z.output<typeof transformerSettings>
