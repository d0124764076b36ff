import { z } from 'zod'
import { encoderName, noEncoder } from '../../../shared/encoders.ts'
import { advanced } from '../learner.ts'
import { trainingSettings } from '../neural/settings.ts'
import { vectorsSetting, vocabularySetting } from '../word-vectors.ts'

export const layout = {
  convolution: z
    .enum(['whole', 'apart'])
    .default('whole')
    .describe(
      'Convolve the whole sentence and pool it by piece, or leave the entities out and convolve each piece apart.',
    )
    .meta(advanced),
  filters: z.int().min(1).max(4096).default(230).describe('The number of filters.').meta(advanced),
  window: z.int().min(1).max(9).default(3).describe('The words that a filter sees at once.').meta(advanced),
}

export const pcnnSettings = z.strictObject({
  vectors: vectorsSetting(
    ['auto', 'random'],
    'lsa and word2vec are trained on the project’s text. A word2vec, GloVe or fastText file knows more. “auto” takes the encoder if one is set.',
  ),
  encoder: encoderName.default(noEncoder).describe('Where word vectors come from with “auto” or “encoder”.'),
  vocabulary: vocabularySetting,
  ...layout,
  learningRate: z.number().positive().max(1).default(0.003).describe('The peak rate.').meta(advanced),
  ...trainingSettings({ batchSize: 50, dropout: 0.5, weightDecay: 0.3, patience: 10 }),
})
export type PcnnSettings = z.output<typeof pcnnSettings>
