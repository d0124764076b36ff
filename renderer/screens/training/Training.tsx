import { CirclePause } from 'lucide-react'
import { useState } from 'react'
import type { TrainingPoint } from '../../../shared/progress.ts'
import { plural } from '../../../shared/text.ts'
import { describeDuration, type ModelInfo } from '../../../shared/views/scores.ts'
import { useApiAction, useApiQuery } from '../../api/index.ts'
import { EpochCurve, formatScore } from '../../charts/index.ts'
import { useCommands } from '../../commands/index.ts'
import { Button, Notice, Panel } from '../../widgets/index.ts'
import { useJob } from '../corpus/jobs.tsx'

function Curves({ title, history }: { title: string; history: readonly TrainingPoint[] }) {
  const hasDev = !!useApiQuery('corpus.summary', {}).data?.developmentDocuments
  const loss = history.at(-1)?.loss
  const f1 = history.findLast((point) => point.f1 !== undefined)?.f1
  return (
    <Panel title={title} boxed>
      <div className="epoch-curves">
        <div>
          <p className="small muted numeric">Loss by epoch: {loss?.toFixed(2)}</p>
          <EpochCurve history={history} of="loss" label="Loss by epoch" />
        </div>
        <div>
          <p className="small muted numeric">
            F1 on {hasDev ? 'the development split' : 'held-out training pairs'}:{' '}
            {f1 === undefined ? 'none yet' : formatScore(f1)}
          </p>
          <EpochCurve history={history} of="f1" label="Held-out F1 by epoch" />
        </div>
      </div>
    </Panel>
  )
}

/** Shows the training curves of the current or latest network, and the training that can be resumed. */
export function Training({ models }: { models: readonly ModelInfo[] }) {
  const { job } = useJob('train')
  const unfinished = useApiQuery('runs.unfinished', {}).data ?? []
  const resume = useApiAction('runs.resume')
  const discard = useApiAction('runs.discard')
  const [shown, setShown] = useState<{ jobId: number; history: readonly TrainingPoint[] }>()
  const history = job?.progress?.history
  if (job && history?.length && history.length !== shown?.history.length) setShown({ jobId: job.id, history })

  const [first] = unfinished
  useCommands(
    {
      'models.resume': () => first && resume.mutate({ id: first.id }),
      'models.discard': () => first && discard.mutate({ id: first.id }),
    },
    first !== undefined && !job,
  )

  return (
    <>
      {shown && (!job || job.id === shown.jobId) && (
        <Curves title={job?.title ?? 'The last training'} history={shown.history} />
      )}
      {(job ? [] : unfinished).map(({ id, model, trainPairs, seconds }) => (
        <Notice
          key={id}
          icon={CirclePause}
          actions={
            <>
              <Button onClick={() => discard.mutate({ id })}>Discard</Button>
              <Button variant="primary" onClick={() => resume.mutate({ id })}>
                Resume
              </Button>
            </>
          }
        >
          {models.find((each) => each.id === model)?.name ?? model} on {plural(trainPairs, 'pair')} stopped
          early. It can go on from a checkpoint, {describeDuration(seconds)} in.
        </Notice>
      ))}
    </>
  )
}
