import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import { reportFormat, type ReportFormat } from '../../../shared/views/comparison.ts'
import { call } from '../../api/index.ts'
import { Field, Select } from '../../widgets/index.ts'
import { JobDialog } from './JobDialog.tsx'
import { useWritten } from './useWritten.ts'

const formats: Record<ReportFormat, { label: string; hint: string }> = {
  html: { label: 'One HTML page', hint: 'All tables and charts, in a file that any browser opens.' },
  csv: { label: 'Tables as CSV', hint: 'A folder with a file for each table, unrounded.' },
  latex: {
    label: 'Tables as LaTeX',
    hint: 'A folder with a file to \\input for each table, and a document of them all.',
  },
  svg: { label: 'Charts as SVG', hint: 'A folder with a file for each chart.' },
}

interface ReportExportDialogProps {
  readonly title: string
  readonly description: string
  /** The start of the suggested file name. */
  readonly stem: string
  /** Gives the files that it wrote. */
  readonly write: (to: { format: ReportFormat; path: string }) => Promise<readonly string[]>
  readonly onClose: () => void
}

/** Asks in what format, and where, to write some tables and charts. */
export function ReportExportDialog({ stem, write, ...dialog }: ReportExportDialogProps) {
  const [format, setFormat] = useState<ReportFormat>('html')
  const action = useMutation({ mutationFn: write, meta: { quiet: true } })
  const written = useWritten()
  const isPage = format === 'html'

  async function save() {
    const path = await call('dialog.save', {
      title: isPage ? 'Save the report' : 'Export into a new folder',
      name: `${stem}${isPage ? '.' : '-'}${format}`,
    })
    if (path === null) return
    const onSuccess = (files: readonly string[]) => {
      written(isPage ? 'the report' : plural(files.length, 'file'), path)
      dialog.onClose()
    }
    action.mutate({ format, path }, { onSuccess })
  }

  return (
    <JobDialog {...dialog} verb="Export…" kind="export" action={action} ready onSubmit={save}>
      <Field label="Format" hint={formats[format].hint}>
        <Select
          value={format}
          options={reportFormat.options.map((value) => ({ value, label: formats[value].label }))}
          onChange={setFormat}
        />
      </Field>
    </JobDialog>
  )
}
