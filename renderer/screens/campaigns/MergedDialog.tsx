import { Check, Flag, PencilLine, TriangleAlert } from 'lucide-react'
import { plural } from '../../../shared/text.ts'
import {
  describeFixes,
  describeFlag,
  describeFlags,
  describeMerge,
  type MergeReport,
} from '../../../shared/views/campaigns.ts'
import { useNavigation } from '../../navigation.tsx'
import { Button, Dialog, Notice } from '../../widgets/index.ts'

const flagsListed = 8

interface MergedDialogProps {
  readonly report: MergeReport
  readonly onReviewFixes: () => void
  readonly onClose: () => void
}

export function MergedDialog({ report, onReviewFixes, onClose }: MergedDialogProps) {
  const { go } = useNavigation()
  const { item, unlabelled, flags, fixes, notes, disagreements } = report
  function showFlags() {
    go({ screen: 'label', queue: { kind: 'unsure' } })
    onClose()
  }
  function showAgreement() {
    go({ screen: 'scores', tab: 'agreement' })
    onClose()
  }
  return (
    <Dialog
      title="The share is merged"
      size="medium"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Done</Button>
          <Button variant="primary" autoFocus onClick={showAgreement}>
            See the agreement
          </Button>
        </>
      }
    >
      <Notice tone="good" icon={Check}>
        {describeMerge(report)}
        {unlabelled > 0 &&
          ` It has ${plural(unlabelled, item)} still ${item === 'pair' ? 'unlabelled' : 'unchecked'}.`}
        {disagreements > 0 && ` ${plural(disagreements, 'disagreement is', 'disagreements are')} open.`}
      </Notice>
      {flags.length > 0 && (
        <Notice icon={Flag} actions={<Button onClick={showFlags}>Open the queue</Button>}>
          {describeFlags(report)}
          <ul className="merge-notes small muted" aria-label="Flags">
            {flags.slice(0, flagsListed).map((flag) => (
              <li key={flag.pairId} dir="auto">
                {describeFlag(flag)}
              </li>
            ))}
            {flags.length > flagsListed && <li>… and {flags.length - flagsListed} more</li>}
          </ul>
        </Notice>
      )}
      {fixes > 0 && (
        <Notice icon={PencilLine} actions={<Button onClick={onReviewFixes}>Review</Button>}>
          {describeFixes(report)}
        </Notice>
      )}
      {notes.length > 0 && (
        <Notice tone="warn" icon={TriangleAlert}>
          <ul className="merge-notes small" aria-label="Notes">
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Notice>
      )}
    </Dialog>
  )
}
