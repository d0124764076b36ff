/** Running an import so that it appears whole or not at all, and deleting the rows of those that failed. */
import { contents } from '../../../shared/api/method.ts'
import { captureOutcome } from '../../jobs/protocol.ts'
import { act } from '../../store/history/history.ts'
import { listAbandonedRemovals, refuseDuringRemoval } from '../../store/removal/state.ts'
import { abandonedImports, beginImport, releaseImport } from '../../store/staging/imports.ts'
import type { Session } from '../session.ts'

/**
 * Runs a job that stages an import, and publishes the import as one step of the history.
 * If the job fails or is cancelled, the project is as it was.
 */
export async function stageAndPublish<Result>(
  session: Session,
  title: string,
  stage: (importId: number) => Promise<Result>,
  publish: (importId: number, result: Result) => void,
): Promise<Result> {
  const { store } = session
  refuseDuringRemoval(store)
  const importId = beginImport(store)
  try {
    const result = await stage(importId)
    act(store, { title, subject: { kind: 'import', importId } }, () => publish(importId, result))
    return result
  } finally {
    // On a full disk this can fail too. Its error is dropped, so that the import's own result or error is reported.
    await captureOutcome(() => releaseImport(store, importId))
    await sweep(session)
  }
}

/**
 * Deletes what failed imports and crashes have left, and brings back what an unfinished removal had taken. The window
 * does not wait for it, and a command goes on if it fails.
 */
export async function sweep({ store, jobs, interactive, background, changed }: Session): Promise<void> {
  const restores = listAbandonedRemovals(store).length > 0
  if (!restores && abandonedImports(store).length === 0) return
  const sweeping = jobs
    .run(null, 'sweep', { project: store.path })
    .then(() => changed(restores ? contents : []))
  if (interactive) background(sweeping)
  else await captureOutcome(() => sweeping)
}
