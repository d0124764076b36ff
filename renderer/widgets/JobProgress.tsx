import type { JobStatus } from '../../shared/views/project.ts'
import { useApiAction } from '../api/index.ts'
import { useCommand } from '../commands/index.ts'
import { Button } from './Button.tsx'
import { ProgressBar } from './ProgressBar.tsx'

/** A running job's stage and bar, with a button that cancels it by `command`. */
export function JobProgress({ job, command }: { job: JobStatus; command: string }) {
  const cancel = useApiAction('jobs.cancel')
  useCommand(command, () => cancel.mutate({ id: job.id }))
  return (
    <div className="row grow">
      <div className="grow">
        <p className="muted small truncate">{job.progress?.stage ?? job.title}</p>
        <ProgressBar label={job.title} fraction={job.progress?.fraction} />
      </div>
      <Button command={command}>Cancel</Button>
    </div>
  )
}
