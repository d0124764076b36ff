/** Removing documents or an import. A small removal is made at once, and a large one by a job. */
import { RelataError } from '../../../../shared/errors.ts'
import type { HistoryEntry, JobKind } from '../../../../shared/views/project.ts'
import { listImports } from '../../../store/corpus/import-list.ts'
import type { Step } from '../../../store/history/history.ts'
import {
  isQuickToRemove,
  isQuickToTravel,
  previewRemoval,
  remove,
  travelRemoval,
} from '../../../store/removal/removals.ts'
import { sweep } from '../../common/staging.ts'
import type { Handlers, Session } from '../../session.ts'
import { resumeAnalysis, stopAnalysis } from '../background-analysis.ts'

/** These jobs end by writing rows that rest on the pairs which they have read. */
const rivalJobs: readonly JobKind[] = ['import', 'mentions', 'bootstrap', 'train', 'predict']

/** Runs work that moves rows, with nothing else writing to them. If it stops halfway, the rows are brought back. */
async function moveRows<Result>(session: Session, work: () => Result | Promise<Result>): Promise<Result> {
  const running = session.jobs.list()
  const rival = running.find(({ kind }) => rivalJobs.includes(kind))
  if (rival) throw new RelataError('conflict', `Wait for “${rival.title}” to finish, or cancel it.`)
  await stopAnalysis(session)
  try {
    return await work()
  } finally {
    await sweep(session)
    if (running.some(({ kind }) => kind === 'analyse')) resumeAnalysis(session)
  }
}

export function undoOrRedoRemoval(
  session: Session,
  step: Step,
  removalId: number,
): Promise<HistoryEntry | null> {
  const { store, jobs } = session
  const title = step === 'undo' ? 'Bringing back what was removed' : 'Removing'
  return moveRows(session, () =>
    isQuickToTravel(store, step, removalId)
      ? travelRemoval(store, step)
      : jobs.run({ kind: 'remove', title }, 'travelRemoval', { project: store.path, step }),
  )
}

export const removal = {
  'corpus.imports': ({ store }) => listImports(store),
  'corpus.previewRemoval': ({ store, jobs }, { target }) =>
    isQuickToRemove(store, target)
      ? previewRemoval(store, target)
      : jobs.run({ kind: 'preview', title: 'Finding what goes with it' }, 'previewRemoval', {
          project: store.path,
          target,
        }),
  'corpus.remove'(session, { target }) {
    const { store, jobs } = session
    return moveRows(session, () =>
      isQuickToRemove(store, target)
        ? remove(store, target)
        : jobs.run({ kind: 'remove', title: 'Removing' }, 'remove', { project: store.path, target }),
    )
  },
} satisfies Handlers<Session>
