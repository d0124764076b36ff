/** The tasks that preview a removal, make it, and undo or redo it, where that is too much for a handler. */
import type { WorkContext } from '../../../shared/progress.ts'
import type { RemovalTarget } from '../../../shared/views/documents.ts'
import type { Step } from '../../store/history/history.ts'
import { previewRemoval, remove, travelRemoval } from '../../store/removal/removals.ts'
import { Store } from '../../store/store.ts'

export const removalTasks = {
  previewRemoval({ project, target }: { project: string; target: RemovalTarget }, { progress }: WorkContext) {
    using store = new Store(project)
    return previewRemoval(store, target, progress)
  },
  remove({ project, target }: { project: string; target: RemovalTarget }, { progress }: WorkContext) {
    using store = new Store(project)
    return remove(store, target, progress)
  },
  travelRemoval({ project, step }: { project: string; step: Step }, { progress }: WorkContext) {
    using store = new Store(project)
    return travelRemoval(store, step, progress)
  },
}
