import { call, useApiQuery } from '../../api/index.ts'
import { ReportExportDialog } from '../common/ReportExportDialog.tsx'

interface ReportDialogProps {
  readonly runId: number | undefined
  readonly againstId?: number
  readonly onClose: () => void
}

export function ReportDialog({ runId, againstId, onClose }: ReportDialogProps) {
  const project = useApiQuery('project.current', {}).data
  const comparison = againstId === undefined ? '' : `, and against run ${againstId}`
  const contents =
    runId === undefined
      ? 'What this project has measured. The live model is in it only once it is trained as a run, on Models.'
      : `Any sealed scores first. Then all runs side by side, with tests of their differences, run ${runId} in detail${comparison}, and whatever else was measured.`
  return (
    <ReportExportDialog
      title="Export a report"
      description={`${contents} Each table and chart names its metric, split, seed and data fingerprint.`}
      stem={`${project?.name ?? 'relata'}-report`}
      write={(to) => call('scores.report', { runId, againstId, ...to })}
      onClose={onClose}
    />
  )
}
