/** A run's scores by bag, as the window, the command line and the report show them. */
import { z } from 'zod'
import type { RankingScores } from '../metrics/held-out.ts'
import type { Prf } from '../metrics/types.ts'
import { plural } from '../text.ts'

/** How the confidences of a bag's sentences become its score for a relation. */
export const pooling = z.enum(['max', 'mean'])
export type Pooling = z.infer<typeof pooling>

/** The test split's gold; the project's imported and stated facts; or a file of triples. */
export const knowledgeSource = z.union([z.enum(['gold', 'project']), z.object({ file: z.string().min(1) })])
export type KnowledgeSource = z.infer<typeof knowledgeSource>

export const usualRanks = [100, 200, 300]

export interface BagScores {
  readonly pooling: Pooling
  /** In words, such as "the test split’s gold". */
  readonly knowledgeBase: string
  /** The pairs of entities that have a test pair. */
  readonly bags: number
  readonly testPairs: number
  /** The knowledge base's facts whose two entities have a bag. Recall is out of these. */
  readonly knownFacts: number
  readonly predictedFacts: number
  /** The scores of all the predicted facts, whatever their confidence. */
  readonly all: Prf
  /** Null for answers that have no confidences, and so no order. */
  readonly ranking: RankingScores | null
  readonly fingerprint: string
  readonly warnings: readonly string[]
}

export const describeBags = ({ bags, testPairs, knownFacts, knowledgeBase }: BagScores): string =>
  `${plural(testPairs, 'test pair')} in ${plural(bags, 'bag')}. Recall is out of the ${plural(knownFacts, 'fact')} of ${knowledgeBase} whose two entities have a bag.`

export const describePooling = (chosen: Pooling): string =>
  chosen === 'max'
    ? 'A fact’s score is the highest confidence among its bag’s sentences.'
    : 'A fact’s score is its mean confidence over its bag’s sentences, where a sentence with another answer counts 0.'

export const rankingLimit =
  'A run keeps only its answer to each pair, not every relation’s probability. So the curve stops at the recall of those answers, and its area cannot be compared with that of a ranking of every relation for every bag.'
