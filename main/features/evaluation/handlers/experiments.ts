/** Experiments, the sealed test split, and the queue of suspect labels. */
import { RelataError } from '../../../../shared/errors.ts'
import { plural } from '../../../../shared/text.ts'
import { experimentTitles } from '../../../../shared/views/experiments.ts'
import { refuseUnsealed } from '../experiments/sealing.ts'
import { buildEpisodesSummary, buildEpisodesView } from '../episodes/views.ts'
import { buildSummary, buildView } from '../experiments/views.ts'
import { live } from '../../../models/live/learner.ts'
import {
  countCheckedSuspects,
  deleteExperiment,
  findExperiment,
  findSuspectsExperimentId,
  listExperiments,
} from '../../../store/runs/experiments.ts'
import { act } from '../../../store/history/history.ts'
import { saveLabels } from '../../../store/labels/labels.ts'
import { nextEventTime, recordSealEvent, sealRecord } from '../../../store/labels/seal.ts'
import { readSettings } from '../../../store/settings.ts'
import type { Store } from '../../../store/store.ts'
import { countSuspects, isSuspect, listSuspects, markReviewed } from '../../../store/labels/suspects.ts'
import { buildRequest } from '../../training/request.ts'
import type { Handlers, Session } from '../../session.ts'

export const experiments = {
  'experiments.list'({ store }, { metric = readSettings(store).metric }) {
    return listExperiments(store).map((experiment) =>
      experiment.kind === 'episodes' ? buildEpisodesSummary(experiment) : buildSummary(experiment, metric),
    )
  },
  'experiments.show'({ store }, { id, more, metric = readSettings(store).metric }) {
    const experiment = findExperiment(store, id)
    if (!experiment) return null
    return experiment.kind === 'episodes'
      ? buildEpisodesView(experiment)
      : buildView(experiment, metric, more)
  },
  'experiments.run': ({ store, jobs, allowedServers }, input) =>
    jobs.run({ kind: 'train', title: experimentTitles[input.kind] }, 'runExperiment', {
      ...buildRequest(store, input),
      allowedServers: allowedServers(),
    }),
  'experiments.delete': ({ store }, { id }) => deleteExperiment(store, id),

  async 'seal.status'({ store, scoring }) {
    const seal = sealRecord(store)
    if (seal.share === 0) return { ...seal, passages: 0, pairs: 0 }
    return { ...seal, ...(await scoring.ask('countSealed', { project: store.path })) }
  },
  'seal.set': ({ store, jobs }, { share }) => jobs.run(null, 'setSeal', { project: store.path, share }),
  'seal.open'({ store }) {
    store.transaction(() => {
      refuseUnsealed(store)
      recordSealEvent(store, { kind: 'opened', at: nextEventTime(store) })
    })
  },
  'seal.lacking': ({ store, scoring }, { runIds }) =>
    scoring.ask('checkSealedAnswers', { project: store.path, runIds }),
  'seal.score': ({ store, jobs, changed, allowedServers }, { runId, ...how }) =>
    jobs
      .run({ kind: 'train', title: 'Scoring the sealed split' }, 'scoreSealed', {
        ...how,
        project: store.path,
        allowedServers: allowedServers(),
        candidate:
          runId === undefined ? buildRequest(store, { model: live.id, settings: {}, seed: 1 }) : { runId },
      })
      // A job that is cancelled at its very end has still recorded a use.
      .finally(() => changed(['runs'])),

  async 'suspects.find'({ store, jobs, allowedServers }, input) {
    const { id } = await jobs.run({ kind: 'train', title: 'Looking for wrong labels' }, 'runExperiment', {
      ...buildRequest(store, input),
      kind: 'folds',
      findsSuspects: true,
      allowedServers: allowedServers(),
    })
    return { id, found: countSuspects(store) }
  },
  'suspects.list': ({ store }, { offset, limit }) => ({
    experiment: findSuspectsExperimentId(store),
    left: countSuspects(store),
    reviewed: countCheckedSuspects(store),
    suspects: listSuspects(store, offset, limit),
  }),
  'suspects.keep'({ store }, { pairIds }) {
    review(store, pairIds, `keep ${pairIds.length === 1 ? 'a label' : plural(pairIds.length, 'label')}`)
  },
  'suspects.change'({ store, annotator }, { pairId, relationClass, origin }) {
    review(store, [pairId], `change a label to ${relationClass.relation ?? 'no relation'}`, () =>
      saveLabels(store, pairId, [relationClass], { annotator: annotator(), origin }),
    )
  },
} satisfies Handlers<Session>

function review(store: Store, pairIds: readonly number[], title: string, relabel?: () => void): void {
  const missingId = pairIds.find((pairId) => !isSuspect(store, pairId))
  if (missingId !== undefined)
    throw new RelataError('not-found', `Pair ${missingId} is not in the queue of suspects.`)
  // The subject is the corpus. With the pair as its subject, the Label screen would list this step, and undo would go there.
  act(store, { title, subject: { kind: 'corpus' } }, () => {
    relabel?.()
    for (const pairId of pairIds) markReviewed(store, pairId)
  })
}
