import { Command } from 'cmdk'
import { Check, Flag, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import {
  describeFlag,
  describeFlags,
  describeMerge,
  describeSettlement,
  type MergeReport,
  type ShareView,
} from '../../../shared/views/campaigns.ts'
import { call, useApiAction, useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { Button, Dialog, Notice, useToasts } from '../../widgets/index.ts'
import { Picker } from '../../widgets/Picker.tsx'
import { useWritten } from '../common/useWritten.ts'
import { HandOutDialog, shareFilters } from './HandOutDialog.tsx'
import { useRecall } from './useRecall.ts'
import './team.css'

const flagsListed = 8

function Merged({ report, onClose }: { report: MergeReport; onClose: () => void }) {
  const { go } = useNavigation()
  const { unlabelled, flags, notes, disagreements } = report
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
        {unlabelled > 0 && ` It has ${plural(unlabelled, 'pair')} still unlabelled.`}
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

interface RecallProps {
  readonly onRecall: (share: ShareView) => void
  readonly onClose: () => void
}

function RecallPicker({ onRecall, onClose }: RecallProps) {
  const [query, setQuery] = useState('')
  const shares = (useApiQuery('shares.list', {}).data ?? []).filter(
    ({ annotator, recalled }) => !recalled && annotator.toLowerCase().includes(query.trim().toLowerCase()),
  )
  function choose(share: ShareView) {
    onRecall(share)
    onClose()
  }
  return (
    <Picker
      title="Recall a share"
      placeholder="Whose unlabelled pairs go back in your queues?"
      query={query}
      onQuery={setQuery}
      onClose={onClose}
    >
      {shares.map((share) => (
        <Command.Item key={share.id} value={share.id} onSelect={() => choose(share)}>
          <span className="truncate">{share.annotator}</span>
          <span className="picker-detail">
            {share.merged} of {share.pairs} merged
          </span>
        </Command.Item>
      ))}
    </Picker>
  )
}

/** What any screen can open of the work with other annotators. */
export function TeamDialogs() {
  const { go } = useNavigation()
  const toasts = useToasts()
  const [open, setOpen] = useState<'handOut' | 'recall' | null>(null)
  const close = () => setOpen(null)
  const merge = useApiAction('shares.merge')
  const majority = useApiAction('team.majority')
  const recall = useRecall()
  const showWritten = useWritten()

  async function exportTable() {
    const filters = [{ name: 'CSV', extensions: ['csv'] }]
    const path = await call('dialog.save', {
      title: 'Export annotators by items',
      filters,
      name: 'annotators.csv',
    })
    if (path !== null) showWritten(plural((await call('team.table', { path })).rows, 'row'), path)
  }

  async function chooseShare() {
    const [path] = await call('dialog.open', { title: 'Merge a share', filters: shareFilters, pick: 'file' })
    if (path !== undefined) merge.mutate({ path })
  }

  useCommands({
    'team.handOut': () => setOpen('handOut'),
    'team.merge': () => void chooseShare().catch(toasts.error),
    'team.recall': () => setOpen('recall'),
    'team.settle': () => go({ screen: 'label', queue: { kind: 'disagreements' } }),
    'team.majority': () =>
      majority.mutate({}, { onSuccess: (settlement) => toasts.show(describeSettlement(settlement)) }),
    'team.table': () => void exportTable().catch(toasts.error),
    'team.overlap': () => go({ screen: 'label', queue: { kind: 'overlap' } }),
  })
  return (
    <>
      {open === 'handOut' && <HandOutDialog onClose={close} />}
      {open === 'recall' && <RecallPicker onRecall={recall} onClose={close} />}
      {merge.data && <Merged report={merge.data} onClose={merge.reset} />}
    </>
  )
}
