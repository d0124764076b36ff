import { Check, Plus } from 'lucide-react'
import type { Relation } from '../../../../shared/relations.ts'
import { useApiAction } from '../../../api/index.ts'
import { describeTypes } from './schema.ts'

interface StarterListProps {
  readonly starters: readonly Relation[]
  readonly relations: readonly Relation[]
  readonly onAdded?: (name: string, revisit: number) => void
}

/** A starter that has been added keeps its place and the focus, so that the next is where it was. */
export function StarterList({ starters, relations, onAdded }: StarterListProps) {
  const add = useApiAction('relations.add')
  return (
    <div className="relation-starters">
      {starters.map((starter) => {
        const isSent = add.variables?.name === starter.name && add.isPending
        const isAdded = isSent || relations.some(({ name }) => name === starter.name)
        return (
          <button
            key={starter.name}
            title={starter.guideline}
            aria-disabled={isAdded}
            onClick={() => {
              if (!isAdded)
                add.mutate(starter, { onSuccess: ({ revisit }) => onAdded?.(starter.name, revisit) })
            }}
          >
            <strong>{starter.name}</strong>
            {isAdded ? <Check aria-label="Added" /> : <Plus aria-label="Add" />}
            <span className="muted small">{describeTypes(starter)}</span>
          </button>
        )
      })}
    </div>
  )
}
