import type { JobKind, JobStatus } from '../../../shared/views/project.ts'
import { useApiAction, useJobs } from '../../api/index.ts'
import { ProgressBar } from '../../widgets/index.ts'

/** The running job of a kind, if there is one, and the way to stop it. */
export function useJob(kind: JobKind) {
  const job = useJobs().findLast((running) => running.kind === kind)
  const { mutate } = useApiAction('jobs.cancel')
  function cancel() {
    if (job) mutate({ id: job.id })
  }
  return { job, cancel }
}

/** For a dialog's footer, beside the button that cancels the job. */
export function JobProgress({ job }: { job: JobStatus | undefined }) {
  const stage = job?.progress?.stage ?? job?.title ?? 'Starting'
  return (
    <div className="corpus-job grow">
      <p className="small muted truncate">{stage}…</p>
      <ProgressBar label={stage} fraction={job?.progress?.fraction} />
    </div>
  )
}
