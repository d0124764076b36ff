import { Check } from 'lucide-react'
import { useState } from 'react'
import { describeHandOut, largestShare, type HandOut } from '../../../shared/views/campaigns.ts'
import { call, useApiAction, useApiQuery } from '../../api/index.ts'
import { Field, Input, Notice, Select } from '../../widgets/index.ts'
import { DoneDialog } from '../common/DoneDialog.tsx'
import { JobDialog } from '../common/JobDialog.tsx'
import { fileName } from '../corpus/paths.ts'

export const shareFilters = [{ name: 'Relata share', extensions: ['relata'] }]

const tasks = [
  { value: 'pairs', label: 'Label pairs with relations' },
  { value: 'sentences', label: 'Check sentences for entities' },
] as const

function HandedOut({ share, onClose }: { share: HandOut; onClose: () => void }) {
  return (
    <DoneDialog
      title="The share is ready"
      description={`Send ${fileName(share.path)} to ${share.annotator}, who opens it in Relata, labels, and sends it back.`}
      onClose={onClose}
      path={share.path}
    >
      <Notice tone="good" icon={Check}>
        {describeHandOut(share)}
      </Notice>
    </DoneDialog>
  )
}

export function HandOutDialog({ onClose }: { onClose: () => void }) {
  const project = useApiQuery('project.current', {}).data
  const [annotator, setAnnotator] = useState('')
  const [items, setItems] = useState<keyof typeof largestShare>('pairs')
  const [size, setSize] = useState('200')
  const [overlap, setOverlap] = useState('')
  const handOut = useApiAction('shares.handOut', { quiet: true })
  if (handOut.data) return <HandedOut share={handOut.data} onClose={onClose} />

  async function save() {
    const name = `${project?.name ?? 'Share'} for ${annotator.trim()}.relata`.replace(/[\\/:*?"<>|]/g, '-')
    const path = await call('dialog.save', { title: 'Save the share', filters: shareFilters, name })
    if (path !== null)
      handOut.mutate({
        path,
        annotator,
        [items]: Number(size),
        overlap: overlap ? Number(overlap) : undefined,
      })
  }

  return (
    <JobDialog
      title="Hand out a share"
      description={`A file of random ${items} for another person. It has the ${items === 'pairs' ? 'relations' : 'entity types'} and their guidelines, and nobody’s labels.`}
      verb="Save the share…"
      kind="export"
      action={handOut}
      disabled={!annotator.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Annotator" hint="Their labels are merged under this name.">
        <Input required value={annotator} onChange={setAnnotator} />
      </Field>
      <Field label="Task">
        <Select value={items} options={tasks} onChange={setItems} />
      </Field>
      <Field label="How many" hint="Your own queues pass over them until you recall the share.">
        <Input required type="number" min={1} max={largestShare[items]} value={size} onChange={setSize} />
      </Field>
      <Field label="Overlap" hint="How many of those somebody else labels too, to measure agreement.">
        <Input placeholder="A fifth" type="number" min={0} max={size} value={overlap} onChange={setOverlap} />
      </Field>
    </JobDialog>
  )
}
