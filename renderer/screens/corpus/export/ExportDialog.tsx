import { useState } from 'react'
import { baseAddress } from '../../../../shared/exports.ts'
import type { ExportSelection } from '../../../../shared/views/corpus.ts'
import { call, useApiAction, useApiQuery } from '../../../api/index.ts'
import { useNavigation } from '../../../navigation.tsx'
import { Button, Checkbox, Dialog, Field, Input, Select, useToasts } from '../../../widgets/index.ts'
import { JobProgress, useJob } from '../jobs.tsx'
import { ExportSummary } from './ExportSummary.tsx'
import { findPurpose, hints, purposes } from './purposes.ts'
import './export.css'

const screensOfFacts: readonly string[] = ['facts', 'graph', 'terms']
const rdfFormats = findPurpose('turtle').formats

const splitOptions = [
  { value: '', label: 'All splits' },
  { value: 'train', label: 'Only the training split' },
  { value: 'dev', label: 'Only the development split' },
  { value: 'test', label: 'Only the test split' },
] as const

const splitHints = {
  train: 'The pairs that runs train on, without any text of the other splits.',
  dev: 'The pairs that runs stop early and tune on.',
  test: 'The pairs that runs are tested on. Sealed ones are written without their labels.',
}

export function ExportDialog({ onClose }: { onClose: () => void }) {
  const formats = useApiQuery('formats.list', {}).data?.filter(({ writes }) => writes) ?? []
  const project = useApiQuery('project.current', {}).data
  const { screen } = useNavigation().place
  const toasts = useToasts()
  const [formatId, setFormatId] = useState(screensOfFacts.includes(screen) ? 'xlsx' : 'relata')
  const [typedBase, setBase] = useState<string>()
  const [chosen, setChosen] = useState<ExportSelection>({})
  const hasDev = !!useApiQuery('corpus.summary', {}).data?.developmentDocuments
  const save = useApiAction('dialog.save')
  const run = useApiAction('export.run')
  const { job, cancel } = useJob('export')
  if (run.data) return <ExportSummary report={run.data} formatId={run.variables.format} onClose={onClose} />

  const format = formats.find(({ id }) => id === formatId)
  const selection = format?.holdsPairs ? chosen : {}
  const dismiss = run.isPending ? cancel : onClose
  const isRdf = rdfFormats.includes(formatId)
  const base = typedBase ?? project?.settings.baseAddress ?? ''
  const baseError = isRdf ? baseAddress.safeParse(base).error?.issues[0]?.message : undefined

  async function exportTo(path: string) {
    if (isRdf && typedBase !== undefined) await call('project.configure', { baseAddress: typedBase })
    run.mutate({ path, format: formatId, ...selection })
  }
  function choosePath() {
    if (!format || !project || baseError) return
    const { id, name, extensions, writesFolder } = format
    const filters = [{ name, extensions: extensions.map((extension) => extension.slice(1)) }]
    const stem = [project.name, selection.split, id].filter(Boolean).join('-')
    save.mutate(
      writesFolder
        ? { title: 'Name the folder to export to', name: stem }
        : { title: 'Export', name: `${stem}${extensions[0] ?? ''}`, filters },
      {
        onSuccess: (path) => {
          if (path !== null) exportTo(path).catch(toasts.error)
        },
      },
    )
  }

  return (
    <Dialog
      title="Export"
      size="medium"
      onClose={dismiss}
      onSubmit={choosePath}
      footer={
        <>
          {run.isPending && <JobProgress job={job} />}
          <Button onClick={dismiss}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={!format || baseError !== undefined || save.isPending || run.isPending}
          >
            Export…
          </Button>
        </>
      }
    >
      <div className="export-purposes" role="radiogroup" aria-label="What do you want to do?">
        {purposes.map((purpose) => (
          <label key={purpose.label} className="row">
            <input
              type="radio"
              name="purpose"
              checked={purpose === findPurpose(formatId)}
              onChange={() => {
                setFormatId(purpose.formats[0])
                setChosen({})
              }}
            />
            <span className="grow">{purpose.label}</span>
            <span className="muted small">{purpose.detail}</span>
          </label>
        ))}
      </div>
      <Field
        label="Format"
        hint={
          hints[formatId] ??
          `${format?.writesFolder ? 'Writes a folder of files. ' : ''}You will be told what this format cannot hold.`
        }
      >
        <Select
          value={formatId}
          options={formats
            .toSorted((a, b) => a.name.localeCompare(b.name))
            .map(({ id, name }) => ({ value: id, label: name }))}
          onChange={setFormatId}
        />
      </Field>
      {format?.holdsPairs && (
        <Field label="Split" hint={chosen.split && splitHints[chosen.split]}>
          <Select
            value={chosen.split ?? ''}
            options={splitOptions.filter(({ value }) => hasDev || value !== 'dev')}
            onChange={(split) => setChosen({ ...chosen, split: split || undefined })}
          />
        </Field>
      )}
      {format?.holdsPairs && (
        <Checkbox
          label="Only labelled pairs"
          checked={chosen.labelled ?? false}
          onChange={(labelled) => setChosen({ ...chosen, labelled })}
        />
      )}
      {isRdf && (
        <Field
          label="Base address"
          hint="Every entity’s and relation’s address begins with it. The project keeps it."
          error={baseError}
        >
          <Input value={base} placeholder="https://example.org/graph/" onChange={setBase} />
        </Field>
      )}
    </Dialog>
  )
}
