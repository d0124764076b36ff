import { Plus } from 'lucide-react'
import type { Relation } from '../../../../shared/relations.ts'
import { useApiAction } from '../../../api/index.ts'
import { describeTypes } from './schema.ts'

interface StarterListProps {
  readonly starters: readonly Relation[]

  readonly onAdded: (name: string, revisit: number) => void
}

export function StarterList({ starters, onAdded }: StarterListProps) {
  const add = useApiAction('relations.add')
  return (
    <div className="relation-starters">
      {starters.map((starter) => (
        <button
          key={starter.name}
          aria-label={`Add “${starter.name}”`}
          title={starter.guideline}
          disabled={add.isPending}
          onClick={() => add.mutate(starter, { onSuccess: ({ revisit }) => onAdded(starter.name, revisit) })}
        >
          <strong>{starter.name}</strong>
          <Plus />
          <span className="muted small">{describeTypes(starter)}</span>
        </button>
      ))}
    </div>
  )
}
