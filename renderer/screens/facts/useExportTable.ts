import { call, useApiQuery } from '../../api/index.ts'
import { useToasts } from '../../widgets/index.ts'
import { useWritten } from '../common/useWritten.ts'

/** Gives a function that asks where to save, and writes the facts of every relation as one table. */
export function useExportTable(): () => void {
  const project = useApiQuery('project.current', {}).data
  const toasts = useToasts()
  const reportWritten = useWritten()
  async function exportTable() {
    const path = await call('dialog.save', {
      title: 'Export the table of facts',
      name: `${project?.name ?? 'project'}-facts.xlsx`,
      filters: [
        { name: 'Excel workbook', extensions: ['xlsx'] },
        { name: 'Table of facts', extensions: ['csv', 'tsv'] },
      ],
    })
    if (path === null) return
    await call('export.run', { path, format: /\.xlsx$/i.test(path) ? 'xlsx' : 'facts-csv' })
    reportWritten('the table of facts', path)
  }
  return () => void exportTable().catch(toasts.error)
}
