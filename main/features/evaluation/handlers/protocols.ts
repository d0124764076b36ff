/** Scoring by bag, and N-way K-shot episodes. */
import type { Handlers, Session } from '../../session.ts'
import { buildRequest } from '../../training/request.ts'

export const protocolHandlers = {
  'scores.bags': ({ store, jobs }, input) => jobs.run(null, 'scoreBags', { ...input, project: store.path }),
  'episodes.run': ({ store, jobs }, input) =>
    jobs.run({ kind: 'train', title: 'Answering episodes' }, 'runEpisodes', buildRequest(store, input)),
  'episodes.write': ({ store, jobs }, input) =>
    jobs.run({ kind: 'export', title: 'Writing episodes' }, 'exportEpisodes', {
      ...input,
      project: store.path,
    }),
  'episodes.score': ({ store, jobs }, input) =>
    jobs.run({ kind: 'predict', title: 'Scoring answers to episodes' }, 'scoreEpisodeAnswers', {
      ...input,
      project: store.path,
    }),
} satisfies Handlers<Session>
