import { Check, CircleAlert, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { RelataError } from '../../../shared/errors.ts'
import { plural } from '../../../shared/text.ts'
import type { OutsideRun } from '../../../shared/views/comparison.ts'
import { titleOfRun } from '../../../shared/views/scores.ts'
import { call, useApiAction, useApiQuery } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { Button, Dialog, Field, Input, Notice, Select, useToasts } from '../../widgets/index.ts'
import { encodings } from '../corpus/import/Encodings.tsx'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import { fileName } from '../corpus/paths.ts'

function Added({ run, onClose }: { run: OutsideRun; onClose: () => void }) {
  return (
    <Dialog
      title="Predictions scored"
      onClose={onClose}
      footer={
        <Button variant="primary" autoFocus onClick={onClose}>
          Done
        </Button>
      }
    >
      <Notice tone="good" icon={Check}>
        {titleOfRun(run)} answers {formatCount(run.testPairs - run.missing)} of{' '}
        {plural(run.testPairs, 'test pair')}.
      </Notice>
      {run.warnings.map((warning) => (
        <Notice key={warning} tone="warn" icon={TriangleAlert}>
          {warning}
        </Notice>
      ))}
    </Dialog>
  )
}

const asDetected = { value: '', label: 'As the file suggests' }

interface OutsideDialogProps {
  readonly onAdded: (runId: number) => void
  readonly onClose: () => void
}

export function OutsideDialog({ onAdded, onClose }: OutsideDialogProps) {
  const toasts = useToasts()
  const formats = useApiQuery('formats.list', {}).data?.toSorted((a, b) => a.name.localeCompare(b.name)) ?? []
  const [file, setFile] = useState<string>()
  const [name, setName] = useState('')
  const [format, setFormat] = useState('')
  const [encoding, setEncoding] = useState('')
  const add = useApiAction('runs.addOutside', { quiet: true })
  const { job, cancel } = useJob('predict')
  if (add.data) return <Added run={add.data} onClose={onClose} />

  const code = add.error instanceof RelataError ? add.error.code : undefined
  const dismiss = add.isPending ? cancel : onClose
  const readable = formats.filter(({ id, reads }) => reads || id === 'answers')

  async function choose(pick: 'file' | 'folder') {
    const [chosen] = await call('dialog.open', { title: 'Score the predictions in', pick })
    if (chosen === undefined) return
    setFile(chosen)
    setEncoding('')
    add.reset()
  }

  function submit(file: string) {
    const given = {
      name: name.trim() || undefined,
      format: format || undefined,
      encoding: encoding || undefined,
    }
    add.mutate({ file, ...given }, { onSuccess: ({ id }) => onAdded(id) })
  }

  return (
    <Dialog
      title="Score a prediction file"
      description="Another system’s predictions of your test pairs become a run, to set beside yours. Give lines of an id, a label and perhaps a confidence, or any labelled file that Relata imports."
      onClose={dismiss}
      onSubmit={() => file && submit(file)}
      footer={
        <>
          {add.isPending && <JobProgress job={job} />}
          <Button onClick={dismiss}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!file || add.isPending}>
            Score
          </Button>
        </>
      }
    >
      <div className="row">
        <Button onClick={() => void choose('file').catch(toasts.error)}>Choose a file…</Button>
        <Button onClick={() => void choose('folder').catch(toasts.error)}>A folder…</Button>
        <span className="truncate" title={file}>
          {file && fileName(file)}
        </span>
      </div>
      <Field label="The system’s name">
        <Input value={name} maxLength={200} placeholder="The file’s name" onChange={setName} />
      </Field>
      <Field label="Read it as">
        <Select
          value={format}
          options={[asDetected, ...readable.map(({ id, name }) => ({ value: id, label: name }))]}
          onChange={setFormat}
        />
      </Field>
      {(code === 'encoding' || encoding) && (
        <Field label="Encoding">
          <Select value={encoding} options={[asDetected, ...encodings]} onChange={setEncoding} />
        </Field>
      )}
      {add.error && code !== 'cancelled' && (
        <Notice tone="bad" icon={CircleAlert}>
          {add.error.message}
        </Notice>
      )}
    </Dialog>
  )
}
