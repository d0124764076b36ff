import { Command } from 'cmdk'
import { useState } from 'react'
import { plural } from '../../../shared/text.ts'
import { countItems, describeSettlement, type ShareView } from '../../../shared/views/campaigns.ts'
import { call, useApiAction, useApiQuery } from '../../api/index.ts'
import { useCommands } from '../../commands/index.ts'
import { useNavigation } from '../../navigation.tsx'
import { useToasts } from '../../widgets/index.ts'
import { Picker } from '../../widgets/Picker.tsx'
import { useWritten } from '../common/useWritten.ts'
import { FixesDialog } from './FixesDialog.tsx'
import { HandOutDialog, shareFilters } from './HandOutDialog.tsx'
import { MergedDialog } from './MergedDialog.tsx'
import { SentencesDialog } from './SentencesDialog.tsx'
import { useRecall } from './useRecall.ts'
import './team.css'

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
      placeholder="Whose unfinished pairs or sentences go back in your queues?"
      query={query}
      onQuery={setQuery}
      onClose={onClose}
    >
      {shares.map((share) => (
        <Command.Item key={share.id} value={share.id} onSelect={() => choose(share)}>
          <span className="truncate">{share.annotator}</span>
          <span className="picker-detail">
            {share.merged} of {countItems(share)} merged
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
  const [open, setOpen] = useState<'handOut' | 'recall' | 'fixes' | 'sentences' | null>(null)
  const close = () => setOpen(null)
  const merge = useApiAction('shares.merge')
  const majority = useApiAction('team.majority')
  const recall = useRecall()
  const showWritten = useWritten()

  async function exportTable(items: 'pairs' | 'spans') {
    const filters = [{ name: 'CSV', extensions: ['csv'] }]
    const path = await call('dialog.save', {
      title: 'Export annotators by items',
      filters,
      name: `annotators by ${items}.csv`,
    })
    if (path !== null) showWritten(plural((await call('team.table', { path, items })).rows, 'row'), path)
  }

  async function chooseShare() {
    const [path] = await call('dialog.open', { title: 'Merge a share', filters: shareFilters, pick: 'file' })
    if (path !== undefined) merge.mutate({ path })
  }

  function reviewFixes() {
    merge.reset()
    setOpen('fixes')
  }

  useCommands({
    'team.handOut': () => setOpen('handOut'),
    'team.merge': () => void chooseShare().catch(toasts.error),
    'team.recall': () => setOpen('recall'),
    'team.settle': () => go({ screen: 'label', queue: { kind: 'disagreements' } }),
    'team.majority': () =>
      majority.mutate({}, { onSuccess: (settlement) => toasts.show(describeSettlement(settlement)) }),
    'team.table': () => void exportTable('pairs').catch(toasts.error),
    'team.spanTable': () => void exportTable('spans').catch(toasts.error),
    'team.fixes': () => setOpen('fixes'),
    'team.settleSentences': () => setOpen('sentences'),
    'team.overlap': () => go({ screen: 'label', queue: { kind: 'overlap' } }),
  })
  return (
    <>
      {open === 'handOut' && <HandOutDialog onClose={close} />}
      {open === 'recall' && <RecallPicker onRecall={recall} onClose={close} />}
      {open === 'fixes' && <FixesDialog onClose={close} />}
      {open === 'sentences' && <SentencesDialog onClose={close} />}
      {merge.data && <MergedDialog report={merge.data} onReviewFixes={reviewFixes} onClose={merge.reset} />}
    </>
  )
}
