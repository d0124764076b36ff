import { plural } from '../../../../shared/text.ts'
import { useApiAction, useApiQuery } from '../../../api/index.ts'
import { useCommand } from '../../../commands/index.ts'
import { Button, ProgressBar } from '../../../widgets/index.ts'
import { useJob } from '../jobs.tsx'

/** A bar that shows for as long as some sentences have not been analysed, and says what that means here. */
export function Analysis({ meanwhile }: { meanwhile: string }) {
  const unanalysed = useApiQuery('corpus.summary', {}).data?.unanalysed ?? 0
  const { job, cancel } = useJob('analyse')
  const resume = useApiAction('corpus.analyse')
  useCommand('corpus.pause', cancel, job !== undefined)
  useCommand('corpus.analyse', () => resume.mutate({}), !job && unanalysed > 0)
  if (unanalysed === 0) return null
  const left = plural(unanalysed, 'sentence')
  return (
    <div className="corpus-toolbar browse-analysis row small" role="group" aria-label="Analysis">
      <p className="grow muted numeric">
        {job ? 'Analysing' : 'Analysis is paused'}, with {left} to go. {meanwhile}
      </p>
      {job && <ProgressBar label="Analysis" fraction={job.progress?.fraction} />}
      <Button command={job ? 'corpus.pause' : 'corpus.analyse'}>{job ? 'Pause' : 'Resume'}</Button>
    </div>
  )
}
