import { z } from 'zod'
import { advanced } from '../learner.ts'

export const siftSettings = z.object({
  crossSentence: z
    .boolean()
    .default(true)
    .describe(
      'Judge pairs across sentences with the cross-sentence model. Off, their sentences make one tree.',
    ),
  seenBefore: z
    .boolean()
    .default(true)
    .describe('Across sentences, ask whether another training document states the same fact.'),
  knownArguments: z
    .boolean()
    .default(true)
    .describe(
      'Across sentences, ask whether either entity bears the relation to some other one in training.',
    ),
  caution: z
    .number()
    .min(-20)
    .max(20)
    .default(0)
    .describe('Added to the log odds of “no relation”. Higher favours precision, lower recall.'),
  smoothing: z
    .number()
    .min(0.01)
    .max(1000)
    .default(10)
    .describe('How much its estimates lean on general contexts rather than on specific ones.')
    .meta(advanced),
  beam: z
    .int()
    .min(0)
    .max(200)
    .default(12)
    .describe('The nodes that the decoder keeps for each span. With 0 it takes the parser’s tree.')
    .meta(advanced),
  reattachment: z
    .number()
    .min(0)
    .max(100)
    .default(6)
    .describe('What a tree loses, in log probability, for each word that it attaches unlike the parser.')
    .meta(advanced),
})
export type SiftSettings = z.output<typeof siftSettings>
