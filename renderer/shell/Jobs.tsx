import { X } from 'lucide-react'
import { useApiAction, useJobs } from '../api/index.ts'
import { useCommand } from '../commands/index.ts'
import { IconButton, ProgressBar } from '../widgets/index.ts'

/** Every running job, with its progress and the way to stop it. */
export function Jobs() {
  const cancel = useApiAction('jobs.cancel')
  const jobs = useJobs()
  const latest = jobs.at(-1)
  useCommand('jobs.cancel', () => latest && cancel.mutate({ id: latest.id }), latest !== undefined)
  return (
    <ul className="jobs row" aria-label="Running jobs">
      {jobs.map(({ id, title, progress }) => (
        <li key={id} className="row" title={title}>
          <span className="truncate">{progress?.stage ?? title}</span>
          <ProgressBar label={title} fraction={progress?.fraction} />
          <IconButton icon={X} label={`Cancel: ${title}`} onClick={() => cancel.mutate({ id })} />
        </li>
      ))}
    </ul>
  )
}
