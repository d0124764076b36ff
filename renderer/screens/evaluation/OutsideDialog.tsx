import { Check, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import { describeSealedAnswers, type OutsideRun } from '../../../shared/views/comparison.ts'
import { titleOfRun } from '../../../shared/views/scores.ts'
import { useApiAction } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { Field, Input, Notice } from '../../widgets/index.ts'
import { DoneDialog } from '../common/DoneDialog.tsx'
import { JobDialog } from '../common/JobDialog.tsx'
import { SourceFields, useFormats, type Source } from '../common/SourceFields.tsx'

function Added({ run, onClose }: { run: OutsideRun; onClose: () => void }) {
  return (
    <DoneDialog title="Predictions scored" onClose={onClose}>
      <Notice tone="good" icon={Check}>
        {titleOfRun(run)} answers {formatCount(run.testPairs - run.missing)} of{' '}
        {plural(run.testPairs, 'test pair')}. {describeSealedAnswers(run)}
      </Notice>
      {run.warnings.map((warning) => (
        <Notice key={warning} tone="warn" icon={TriangleAlert}>
          {warning}
        </Notice>
      ))}
    </DoneDialog>
  )
}

interface OutsideDialogProps {
  readonly onAdded: (runId: number) => void
  readonly onClose: () => void
}

export function OutsideDialog({ onAdded, onClose }: OutsideDialogProps) {
  const formats = useFormats().filter(({ id, reads }) => reads || id === 'answers')
  const [source, setSource] = useState<Source>({})
  const [name, setName] = useState('')
  const add = useApiAction('runs.addOutside', { quiet: true })
  if (add.data) return <Added run={add.data} onClose={onClose} />

  const { file } = source
  return (
    <JobDialog
      title="Score a prediction file"
      description="Another system’s predictions of your test pairs become a run, to set beside yours. Give lines of an id, a label and perhaps a confidence; DocRED’s result.json; PubTator relations; or any labelled file that Relata imports. A file with mentions of its own is also scored from text."
      verb="Score"
      kind="predict"
      action={add}
      disabled={!file}
      onSubmit={() =>
        file &&
        add.mutate(
          { ...source, file, name: name.trim() || undefined },
          { onSuccess: ({ id }) => onAdded(id) },
        )
      }
      onClose={onClose}
    >
      <SourceFields
        title="Score the predictions in"
        formats={formats}
        source={source}
        action={add}
        onChange={setSource}
      />
      <Field label="The system’s name">
        <Input value={name} maxLength={200} placeholder="The file’s name" onChange={setName} />
      </Field>
    </JobDialog>
  )
}
