/** Several annotators: shares out and back, their agreement, and adjudications. */
import { basename } from 'node:path'
import type { Disagreement } from '../../../../shared/views/campaigns.ts'
import { buildExcerpt, readPairContext } from '../../../store/corpus/excerpts.ts'
import { act } from '../../../store/history/history.ts'
import { disputedIds, readAnnotations } from '../../../store/campaigns/annotations.ts'
import { ownShare } from '../../../store/campaigns/share-file.ts'
import { listShares, recallShare, shareWithId } from '../../../store/campaigns/shares.ts'
import type { Store } from '../../../store/store.ts'
import type { Handlers, Session } from '../../session.ts'
import { answerFixes, listFixes } from '../fixes/review.ts'
import { listSentenceDisagreements } from '../sentences/disputes.ts'
import { settleByMajority, settleSentence } from '../settle.ts'

export const campaignHandlers = {
  'shares.list': ({ store }) => listShares(store),
  'shares.own': ({ store }) => ownShare(store),
  'shares.handOut': ({ store, jobs }, input) =>
    jobs.run({ kind: 'export', title: `Handing out a share to ${input.annotator}` }, 'handOut', {
      project: store.path,
      ...input,
    }),
  'shares.merge': ({ store, jobs }, { path }) =>
    jobs.run({ kind: 'import', title: `Merging ${basename(path)}` }, 'mergeShare', {
      project: store.path,
      path,
    }),
  'shares.recall'({ store }, { id }) {
    const share = shareWithId(store, id)
    act(store, { title: `recall the share of ${share.annotator}`, subject: { kind: 'corpus' } }, () =>
      recallShare(store, share),
    )
  },
  'team.agreement': ({ store, jobs }, input) =>
    jobs.run(null, 'measureAgreement', { project: store.path, ...input }),
  'team.table': ({ store, jobs }, input) =>
    jobs.run({ kind: 'export', title: 'Writing the annotators’ table' }, 'writeAnnotatorTable', {
      project: store.path,
      ...input,
    }),
  'team.majority': ({ store, annotator }, { items }) =>
    settleByMajority(store, { annotator: annotator(), only: items }),
  'team.sentences': ({ store }, { offset, limit }) => listSentenceDisagreements(store, offset, limit),
  'team.settleSentence': ({ store, annotator }, { sentenceId, mentions }) =>
    settleSentence(store, sentenceId, mentions, annotator()),
  'fixes.list': ({ store }, { offset, limit }) => listFixes(store, offset, limit),
  'fixes.answer': ({ store }, { ids, answer }) => answerFixes(store, ids, answer),
  'team.disagreements': ({ store }, { limit }) => listDisagreements(store, limit),
} satisfies Handlers<Session>

export const listDisagreements = (store: Store, limit?: number): Disagreement[] =>
  disputedIds(store)
    .slice(0, limit)
    .map((pairId) => ({
      ...buildExcerpt(store, readPairContext(store, pairId)),
      opinions: readAnnotations(store, pairId),
    }))
