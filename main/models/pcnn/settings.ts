import { z } from 'zod'
import { encoderName, noEncoder } from '../../../shared/encoders.ts'
import { advanced } from '../learner.ts'
import { trainingSettings } from '../neural/settings.ts'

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
  vectors: z
    .string()
    .trim()
    .min(1)
    .default('auto')
    .describe(
      'A word2vec, GloVe or fastText file, “encoder” or “random”. “auto” takes the encoder if one is set.',
    )
    .meta({ file: true }),
  encoder: encoderName.default(noEncoder).describe('Where word vectors come from when no file is given.'),
  vocabulary: z
    .int()
    .min(0)
    .max(1_000_000)
    .default(100_000)
    .describe('How many of the vectors’ commonest words to keep beside those of the labelled sentences.')
    .meta(advanced),
  ...layout,
  learningRate: z.number().positive().max(1).default(0.003).describe('The peak rate.').meta(advanced),
  ...trainingSettings({ batchSize: 50, dropout: 0.5, weightDecay: 0.3, patience: 10 }),
})
export type PcnnSettings = z.output<typeof pcnnSettings>
