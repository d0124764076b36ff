import { Boxes } from 'lucide-react'
import { useState } from 'react'
import type { TrainResult } from '../../../shared/views/scores.ts'
import { useApiQuery } from '../../api/index.ts'
import { useEnabledCommands } from '../../commands/index.ts'
import { Button, EmptyState, ScreenHeader } from '../../widgets/index.ts'
import { ProjectEncoder } from './ProjectEncoder.tsx'
import { Runs, type Replay } from './Runs.tsx'
import { TrainForm } from './TrainForm.tsx'
import { Training } from './Training.tsx'
import '../../widgets/figures.css'
import './models.css'

function NoRuns() {
  const labelled = (useApiQuery('label.counts', {}).data?.all ?? 0) > 0
  const canTrain = useEnabledCommands().has('models.train')
  return (
    <EmptyState
      icon={Boxes}
      title="No runs yet"
      actions={
        labelled ? (
          <Button command="models.train" disabled={!canTrain}>
            Train a first run
          </Button>
        ) : (
          <Button command="go.label">Label pairs</Button>
        )
      }
    >
      A run is a model trained on your labels and kept, to be compared with others and applied to new files.
      {!labelled && ' It needs some labels first.'}
    </EmptyState>
  )
}

export function ModelsScreen() {
  const models = useApiQuery('models.list', {}).data
  const runs = useApiQuery('runs.list', {}).data?.toSorted((a, b) => b.id - a.id)
  const settings = useApiQuery('project.current', {}).data?.settings
  const [replays, setReplays] = useState<readonly Replay[]>([])

  function keepCurve({ id, curve }: TrainResult, order: Replay['order'] | undefined) {
    if (curve && order) setReplays((earlier) => [{ runId: id, order, curve }, ...earlier])
  }

  return (
    <div className="screen">
      <ScreenHeader title="Models" actions={settings && <ProjectEncoder current={settings.encoder} />} />
      {models?.[0] && runs && settings && (
        <div className="models">
          <TrainForm
            models={models}
            initial={models[0]}
            projectEncoder={settings.encoder}
            onTrained={keepCurve}
          />
          <div className="models-results">
            <Training models={models} />
            {runs[0] ? (
              <Runs
                key={runs.length}
                runs={runs}
                models={models}
                metric={settings.metric}
                replays={replays}
              />
            ) : (
              <NoRuns />
            )}
          </div>
        </div>
      )}
    </div>
  )
}
