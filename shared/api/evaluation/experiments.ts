/** Experiments, the sealed test split, and suspect labels. */
import { z } from 'zod'
import type { SealedScore } from '../../experiments.ts'
import { metric } from '../../metrics/types.ts'
import { relationClass } from '../../relations.ts'
import type { EpisodesSummary, EpisodesView } from '../../views/episodes.ts'
import type * as views from '../../views/experiments.ts'
import { usualMoreLabels } from '../../views/experiments.ts'
import type { LackingAnswers, SealView } from '../../views/seal.ts'
import { action, count, id, nothing, query } from '../method.ts'

const learner = z.object({
  model: z.string(),
  settings: z.record(z.string(), z.unknown()).default({}),
  seed: z.int().default(1),
})
/** The number of folds, of seeds, or of draws of each size of a curve. */
const repeated = learner.extend({ repeats: z.int().optional() })
/** Without a metric, the project's is used. */
const underMetric = z.object({ metric: metric.optional() })
const sealEdit = ['labels', 'runs', 'history'] as const

export const experiments = {
  /** The latest first. */
  'experiments.list': query<(views.ExperimentSummary | EpisodesSummary)[]>('runs', 'project')(underMetric),
  /** `more` is the number of further labels that a curve is asked about. Null once it has been deleted. */
  'experiments.show': query<views.ExperimentView | EpisodesView | null>(
    'runs',
    'project',
  )(underMetric.extend({ id, more: id.default(usualMoreLabels) })),
  'experiments.run': action<{ id: number }>('runs')(
    repeated.extend({ kind: z.enum(['folds', 'seeds', 'curve']) }),
  ),
  /** Deletes an experiment and the suspects that it found. This cannot be undone. */
  'experiments.delete': action('runs')(z.object({ id })),

  'seal.status': query<SealView>('labels', 'corpus', 'runs')(nothing),
  /** Seals a share of the test passages, or enlarges the seal. Neither this nor opening it can be undone. */
  'seal.set': action(...sealEdit)(z.object({ share: z.number().positive().max(1) })),
  'seal.open': action(...sealEdit)(nothing),
  /** Tells which of these runs lack answers to sealed pairs. It is no use of the seal. */
  'seal.lacking': query<LackingAnswers[]>('labels', 'runs')(z.object({ runIds: z.array(id).max(2) })),
  /**
   * Scores a run, or else the live model, and tests it against the run `againstId`. All that is one use. An outside run
   * that lacks some answers is refused, unless `allowMissing`.
   */
  'seal.score': action<SealedScore>('runs')(
    z.object({ runId: id.optional(), againstId: id.optional(), allowMissing: z.boolean().default(false) }),
  ),

  /** Cross-validates, and replaces the queue with the labels that the models doubt. */
  'suspects.find': action<{ id: number; found: number }>('runs')(repeated),
  'suspects.list': query<views.SuspectQueue>(
    'labels',
    'runs',
  )(z.object({ offset: z.int().nonnegative().default(0), limit: count })),
  /** Keeps the labels of some pairs, which are then never suspected again. */
  'suspects.keep': action('labels', 'history')(z.object({ pairIds: z.array(id).min(1) })),
  /** Gives a suspect pair a new label, which overrules all others. The pair is never suspected again. */
  'suspects.change': action(
    'labels',
    'history',
  )(z.object({ pairId: id, relationClass: relationClass, origin: z.enum(['typed', 'suggestion']) })),
}
