/** Undo and redo. */
import { peek, travel } from '../../../store/history/history.ts'
import { peekRemoval } from '../../../store/removal/removals.ts'
import { resumeAnalysis } from '../../corpus/background-analysis.ts'
import { undoOrRedoRemoval } from '../../corpus/handlers/removal.ts'
import type { Handlers, Session } from '../../session.ts'
import { rerankSoon } from '../../facts/handlers/reviews.ts'

export const history = {
  'history.state': ({ store }) => ({ undo: peek(store, 'undo'), redo: peek(store, 'redo') }),
  'history.undo'(session) {
    const { store, jobs } = session
    const removalId = peekRemoval(store, 'undo')
    if (removalId !== undefined)
      return undoOrRedoRemoval(session, 'undo', removalId).finally(() => resumeAnalysis(session))
    // These jobs would go on writing to the documents of the import that is being undone.
    if (peek(store, 'undo')?.subject.kind === 'import') {
      for (const { id, kind } of jobs.list())
        if (['import', 'mentions', 'analyse'].includes(kind)) jobs.cancel(id)
    }
    const entry = travel(store, 'undo')
    if (entry?.subject.kind === 'fact') rerankSoon(session, entry.subject.relation)
    return entry
  },
  'history.redo'(session) {
    const removalId = peekRemoval(session.store, 'redo')
    if (removalId !== undefined) return undoOrRedoRemoval(session, 'redo', removalId)
    const entry = travel(session.store, 'redo')
    if (entry?.subject.kind === 'import') resumeAnalysis(session)
    if (entry?.subject.kind === 'fact') rerankSoon(session, entry.subject.relation)
    return entry
  },
} satisfies Handlers<Session>
