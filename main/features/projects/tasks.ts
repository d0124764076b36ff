/** The jobs that work on a project as a whole: backing up, restoring, upgrading, and tidying up after abandoned work. */
import type { WorkContext } from '../../../shared/progress.ts'
import { makeBackup, restoreBackup } from '../../store/backups/copies.ts'
import { upgradeProject } from '../../store/database/connection.ts'
import { restoreAbandonedRemovals } from '../../store/removal/removals.ts'
import { sweepImports } from '../../store/staging/imports.ts'
import { Store } from '../../store/store.ts'

export const projectsTasks = {
  backUp: ({ project }: { project: string }, { progress }: WorkContext) => makeBackup(project, progress),
  restoreBackup,
  upgrade: ({ project }: { project: string }, { progress }: WorkContext) => upgradeProject(project, progress),
  sweep({ project }: { project: string }) {
    using store = new Store(project, { bulk: true, mayFillDisk: true })
    sweepImports(store)
    restoreAbandonedRemovals(store)
    store.compact()
  },
}
