/** Scores, comparisons of runs, experiments and the seal. */
import { z } from 'zod'
import type { ExtractionReport } from '../../views/extraction.ts'
import type * as scores from '../../views/scores.ts'
import { relationClass } from '../../relations.ts'
import { count, id, nothing, query } from '../method.ts'
import { comparison } from './comparison.ts'
import { experiments } from './experiments.ts'
import { protocols } from './protocols.ts'

export const evaluation = {
  /** The test pairs in one cell of a run's confusion matrix, or of the live model's. */
  'scores.cell': query<scores.ScoredExcerpt[]>(
    'live',
    'labels',
  )(
    z.object({
      runId: id.optional(),
      gold: relationClass,
      predicted: relationClass,
      offset: z.int().nonnegative(),
      limit: count,
    }),
  ),
  /** A run's predictions against today's gold. */
  'scores.run': query<scores.Breakdown>('project', 'labels')(z.object({ runId: id })),
  /** The scores from bare text, with the errors behind them. Null if there is no checked test sentence. */
  'scores.liveFromText': query<ExtractionReport | null>('live')(nothing),
  /** The same for a run, whose extractor reads today's checked test sentences. */
  'scores.runFromText': query<ExtractionReport | null>('labels', 'schema')(z.object({ runId: id })),
  ...comparison,
  ...experiments,
  ...protocols,
}
