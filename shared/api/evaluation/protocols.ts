/** Scoring by bag, and N-way K-shot episodes. */
import { z } from 'zod'
import { episodeDesign } from '../../episodes.ts'
import { knowledgeSource, pooling, usualRanks, type BagScores } from '../../views/bags.ts'
import type { WrittenEpisodes } from '../../views/episodes.ts'
import { action, id, name, path, query } from '../method.ts'

const file = z.string().min(1)

export const protocols = {
  /** `ranks` are the values of N for precision at N, and `points` the most points of the curve. */
  'scores.bags': query<BagScores>(
    'labels',
    'schema',
    'facts',
  )(
    z.object({
      runId: id,
      knowledge: knowledgeSource.default('gold'),
      pooling: pooling.default('max'),
      ranks: z.array(id).max(50).default(usualRanks),
      points: z.int().min(2).default(200),
    }),
  ),
  /** Answers episodes with a learner, and keeps the result as an experiment. */
  'episodes.run': action<{ id: number }>('runs')(
    z.object({
      design: episodeDesign,
      model: z.string(),
      settings: z.record(z.string(), z.unknown()).default({}),
    }),
  ),
  /** Writes episodes in FewRel's test layout, for another system to answer. */
  'episodes.write': action<WrittenEpisodes>()(path.extend({ design: episodeDesign })),
  /** Scores another system's answers to such a file, and keeps the result as an experiment. */
  'episodes.score': action<{ id: number }>('runs')(
    z.object({ episodes: file, answers: file, name: name.max(200).optional() }),
  ),
}
