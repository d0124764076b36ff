import { z } from 'zod'
import { entityTypeName } from '../teaching.ts'
import { span } from '../text.ts'
import { annotatorName, largestShare } from '../views/campaigns.ts'
import type * as views from '../views/campaigns.ts'
import { action, count, id, name, nothing, query, type Topic } from './method.ts'

const path = z.string().min(1)
const annotators = z.array(name).optional()
const page = z.object({ offset: z.int().nonnegative().default(0), limit: count })
const size = (items: keyof typeof largestShare) =>
  z.int().min(1).max(largestShare[items], `A share holds ${largestShare[items]} ${items} at most.`).optional()
/** What changes when annotators' mentions and labels are taken in. */
const annotations: Topic[] = ['corpus', 'labels', 'facts', 'history']

export const campaigns = {
  'shares.list': query<views.ShareView[]>('labels')(nothing),
  /** Null unless the open project is itself a share. */
  'shares.own': query<views.OwnShare | null>('project', 'labels')(nothing),
  /** `overlap` is part of `pairs` or `sentences`. Handing out is outside the history, since the file cannot be taken back. */
  'shares.handOut': action<views.HandOut>('labels')(
    z
      .object({
        path,
        annotator: annotatorName,
        pairs: size('pairs'),
        sentences: size('sentences'),
        overlap: z.int().nonnegative().optional(),
      })
      .refine(
        ({ pairs, sentences }) => (pairs === undefined) !== (sentences === undefined),
        'A share holds either pairs or sentences.',
      )
      .refine(
        ({ pairs = 0, sentences = 0, overlap = 0 }) => overlap <= pairs + sentences,
        'The overlap cannot be larger than the share.',
      ),
  ),
  'shares.merge': action<views.MergeReport>(...annotations, 'schema')(z.object({ path })),
  /** Puts a share's unfinished items back in the queues. Its file can still be merged. */
  'shares.recall': action('labels', 'history')(z.object({ id: name })),
  /** Among the named annotators, or all. */
  'team.agreement': query<views.Agreement>('labels', 'schema')(z.object({ annotators })),
  /** Writes annotators by items, as CSV. */
  'team.table': action<views.WrittenTable>()(
    z.object({ path, annotators, items: z.enum(['pairs', 'spans']).default('pairs') }),
  ),
  'team.majority': action<views.Settlement>(...annotations)(
    z.object({ items: z.enum(['pairs', 'sentences']).default('pairs') }),
  ),
  'team.disagreements': query<views.Disagreement[]>('labels', 'schema')(z.object({ limit: count })),
  /** The sentences whose annotators marked different mentions. */
  'team.sentences': query<views.Page<views.SentenceDisagreement>>('labels', 'schema')(page),
  'team.settleSentence': action(...annotations)(
    z.object({ sentenceId: id, mentions: z.array(span.extend({ type: entityTypeName })).max(2000) }),
  ),
  /** The annotators' fixes that are still open. */
  'fixes.list': query<views.Page<views.FixView>>('labels', 'schema')(page),
  /** With no `ids` it answers all, but takes none that another annotator's contradicts. */
  'fixes.answer': action<views.FixesAnswered>(...annotations)(
    z.object({ ids: z.array(id).optional(), answer: z.enum(['taken', 'declined']) }),
  ),
}
