import { describeFieldFilter } from '../../../shared/fields.ts'
import { searchedAhead, type Queue } from '../../../shared/views/labelling.ts'
import { useApiQuery, useRelationTitle } from '../../api/index.ts'
import { ProgressBar } from '../../widgets/index.ts'

export function useQueueTitle(): (queue: Queue) => string {
  const getRelationTitle = useRelationTitle()
  return (queue) => describeQueue(queue, getRelationTitle)
}

function describeQueue(queue: Queue, getRelationTitle: (name: string) => string): string {
  switch (queue.kind) {
    case 'smart':
      return 'Smart order'
    case 'entities':
      return 'Entities'
    case 'search':
      return `Search: ${[queue.query, ...(queue.fields ?? []).map(describeFieldFilter)].filter(Boolean).join(', ')}`
    case 'sample':
      return `Sample: ${queue.name}`
    case 'revisit':
      return `Revisit: ${getRelationTitle(queue.relation)}`
    case 'disagreements':
      return 'Disagreements'
    case 'overlap':
      return 'Overlap'
    case 'skipped':
      return 'Skipped'
    case 'unsure':
      return 'Unsure'
  }
}

export function QueueProgress({ queue, left }: { queue: Queue; left: number | null }) {
  const samples = useApiQuery('samples.list', queue.kind === 'sample' ? {} : null).data
  const sample = queue.kind === 'sample' && samples?.find(({ name }) => name === queue.name)
  if (!sample) {
    if (left === null) return null
    const isMore = queue.kind === 'search' && left > searchedAhead
    return (
      <span className="muted small numeric">
        {isMore ? `${searchedAhead}+` : left.toLocaleString('en')} left
      </span>
    )
  }
  return (
    <span className="queue-progress row muted small numeric">
      <ProgressBar label="Sample labelled" fraction={sample.done / sample.size} />
      {sample.done} of {sample.size}
    </span>
  )
}
