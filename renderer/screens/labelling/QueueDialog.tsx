import { Command } from 'cmdk'
import {
  Blend,
  Check,
  Dices,
  Flag,
  History,
  Plus,
  Scale,
  Search,
  Shapes,
  SkipForward,
  Sparkles,
  type LucideIcon,
} from 'lucide-react'
import { useState } from 'react'
import type { Queue } from '../../../shared/views/labelling.ts'
import { useApiQuery, useRelations } from '../../api/index.ts'
import { useRunCommand } from '../../commands/index.ts'
import { Picker } from '../../widgets/Picker.tsx'
import { useQueueTitle } from './QueueProgress.tsx'

interface Option {
  readonly queue: Queue
  readonly icon: LucideIcon
  readonly detail?: string | number
}

function useOptions(): Option[] {
  const counts = useApiQuery('label.counts', {}).data
  const samples = useApiQuery('samples.list', {}).data ?? []
  const relations = useRelations() ?? []
  return [
    { queue: { kind: 'smart' }, icon: Sparkles, detail: 'What the model would learn most from' },
    { queue: { kind: 'entities' }, icon: Shapes, detail: 'Sentences that teach the tagger' },
    { queue: { kind: 'skipped' }, icon: SkipForward, detail: counts?.skipped },
    { queue: { kind: 'unsure' }, icon: Flag, detail: counts?.unsure },
    { queue: { kind: 'disagreements' }, icon: Scale, detail: 'Where annotators differ' },
    { queue: { kind: 'overlap' }, icon: Blend, detail: 'Pairs of shares that need your label too' },
    ...samples.map(({ name, done, size }): Option => ({
      queue: { kind: 'sample', name },
      icon: Dices,
      detail: `${done} of ${size}`,
    })),
    ...relations.map(({ name }): Option => ({
      queue: { kind: 'revisit', relation: name },
      icon: History,
      detail: '“No relation” from before it was added',
    })),
  ]
}

const drawTitle = 'Draw a sample…'

interface QueueDialogProps {
  readonly current: Queue
  readonly onChoose: (queue: Queue) => void
  readonly onClose: () => void
}

export function QueueDialog({ current, onChoose, onClose }: QueueDialogProps) {
  const run = useRunCommand()
  const options = useOptions()
  const queueTitle = useQueueTitle()
  const [typed, setTyped] = useState('')

  const query = typed.trim()
  const matches = (title: string) => title.toLowerCase().includes(query.toLowerCase())
  const item = ({ queue, icon: Icon, detail }: Option) => (
    <Command.Item key={queueTitle(queue)} value={queueTitle(queue)} onSelect={() => onChoose(queue)}>
      <Icon />
      <span className="truncate">{queueTitle(queue)}</span>
      {queueTitle(queue) === queueTitle(current) && <Check aria-label="Current" />}
      <span className="picker-detail">{detail}</span>
    </Command.Item>
  )
  const shown = options.filter(({ queue }) => matches(queueTitle(queue)))

  return (
    <Picker
      title="Choose the queue"
      placeholder="Choose a queue, or type words to search for"
      query={typed}
      onQuery={setTyped}
      onClose={onClose}
    >
      {shown.filter(({ queue }) => queue.kind !== 'revisit').map(item)}
      {matches(drawTitle) && (
        <Command.Item value={drawTitle} onSelect={() => run('label.drawSample')}>
          <Plus />
          {drawTitle}
          <span className="picker-detail">Random or stratified</span>
        </Command.Item>
      )}
      {query &&
        item({
          queue: { kind: 'search', query },
          icon: Search,
          detail: 'Pairs in sentences with these words',
        })}
      {shown.filter(({ queue }) => queue.kind === 'revisit').map(item)}
    </Picker>
  )
}
