import { Check, CircleAlert, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import type { ResultOf } from '../../../shared/api/index.ts'
import { RelataError } from '../../../shared/errors.ts'
import { plural } from '../../../shared/text.ts'
import { call, useApiAction, useApiQuery } from '../../api/index.ts'
import { formatCount } from '../../charts/index.ts'
import { Button, Dialog, Field, Notice, Select, useToasts } from '../../widgets/index.ts'
import { encodings } from '../corpus/import/Encodings.tsx'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import { fileName } from '../corpus/paths.ts'

function Caveats({ title, lines }: { title: string; lines: readonly string[] }) {
  return (
    lines.length > 0 && (
      <Notice tone="warn" icon={TriangleAlert}>
        <strong>{title}</strong>
        <ul className="small" aria-label={title}>
          {lines.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ul>
      </Notice>
    )
  )
}

function PredictReport({ report, onClose }: { report: ResultOf<'runs.predict'>; onClose: () => void }) {
  const { path, pairs, problems, losses } = report
  const reveal = useApiAction('shell.reveal')
  return (
    <Dialog
      title="Predictions saved"
      onClose={onClose}
      footer={
        <>
          <Button onClick={() => reveal.mutate({ path })}>Show in folder</Button>
          <Button variant="primary" autoFocus onClick={onClose}>
            Done
          </Button>
        </>
      }
    >
      <Notice tone="good" icon={Check}>
        Predicted {plural(pairs, 'pair')} into <span title={path}>{fileName(path)}</span>.
      </Notice>
      <Caveats title="Records that were left out" lines={problems} />
      <Caveats
        title="What this format cannot hold"
        lines={losses.map(({ what, count }) => `${what}: ${formatCount(count)}`)}
      />
    </Dialog>
  )
}

const asDetected = { value: '', label: 'As the file suggests' }

export function PredictDialog({ runId, onClose }: { runId: number; onClose: () => void }) {
  const toasts = useToasts()
  const formats = useApiQuery('formats.list', {}).data?.toSorted((a, b) => a.name.localeCompare(b.name)) ?? []
  const [file, setFile] = useState<string>()
  const [fileFormat, setFileFormat] = useState('')
  const [encoding, setEncoding] = useState('')
  const [format, setFormat] = useState('csv')
  const predict = useApiAction('runs.predict', { quiet: true })
  const { job, cancel } = useJob('predict')
  if (predict.data) return <PredictReport report={predict.data} onClose={onClose} />

  const code = predict.error instanceof RelataError ? predict.error.code : undefined
  const dismiss = predict.isPending ? cancel : onClose
  const formatsThat = (can: 'reads' | 'writes') =>
    formats.filter((entry) => entry[can]).map(({ id, name }) => ({ value: id, label: name }))

  async function chooseFile() {
    const [chosen] = await call('dialog.open', { title: 'Apply the run to', pick: 'file' })
    if (chosen === undefined) return
    setFile(chosen)
    setEncoding('')
    predict.reset()
  }

  async function save(source: string) {
    const written = formats.find(({ id }) => id === format)
    const extension = written?.writesFolder ? '' : (written?.extensions[0] ?? '')
    const name = `${fileName(source).replace(/\.[^.]*$/, '')}-predicted${extension}`
    const path = await call('dialog.save', { title: 'Save the predictions', name })
    if (path === null) return
    predict.mutate({
      runId,
      file: source,
      fileFormat: fileFormat || undefined,
      encoding: encoding || undefined,
      format,
      path,
    })
  }

  return (
    <Dialog
      title={`Apply run ${runId} to a file`}
      description="Writes a copy of the file with the run’s predictions. Your project stays as it is."
      onClose={dismiss}
      onSubmit={() => file && void save(file).catch(toasts.error)}
      footer={
        <>
          {predict.isPending && <JobProgress job={job} />}
          <Button onClick={dismiss}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!file || predict.isPending}>
            Predict and save…
          </Button>
        </>
      }
    >
      <div className="row">
        <Button onClick={() => void chooseFile().catch(toasts.error)}>Choose a file…</Button>
        <span className={file ? 'truncate' : 'muted'} title={file}>
          {file ? fileName(file) : 'Any that Relata can import'}
        </span>
      </div>
      <Field label="Read it as">
        <Select value={fileFormat} options={[asDetected, ...formatsThat('reads')]} onChange={setFileFormat} />
      </Field>
      {(code === 'encoding' || encoding) && (
        <Field label="Encoding">
          <Select value={encoding} options={[asDetected, ...encodings]} onChange={setEncoding} />
        </Field>
      )}
      <Field label="Write predictions as">
        <Select value={format} options={formatsThat('writes')} onChange={setFormat} />
      </Field>
      {predict.error && code !== 'cancelled' && (
        <Notice tone="bad" icon={CircleAlert}>
          {predict.error.message}
        </Notice>
      )}
    </Dialog>
  )
}
