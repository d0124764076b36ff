import { z } from 'zod'
import { annotatorName, largestShare } from '../views/campaigns.ts'
import type * as views from '../views/campaigns.ts'
import { action, count, name, nothing, query } from './method.ts'

const path = z.string().min(1)

export const campaigns = {
  'shares.list': query<views.ShareView[]>('labels')(nothing),
  /** Null unless the open project is itself a share. */
  'shares.own': query<views.OwnShare | null>('project', 'labels')(nothing),
  /** `overlap` is part of `pairs`. Handing out is outside the history, since the file cannot be taken back. */
  'shares.handOut': action<views.HandOut>('labels')(
    z
      .object({
        path,
        annotator: annotatorName,
        pairs: z.int().min(1).max(largestShare, `A share holds ${largestShare} pairs at most.`),
        overlap: z.int().nonnegative().optional(),
      })
      .refine(({ pairs, overlap = 0 }) => overlap <= pairs, 'The overlap cannot be larger than the share.'),
  ),
  'shares.merge': action<views.MergeReport>('labels', 'schema', 'history')(z.object({ path })),
  /** Puts a share's unlabelled pairs back in the queues. Its file can still be merged. */
  'shares.recall': action('labels', 'history')(z.object({ id: name })),
  /** Among the named annotators, or all. */
  'team.agreement': query<views.Agreement>(
    'labels',
    'schema',
  )(z.object({ annotators: z.array(name).optional() })),
  /** Writes annotators by items, as CSV. */
  'team.table': action<views.WrittenTable>()(z.object({ path, annotators: z.array(name).optional() })),
  'team.majority': action<views.Settlement>('labels', 'history')(nothing),
  'team.disagreements': query<views.Disagreement[]>('labels', 'schema')(z.object({ limit: count })),
}
