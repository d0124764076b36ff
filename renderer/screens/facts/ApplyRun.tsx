import { Check, CircleAlert, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { isCancellation } from '../../../shared/errors.ts'
import { getTitle } from '../../../shared/relations.ts'
import { describeAppliedRun, type AppliedRun } from '../../../shared/views/facts.ts'
import { isOutside, shownScores, titleOfRun, type RunView } from '../../../shared/views/scores.ts'
import { useApiAction, useApiQuery, useRelations } from '../../api/index.ts'
import { formatCount, formatScore } from '../../charts/index.ts'
import { useCommand, useRunCommand } from '../../commands/index.ts'
import { useNavigation, type Place } from '../../navigation.tsx'
import { Badge, Button, Dialog, Field, Input, Notice, Select } from '../../widgets/index.ts'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import { useExportTable } from './useExportTable.ts'
import '../../widgets/figures.css'

interface Closing {
  /** Closes the dialog, and goes to the place if one is given. */
  readonly onClose: (place?: Place) => void
}

function Applied({ applied, onClose }: Closing & { applied: AppliedRun }) {
  const { newFacts, relations } = applied
  const run = useRunCommand()
  const titles = new Map(useRelations()?.map((relation) => [relation.name, getTitle(relation)]))
  function exportTable() {
    review(relations[0]?.relation)()
    run('facts.exportTable')
  }
  const review = (relation: string | undefined) => () => onClose({ screen: 'facts', relation })
  return (
    <Dialog
      title="The run is applied"
      size="medium"
      onClose={() => onClose()}
      footer={
        <>
          <Button onClick={exportTable}>Export the table…</Button>
          <Button variant="primary" autoFocus onClick={review(relations[0]?.relation)}>
            Review the facts
          </Button>
        </>
      }
    >
      <Notice tone={newFacts > 0 ? 'good' : 'warn'} icon={newFacts > 0 ? Check : TriangleAlert}>
        {describeAppliedRun(applied)}
      </Notice>
      {relations.length > 0 && (
        <table className="figures">
          <thead>
            <tr>
              <th>Relation</th>
              <th>New</th>
              <th>Already pending</th>
              <th>Reviewed or labelled</th>
            </tr>
          </thead>
          <tbody>
            {relations.map(({ relation, barred, ...counts }) => (
              <tr key={relation}>
                <th scope="row">
                  <button type="button" className="text-button" onClick={review(relation)}>
                    {titles.get(relation) ?? relation}
                  </button>{' '}
                  {barred && <Badge tone="bad">Run rejected</Badge>}
                </th>
                <td>{formatCount(counts.newFacts)}</td>
                <td>{formatCount(counts.pending)}</td>
                <td>{formatCount(counts.judged)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  )
}

function toOption(run: RunView) {
  const scores = shownScores(run)
  const f1 = scores ? ` · micro F1 ${formatScore(scores.halfDirected.micro.f1)} given the entities` : ''
  return { value: String(run.id), label: titleOfRun(run) + f1 }
}

/** The choice that trains a run of the live model first. */
const newRun = { value: 'new', label: 'A new run, trained on all my labels' }

function ApplyDialog({ runs, onClose }: Closing & { runs: readonly RunView[] }) {
  const [chosen, setRun] = useState<string>()
  const run = chosen ?? (runs[0] ? String(runs[0].id) : newRun.value)
  const [least, setLeast] = useState('0')
  const apply = useApiAction('facts.applyRun', { quiet: true })
  const train = useApiAction('runs.train', { quiet: true })
  const { job, cancel } = useJob(train.isPending ? 'train' : 'predict')
  if (apply.data) return <Applied applied={apply.data} onClose={onClose} />

  const applyRun = (runId: number) => apply.mutate({ runId, minConfidence: Number(least) / 100 })
  function submit() {
    setRun(run)
    apply.reset()
    train.reset()
    if (run === newRun.value) train.mutate({ model: 'live' }, { onSuccess: ({ id }) => applyRun(id) })
    else applyRun(Number(run))
  }
  const isBusy = train.isPending || apply.isPending
  const error = train.error ?? apply.error
  const isCancelled = isCancellation(error)
  return (
    <Dialog
      title="Apply a run to the corpus"
      description="It reads the pairs that have no label. What it finds waits in Facts, to review or export, and one undo takes it all back."
      onClose={() => onClose()}
      onSubmit={submit}
      footer={
        <>
          {isBusy && <JobProgress job={job} />}
          <Button onClick={isBusy ? cancel : () => onClose()}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={isBusy}>
            {run === newRun.value ? 'Train and apply' : 'Apply'}
          </Button>
        </>
      }
    >
      <Field label="Run">
        <Select value={run} options={[...runs.map(toOption), newRun]} onChange={setRun} />
      </Field>
      <Field
        label="Least score, from 0 to 100"
        hint="On the run’s own scale. The queue’s percentages come from your reviews."
      >
        <Input required type="number" min={0} max={100} value={least} onChange={setLeast} />
      </Field>
      {error && !isCancelled && (
        <Notice tone="bad" icon={CircleAlert}>
          {error.message}
        </Notice>
      )}
    </Dialog>
  )
}

/** Applying a run and exporting the table, from any screen. Closing the dialog does not cancel a running job. */
export function ApplyRun() {
  const { go } = useNavigation()
  const [open, setOpen] = useState(false)
  const runs = useApiQuery('runs.list', open ? {} : null).data?.filter((run) => !isOutside(run))
  useCommand('facts.applyRun', () => setOpen(true))
  useCommand('facts.exportTable', useExportTable())
  function close(place?: Place) {
    setOpen(false)
    if (place) go(place)
  }
  return open && runs && <ApplyDialog runs={runs} onClose={close} />
}
