import { CircleAlert } from 'lucide-react'
import { useState } from 'react'
import { RelataError } from '../../../shared/errors.ts'
import { plural } from '../../../shared/text.ts'
import { reportFormat, type ReportFormat } from '../../../shared/views/comparison.ts'
import { call, useApiAction, useApiQuery } from '../../api/index.ts'
import { Button, Dialog, Field, Notice, Select, useToasts } from '../../widgets/index.ts'
import { JobProgress, useJob } from '../corpus/jobs.tsx'
import { fileName } from '../corpus/paths.ts'

const formats: Record<ReportFormat, { label: string; hint: string; suffix: string }> = {
  html: {
    label: 'One HTML page',
    hint: 'All tables and charts, in a file that needs nothing else.',
    suffix: 'report.html',
  },
  csv: { label: 'Tables as CSV', hint: 'A folder with a file for each table, unrounded.', suffix: 'csv' },
  latex: {
    label: 'Tables as LaTeX',
    hint: 'A folder with a file to \\input for each table.',
    suffix: 'latex',
  },
  svg: { label: 'Charts as SVG', hint: 'A folder with a file for each chart.', suffix: 'svg' },
}

interface ReportDialogProps {
  readonly runId: number | undefined
  readonly againstId: number | undefined
  readonly onClose: () => void
}

export function ReportDialog({ runId, againstId, onClose }: ReportDialogProps) {
  const toasts = useToasts()
  const project = useApiQuery('project.current', {}).data
  const [format, setFormat] = useState<ReportFormat>('html')
  const report = useApiAction('scores.report', { quiet: true })
  const { job, cancel } = useJob('export')
  const dismiss = report.isPending ? cancel : onClose
  const isCancelled = report.error instanceof RelataError && report.error.code === 'cancelled'

  async function save() {
    const path = await call('dialog.save', {
      title: format === 'html' ? 'Save the report' : 'Export into a new folder',
      name: `${project?.name ?? 'relata'}-${formats[format].suffix}`,
    })
    if (path === null) return
    const onSuccess = (files: readonly string[]) => {
      toasts.show(
        `Wrote ${format === 'html' ? 'the report' : plural(files.length, 'file')} to ${fileName(path)}`,
        {
          label: 'Show',
          run: () => void call('shell.reveal', { path }).catch(toasts.error),
        },
      )
      onClose()
    }
    report.mutate({ runId, againstId, format, path }, { onSuccess })
  }

  const detail = runId === undefined ? '' : `, with run ${runId} in detail`
  const comparison = againstId === undefined ? '' : ` and against run ${againstId}`
  return (
    <Dialog
      title="Export a report"
      description={`What this project has measured${detail}${comparison}. Each table and chart names its metric, split, seed and data fingerprint.`}
      onClose={dismiss}
      onSubmit={() => void save().catch(toasts.error)}
      footer={
        <>
          {report.isPending && <JobProgress job={job} />}
          <Button onClick={dismiss}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={report.isPending}>
            Export…
          </Button>
        </>
      }
    >
      <Field label="Format" hint={formats[format].hint}>
        <Select
          value={format}
          options={reportFormat.options.map((value) => ({ value, label: formats[value].label }))}
          onChange={setFormat}
        />
      </Field>
      {report.error && !isCancelled && (
        <Notice tone="bad" icon={CircleAlert}>
          {report.error.message}
        </Notice>
      )}
    </Dialog>
  )
}
