import { z } from 'zod'
import { encoderName, noEncoder } from '../../../shared/encoders.ts'
import { noRelationWeight } from '../no-relation-weight.ts'
import { vectorsSetting, vocabularySetting } from '../word-vectors.ts'

export const noVectors = 'none'

export const liveSettings = z.strictObject({
  encoder: encoderName.default(noEncoder).describe('With an encoder, fewer labels give the same F1.'),
  vectors: vectorsSetting(
    [noVectors],
    'lsa and word2vec are trained on the project’s text. A word2vec, GloVe or fastText file knows more.',
  ),
  vocabulary: vocabularySetting,
  cost: z
    .number()
    .min(0.01)
    .max(100)
    .default(2)
    .describe('How closely to fit the labels. Lower it if many of them are wrong.'),
  noRelationWeight,
})
export type LiveSettings = z.output<typeof liveSettings>
